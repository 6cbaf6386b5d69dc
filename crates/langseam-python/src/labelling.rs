//! Labels chunks on several threads, without the interpreter's lock.

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use langseam::{Fix, Passage, Tagger};
use langseam_cli::call::threads_or_cores;
use pyo3::prelude::*;

use crate::chunk::{CHUNK_BYTES, Chunk, ROW_BYTES};
use crate::error::raised;
use crate::labels::Labels;
use crate::model::Model;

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
    pub with_tokens: bool,
    /// Turns the labels of some consecutive texts into a result.
    pub finish: F,
}

impl<T: Send, F: Fn(&mut Labels, &[Option<&str>]) -> Result<T> + Sync> Labelling<'_, F> {
    /// The results, in order.
    pub fn run(
        &self,
        py: Python<'_>,
        model: &Model,
        chunks: &[Arc<Chunk>],
        threads: Option<u16>,
    ) -> PyResult<Vec<T>> {
        let tasks = self.tasks(chunks).map_err(raised)?;
        let threads = if tasks.len() > 1 { threads_or_cores(threads).min(tasks.len()) } else { 1 };
        let mut taggers = model.lend_taggers(py, threads);
        let results = py.detach(|| self.join(&tasks, self.share(&tasks, &mut taggers)?).map_err(raised));
        model.keep_taggers(py, taggers);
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
    fn share(&self, tasks: &[Task<'_>], taggers: &mut [Tagger]) -> PyResult<Vec<Done<T>>> {
        let next = AtomicUsize::new(0);
        let work = |tagger: &mut Tagger, checks_signals: bool| {
            let (mut done, mut labels, mut checked) = (Vec::new(), Labels::default(), Instant::now());
            loop {
                let number = next.fetch_add(1, Ordering::Relaxed);
                let Some(task) = tasks.get(number) else { return done };
                let mut result = self.label(task, tagger, &mut labels).map_err(raised);
                if checks_signals && checked.elapsed() > SIGNAL_PERIOD {
                    result = Python::attach(|py| py.check_signals()).and(result);
                    checked = Instant::now();
                }
                if result.is_err() {
                    next.store(tasks.len(), Ordering::Relaxed);
                }
                done.push((number, result));
            }
        };
        let (own, others) = taggers.split_first_mut().expect("there is a tagger");
        let mut done = thread::scope(|scope| {
            // If the system has no thread to spare, those that run do the work.
            let start = |tagger| thread::Builder::new().spawn_scoped(scope, || work(tagger, false)).ok();
            let workers: Vec<_> = others.iter_mut().filter_map(start).collect();
            let mut done = work(own, true);
            for worker in workers {
                done.extend(worker.join().unwrap_or_else(|panic| resume_unwind(panic)));
            }
            done
        });
        done.sort_unstable_by_key(|&(number, _)| number);
        done.into_iter().map(|(_, result)| result).collect()
    }

    fn label(&self, task: &Task<'_>, tagger: &mut Tagger, labels: &mut Labels) -> Result<Done<T>> {
        labels.clear();
        let (chunk, rows) = match task {
            Task::Rows(chunk, rows) => (chunk, rows.clone()),
            Task::Piece(text, bytes) => {
                labels.add(tagger.tag(&text[bytes.clone()]), bytes.start, self.with_tokens);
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
            labels.add(tagged, 0, self.with_tokens);
            labels.close(tagged.text().len());
        }
        (self.finish)(labels, &texts).map(Done::Rows)
    }

    /// Finishes the long texts.
    fn join(&self, tasks: &[Task<'_>], done: Vec<Done<T>>) -> Result<Vec<T>> {
        let (mut results, mut long) = (Vec::new(), Labels::default());
        for (task, done) in tasks.iter().zip(done) {
            match done {
                Done::Rows(result) => results.push(result),
                Done::Piece(piece) => long.append(&piece),
            }
            if let Task::Piece(text, bytes) = task
                && bytes.end == text.len()
            {
                long.close(text.len());
                results.push((self.finish)(&mut long, &[Some(text)])?);
                long.clear();
            }
        }
        Ok(results)
    }
}
