//! Distils lingua's n-gram tables into the data of `langseam-profiles`. See docs/profiles.md.

mod encode;
mod events;
mod gram;
mod language;
mod model;
mod sources;
mod spelling;

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use gram::{Counts, EDGE, Gram};
use language::Language;
use sources::Sources;
use spelling::Joints;

/// How many of its commonest words a language lists for each of its scripts.
const COMMONEST: usize = 16;
/// Below this share a short word is as likely to be an abbreviation of the day.
const LEAST_COMMON: f64 = 0.0015;
/// Below this share a lone letter is as likely to be an initial, or left by a broken encoding.
const LEAST_LETTER: f64 = 0.015;
/// A larger source counts as this many words, so that it is smoothed as much as a small one.
const MOST_WORDS: f64 = 2e6;
/// The share of words that come from a language's list of conversational words, which news lacks.
const TALK_SHARE: f64 = 0.2;

fn main() -> Result<()> {
    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    let output =
        std::env::args_os().nth(1).map_or_else(|| home.join("../../crates/langseam-profiles"), PathBuf::from);
    fs::create_dir_all(output.join("data"))?;
    fs::create_dir_all(output.join("src"))?;
    let sources = Sources::fetch(&home.join("sources/Cargo.toml"))?;
    let simplified = sources.simplified()?;
    let mut table = String::from("// Written by tools/distil.\n[\n");
    for language in Language::all()? {
        let Language { code, iso639_3, name, scripts, reach, ngrams, lingua } = &language;
        let inner = events::inner_counts(
            sources.read(&format!("lingua-{lingua}-language-model"), "models/ngrams.fst")?,
        )?;
        let joints = Joints::of(&language);
        let mut events = events_of(inner, &joints);
        let mut news = events.clone();
        spelling::as_typed(&mut news, &language, &simplified);
        let commonest = commonest(&news, &language, &joints);
        add_talk(&mut events, code);
        spelling::as_typed(&mut events, &language, &simplified);
        let weights = model::weights(&events, &model::prune(&events, *ngrams));
        let bytes = encode::encode(scripts, &weights, &joints)?;
        fs::write(output.join(format!("data/{code}.bin")), &bytes)?;
        let entropy = model::entropy(&events, &weights, joints.entropy());
        writeln!(
            table,
            "    language!({code:?}, {iso639_3:?}, {name:?}, {scripts:?}, {reach}, {entropy:.3}, [{commonest}]),"
        )?;
        eprintln!("{code}: {} n-grams, {} bytes", weights.len(), bytes.len());
    }
    Ok(fs::write(output.join("src/table.rs"), table + "]\n")?)
}

fn events_of(mut inner: Counts, joints: &Joints) -> Counts {
    if inner.keys().all(|gram| gram.order() == 1) {
        // Chinese, Japanese and Korean have single letters only. A word has about two.
        let letters: f64 = inner.values().sum();
        inner.insert(Gram::from_iter([EDGE]), letters / 2.0);
        return inner;
    }
    let mut events = events::with_edges(&inner);
    let words = events::words(&events);
    events::add_word(&mut events, "", words * joints.empty_runs / (1.0 - joints.empty_runs));
    let scale = (MOST_WORDS / words).min(1.0);
    events.values_mut().for_each(|count| *count *= scale);
    events
}

/// Mixes in the language's row of `talk.tsv`, if it has one. Earlier words count for more.
fn add_talk(events: &mut Counts, code: &str) {
    let row = include_str!("../talk.tsv").lines().find_map(|row| row.strip_prefix(code)?.strip_prefix('\t'));
    let words: Vec<(&str, f64)> = row
        .into_iter()
        .flat_map(|row| row.split(' '))
        .zip((20..).map(|rank| 1.0 / f64::from(rank)))
        .collect();
    let scale = events::words(events) * TALK_SHARE
        / (1.0 - TALK_SHARE)
        / words.iter().map(|word| word.1).sum::<f64>();
    for (word, weight) in words {
        word.split(['\'', '-']).for_each(|run| events::add_word(events, run, scale * weight));
    }
}

/// The language's commonest short words and their shares, as Rust source.
fn commonest(news: &Counts, language: &Language, joints: &Joints) -> String {
    let listed = |words: &str, share: f64| words.split(' ').map(|word| (word.to_owned(), share)).collect();
    // Vowel signs cut the tables' words into pieces. Languages that share such a script get a list of ours.
    let words = match language.code {
        "hi" => listed("है के में की और से को का", 0.015),
        "mr" => listed("आहे आणि या नाही हे तर", 0.012),
        "bn" => listed("করে না এই থেকে আর তার", 0.008),
        _ if joints.stop() < 0.9 => Vec::new(),
        _ => events::commonest(news, COMMONEST * language.scripts.len()),
    };
    let frequent = words
        .iter()
        .filter(|(word, share)| *share >= if word.chars().count() > 1 { LEAST_COMMON } else { LEAST_LETTER });
    frequent.map(|(word, share)| format!("(\"{word}\", {share:.4})")).collect::<Vec<_>>().join(", ")
}
