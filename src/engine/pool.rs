//! Keeps an engine that has started for the next question about its game.

use std::any::Any;
use std::sync::{Arc, Mutex};

use super::{Engine, Limit, OnStartup, Playable, Programs};
use crate::source::locked;

type Slot = Mutex<Option<Box<dyn Any + Send>>>;

/// Its clones share one engine for each game, and take turns at it.
#[derive(Clone, Default)]
pub struct EnginePool {
    pub programs: Programs,
    /// Bounds every search of the built-in engine.
    pub nodes: Option<u64>,
    engines: Arc<[Slot; 4]>,
}

impl EnginePool {
    pub fn lend<G: Playable, T>(
        &self,
        limit: Limit,
        on_startup: OnStartup,
        work: impl FnOnce(&mut Engine<G>, &Limit) -> T,
    ) -> T {
        let mut slot = locked(&self.engines[G::KIND as usize]);
        let kept = slot.take().and_then(|engine| engine.downcast().ok());
        let mut engine = kept.unwrap_or_else(|| Box::new(Engine::<G>::new(&self.programs)));
        engine.on_startup = Some(on_startup);
        let done = work(&mut engine, &Limit { nodes: self.nodes, ..limit });
        *slot = Some(engine);
        done
    }
}
