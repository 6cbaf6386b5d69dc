//! The `langseam` command as a library, so that other packages can offer the same command.

mod commands;
mod console;
mod flags;
mod json;

use std::ffi::OsString;
use std::io;
use std::sync::Arc;

use clap::Parser;
use langseam::{ErrorKind, JobError};

use crate::commands::Cli;
use crate::console::Console;

type Result<T, E = JobError> = std::result::Result<T, E>;

/// Runs a command line, the program's name first. Returns the exit status: 0 for done, 1 for bad input or I/O
/// and 2 for bad usage.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            error.render().to_string().lines().for_each(console::say);
            return 2;
        }
        Err(help) => {
            return status(
                help.print().map_err(|error| JobError::from(error).about("cannot write the output")),
                false,
            );
        }
    };
    let console = Arc::new(Console::new(cli.quiet));
    let result = cli.command.run(&console);
    status(result, console.has_problems())
}

/// Reports a failure, and gives the exit status. A reader that closes the pipe has had enough, which is no failure.
fn status(result: Result<()>, has_problems: bool) -> u8 {
    match result {
        Err(error) if error.kind() != ErrorKind::Io(io::ErrorKind::BrokenPipe) => {
            console::report(&error);
            if error.kind() == ErrorKind::Usage { 2 } else { 1 }
        }
        _ => u8::from(has_problems),
    }
}
