//! Segment DNA or proteins.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use langseam_formats::{Encoding, Source, read_to_string, unpacked};
use langseam_sequence::{Format, Labels, MAX_CLASSES, Reference, Sequences, discover, find_genes, predict};

use crate::console::{Console, say};
use crate::flags::{MAX_THREADS, one_of, threads_or_cores};
use crate::learn::on_threads;
use crate::output::Destination;
use crate::values::encoding;
use crate::{Usage, extension};

/// Each file is held whole. A human genome has 3.2 GB.
const MAX_BYTES: u64 = 4 << 30;
const FORMATS: &[(&str, Format)] = &[
    ("bed", Format::Bed),
    ("gff3", Format::Gff3),
    ("gff", Format::Gff3),
    ("fasta", Format::Fasta),
    ("fa", Format::Fasta),
];

#[derive(Args)]
pub(crate) struct Sequence {
    /// Sequences of DNA, RNA or protein, or - [default: standard input]
    #[arg(value_name = "FASTA")]
    input: Option<PathBuf>,
    /// How many classes to find [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=MAX_CLASSES as i64))]
    classes: Option<u8>,
    /// Learn from this FASTA of a label for each symbol, and label the records that it lacks
    #[arg(long, value_name = "FASTA")]
    labels: Option<PathBuf>,
    /// With coding, find the genes of a bacterium or archaeon, with their strands
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = ["coding"], conflicts_with_all = ["classes", "labels"])]
    preset: Option<String>,
    /// Score against this BED, GFF3 or FASTA of labels: on standard output with -o, else on standard error
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The output's format [default: by its extension, else bed]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(FORMATS))]
    to: Option<Format>,
    /// The encoding of files without a byte-order mark [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// How many threads to use; the output is the same on any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u16>,
    /// Seeds every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Sequence {
    pub fn run(self, console: &Console) -> Result<()> {
        if self.input.is_none() && io::stdin().is_terminal() {
            bail!(Usage("there is no input; name a FASTA file or pipe one in".into()));
        }
        let input = self.input.as_deref().unwrap_or(Path::new("-"));
        let (labels_path, reference_path) = (self.labels.as_deref(), self.reference.as_deref());
        let files = || [input].into_iter().chain(labels_path).chain(reference_path);
        if files().filter(|&path| path == "-").count() > 1 {
            bail!(Usage("only one file can come from standard input; name the others".into()));
        }
        let format = extension::format(self.to, self.output.as_deref(), FORMATS)?.unwrap_or(Format::Bed);
        let destination = Destination::new(self.output.as_deref(), files())?;
        let sequences = self.read(input, Sequences::parse)?;
        let labels =
            labels_path.map(|path| self.read(path, |text| Labels::parse(text, &sequences))).transpose()?;
        let reference = reference_path.map(|path| self.read(path, |text| Reference::parse(text, &sequences)));
        let reference = reference.transpose()?;
        if let Some((asked, given)) = self.classes.zip(labels.as_ref().map(Labels::classes))
            && usize::from(asked) != given
        {
            bail!(Usage(format!("the labels have {given} classes, not {asked}; leave --classes out")));
        }

        let threads = threads_or_cores(self.threads);
        let annotation = on_threads(threads, || match &labels {
            Some(labels) => predict(&sequences, labels, self.seed),
            None if self.preset.is_some() => find_genes(&sequences),
            None => discover(&sequences, self.classes.map_or(2, usize::from), self.seed),
        })?;
        let annotation = annotation.with_context(|| name(labels_path.unwrap_or(input)))?;
        annotation.summary().iter().for_each(|line| console.status(line));

        let mut output = destination.open()?;
        output.write(|out| annotation.write(format, out))?;
        output.finish()?;
        if let Some((reference, path)) = reference.zip(reference_path) {
            let scores = annotation.score(&reference).with_context(|| name(path))?.to_string();
            if self.output.as_deref().is_some_and(|path| path != "-" && path != "/dev/stdout") {
                Destination::new(None, files())?.write(scores.as_bytes())?;
            } else {
                scores.lines().for_each(|line| say(&line.replace('\t', " ")));
            }
        }
        Ok(())
    }

    fn read<T>(&self, path: &Path, parse: impl Fn(&str) -> Result<T, langseam_sequence::Error>) -> Result<T> {
        let text = || {
            let too_large = format!("it is larger than {} GiB; split it by records", MAX_BYTES >> 30);
            ensure!(!path.metadata().is_ok_and(|file| file.len() > MAX_BYTES), too_large);
            let source: Source =
                if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
            let mut bounded = unpacked(source, path)?.take(MAX_BYTES + 1);
            let text = read_to_string(Box::new(&mut bounded), self.encoding)?;
            ensure!(bounded.limit() > 0, too_large);
            Ok(text)
        };
        text().and_then(|text| Ok(parse(&text)?)).with_context(|| name(path))
    }
}

fn name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}
