//! Labels a stream of documents on several threads, in input order and bounded memory.
//!
//! Each worker takes its turn to read a batch, labels and renders it alone, and takes its turn to hand it on.
//! Batches depend only on the input, so the number of threads changes nothing.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use anyhow::Result;
use langseam::{Model, Tagged};
use langseam_formats::{Batch, Batcher};

use crate::input::{Pass, Stop};

/// A batch's documents, labelled.
pub(crate) type Labelled<'a, 'b> = &'a mut dyn Iterator<Item = Tagged<'b>>;

/// Labels every document of `pass`. `render` turns a batch into a `T`, on any thread and into a `T` that it has
/// used before; `consume` gets them in order.
pub(crate) fn label<T: Default>(
    pass: Pass<'_>,
    model: &Model,
    threads: usize,
    render: impl Fn(&Batch, Labelled<'_, '_>, &mut T) + Sync,
    mut consume: impl FnMut(&mut T) -> Result<()> + Send,
) -> Result<()> {
    label_parts(
        pass,
        model,
        threads,
        |_, batch, labelled, out| render(batch, labelled, out),
        |_, out| consume(out),
    )
}

/// Where a batch stands in its pass.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    /// The input that it starts in, which is its only one in a pass that keeps them apart.
    pub input: usize,
    /// What ended it.
    pub stop: Stop,
}

/// As [`label`], and tells both where each batch stands.
pub(crate) fn label_parts<T: Default>(
    pass: Pass<'_>,
    model: &Model,
    threads: usize,
    render: impl Fn(Part, &Batch, Labelled<'_, '_>, &mut T) + Sync,
    consume: impl FnMut(Part, &mut T) -> Result<()> + Send,
) -> Result<()> {
    let pipeline = Pipeline {
        model,
        render,
        intake: Mutex::new(Intake { pass, batcher: Batcher::default(), taken: 0, ended: false }),
        outlet: Mutex::new(Outlet { consume, turn: 0, stopped: false, result: Ok(()) }),
        turn_changed: Condvar::new(),
        threads,
    };
    thread::scope(|scope| pipeline.work(scope));
    pipeline.outlet.into_inner().unwrap_or_else(PoisonError::into_inner).result
}

struct Pipeline<'a, 'b, R, C> {
    model: &'b Model,
    render: R,
    intake: Mutex<Intake<'a>>,
    outlet: Mutex<Outlet<C>>,
    turn_changed: Condvar,
    threads: usize,
}

struct Intake<'a> {
    pass: Pass<'a>,
    batcher: Batcher,
    taken: usize,
    ended: bool,
}

impl Intake<'_> {
    /// Fills `batch`, and returns its number, its place and the error that cut it short; `None` after the end.
    fn take(&mut self, batch: &mut Batch) -> Option<(usize, Part, Result<()>)> {
        if self.ended {
            return None;
        }
        batch.clear();
        let input = self.pass.input();
        let read = self.pass.visit(|prefix, document| {
            self.batcher.push(batch, prefix, document);
            !batch.is_full()
        });
        let stop = *read.as_ref().unwrap_or(&Stop::End);
        if matches!(stop, Stop::Input { .. }) {
            self.batcher = Batcher::default();
        }
        self.ended = stop == Stop::End;
        self.taken += 1;
        Some((self.taken - 1, Part { input, stop }, read.map(drop)))
    }
}

struct Outlet<C> {
    consume: C,
    turn: usize,
    stopped: bool,
    result: Result<()>,
}

impl<R: Sync, C: Send> Pipeline<'_, '_, R, C> {
    fn work<'scope, T: Default>(&'scope self, scope: &'scope Scope<'scope, '_>)
    where
        R: Fn(Part, &Batch, Labelled<'_, '_>, &mut T),
        C: FnMut(Part, &mut T) -> Result<()>,
    {
        let _guard = StopOnPanic(&self.outlet, &self.turn_changed);
        let (mut tagger, mut batch, mut rendered) = (self.model.tagger(), Batch::default(), T::default());
        loop {
            let Some((number, part, read)) = lock(&self.intake).take(&mut batch) else { return };
            // Workers start one by one while input remains, so a short input pays for none.
            if part.stop != Stop::End && number + 1 < self.threads {
                // If the system has no thread to spare, those that run do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, || self.work(scope));
            }
            let passages = batch.documents().map(|document| document.passage());
            (self.render)(part, &batch, &mut tagger.tag_batch(passages), &mut rendered);
            let waiting = |outlet: &mut Outlet<C>| outlet.turn != number && !outlet.stopped;
            let turn = self.turn_changed.wait_while(lock(&self.outlet), waiting);
            let mut outlet = turn.unwrap_or_else(PoisonError::into_inner);
            if outlet.stopped {
                return;
            }
            outlet.result = (outlet.consume)(part, &mut rendered).and(read);
            outlet.stopped = outlet.result.is_err();
            outlet.turn += 1;
            self.turn_changed.notify_all();
            if outlet.stopped {
                return;
            }
        }
    }
}

/// Poison is ignored, since the scope passes the panic on.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps the other workers from waiting for ever for the turn of one that panicked.
struct StopOnPanic<'a, C>(&'a Mutex<Outlet<C>>, &'a Condvar);

impl<C> Drop for StopOnPanic<'_, C> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(self.0).stopped = true;
            self.1.notify_all();
        }
    }
}
