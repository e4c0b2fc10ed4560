//! Work behind the screen, on the pool that all sessions share.
//!
//! A screen starts a [`Job`] and keeps it. The session wakes when the job ends, and the screen then
//! takes the result in its tick. Dropping the job stops it, so nothing outlives its screen but a write.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};

use super::event::Event;
use crate::library::{Lane, Pool};
use crate::source::locked;

/// A job's progress, such as an engine's running thoughts, is drawn at most this often.
pub const PROGRESS_GAP: Duration = Duration::from_millis(200);

/// One session's way to the pool.
pub struct Jobs {
    pub pool: Pool,
    pub events: Sender<Event>,
    /// Each write holds a clone, so its receiver can wait for them all.
    pub writes: Sender<()>,
}

/// `T` is its result, and `P` what it tells of its progress.
pub struct Job<T, P = ()> {
    task: Arc<Task<P>>,
    result: Receiver<T>,
}

/// A job as its work sees it.
pub struct Task<P> {
    pub stop: AtomicBool,
    progress: Mutex<Option<P>>,
    events: Sender<Event>,
}

impl Jobs {
    /// The work is skipped if the job is dropped before its turn.
    pub fn start<T: Send + 'static, P: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce(&Task<P>) -> T + Send + 'static,
    ) -> Job<T, P> {
        self.queue(lane, None, work)
    }

    /// The work is always begun, and stops only where it asks whether to.
    pub fn write<T: Send + 'static, P: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce(&Task<P>) -> T + Send + 'static,
    ) -> Job<T, P> {
        self.queue(lane, Some(self.writes.clone()), work)
    }

    fn queue<T: Send + 'static, P: Send + 'static>(
        &self,
        lane: Lane,
        write: Option<Sender<()>>,
        work: impl FnOnce(&Task<P>) -> T + Send + 'static,
    ) -> Job<T, P> {
        let ((send, result), (stop, progress)) = (bounded(1), Default::default());
        let task = Arc::new(Task { stop, progress, events: self.events.clone() });
        let job = Job { task: task.clone(), result };
        self.pool.run(lane, move || {
            if write.is_some() || Arc::strong_count(&task) > 1 {
                let ended = catch_unwind(AssertUnwindSafe(|| _ = send.send(work(&task))));
                let failed = |_| Event::Failed(io::Error::other("a job has panicked"));
                let _ = task.events.send(ended.map_or_else(failed, |()| Event::Wake));
            }
        });
        job
    }
}

impl<P> Task<P> {
    /// Only the newest report is kept.
    pub fn report(&self, progress: P) {
        if locked(&self.progress).replace(progress).is_none() {
            let _ = self.events.send(Event::Later(PROGRESS_GAP));
        }
    }

    pub fn flow(&self) -> ControlFlow<()> {
        if self.stop.load(Ordering::Relaxed) { Break(()) } else { Continue(()) }
    }
}

impl<T, P> Job<T, P> {
    /// What it has reported since the last call.
    pub fn progress(&self) -> Option<P> {
        locked(&self.task.progress).take()
    }

    /// It is given once.
    pub fn result(&self) -> Option<T> {
        self.result.try_recv().ok()
    }

    /// Has it end with what it has.
    pub fn stop(&self) {
        self.task.stop.store(true, Ordering::Relaxed);
    }
}

impl<T, P> Drop for Job<T, P> {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The result of the job in a slot, which is then emptied.
pub fn finished<T, P>(slot: &mut Option<Job<T, P>>) -> Option<T> {
    slot.as_ref()?.result().inspect(|_| *slot = None)
}

/// Answers a question `Q` that keeps changing. One job runs at a time, and the next is for the
/// newest question, so the work never falls behind the keys.
pub struct Latest<Q, T, P = ()> {
    asked: Option<Q>,
    pub job: Option<Job<Option<T>, P>>,
}

impl<Q, T, P> Default for Latest<Q, T, P> {
    fn default() -> Self {
        Self { asked: None, job: None }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, T: Send + 'static, P: Send + 'static> Latest<Q, T, P> {
    /// An answer that has come, with its question.
    pub fn take(&mut self) -> Option<(Q, T)> {
        let answer = finished(&mut self.job)?;
        self.asked.take_if(|_| answer.is_none());
        self.asked.clone().zip(answer)
    }

    /// Call it in every tick, after [`Self::take`]. The work gives `None` if it was cut short.
    pub fn ask(
        &mut self,
        question: Option<Q>,
        jobs: &Jobs,
        work: impl FnOnce(Q, &Task<P>) -> Option<T> + Send + 'static,
    ) {
        match &self.job {
            _ if self.asked == question => {}
            Some(job) => job.stop(),
            None => {
                self.asked = question.clone();
                self.job = question.map(|it| jobs.start(Lane::Quick, |task| work(it, task)));
            }
        }
    }
}
