//! Fetches what an exercise waits for: the engine's move, or a pause.

use std::time::Instant;

use crate::engine::{Analysis, EngineError, Limit, Playable};
use crate::game::History;
use crate::library::Lane;
use crate::ui::jobs::Job;
use crate::ui::prelude::*;

#[derive(Clone, Copy)]
pub enum Need {
    Move(Limit),
    /// What the engine makes of the positions before and after the last move.
    Verdict(Limit),
    /// A moment before the record's reply.
    Pause,
    /// A longer one, between the moves of a line that is only watched.
    Look,
}

pub enum Found<G: Playable> {
    Move(Analysis<G>),
    Verdict([Analysis<G>; 2]),
    Time,
}

impl Need {
    /// Whether the user's turn follows.
    pub(super) fn is_reply(self) -> bool {
        matches!(self, Self::Move(_) | Self::Verdict(_) | Self::Pause)
    }

    pub(super) fn fetch<G: Playable>(self, history: History<G>, cx: &Context) -> Fetching<G> {
        let job = match self {
            Self::Move(limit) => cx.think(move |engine, task| {
                let analysis = engine.think(&history, &limit, &task.stop, |_| {})?;
                if analysis.best_move().is_none() && analysis.claim.is_none() {
                    return Err(EngineError::Unable("the engine gave no move".to_owned()));
                }
                Ok(Found::Move(analysis))
            }),
            Self::Verdict(limit) => cx.think(move |engine, task| {
                let mut earlier = history.clone();
                earlier.truncate(history.moves().len().saturating_sub(1));
                let [before, after] =
                    [earlier, history].map(|it| engine.think(&it, &limit, &task.stop, |_| {}));
                Ok(Found::Verdict([before?, after?]))
            }),
            Self::Pause | Self::Look => cx.jobs.start(Lane::Quick, |_| Ok(Found::Time)),
        };
        let delay = cx.settings.reply_delay * if self.is_reply() { 1 } else { 2 };
        Fetching { job, not_before: (!delay.is_zero()).then(|| Instant::now() + delay) }
    }
}

pub struct Fetching<G: Playable> {
    pub job: Job<Result<Found<G>, EngineError>>,
    /// `None` once that time has come.
    pub not_before: Option<Instant>,
}
