//! Distils word lists and Lingua's n-gram tables into the data of `langseam-profiles`. See docs/profiles.md.

mod alphabets;
mod budget;
mod characters;
mod clean;
mod draft;
mod encode;
mod entropy;
mod events;
mod evidence;
mod gram;
mod index;
mod lexicon;
mod lingua;
mod loan;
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

use draft::Draft;
use evidence::{Collection, Evidence};
use lexicon::Source;
use packages::Packages;
use profile::Profile;
use relatives::Lenders;
use spelling::Han;

const USAGE: &str = "usage: distil LEXICONS [--loose FOLDER | --small FOLDER]

  LEXICONS  holds unilex, langdata, udhr and hinglish-top, as folders or as .tar.xz archives
  --loose   writes a file for each profile into FOLDER, and leaves the crates alone
  --small   the same, but builds Lingua's languages from the UDHR alone, to simulate weak profiles";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (lexicons, small, loose) = match &arguments[..] {
        [lexicons] if !lexicons.starts_with('-') => (lexicons, false, None),
        [lexicons, flag, folder] if flag == "--loose" || flag == "--small" => {
            (lexicons, flag == "--small", Some(folder))
        }
        _ => bail!(USAGE),
    };
    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    let packages = Packages::fetch(&home.join("sources/Cargo.toml"))?;
    let han = Han { simplified: packages.characters("TS")?, traditional: packages.characters("ST")? };
    let lexicons = readers::unpack(Path::new(lexicons), &home.join("target/lexicons"))?;
    let mut collection = collect(&lexicons, home, &packages)?;
    if small {
        collection
            .0
            .values_mut()
            .filter(|evidence| evidence.in_lingua && evidence.has(Source::Udhr))
            .for_each(|evidence| {
                evidence.lexicons.retain(|lexicon| lexicon.source == Source::Udhr);
                evidence.ngrams.clear();
            });
    }
    let profiles = estimate(&collection, &han)?;
    match loose {
        Some(folder) => output::loose(Path::new(folder), &profiles),
        None => output::crates(&home.join("../../crates"), &profiles),
    }
}

fn collect(lexicons: &Path, home: &Path, packages: &Packages) -> Result<Collection> {
    let mut collection = Collection::default();
    for (variety, tag, lexicon) in readers::read(lexicons, &home.join("words"))? {
        collection.entry(variety, tag).lexicons.push(lexicon);
    }
    lingua::add(&mut collection, packages)?;
    clean::clean(&mut collection);
    alphabets::add_transliterations(&mut collection);
    alphabets::add_own_scripts(&mut collection);
    romanised::add_all(&mut collection);
    Ok(collection)
}

/// Every profile: the common ones, then the rest, each in the order of their codes.
fn estimate<'a>(collection: &'a Collection, han: &Han) -> Result<Vec<Profile<'a>>> {
    let mut all: Vec<&Evidence> = collection.0.values().collect();
    all.sort_by_key(|evidence| !evidence.is_common());
    let drafts: Vec<Draft> = all.par_iter().map(|evidence| Draft::of(evidence, han)).collect();
    let lenders = Lenders::among(&drafts);
    let scripts: Vec<&str> = all.iter().map(|evidence| script::covered(evidence.tag)[0]).collect();
    let is_alone = |script| scripts.iter().filter(|&other| other == script).count() == 1;
    let jobs = drafts.par_iter().zip(lenders.loans(&drafts)).zip(&scripts);
    jobs.map(|((draft, loans), script)| profile::estimate(draft, &loans, is_alone(script))).collect()
}
