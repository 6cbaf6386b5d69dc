//! The separation classifier's features: is a class a language of its own, or only a topic, a genre, a kind of word
//! or the words that suit a relative's profile?

use langseam_profiles::Profile;

use super::hypothesis::{Hypothesis, LatentClass};
use super::sources::SourceScores;
use super::trainer::Trainer;
use crate::classifier::{Classifier, Subject, signed_log};
use crate::context::Gap;
use crate::corpus::Corpus;
use crate::lanes::ln;
use crate::matrix::{self, Matrix};
use crate::text::{self, Case};
use crate::tuning::selection::{COMPARED_CLASSES, FUNCTION_WORD, MAX_TYPE_EVIDENCE, RUN_PSEUDO_COUNT};
use crate::tuning::training::NAME_DISCOUNT;

/// A class with fewer tokens than this is empty.
const EMPTY: f32 = 0.5;

/// Sets each class's log odds of being a language apart from the larger classes.
pub(super) fn score_classes(hypothesis: &mut Hypothesis, trainer: &Trainer, sources: &SourceScores<'_>) {
    let sizes = &hypothesis.sizes;
    for class in 0..sizes.len() {
        let (classes, posteriors) = (&hypothesis.classes, &hypothesis.lexicon.posteriors);
        let is_larger = |&other: &usize| {
            classes[other].system == classes[class].system && (sizes[other], other) > (sizes[class], class)
        };
        let likelihood = |other: usize| -> f32 {
            let rows = posteriors.rows().zip(hypothesis.scores.rows());
            rows.map(|(posterior, scores)| {
                posterior[class] * scores[other].max(scores[class] - MAX_TYPE_EVIDENCE)
            })
            .sum()
        };
        let mut larger: Vec<_> =
            (0..sizes.len()).filter(is_larger).map(|other| (other, likelihood(other))).collect();
        larger.sort_by(|a, b| b.1.total_cmp(&a.1));
        let log_odds = |&(other, _): &(usize, f32)| {
            if sizes[class] < EMPTY {
                return f32::NEG_INFINITY;
            }
            let words =
                || Subject::Classes([class, other].map(|at| trainer.counts_of(posteriors, at)).into());
            sources.candidates.classifiers.log_odds(
                Classifier::Separation,
                &features(hypothesis, [class, other], trainer, sources),
                &words,
            )
        };
        hypothesis.classes[class].log_odds =
            larger.iter().take(COMPARED_CLASSES).map(log_odds).fold(f32::INFINITY, f32::min);
    }
}

fn features(
    hypothesis: &Hypothesis,
    pair: [usize; 2],
    trainer: &Trainer,
    sources: &SourceScores<'_>,
) -> [f32; 37] {
    let (corpus, Hypothesis { classes, lexicon, mixture, scores, .. }) = (trainer.corpus, hypothesis);
    let [small, large] = pair;
    // The two classes apart, and merged.
    let posteriors = Matrix::from_fn(corpus.keys.len(), 3, |number, column| {
        let row = &lexicon.posteriors[number];
        [row[small], row[large], row[small] + row[large]][column]
    });
    let spelling = trainer.characters.leave_one_out(&posteriors);
    let types = posteriors.weighted_sum(std::iter::repeat(1.0));
    let tokens = posteriors.weighted_sum(corpus.counts.iter().copied());
    let log_priors = [0, 1].map(|at| ln((types[at] + 0.5) / (types[2] + 1.0)));

    let [mut gain, mut spelling_gain, mut lead, mut source_lead, mut source_loss] = [0.0; 5];
    let [
        mut capitals,
        mut laughter,
        mut certainty,
        mut commonest,
        mut commonest_of_large,
        mut function_words,
    ] = [0.0f32; 6];

    let [mut coded, mut clipped] = [[0.0; 2]; 2];
    let (mut lengths, mut by_spelling) = ([0.0; 2], Vec::with_capacity(corpus.keys.len()));
    for (number, key) in corpus.keys.iter().enumerate() {
        let (&[own, other, both], count) = (&posteriors[number], corpus.counts[number]) else {
            unreachable!()
        };
        let is_laughter = f32::from(text::is_laughter(key));
        let informative = (1.0 - NAME_DISCOUNT * trainer.capitals[number]) * (1.0 - is_laughter);
        let capped = |nats: f32| nats.clamp(-MAX_TYPE_EVIDENCE, MAX_TYPE_EVIDENCE);
        let mut apart = [0, 1].map(|at| scores[number][pair[at]] + log_priors[at]);
        let merged = mixture.blended(large, number, spelling[number][2]);
        gain += both * informative * capped(matrix::softmax(&mut apart) - merged);
        by_spelling.push(both * apart[0]);
        let mut apart = [0, 1].map(|at| spelling[number][at] + log_priors[at]);
        spelling_gain += both * informative * capped(matrix::softmax(&mut apart) - spelling[number][2]);
        lead += own * informative * capped(scores[number][small] - scores[number][large]);
        if let Some(score) = mixture.score(small, number) {
            let contrast =
                capped(score - mixture.score(large, number).unwrap_or(f32::MIN).max(spelling[number][1]));
            source_lead += own * informative * contrast;
            source_loss -= other * contrast;
        }
        capitals += own * count * trainer.capitals[number];
        laughter += own * count * is_laughter;

        certainty += own * own * count;
        commonest = commonest.max(own * count);
        // Identifiers and abbreviations have digits, hyphens or no vowels.
        let is_coded = f32::from(key.contains(|c: char| c.is_ascii_digit() || c == '-'));
        let is_clipped =
            f32::from(key.len() > 1 && key.is_ascii() && !key.contains(['a', 'e', 'i', 'o', 'u', 'y']));
        for (at, share) in [own, other].into_iter().enumerate() {
            coded[at] += share * count * is_coded;
            clipped[at] += share * count * is_clipped;
        }
        function_words += own
            * count
            * informative
            * f32::from(mixture.score(small, number).is_some_and(|score| score > FUNCTION_WORD));
        commonest_of_large = commonest_of_large.max(other * count);
        let length = key.chars().count().min(15) as f32;
        (lengths[0], lengths[1]) = (lengths[0] + own * count * length, lengths[1] + other * count * length);
    }
    let by_lexicon: Vec<_> = lexicon.token_posteriors.rows().map(|row| row[small]).collect();
    let in_pair: Vec<_> = posteriors.rows().map(|row| row[2]).collect();
    let [pairs, triples] =
        [1, 3].map(|run| persistence(corpus, run, [&by_lexicon, &in_pair], [&by_spelling, &by_lexicon]));

    let candidates = sources.candidates;
    let log_odds = |class: &LatentClass| {
        let probability = if class.hint.is_some() { 0.9 } else { class.name.probability };
        ln((probability + 0.01) / (1.01 - probability))
    };
    let prior = classes[small].profile.map(|profile| candidates.priors[profile]);
    let labels = pair.map(|at| classes[at].profile.and_then(|profile| candidates.priors[profile].label));
    let closest = pair
        .map(|at| classes[at].name.ranking.first().map(|best| Profile::all()[best.0].language().number()));
    let is_same = closest[0].is_some() && closest[0] == closest[1];
    let is_told = !candidates.told.is_empty() && labels[0] != labels[1] && labels.iter().all(Option::is_some)
        || classes[small].hint.is_some();
    // A told language that no class has yet, and that the text may hold without fitting a profile.
    let used: Vec<_> = classes.iter().filter_map(|class| candidates.priors[class.profile?].label).collect();
    let is_awaited = labels.contains(&None) && candidates.open(classes[small].system, &used).next().is_some();
    [
        ln(tokens[0] + 1.0),
        ln(types[0] + 1.0),
        ln(tokens[0] / tokens[2] + 1e-3),
        (gain / types[2]).clamp(-0.5, 1.0),
        (gain / (types[0] + 1.0)).clamp(-3.0, 5.0),
        (spelling_gain / types[2]).clamp(-0.5, 1.0),
        signed_log(gain),
        lead / (types[0] + 1.0),
        source_lead / (types[0] + 1.0),
        source_loss / (types[1] + 1.0),
        pairs[0],
        pairs[1],
        triples[0],
        triples[1],
        capitals / tokens[0],
        laughter / tokens[0],
        certainty / tokens[0],
        commonest / (tokens[0] + 2.0),
        ln((lengths[0] / tokens[0]) / (lengths[1] / tokens[1])),
        ln((types[0] / tokens[0]) / (types[1] / tokens[1])),
        log_odds(&classes[small]),
        log_odds(&classes[large]),
        mixture.weight(small),
        mixture.weight(large),
        classes[small].profile.map_or(-10.0, |profile| candidates.facts(profile).log_prior),
        f32::from(prior.is_some()),
        f32::from(is_same),
        f32::from(is_told) + 0.5 * f32::from(is_awaited)
            - f32::from(!candidates.told.is_empty() && !is_told && !is_awaited),
        f32::from(classes[small].system.is_morphemic()),
        f32::from(candidates.priors.is_empty()),
        coded[0] / tokens[0],
        coded[1] / tokens[1],
        clipped[0] / tokens[0],
        clipped[1] / tokens[1],
        commonest_of_large / (tokens[1] + 2.0),
        ln((tokens[0] - capitals).max(0.0) / tokens[2] + 2e-3),
        function_words / (tokens[0] + 2.0),
    ]
}

/// How much likelier than chance a class is after a `run` of its words, by each of two `estimates` of the types'
/// posteriors. Kinds of word seldom form runs, and function words interrupt a topic, but a language persists.
///
/// Only the words `in_pair`, of the class or the larger one, are counted. Measured against a third language, half of
/// a language would persist too.
fn persistence(
    corpus: &Corpus,
    run: usize,
    [posteriors, in_pair]: [&[f32]; 2],
    estimates: [&[f32]; 2],
) -> [f32; 2] {
    // Repetitions do not continue a run. Nor does a word after a capitalised one, since names form runs too, unless
    // most of the text is capitalised.
    let capitals_tell =
        2 * corpus.cases.iter().filter(|&&case| case == Case::Lower).count() > corpus.cases.len();
    let follows = |at: usize| {
        corpus.gaps[at] == Gap::SPACE
            && (corpus.cases[at - 1] == Case::Lower || !capitals_tell)
            && !corpus.types[at.saturating_sub(2)..at].contains(&corpus.types[at])
    };
    let (mut runs, mut sums, mut length) = (0.0, [0.0; 2], 0);
    for (at, &number) in corpus.types.iter().enumerate() {
        length = if follows(at) { length + 1 } else { 0 };
        if length >= run {
            let weight: f32 =
                corpus.types[at - run..at].iter().map(|&before| posteriors[before as usize]).product();
            runs += weight * in_pair[number as usize];
            sums = [0, 1].map(|kind| sums[kind] + weight * estimates[kind][number as usize]);
        }
    }
    let pair_tokens: f32 = in_pair.iter().zip(&corpus.counts).map(|(share, count)| share * count).sum();
    [0, 1].map(|kind| {
        let tokens: f32 =
            estimates[kind].iter().zip(&corpus.counts).map(|(share, count)| share * count).sum();
        let chance = tokens / pair_tokens;
        (sums[kind] - runs * chance) / (runs + RUN_PSEUDO_COUNT) / (1.0 - chance).max(0.1)
    })
}
