//! Gets a job its model: from a file, from the built-in profiles, or by a first pass over the inputs.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use langseam_core::code::{find_label, long_code, same_label};
use langseam_core::{Model, Note, Options, Sample, Setting};
use langseam_formats::{Compression, decompressed};

use super::{Job, declared, hints};
use crate::error::{About, Result, misuse};
use crate::output::{Destination, Output};
use crate::own_files::OutputKind;
use crate::parallel::on_threads;
use crate::settings::Source;

/// No more of a compressed model is unpacked. Real ones have some tens of megabytes.
const MAX_MODEL_BYTES: u64 = 1 << 30;

/// Opens a model file, which is compressed if its name says so.
pub fn load_model(path: &Path) -> Result<Model> {
    let unpack = || -> Result<Model> {
        if Compression::split(path).0.is_none() {
            return Ok(Model::load(path)?);
        }
        let mut bytes = Vec::new();
        decompressed(Box::new(File::open(path)?), path)?.take(MAX_MODEL_BYTES).read_to_end(&mut bytes)?;
        Ok(Model::from_bytes(&bytes)?)
    };
    unpack().about(path.display())
}

/// Writes a model file atomically, compressed if its name says so.
pub fn save_model(model: &Model, output: &Output) -> Result<()> {
    let is_model = |path: &Path| OutputKind::of(path) == Some(OutputKind::Model);
    Destination::new(output, [], OutputKind::Model.name(), is_model)?.write(&model.to_bytes())
}

impl Job {
    /// Learns a model. The inputs are read once, or twice with corrections; with a model in the settings or no
    /// learning, they are not read.
    pub fn train(mut self) -> Result<Model> {
        if !self.settings.learns() && !self.settings.modelling.corrections.is_empty() {
            misuse![
                "a model keeps ",
                Setting::Corrections,
                " only by learning from them; learn from the text again"
            ];
        }
        let model = self.make_model(true)?;
        if self.settings.modelling.model.is_none() {
            self.observer.summary(model.summary());
        }
        Ok(model)
    }

    /// The model to label the inputs with. They can still be read afterwards, and then carry their corrections.
    pub(super) fn model(&mut self) -> Result<Model> {
        self.make_model(false)
    }

    /// Broken items are reported while learning only if that is the job's `only_pass`.
    fn make_model(&mut self, only_pass: bool) -> Result<Model> {
        // These are read first, so that a slip in them costs no wait.
        let corrections = self.read_corrections()?;
        let mut sample = None;
        let model = match &self.settings.modelling.model {
            Some(Source::File(path)) => load_model(path)?,
            Some(Source::Given(model)) => model.clone(),
            None if self.settings.learning.no_learning => {
                declared::builtin(self.declared_languages(), &self.options()?)?
            }
            None => {
                let options = self.options()?;
                if !only_pass {
                    self.inputs.spool()?;
                }
                let sample = sample.insert(self.sample(options.seed, only_pass)?);
                declared::learn(self.declared_languages(), &options, |options| {
                    let stage = self.stage("Learning");
                    Ok(on_threads(self.threads, || {
                        Model::learn(sample, options, |done| stage.fraction(done))
                    })??)
                })?
            }
        };
        self.apply_corrections(corrections, self.merged(model)?, sample.as_ref())
    }

    fn sample(&self, seed: u64, reports: bool) -> Result<Sample> {
        let (mut sample, stage) = (Sample::new(seed), self.stage("Reading"));
        let pass = if reports { self.inputs.reporting_pass(&stage) } else { self.inputs.pass(&stage) };
        pass.for_each(|document| sample.add(document.passage()))?;
        Ok(sample)
    }

    /// Shows the summary of a model that is new to the user, or that labels nothing and so needs its advice.
    pub(super) fn summarise(&self, model: &Model) {
        let settings = &self.settings.modelling;
        let is_new = settings.model.is_none() || !settings.merge.is_empty();
        if is_new || model.summary().notes.contains(&Note::TooLittleText) {
            self.observer.summary(model.summary());
        }
    }

    /// The model after each merge in turn.
    fn merged(&self, model: Model) -> Result<Model> {
        self.settings.modelling.merge.iter().try_fold(model, |model, merge| {
            let codes: Vec<_> = model.summary().classes.iter().map(|class| class.code.clone()).collect();
            // The model goes by a label's spelling, and `spa` is to find the class `es`.
            let spelt = |label| find_label(&codes, label).map_or(label, |at| &codes[at]).to_owned();
            let twin = codes.iter().find(|code| same_label(code, &merge.into));
            let from: Vec<_> = merge.from.iter().chain(twin).map(|label| spelt(label)).collect();
            Ok(model.merged(&from, &merge.into)?)
        })
    }

    /// The learner's options, with the hints' files read.
    fn options(&self) -> Result<Options> {
        let settings = &self.settings.learning;
        let exclude: Vec<_> = settings.exclude.iter().map(|code| code.trim().to_owned()).collect();
        let advise = |advice: String| self.observer.advice(advice.into());
        for code in exclude.iter().filter(|code| long_code(code).is_none()) {
            advise(format!("`{code}` is no ISO 639 code, so it excludes nothing."));
        }
        for code in settings.codes().iter().filter(|code| long_code(code).is_none()) {
            advise(format!("`{code}` is no ISO 639 code, so its language is learnt from the text alone."));
        }
        for (tag, (code, subtag)) in
            settings.codes().iter().filter_map(|tag| Some((tag, tag.split_once('-')?)))
        {
            // A region is usually written in capitals, so `en-es` is a slip.
            if subtag.bytes().all(|byte| byte.is_ascii_lowercase()) && long_code(subtag).is_some() {
                advise(format!(
                    "`{tag}` is taken as one language's tag; for two languages, write {code},{subtag}."
                ));
            }
        }
        Ok(Options {
            languages: settings.languages.clone().unwrap_or_default(),
            exclude,
            method: settings.method()?,
            hints: hints::read(settings, &self.settings.reading)?,
            builtin: !settings.no_builtin,
            seed: settings.seed.unwrap_or_default(),
        })
    }
}
