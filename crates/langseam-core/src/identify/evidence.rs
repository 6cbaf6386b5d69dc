//! Some distinct words, scored under the profiles that might explain them.

use langseam_profiles::Profile;

use super::candidates::Prior;
use super::{Candidates, shortlist};
use crate::lanes;
use crate::text::{self, Script};

/// The share of a language's words that look like any other's. It caps what one word can prove. A profile that
/// rests on `SMALL_SOURCE` words has twice as many, and a smaller one more.
const STRAY: f32 = 0.015;
const SMALL_SOURCE: f32 = 20_000.0;

/// The same for a word with a capital, which may be a name; but no one name has a higher log probability than this.
const CAPITALISED_STRAY: f32 = 0.85;
const COMMONEST_NAME: f32 = -13.0;

/// A language without a profile draws each word from one of about this many profiles.
const UNPROFILED_SPREAD: f32 = 30.0;

/// It may also draw letters of an alphabet at random, each with this log probability. That counts for at most so
/// many nats a word.
const RANDOM_LETTER: f32 = -3.7;
const MOST_RANDOM: f32 = 6.0;

/// The log emission of a word in a script that a language lacks, and of a lone letter there, which is a symbol as
/// `π` is in a formula or `ツ` in a shrug.
const OTHER_SCRIPT: f32 = -24.0;
const SYMBOL: f32 = -3.0;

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
    stray: f32,
    /// For each word: its log probability, minus infinity in another script; and the log of its emission, which
    /// allows for strays and is relative to the best column's.
    pub(super) scores: Vec<f32>,
    pub(super) log_emissions: Vec<f32>,
}

impl Column {
    /// Whether the two have the same scripts, so that only their spelling parts them.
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
pub(super) struct Evidence<'a> {
    pub(super) words: Vec<Word<'a>>,
    /// A column for each writing system of the words, and then the profiles.
    pub(super) columns: Vec<Column>,
    pub(super) candidates: &'a Candidates,
    scripts: Vec<Script>,
}

impl<'a> Evidence<'a> {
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
                        stray: 0.0,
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
                stray: STRAY * (1.0 + (SMALL_SOURCE / source_words.max(500) as f32).sqrt()),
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
        // For each word: its emission as any language's stray, as a name, as random letters, and in another script.
        let allowances: Vec<_> = (0..words)
            .map(|at| {
                let Word { key, script, capitalised } = self.words[at];
                let mean = sums[at] / f32::max(covering[at], 1.0);
                let name = match capitalised {
                    _ if text::is_laughter(key) => 1.0,
                    true => CAPITALISED_STRAY * mean.min(lanes::exp(COMMONEST_NAME - best[at])),
                    false => 0.0,
                };
                let is_symbol = key.chars().nth(1).is_none() && !matches!(&script.0, b"Hani" | b"Hang");
                let is_alphabet = matches!(&script.0, b"Latn" | b"Cyrl" | b"Grek");
                let letters = RANDOM_LETTER * (key.chars().count() + 1) as f32;
                let random =
                    if is_alphabet { lanes::exp((letters - best[at]).min(MOST_RANDOM)) } else { 0.0 };
                (mean, name, random, if is_symbol { SYMBOL } else { OTHER_SCRIPT })
            })
            .collect();
        for column in &mut self.columns {
            column.log_emissions.resize(words, 0.0);
            for (at, &(mean, name, random, other_script)) in allowances.iter().enumerate() {
                let own = match column.profile {
                    Some(_) => column.log_emissions[at] + column.stray * mean,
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
