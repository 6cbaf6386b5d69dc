//! The scores of some distinct words under the shortlisted profiles.

use langseam_profiles::Profile;

use super::candidates::Prior;
use super::{Candidates, shortlist};
use crate::lanes;
use crate::text::{self, Script};
use crate::tuning::identification::{
    MAX_NAME_LOG_PROBABILITY, MAX_RANDOM_GAIN, NAME_RATE, OTHER_SCRIPT, OUTLIER_RATE, RANDOM_LETTER,
    SMALL_SOURCE, SYMBOL, UNPROFILED_SPREAD,
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    pub(super) key: &'a str,
    pub(super) script: Script,
    /// Whether it has a capital that the start of a sentence does not explain.
    pub(super) capitalised: bool,
}

/// One possible language.
#[derive(Debug)]
pub(super) struct Column {
    /// `None` stands for any language of `system` that has no profile.
    pub(super) profile: Option<usize>,
    pub(super) system: Script,
    pub(super) prior: Prior,
    outlier_rate: f32,
    /// For each word: its log probability, which is minus infinity in another script; and its log emission, which
    /// allows for outliers and is relative to the best column's.
    pub(super) scores: Vec<f32>,
    pub(super) log_emissions: Vec<f32>,
}

impl Column {
    /// Whether the two have the same scripts, so that only spelling can tell them apart.
    pub(super) fn is_written_like(&self, other: &Self) -> bool {
        let scripts = |column: &Self| column.profile.map(|profile| Profile::all()[profile].scripts().len());
        self.system == other.system
            && scripts(self).zip(scripts(other)).is_none_or(|(own, other)| own == other)
    }

    pub(super) fn covers(&self, word: usize) -> bool {
        self.scores[word].is_finite()
    }
}

#[derive(Debug)]
pub(super) struct ProfileScores<'a> {
    pub(super) words: Vec<Word<'a>>,
    /// A column for each writing system of the words, and then the profiles.
    pub(super) columns: Vec<Column>,
    pub(super) candidates: &'a Candidates,
    scripts: Vec<Script>,
}

impl<'a> ProfileScores<'a> {
    pub(super) fn new(words: Vec<Word<'a>>, candidates: &'a Candidates) -> Self {
        let (mut scripts, mut columns) = (Vec::new(), Vec::<Column>::new());
        for word in &words {
            if !scripts.contains(&word.script) {
                scripts.push(word.script);
                let system = word.script.system();
                if columns.iter().all(|column| column.system != system) {
                    let score =
                        |word: &Word| if word.script.system() == system { 0.0 } else { f32::NEG_INFINITY };
                    let (prior, scores) = (candidates.unprofiled(system), words.iter().map(score).collect());
                    columns.push(Column {
                        profile: None,
                        system,
                        prior,
                        outlier_rate: 0.0,
                        scores,
                        log_emissions: Vec::new(),
                    });
                }
            }
        }
        Self { words, columns, candidates, scripts }
    }

    /// The profiles that suit these windows of words, each word given by its place and with its weight.
    pub(super) fn shortlist<W: Iterator<Item = (usize, f32)>>(
        &self,
        windows: impl Iterator<Item = W> + Clone,
    ) -> Vec<usize> {
        let word = |(at, weight): (usize, f32)| {
            (&self.words[at], if self.words[at].capitalised { weight / 2.0 } else { weight })
        };
        let of =
            |&script| shortlist::of(script, windows.clone().map(|window| window.map(word)), self.candidates);
        self.scripts.iter().flat_map(of).collect()
    }

    /// Scores the words under those of these profiles that are new, and returns whether there were any.
    pub(super) fn add(&mut self, profiles: impl IntoIterator<Item = usize>) -> bool {
        let before = self.columns.len();
        for profile in profiles {
            if self.columns.iter().any(|column| column.profile == Some(profile)) {
                continue;
            }
            let (scorer, source_words) = self.candidates.scorer(profile);
            let score = |word: &Word| match scorer.covers(word.script.0) {
                true => scorer.log_probability(word.key),
                false => f32::NEG_INFINITY,
            };
            self.columns.push(Column {
                profile: Some(profile),
                system: Script(Profile::all()[profile].scripts()[0]).system(),
                prior: self.candidates.priors[profile],
                outlier_rate: OUTLIER_RATE * (1.0 + (SMALL_SOURCE / source_words.max(500) as f32).sqrt()),
                scores: self.words.iter().map(score).collect(),
                log_emissions: Vec::new(),
            });
        }
        let changed =
            self.columns.len() > before || self.columns.iter().any(|column| column.log_emissions.is_empty());
        if changed {
            self.set_emissions();
        }
        changed
    }

    fn set_emissions(&mut self) {
        let words = self.words.len();
        let (mut best, mut sums, mut covering) = (vec![f32::MIN; words], vec![0.0; words], vec![0.0; words]);
        for column in self.columns.iter().filter(|column| column.profile.is_some()) {
            best.iter_mut().zip(&column.scores).for_each(|(best, score)| *best = score.max(*best));
        }
        for column in self.columns.iter_mut().filter(|column| column.profile.is_some()) {
            let relative = column.scores.iter().zip(&best).map(|(score, best)| lanes::exp(score - best));
            column.log_emissions = relative.collect();
            for at in 0..words {
                sums[at] += column.log_emissions[at];
                covering[at] += f32::from(column.scores[at].is_finite());
            }
        }
        // For each word, its emission as an outlier, as a name, as random letters, and in a language that lacks its
        // script.
        let allowances: Vec<_> = (0..words)
            .map(|at| {
                let Word { key, script, capitalised } = self.words[at];
                let mean = sums[at] / f32::max(covering[at], 1.0);
                let name = match capitalised {
                    _ if text::is_laughter(key) => 1.0,
                    true => NAME_RATE * mean.min(lanes::exp(MAX_NAME_LOG_PROBABILITY - best[at])),
                    false => 0.0,
                };
                let is_symbol = key.chars().nth(1).is_none() && !matches!(&script.0, b"Hani" | b"Hang");
                let is_alphabet = matches!(&script.0, b"Latn" | b"Cyrl" | b"Grek");
                let letters = RANDOM_LETTER * (key.chars().count() + 1) as f32;
                let random =
                    if is_alphabet { lanes::exp((letters - best[at]).min(MAX_RANDOM_GAIN)) } else { 0.0 };
                (mean, name, random, if is_symbol { SYMBOL } else { OTHER_SCRIPT })
            })
            .collect();
        for column in &mut self.columns {
            column.log_emissions.resize(words, 0.0);
            for (at, &(mean, name, random, other_script)) in allowances.iter().enumerate() {
                let own = match column.profile {
                    Some(_) => column.log_emissions[at] + column.outlier_rate * mean,
                    None if covering[at] == 0.0 => 1.0,
                    None => sums[at] / f32::max(covering[at], UNPROFILED_SPREAD) + random,
                };
                column.log_emissions[at] =
                    if column.scores[at].is_finite() { lanes::ln(own + name) } else { other_script };
            }
        }
    }

    /// The profiles' columns, each with its log posterior for words of these weights, the best first.
    pub(super) fn rank(&self, weights: &[f32]) -> Vec<(usize, f32)> {
        let total: f32 = weights.iter().sum();
        let score = |(at, column): (usize, &Column)| {
            column.profile?;
            let covered = (0..weights.len()).any(|word| weights[word] > 0.01 && column.covers(word));
            let fit: f32 =
                column.log_emissions.iter().zip(weights).map(|(emission, weight)| emission * weight).sum();
            covered.then_some((at, fit - column.prior.cost - total * column.prior.word_cost))
        };
        let mut ranking: Vec<_> = self.columns.iter().enumerate().filter_map(score).collect();
        ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranking
    }
}
