//! Engines: the built-in search, and other programs behind the same blocking calls.

mod analysis;
mod error;
mod external;
mod limit;
mod pool;
mod search;
mod start;

use std::sync::atomic::AtomicBool;

pub use analysis::{Analysis, Claim, Count, EngineLine, Score};
pub use error::EngineError;
use external::{Gtp, Uci};
pub use external::{Program, Programs, Protocol, check_option};
pub use limit::{Limit, Strength};
pub use pool::EnginePool;
use search::BuiltIn;
#[cfg(test)]
pub use search::{find_mate, mating_moves};
use start::Starting;
pub use start::{OnStartup, Startup};

use crate::game::{Game, History, Refereed, chess, go::Go, shogi, xiangqi};

/// Hears of each better analysis while an engine thinks.
pub type Report<'a, G> = &'a mut dyn FnMut(&Analysis<G>);

type Started<G> = Result<Box<dyn RunningEngine<G>>, EngineError>;

/// A running engine.
pub trait RunningEngine<G: Game>: Send {
    fn name(&self) -> &str;

    fn think(
        &mut self,
        history: &History<G>,
        limit: &Limit,
        stop: &AtomicBool,
        report: Report<G>,
    ) -> Result<Analysis<G>, EngineError>;

    fn count(&mut self, _: &History<G>, _stop: &AtomicBool) -> Result<Count, EngineError> {
        Err(EngineError::Unable(format!("{} cannot count a game", self.name())))
    }
}

/// A game that has engines.
pub trait Playable: Refereed {
    /// Without a program, it is the game's usual engine.
    fn start_engine(program: Option<&Program>, stop: &AtomicBool) -> Started<Self>;
}

macro_rules! searched_games {
    ($($game:ty: $node:ty),*) => {$(
        impl Playable for $game {
            fn start_engine(program: Option<&Program>, stop: &AtomicBool) -> Started<Self> {
                Ok(match program {
                    Some(program) => Box::new(Uci::start::<Self>(program, stop)?),
                    None => Box::new(BuiltIn::<$node>::default()),
                })
            }
        }
    )*};
}
searched_games!(chess::Chess: chess::Node, xiangqi::Xiangqi: xiangqi::Node, shogi::Shogi: shogi::Node);

impl Playable for Go {
    fn start_engine(program: Option<&Program>, stop: &AtomicBool) -> Started<Self> {
        let program = program.cloned().or_else(Program::gnu_go).ok_or(EngineError::NoGoEngine)?;
        Ok(Box::new(Gtp::start(&program, stop)?))
    }
}

/// It starts when it is first asked, and again after a failure. Dropping it ends it.
pub struct Engine<G: Game> {
    program: Option<Program>,
    starting: Option<Starting<G>>,
    running: Option<Box<dyn RunningEngine<G>>>,
    pub on_startup: Option<OnStartup>,
}

impl<G: Playable> Engine<G> {
    pub fn new(programs: &Programs) -> Self {
        Self {
            program: programs.of(G::KIND).cloned(),
            starting: None,
            running: None,
            on_startup: None,
        }
    }

    /// What it calls itself, once it has started.
    pub fn name(&self) -> Option<&str> {
        self.running.as_ref().map(|running| running.name())
    }

    /// Thinks until the limit. If `stop` is set, it returns at once with what it has.
    pub fn think(
        &mut self,
        history: &History<G>,
        limit: &Limit,
        stop: &AtomicBool,
        mut report: impl FnMut(&Analysis<G>),
    ) -> Result<Analysis<G>, EngineError> {
        let position = history.position();
        if position.pass().is_none()
            && position.outcome().is_some()
            && position.legal_moves().is_empty()
        {
            return Ok(Analysis::default());
        }
        let mut latest = Analysis::default();
        let mut keep = |found: &Analysis<G>| {
            report(found);
            latest.clone_from(found);
        };
        match self.ask(stop, |running| running.think(history, limit, stop, &mut keep)) {
            Err(EngineError::Stopped) => Ok(latest),
            finished => finished,
        }
    }

    /// Counts a game of Go that has ended.
    pub fn count(&mut self, history: &History<G>, stop: &AtomicBool) -> Result<Count, EngineError> {
        self.ask(stop, |running| running.count(history, stop))
    }

    fn start(&mut self, stop: &AtomicBool) -> Started<G> {
        let starting = self.starting.take().unwrap_or_else(|| Starting::new(self.program.clone()));
        let started = starting.wait(stop, self.on_startup.as_ref());
        self.starting = matches!(started, Err(EngineError::Stopped)).then_some(starting);
        started
    }

    fn ask<T>(
        &mut self,
        stop: &AtomicBool,
        question: impl FnOnce(&mut dyn RunningEngine<G>) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        let mut running = self.running.take().map_or_else(|| self.start(stop), Ok)?;
        let answer = question(running.as_mut());
        self.running = (!matches!(answer, Err(EngineError::Failed { .. }))).then_some(running);
        answer
    }
}
