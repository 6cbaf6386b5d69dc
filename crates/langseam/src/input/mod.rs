//! The inputs of a job, as one stream of documents that can be read more than once.

pub(crate) mod copies;
mod find;
mod live;
mod pass;
mod source;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;

use langseam_analysis::review::Fixes;
use langseam_core::code::same_label;
use langseam_formats::{Document, Header, InputFormat, declared_languages, detect};

use crate::error::{About, Result};
use crate::observer::{Observer, Stage, some_of};
use crate::own_files::Opening;
use crate::settings::Reading;
pub(crate) use pass::{Pass, Stop};
use source::Found;
pub use source::{Documents, Input};

pub(crate) struct Inputs {
    /// What the caller gave.
    named: Vec<Input>,
    /// The same, with each folder's files in its place.
    inputs: Vec<Found>,
    /// What the folders hold that is not read.
    passed_over: Vec<PathBuf>,
    reading: Reading,
    /// Whether they must hold labels.
    labelled: bool,
    bytes_read: AtomicU64,
    /// Whether passes gather each input's header.
    surveyed: bool,
    /// The corrections that passes give their documents.
    pub fixes: Fixes,
    /// Whether the reporting pass gives each document its record as it stands.
    pub verbatim: bool,
}

impl Inputs {
    /// The files that `named` are or hold, without what a folder holds in the folder `output`.
    pub fn find(named: Vec<Input>, reading: Reading, labelled: bool, output: Option<&Path>) -> Result<Self> {
        let (inputs, passed_over) = find::inputs(&named, &reading, labelled, output)?;
        let (bytes_read, fixes) = Default::default();
        Ok(Self {
            named,
            inputs,
            passed_over,
            reading,
            labelled,
            bytes_read,
            surveyed: false,
            fixes,
            verbatim: false,
        })
    }

    /// Looks through the folders again, if these arguments of [`Self::find`] could change what they give.
    pub fn find_again(&mut self, labelled: bool, output: Option<&Path>) -> Result<()> {
        let differs = labelled != self.labelled || output.is_some_and(Path::exists);
        if differs && self.named_paths().iter().any(|path| path.is_dir()) {
            (self.inputs, self.passed_over) = find::inputs(&self.named, &self.reading, labelled, output)?;
        }
        self.labelled = labelled;
        Ok(())
    }

    /// The names of what the caller gave.
    pub fn named_paths(&self) -> Vec<PathBuf> {
        self.named.iter().map(|input| input.name().to_owned()).collect()
    }

    /// The start of one input, in so many letters; nothing if it cannot be read.
    pub fn opening(&mut self, input: usize, letters: usize) -> Opening {
        let Some(input) = self.inputs.get_mut(input).and_then(|input| input.spool().ok().map(|()| input))
        else {
            return Opening::default();
        };
        input.opening(&self.reading, letters, false)
    }

    /// Whether `found` holds for a document of any input, or of the one of this number.
    pub fn any_document(
        &mut self,
        only: Option<usize>,
        mut found: impl FnMut(&Document<'_>) -> bool,
    ) -> bool {
        let range = only.map_or(0..self.inputs.len(), |input| input..input + 1);
        self.inputs[range].iter_mut().any(|input| {
            let Some(mut reader) = input.spool().ok().and_then(|()| input.reader(&self.reading, false))
            else {
                return false;
            };
            loop {
                match reader.advance() {
                    Ok(true) if found(&reader.document()) => return true,
                    Ok(true) | Err(langseam_formats::Error::Skipped { .. }) => {}
                    _ => return false,
                }
            }
        })
    }

    /// Whether one is a pipe or a terminal that is read as it comes.
    pub fn is_live(&self) -> bool {
        self.inputs.iter().any(|input| input.size.is_none())
    }

    /// The format of each; `None` for one that cannot be read, which a pass will report.
    pub fn formats(&mut self) -> Result<Vec<Option<InputFormat>>> {
        if let Some(format) = self.reading.from {
            return Ok(vec![Some(format); self.inputs.len()]);
        }
        self.spool()?;
        let options = |input: &Found| self.reading.options(&input.path, self.labelled);
        let format = |input: &Found| detect(input.open().ok()?, &input.path, &options(input)).ok();
        Ok(self.inputs.iter().map(|input| *input.format.get_or_init(|| format(input))).collect())
    }

    /// The languages that the inputs say they are in; none unless every input says so, and can be read twice.
    pub fn declared_languages(&self) -> Vec<String> {
        let mut all = Vec::<String>::new();
        for input in self.inputs.iter().filter(|input| input.size != Some(0)) {
            let options = self.reading.options(&input.path, self.labelled);
            let read = |_| declared_languages(input.open().ok()?, &input.path, &options).ok();
            let Some(codes) = input.size.and_then(read).filter(|codes| !codes.is_empty()) else {
                return Vec::new();
            };
            for code in codes {
                if !all.iter().any(|known| same_label(known, &code)) {
                    all.push(code);
                }
            }
        }
        all
    }

    /// Has the next pass gather the headers of those inputs that are `wanted`.
    pub fn survey(&mut self, wanted: impl Fn(usize) -> bool) -> Result<()> {
        let formats = self.formats()?;
        for (index, input) in self.inputs.iter().enumerate() {
            if !wanted(index) || formats[index] == Some(InputFormat::Text) {
                input.header.get_or_init(Header::default);
            } else {
                self.surveyed = true;
            }
        }
        if self.surveyed { self.spool() } else { Ok(()) }
    }

    /// The header of each input, by a pass of its own if none has gathered them since [`Self::survey`].
    pub fn headers(&self, observer: &dyn Observer) -> Result<Vec<Header>> {
        if self.surveyed && self.inputs.iter().any(|input| input.header.get().is_none()) {
            self.pass(&Stage::new(observer, "Reading")).for_each(|_| {})?;
        }
        Ok(self.inputs.iter().map(|input| input.header.get().cloned().unwrap_or_default()).collect())
    }

    /// Their paths, with `-` for standard input.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().map(|input| input.path.as_path())
    }

    /// The paths of those that are files or standard input.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().filter(|input| !input.is_given()).map(|input| input.path.as_path())
    }

    /// Keeps a copy of each input that could not be read twice.
    pub fn spool(&mut self) -> Result<()> {
        self.inputs.iter_mut().try_for_each(|input| input.spool().about(input.name()))
    }

    /// Starts a pass over every document, which passes over broken items and files in silence.
    pub fn pass<'a>(&'a self, stage: &'a Stage<'a>) -> Pass<'a> {
        Pass::new(self, stage, false)
    }

    /// Starts the one pass of a job that reports them.
    pub fn reporting_pass<'a>(&'a self, stage: &'a Stage<'a>) -> Pass<'a> {
        if !self.passed_over.is_empty() {
            let what = "recordings, pictures, other programs' side files, deleted mail, results of earlier runs or labelled copies";
            stage.observer.advice(format!("Passed over as {what}: {}.", some_of(&self.passed_over)).into());
        }
        Pass::new(self, stage, true)
    }
}
