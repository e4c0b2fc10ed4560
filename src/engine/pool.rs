//! The engines of a process, which its users take turns at. One that has started is kept for the
//! next question about its game.

use std::any::Any;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::turns::Turns;
use super::{Analysis, Engine, EngineError, Limit, OnStartup, Playable, Programs};
use crate::game::History;
use crate::source::{give_way, locked};

/// The longest that a shared engine thinks, and the longest if someone is waiting when it begins.
const LONGEST_TURN: Duration = Duration::from_secs(5);
const HURRIED_TURN: Duration = Duration::from_secs(1);

/// The engines of one game that nobody is using.
type Idle = Mutex<Vec<Box<dyn Any + Send>>>;

/// Its clones share their engines.
#[derive(Clone, Default)]
pub struct EnginePool {
    pub programs: Programs,
    /// Bounds every search of the built-in engine.
    pub nodes: Option<u64>,
    pub on_startup: Option<OnStartup>,
    /// Who asks through this clone, if the pool has several users.
    pub user: Option<i64>,
    turns: Arc<Turns>,
    idle: Arc<[Idle; 4]>,
}

impl EnginePool {
    /// One in which so many searches run at once. In the default it is one.
    pub fn shared(programs: Programs, searches: usize) -> Self {
        Self { programs, turns: Turns::new(searches).into(), ..Self::default() }
    }

    /// Waits for a turn, and then is as [`Engine::think`].
    pub fn think<G: Playable>(
        &self,
        history: &History<G>,
        limit: &Limit,
        stop: &AtomicBool,
        report: impl FnMut(&Analysis<G>),
    ) -> Result<Analysis<G>, EngineError> {
        let Some(turn) = self.turns.wait(self.user.unwrap_or_default(), stop)? else {
            return Ok(Analysis::default());
        };
        let longest = if turn.is_awaited { HURRIED_TURN } else { LONGEST_TURN };
        let time = match self.user {
            Some(_) => {
                give_way();
                Some(limit.time.unwrap_or(longest).min(longest))
            }
            None => limit.time,
        };
        let idle = &self.idle[G::KIND as usize];
        let kept = locked(idle).pop().and_then(|engine| engine.downcast().ok());
        let mut engine = kept.unwrap_or_else(|| Box::new(Engine::<G>::new(&self.programs)));
        engine.on_startup = self.on_startup.clone();
        let found = engine.think(
            history,
            &Limit { nodes: self.nodes.or(limit.nodes), time, ..*limit },
            stop,
            report,
        );
        engine.on_startup = None;
        locked(idle).push(engine);
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Cells;
    use crate::game::chess::Chess;

    #[test]
    fn a_members_search_ends_even_if_it_was_given_no_end() {
        let pool = EnginePool { user: Some(1), ..EnginePool::shared(Programs::default(), 1) };
        let history = History::new(Chess::start_on(None));
        let found = pool.think(&history, &Limit::default(), &AtomicBool::new(false), |_| {});
        assert!(found.unwrap().best_move().is_some());
    }
}
