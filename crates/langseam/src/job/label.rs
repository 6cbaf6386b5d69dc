//! Labels a stream of documents on several threads, in input order and bounded memory. Batches depend only on the
//! input, so the number of threads changes nothing.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use langseam_core::{Model, Tagged};
use langseam_formats::{Batch, Batcher};

use super::Job;
use crate::error::Result;
use crate::input::{Pass, Stop};
use crate::observer::Stage;
use crate::parallel::{Task, ordered_map};

/// A batch's documents, labelled.
pub(super) type Labelled<'a, 'b> = &'a mut dyn Iterator<Item = Tagged<'b>>;

/// Where a batch stands in its pass.
#[derive(Clone, Copy)]
pub(super) struct Position {
    /// The input that it starts in, which is its only one in a pass that keeps them apart.
    pub input: usize,
    /// What ended it.
    pub stop: Stop,
}

impl Job {
    /// Labels every document. `render` turns a batch into a `T`, on any thread and into a `T` that it has used before;
    /// `consume` gets them in order.
    pub(super) fn label<T: Default + Send>(
        &self,
        model: &Model,
        render: impl Fn(&Batch, Labelled<'_, '_>, &mut T) + Sync,
        mut consume: impl FnMut(&mut T) -> Result<()> + Send,
    ) -> Result<()> {
        self.label_pass(
            self.inputs.reporting_pass(&self.stage("Labelling")),
            model,
            |_, batch, labelled, out| render(batch, labelled, out),
            |_, out| consume(out),
        )
    }

    /// The same for any pass, and tells both where each batch stands.
    pub(super) fn label_pass<T: Default + Send>(
        &self,
        pass: Pass<'_>,
        model: &Model,
        render: impl Fn(Position, &Batch, Labelled<'_, '_>, &mut T) + Sync,
        consume: impl FnMut(Position, &mut T) -> Result<()> + Send,
    ) -> Result<()> {
        let mut next = batches(pass);
        self.label_batches(|batch| Some(next(batch)), model, render, consume)
    }

    /// The same for inputs that may pause. A thread of its own reads them, and hands on what it has before it waits.
    pub(super) fn label_live<T: Default + Send>(
        &self,
        stage: &Stage<'_>,
        model: &Model,
        render: impl Fn(Position, &Batch, Labelled<'_, '_>, &mut T) + Sync,
        mut consume: impl FnMut(Position, &mut T) -> Result<()> + Send,
    ) -> Result<()> {
        let (sender, receiver) = mpsc::sync_channel(1);
        // The batch that is being filled, and whether anything was read since the last pause.
        let (open, failed) = (&Mutex::new((Batch::default(), false)), &AtomicBool::new(false));
        let read = move || {
            let lock = || open.lock().unwrap_or_else(PoisonError::into_inner);
            let send = |batch: &mut Batch, stop, read| {
                let task = task(batch, Position { input: 0, stop }, read);
                sender.send((std::mem::take(batch), task)).is_ok()
            };
            let on_idle = || {
                let (batch, is_new) = &mut *lock();
                let is_wanted = !failed.load(Ordering::Relaxed) && !stage.observer.is_cancelled();
                is_wanted && (!std::mem::take(is_new) || send(batch, Stop::Paused, Ok(())))
            };
            let mut batcher = Batcher::default();
            let read = self.inputs.reporting_pass(stage).live(&on_idle).visit(|prefix, document| {
                let (batch, is_new) = &mut *lock();
                batcher.push(batch, prefix, document);
                *is_new = true;
                !batch.is_full() || send(batch, Stop::Asked, Ok(()))
            });
            send(&mut lock().0, Stop::End, read.map(drop));
        };
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, read)?;
            let next = move |batch: &mut Batch| {
                let (filled, task) = receiver.recv().ok()?;
                *batch = filled;
                Some(task)
            };
            let fail = |_: &_| failed.store(true, Ordering::Relaxed);
            self.label_batches(next, model, render, |position, out| consume(position, out).inspect_err(fail))
        })
    }

    fn label_batches<T: Default + Send>(
        &self,
        mut next: impl FnMut(&mut Batch) -> Option<BatchTask> + Send,
        model: &Model,
        render: impl Fn(Position, &Batch, Labelled<'_, '_>, &mut T) + Sync,
        mut consume: impl FnMut(Position, &mut T) -> Result<()> + Send,
    ) -> Result<()> {
        ordered_map(
            (0..self.threads).map(|_| (model.tagger(), Batch::default())),
            |(_, batch)| next(batch),
            |(tagger, batch), (position, _), out| {
                let passages = batch.documents().map(|document| document.passage());
                render(*position, batch, &mut tagger.tag_batch(passages), out);
            },
            |(position, read), out| consume(position, out).and(read),
        )
    }
}

/// A batch's position, with the error that cut it short.
type BatchTask = Task<(Position, Result<()>)>;

fn task(batch: &Batch, position: Position, read: Result<()>) -> BatchTask {
    Task { value: (position, read), is_last: position.stop == Stop::End, is_large: batch.is_giant() }
}

/// Fills one batch after another.
pub(super) fn batches(mut pass: Pass<'_>) -> impl FnMut(&mut Batch) -> BatchTask + Send {
    let mut batcher = Batcher::default();
    move |batch| {
        batch.clear();
        let input = pass.input();
        let read = pass.visit(|prefix, document| {
            batcher.push(batch, prefix, document);
            !batch.is_full()
        });
        let stop = *read.as_ref().unwrap_or(&Stop::End);
        if matches!(stop, Stop::Input { .. }) {
            batcher = Batcher::default();
        }
        task(batch, Position { input, stop }, read.map(drop))
    }
}
