//! Distils word lists and Lingua's n-gram tables into the data of `langseam-profiles`. See docs/profiles.md.

mod clean;
mod encode;
mod events;
mod evidence;
mod gram;
mod index;
mod lexicon;
mod lingua;
mod mixture;
mod model;
mod output;
mod packages;
mod profile;
mod readers;
mod registry;
mod script;
mod spelling;

use std::path::Path;

use anyhow::{Result, bail};
use rayon::prelude::*;

use evidence::{Collection, Evidence};
use lexicon::Source;
use packages::Packages;
use registry::CODES;
use spelling::Han;

const USAGE: &str = "usage: distil LEXICONS [--loose FOLDER | --small FOLDER]";

pub fn tune(name: &str, default: f64) -> f64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (lexicons, small, loose) = match &arguments[..] {
        [lexicons] => (lexicons, false, None),
        [lexicons, flag, folder] if flag == "--loose" || flag == "--small" => {
            (lexicons, flag == "--small", Some(folder))
        }
        _ => bail!(USAGE),
    };
    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    let packages = Packages::fetch(&home.join("sources/Cargo.toml"))?;
    let han = Han { simplified: packages.characters("TS")?, traditional: packages.characters("ST")? };

    let t = std::time::Instant::now();
    let mut collection = Collection::default();
    for (variety, tag, lexicon) in readers::read(Path::new(lexicons), &home.join("words"))? {
        let evidence = collection.entry(variety, tag);
        evidence.romanised |= lexicon.source == Source::Hinglish;
        evidence.lexicons.push(lexicon);
    }
    eprintln!("read {:?}", t.elapsed());
    lingua::add(&mut collection, &packages)?;
    eprintln!("lingua {:?}", t.elapsed());
    for (code, _) in lingua::languages() {
        collection.entry(CODES[code], CODES[code].script).promised = true;
    }
    collection.entry(CODES["sr"], "Latn").promised = true;
    collection.entry(CODES["zh"], "Hant").promised = true;
    clean::clean(&mut collection);
    eprintln!("clean {:?}", t.elapsed());
    if small {
        for evidence in
            collection.0.values_mut().filter(|evidence| evidence.promised && evidence.has(Source::Udhr))
        {
            evidence.lexicons.retain(|lexicon| lexicon.source == Source::Udhr);
            evidence.ngrams.clear();
        }
    }

    let mut all: Vec<&Evidence> = collection.0.values().collect();
    all.sort_by_key(|evidence| !evidence.is_common());
    let estimate = |evidence: &&_| {
        let evidence: &Evidence = evidence;
        let script = script::covered(evidence.tag)[0];
        let rivals = all.iter().filter(|other| script::covered(other.tag)[0] == script).count() - 1;
        profile::estimate(&collection.0[&(evidence.variety.code, evidence.tag)], rivals, &han)
    };
    let profiles = all.par_iter().map(estimate).collect::<Result<Vec<_>>>()?;
    eprintln!("estimate {:?}", t.elapsed());
    match loose {
        Some(folder) => output::loose(Path::new(folder), &profiles),
        None => output::crates(&home.join("../../crates"), &profiles),
    }
}
