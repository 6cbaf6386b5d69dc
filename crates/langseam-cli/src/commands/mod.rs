//! The commands. Each turns its flags into a job of the library, and writes the result.

mod compare;
mod evaluate;
mod records;
mod report;
mod review;
mod segment;
mod sequence;
mod stats;
mod train;

use std::sync::Arc;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use langseam::{BuiltinLanguage, Destination};

use crate::Result;
use crate::console::Console;

/// Labels each word of mixed-language text with its language, learning the languages from the text itself.
#[derive(Parser)]
#[command(name = "langseam", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print no summary or progress
    #[arg(short, long, global = true, display_order = 100)]
    pub quiet: bool,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Learn the languages from the input, then label each of its words
    Segment(segment::Segment),
    /// Add each document's languages to its record
    Identify(records::Identify),
    /// Copy the documents whose languages pass, byte for byte
    Filter(records::Filter),
    /// Learn the languages from the input, and save a model that labels other text
    Train(train::Train),
    /// Segment labelled text with its labels hidden, then score against them
    Evaluate(evaluate::Evaluate),
    /// Measure how the languages are mixed, overall and by speaker, topic, part of speech and more
    Stats(stats::Stats),
    /// Run the slides' experiments on labelled text: every method, order and start
    Compare(compare::Compare),
    /// List the words whose answer would help most, as a table to fill in for --corrections
    Review(review::Review),
    /// Show how the languages are mixed, as one HTML page that works offline
    Report(report::Report),
    /// Segment DNA or proteins: genes, classes of its own finding, or your labels
    Sequence(sequence::Sequence),
    /// List the languages that have a built-in profile
    Languages,
    /// Segment a built-in sample of invented Bulgarian-German e-mails
    Demo(segment::Demo),
    /// Print the script with which a shell completes the commands and flags
    Completions {
        /// The shell that will read the script
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

impl Command {
    pub fn run(self, console: &Arc<Console>) -> Result<()> {
        match self {
            Self::Segment(command) => command.run(console),
            Self::Identify(command) => command.run(console),
            Self::Filter(command) => command.run(console),
            Self::Train(command) => command.run(console),
            Self::Evaluate(command) => command.run(console),
            Self::Stats(command) => command.run(console),
            Self::Review(command) => command.run(console),
            Self::Languages => languages(console),
            Self::Compare(command) => command.run(console),
            Self::Report(command) => command.run(console),
            Self::Sequence(command) => command.run(console),
            Self::Demo(command) => command.run(console),
            Self::Completions { shell } => completions(shell),
        }
    }
}

fn languages(console: &Console) -> Result<()> {
    let mut table = String::from("code\tiso3\tscripts\tname\twords\tromanised\n");
    for language in BuiltinLanguage::all() {
        let BuiltinLanguage { code, iso639_3, name, scripts, source_words, romanised, .. } = language;
        let (scripts, romanised) = (scripts.join(","), if romanised { "yes" } else { "no" });
        table += &format!("{code}\t{iso639_3}\t{scripts}\t{name}\t{source_words}\t{romanised}\n");
    }
    Destination::stdout().write(table.as_bytes())?;
    console.note("Any other language is learnt from the text itself; name it with --languages.");
    Ok(())
}

fn completions(shell: Shell) -> Result<()> {
    // The generator panics if its writer fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "langseam", &mut script);
    Destination::stdout().write(&script)
}
