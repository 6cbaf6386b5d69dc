//! Threads: an ordered parallel map in bounded memory, and a pool for rayon.
//!
//! Each worker takes the next task, maps it alone, and hands the result on. If an earlier task is still being
//! worked on, it leaves the result for that task's worker to hand on, and takes another. rayon has no ordered map
//! over a stream, and a channel to a writing thread would move every buffer between cores.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use langseam_core::{Setting, message};

use crate::error::{JobError, Result, misuse};

/// Each thread has a tagger and buffers of its own, so a slip of the finger must not ask for a million.
const MAX_THREADS: usize = 1024;

/// So many threads as were asked for, or else one for each core.
pub fn thread_count(asked: Option<usize>) -> Result<usize> {
    match asked {
        None => Ok(thread::available_parallelism().map_or(1, NonZeroUsize::get)),
        Some(count @ 1..=MAX_THREADS) => Ok(count),
        Some(_) => misuse![Setting::Threads, format!(" must be from 1 to {MAX_THREADS}")],
    }
}

/// Runs `work` with so many threads for its parallel parts, the calling one among them.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    let pool = || rayon::ThreadPoolBuilder::new().num_threads(threads);
    // A thread joins a pool for good, so a second job in one process gets a pool without it.
    let pool = pool().use_current_thread().build().or_else(|_| pool().build());
    let refusal = |_| JobError::input(message!["cannot start threads; pass ", Setting::Threads.is("1")]);
    Ok(pool.map_err(refusal)?.install(work))
}

/// One unit of work for [`ordered_map`].
pub struct Task<T> {
    /// What to work on.
    pub value: T,
    /// Whether no task follows, so that no thread is started for one.
    pub is_last: bool,
    /// Whether its result takes so much memory that its worker should wait until that is consumed.
    pub is_large: bool,
}

/// Maps a stream of tasks on a thread for each of `workers`, the calling thread first, and consumes the results in
/// the tasks' order. Results are written into buffers that are used again. The first error ends the map.
pub fn ordered_map<W, T: Send, R: Default + Send, E: Send>(
    workers: impl ExactSizeIterator<Item = W> + Send,
    next: impl FnMut(&mut W) -> Option<Task<T>> + Send,
    map: impl Fn(&mut W, &T, &mut R) + Sync,
    consume: impl FnMut(T, &mut R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let outlet =
        Outlet { ready: BTreeMap::new(), spare: Vec::new(), turn: 0, stopped: false, result: Ok(()) };
    let shared = Shared {
        threads: workers.len(),
        workers: Mutex::new(workers),
        intake: Mutex::new(Intake { next, taken: 0, ended: false }),
        map,
        outlet: Mutex::new(outlet),
        consume: Mutex::new(consume),
        turn_changed: Condvar::new(),
    };
    thread::scope(|scope| shared.work(scope));
    shared.outlet.into_inner().unwrap_or_else(PoisonError::into_inner).result
}

struct Shared<I, N, M, C, O> {
    threads: usize,
    workers: Mutex<I>,
    intake: Mutex<Intake<N>>,
    map: M,
    outlet: Mutex<O>,
    consume: Mutex<C>,
    turn_changed: Condvar,
}

struct Intake<N> {
    next: N,
    taken: usize,
    ended: bool,
}

impl<N> Intake<N> {
    /// The next task and its number.
    fn take<W, T>(&mut self, worker: &mut W) -> Option<(usize, Task<T>)>
    where
        N: FnMut(&mut W) -> Option<Task<T>>,
    {
        let task = if self.ended { None } else { (self.next)(worker) };
        self.ended = task.as_ref().is_none_or(|task| task.is_last);
        self.taken += 1;
        task.map(|task| (self.taken - 1, task))
    }
}

struct Outlet<T, R, E> {
    /// The results that wait for their turn, by their task's number.
    ready: BTreeMap<usize, (T, R)>,
    /// Buffers to map into again.
    spare: Vec<R>,
    turn: usize,
    stopped: bool,
    result: Result<(), E>,
}

impl<I, N, M, C, T: Send, R: Default + Send, E: Send> Shared<I, N, M, C, Outlet<T, R, E>>
where
    I: Iterator + Send,
    N: FnMut(&mut I::Item) -> Option<Task<T>> + Send,
    M: Fn(&mut I::Item, &T, &mut R) + Sync,
    C: FnMut(T, &mut R) -> Result<(), E> + Send,
{
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let _guard = StopOnPanic(&self.outlet, &self.turn_changed);
        let Some(mut worker) = lock(&self.workers).next() else { return };
        let mut result = R::default();
        loop {
            let Some((number, task)) = lock(&self.intake).take(&mut worker) else { return };
            // Workers start one by one while tasks remain, so a short input pays for none.
            if !task.is_last && number + 1 < self.threads {
                // If the system has no thread to spare, those that run do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, || self.work(scope));
            }
            (self.map)(&mut worker, &task.value, &mut result);
            let outlet = self.hand_on(number, task.value, result);
            // What waits is held in memory, so a worker runs only so far ahead.
            let ahead = if task.is_large { 0 } else { 2 * self.threads };
            let waits = |outlet: &mut Outlet<T, R, E>| number >= outlet.turn + ahead && !outlet.stopped;
            let mut outlet =
                self.turn_changed.wait_while(outlet, waits).unwrap_or_else(PoisonError::into_inner);
            if outlet.stopped {
                return;
            }
            result = outlet.spare.pop().unwrap_or_default();
        }
    }

    /// Adds a result to those that are ready, and consumes all whose turn has come.
    fn hand_on(&self, number: usize, task: T, result: R) -> MutexGuard<'_, Outlet<T, R, E>> {
        let mut outlet = lock(&self.outlet);
        outlet.ready.insert(number, (task, result));
        while let turn = outlet.turn
            && !outlet.stopped
            && let Some((task, mut result)) = outlet.ready.remove(&turn)
        {
            drop(outlet);
            let consumed = lock(&self.consume)(task, &mut result);
            outlet = lock(&self.outlet);
            outlet.stopped |= consumed.is_err();
            (outlet.result, outlet.turn) = (consumed, turn + 1);
            outlet.spare.push(result);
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
struct StopOnPanic<'a, T, R, E>(&'a Mutex<Outlet<T, R, E>>, &'a Condvar);

impl<T, R, E> Drop for StopOnPanic<'_, T, R, E> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(self.0).stopped = true;
            self.1.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn results_come_in_order_until_the_first_error(
            sizes in prop::collection::vec(0..20usize, 0..60),
            threads in 1..6usize,
            failing in 0..100usize,
        ) {
            let (mut tasks, mut consumed) = (sizes.iter().enumerate(), Vec::new());
            let result = ordered_map(
                0..threads,
                |_| tasks.next().map(|value| Task { value, is_last: false, is_large: *value.1 > 17 }),
                |_, &(number, &size), out: &mut usize| {
                    (0..size).for_each(|_| thread::yield_now());
                    *out = number;
                },
                |_, out| {
                    consumed.push(*out);
                    if *out == failing { Err(failing) } else { Ok(()) }
                },
            );
            prop_assert_eq!(result.is_err(), failing < sizes.len());
            prop_assert_eq!(consumed, (0..sizes.len().min(failing + 1)).collect::<Vec<_>>());
        }
    }
}
