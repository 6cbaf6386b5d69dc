//! Single words of mixed text, each between its corpus's languages.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::keys;
use crate::profiles::{Profiles, language};

/// So many words of each language are judged, evenly spaced.
const SAMPLE: usize = 3000;

/// Prints the mean recall over corpora and their languages. A corpus is a folder with `gold.tsv`, whose rows start
/// with a word and its label.
pub fn report(profiles: &Profiles, folder: &Path, list: bool) -> Result<()> {
    let mut recalls = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let Ok(gold) = fs::read_to_string(entry.path().join("gold.tsv")) else { continue };
        let mut words = BTreeMap::<&str, Vec<&str>>::new();
        for mut cells in gold.lines().map(|row| row.split('\t')) {
            if let (Some(word), Some(label)) = (cells.next(), cells.next()) {
                words.entry(label).or_default().push(word);
            }
        }
        let mut words: Vec<_> = words.into_iter().map(|(label, words)| (language(label), words)).collect();
        words.retain(|(code, words)| words.len() >= 200 && profiles.all.iter().any(|p| p.language == *code));
        let is_candidate = |&at: &usize| words.iter().any(|(code, _)| profiles.all[at].language == *code);
        let candidates: Vec<usize> = (0..profiles.all.len()).filter(is_candidate).collect();
        let recall = |(code, words): &(&str, Vec<&str>)| {
            let sample: Vec<_> = words
                .iter()
                .step_by(words.len().div_ceil(SAMPLE))
                .map(|word| keys(word))
                .filter(|keys| !keys.is_empty())
                .collect();
            let right = sample
                .iter()
                .filter(|keys| profiles.all[profiles.best(keys, &candidates, 0.0)].language == *code);
            100.0 * right.count() as f64 / sample.len() as f64
        };
        if words.len() > 1 {
            recalls.insert(entry.file_name(), words.iter().map(recall).collect::<Vec<_>>());
        }
    }
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    recalls
        .iter()
        .filter(|_| list)
        .for_each(|(name, recalls)| println!("  {} {recalls:.1?}", name.display()));
    println!(
        "words of mixed text {:.2}",
        mean(&recalls.values().map(|recalls| mean(recalls)).collect::<Vec<_>>())
    );
    Ok(())
}
