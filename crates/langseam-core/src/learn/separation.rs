//! Whether a class is a language of its own, or only a topic, a genre, a kind of word or a relative's share of one.

use langseam_profiles::Profile;

use super::hypothesis::{Class, Hypothesis};
use super::sources::Sources;
use super::study::Study;
use crate::context::Gap;
use crate::corpus::Corpus;
use crate::decision::{Question, signed_log};
use crate::lanes::ln;
use crate::table::{self, Table};
use crate::text::{self, Case};

/// Pseudo-count added to the number of runs, so that a few runs cannot decide.
const RUN_PRIOR: f32 = 8.0;

/// The most nats that one type can say, since it may be a stray.
const MOST_EVIDENCE: f32 = 8.0;

/// A word with a higher log probability is among its language's commonest, as names and loans are not.
const FUNCTION_WORD: f32 = -7.5;

/// A class with fewer tokens than this is empty.
const EMPTY: f32 = 0.5;

/// A class is compared with this many of the larger ones, those that would explain its words best.
const COMPARED: usize = 2;

/// Sets each class's log odds of being a language apart from the larger classes.
pub(super) fn judge(hypothesis: &mut Hypothesis, study: &Study, sources: &Sources<'_>) {
    let sizes = hypothesis.sizes(study);
    for class in 0..sizes.len() {
        let (classes, posteriors) = (&hypothesis.classes, &hypothesis.lexicon.shares);
        let is_larger = |&other: &usize| {
            classes[other].system == classes[class].system && (sizes[other], other) > (sizes[class], class)
        };
        let likelihood = |other: usize| -> f32 {
            let rows = posteriors.rows().zip(hypothesis.scores.rows());
            rows.map(|(posterior, scores)| {
                posterior[class] * scores[other].max(scores[class] - MOST_EVIDENCE)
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
            let words = || [class, other].map(|at| study.counts_of(posteriors, at)).into();
            sources.candidates.decider.log_odds(
                Question::Separation,
                &features(hypothesis, [class, other], study, sources),
                &words,
            )
        };
        hypothesis.classes[class].log_odds =
            larger.iter().take(COMPARED).map(log_odds).fold(f32::INFINITY, f32::min);
    }
}

fn features(hypothesis: &Hypothesis, pair: [usize; 2], study: &Study, sources: &Sources<'_>) -> [f32; 37] {
    let (corpus, Hypothesis { classes, lexicon, mixture, scores, .. }) = (&study.corpus, hypothesis);
    let [small, large] = pair;
    // The two classes apart, and merged.
    let posteriors = Table::from_fn(corpus.keys.len(), 3, |number, column| {
        let row = &lexicon.shares[number];
        [row[small], row[large], row[small] + row[large]][column]
    });
    let spelled = study.spellings.left_out(&posteriors);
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
        let telling = (1.0 - 0.75 * study.capitals[number]) * (1.0 - is_laughter);
        let capped = |nats: f32| nats.clamp(-MOST_EVIDENCE, MOST_EVIDENCE);
        let mut apart = [0, 1].map(|at| scores[number][pair[at]] + log_priors[at]);
        let merged = mixture.blended(large, number, spelled[number][2]);
        gain += both * telling * capped(table::softmax(&mut apart) - merged);
        by_spelling.push(both * apart[0]);
        let mut apart = [0, 1].map(|at| spelled[number][at] + log_priors[at]);
        spelling_gain += both * telling * capped(table::softmax(&mut apart) - spelled[number][2]);
        lead += own * telling * capped(scores[number][small] - scores[number][large]);
        if let Some(score) = mixture.score(small, number) {
            let contrast =
                capped(score - mixture.score(large, number).unwrap_or(f32::MIN).max(spelled[number][1]));
            source_lead += own * telling * contrast;
            source_loss -= other * contrast;
        }
        capitals += own * count * study.capitals[number];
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
            * telling
            * f32::from(mixture.score(small, number).is_some_and(|score| score > FUNCTION_WORD));
        commonest_of_large = commonest_of_large.max(other * count);
        let length = key.chars().count().min(15) as f32;
        (lengths[0], lengths[1]) = (lengths[0] + own * count * length, lengths[1] + other * count * length);
    }
    let by_lexicon: Vec<_> = lexicon.for_tokens.rows().map(|row| row[small]).collect();
    let in_pair: Vec<_> = posteriors.rows().map(|row| row[2]).collect();
    let [pairs, triples] =
        [1, 3].map(|run| persistence(corpus, run, [&by_lexicon, &in_pair], [&by_spelling, &by_lexicon]));

    let candidates = sources.candidates;
    let log_odds = |class: &Class| {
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
        f32::from(classes[small].system.spells_meaning()),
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

/// How far the word after a `run` of a class's words moves from chance towards that class, by each of two
/// `estimates` of the types' posteriors. A kind of word comes in pairs at most, and a topic is broken up by
/// everyone's function words; only a language goes on. Only words `in_pair`, the class and the larger one, count:
/// half of a language also goes on, if it is measured against another language.
fn persistence(
    corpus: &Corpus,
    run: usize,
    [posteriors, in_pair]: [&[f32]; 2],
    estimates: [&[f32]; 2],
) -> [f32; 2] {
    // A repetition does not carry on a run, nor a word after one with a capital, since names go on too. Text that
    // is all in capitals has to do without that test.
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
        (sums[kind] - runs * chance) / (runs + RUN_PRIOR) / (1.0 - chance).max(0.1)
    })
}
