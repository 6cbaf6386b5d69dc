//! Fits every weight in `crates/langseam-core/src/classifier/weights`, and prints how each classifier does on the
//! corpora and languages that it is fitted without. See docs/method.md.

mod cases;
mod languages;
#[allow(dead_code, reason = "the generator of the profiles uses more of it")]
#[path = "../../distil/src/packages.rs"]
mod packages;
mod report;
mod texts;
mod train;
mod words;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail};
use langseam_core::classifier::{Classifier, Network};
use rayon::prelude::*;

use cases::Material;
use train::Example;

/// For each round of simulation: how many texts of each range of sizes, in words.
const TEXTS: [(u64, (f32, f32)); 3] =
    [(5000, (1.0, 50.0)), (2200, (50.0, 1500.0)), (600, (1500.0, 30_000.0))];
const ROUNDS: u64 = 3;

/// The weights so far, which steer the learner.
pub type Policy = BTreeMap<Classifier, Network>;
pub type Examples = BTreeMap<Classifier, Vec<Example>>;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (mut policy, mut examples) = (Policy::new(), Examples::new());
    let corpora = match &arguments[..] {
        [corpora] => texts::corpora(Path::new(corpora))?,
        [corpora, lexicons, small] => {
            let material = Material {
                news: texts::news(home)?,
                declarations: texts::declarations(Path::new(lexicons))?,
                corpora: texts::corpora(Path::new(corpora))?,
            };
            (policy, examples) = fit_languages(&material, Path::new(small))?;
            material.corpora
        }
        _ => bail!("usage: fit CORPORA [LEXICONS SMALL_PROFILES]"),
    };
    // The second pass for mixed words has a feature that comes from the first, so there are two rounds.
    for _ in 0..2 {
        let found = corpora.par_iter().with_max_len(1).map(|corpus| words::examples(corpus, &policy));
        let mut round = Examples::new();
        extend(&mut round, found.collect::<Result<_>>()?);
        policy.extend(fit(&round));
        examples.extend(round);
    }
    println!("{}", report::HEADER);
    for (classifier, network) in &policy {
        let folder = home.join("../../crates/langseam-core/src/classifier/weights");
        std::fs::write(folder.join(classifier.file()), as_text(network))?;
        report::print(*classifier, &examples[classifier]);
    }
    Ok(())
}

/// Each round runs the learner on new simulated texts, steered by the weights so far, and refits them to the true
/// answers to what it asked (DAgger, Ross et al. 2011).
fn fit_languages(material: &Material, small: &Path) -> Result<(Policy, Examples)> {
    let weak = languages::weak_profiles(small)?;
    let (mut policy, mut examples) = (Policy::new(), Examples::new());
    for round in 0..=ROUNDS {
        let texts =
            TEXTS.iter().flat_map(|&(count, sizes)| (0..count).map(move |_| sizes)).zip(round << 32..);
        // Names are among the features of separation, so a short first round leaves that classifier out.
        let texts: Vec<_> = texts.step_by(if round == 0 { 6 } else { 1 }).collect();
        let run = |&(sizes, seed)| {
            languages::examples(&material.case(&mut fastrand::Rng::with_seed(seed), sizes), &policy, &weak)
        };
        extend(&mut examples, texts.par_iter().with_max_len(1).map(run).collect::<Result<_>>()?);
        examples.retain(|&classifier, _| round > 0 || classifier != Classifier::Separation);
        policy = fit(&examples);
        eprintln!("round {round}: {:?} examples", examples.values().map(Vec::len).collect::<Vec<_>>());
    }
    Ok((policy, examples))
}

fn extend(examples: &mut Examples, found: Vec<Examples>) {
    for (classifier, found) in found.into_iter().flatten() {
        examples.entry(classifier).or_default().extend(found);
    }
}

fn fit(examples: &Examples) -> Policy {
    let fit = |(&classifier, examples): (_, &Vec<_>)| (classifier, train::fit(classifier, examples.iter()));
    examples.par_iter().filter(|(_, examples)| !examples.is_empty()).map(fit).collect()
}

fn as_text(network: &Network) -> String {
    let row = |unit: &Vec<f32>| {
        unit.iter().map(|weight| format!("{weight:.4}")).collect::<Vec<_>>().join("\t") + "\n"
    };
    let header = "# Written by tools/fit. A unit on each row: its output weight, its bias, and its features' weights.\n";
    network.units.iter().map(row).fold(header.to_owned(), |text, row| text + &row)
}
