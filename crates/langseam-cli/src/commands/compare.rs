//! The slides' experiments.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use langseam::analysis::{Comparison, Plan};
use langseam::{Destination, Job, JobError, Output, Reading, Settings};

use crate::Result;
use crate::console::Console;
use crate::flags::Flags;

/// How the table, the runs and a figure start.
const STARTS: [&str; 3] = ["Scored words of ", "method\torder\tseed\t", "<svg"];

#[derive(Args)]
pub(crate) struct Compare {
    /// Labelled tokens: a file, a folder or -
    #[arg(value_name = "GOLD")]
    gold: PathBuf,
    /// Also write the table, every run and the four figures into this folder
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// Replace files there even if they are not earlier outputs of this command
    #[arg(long)]
    force: bool,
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
    reading: Flags<Reading>,
}

impl Compare {
    pub fn run(self, console: &Arc<Console>) -> Result<()> {
        let mut plan = Plan { starts: self.starts, seed: self.seed, ..Plan::default() };
        if let Some(shares) = self.split {
            [plan.unlabelled, plan.validation, plan.test] = shares;
        }
        let settings = Settings { reading: self.reading.0, ..Settings::default() };
        let job = Job::new([&self.gold], settings)?.observed_by(console.clone());
        let stdout = Destination::new(&Output::default(), job.files(), "", |_| true)?;
        let folder = self.output.filter(|folder| folder.as_os_str() != "-");
        let mut paths = Vec::new();
        if let Some(folder) = &folder {
            let failure = format!("cannot make the folder {}; -o names a folder here", folder.display());
            fs::create_dir_all(folder).map_err(|error| JobError::from(error).about(failure))?;
            let figures = Comparison::FIGURES.map(|name| format!("{name}.svg"));
            let names = ["table.txt", "runs.tsv"].map(String::from).into_iter().chain(figures);
            paths.extend(names.map(|name| folder.join(name)));
        }
        let destination = |path| {
            let is_earlier = |path: &_| {
                fs::read_to_string(path).is_ok_and(|text| STARTS.iter().any(|start| text.starts_with(start)))
            };
            Destination::new(
                &Output { path: Some(path), force: self.force },
                job.files(),
                "a comparison",
                is_earlier,
            )
        };
        let files = paths.into_iter().map(destination).collect::<Result<Vec<_>>>()?;

        let comparison = job.compare(&plan)?;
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
