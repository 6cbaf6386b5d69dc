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
pub fn languages() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../lingua.tsv").lines().skip(1).filter_map(|row| row.split_once('\t'))
}

/// Adds each table, and the words recovered from it, to its language's evidence.
pub fn add(collection: &mut Collection, packages: &Packages) -> Result<()> {
    let usable: Vec<_> = languages().filter(|(code, _)| !SPOILT.contains(&CODES[code].script)).collect();
    let read = |&(code, name): &(&'static str, &str)| -> Result<Vec<_>> {
        let cache = format!("{}/target/{code}.events", env!("CARGO_MANIFEST_DIR"));
        let tag = CODES[code].script;
        let events = if let Ok(bytes) = std::fs::read(&cache) {
            bytes
                .as_chunks::<24>()
                .0
                .iter()
                .map(|c| {
                    (
                        crate::gram::Gram(u128::from_le_bytes(c[..16].try_into().unwrap())),
                        f64::from_le_bytes(c[16..].try_into().unwrap()),
                    )
                })
                .collect()
        } else {
            let table = packages.read(&format!("lingua-{name}-language-model"), "models/ngrams.fst")?;
            let events = events_of(events::inner_counts(table)?, tag);
            std::fs::write(
                &cache,
                events
                    .iter()
                    .flat_map(|(g, c)| g.0.to_le_bytes().into_iter().chain(c.to_le_bytes()))
                    .collect::<Vec<u8>>(),
            )?;
            events
        };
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
    }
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
