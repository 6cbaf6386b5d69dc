//! The library's options as flags, and the flags that several commands share.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser, ValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches, value_parser};
use langseam::code::long_code;
use langseam::{Group, Job, JobError, Languages, Learning, Modelling, Output, Reading, Settings, Takes};

use crate::Result;
use crate::console::Console;

/// A flag for each option of a group.
#[derive(Default)]
pub(crate) struct Flags<G>(pub G);

impl<G: Group> Args for Flags<G> {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(G::OPTIONS.iter().map(|option| {
            let short = ["languages", "model"].contains(&option.name).then(|| option.name.chars().next());
            let flag = Arg::new(option.name).long(option.name.replace('_', "-")).short(short.flatten());
            let repeats = if option.takes == Takes::Several { ". May be repeated" } else { "" };
            let flag =
                flag.help([option.help.trim_end_matches('.'), repeats].concat()).help_heading(G::TITLE);
            let parser = match (option.choices)() {
                choices if choices.is_empty() => ValueParser::os_string(),
                choices => PossibleValuesParser::new(choices).map(OsString::from).into(),
            };
            let valued =
                |flag: Arg| flag.value_name(option.value_name).value_parser(parser).ignore_case(true);
            match option.takes {
                Takes::Nothing => flag.action(ArgAction::SetTrue),
                Takes::One => valued(flag),
                Takes::Several => valued(flag).action(ArgAction::Append),
            }
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl<G: Group> FromArgMatches for Flags<G> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self::default();
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for option in
            G::OPTIONS.iter().filter(|option| option.takes != Takes::Nothing || matches.get_flag(option.name))
        {
            for value in matches.get_raw(option.name).into_iter().flatten() {
                option.set(&mut self.0, value).map_err(|remedy| {
                    let (value, flag) = (value.display(), option.name.replace('_', "-"));
                    let problem = format!("invalid value '{value}' for '--{flag}': {remedy}");
                    clap::Error::raw(clap::error::ErrorKind::ValueValidation, problem)
                })?;
            }
        }
        Ok(())
    }
}

/// The help of `-o` for a command that can write an output for each input.
pub(crate) const TO_FILE_OR_FOLDER: &str =
    "Write to this file instead of standard output, or to this folder a file for each input";

/// Where the result goes.
#[derive(Args)]
pub(crate) struct OutputFlags {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Replace a file there even if it is not an earlier output of this command
    #[arg(long)]
    force: bool,
}

impl OutputFlags {
    pub fn get(&self) -> Output {
        Output { path: self.output.clone(), force: self.force }
    }

    /// The format that `to` names, or else the one among `formats` that the output's extension does.
    pub fn format<T: Copy>(&self, to: Option<T>, formats: &[(&str, T)]) -> Result<Option<T>> {
        if to.is_some() { Ok(to) } else { self.get().format(formats) }
    }
}

/// What every command that labels text takes.
#[derive(Args)]
pub(crate) struct JobFlags {
    /// Files, folders or - [default: standard input]
    #[arg(value_name = "INPUT", value_parser = value_parser!(PathBuf))]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    learning: Flags<Learning>,
    #[command(flatten)]
    modelling: Flags<Modelling>,
    #[command(flatten)]
    reading: Flags<Reading>,
}

impl JobFlags {
    pub fn settings(&self) -> Settings {
        Settings {
            reading: self.reading.0.clone(),
            modelling: self.modelling.0.clone(),
            learning: self.learning.0.clone(),
            ..Settings::default()
        }
    }

    /// The job on the inputs, or on standard input if there are none.
    pub fn job(&self, settings: Settings, console: &Arc<Console>) -> Result<Job> {
        if self.inputs.is_empty() && io::stdin().is_terminal() {
            return Err(JobError::usage(
                "there is no input; name a file or pipe text in, or try `langseam demo`",
            ));
        }
        // In `-l en es`, the second code would be a file that is reported and left out.
        let mut missing = self.inputs.iter().filter(|path| !path.exists()).filter_map(|path| path.to_str());
        if let Some(Languages::Codes(codes)) = &settings.learning.languages
            && let Some(code) = missing.find(|name| name.len() <= 3 && long_code(name).is_some())
        {
            let remedy = format!("join languages by commas, as in -l {},{code}", codes.join(","));
            return Err(JobError::usage(format!("there is no file `{code}`; {remedy}")));
        }
        let inputs = if self.inputs.is_empty() { &[PathBuf::from("-")] } else { &self.inputs[..] };
        Ok(Job::new(inputs, settings)?.observed_by(console.clone()))
    }
}

/// Parses one of the names in a table, which the help then lists.
pub(crate) fn one_of<T: Copy + Send + Sync>(table: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(table.iter().map(|&(name, _)| name)).map(|chosen| {
        let found = table.iter().find(|(name, _)| name.eq_ignore_ascii_case(&chosen));
        found.expect("the name was checked").1
    })
}
