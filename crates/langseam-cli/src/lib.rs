//! The `langseam` command as a library, so that other packages can offer the same command.

pub mod call;
mod commands;
mod console;
mod corrections;
mod counting;
mod extension;
mod flags;
mod folder;
mod hints;
mod input;
mod json;
mod learn;
mod method;
mod output;
mod pipeline;
mod values;
mod word_list;
mod write;

use std::ffi::OsString;
use std::{fmt, io};

use anyhow::Context;
use clap::Parser;

use crate::commands::Command;
use crate::console::Console;

/// Labels each word of mixed-language text with its language, learning the languages from the text itself.
#[derive(Parser)]
#[command(name = "langseam", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print no summary or progress
    #[arg(short, long, global = true, display_order = 100)]
    quiet: bool,
}

/// A mistake in the command line that its parser cannot see.
#[derive(Debug)]
struct Usage(String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// Runs a command line, the program's name first. Returns the exit status: 0 for done, 1 for bad input or I/O
/// and 2 for bad usage.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            error.render().to_string().lines().for_each(console::say);
            return 2;
        }
        Err(help) => return status(help.print().context("cannot write the output"), false),
    };
    let console = Console::new(cli.quiet);
    let result = cli.command.run(&console);
    status(result, console.has_problems())
}

/// Reports a failure, and gives the exit status. A reader that closes the pipe has had enough, which is no failure.
fn status(result: anyhow::Result<()>, has_problems: bool) -> u8 {
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match result {
        Err(error) if !error.downcast_ref().is_some_and(is_closed_pipe) => {
            console::say(&format!("error: {error:#}"));
            if error.is::<Usage>() { 2 } else { 1 }
        }
        _ => u8::from(has_problems),
    }
}
