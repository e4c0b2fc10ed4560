//! An engine on its way up. It starts on a thread of its own, so that a slow one goes on loading
//! when the question that it was started for is dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};

use super::{EngineError, Playable, Program, Started};
use crate::game::Game;

/// A wait longer than this is told of.
const SLOW: Duration = Duration::from_secs(2);
/// How often a wait looks at the stop flag.
const POLL: Duration = Duration::from_millis(5);

/// What a person who waits for a slow engine is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Startup {
    Slow,
    Ready,
}

/// Hears when an engine is slow to start, and when it then is ready.
pub type OnStartup = Arc<dyn Fn(Startup) + Send + Sync>;

/// Dropping it ends the engine.
pub struct Starting<G: Game> {
    result: Receiver<Started<G>>,
    began: Instant,
    abandon: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl<G: Playable> Starting<G> {
    pub fn new(program: Option<Program>) -> Self {
        let ((send, result), abandon) = (bounded(1), Arc::<AtomicBool>::default());
        let stop = abandon.clone();
        let thread = thread::spawn(move || _ = send.send(G::start_engine(program.as_ref(), &stop)));
        Self { result, began: Instant::now(), abandon, thread: Some(thread) }
    }

    /// If `stop` ends the wait, the engine can be waited for again.
    pub fn wait(&self, stop: &AtomicBool, on_startup: Option<&OnStartup>) -> Started<G> {
        let (mut is_slow, tell) = (false, |news| on_startup.iter().for_each(|tell| tell(news)));
        loop {
            match self.result.recv_timeout(POLL) {
                Ok(started) => {
                    return started.inspect(|_| _ = is_slow.then(|| tell(Startup::Ready)));
                }
                Err(RecvTimeoutError::Timeout) if !stop.load(Ordering::Relaxed) => {}
                Err(_) => return Err(EngineError::Stopped),
            }
            if self.began.elapsed() > SLOW && !std::mem::replace(&mut is_slow, true) {
                tell(Startup::Slow);
            }
        }
    }
}

impl<G: Game> Drop for Starting<G> {
    fn drop(&mut self) {
        self.abandon.store(true, Ordering::Relaxed);
        _ = self.thread.take().map(JoinHandle::join);
    }
}
