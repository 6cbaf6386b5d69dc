//! Which profiled languages a short text holds.
//!
//! Languages are added one at a time while they raise the text's likelihood by more than they cost.

use std::collections::BTreeMap;

use super::BuiltinLanguage;
use super::candidates::Text;
use super::chain;
use super::recognise::refutes;
use crate::MAX_LANGUAGES;
use crate::text::{Case, Script};

/// Every candidate is tried with this share, and the best few have their shares fitted in so many rounds.
const TRIAL_SHARE: f32 = 0.15;
const FINALISTS: usize = 3;
const ROUNDS: usize = 3;
/// When this share of the words fits no profile, a language without one is suspected.
const SUSPICIOUS_SHARE: f32 = 0.1;

/// What [`present`] found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Presence {
    /// By falling share.
    pub languages: Vec<Present>,
    /// The share of the words that seem to be in some language without a profile; 0 if there is none.
    pub unprofiled: f32,
    /// For each script that some profile covers, the share of all the words that are in it and fit none.
    pub misfits: BTreeMap<Script, f32>,
}

/// A language in a text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Present {
    pub language: BuiltinLanguage,
    /// Its share of the words.
    pub share: f32,
    /// False where its words fit it so badly that they must be some other language's: it is only the closest.
    pub strong: bool,
}

/// Finds the languages of some sentences of keys, in time linear in their length.
pub(crate) fn present<'a>(sentences: &[impl AsRef<[(&'a str, Case)]>]) -> Presence {
    let mut text = Text::read(sentences);
    let presence = text.presence();
    match presence.misfits.iter().max_by(|a, b| a.1.total_cmp(b.1)) {
        // A language without a profile looks like a patchwork of its relatives, so each must now prove more.
        Some((&script, &share)) if share >= SUSPICIOUS_SHARE => {
            text.suspect(script);
            text.presence()
        }
        _ => presence,
    }
}

/// Some candidates, fitted to the text.
struct Choice {
    candidates: Vec<usize>,
    shares: Vec<f32>,
    beliefs: Vec<f32>,
    /// The log-likelihood less the costs.
    worth: f32,
}

impl Choice {
    fn without(&self, at: usize) -> Vec<usize> {
        [&self.candidates[..at], &self.candidates[at + 1..]].concat()
    }
}

impl Text<'_> {
    fn presence(&self) -> Presence {
        let total = (self.links.len() + self.uncovered).max(1) as f32;
        let misfits = self.words.iter().map(|word| (word.script, 0.0)).collect();
        let mut presence =
            Presence { languages: Vec::new(), unprofiled: self.uncovered as f32 / total, misfits };
        let Some(best) = self.choose() else { return presence };
        for (at, &candidate) in best.candidates.iter().enumerate() {
            let mut counts = vec![0.0; self.words.len()];
            for (link, belief) in self.links.iter().zip(best.beliefs.chunks_exact(best.candidates.len())) {
                counts[link.word] += belief[at];
            }
            let share = counts.iter().sum::<f32>() / total;
            let words = || self.words.iter().zip(&counts);
            if let Some(language) = self.candidates[candidate].language {
                let telling: Vec<_> =
                    words().map(|(word, count)| (word.key, count * (1.0 - word.stray))).collect();
                let strong = !refutes(&telling, language);
                presence.languages.push(Present { language, share, strong });
                if strong {
                    continue;
                }
            } else {
                presence.unprofiled += share;
            }
            words()
                .for_each(|(word, count)| *presence.misfits.entry(word.script).or_default() += count / total);
        }
        presence.languages.sort_by(|a, b| b.share.total_cmp(&a.share));
        presence
    }

    fn choose(&self) -> Option<Choice> {
        self.links.first()?;
        let mut best = self.extend(&[], &[])?;
        for _ in 1..MAX_LANGUAGES {
            match self.extend(&best.candidates, &best.shares) {
                Some(more) if more.worth > best.worth => best = more,
                _ => break,
            }
        }
        // An early choice may have been a compromise between two languages, or a relative of the right one.
        for at in (0..best.candidates.len() - 1).rev() {
            let fewer = self.fit(best.without(at));
            let other = self.extend(&fewer.candidates, &fewer.shares);
            for choice in [Some(fewer), other].into_iter().flatten() {
                if choice.worth > best.worth {
                    best = choice;
                }
            }
        }
        Some(best)
    }

    /// The best choice of `chosen` and one candidate more.
    fn extend(&self, chosen: &[usize], shares: &[f32]) -> Option<Choice> {
        let share = if chosen.is_empty() { 1.0 } else { TRIAL_SHARE };
        let shares: Vec<f32> = shares.iter().map(|old| old * (1.0 - share)).chain([share]).collect();
        let mut beliefs = Vec::new();
        let mut trials: Vec<(Vec<usize>, f32)> = (0..self.candidates.len())
            .filter(|&candidate| !chosen.iter().any(|&other| self.exclusive(candidate, other)))
            .map(|candidate| {
                let trial = [chosen, &[candidate]].concat();
                let likelihood = chain::forward(&self.links, &self.emissions(&trial), &shares, &mut beliefs);
                (trial, likelihood - self.candidates[candidate].cost)
            })
            .collect();
        trials.sort_by(|a, b| b.1.total_cmp(&a.1));
        let finalists = trials.into_iter().take(FINALISTS).map(|(trial, _)| self.fit(trial));
        finalists.max_by(|a, b| a.worth.total_cmp(&b.worth))
    }

    /// A short text holds a language once, and not beside its twin.
    fn exclusive(&self, one: usize, other: usize) -> bool {
        let languages = self.candidates[one].language.zip(self.candidates[other].language);
        one == other || languages.is_some_and(|(one, other)| one.is_twin_of(other))
    }

    fn fit(&self, candidates: Vec<usize>) -> Choice {
        let emissions = self.emissions(&candidates);
        let mut shares = vec![1.0 / candidates.len() as f32; candidates.len()];
        let (mut beliefs, mut likelihood) = (Vec::new(), 0.0);
        for _ in 0..=ROUNDS {
            likelihood = chain::forward(&self.links, &emissions, &shares, &mut beliefs);
            let draws = chain::backward(&self.links, &emissions, &shares, &mut beliefs);
            let total: f32 = draws.iter().map(|draws| draws + 0.5).sum();
            shares = draws.iter().map(|draws| (draws + 0.5) / total).collect();
        }
        let cost: f32 = candidates.iter().map(|&candidate| self.candidates[candidate].cost).sum();
        Choice { candidates, shares, beliefs, worth: likelihood - cost }
    }

    fn emissions(&self, candidates: &[usize]) -> Vec<&[f32]> {
        candidates.iter().map(|&candidate| &self.candidates[candidate].emissions[..]).collect()
    }
}
