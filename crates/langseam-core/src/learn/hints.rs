//! Decides which class each of the user's word lists, samples and labels describes.

use std::collections::BTreeSet;

use super::hypothesis::{Hypothesis, SURE_NAME};
use super::sources::{SourceId, Sources};
use super::study::Study;
use crate::table::{self, Table};

/// A list takes a class from a sure name only if it explains this share of the class.
const OVERRIDING: f32 = 0.4;

/// A list needs to explain this many of a class's words to be given that class.
const LEAST_EXPLAINED: f32 = 0.5;

/// Enough rounds of EM for the lists' shares of a text to settle.
const ROUNDS: usize = 8;

impl Hypothesis {
    /// Gives each hint the classes of its language's profiles, or else the class that it explains best.
    pub(super) fn place_hints(&mut self, study: &Study, sources: &Sources<'_>) {
        let (hints, shares) = (&sources.hinted.hints, &self.lexicon.shares);
        for class in self.classes.iter_mut().filter(|class| !class.required) {
            let own =
                |hint: &usize| hints[*hint].tag.profiles().any(|(profile, _)| Some(profile) == class.profile);
            class.hint = (0..hints.len()).find(own);
        }
        // The hints compete with each other, and with what the class's profile or the text's spelling says.
        let pooled = study.pooled();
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
        let scores = Table::from_fn(pooled.len(), hints.len() + 1, |number, at| match of_hints.get(at) {
            Some(lists) => lists.iter().map(|scores| scores[number]).fold(f32::MIN, f32::max),
            None => of_profiles[table::best(&shares[number])]
                .as_ref()
                .map_or(f32::MIN, |scores| scores[number])
                .max(pooled[number][0]),
        });
        let explained = table::mixture_posteriors(&scores, ROUNDS);
        // The words alone would favour a large class, and their share of it a small one.
        let weights = || study.corpus.counts.iter().map(|count| count.sqrt());
        let sizes = shares.weighted_sum(weights());
        let systems: BTreeSet<_> = self.classes.iter().map(|class| class.system).collect();
        let mut wishes: Vec<_> = (0..hints.len())
            .flat_map(|hint| systems.iter().map(move |&system| (hint, system)))
            .map(|(hint, system)| {
                let sums = shares
                    .weighted_sum(explained.rows().zip(weights()).map(|(row, weight)| row[hint] * weight));
                let allowed = |class: usize| {
                    f32::from(self.classes[class].system == system && hints[hint].tag.allows(system))
                };
                let fits: Vec<_> = (0..sums.len())
                    .map(|class| allowed(class) * sums[class] / (sizes[class] + 0.1).sqrt().sqrt())
                    .collect();
                let class = table::best(&fits);
                (hint, class, fits[class], allowed(class) * sums[class])
            })
            .filter(|wish| wish.3 >= LEAST_EXPLAINED)
            .collect();
        wishes.sort_by(|a, b| b.2.total_cmp(&a.2));
        self.unplaced.clear();
        for (hint, at, _, words) in wishes {
            let system = self.classes[at].system;
            if self.classes.iter().any(|class| class.hint == Some(hint) && class.system == system) {
                continue;
            }
            let class = &mut self.classes[at];
            if class.hint.is_none() && (class.name.probability < SURE_NAME || words > OVERRIDING * sizes[at])
            {
                (class.hint, class.profile) = (Some(hint), None);
            } else {
                let own = explained
                    .rows()
                    .zip(&study.scripts)
                    .map(|(row, script)| row[hint] * f32::from(script.system() == system));
                self.unplaced.push((hint, own.collect()));
            }
        }
    }
}
