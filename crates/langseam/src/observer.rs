//! What a job tells its caller while it runs. The library itself prints nothing.

use std::io;
use std::path::Path;

use langseam_core::{Message, Summary};

use crate::JobError;

/// A note on thousands of files would bury the summary.
const NAMED_FILES: usize = 3;

/// Gets a job's messages and progress, and can cancel it. `()` takes every default.
#[allow(unused_variables)]
pub trait Observer: Send + Sync {
    /// A broken record, or an unreadable file among several. With `Ok` the job goes on without it; by default the
    /// job fails, so that nothing is lost unnoticed.
    fn problem(&self, problem: JobError) -> Result<(), JobError> {
        Err(problem)
    }

    /// Something that the user should know about the result.
    fn advice(&self, advice: Message) {}

    /// A step that went as it should.
    fn status(&self, status: Message) {}

    /// The summary of a model that is new to the user.
    fn summary(&self, summary: &Summary) {
        summary.notes.iter().for_each(|note| self.advice(note.message()));
    }

    /// How far a stage has come; `None` when it ends.
    fn progress(&self, progress: Option<Progress>) {}

    /// Whether the job should end soon: by an error or, while it learns, by unwinding without a message.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Observer for () {}

/// How far one stage of a job has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The stage, such as `Reading` or `Learning`.
    pub stage: &'static str,
    /// How much is done: bytes, or in learning thousandths.
    pub done: u64,
    /// How much there is; unknown for a pipe.
    pub total: Option<u64>,
}

/// Reports the progress of one stage, and its end when it is dropped.
pub(crate) struct Stage<'a> {
    pub observer: &'a dyn Observer,
    /// `None` for a stage that shows no progress.
    pub name: Option<&'static str>,
}

impl<'a> Stage<'a> {
    pub fn new(observer: &'a dyn Observer, name: &'static str) -> Self {
        Self { observer, name: Some(name) }
    }

    /// Fails once the job has been cancelled.
    pub fn advance(&self, done: u64, total: Option<u64>) -> io::Result<()> {
        self.observer.progress(self.name.map(|stage| Progress { stage, done, total }));
        if self.observer.is_cancelled() { Err(io::Error::other("cancelled")) } else { Ok(()) }
    }

    /// The same for learning, which has no way to return an error.
    pub fn fraction(&self, done: f32) {
        if let Err(cancelled) = self.advance((done * 1000.0) as u64, Some(1000)) {
            std::panic::resume_unwind(Box::new(cancelled));
        }
    }
}

impl Drop for Stage<'_> {
    fn drop(&mut self) {
        self.observer.progress(None);
    }
}

/// The first few of these files, and how many more there are.
pub(crate) fn some_of(files: &[impl AsRef<Path>]) -> String {
    let mut names: Vec<_> =
        files.iter().take(NAMED_FILES).map(|path| path.as_ref().display().to_string()).collect();
    if files.len() > NAMED_FILES {
        names.push(format!("and {} more", files.len() - NAMED_FILES));
    }
    names.join(", ")
}
