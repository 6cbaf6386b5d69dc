//! The main job: learn the languages from the inputs, then label them.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use langseam_core::Model;
use langseam_formats::{
    Batch, Header, InputFormat, Joiner, Legend, OutputFormat, ReadOptions, Rendered, Renderer, Unit,
};

use super::Job;
use super::label::Labelled;
use super::write::{Render, Target};
use crate::error::{JobError, Result};
use crate::output::{Destination, Output, folder};
use crate::own_files::{Opening, OutputKind};

/// So much of a file's start is compared with the input's, before it is replaced. Interviews may all open alike.
const OPENING_LETTERS: usize = 20_000;

impl Job {
    /// Labels the inputs and writes them: all to one file, or each to its own in a folder. Returns the model.
    pub fn segment(mut self, output: &Output) -> Result<Model> {
        let Some(folder) = self.output_folder(output)? else {
            let target = self.only_target(output)?;
            return Ok(self.segment_to_one(target)?.0);
        };
        let to = self.settings.writing.to;
        let written = |format: Option<InputFormat>| {
            to.or(format.and_then(InputFormat::output)).unwrap_or(OutputFormat::Tokens)
        };
        let paths = folder::plan(folder, &mut self.inputs, self.settings.files(), |format| {
            written(format).check_inputs(format.as_slice()).map(|()| Some(written(format)))
        })?;
        let destinations =
            self.destinations(paths, output.force, OutputKind::Labels.name(), Self::is_earlier)?;
        let outputs = destinations.into_iter().zip(self.inputs.formats()?.into_iter().map(written)).collect();
        let (model, targets) = self.prepare(outputs)?;
        self.write_each(&model, &targets)?;
        self.summarise(&model);
        Ok(model)
    }

    /// Labels the inputs, and returns the output. By default that is in the input's own format if there is one input
    /// and its format can be written, and otherwise `tokens`.
    pub fn segment_to_vec(mut self) -> Result<Vec<u8>> {
        let own = if let [Some(format)] = self.inputs.formats()?[..] { format.output() } else { None };
        let format = self.settings.writing.to.or(own).unwrap_or(OutputFormat::Tokens);
        Ok(self.segment_to_one((Destination::memory(), format))?.1)
    }

    fn segment_to_one(
        &mut self,
        (destination, format): (Destination, OutputFormat),
    ) -> Result<(Model, Vec<u8>)> {
        if format.is_written_back() {
            let formats: Vec<_> = self.inputs.formats()?.into_iter().flatten().collect();
            format.check_inputs(&formats).map_err(JobError::usage)?;
        }
        let (model, targets) = self.prepare(vec![(destination, format)])?;
        let bytes = self.write_one(&model, &targets[0])?;
        // The summary comes last so that it is still on the screen.
        self.summarise(&model);
        Ok((model, bytes))
    }

    /// Whether the file at `path` was written by this job before. A transcript with our marks looks like any other,
    /// so it must have the text of the `input` of this number.
    fn is_earlier(&mut self, path: &Path, input: usize) -> bool {
        if let Some(kind) = OutputKind::of(path) {
            return matches!(kind, OutputKind::Labels | OutputKind::Spans);
        }
        let options =
            ReadOptions { text_column: None, format: None, ..self.settings.reading.options(path, false) };
        let open = |file| langseam_formats::open(Box::new(file), path, &options).ok();
        let Some(reader) = File::open(path).ok().and_then(open) else { return false };
        let format = self.settings.writing.to.or(OutputFormat::of(path));
        let may_be_ours =
            format.is_some_and(|format| format == OutputFormat::Color || format.is_written_back());
        may_be_ours
            && Opening::read(reader, OPENING_LETTERS, false)
                .is_in(&self.inputs.opening(input, OPENING_LETTERS))
    }

    fn only_target(&mut self, output: &Output) -> Result<(Destination, OutputFormat)> {
        let (to, named) = (self.settings.writing.to, output.named().and_then(OutputFormat::of));
        if to.or(named).is_none() {
            let files = OutputFormat::NAMES.iter().filter(|(_, format)| *format != OutputFormat::Color);
            output.format(&files.map(|&(_, format)| (format.extension(), format)).collect::<Vec<_>>())?;
        }
        let destination = self.only_destination(output, OutputKind::Labels.name(), Self::is_earlier)?;
        let format = match (to, named) {
            // `tokens` files end in `.tsv` too, and stay what they are.
            (None, Some(OutputFormat::Tsv))
                if self.inputs.formats()?.iter().flatten().all(|&format| format == InputFormat::Tokens) =>
            {
                OutputFormat::Tokens
            }
            (Some(format), _) | (None, Some(format)) => format,
            (None, None) if destination.is_terminal() => OutputFormat::Color,
            (None, None) => OutputFormat::Tokens,
        };
        if format == OutputFormat::Xlsx {
            destination.refuse_terminal("a workbook", "xlsx")?;
        }
        Ok((destination, format))
    }

    /// The model, and how to write each of `outputs`: one for all the inputs, or one for each.
    fn prepare(
        &mut self,
        outputs: Vec<(Destination, OutputFormat)>,
    ) -> Result<(Model, Vec<Target<Renderer>>)> {
        if outputs.iter().any(|(_, format)| format.is_table()) {
            self.inputs.survey(|input| outputs[input.min(outputs.len() - 1)].1.is_table())?;
        }
        let model = self.model()?;
        let codes = model.codes();
        for (_, format) in OutputFormat::NAMES {
            if outputs.iter().any(|(_, used)| used == format) {
                format.check_codes(&codes).map_err(JobError::usage)?;
            }
        }
        let mut headers = self.inputs.headers(&*self.observer)?;
        if outputs.len() == 1 {
            let mut all = Header::default();
            headers.iter().for_each(|header| all.merge(header));
            headers = vec![all];
        }
        let target = |((destination, format), header): ((Destination, _), _)| Target {
            renderer: Renderer {
                format,
                legend: Legend::of(model.summary()),
                has_languages: !codes.is_empty(),
                colors: destination.allows_colors(),
                terminal: destination.is_terminal(),
                compact: self.settings.reading.document == Some(Unit::Line),
                replace: self.settings.writing.replace,
                header,
            },
            destination,
        };
        let targets = outputs.into_iter().zip(headers).map(target).collect();
        Ok((model, targets))
    }
}

impl Render for Renderer {
    type Rendered = Rendered;
    type Joiner = Joiner;

    fn render(&self, batch: &Batch, labelled: Labelled<'_, '_>, rendered: &mut Rendered) {
        Renderer::render(self, batch, labelled, rendered);
    }

    fn start(&self) -> io::Result<Joiner> {
        self.joiner()
    }

    fn write(joiner: &mut Joiner, rendered: &Rendered, out: &mut impl Write) -> io::Result<()> {
        joiner.write(rendered, out)
    }

    fn finish(joiner: Joiner, out: &mut impl Write) -> io::Result<()> {
        joiner.finish(out)
    }

    fn is_new_csv(&self) -> bool {
        self.format == OutputFormat::Csv
    }

    fn kept_labels(joiner: &Joiner) -> bool {
        joiner.kept_labels()
    }
}
