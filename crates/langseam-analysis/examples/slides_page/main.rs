//! Rewrites the tables and figures of docs/slides.md from a folder that holds `NAME/gold.tsv` for each corpus.
//!
//! ```sh
//! cargo run --release -p langseam-analysis --example slides_page -- CORPORA
//! ```

mod claims;
mod curve;

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;

use langseam_analysis::{Comparison, Gold, Plan};
use langseam_core::atomic;
use langseam_formats::{ReadOptions, open};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The size of the slides' corpus, to which a larger one is cut.
const SLIDES_WORDS: f64 = 25_000.0;

/// A smaller corpus has too few labels in its validation set, and is passed over.
const FEWEST_WORDS: usize = 3_000;

/// The corpus that stands in for the slides' in the figures.
const STAND_IN: &str = "bg-de-synthetic";

fn main() -> Result<()> {
    let folder = std::env::args_os().nth(1).ok_or("name the folder of gold corpora")?;
    let corpora = read(folder.as_ref())?;
    let stand_in = corpora.iter().position(|(name, _)| name == STAND_IN);
    let stand_in = stand_in.ok_or(format!("the figures need {STAND_IN}/gold.tsv"))?;

    let mut compared = Vec::new();
    for (name, gold) in &corpora {
        eprintln!("{name}");
        let (usual, part) = (Plan::default(), (SLIDES_WORDS / gold.words() as f64).min(1.0));
        let [unlabelled, validation, test] =
            [usual.unlabelled, usual.validation, usual.test].map(|x| x * part);
        let plan = Plan { unlabelled, validation, test, ..usual };
        compared.push((name.as_str(), Comparison::run(gold, &plan, |_| ())?));
    }
    let (curve_table, curve) = curve::measure(&corpora)?;

    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let mut page = fs::read_to_string(docs.join("slides.md"))?;
    for (name, table) in claims::tables(&compared).into_iter().chain([("data", curve_table)]) {
        let opening = format!("<!-- {name} -->\n");
        let start = page.find(&opening).ok_or(format!("the page lacks {opening}"))? + opening.len();
        let length = page[start..].find("<!-- end -->").ok_or("the page lacks <!-- end -->")?;
        page.replace_range(start..start + length, &table);
    }
    fs::create_dir_all(docs.join("figures"))?;
    let figures = Comparison::FIGURES.into_iter().zip(compared[stand_in].1.figures());
    for (name, chart) in figures.chain([("learning-curve", curve)]) {
        atomic::write(&docs.join(format!("figures/{name}.svg")), chart.to_string().as_bytes())?;
    }
    Ok(atomic::write(&docs.join("slides.md"), page.as_bytes())?)
}

/// The corpora that are large enough, by name.
fn read(folder: &Path) -> Result<Vec<(String, Gold)>> {
    let mut corpora = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path().join("gold.tsv");
        if !path.is_file() {
            continue;
        }
        let options = ReadOptions { labelled: true, ..ReadOptions::default() };
        let (mut reader, mut gold) = (open(Box::new(File::open(&path)?), &path, &options)?, Gold::default());
        while reader.advance().map_err(|error| format!("{}: {error}", path.display()))? {
            gold.add(&reader.document());
        }
        if gold.words() >= FEWEST_WORDS {
            corpora.push((entry.file_name().to_string_lossy().into_owned(), gold));
        }
    }
    corpora.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(corpora)
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// A Markdown table, whose heading has its cells between bars.
fn table(heading: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: String = rows.into_iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    format!("| {heading} |\n|---|{}\n{rows}", "--:|".repeat(heading.matches('|').count()))
}
