//! Labels chunks on several threads, without the interpreter's lock.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use langseam::{Fix, JobError, Passage, Tagger, ordered_map, thread_count};
use pyo3::prelude::*;

use crate::chunk::{CHUNK_BYTES, Chunk, ROW_BYTES};
use crate::error::raised;
use crate::labels::{Labels, Wanted};
use crate::taggers::Taggers;

type Result<T> = std::result::Result<T, JobError>;

/// How often Ctrl-C is looked for. Each look may have to wait for the interpreter's lock.
pub(crate) const SIGNAL_PERIOD: Duration = Duration::from_millis(50);

/// A longer text is shared among the threads.
const LONG_BYTES: usize = 4 * CHUNK_BYTES;

/// A person's corrections, by the index of their text.
pub(crate) type Fixes = BTreeMap<usize, Vec<Fix>>;

/// What a thread takes at a time.
enum Task<'a> {
    Rows(&'a Chunk, Range<usize>),
    /// The bytes of a long text from one cut in its context to the next.
    Piece(&'a str, Range<usize>),
}

enum Done<T> {
    Rows(T),
    Piece(Labels),
}

pub(crate) struct Labelling<'a, F> {
    pub fixes: &'a Fixes,
    pub model: &'a Taggers,
    pub wanted: Wanted,
    /// Turns the labels of some consecutive texts into a result.
    pub finish: F,
}

impl<T: Send, F: Fn(&mut Labels, &[Option<&str>]) -> Result<T> + Sync> Labelling<'_, F> {
    /// The results, in order.
    pub fn run(&self, py: Python<'_>, chunks: &[Arc<Chunk>], threads: Option<usize>) -> PyResult<Vec<T>> {
        let tasks = self.tasks(chunks).map_err(raised)?;
        let threads =
            if tasks.len() > 1 { thread_count(threads).map_err(raised)?.min(tasks.len()) } else { 1 };
        let mut taggers = self.model.lend(py, threads);
        let results = py.detach(|| self.share(&tasks, &mut taggers));
        self.model.take_back(py, taggers);
        results
    }

    fn tasks<'a>(&self, chunks: &'a [Arc<Chunk>]) -> Result<Vec<Task<'a>>> {
        let mut tasks = Vec::new();
        for chunk in chunks {
            let (mut start, mut weight) = (0, 0);
            for row in 0..chunk.rows() {
                let bytes = chunk.strings.get(row).map_or(0, <[u8]>::len);
                let is_cut = bytes > LONG_BYTES
                    && chunk.details(row).is_none_or(|details| details.tokens.is_none())
                    && !self.fixes.contains_key(&(chunk.first + row));
                if is_cut || weight >= CHUNK_BYTES {
                    tasks.extend((start < row).then_some(Task::Rows(chunk, start..row)));
                    (start, weight) = (row, 0);
                }
                if is_cut {
                    let (text, mut done) = (chunk.text(row)?.unwrap_or_default(), 0);
                    while done < text.len() {
                        let end =
                            Passage::text(&text[done..]).first_cut().map_or(text.len(), |cut| done + cut);
                        tasks.push(Task::Piece(text, done..end));
                        done = end;
                    }
                    start += 1;
                } else {
                    weight += bytes + ROW_BYTES;
                }
            }
            tasks.extend((start < chunk.rows()).then_some(Task::Rows(chunk, start..chunk.rows())));
        }
        Ok(tasks)
    }

    /// Does the tasks on a thread for each tagger, this one among them.
    fn share(&self, tasks: &[Task<'_>], taggers: &mut [Tagger]) -> PyResult<Vec<T>> {
        let (mut results, mut long, mut rest) = (Vec::new(), Labels::default(), tasks.iter());
        // Only the calling thread, which is the first, can look for Ctrl-C.
        let worker = |(number, tagger)| (tagger, Labels::default(), (number == 0).then(Instant::now));
        ordered_map(
            taggers.iter_mut().enumerate().map(worker),
            |_| rest.next().map(|value| langseam::Task { value, is_last: rest.len() == 0, is_large: false }),
            |(tagger, labels, checked), task, done: &mut Option<PyResult<Done<T>>>| {
                let mut result = self.label(task, tagger, labels).map_err(raised);
                if checked.is_some_and(|checked: Instant| checked.elapsed() > SIGNAL_PERIOD) {
                    result = Python::attach(|py| py.check_signals()).and(result);
                    *checked = Some(Instant::now());
                }
                *done = Some(result);
            },
            |task, done| {
                match done.take().expect("the task was mapped")? {
                    Done::Rows(result) => results.push(result),
                    Done::Piece(piece) => long.append(&piece),
                }
                if let Task::Piece(text, bytes) = task
                    && bytes.end == text.len()
                {
                    self.close(&mut long, text);
                    results.push((self.finish)(&mut long, &[Some(text)]).map_err(raised)?);
                    long.clear();
                }
                PyResult::Ok(())
            },
        )?;
        Ok(results)
    }

    #[inline]
    fn close(&self, labels: &mut Labels, text: &str) {
        labels.close(text.len());
        if self.wanted.languages {
            labels.identify(&self.model.model);
        }
    }

    fn label(&self, task: &Task<'_>, tagger: &mut Tagger, labels: &mut Labels) -> Result<Done<T>> {
        labels.clear();
        let (chunk, rows) = match task {
            Task::Rows(chunk, rows) => (chunk, rows.clone()),
            Task::Piece(text, bytes) => {
                labels.add(tagger.tag(&text[bytes.clone()]), bytes.start, self.wanted);
                return Ok(Done::Piece(labels.to_exact()));
            }
        };
        let mut texts = Vec::with_capacity(rows.len());
        for row in rows.clone() {
            texts.push(chunk.text(row)?);
        }
        let passages = rows.zip(&texts).map(|(row, text)| {
            let text = text.unwrap_or_default();
            let passage = chunk
                .details(row)
                .map_or(Passage::text(text), |details| details.document("", text).passage());
            self.fixes.get(&(chunk.first + row)).map_or(passage, |fixes| passage.with_fixes(fixes))
        });
        for tagged in tagger.tag_batch(passages) {
            labels.add(tagged, 0, self.wanted);
            self.close(labels, tagged.text());
        }
        (self.finish)(labels, &texts).map(Done::Rows)
    }
}
