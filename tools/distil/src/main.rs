//! Distils word lists and Lingua's n-gram tables into the data of `langseam-profiles`. See docs/profiles.md.

mod alphabets;
mod clean;
mod draft;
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
mod relatives;
mod romanise;
mod romanised;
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
    for (variety, tag, lexicon) in readers::read(Path::new(lexicons), home)? {
        collection.entry(variety, tag).lexicons.push(lexicon);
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
    alphabets::add_transliterations(&mut collection);
    alphabets::add_own_scripts(&mut collection);
    romanised::add_all(&mut collection);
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
    if let Ok(only) = std::env::var("ONLY") {
        let only = std::fs::read_to_string(only)?;
        all.retain(|e| e.is_common() || only.split_whitespace().any(|c| c == e.variety.code));
    }
    let drafts: Vec<_> = all.par_iter().map(|evidence| draft::Draft::of(evidence, &han)).collect();
    let loans = relatives::loans(&drafts);
    let lenders: Vec<_> =
        drafts.par_iter().map(|draft| draft.evidence.lends().then(|| profile::Lender::of(draft))).collect();
    eprintln!("drafts {:?}", t.elapsed());
    if std::env::var("SHOW").is_ok() {
        for (d, l) in drafts.iter().zip(&loans) {
            if let Some(l) = l.first().filter(|l| l.1 > 0.12) {
                eprint!("{}<{}:{:.2} ", d.evidence.variety.code, drafts[l.0].evidence.variety.code, l.1);
            }
        }
    }
    let estimate = |(draft, loans): (_, &Vec<relatives::Loan>)| {
        let draft: &draft::Draft = draft;
        let script = script::covered(draft.evidence.tag)[0];
        let rivals = all.iter().filter(|other| script::covered(other.tag)[0] == script).count() - 1;
        let loans: Vec<_> =
            loans.iter().filter_map(|&(at, share)| Some((lenders[at].as_ref()?, share))).collect();
        profile::estimate(draft, &loans, rivals)
    };
    let profiles = drafts.par_iter().zip(&loans).map(estimate).collect::<Result<Vec<_>>>()?;
    eprintln!("estimate {:?}", t.elapsed());
    match loose {
        Some(folder) => output::loose(Path::new(folder), &profiles),
        None => {
            output::loose(&home.join("target/loose"), &profiles)?;
            output::crates(&home.join("../../crates"), &profiles)
        }
    }
}
