//! Times every path through langseam at several sizes, beside lingua and whichlang.

mod bench;
mod call;
mod form;
mod process;
mod rows;
mod size;
mod summary;
mod text;

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::bench::Bench;
use crate::process::{Refused, Timing};
use crate::rows::{Job, Row};
use crate::size::{MB, Size};
use crate::summary::{Figures, Summary, WORDY};
use crate::text::Text;

/// Rows are compared at the largest size up to this.
const COMPARED_BYTES: u64 = 100 * MB;

/// Times every path through langseam, beside lingua and whichlang, and prints Markdown tables.
#[derive(Parser)]
struct Arguments {
    /// The small text, to learn from, which lingua labels too
    learn: PathBuf,
    /// The large text, to label with the learnt model, which whichlang labels too
    label: PathBuf,
    /// The langseam binary
    #[arg(long, default_value = "target/release/langseam")]
    langseam: PathBuf,
    /// An interpreter that has the packages langseam and pyarrow; without it, Python is left out
    #[arg(long)]
    python: Option<PathBuf>,
    /// The texts' languages: two or more of de, en, es, fr, ru, tr. langseam is told only how many
    #[arg(long, value_delimiter = ',', default_value = "en,es")]
    languages: Vec<String>,
    /// Only the rows whose names hold one of these texts
    #[arg(long, value_delimiter = ',')]
    rows: Vec<String>,
    /// The columns
    #[arg(long, value_delimiter = ',', default_value = "sentence,25000words,10MB,100MB,1GB")]
    sizes: Vec<Size>,
    /// Also run the cells that are left out as too slow
    #[arg(long)]
    every_cell: bool,
    /// How often to run a quick job; the fastest run counts
    #[arg(long, default_value_t = 3)]
    runs: usize,
    /// Give the command's processor time rather than the clock's, for a busy machine
    #[arg(long)]
    processor: bool,
    /// Keep the inputs in this folder, and use those that are there
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
    /// Write the chart of speeds to this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

impl Arguments {
    fn wants(&self, row: &Row) -> bool {
        (self.rows.is_empty() || self.rows.iter().any(|part| row.name.contains(part)))
            && (self.python.is_some() || !matches!(row.job, Job::Python(_)))
    }
}

fn main() -> Result<()> {
    let words: Vec<_> = std::env::args().collect();
    if words.get(1).is_some_and(|first| first == call::FLAG) {
        return call::run(&words[2..]);
    }
    let arguments = Arguments::parse();
    for path in [&arguments.learn, &arguments.label] {
        check(path).with_context(|| format!("cannot use {}", path.display()))?;
    }
    let temporary = tempfile::tempdir()?;
    let bench =
        Bench { arguments: &arguments, folder: arguments.keep.as_deref().unwrap_or(temporary.path()) };
    fs::create_dir_all(bench.folder)?;

    let sizes: Vec<_> = arguments.sizes.iter().map(Size::to_string).collect();
    println!(
        "| Seconds / peak MB | {} | ns a word |\n|---|{}--:|",
        sizes.join(" | "),
        "--:|".repeat(sizes.len())
    );
    let mut summary = Summary::default();
    for row in rows::all().into_iter().filter(|row| arguments.wants(row)) {
        let figures = print_row(&bench, &row).with_context(|| row.name.clone())?;
        summary.0.extend(figures.map(|figures| (row.name, figures)));
    }
    let ratios = summary.ratios();
    if !ratios.is_empty() {
        println!("\n| Ratio | |\n|---|--:|");
        ratios.iter().for_each(|(name, ratio)| println!("| {name} | {} |", rounded(*ratio)));
    }
    if let Some(path) = &arguments.chart {
        let chart = summary.chart().context("the chart needs rows or sizes that were left out")?;
        fs::write(path, chart.to_string()).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn check(text: &Path) -> Result<()> {
    let mut lines = BufReader::new(File::open(text)?).lines();
    let has_words =
        lines.try_fold(false, |seen, line| line.map(|line| seen || line.contains(char::is_alphabetic)))?;
    ensure!(has_words, "it has no words");
    Ok(())
}

fn print_row(bench: &Bench<'_>, row: &Row) -> Result<Option<Figures>> {
    let Arguments { sizes, every_cell, learn, .. } = bench.arguments;
    let compared = sizes.iter().copied().filter(|&size| size <= Size::Bytes(COMPARED_BYTES)).max();
    let (mut cells, mut timings) = (vec![String::new(); sizes.len() + 1], Vec::new());
    // The small text has one size of its own, and stands in the first column that is no smaller.
    let own = (row.text == Text::Learn).then_some(fs::metadata(learn)?.len());
    let own_column =
        own.and_then(|bytes| sizes.iter().copied().filter(|&size| size >= Size::Bytes(bytes)).min());
    for (&size, cell) in sizes.iter().zip(&mut cells) {
        if own.map_or(size > row.largest && !every_cell, |_| Some(size) != own_column) {
            continue;
        }
        *cell = match bench.time(row, size) {
            Ok(timing) => {
                timings.push((size, timing));
                let note = own.map_or(String::new(), |bytes| format!(" (for {:.1} MB)", bytes as f64 / 1e6));
                format!("{} / {:.0}{note}", rounded(timing.seconds), timing.peak_bytes as f64 / 1e6)
            }
            Err(error) if row.limited && error.is::<Refused>() => {
                eprintln!("{}, {size}: {error}", row.name);
                "refused".into()
            }
            Err(error) => return Err(error),
        };
    }
    let at = |wanted| timings.iter().find(|(size, _)| Some(*size) == wanted).copied();
    let mut figures = None;
    if let Some((size @ Size::Bytes(bytes), Timing { seconds, .. })) = at(own_column.or(compared)) {
        if row.per_word {
            cells[sizes.len()] = format!("{:.0}", seconds * 1e9 / bench.words(row, size)? as f64);
        }
        let is_wordy = WORDY.iter().any(|format| rows::one_thread(format) == row.name);
        let tenfold = at(Some(Size::Bytes(10 * COMPARED_BYTES))).filter(|_| bytes == COMPARED_BYTES);
        figures = Some(Figures {
            seconds,
            text_bytes: own.unwrap_or(bytes),
            output_bytes: is_wordy.then(|| bench.output_bytes(row, size)).transpose()?,
            tenfold: tenfold.map(|(_, timing)| (timing.seconds, timing.peak_bytes)),
        });
    }
    println!("| {} | {} |", row.name, cells.join(" | "));
    Ok(figures)
}

/// To three digits, and at most three decimals.
fn rounded(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize)
}
