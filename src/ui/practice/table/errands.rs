//! What an exercise can wait for, and the work of getting it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::engine::{Analysis, Count, Engine, EngineError, History, Limit, Playable};
use crate::text::sentence;
use crate::ui::work::errand::{Errands, Pending};

#[derive(Clone, Copy)]
pub enum Need {
    Move(Limit),
    /// Of a finished game of Go.
    Count,
    /// A moment before the record's reply.
    Pause,
    /// A longer one, between the moves of a line that is only watched.
    Look,
}

pub enum Found<G: Playable> {
    /// With the engine's name.
    Move(Analysis<G>, String),
    Count(Count),
    Time,
}

impl Need {
    /// Whether the user's turn follows.
    pub(super) fn is_reply(self) -> bool {
        matches!(self, Self::Move(_) | Self::Pause)
    }

    pub(super) fn fetch<G: Playable>(
        self,
        history: History<G>,
        errands: &mut Errands,
    ) -> Pending<Result<Found<G>, String>> {
        errands.start(move |workshop, stop, _| {
            let due = Instant::now() + workshop.beat * if self.is_reply() { 1 } else { 2 };
            let found = match self {
                Self::Move(limit) => workshop
                    .with_engine(limit, |engine, limit| think(engine, &history, limit, stop)),
                Self::Count => workshop.with_engine(Limit::default(), |engine, _| {
                    engine.count(&history, stop).map(Found::Count)
                }),
                Self::Pause | Self::Look => Ok(Found::Time),
            };
            while Instant::now() < due && !stop.load(Ordering::Relaxed) {
                thread::sleep(Duration::from_millis(15));
            }
            found.map_err(sentence)
        })
    }
}

fn think<G: Playable>(
    engine: &mut Engine<G>,
    history: &History<G>,
    limit: &Limit,
    stop: &AtomicBool,
) -> Result<Found<G>, EngineError> {
    let analysis = engine.think(history, limit, stop, |_| {})?;
    if analysis.best_move().is_none() && analysis.claim.is_none() {
        return Err(EngineError::Unable("the engine gave no move".to_owned()));
    }
    Ok(Found::Move(analysis, engine.name().unwrap_or_default().to_owned()))
}
