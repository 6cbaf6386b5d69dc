//! Decides which class each of the user's word lists, samples and labels describes.

use std::collections::BTreeSet;

use super::hypothesis::Hypothesis;
use super::sources::{SourceId, SourceScores};
use super::trainer::Trainer;
use crate::matrix::{self, Matrix};
use crate::tuning::selection::{HINT_EM_ROUNDS, MIN_EXPLAINED_WORDS, OVERRIDING_SHARE, SURE_NAME};

impl Hypothesis {
    /// Gives each hint the classes of its language's profiles, or else the class that it explains best.
    pub(super) fn place_hints(&mut self, trainer: &Trainer, sources: &SourceScores<'_>) {
        let (hints, posteriors) = (&sources.hinted.hints, &self.lexicon.posteriors);
        for class in self.classes.iter_mut().filter(|class| !class.required) {
            let own =
                |hint: &usize| hints[*hint].tag.profiles().any(|(profile, _)| Some(profile) == class.profile);
            class.hint = (0..hints.len()).find(own);
        }
        // The hints compete for each word with each other, and with the class's profile or the text's character
        // model.
        let pooled = trainer.pooled();
        let of_hints: Vec<Vec<_>> =
            hints.iter().map(|hint| hint.lists.iter().map(|&id| sources.scores(id)).collect()).collect();
        let of_profiles: Vec<_> = self
            .classes
            .iter()
            .map(|class| {
                class
                    .profile
                    .filter(|_| class.name.probability >= SURE_NAME)
                    .map(|profile| sources.scores(SourceId::Profile(profile)))
            })
            .collect();
        let scores = Matrix::from_fn(pooled.len(), hints.len() + 1, |number, at| match of_hints.get(at) {
            Some(lists) => lists.iter().map(|scores| scores[number]).fold(f32::MIN, f32::max),
            None => of_profiles[matrix::argmax(&posteriors[number])]
                .as_ref()
                .map_or(f32::MIN, |scores| scores[number])
                .max(pooled[number][0]),
        });
        let explained = matrix::weightsposteriors(&scores, HINT_EM_ROUNDS);
        // Ranking by explained words would favour large classes, and by their share small ones; the roots are a
        // compromise.
        let weights = || trainer.corpus.counts.iter().map(|count| count.sqrt());
        let sizes = posteriors.weighted_sum(weights());
        let systems: BTreeSet<_> = self.classes.iter().map(|class| class.system).collect();
        let mut matches: Vec<_> = (0..hints.len())
            .flat_map(|hint| systems.iter().map(move |&system| (hint, system)))
            .map(|(hint, system)| {
                let sums = posteriors
                    .weighted_sum(explained.rows().zip(weights()).map(|(row, weight)| row[hint] * weight));
                let allowed = |class: usize| {
                    f32::from(self.classes[class].system == system && hints[hint].tag.allows(system))
                };
                let fits: Vec<_> = (0..sums.len())
                    .map(|class| allowed(class) * sums[class] / (sizes[class] + 0.1).sqrt().sqrt())
                    .collect();
                let class = matrix::argmax(&fits);
                (hint, class, fits[class], allowed(class) * sums[class])
            })
            .filter(|found| found.3 >= MIN_EXPLAINED_WORDS)
            .collect();
        matches.sort_by(|a, b| b.2.total_cmp(&a.2));
        self.unplaced.clear();
        for (hint, at, _, words) in matches {
            let system = self.classes[at].system;
            if self.classes.iter().any(|class| class.hint == Some(hint) && class.system == system) {
                continue;
            }
            let class = &mut self.classes[at];
            if class.hint.is_none()
                && (class.name.probability < SURE_NAME || words > OVERRIDING_SHARE * sizes[at])
            {
                (class.hint, class.profile) = (Some(hint), None);
            } else {
                let own = explained
                    .rows()
                    .zip(&trainer.scripts)
                    .map(|(row, script)| row[hint] * f32::from(script.system() == system));
                self.unplaced.push((hint, own.collect()));
            }
        }
    }
}
