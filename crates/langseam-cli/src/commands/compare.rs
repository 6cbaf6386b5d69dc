//! The slides' experiments.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use langseam_analysis::{Comparison, Gold, Plan};
use langseam_formats::ReadOptions;

use crate::console::Console;
use crate::flags::Reading;
use crate::input::Inputs;
use crate::output::Destination;
use crate::{Usage, learn};

#[derive(Args)]
pub(crate) struct Compare {
    /// Labelled tokens: a file, a folder or -
    #[arg(value_name = "GOLD")]
    gold: PathBuf,
    /// Also write the table, every run and the four figures into this folder
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// The percentages of the words in the three sets [default: 95,2.5,2.5]
    #[arg(long, value_name = "UNLABELLED,VALIDATION,TEST", value_parser = shares)]
    split: Option<[f64; 3]>,
    /// How many starts each kind of EM and annealing gets
    #[arg(long, value_name = "N", default_value_t = Plan::default().starts)]
    starts: usize,
    /// Seeds the split and the starts
    #[arg(long, value_name = "N", default_value_t = Plan::default().seed)]
    seed: u64,
    #[command(flatten)]
    reading: Reading,
}

impl Compare {
    pub fn run(self, console: &Console) -> Result<()> {
        let mut plan = Plan { starts: self.starts, seed: self.seed, ..Plan::default() };
        if let Some(shares) = self.split {
            [plan.unlabelled, plan.validation, plan.test] = shares;
        }
        plan.check().map_err(|error| Usage(error.to_string()))?;
        let options = ReadOptions { labelled: true, ..self.reading.options() };
        let inputs = Inputs::find(std::slice::from_ref(&self.gold), options)?;
        let stdout = Destination::new(None, inputs.paths())?;
        let mut gold = Gold::default();
        inputs.pass(Some(console), &console.progress("Reading", true)).for_each(|found| gold.add(found))?;

        let folder = self.output.filter(|folder| folder.as_os_str() != "-");
        let mut paths = Vec::new();
        if let Some(folder) = &folder {
            let failure = || format!("cannot make the folder {}; -o names a folder here", folder.display());
            fs::create_dir_all(folder).with_context(failure)?;
            let figures = Comparison::FIGURES.map(|name| format!("{name}.svg"));
            let names = ["table.txt", "runs.tsv"].map(String::from).into_iter().chain(figures);
            paths.extend(names.map(|name| folder.join(name)));
        }
        let files = paths.iter().map(|path| Destination::new(Some(path), inputs.paths()));
        let files = files.collect::<Result<Vec<_>>>()?;

        let progress = console.progress("Comparing", true);
        let work = || Comparison::run(&gold, &plan, |done| progress.fraction(done));
        let comparison = learn::on_threads(self.reading.threads(), work)?;
        let comparison = comparison.with_context(|| self.gold.display().to_string())?;
        drop(progress);

        let table = comparison.to_string();
        let figures = comparison.figures().map(|chart| chart.to_string());
        let contents = [table.clone(), comparison.to_tsv()].into_iter().chain(figures);
        files.iter().zip(contents).try_for_each(|(file, content)| file.write(content.as_bytes()))?;
        stdout.write(table.as_bytes())?;
        console.note(&match folder {
            Some(folder) => format!("Wrote the table, the runs and the figures to {}.", folder.display()),
            None => "Add -o FOLDER to keep every run and the figures.".into(),
        });
        Ok(())
    }
}

fn shares(text: &str) -> Result<[f64; 3], &'static str> {
    let share = |part: &str| part.trim().trim_end_matches('%').parse().ok();
    let shares: Option<Vec<f64>> = text.split([',', '/']).map(share).collect();
    shares.and_then(|shares| shares.try_into().ok()).ok_or("give three percentages, such as 95,2.5,2.5")
}
