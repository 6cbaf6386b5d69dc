//! Times langseam, as a whole process, beside lingua and whichlang on the same texts.

use std::fs;
use std::hint::black_box;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use lingua::{IsoCode639_1, LanguageDetectorBuilder};
use wait4::Wait4;

/// Times langseam beside lingua and whichlang, and prints Markdown tables.
#[derive(Parser)]
struct Arguments {
    /// The text to learn from, which lingua labels too
    learn: PathBuf,
    /// The text to label with the learnt model, which whichlang labels too
    label: PathBuf,
    /// The langseam binary
    #[arg(long, default_value = "target/release/langseam")]
    langseam: PathBuf,
    /// The texts' languages: two or more of de, en, es, fr, ru, tr. langseam is told only how many
    #[arg(long, value_delimiter = ',', default_value = "en,es", value_parser = str::parse::<IsoCode639_1>)]
    languages: Vec<IsoCode639_1>,
    /// How often to run each job; the fastest run counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
}

struct Timing {
    seconds: f64,
    /// Processor seconds and peak bytes, for a job that is a process of its own.
    usage: Option<(f64, u64)>,
}

/// Runs jobs and prints a row for each.
struct Bench {
    langseam: PathBuf,
    runs: u32,
}

impl Bench {
    /// The seconds of the fastest run.
    fn row(&self, name: &str, bytes: usize, mut job: impl FnMut() -> Result<Timing>) -> Result<f64> {
        let timings = (0..self.runs).map(|_| job()).collect::<Result<Vec<_>>>()?;
        let best = timings.iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).context("no runs")?;
        let usage = best
            .usage
            .map_or("- | -".into(), |(processor, peak)| format!("{processor:.3} | {:.0}", peak as f64 / 1e6));
        println!("| {name} | {:.3} | {:.2} | {usage} |", best.seconds, bytes as f64 / 1e6 / best.seconds);
        Ok(best.seconds)
    }

    /// Times a peer on each line of a text that is in memory already.
    fn peer<T>(&self, name: &str, text: &str, label: impl Fn(&str) -> T) -> Result<f64> {
        self.row(name, text.len(), || {
            let start = Instant::now();
            text.lines().for_each(|line| drop(black_box(label(black_box(line)))));
            Ok(Timing { seconds: start.elapsed().as_secs_f64(), usage: None })
        })
    }

    fn segment(&self, name: &str, input: &Path, model: Option<&Path>, flags: &[&str]) -> Result<f64> {
        let bytes = fs::metadata(input).with_context(|| format!("cannot read {}", input.display()))?.len();
        let mut command = Command::new(&self.langseam);
        command.arg("segment").arg(input).args(["--to", "spans"]).args(flags);
        if let Some(model) = model {
            command.arg("--model").arg(model);
        }
        self.row(&format!("langseam: {name}"), bytes as usize, || run(&mut command))
    }
}

/// Times a process from its start to its exit, with its output thrown away.
fn run(command: &mut Command) -> Result<Timing> {
    let mut errors = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(errors.try_clone()?);
    let start = Instant::now();
    let mut child = command.spawn().with_context(|| format!("cannot run {command:?}; see --langseam"))?;
    let ended = child.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    let mut message = String::new();
    errors.rewind()?;
    errors.read_to_string(&mut message)?;
    ensure!(ended.status.success(), "{command:?} failed: {message}");
    let processor = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Ok(Timing { seconds, usage: Some((processor, ended.rusage.maxrss)) })
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

fn main() -> Result<()> {
    let Arguments { learn, label, langseam, languages, runs } = Arguments::parse();
    ensure!(languages.len() > 1, "lingua needs two or more --languages");
    let count = languages.len().to_string();
    let folder = tempfile::tempdir()?;
    let (model, sentence) = (folder.path().join("model"), folder.path().join("sentence.txt"));
    let learn_text = read(&learn)?;
    fs::write(
        &sentence,
        learn_text.lines().find(|line| !line.trim().is_empty()).context("no text to learn from")?,
    )?;
    run(Command::new(&langseam).arg("train").arg(&learn).args(["--languages", &count, "-o"]).arg(&model))?;

    println!("| Job | Seconds | MB/s | Processor seconds | Peak MB |\n|---|--:|--:|--:|--:|");
    let bench = Bench { langseam, runs };
    // A child's peak memory starts at its parent's, so langseam runs before the peers' data is loaded.
    let model = Some(model.as_path());
    let one = bench.segment("label, 1 thread", &label, model, &["--threads", "1"])?;
    let two = bench.segment("label, 2 threads", &label, model, &["--threads", "2"])?;
    let flags = ["--threads", "2", "--languages", &count];
    let told = bench.segment("learn and label, told how many languages", &learn, None, &flags)?;
    let untold = bench.segment("learn and label, told nothing", &learn, None, &flags[..2])?;
    bench.segment("one sentence, with a model", &sentence, model, &[])?;
    bench.segment("one sentence, without", &sentence, None, &[])?;

    let label_text = read(&label)?;
    let whichlang = bench.peer("whichlang: a label a line", &label_text, whichlang::detect_language)?;
    let detector =
        LanguageDetectorBuilder::from_iso_codes_639_1(&languages).with_preloaded_language_models().build();
    let lingua = bench.peer("lingua: spans of each line", &learn_text, |line| {
        detector.detect_multiple_languages_of(line)
    })?;

    println!("\n| Ratio | |\n|---|--:|");
    let longer = label_text.len() as f64 / learn_text.len() as f64;
    for (name, ratio) in [
        ("Labelling speed on 1 thread, over whichlang's", whichlang / one),
        ("Labelling speed on 1 thread, over lingua's", lingua * longer / one),
        ("Labelling speed on 2 threads, over that on 1", one / two),
        ("Time to learn and label, told how many, over lingua's to label", told / lingua),
        ("Time to learn and label, told nothing, over lingua's to label", untold / lingua),
    ] {
        println!("| {name} | {ratio:.3} |");
    }
    Ok(())
}
