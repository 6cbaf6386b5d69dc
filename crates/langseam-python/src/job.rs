//! Runs the library's jobs beside the interpreter, which stays free for other threads and for Ctrl-C.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use langseam::formats::Document as Piece;
use langseam::{Job, JobError, Message, Observer, OutputKind, Source};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;
use serde::Serialize;

use crate::chunk::{Chunk, Chunker, Corpus, Supply, hold};
use crate::document;
use crate::error::{Error, advise, raised};
use crate::input::Input;
use crate::labelling::{Fixes, SIGNAL_PERIOD};
use crate::options::Options;
use crate::taggers::Taggers;
use crate::text::Details;

type Result<T> = std::result::Result<T, JobError>;

/// How many chunks of an iterable may wait to be sampled.
const CHUNKS_AHEAD: usize = 4;

/// Keeps a job's problems and advice until they can be raised as warnings.
#[derive(Default)]
struct Warnings {
    messages: Mutex<Vec<Message>>,
    cancelled: AtomicBool,
}

impl Observer for Warnings {
    fn problem(&self, problem: JobError) -> Result<()> {
        self.advice(problem.message().clone());
        Ok(())
    }

    fn advice(&self, advice: Message) {
        self.messages.lock().unwrap_or_else(PoisonError::into_inner).push(advice);
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

enum Inputs {
    Files(Vec<PathBuf>),
    Texts(Supply),
}

/// A job on a thread of its own. Dropping it cancels the job, without waiting for that.
struct Running<T> {
    warnings: Arc<Warnings>,
    result: Receiver<thread::Result<Result<T>>>,
}

impl<T: Send + 'static> Running<T> {
    fn start(
        inputs: Inputs,
        options: Options,
        work: impl FnOnce(Job) -> Result<T> + Send + 'static,
    ) -> PyResult<Self> {
        let (warnings, (sender, result)) = (Arc::<Warnings>::default(), mpsc::channel());
        let observer: Arc<dyn Observer> = warnings.clone();
        let inputs: Vec<_> = match inputs {
            Inputs::Files(paths) if paths.is_empty() => {
                return Err(PyValueError::new_err("no file is named"));
            }
            Inputs::Files(paths) => paths.into_iter().map(langseam::Input::Path).collect(),
            Inputs::Texts(chunks) => {
                options.check_for_texts()?;
                vec![langseam::Input::Documents(Arc::new(Corpus { chunks, observer: observer.clone() }))]
            }
        };
        // Inside a pool of its own, no work can reach rayon's global one, whose threads a fork would lose.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        let pool = pool.map_err(|error| PyOSError::new_err(format!("cannot start a thread: {error}")))?;
        let run = move || work(Job::new(inputs, options.settings)?.observed_by(observer));
        pool.spawn(move || _ = sender.send(catch_unwind(AssertUnwindSafe(run))));
        Ok(Self { warnings, result })
    }

    fn wait(mut self, py: Python<'_>) -> PyResult<T> {
        let result = loop {
            let result = &mut self.result;
            match py.detach(move || result.recv_timeout(SIGNAL_PERIOD)) {
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                sent => break sent.expect("a job sends its result"),
            }
        };
        let messages =
            std::mem::take(&mut *self.warnings.messages.lock().unwrap_or_else(PoisonError::into_inner));
        messages.iter().try_for_each(|message| advise(py, message))?;
        result.unwrap_or_else(|panic| resume_unwind(panic)).map_err(raised)
    }
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.warnings.cancelled.store(true, Ordering::Relaxed);
    }
}

/// Does `work`, which may read its input more than once.
pub(crate) fn call<T: Send + 'static>(
    py: Python<'_>,
    input: Input<'_>,
    options: Options,
    work: impl FnOnce(Job) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let inputs = match input {
        Input::Files(paths) => Inputs::Files(paths),
        Input::Texts { chunks, .. } => Inputs::Texts(Supply::Held(hold(py, chunks)?)),
    };
    Running::start(inputs, options, work)?.wait(py)
}

pub(crate) fn train(py: Python<'_>, input: Input<'_>, options: Options) -> PyResult<langseam::Model> {
    let chunks = match input {
        Input::Texts { chunks, .. } if options.settings.modelling.corrections.is_empty() => chunks,
        input => return call(py, input, options, Job::train),
    };
    // An iterable may be tied to its thread, as a database's cursor is, so this one reads it.
    let (sender, receiver) = mpsc::sync_channel(CHUNKS_AHEAD);
    let job = Running::start(Inputs::Texts(Supply::Streamed(Mutex::new(receiver))), options, Job::train)?;
    for chunk in chunks {
        let chunk = py.check_signals().and(chunk)?;
        if py.detach(|| sender.send(chunk).is_err()) {
            break;
        }
    }
    drop(sender);
    job.wait(py)
}

/// The model of options that learn nothing.
pub(crate) fn ready_made(py: Python<'_>, options: Options) -> PyResult<langseam::Model> {
    Running::start(Inputs::Texts(Supply::Held(Vec::new())), options, Job::train)?.wait(py)
}

/// The report's page, unless the options name a file for it.
pub(crate) fn report(py: Python<'_>, input: Input<'_>, options: Options) -> PyResult<Option<String>> {
    let (output, text) = (options.output.clone(), !options.no_text);
    let (destination, page) = call(py, input, options, move |job| {
        let destination = output.path.is_some().then(|| job.destination(&output, OutputKind::Report));
        Ok((destination.transpose()?, job.report(text)?))
    })?;
    match destination {
        Some(destination) => py.detach(|| destination.write(page.as_bytes())).map(|()| None).map_err(raised),
        None => Ok(Some(page)),
    }
}

/// Labels `input` with `model`, or else with one that is learnt from it.
pub(crate) fn segment<'py>(
    py: Python<'py>,
    input: Input<'py>,
    options: Options,
    model: Option<&Taggers>,
) -> PyResult<Bound<'py, PyAny>> {
    let single = matches!(input, Input::Texts { single: true, .. });
    let (documents, _) = documents(py, input, options, model)?;
    if single { documents.get_item(0) } else { Ok(documents.into_any()) }
}

/// The same as a list, and the model that labelled them.
pub(crate) fn documents<'py>(
    py: Python<'py>,
    input: Input<'py>,
    mut options: Options,
    model: Option<&Taggers>,
) -> PyResult<(Bound<'py, PyList>, langseam::Model)> {
    let modelling = &mut options.settings.modelling;
    let (threads, corrects) = (options.settings.reading.threads, !modelling.corrections.is_empty());
    // Corrections may add languages to a model.
    let needs_own_model = model.is_none() || corrects || !modelling.merge.is_empty();
    modelling.model = model.map(|taggers| Source::Given(taggers.model.clone()));
    let (chunks, learnt, fixes) = match input {
        Input::Files(paths) => {
            let (learnt, chunks, fixes) =
                Running::start(Inputs::Files(paths), options, read_files)?.wait(py)?;
            (chunks, Some(learnt), fixes)
        }
        Input::Texts { chunks, .. } => {
            let chunks = hold(py, chunks)?;
            let source = Inputs::Texts(Supply::Held(chunks.clone()));
            let (learnt, fixes) = if corrects {
                let held = chunks.clone();
                let (learnt, fixes) =
                    Running::start(source, options, move |job| find_fixes(job, &held))?.wait(py)?;
                (Some(learnt), fixes)
            } else if needs_own_model {
                (Some(Running::start(source, options, Job::train)?.wait(py)?), Fixes::new())
            } else {
                options.check_for_texts()?;
                (None, Fixes::new())
            };
            (chunks, learnt, fixes)
        }
    };
    let learnt = learnt.filter(|_| needs_own_model).map(Taggers::new);
    let model = learnt.as_ref().or(model).expect("a model is given or learnt");
    Ok((document::label(py, model, &chunks, &fixes, threads)?, model.model.clone()))
}

/// Reads the files' documents, with their pieces joined.
fn read_files(job: Job) -> Result<(langseam::Model, Vec<Arc<Chunk>>, Fixes)> {
    let (mut chunker, mut chunks, mut fixes) = (Chunker::default(), Vec::new(), Fixes::new());
    let (mut text, mut details) = (String::new(), Details::default());
    let model = job.read(|prefix, piece: &Piece<'_>| {
        // Such a document has only the comments above a file's first.
        if piece.id.is_empty() && piece.text.is_empty() {
            return;
        }
        for fix in piece.fixes {
            let fix = langseam::Fix { start: text.len() + fix.start, ..*fix };
            fixes.entry(chunker.count()).or_default().push(fix);
        }
        details.extend(piece, text.len());
        text.push_str(piece.text);
        if piece.piece.last {
            details.id = Some([prefix, piece.id].concat());
            chunker.push(Some(&text), Some(Arc::new(std::mem::take(&mut details))), None);
            text.clear();
            if chunker.is_full() {
                chunks.extend(chunker.take().map(Arc::new));
            }
        }
    })?;
    chunks.extend(chunker.take().map(Arc::new));
    Ok((model, chunks, fixes))
}

/// Finds the corrections' words in `chunks`, which are the job's input.
fn find_fixes(job: Job, chunks: &[Arc<Chunk>]) -> Result<(langseam::Model, Fixes)> {
    let mut present = chunks.iter().flat_map(|chunk| {
        (0..chunk.rows()).filter(|&row| chunk.strings.get(row).is_some()).map(|row| chunk.first + row)
    });
    let mut fixes = Fixes::new();
    let model = job.read(|_, document| {
        let index = present.next().filter(|_| !document.fixes.is_empty());
        fixes.extend(index.map(|index| (index, document.fixes.to_vec())));
    })?;
    Ok((model, fixes))
}

/// A value as the dicts and lists that the command's JSON would give.
pub(crate) fn from_json<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    let json = serde_json::to_string(value).map_err(|error| Error::new_err(error.to_string()))?;
    py.import("json")?.call_method1("loads", (json,))
}
