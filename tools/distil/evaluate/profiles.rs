//! A folder of loose profiles, and the plainest classifier over them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use langseam_profiles::{Index, Scorer, Script, matrix};
use unicode_script::UnicodeScript;

/// What a word costs a profile that does not cover its script, in nats beyond the best profile that does.
const OTHER_SCRIPT: f32 = 12.0;

pub struct Profile {
    pub language: String,
    pub variety: String,
    pub script: String,
    log_prior: f32,
    entropy: f32,
    pub source_words: u32,
    scorer: Scorer<'static>,
}

pub struct Profiles {
    pub all: Vec<Profile>,
    /// Each script's profiles and matrix.
    indexes: BTreeMap<Script, (Vec<usize>, Vec<u8>)>,
}

fn row_of(code: &str) -> Option<Vec<&'static str>> {
    let mut rows = include_str!("../languages.tsv").lines().map(|row| row.split('\t').collect::<Vec<_>>());
    rows.find(|row| row[0] == code || row[6].split(' ').any(|alias| alias == code))
}

/// The code that a variety is answered with.
pub fn language(code: &str) -> &'static str {
    row_of(code).map_or("und", |row| row[3])
}

fn script(key: &str) -> Script {
    let mut scripts = key.chars().map(|letter| letter.script().short_name());
    let name = scripts.find(|name| !matches!(*name, "Zyyy" | "Zinh")).unwrap_or("Zyyy");
    name.as_bytes().try_into().unwrap_or_default()
}

impl Profiles {
    pub fn read(folder: &Path) -> Result<Profiles> {
        let mut all = Vec::new();
        for row in fs::read_to_string(folder.join("profiles.tsv"))?.lines().skip(1) {
            let cells: Vec<&str> = row.split('\t').collect();
            let bytes = fs::read(folder.join(format!("{}.bin", cells[0])))?.leak();
            let scorer = Scorer::open(bytes).filter(Scorer::validate).context("a profile is damaged")?;
            let [language, variety, script] = [4, 5, 6].map(|at| cells[at].to_owned());
            all.push(Profile {
                language,
                variety,
                script,
                log_prior: cells[7].parse()?,
                entropy: cells[2].parse()?,
                source_words: cells[1].parse()?,
                scorer,
            });
        }
        let mut indexes = BTreeMap::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".index")) {
                let script: Script = name.as_bytes().try_into()?;
                let columns = (0..all.len()).filter(|&at| all[at].scorer.covers(script)).collect();
                indexes.insert(script, (columns, fs::read(&path)?));
            }
        }
        Ok(Profiles { all, indexes })
    }

    /// The cost of these words for each symbol, less what the profile expects.
    pub fn surprise(&self, at: usize, keys: &[String]) -> f32 {
        let Profile { scorer, entropy, .. } = self.all[at];
        let keys = || keys.iter().filter(|key| scorer.covers(script(key)));
        let symbols: usize = keys().map(|key| key.chars().count() + 1).sum();
        -keys().map(|key| scorer.log_probability(key)).sum::<f32>() / symbols as f32 - entropy
    }

    /// Whether a profile is in its variety's usual script.
    pub fn is_main(&self, at: usize) -> bool {
        let Profile { variety, script, .. } = &self.all[at];
        row_of(variety).is_some_and(|row| row[5] == script) || script == "Hant"
    }

    /// The profiles that the index likes best, the best first.
    pub fn shortlist(&self, keys: &[String], size: usize) -> Vec<usize> {
        let mut totals: Vec<f32> = self.all.iter().map(|profile| -profile.log_prior).collect();
        for key in keys {
            let Some((columns, matrix)) = self.indexes.get(&script(key)) else { continue };
            let mut costs = vec![0; columns.len()];
            if matrix.is_empty() {
                let exact = |&at: &usize| (-self.all[at].scorer.log_probability(key) / Index::STEP) as u16;
                costs = columns.iter().map(exact).collect();
            } else {
                matrix::costs(matrix, key, &mut costs);
            }
            let least = costs.iter().copied().min().unwrap_or(0);
            for (&at, cost) in columns.iter().zip(costs) {
                totals[at] += (f32::from(cost - least) * Index::STEP).min(OTHER_SCRIPT) - OTHER_SCRIPT;
            }
        }
        let mut order: Vec<usize> = (0..totals.len()).collect();
        order.select_nth_unstable_by(size, |&a, &b| totals[a].total_cmp(&totals[b]));
        order.truncate(size);
        order.sort_by(|&a, &b| totals[a].total_cmp(&totals[b]));
        order
    }

    /// The candidate with the greatest sum of its words' log-probabilities and its weighted prior.
    pub fn best(&self, keys: &[String], candidates: &[usize], prior_weight: f32) -> usize {
        let mut totals: Vec<f32> =
            candidates.iter().map(|&at| prior_weight * self.all[at].log_prior).collect();
        for key in keys {
            let script = script(key);
            let score = |&at: &usize| {
                Some(self.all[at].scorer).filter(|s| s.covers(script)).map(|s| s.log_probability(key))
            };
            let scores: Vec<Option<f32>> = candidates.iter().map(score).collect();
            let Some(top) = scores.iter().flatten().copied().reduce(f32::max) else { continue };
            let floor = top - OTHER_SCRIPT;
            totals.iter_mut().zip(scores).for_each(|(total, score)| *total += score.unwrap_or(floor));
        }
        let best = (0..totals.len()).rev().max_by(|&a, &b| totals[a].total_cmp(&totals[b]));
        candidates[best.unwrap_or(0)]
    }
}
