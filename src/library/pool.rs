//! The threads that do all slow work for the libraries and sessions of a process.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use crossbeam_channel::{Receiver, Sender, unbounded};

pub type Work = Box<dyn FnOnce() + Send>;

/// Each has threads of its own, so that no search waits behind an engine or an export.
#[derive(Clone, Copy)]
pub enum Lane {
    Quick,
    Slow,
}

/// Its threads end when the last clone has gone and the work is done. The default does none.
#[derive(Clone, Default)]
pub struct Pool(Vec<Sender<Work>>);

impl Pool {
    pub fn new(threads_a_lane: usize) -> Self {
        let lanes = [Lane::Quick, Lane::Slow].map(|_| {
            let (lane, queue) = unbounded();
            for queue in std::iter::repeat_n::<Receiver<Work>>(queue, threads_a_lane) {
                let run = |work: Work| _ = catch_unwind(AssertUnwindSafe(work));
                thread::spawn(move || queue.into_iter().for_each(run));
            }
            lane
        });
        Self(lanes.into())
    }

    /// One without threads, whose work waits for a test to do it.
    #[cfg(test)]
    pub fn manual() -> (Self, Receiver<Work>) {
        let (lane, queue) = unbounded();
        (Self(vec![lane.clone(), lane]), queue)
    }

    pub fn run(&self, lane: Lane, work: impl FnOnce() + Send + 'static) {
        _ = self.0.get(lane as usize).map(|lane| lane.send(Box::new(work)));
    }
}
