//! Lingua's tables of n-grams, as evidence for profiles.

use anyhow::Result;
use rayon::prelude::*;

use crate::events::{self, respell};
use crate::evidence::Collection;
use crate::gram::{Counts, EDGE};
use crate::lexicon::{Lexicon, Source};
use crate::packages::Packages;
use crate::registry::CODES;
use crate::{script, spelling};

/// The tables drop vowel signs and cut words there, which spoils them for these scripts.
const SPOILT: [&str; 7] = ["Beng", "Deva", "Gujr", "Guru", "Taml", "Telu", "Thai"];
/// Words are recovered down to this share of the text.
const LEAST_SHARE: f64 = 3e-6;

/// Each language's code, and its name in Lingua.
fn languages() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../lingua.tsv").lines().skip(1).filter_map(|row| row.split_once('\t'))
}

/// Adds each table, and the words recovered from it, to its language's evidence.
pub fn add(collection: &mut Collection, packages: &Packages) -> Result<()> {
    let usable: Vec<_> = languages().filter(|(code, _)| !SPOILT.contains(&CODES[code].script)).collect();
    let read = |&(code, name): &(&'static str, &str)| -> Result<Vec<_>> {
        let table = packages.read(&format!("lingua-{name}-language-model"), "models/ngrams.fst")?;
        let tag = CODES[code].script;
        let events = events_of(events::inner_counts(table)?, tag);
        let mut tables = vec![(tag, events)];
        if code == "zh" {
            tables.push(("Hant", tables[0].1.clone()));
        }
        Ok(tables.into_iter().map(|(tag, events)| (code, tag, recovered(&events), events)).collect())
    };
    for (code, tag, lexicon, events) in
        usable.par_iter().map(read).collect::<Result<Vec<_>>>()?.into_iter().flatten()
    {
        let evidence = collection.entry(CODES[code], tag);
        evidence.lexicons.extend(lexicon);
        evidence.ngrams = events;
        evidence.in_lingua = true;
    }
    languages().for_each(|(code, _)| collection.entry(CODES[code], CODES[code].script).in_lingua = true);
    Ok(())
}

fn events_of(inner: Counts, tag: &'static str) -> Counts {
    // Chinese, Japanese and Korean have single letters only.
    let single = inner.keys().all(|gram| gram.order() == 1);
    let mut events = if single { inner } else { events::with_edges(&inner) };
    respell(&mut events, 1.0, spelling::folded);
    let scripts = script::covered(tag);
    events.retain(|gram, _| gram.symbols().all(|symbol| symbol == EDGE || script::allows(&scripts, symbol)));
    events
}

fn recovered(events: &Counts) -> Option<Lexicon> {
    let tokens = events::words(events);
    let mut words = events::likely_words(events, LEAST_SHARE.max(1.0 / tokens));
    words.remove("");
    (!words.is_empty()).then_some(Lexicon { source: Source::Lingua, words, tokens })
}
