//! Gets a command its model: from a file, or by a first pass over the inputs.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};
use langseam::{Error, Languages, Model, Options, Sample};
use langseam_formats::{Compression, long_code, unpacked};

use crate::console::Console;
use crate::corrections::Corrections;
use crate::flags::{Correcting, Learning, Modelling, Reading};
use crate::input::Inputs;
use crate::{Usage, hints, method};

/// No more of a compressed model is unpacked. Real ones have some tens of megabytes.
const MAX_MODEL_BYTES: u64 = 1 << 30;

/// The model to label `inputs` with. They can still be read afterwards, and then carry their corrections.
pub(crate) fn model(
    inputs: &mut Inputs,
    flags: &Modelling,
    reading: &Reading,
    console: &Console,
) -> Result<Model> {
    let corrections = Corrections::read(&flags.correcting.corrections, inputs, reading.encoding, console)?;
    if let Some(path) = &flags.model {
        let model = flags.loaded.clone().map_or_else(|| load(path), Ok)?;
        return corrections.apply(inputs, model, None, console);
    }
    let options = options(&flags.learning, reading, inputs, console)?;
    inputs.spool()?;
    let sample = sample(inputs, options.seed, console, false)?;
    corrections.apply(inputs, learn(&sample, &options, reading.threads(), console)?, Some(&sample), console)
}

/// Learns from `inputs`, which are read only once unless there are corrections.
pub(crate) fn train(
    inputs: &mut Inputs,
    learning: &Learning,
    correcting: &Correcting,
    reading: &Reading,
    console: &Console,
) -> Result<Model> {
    let options = options(learning, reading, inputs, console)?;
    let corrections = Corrections::read(&correcting.corrections, inputs, reading.encoding, console)?;
    let sample = sample(inputs, options.seed, console, true)?;
    corrections.apply(inputs, learn(&sample, &options, reading.threads(), console)?, Some(&sample), console)
}

/// Loads a model, which `train` compresses if its name says so.
pub fn load(path: &Path) -> Result<Model> {
    unpack(path).with_context(|| path.display().to_string())
}

fn unpack(path: &Path) -> Result<Model> {
    if Compression::split(path).0.is_none() {
        return Ok(Model::load(path)?);
    }
    let mut bytes = Vec::new();
    unpacked(Box::new(File::open(path)?), path)?.take(MAX_MODEL_BYTES).read_to_end(&mut bytes)?;
    Ok(Model::from_bytes(&bytes)?)
}

/// The library's options for these flags, with the hints' files read.
pub(crate) fn options(
    flags: &Learning,
    reading: &Reading,
    inputs: &Inputs,
    console: &Console,
) -> Result<Options> {
    if let Some(Languages::Codes(codes)) = &flags.languages {
        check_codes(codes, inputs, console)?;
    }
    Ok(Options {
        languages: flags.languages.clone().unwrap_or_default(),
        method: method::chosen(flags)?,
        hints: hints::read(flags, reading)?,
        builtin: !flags.no_builtin,
        seed: flags.seed.unwrap_or_default(),
    })
}

/// Catches two slips that would give every word to the wrong language: `-l en es` and `-l en,sp`.
fn check_codes(codes: &[String], inputs: &Inputs, console: &Console) -> Result<()> {
    let mut missing =
        inputs.paths().filter_map(|path| path.to_str().filter(|name| name.len() <= 3 && !path.exists()));
    if let Some(code) = missing.find(|name| long_code(name).is_some()) {
        let codes = codes.join(",");
        bail!(Usage(format!("there is no file `{code}`; join languages by commas, as in -l {codes},{code}")));
    }
    for code in codes.iter().filter(|code| long_code(code).is_none()) {
        console.note(&format!(
            "`{code}` is no ISO 639 code, so its language is learnt from the text alone; `langseam languages` lists \
             the codes that have a profile."
        ));
    }
    Ok(())
}

/// Reads the inputs once. Broken items are reported only if this is the `only_pass`.
pub(crate) fn sample(inputs: &Inputs, seed: u64, console: &Console, only_pass: bool) -> Result<Sample> {
    let mut sample = Sample::new(seed);
    let progress = console.progress("Reading", true);
    inputs
        .pass(only_pass.then_some(console), &progress)
        .for_each(|document| sample.add(document.passage()))?;
    Ok(sample)
}

pub(crate) fn learn(sample: &Sample, options: &Options, threads: usize, console: &Console) -> Result<Model> {
    let progress = console.progress("Learning", true);
    let learnt = on_threads(threads, || Model::learn(sample, options, |done| progress.fraction(done)))?;
    learnt.map_err(|error| match error {
        Error::Options(problem) => Usage(problem).into(),
        error => error.into(),
    })
}

/// Runs `work` with so many threads for its parallel parts, the calling one among them.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    let pool = || rayon::ThreadPoolBuilder::new().num_threads(threads);
    // A thread joins a pool for good, so a second command in one process gets a pool without it.
    let pool = pool().use_current_thread().build().or_else(|_| pool().build());
    Ok(pool.context("cannot start threads; pass --threads 1")?.install(work))
}
