//! Makes a row's input and times its job.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::process::{Timing, time, time_quietly};
use crate::rows::{Job, Row};
use crate::size::{MB, Size};
use crate::text::Text;
use crate::{Arguments, call, form};

/// A job is not run again once it has taken this long in all.
const ENOUGH_SECONDS: f64 = 2.0;

pub struct Bench<'a> {
    pub arguments: &'a Arguments,
    /// Where inputs and models are made, each once.
    pub folder: &'a Path,
}

impl Bench<'_> {
    /// The fastest run.
    pub fn time(&self, row: &Row, size: Size) -> Result<Timing> {
        let mut timings = vec![self.time_once(row, size)?];
        let spent = |timings: &[Timing]| timings.iter().map(|timing| timing.seconds).sum::<f64>();
        while timings.len() < self.arguments.runs && spent(&timings) < ENOUGH_SECONDS {
            timings.push(self.time_once(row, size)?);
        }
        timings.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).context("no runs")
    }

    fn time_once(&self, row: &Row, size: Size) -> Result<Timing> {
        let outputs = tempfile::tempdir_in(self.folder)?;
        let mut command = self.command(row, size, outputs.path())?;
        if let Job::Command(_) = row.job {
            let timing = time_quietly(&mut command)?;
            return Ok(if self.arguments.processor {
                Timing { seconds: timing.processor, ..timing }
            } else {
                timing
            });
        }
        let mut printed = String::new();
        let timing =
            time(command.stdout(Stdio::piped()), |output| output.read_to_string(&mut printed).map(drop))?;
        Ok(Timing { seconds: printed.trim().parse()?, ..timing })
    }

    /// How much a row writes to standard output, by a run that is not timed.
    pub fn output_bytes(&self, row: &Row, size: Size) -> Result<u64> {
        let (mut command, mut bytes) = (self.command(row, size, self.folder)?, 0);
        time(command.stdout(Stdio::piped()), |output| {
            io::copy(output, &mut io::sink()).map(|count| bytes = count)
        })?;
        Ok(bytes)
    }

    pub fn words(&self, row: &Row, size: Size) -> Result<u64> {
        let lines = BufReader::new(File::open(self.input(row.text, "lines", size)?)?).lines();
        lines.map(|line| Ok(Size::Words(0).of(&line?))).sum()
    }

    fn command(&self, row: &Row, size: Size, outputs: &Path) -> Result<Command> {
        let Arguments { langseam, languages, python, .. } = self.arguments;
        let (input, model) = (self.input(row.text, &row.form, size)?, self.model(row.text)?);
        let mut command;
        match &row.job {
            Job::Command(line) => {
                command = Command::new(langseam);
                for word in line.split(' ') {
                    match word {
                        "IN" => command.arg(&input),
                        "MODEL" => command.arg(&model),
                        "COUNT" => command.arg(languages.len().to_string()),
                        _ if word.starts_with("OUT") => command.arg(outputs.join(word)),
                        _ => command.arg(word),
                    };
                }
                if !line.contains(" IN") {
                    command.stdin(File::open(input)?);
                }
            }
            Job::Rust(name) => {
                command = Command::new(std::env::current_exe()?);
                command.args([call::FLAG, name]).args([input, model]).arg(languages.join(","));
            }
            Job::Python(name) => {
                command = Command::new(python.as_ref().context("Python's rows need --python")?);
                command.args(["-c", include_str!("call.py"), name]).args([input, model]);
            }
        }
        Ok(command)
    }

    fn input(&self, text: Text, form: &str, size: Size) -> Result<PathBuf> {
        if text == Text::Learn {
            return Ok(self.arguments.learn.clone());
        }
        self.made(&format!("{text:?}{size}.{form}"), |path| {
            if !form.starts_with("own.") {
                return Ok(form::write(path, &|| text.lines(&self.arguments.label, size, 1))?);
            }
            let mut command = Command::new(&self.arguments.langseam);
            command.arg("segment").arg(self.input(text, "txt", size)?).arg("--model").arg(self.model(text)?);
            time_quietly(command.arg("-o").arg(path)).map(drop)
        })
    }

    /// A model of other text in the same languages.
    fn model(&self, text: Text) -> Result<PathBuf> {
        let Arguments { langseam, learn, languages, .. } = self.arguments;
        let (text, sample, languages) = match text {
            Text::Russian | Text::Chinese => {
                let lines = || text.lines(learn, Size::Bytes(MB), 2);
                (
                    text,
                    self.made(&format!("{text:?}.txt"), |path| Ok(form::write(path, &lines)?))?,
                    "2".into(),
                )
            }
            _ => (Text::Learn, learn.clone(), languages.len().to_string()),
        };
        self.made(&format!("{text:?}.model"), |path| {
            let mut command = Command::new(langseam);
            time_quietly(command.arg("train").arg(sample).args(["--languages", &languages, "-o"]).arg(path))
                .map(drop)
        })
    }

    /// A file in the folder, which `make` makes unless it is there. One that was cut short never is.
    fn made(&self, name: &str, make: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let name = name.replace([' ', '(', ')'], "");
        let path = self.folder.join(&name);
        if !path.exists() {
            let draft = tempfile::tempdir_in(self.folder)?;
            make(&draft.path().join(&name))?;
            fs::rename(draft.path().join(&name), &path)?;
        }
        Ok(path)
    }
}
