//! The threads that do all slow work for the libraries and sessions of a process.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use crossbeam_channel::{Receiver, Sender, unbounded};

use crate::source::give_way;

pub type Work = Box<dyn FnOnce() + Send>;

/// Each has threads of its own, so that no search waits behind a scan or an export.
#[derive(Clone, Copy)]
pub enum Lane {
    Quick,
    Slow,
    /// A thread for each piece of work, which may wait long for its turn at an engine, or hold a lock that others need.
    Own,
}

/// Its threads end when the last clone has gone and the work is done. The default does none.
#[derive(Clone, Default)]
pub struct Pool(Vec<Sender<Work>>);

impl Pool {
    pub fn new(threads_a_lane: usize) -> Self {
        Self::with(threads_a_lane, || {})
    }

    /// Its searches and scans give way to the screens of other people.
    pub fn shared(threads_a_lane: usize) -> Self {
        Self::with(threads_a_lane, give_way)
    }

    fn with(threads_a_lane: usize, prepare: fn()) -> Self {
        let lane = |threads, prepare: fn(), run: fn(Work)| {
            let (lane, queue) = unbounded();
            for queue in std::iter::repeat_n::<Receiver<Work>>(queue, threads) {
                thread::spawn(move || {
                    prepare();
                    queue.into_iter().for_each(run)
                });
            }
            lane
        };
        let here = |work| _ = catch_unwind(AssertUnwindSafe(work));
        let apart = |work| _ = thread::Builder::new().spawn(work);
        let [quick, slow] = [(); 2].map(|()| lane(threads_a_lane, prepare, here));
        Self(vec![quick, slow, lane(1, || {}, apart)])
    }

    /// One without threads, whose work waits for a test to do it.
    #[cfg(test)]
    pub fn manual() -> (Self, Receiver<Work>) {
        let (lane, queue) = unbounded();
        (Self(vec![lane; 3]), queue)
    }

    pub fn run(&self, lane: Lane, work: impl FnOnce() + Send + 'static) {
        _ = self.0.get(lane as usize).map(|lane| lane.send(Box::new(work)));
    }
}
