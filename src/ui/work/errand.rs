//! Work that a screen has done on another thread, above all an engine's thinking. It stops as soon
//! as the screen lets go of it.

use std::any::Any;
use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossbeam_channel::{Receiver, unbounded};

use crate::engine::{Engine, Herald, Limit, Playable, Programs};
use crate::format::Overrides;
use crate::game::GameKind;
use crate::library::Entry;
use crate::record::{AnyRecord, Fault};

/// The errands that have been asked for and not yet handed over.
#[derive(Default)]
pub struct Errands(pub Vec<Errand>);

pub struct Errand {
    stop: Arc<AtomicBool>,
    work: Work,
}

type Work = Box<dyn FnOnce(&mut Workshop, &AtomicBool, &dyn Fn()) + Send>;

/// An errand, to the screen that started it.
pub struct Pending<T> {
    stop: Arc<AtomicBool>,
    findings: Receiver<T>,
}

/// What errands work with. An engine that has started is kept for the next.
pub struct Workshop {
    programs: Programs,
    engines: HashMap<GameKind, Box<dyn Any + Send>>,
    overrides: Overrides,
    /// The least time before a reply, so that the move that it answers can be seen.
    pub beat: Duration,
    /// Bounds every search of the built-in engine.
    pub nodes: Option<u64>,
    /// Hears of an engine that is slow to start.
    pub herald: Option<Herald>,
}

impl Errands {
    /// `work` gets its stop flag, and a way to tell of what it finds before its result.
    pub fn start<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Workshop, &AtomicBool, &dyn Fn(T)) -> T + Send + 'static,
    ) -> Pending<T> {
        let ((send, findings), stop) = (unbounded(), Arc::<AtomicBool>::default());
        let work: Work = Box::new(move |workshop, stop, stir| {
            let tell = |finding| {
                let _ = send.send(finding);
                stir();
            };
            let _ = send.send(work(workshop, stop, &tell));
        });
        self.0.push(Errand { stop: stop.clone(), work });
        Pending { stop, findings }
    }
}

impl Errand {
    /// Calls `stir` for each finding before the result. Says whether anyone still waited for it.
    pub fn run(self, workshop: &mut Workshop, stir: &dyn Fn()) -> bool {
        let is_wanted = || Arc::strong_count(&self.stop) > 1;
        if is_wanted() {
            (self.work)(workshop, &self.stop, stir);
        }
        is_wanted()
    }
}

impl<T> Pending<T> {
    /// The newest finding since the last call.
    pub fn news(&self) -> Option<T> {
        self.findings.try_iter().last()
    }

    /// Has it end with what it has.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl<T> Drop for Pending<T> {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The result of an errand that tells of nothing else. It empties the slot.
pub fn result<T>(slot: &mut Option<Pending<T>>) -> Option<T> {
    slot.as_ref()?.news().inspect(|_| *slot = None)
}

impl Workshop {
    pub fn new(programs: Programs, overrides: Overrides) -> Self {
        let beat = Duration::from_millis(450);
        Self { programs, engines: HashMap::new(), overrides, beat, nodes: None, herald: None }
    }

    /// Reads a record, unless `stop` is set first.
    pub fn read(&self, entry: &Entry, stop: &AtomicBool) -> Result<AnyRecord, Fault> {
        let flow = |is_stopped| if is_stopped { Break(()) } else { Continue(()) };
        match stop.load(Ordering::Relaxed) {
            true => Err(Fault::unreadable("reading was stopped")),
            false => entry.read(self.overrides, &|_| flow(stop.load(Ordering::Relaxed))),
        }
    }

    pub fn with_engine<G: Playable, T>(
        &mut self,
        limit: Limit,
        work: impl FnOnce(&mut Engine<G>, &Limit) -> T,
    ) -> T {
        let kept = self.engines.remove(&G::KIND).and_then(|engine| engine.downcast().ok());
        let mut engine = kept.unwrap_or_else(|| {
            Box::new(Engine::<G>::new(&self.programs).telling(self.herald.clone()))
        });
        let done = work(&mut engine, &Limit { nodes: self.nodes, ..limit });
        self.engines.insert(G::KIND, engine);
        done
    }
}
