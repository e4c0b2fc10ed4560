//! Engines: the built-in search, and other programs behind the same blocking calls.

mod analysis;
mod error;
mod external;
mod go;
mod installed;
mod limit;
mod pool;
mod search;
mod start;
mod turns;

use std::sync::atomic::AtomicBool;

pub use analysis::{Analysis, Claim, EngineLine, Score};
pub use error::EngineError;
use external::{Gtp, Uci};
pub use external::{Program, Programs, Protocol, check_option};
use go::MonteCarlo;
pub use go::Ownership;
use installed::Scope;
pub use installed::{Known, known};
pub use limit::{Limit, Strength};
pub use pool::EnginePool;
use search::BuiltIn;
#[cfg(test)]
pub use search::{find_mate, mating_moves};
use start::Starting;
pub use start::{OnStartup, Startup};

use crate::game::{Game, History, Refereed, SearchNode, chess, go::Go, shogi, xiangqi};

/// What the built-in engines call themselves.
pub const BUILT_IN: &str = "kifu";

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

    /// Whether its scores come from a search, and are no rough estimate.
    fn can_review(&self) -> bool {
        true
    }
}

/// A game that has engines.
pub trait Playable: Refereed {
    /// Without a program, it is the built-in one.
    fn start_engine(program: Option<&Program>, stop: &AtomicBool) -> Started<Self>;

    /// Whether it is a mating problem, which the built-in engine solves exactly.
    fn is_tsume(&self) -> bool {
        false
    }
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

            fn is_tsume(&self) -> bool {
                <$node>::of(self).is_ok_and(|node| node.is_tsume())
            }
        }
    )*};
}
searched_games!(chess::Chess: chess::Node, xiangqi::Xiangqi: xiangqi::Node, shogi::Shogi: shogi::Node);

impl Playable for Go {
    fn start_engine(program: Option<&Program>, stop: &AtomicBool) -> Started<Self> {
        Ok(match program {
            Some(program) => Box::new(Gtp::start(program, stop)?),
            None => Box::new(MonteCarlo),
        })
    }
}

/// A game's engines: the one that the user has named or else those that are installed, and last the
/// built-in one. A question goes to the first that suits it. Dropping it ends them.
pub struct Engine<G: Game> {
    slots: Vec<Slot<G>>,
    pub on_startup: Option<OnStartup>,
}

/// Its engine starts when it is first asked, and again after a failure.
struct Slot<G: Game> {
    program: Option<Program>,
    /// What an engine that kifu has found is used for. Such a one gives way if it cannot answer.
    scope: Option<Scope>,
    has_answered: bool,
    is_broken: bool,
    starting: Option<Starting<G>>,
    running: Option<Box<dyn RunningEngine<G>>>,
}

impl<G: Playable> Engine<G> {
    pub fn new(programs: &Programs) -> Self {
        let mut slots = Vec::new();
        match programs.of(G::KIND) {
            Some(program) if program.is_built_in() => {}
            Some(program) => slots.push(Slot::new(Some(program.clone()), None)),
            None if programs.finds_installed => {
                let installed = known(G::KIND).into_iter().filter(|known| known.program.is_ok());
                slots.extend(
                    installed.map(|known| Slot::new(known.program.ok(), Some(known.scope))),
                );
            }
            None => {}
        }
        slots.push(Slot::new(None, None));
        Self { slots, on_startup: None }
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
        let suits = |slot: &&mut Slot<G>| {
            !slot.is_broken && slot.scope.is_none_or(|it| it.covers(position, limit))
        };
        for slot in self.slots.iter_mut().filter(suits) {
            let started = slot.start(stop, self.on_startup.as_ref());
            let answer = match started {
                Ok(running) if limit.is_for_review && !running.can_review() => continue,
                Ok(running) => ask(running, history, limit, stop, &mut report),
                Err(EngineError::Stopped) => return Ok(Analysis::default()),
                Err(error) => Err(error),
            };
            slot.running.take_if(|_| matches!(answer, Err(EngineError::Failed { .. })));
            let is_found = slot.scope.is_some();
            match answer {
                Err(error) if is_found && error.is_lasting() && !slot.has_answered => {
                    slot.is_broken = true
                }
                Err(EngineError::Unable(_)) if is_found => {}
                // Resigning is no analysis.
                Ok(found) if is_found && limit.strength.is_none() && found.claim.is_some() => {}
                answer => {
                    return answer.inspect(|found| slot.has_answered |= !found.lines.is_empty());
                }
            }
        }
        Err(EngineError::Unavailable)
    }
}

/// Signs each analysis with the engine's name.
fn ask<G: Game>(
    running: &mut dyn RunningEngine<G>,
    history: &History<G>,
    limit: &Limit,
    stop: &AtomicBool,
    report: Report<G>,
) -> Result<Analysis<G>, EngineError> {
    let (engine, mut latest) = (running.name().to_owned(), Analysis::default());
    let answer = running.think(history, limit, stop, &mut |found| {
        latest = Analysis { engine: engine.clone(), ..found.clone() };
        report(&latest);
    });
    match answer {
        Err(EngineError::Stopped) => Ok(latest),
        finished => finished.map(|found| Analysis { engine, ..found }),
    }
}

impl<G: Playable> Slot<G> {
    fn new(program: Option<Program>, scope: Option<Scope>) -> Self {
        Self {
            program,
            scope,
            has_answered: false,
            is_broken: false,
            starting: None,
            running: None,
        }
    }

    fn start(
        &mut self,
        stop: &AtomicBool,
        on_startup: Option<&OnStartup>,
    ) -> Result<&mut dyn RunningEngine<G>, EngineError> {
        let running = self.running.take().map(Ok).unwrap_or_else(|| {
            let starting =
                self.starting.take().unwrap_or_else(|| Starting::new(self.program.clone()));
            let started = starting.wait(stop, on_startup);
            self.starting = matches!(started, Err(EngineError::Stopped)).then_some(starting);
            started
        })?;
        Ok(self.running.insert(running).as_mut())
    }
}
