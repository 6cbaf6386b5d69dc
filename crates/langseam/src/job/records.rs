//! The jobs that answer for whole documents: `identify` and `filter`.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use langseam_core::{Identification, Model};
use langseam_formats::{
    Batch, InputFormat, OutputFormat, RecordJoiner, RecordRenderer, RecordTask, RenderedRecords,
};

use super::Job;
use super::label::Labelled;
use super::write::{Render, Target};
use crate::error::Result;
use crate::filter::Filter;
use crate::output::{Destination, Output, folder};
use crate::own_files::OutputKind;

/// A filtered file is known by so many of its first documents.
const KNOWN_BY_DOCUMENTS: usize = 20;

const RECORD_FORMATS: &[(&str, OutputFormat)] =
    &[("jsonl", OutputFormat::Jsonl), ("csv", OutputFormat::Csv), ("tsv", OutputFormat::Tsv)];

impl Job {
    /// Writes each document's languages: into its record if it is a JSON record or a table's row, and otherwise
    /// into a record of its id. Returns the model.
    pub fn identify(mut self, output: &Output) -> Result<Model> {
        let is_earlier = |_: &mut Self, path: &Path, _| {
            matches!(OutputKind::of(path), Some(OutputKind::Records | OutputKind::Languages))
        };
        let named = output.named().and_then(OutputFormat::of);
        let named = named.filter(|named| RECORD_FORMATS.iter().any(|(_, format)| format == named));
        let folder = self.output_folder(output)?;
        let mut formats = vec![named];
        self.inputs.verbatim = true;
        if folder.is_some() {
            formats = self.inputs.formats()?.into_iter().map(record_format).collect();
        } else if named.is_some() || self.inputs.paths().count() > 1 {
            // Records are kept only if they all go into one file of the format that its name promises.
            let own: Vec<_> = self.inputs.formats()?.into_iter().flatten().collect();
            let written = named.or(record_format(own.first().copied()));
            self.inputs.verbatim = own.iter().all(|&format| record_format(Some(format)) == written);
        }
        let extension = |format| Some(record_format(format).unwrap_or(OutputFormat::Jsonl));
        let destinations =
            self.record_destinations(output, folder, OutputKind::Records.name(), extension, is_earlier)?;
        let (model, spans) = (self.model()?, self.settings.identifying.spans);
        let task =
            |format: Option<_>| RecordTask::Identify { spans, format: format.unwrap_or(OutputFormat::Jsonl) };
        self.write_records(
            &model,
            destinations.into_iter().zip(formats.into_iter().map(task)),
            folder.is_some(),
        )?;
        Ok(model)
    }

    /// Copies the documents that pass the settings' [`Filtering`](crate::Filtering), as the input's own bytes. Returns
    /// the model.
    pub fn filter(mut self, output: &Output) -> Result<Model> {
        self.settings.filtering.check()?;
        let folder = self.output_folder(output)?;
        let each = folder.is_some();
        let is_earlier =
            |job: &mut Self, path: &Path, input| job.has_documents_of(path, each.then_some(input));
        let extension = |format| (format == Some(InputFormat::Xlsx)).then_some(OutputFormat::Csv);
        let destinations =
            self.record_destinations(output, folder, "a part of the input", extension, is_earlier)?;
        let model = self.model()?;
        self.inputs.verbatim = true;
        let filter = Filter::new(&self.settings.filtering, &model);
        filter.advice().iter().for_each(|advice| self.observer.advice(advice.clone()));
        let passes = |found: &Identification<'_>| {
            filter.passes(found.shares.iter().map(|(language, share)| (language.number(), *share)))
        };
        let tasks = std::iter::repeat(RecordTask::Filter(&passes));
        self.write_records(&model, destinations.into_iter().zip(tasks), each)?;
        Ok(model)
    }

    /// One destination, or one for each input under its own name with the `extension` for its format, if any.
    fn record_destinations(
        &mut self,
        output: &Output,
        folder: Option<&Path>,
        what: &str,
        extension: impl Fn(Option<InputFormat>) -> Option<OutputFormat>,
        is_earlier: impl Fn(&mut Self, &Path, usize) -> bool,
    ) -> Result<Vec<Destination>> {
        let Some(folder) = folder else {
            output.format(RECORD_FORMATS)?;
            return Ok(vec![self.only_destination(output, what, is_earlier)?]);
        };
        let paths =
            folder::plan(folder, &mut self.inputs, self.settings.files(), |format| Ok(extension(format)))?;
        self.destinations(paths, output.force, what, is_earlier)
    }

    fn write_records<'a>(
        &self,
        model: &'a Model,
        outputs: impl Iterator<Item = (Destination, RecordTask<'a>)>,
        each: bool,
    ) -> Result<()> {
        let target = |(destination, task): (Destination, _)| Target {
            renderer: RecordRenderer { task, model, terminal: destination.is_terminal() },
            destination,
        };
        let targets: Vec<_> = outputs.map(target).collect();
        if each { self.write_each(model, &targets) } else { self.write_one(model, &targets[0]).map(drop) }?;
        self.summarise(model);
        Ok(())
    }

    /// Whether most of the first documents of the file at `path` are in the inputs, or in the one of this number.
    fn has_documents_of(&mut self, path: &Path, input: Option<usize>) -> bool {
        let (options, mut texts) = (self.settings.reading.options(path, false), HashSet::new());
        let open = |file| langseam_formats::open(Box::new(file), path, &options).ok();
        let Some(mut reader) = File::open(path).ok().and_then(open) else { return false };
        while texts.len() < KNOWN_BY_DOCUMENTS {
            match reader.advance() {
                Ok(true) => _ = texts.insert(reader.document().text.to_owned()),
                Ok(false) => break,
                Err(_) => return false,
            }
        }
        // A table's header alone is what a filter leaves that nothing passes.
        let missable = texts.len().saturating_sub(1) / 2;
        texts.is_empty()
            || self
                .inputs
                .any_document(input, |document| texts.remove(document.text) && texts.len() <= missable)
    }
}

/// The format in which an input's own records are written, if more can be added to them.
fn record_format(input: Option<InputFormat>) -> Option<OutputFormat> {
    match input? {
        InputFormat::Jsonl => Some(OutputFormat::Jsonl),
        InputFormat::Csv | InputFormat::Xlsx => Some(OutputFormat::Csv),
        InputFormat::Tsv => Some(OutputFormat::Tsv),
        _ => None,
    }
}

impl<'a> Render for RecordRenderer<'a> {
    type Rendered = RenderedRecords;
    type Joiner = RecordJoiner<'a>;

    fn render(&self, batch: &Batch, labelled: Labelled<'_, '_>, rendered: &mut RenderedRecords) {
        RecordRenderer::render(self, batch, labelled, rendered);
    }

    fn start(&self) -> io::Result<Self::Joiner> {
        Ok(RecordJoiner::new(*self))
    }

    fn write(joiner: &mut Self::Joiner, rendered: &RenderedRecords, out: &mut impl Write) -> io::Result<()> {
        joiner.write(rendered, out)
    }

    fn finish(joiner: Self::Joiner, out: &mut impl Write) -> io::Result<()> {
        joiner.finish(out)
    }
}
