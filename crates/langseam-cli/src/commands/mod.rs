//! A module for each command.

mod compare;
mod completions;
mod demo;
mod evaluate;
mod languages;
mod report;
mod review;
mod segment;
mod sequence;
mod stats;
mod train;

use anyhow::Result;
use clap::Subcommand;

use crate::console::Console;
pub(crate) use {evaluate::Evaluate, report::Report, stats::Stats};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Learn the languages from the input, then label each of its words
    Segment(segment::Segment),
    /// Learn the languages from the input, and save a model that labels other text
    Train(train::Train),
    /// Segment labelled text with its labels hidden, then score against them
    Evaluate(Evaluate),
    /// Measure how the languages are mixed, overall and by speaker, topic, part of speech and more
    Stats(Stats),
    /// Run the slides' experiments on labelled text: every method, order and start
    Compare(compare::Compare),
    /// List the words whose answer would help most, as a table to fill in for --corrections
    Review(review::Review),
    /// Show how the languages are mixed, as one HTML page that works offline
    Report(Report),
    /// Segment DNA or proteins: genes, classes of its own finding, or your labels
    Sequence(sequence::Sequence),
    /// List the languages that have a built-in profile
    Languages,
    /// Segment a built-in sample of invented Bulgarian-German e-mails
    Demo(demo::Demo),
    /// Print the script with which a shell completes the commands and flags
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, console: &Console) -> Result<()> {
        match self {
            Self::Segment(command) => command.run(console),
            Self::Train(command) => command.run(console),
            Self::Evaluate(command) => command.run(console),
            Self::Stats(command) => command.run(console),
            Self::Review(command) => command.run(console),
            Self::Languages => languages::run(console),
            Self::Compare(command) => command.run(console),
            Self::Report(command) => command.run(console),
            Self::Sequence(command) => command.run(console),
            Self::Demo(command) => command.run(console),
            Self::Completions(command) => command.run(),
        }
    }
}
