//! Runs the commands' work beside the interpreter, which stays free for other threads and for Ctrl-C.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::Result;
use langseam_cli::call::{Call, Source, Watch};
use langseam_formats::Document as Piece;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;
use serde::Serialize;

use crate::chunk::{Chunk, Chunker, Corpus, Supply};
use crate::document;
use crate::error::{advise, raised};
use crate::input::{Chunks, Input};
use crate::labelling::{Fixes, SIGNAL_PERIOD};
use crate::model::Model;
use crate::options::Options;
use crate::text::Details;

/// How many chunks of an iterable may wait to be sampled.
const CHUNKS_AHEAD: usize = 4;

/// Work on a thread of its own. Dropping it stops the work, without waiting for that.
struct Job<T> {
    watch: Arc<Watch>,
    result: Receiver<thread::Result<Result<T>>>,
}

impl<T: Send + 'static> Job<T> {
    fn start(
        source: impl FnOnce(Arc<Watch>) -> Source,
        options: Options,
        work: impl FnOnce(Call) -> Result<T> + Send + 'static,
    ) -> PyResult<Self> {
        let (watch, (sender, result)) = (Arc::<Watch>::default(), mpsc::channel());
        let Options { flags, hints, model, for_files, .. } = options;
        let source = source(watch.clone());
        if let Source::Documents(_) = source {
            refuse(for_files)?;
        }
        let call = Call { source, flags, model, hints, watch: watch.clone() };
        // Inside a pool of its own, no work can reach rayon's global one, whose threads a fork would lose.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        let pool = pool.map_err(|error| PyOSError::new_err(format!("cannot start a thread: {error}")))?;
        pool.spawn(move || _ = sender.send(catch_unwind(AssertUnwindSafe(|| work(call)))));
        Ok(Self { watch, result })
    }

    fn wait(mut self, py: Python<'_>) -> PyResult<T> {
        let result = loop {
            let result = &mut self.result;
            match py.detach(move || result.recv_timeout(SIGNAL_PERIOD)) {
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                sent => break sent.expect("a job sends its result"),
            }
        };
        self.watch.messages().iter().try_for_each(|message| advise(py, message))?;
        result.unwrap_or_else(|panic| resume_unwind(panic)).map_err(raised)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.watch.stop();
    }
}

fn refuse(for_files: Option<String>) -> PyResult<()> {
    for_files.map_or(Ok(()), |key| {
        Err(PyValueError::new_err(format!("`{key}` is for files; pass a pathlib.Path, or leave it out")))
    })
}

fn supplied(chunks: Supply) -> impl FnOnce(Arc<Watch>) -> Source {
    |watch| Source::Documents(Arc::new(Corpus { chunks, watch }))
}

pub(crate) fn hold(py: Python<'_>, chunks: Chunks<'_>) -> PyResult<Vec<Arc<Chunk>>> {
    chunks.map(|chunk| py.check_signals().and(chunk)).collect()
}

/// Does `work`, which may read its input more than once.
pub(crate) fn call<T: Send + 'static>(
    py: Python<'_>,
    input: Input<'_>,
    options: Options,
    work: fn(Call) -> Result<T>,
) -> PyResult<T> {
    match input {
        Input::Files(paths) => Job::start(|_| Source::Files(paths), options, work),
        Input::Texts { chunks, .. } => Job::start(supplied(Supply::Held(hold(py, chunks)?)), options, work),
    }?
    .wait(py)
}

pub(crate) fn train(py: Python<'_>, input: Input<'_>, options: Options) -> PyResult<langseam::Model> {
    let chunks = match input {
        Input::Texts { chunks, .. } if !options.corrects => chunks,
        input => return call(py, input, options, Call::train),
    };
    // An iterable may be tied to its thread, as a database's cursor is, so this one reads it.
    let (sender, receiver) = mpsc::sync_channel(CHUNKS_AHEAD);
    let job = Job::start(supplied(Supply::Streamed(Mutex::new(receiver))), options, Call::train)?;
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
    Job::start(supplied(Supply::Held(Vec::new())), options, Call::train)?.wait(py)
}

/// Labels `input` with `model`, or else with one that is learnt from it.
pub(crate) fn segment<'py>(
    py: Python<'py>,
    input: Input<'py>,
    mut options: Options,
    model: Option<&Model>,
) -> PyResult<Bound<'py, PyAny>> {
    let (threads, corrects) = (options.threads, options.corrects);
    // Corrections may add languages to a model.
    let needs_own_model = model.is_none() || corrects || options.merges;
    options.model = model.map(|model| model.model.clone());
    let (chunks, single, learnt, fixes) = match input {
        Input::Files(paths) => {
            let (learnt, chunks, fixes) =
                Job::start(|_| Source::Files(paths), options, read_files)?.wait(py)?;
            (chunks, false, Some(learnt), fixes)
        }
        Input::Texts { chunks, single } => {
            let chunks = hold(py, chunks)?;
            let source = supplied(Supply::Held(chunks.clone()));
            let (learnt, fixes) = if corrects {
                let held = chunks.clone();
                let (learnt, fixes) =
                    Job::start(source, options, move |call| find_fixes(call, &held))?.wait(py)?;
                (Some(learnt), fixes)
            } else if needs_own_model {
                (Some(Job::start(source, options, Call::train)?.wait(py)?), Fixes::new())
            } else {
                refuse(options.for_files)?;
                (None, Fixes::new())
            };
            (chunks, single, learnt, fixes)
        }
    };
    let learnt = learnt.filter(|_| needs_own_model).map(Model::new);
    let model = learnt.as_ref().or(model).expect("a model is given or learnt");
    let documents: Bound<'py, PyList> = document::label(py, model, &chunks, &fixes, threads)?;
    if single { documents.get_item(0) } else { Ok(documents.into_any()) }
}

/// Reads the files' documents, with their pieces joined.
fn read_files(call: Call) -> Result<(langseam::Model, Vec<Arc<Chunk>>, Fixes)> {
    let (mut chunker, mut chunks, mut fixes) = (Chunker::default(), Vec::new(), Fixes::new());
    let (mut text, mut details) = (String::new(), Details::default());
    let model = call.read(|prefix, piece: &Piece<'_>| {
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

/// Finds the corrections' words in `chunks`, which are the call's input.
fn find_fixes(call: Call, chunks: &[Arc<Chunk>]) -> Result<(langseam::Model, Fixes)> {
    let mut present = chunks.iter().flat_map(|chunk| {
        (0..chunk.rows()).filter(|&row| chunk.strings.get(row).is_some()).map(|row| chunk.first + row)
    });
    let mut fixes = Fixes::new();
    let model = call.read(|_, document| {
        let index = present.next().filter(|_| !document.fixes.is_empty());
        fixes.extend(index.map(|index| (index, document.fixes.to_vec())));
    })?;
    Ok((model, fixes))
}

/// A value as the dicts and lists that the command's JSON would give.
pub(crate) fn from_json<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    let json = serde_json::to_string(value).map_err(|error| raised(error.into()))?;
    py.import("json")?.call_method1("loads", (json,))
}
