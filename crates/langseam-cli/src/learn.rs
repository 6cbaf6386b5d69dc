//! Gets a command its model: from a file, from the built-in profiles, or by a first pass over the inputs.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};
use langseam::{Error, Languages, Model, Note, Options, Sample};
use langseam_formats::{Compression, find_label, long_code, same_label, unpacked};

use crate::console::Console;
use crate::corrections::Corrections;
use crate::flags::{Learning, Modelling, Reading};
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
    if !flags.learns() {
        let model = ready_made(flags, reading, inputs, console)?;
        return corrections.apply(inputs, model, None, console);
    }
    let options = options(&flags.learning, reading, inputs, console)?;
    inputs.spool()?;
    let sample = sample(inputs, options.seed, console, false)?;
    let model = merged(learn(&sample, &options, reading.threads(), console)?, flags)?;
    corrections.apply(inputs, model, Some(&sample), console)
}

/// The model to save. `inputs` are read only if it is learnt, and only once unless there are corrections.
pub(crate) fn train(
    inputs: &mut Inputs,
    flags: &Modelling,
    reading: &Reading,
    console: &Console,
) -> Result<Model> {
    if !flags.learns() {
        if !flags.correcting.corrections.is_empty() {
            bail!(Usage(
                "a model keeps --corrections only by learning from them; learn from the text again".into()
            ));
        }
        return ready_made(flags, reading, inputs, console);
    }
    let options = options(&flags.learning, reading, inputs, console)?;
    let corrections = Corrections::read(&flags.correcting.corrections, inputs, reading.encoding, console)?;
    let sample = sample(inputs, options.seed, console, true)?;
    let model = merged(learn(&sample, &options, reading.threads(), console)?, flags)?;
    corrections.apply(inputs, model, Some(&sample), console)
}

/// Shows the summary of a model that is new to the user, or that labels nothing and so needs its advice.
pub(crate) fn summarise(model: &Model, flags: &Modelling, console: &Console) {
    if flags.model.is_none()
        || !flags.merge.is_empty()
        || model.summary().notes.contains(&Note::TooLittleText)
    {
        console.summary(model.summary());
    }
}

/// The model of `--model` or of `--no-learning`.
fn ready_made(flags: &Modelling, reading: &Reading, inputs: &Inputs, console: &Console) -> Result<Model> {
    if let Some(path) = &flags.model {
        return merged(flags.loaded.clone().map_or_else(|| load(path), Ok)?, flags);
    }
    if matches!(flags.learning.languages, Some(Languages::Count(_))) {
        bail!(Usage(
            "--no-learning cannot find a count of languages; give --languages their codes, or leave it out"
                .into()
        ));
    }
    if !flags.learning.in_memory.is_empty() {
        bail!(Usage(
            "--no-learning takes no --words, --sample or --labels; leave out one or the other".into()
        ));
    }
    Model::builtin(&options(&flags.learning, reading, inputs, console)?).map_err(failure)
}

/// The model after each `--merge` in turn.
fn merged(model: Model, flags: &Modelling) -> Result<Model> {
    flags.merge.iter().try_fold(model, |model, merge| {
        let codes: Vec<_> = model.summary().classes.iter().map(|class| class.code.clone()).collect();
        // The library goes by a label's spelling, and `spa` is to find the class `es`.
        let spelt = |label| find_label(&codes, label).map_or(label, |at| &codes[at]).to_owned();
        let twin = codes.iter().find(|code| same_label(code, &merge.into));
        let from: Vec<_> = merge.from.iter().chain(twin).map(|label| spelt(label)).collect();
        model.merged(&from, &merge.into).map_err(failure)
    })
}

/// Options that the library refuses are bad usage.
fn failure(error: Error) -> anyhow::Error {
    match error {
        Error::Options(problem) => Usage(problem).into(),
        error => error.into(),
    }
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
        if let Some(code) = flags.exclude.iter().find(|code| codes.iter().any(|told| same_label(told, code)))
        {
            bail!(Usage(format!("`{code}` is in both --languages and --exclude; take it out of one")));
        }
    }
    for code in flags.exclude.iter().filter(|code| long_code(code).is_none()) {
        console.note(&format!(
            "`{code}` is no ISO 639 code, so it excludes nothing; `langseam languages` lists the codes."
        ));
    }
    Ok(Options {
        languages: flags.languages.clone().unwrap_or_default(),
        exclude: flags.exclude.clone(),
        method: method::chosen(flags)?,
        hints: hints::read(flags, reading)?,
        builtin: !flags.no_builtin,
        seed: flags.seed.unwrap_or_default(),
    })
}

/// Catches slips that would give words to the wrong language: `-l en es`, `-l en,sp` and `-l en-es`.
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
    for (tag, (code, subtag)) in codes.iter().filter_map(|tag| Some((tag, tag.split_once('-')?))) {
        // A region is usually written in capitals.
        if subtag.bytes().all(|byte| byte.is_ascii_lowercase()) && long_code(subtag).is_some() {
            console.note(&format!(
                "`{tag}` is taken as one language's tag; for two languages, write {code},{subtag}."
            ));
        }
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
    learnt.map_err(failure)
}

/// Runs `work` with so many threads for its parallel parts, the calling one among them.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    let pool = || rayon::ThreadPoolBuilder::new().num_threads(threads);
    // A thread joins a pool for good, so a second command in one process gets a pool without it.
    let pool = pool().use_current_thread().build().or_else(|_| pool().build());
    Ok(pool.context("cannot start threads; pass --threads 1")?.install(work))
}
