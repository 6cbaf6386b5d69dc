//! Segment DNA or proteins.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use langseam::formats::{Source, decompressed, read_to_string};
use langseam::{Destination, FileEncoding, JobError, Output, Reading, on_threads, thread_count};
use langseam_sequence::{Format, Labels, MAX_CLASSES, Reference, Sequences, discover, find_genes, predict};

use crate::Result;
use crate::console::{Console, say};
use crate::flags::{OutputFlags, one_of};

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
    #[command(flatten)]
    output: OutputFlags,
    /// The output's format [default: by its extension, else bed]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(FORMATS))]
    to: Option<Format>,
    /// The encoding of files without a byte-order mark [default: utf-8]
    #[arg(long, value_name = "NAME[=FILE]")]
    encoding: Vec<FileEncoding>,
    /// How many threads to use; the output is the same on any number [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Seeds every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Sequence {
    pub fn run(self, console: &Console) -> Result<()> {
        if self.input.is_none() && io::stdin().is_terminal() {
            return Err(JobError::usage("there is no input; name a FASTA file or pipe one in"));
        }
        let input = self.input.as_deref().unwrap_or(Path::new("-"));
        let (labels_path, reference_path) = (self.labels.as_deref(), self.reference.as_deref());
        let files = || [input].into_iter().chain(labels_path).chain(reference_path);
        if files().filter(|&path| path == "-").count() > 1 {
            return Err(JobError::usage("only one file can come from standard input; name the others"));
        }
        let format = self.output.format(self.to, FORMATS)?.unwrap_or(Format::Bed);
        let (threads, output) = (thread_count(self.threads)?, self.output.get());
        let sequences = self.read(input, Sequences::parse)?;
        let is_earlier =
            |path: &Path| self.read(path, |text| Ok(sequences.is_annotated_by(text))).unwrap_or(false);
        let destination = Destination::new(&output, files(), "an annotation of these sequences", is_earlier)?;
        let labels =
            labels_path.map(|path| self.read(path, |text| Labels::parse(text, &sequences))).transpose()?;
        let reference = reference_path.map(|path| self.read(path, |text| Reference::parse(text, &sequences)));
        let reference = reference.transpose()?;
        if let Some((asked, given)) = self.classes.zip(labels.as_ref().map(Labels::classes))
            && usize::from(asked) != given
        {
            return Err(JobError::usage(format!(
                "the labels have {given} classes, not {asked}; leave --classes out"
            )));
        }

        let annotation = on_threads(threads, || match &labels {
            Some(labels) => predict(&sequences, labels, self.seed),
            None if self.preset.is_some() => find_genes(&sequences),
            None => discover(&sequences, self.classes.map_or(2, usize::from), self.seed),
        })?;
        let annotation = annotation.map_err(|error| unusable(error, labels_path.unwrap_or(input)))?;
        annotation.summary().iter().for_each(|line| console.note(line));

        let mut writer = destination.open()?;
        writer.write(|out| annotation.write(format, out))?;
        writer.finish()?;
        if let Some((reference, path)) = reference.zip(reference_path) {
            let scores = annotation.score(&reference).map_err(|error| unusable(error, path))?.to_string();
            if output.path.as_deref().is_some_and(|path| path != "-" && path != "/dev/stdout") {
                Destination::new(&Output::default(), files(), "", |_| true)?.write(scores.as_bytes())?;
            } else {
                scores.lines().for_each(|line| say(&line.replace('\t', " ")));
            }
        }
        Ok(())
    }

    fn read<T>(&self, path: &Path, parse: impl Fn(&str) -> Result<T, langseam_sequence::Error>) -> Result<T> {
        let mut reading = Reading::default();
        reading.encoding.clone_from(&self.encoding);
        let text = || -> Result<String> {
            let too_large =
                JobError::input(format!("it is larger than {} GiB; split it by records", MAX_BYTES >> 30));
            if path.metadata().is_ok_and(|file| file.len() > MAX_BYTES) {
                return Err(too_large);
            }
            let source: Source =
                if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
            let mut bounded = decompressed(source, path)?.take(MAX_BYTES + 1);
            let text = read_to_string(Box::new(&mut bounded), reading.encoding_of(path))?;
            if bounded.limit() > 0 { Ok(text) } else { Err(too_large) }
        };
        parse(&text().map_err(|error| error.about_file(path))?).map_err(|error| unusable(error, path))
    }
}

fn unusable(error: langseam_sequence::Error, path: &Path) -> JobError {
    JobError::input(error.to_string()).about_file(path)
}
