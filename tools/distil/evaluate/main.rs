//! Measures the profiles that `distil --loose` wrote, each text taking its likeliest profile.
//!
//!     evaluate PROFILES [SENTENCES [CORPORA]] [--list]
//!
//! It always uses Lingua's test data, with Lingua's languages as equally likely candidates. `SENTENCES` is a
//! folder of `<code>-<Script>.txt.gz`, a sentence on each line, for which every profile is a candidate.
//! `CORPORA` is a folder of word-labelled corpora. `--list` prints the weak languages too.

mod corpora;
#[path = "../src/packages.rs"]
#[allow(dead_code)]
mod packages;
mod profiles;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::read_to_string;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::read::GzDecoder;
use rayon::prelude::*;

use packages::Packages;
use profiles::Profiles;

/// The sizes of shortlist whose recall is reported. The last is the one that is rescored.
const SHORTLISTS: [usize; 3] = [3, 10, 40];

fn main() -> Result<()> {
    let (flags, folders): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| word == "--list");
    let profiles = Profiles::read(Path::new(
        folders.first().context("usage: evaluate PROFILES [SENTENCES [CORPORA]] [--list]")?,
    ))?;
    lingua(&profiles, !flags.is_empty())?;
    if let Some(folder) = folders.get(2) {
        corpora::report(&profiles, Path::new(folder), !flags.is_empty())?;
    }
    folders.get(1).map_or(Ok(()), |folder| wide(&profiles, Path::new(folder), !flags.is_empty()))
}

fn keys(text: &str) -> Vec<String> {
    langseam_core::keys(text).into_iter().map(|(key, _)| key).collect()
}

/// Prints the mean share of right answers, and with `list` the answers for each text under `bar`.
fn report(title: &str, answers: &[(&str, &str, Vec<usize>)], profiles: &Profiles, bar: Option<f64>) {
    let mut sum = 0.0;
    for (name, language, given) in answers {
        let right = 100.0 * given.iter().filter(|&&at| profiles.all[at].language == *language).count() as f64
            / given.len() as f64;
        sum += right;
        if bar.is_some_and(|bar| right < bar) {
            let mut counts = BTreeMap::<&str, usize>::new();
            given.iter().for_each(|&at| *counts.entry(&profiles.all[at].variety).or_default() += 1);
            let mut counts = Vec::from_iter(counts);
            counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            let top: Vec<String> =
                counts.iter().take(3).map(|(code, count)| format!("{code}:{count}")).collect();
            println!("  {name} {right:.0} {}", top.join(" "));
        }
    }
    println!("{title} {:.2}", sum / answers.len() as f64);
}

fn lingua(profiles: &Profiles, list: bool) -> Result<()> {
    let packages = Packages::fetch(&Path::new(env!("CARGO_MANIFEST_DIR")).join("sources/Cargo.toml"))?;
    let languages: Vec<_> =
        include_str!("../lingua.tsv").lines().skip(1).filter_map(|row| row.split_once('\t')).collect();
    let is_candidate = |&at: &usize| {
        languages.iter().any(|(code, _)| profiles.all[at].variety == *code) && profiles.is_main(at)
    };
    let candidates: Vec<usize> = (0..profiles.all.len()).filter(is_candidate).collect();
    for (file, bar) in [("single-words", 70.0), ("word-pairs", 0.0), ("sentences", 95.0)] {
        let answer = |&(code, name): &(&'static str, &str)| {
            let text =
                packages.read(&format!("lingua-{name}-language-model"), &format!("testdata/{file}.txt"))?;
            let step = if file == "sentences" { 4 } else { 1 };
            let best = |line| profiles.best(&keys(line), &candidates, 0.0);
            Ok((code, code, str::from_utf8(&text)?.lines().step_by(step).map(best).collect()))
        };
        report(
            file,
            &languages.par_iter().map(answer).collect::<Result<Vec<_>>>()?,
            profiles,
            list.then_some(bar),
        );
    }
    Ok(())
}

fn wide(profiles: &Profiles, folder: &Path, list: bool) -> Result<()> {
    let mut texts = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".txt.gz")) {
            texts.insert(name.to_owned(), read_to_string(GzDecoder::new(File::open(&path)?))?);
        }
    }
    entropies(profiles, &texts);
    for (title, words) in [("whole sentences", None), ("fragments", Some(5))] {
        let answer = |(name, text): (&String, &String)| {
            let lines: Vec<&str> = text.lines().collect();
            let language = profiles::language(name.split('-').next().unwrap_or(name));
            let (mut given, mut recalled) = (Vec::new(), [0; SHORTLISTS.len()]);
            for line in lines.iter().step_by((lines.len() / 100).max(1)).take(100) {
                let keys = keys(&words.map_or_else(|| (*line).to_owned(), |words| fragment(line, words)));
                let shortlist = profiles.shortlist(&keys, SHORTLISTS[SHORTLISTS.len() - 1]);
                let best = profiles.best(&keys, &shortlist, 1.0);
                let place = shortlist
                    .iter()
                    .position(|&at| at == best)
                    .filter(|_| profiles.all[best].language == language);
                recalled
                    .iter_mut()
                    .zip(SHORTLISTS)
                    .for_each(|(count, size)| *count += usize::from(place.is_some_and(|place| place < size)));
                given.push(best);
            }
            (language, given, recalled)
        };
        let found: Vec<_> = texts.par_iter().map(answer).collect();
        let recall = |at: usize| found.iter().map(|found| found.2[at]).sum::<usize>() as f64;
        let recalls =
            [0, 1].map(|at| format!("{:.2} in the first {}", 100.0 * recall(at) / recall(2), SHORTLISTS[at]));
        let answers: Vec<_> =
            texts.keys().zip(&found).map(|(name, found)| (name.as_str(), found.0, found.1.clone())).collect();
        let bar = if words.is_none() { 90.0 } else { 70.0 };
        report(&format!("{title} (index: {})", recalls.join(", ")), &answers, profiles, list.then_some(bar));
    }
    Ok(())
}

/// How far new text's cost lies from each profile's entropy, by the size of its sources.
fn entropies(profiles: &Profiles, texts: &BTreeMap<String, String>) {
    for sizes in [0..20_000, 20_000..900_000, 900_000..u32::MAX] {
        let surprise = |(at, profile): (usize, &profiles::Profile)| {
            let text = texts.get(&format!("{}-{}", profile.variety, profile.script))?;
            let keys =
                sizes.contains(&profile.source_words).then(|| text.lines().take(100).flat_map(keys))?;
            Some(profiles.surprise(at, &keys.collect::<Vec<_>>()))
        };
        let mut found: Vec<f32> = profiles.all.iter().enumerate().filter_map(surprise).collect();
        found.sort_by(f32::total_cmp);
        let quartiles =
            [1, 2, 3].map(|quarter| found.get(quarter * found.len() / 4).copied().unwrap_or(f32::NAN));
        println!("cost over entropy, from {} words: quartiles {quartiles:.2?}", sizes.start);
    }
}

/// So many words from the second on, or four characters for each in text without spaces.
fn fragment(line: &str, words: usize) -> String {
    match line.matches(' ').count() > words {
        true => line.split_whitespace().skip(1).take(words).collect::<Vec<_>>().join(" "),
        false => line.chars().take(4 * words).collect(),
    }
}
