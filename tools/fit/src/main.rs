//! Fits the scores in `crates/langseam-core/src/classifier`. See docs/method.md.
//!
//! Each round runs the learner on new simulated texts, steered by the scores so far, and refits them to the true
//! answers to what it asked (DAgger, Ross et al. 2011).

mod cases;
#[allow(dead_code, reason = "the generator of the profiles uses more of it")]
#[path = "../../distil/src/packages.rs"]
mod packages;
mod record;
mod texts;
mod train;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, bail};
use langseam_core::classifier::Network;
use rayon::prelude::*;

use cases::Material;
use record::{Example, Policy};

/// For each round: how many texts of each range of sizes, in words.
const TEXTS: [(u64, (f32, f32)); 3] =
    [(5000, (1.0, 50.0)), (2200, (50.0, 1500.0)), (600, (1500.0, 30_000.0))];
const ROUNDS: u64 = 3;

/// Each score's file, and its number of hidden units.
const SCORES: [(&str, usize); 3] = [("name", 6), ("separation", 6), ("presence", 6)];

const FOLDS: usize = 4;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [corpora, lexicons, small] = &arguments[..] else {
        bail!("usage: fit CORPORA LEXICONS SMALL_PROFILES")
    };
    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    let material = Material {
        news: texts::news(home)?,
        declarations: texts::declarations(Path::new(lexicons))?,
        corpora: texts::corpora(Path::new(corpora))?,
    };
    let weak = record::weak_profiles(Path::new(small))?;
    let (mut policy, mut examples) = (Policy::default(), [const { Vec::new() }; 3]);
    for round in 0..=ROUNDS {
        let texts: Vec<_> = TEXTS
            .iter()
            .flat_map(|&(count, sizes)| (0..count).map(move |_| sizes))
            .zip(round << 32..)
            .collect();
        // Names are among the features of separation, so a first, short round fits them alone.
        let texts: Vec<_> = texts.into_iter().step_by(if round == 0 { 6 } else { 1 }).collect();
        let run = |&(sizes, seed)| {
            record::examples(&material.case(&mut fastrand::Rng::with_seed(seed), sizes), &policy, &weak)
        };
        let found = texts.par_iter().with_max_len(1).map(run).collect::<Result<Vec<_>>>()?;
        for (score, examples) in examples.iter_mut().enumerate() {
            examples.extend(found.iter().flat_map(|both| both[score].iter().cloned()));
        }
        let fit = |score: usize| train::fit(&examples[score].iter().collect::<Vec<_>>(), SCORES[score].1);
        let mut networks = (0..SCORES.len()).into_par_iter().map(fit).collect::<Vec<_>>().into_iter();
        policy = std::array::from_fn(|_| networks.next());
        if round == 0 {
            policy[1] = None;
            examples[1].clear();
        }
        eprintln!("round {round}: {:?} examples", examples.each_ref().map(Vec::len));
    }
    for (((file, hidden), examples), network) in
        SCORES.into_iter().zip(&examples).zip(policy.into_iter().flatten())
    {
        std::fs::write(
            home.join(format!("../../crates/langseam-core/src/classifier/{file}.tsv")),
            as_text(&network),
        )?;
        report(file, examples, hidden);
    }
    Ok(())
}

fn as_text(network: &Network) -> String {
    let row = |unit: &Vec<f32>| {
        unit.iter().map(|weight| format!("{weight:.4}")).collect::<Vec<_>>().join("\t") + "\n"
    };
    let header = "# Written by tools/fit. A unit on each row: its output weight, its bias, and its features' weights.\n";
    network.units.iter().map(row).fold(header.to_owned(), |text, row| text + &row)
}

/// Prints how the score does on the languages and corpora that it was fitted without, beside a linear one.
fn report(name: &str, examples: &[Example], hidden: usize) {
    let groups: Vec<_> = examples
        .iter()
        .map(|example| (example.is_real, &example.group))
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    let fold_of = |example: &Example| {
        groups.partition_point(|group| *group < (example.is_real, &example.group)) % FOLDS
    };
    for hidden in [hidden, 0] {
        let fit = |fold: usize| {
            train::fit(
                &examples.iter().filter(|example| fold_of(example) != fold).collect::<Vec<_>>(),
                hidden,
            )
        };
        let networks: Vec<_> = (0..FOLDS).into_par_iter().map(fit).collect();
        for (is_real, kind) in [(false, "languages"), (true, "corpora")] {
            let [mut total, mut right, mut sure_wrong, mut loss, mut positive] = [0.0; 5];
            for example in examples.iter().filter(|example| example.is_real == is_real) {
                let yes = train::probability(networks[fold_of(example)].log_odds(&example.features));
                let (truth, weight) = (if example.truth { yes } else { 1.0 - yes }, example.weight);
                total += weight;
                right += weight * f32::from(truth > 0.5);
                sure_wrong += weight * f32::from(truth < 0.1);
                loss -= weight * truth.max(1e-6).ln();
                positive += weight * f32::from(example.truth);
            }
            let [right, sure_wrong, positive] = [right, sure_wrong, positive].map(|sum| 100.0 * sum / total);
            println!(
                "{name}, {hidden} hidden units, {kind} left out: {right:.1}% right, {sure_wrong:.1}% sure and wrong, log loss {:.3} ({positive:.0}% are true)",
                loss / total
            );
        }
    }
}
