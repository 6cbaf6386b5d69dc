//! Where the search starts, and the classes that it may add: a profiled or listed language, the words that a class's
//! sources do not explain, or one part of a class.

use langseam_profiles::Profile;
use rayon::prelude::*;

use super::hypothesis::{Hypothesis, LatentClass};
use super::sources::{SourceId, SourceScores};
use super::split;
use super::trainer::Trainer;
use crate::classifier::sigmoid;
use crate::identify::Document;
use crate::matrix::{self, Matrix};
use crate::text::{self, Script};

use crate::tuning::selection::{
    COMPARED_TYPES, MAX_ANCHORED_SHARE, MIN_PROFILE_GAIN, MIN_SPLIT_TOKENS, MIN_SPLIT_TYPES,
    MIN_UNNAMED_TOKENS, STARTING_SHARE, STARTING_WORDS, TRIAL_SHARES, TRIED_PROFILES,
};
use crate::{MAX_LANGUAGES, Method, lanes};

/// A class to add, and the part of each type that it starts with.
#[derive(Clone)]
pub(super) struct Move {
    pub(super) class: LatentClass,
    pub(super) taken: Vec<f32>,
}

impl Move {
    /// This move with the class's most typical words as its anchors, enough of them to be shown as a language.
    pub(super) fn anchored(mut self, trainer: &Trainer) -> Self {
        let corpus = trainer.corpus;
        let mut types: Vec<_> =
            (0..corpus.keys.len()).filter(|&at| self.class.writes(trainer.scripts[at])).collect();
        types.sort_by(|&a, &b| self.taken[b].total_cmp(&self.taken[a]));
        let mut wanted = MIN_UNNAMED_TOKENS.min(MAX_ANCHORED_SHARE * corpus.types.len() as f32);
        for number in types {
            self.class.anchors.push(corpus.keys[number].clone());
            wanted -= corpus.counts[number];
            if wanted <= 0.0 {
                break;
            }
        }
        self
    }
}

/// The first hypothesis, and the profiles that were shortlisted for it. It has a class for each language that the
/// profiles find, and one for each other writing system.
pub(super) fn start(trainer: &Trainer, sources: &SourceScores<'_>) -> (Hypothesis, Vec<usize>) {
    let (part, _) = trainer.corpus.spread(STARTING_WORDS);
    let document = match sources.candidates.priors.is_empty() {
        true => Document::default(),
        false => Document::new(&part.tokens(0..part.types.len()), sources.candidates, &[]),
    };
    let mut found: Vec<_> = document.languages.iter().collect();
    found.sort_by(|a, b| b.share.total_cmp(&a.share));
    let class = |found: &&crate::identify::DocumentLanguage| {
        (LatentClass::new(found.system, found.name.profile.filter(|_| !found.unprofiled)), found.share)
    };
    let mut systems: Vec<_> = trainer.scripts.iter().map(|script| script.system()).collect();
    systems.sort_unstable();
    systems.dedup();
    let found = found.iter().take(MAX_LANGUAGES).filter(|found| systems.contains(&found.system));
    let (mut classes, mut shares): (Vec<_>, Vec<_>) = found.map(class).unzip();
    for system in systems {
        if classes.iter().all(|class| class.system != system)
            && classes.len() + 1 < crate::context::MAX_CLASSES
        {
            classes.push(LatentClass::new(system, None));
            shares.push(1.0);
        }
    }
    let pooled = trainer.pooled();
    let scores: Vec<_> =
        classes.iter().map(|class| class.profile.map(|own| sources.scores(SourceId::Profile(own)))).collect();
    let mut posteriors = Matrix::from_fn(pooled.len(), classes.len(), |number, class| {
        let score = scores[class].as_ref().map_or(pooled[number][0] - 1.0, |scores| scores[number]);
        if classes[class].writes(trainer.scripts[number]) {
            score.max(-500.0) + lanes::ln(shares[class] + 0.01)
        } else {
            -1e3
        }
    });
    posteriors.rows_mut().for_each(|row| _ = matrix::softmax(row));
    (Hypothesis::new(classes, posteriors, trainer, sources), document.shortlist)
}

/// Adds the profiles among `shortlist` and the classes' runners-up that would explain the types best.
pub(super) fn profiles(
    hypothesis: &Hypothesis,
    shortlist: &[usize],
    trainer: &Trainer,
    sources: &SourceScores<'_>,
) -> Vec<Move> {
    let runners_up =
        hypothesis.classes.iter().flat_map(|class| class.name.ranking.iter().take(4)).map(|ranked| ranked.0);
    let mut profiles: Vec<_> = shortlist.iter().copied().chain(runners_up).collect();
    profiles.sort_unstable();
    profiles.dedup();
    let system = |profile: usize| Script(Profile::all()[profile].scripts()[0]).system();
    profiles.retain(|&profile| {
        hypothesis.classes.iter().all(|class| class.profile != Some(profile))
            && hypothesis.classes.iter().any(|class| class.system == system(profile))
    });
    let (keys, present) = (&trainer.corpus.keys, present_scores(hypothesis));
    // Classes are distributions over types, in which no word is likelier than one over their number.
    let ceiling = -lanes::ln(keys.len() as f32);
    let step = keys.len().div_ceil(COMPARED_TYPES);
    let compared = (0..keys.len())
        .step_by(step)
        .filter(|&number| trainer.capitals[number] < 0.5 && !text::is_laughter(&keys[number]));
    let (numbers, compared): (Vec<_>, Vec<_>) =
        compared.map(|number| (number, keys[number].as_str())).unzip();
    let gain = |&profile: &usize| {
        let scores = sources.score(SourceId::Profile(profile), &compared);
        let own = numbers
            .iter()
            .zip(scores)
            .filter(|&(&number, _)| trainer.scripts[number].system() == system(profile));
        let ratios: Vec<_> =
            own.map(|(&number, score)| lanes::exp((score.min(ceiling) - present[number]).min(8.0))).collect();
        let gain =
            |share: f32| ratios.iter().map(|ratio| lanes::ln(1.0 - share + share * ratio)).sum::<f32>();
        (
            profile,
            TRIAL_SHARES.map(gain).into_iter().fold(f32::MIN, f32::max)
                - sources.candidates.priors[profile].cost,
        )
    };
    let mut gains: Vec<_> = profiles.par_iter().map(gain).filter(|gain| gain.1 > MIN_PROFILE_GAIN).collect();
    gains.sort_by(|a, b| b.1.total_cmp(&a.1));
    let add = |(profile, _)| {
        let scores = sources.scores(SourceId::Profile(profile));
        let taken = scores
            .iter()
            .zip(&present)
            .map(|(score, present)| sigmoid(score.min(ceiling) - present + lanes::ln(STARTING_SHARE)));
        Move { class: LatentClass::new(system(profile), Some(profile)), taken: taken.collect() }
    };
    gains.into_iter().take(TRIED_PROFILES).map(add).collect()
}

/// Each type's log probability under the mixture of the present classes.
fn present_scores(hypothesis: &Hypothesis) -> Vec<f32> {
    let (priors, mut scores) = (hypothesis.lexicon.class_priors(&[]), hypothesis.scores.clone());
    let score = |row: &mut [f32]| {
        row.iter_mut().zip(&priors[0]).for_each(|(score, &prior)| *score += lanes::ln(prior));
        matrix::softmax(row)
    };
    scores.rows_mut().map(score).collect()
}

/// Adds a class for each hint that has none.
pub(super) fn hints(hypothesis: &Hypothesis, trainer: &Trainer, sources: &SourceScores<'_>) -> Vec<Move> {
    let add = |(hint, taken): &(usize, Vec<f32>)| {
        let system = trainer.scripts[matrix::argmax(taken)].system();
        let required = !sources.hinted.hints[*hint].broad;
        Move {
            class: LatentClass { hint: Some(*hint), required, ..LatentClass::new(system, None) },
            taken: taken.clone(),
        }
    };
    hypothesis.unplaced.iter().map(add).collect()
}

/// Splits off from each class the words that the text's own character model explains better than its sources do.
pub(super) fn remainders(hypothesis: &Hypothesis, trainer: &Trainer) -> Vec<Move> {
    let (Hypothesis { classes, mixture, lexicon, .. }, pooled) = (hypothesis, trainer.pooled());
    let part = |class: usize| {
        let taken = |number: usize| {
            Some(
                lexicon.posteriors[number][class]
                    * sigmoid(pooled[number][0] - mixture.score(class, number)? - 1.0),
            )
        };
        Some(Move {
            class: LatentClass::new(classes[class].system, None),
            taken: (0..pooled.len()).map(taken).collect::<Option<_>>()?,
        })
    };
    (0..classes.len()).filter_map(part).collect()
}

/// The best split of a class by the text alone, unless it is too small.
pub(super) fn split(hypothesis: &Hypothesis, class: usize, trainer: &Trainer, seed: u64) -> Option<Move> {
    let owned: Vec<_> =
        hypothesis.lexicon.posteriors.rows().map(|shares| matrix::argmax(shares) == class).collect();
    let (part, numbers) = trainer.corpus.part(|at| owned[trainer.corpus.types[at] as usize]);
    if part.types.len() < MIN_SPLIT_TOKENS || part.keys.len() < MIN_SPLIT_TYPES {
        return None;
    }
    let split = split::best(&Trainer::new(&part, Method::Auto), seed, hypothesis.mixture.weight(class) > 0.0);
    let mut taken = vec![0.0; owned.len()];
    numbers
        .iter()
        .zip(split.posteriors.rows())
        .for_each(|(&number, shares)| taken[number as usize] = shares[1]);
    Some(Move { class: LatentClass::new(hypothesis.classes[class].system, None), taken })
}
