//! The main job: learn the languages from the input, then label it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use langseam_formats::{Header, InputFormat, Legend, OutputFormat, Renderer, Unit};

use crate::console::Console;
use crate::flags::{Modelling, Reading, Writing};
use crate::input::Inputs;
use crate::output::{Destination, colors_allowed};
use crate::write::Target;
use crate::{Usage, extension, folder, learn, write};

#[derive(Args)]
pub(crate) struct Segment {
    /// Files, folders or - [default: standard input]
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub writing: Writing,
    #[command(flatten)]
    pub modelling: Modelling,
    #[command(flatten)]
    pub reading: Reading,
}

impl Segment {
    pub fn run(self, console: &Console) -> Result<()> {
        let folder = self.writing.output.as_deref().filter(|path| folder::is_meant(path, &self.inputs));
        self.run_on(Inputs::find_outside(&self.inputs, folder, self.reading.options())?, folder, console)
    }

    /// Writes one output, or with a `folder` one for each input.
    pub fn run_on(&self, mut inputs: Inputs, folder: Option<&Path>, console: &Console) -> Result<()> {
        let files;
        let outputs = match folder {
            Some(folder) => {
                files =
                    folder::plan(folder, &self.inputs, &mut inputs, self.writing.to, self.modelling.files())?;
                files.iter().map(|(path, format)| (Destination::checked(path), *format)).collect()
            }
            None => vec![self.only_output(&mut inputs)?],
        };
        if outputs.iter().any(|(_, format)| format.is_table()) {
            inputs.survey(|input| outputs[input.min(outputs.len() - 1)].1.is_table())?;
        }
        let model = learn::model(&mut inputs, &self.modelling, &self.reading, console)?;
        let codes = model.codes();
        for (_, format) in
            OutputFormat::NAMES.iter().filter(|(_, format)| outputs.iter().any(|(_, used)| used == format))
        {
            format.check_codes(&codes).map_err(|problem| Usage(crate::console::worded(&problem)))?;
        }
        let mut headers = inputs.headers(console)?;
        if folder.is_none() {
            let mut all = Header::default();
            headers.iter().for_each(|header| all.merge(header));
            headers = vec![all];
        }
        let mut targets = Vec::new();
        for ((destination, format), header) in outputs.into_iter().zip(headers) {
            let renderer = Renderer {
                format,
                legend: Legend::of(model.summary()),
                has_languages: !codes.is_empty(),
                colors: colors_allowed(),
                terminal: destination.is_terminal(),
                compact: self.reading.document == Some(Unit::Line),
                replace: self.writing.replace,
                header,
            };
            targets.push(Target { destination, renderer });
        }
        let threads = self.reading.threads();
        match folder {
            Some(_) => write::each(&inputs, &model, &targets, threads, console)?,
            None => write::one(&inputs, &model, &targets[0], threads, console)?,
        }
        // The summary comes last so that it is still on the screen.
        learn::summarise(&model, &self.modelling, console);
        Ok(())
    }

    fn only_output(&self, inputs: &mut Inputs) -> Result<(Destination<'_>, OutputFormat)> {
        let path = self.writing.output.as_deref();
        let destination = Destination::new(path, inputs.paths().chain(self.modelling.files()))?;
        let mut formats = || anyhow::Ok(inputs.formats()?.into_iter().flatten().collect::<Vec<_>>());
        let named = path.and_then(OutputFormat::of);
        if self.writing.to.or(named).is_none() {
            let written: Vec<_> = OutputFormat::NAMES
                .iter()
                .map(|(_, format)| format.extension())
                .filter(|&name| name != "color")
                .collect();
            extension::refuse_misleading(path, &written)?;
        }
        let format = match (self.writing.to, named) {
            // `tokens` files end in `.tsv` too, and stay what they are.
            (None, Some(OutputFormat::Tsv))
                if formats()?.iter().all(|&format| format == InputFormat::Tokens) =>
            {
                OutputFormat::Tokens
            }
            (Some(format), _) | (None, Some(format)) => format,
            (None, None) if destination.is_terminal() => OutputFormat::Color,
            (None, None) => OutputFormat::Tokens,
        };
        if format.is_written_back() {
            format.check_inputs(&formats()?).map_err(|problem| Usage(crate::console::worded(&problem)))?;
        }
        if format == OutputFormat::Xlsx {
            destination.refuse_terminal("a workbook", "xlsx")?;
        }
        Ok((destination, format))
    }
}
