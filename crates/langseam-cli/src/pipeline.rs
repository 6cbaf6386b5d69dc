//! Labels a stream of documents on several threads, in input order and bounded memory.
//!
//! Each worker takes its turn to read a batch, labels and renders it alone, and hands it on. If an earlier batch
//! is still being worked on, it leaves its own for that batch's worker to hand on, and reads the next.
//! Batches depend only on the input, so the number of threads changes nothing.

use std::collections::BTreeMap;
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
pub(crate) fn label<T: Default + Send>(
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
pub(crate) fn label_parts<T: Default + Send>(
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
        outlet: Mutex::new(Outlet {
            ready: BTreeMap::new(),
            spare: Vec::new(),
            turn: 0,
            stopped: false,
            result: Ok(()),
        }),
        consume: Mutex::new(consume),
        turn_changed: Condvar::new(),
        threads,
    };
    thread::scope(|scope| pipeline.work(scope));
    pipeline.outlet.into_inner().unwrap_or_else(PoisonError::into_inner).result
}

struct Pipeline<'a, 'b, R, C, T> {
    model: &'b Model,
    render: R,
    intake: Mutex<Intake<'a>>,
    outlet: Mutex<Outlet<T>>,
    consume: Mutex<C>,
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

struct Outlet<T> {
    /// The batches that wait for their turn, by number, each with the error that cut it short.
    ready: BTreeMap<usize, (Part, T, Result<()>)>,
    /// Buffers to render into again.
    spare: Vec<T>,
    turn: usize,
    stopped: bool,
    result: Result<()>,
}

impl<R, C, T> Pipeline<'_, '_, R, C, T>
where
    R: Fn(Part, &Batch, Labelled<'_, '_>, &mut T) + Sync,
    C: FnMut(Part, &mut T) -> Result<()> + Send,
    T: Default + Send,
{
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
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
            let outlet = self.hand_on(number, (part, rendered, read));
            // What waits is held in memory, so a worker runs only so far ahead, and not at all after a giant.
            let ahead = if batch.is_giant() { 0 } else { 2 * self.threads };
            let waits = |outlet: &mut Outlet<T>| number >= outlet.turn + ahead && !outlet.stopped;
            let mut outlet =
                self.turn_changed.wait_while(outlet, waits).unwrap_or_else(PoisonError::into_inner);
            if outlet.stopped {
                return;
            }
            rendered = outlet.spare.pop().unwrap_or_default();
        }
    }

    /// Adds a batch to those that are ready, and consumes all whose turn has come.
    fn hand_on(&self, number: usize, batch: (Part, T, Result<()>)) -> MutexGuard<'_, Outlet<T>> {
        let mut outlet = lock(&self.outlet);
        outlet.ready.insert(number, batch);
        while let turn = outlet.turn
            && !outlet.stopped
            && let Some((part, mut rendered, read)) = outlet.ready.remove(&turn)
        {
            drop(outlet);
            let result = lock(&self.consume)(part, &mut rendered).and(read);
            outlet = lock(&self.outlet);
            outlet.stopped |= result.is_err();
            (outlet.result, outlet.turn) = (result, turn + 1);
            outlet.spare.push(rendered);
            self.turn_changed.notify_all();
        }
        outlet
    }
}

/// Poison is ignored, since the scope passes the panic on.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps the other workers from waiting for ever for the turn of one that panicked.
struct StopOnPanic<'a, T>(&'a Mutex<Outlet<T>>, &'a Condvar);

impl<T> Drop for StopOnPanic<'_, T> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(self.0).stopped = true;
            self.1.notify_all();
        }
    }
}
