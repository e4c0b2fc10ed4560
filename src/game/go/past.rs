//! The boards that a game has been through, for superko. Positions share them, as a linked list.

use std::fmt;
use std::sync::Arc;

use super::board::Board;
use crate::game::Side;

/// A longer cycle is not noticed, so that a record of any length is judged in linear time.
const LONGEST_CYCLE: usize = 1000;

#[derive(Clone, Default)]
pub struct Past(Option<Arc<Situation>>);

struct Situation {
    key: u64,
    turn: Side,
    /// On this board or any before it. A board with more stones is new, so few are ever compared.
    most_stones: u32,
    before: Past,
}

impl Past {
    pub fn push(&mut self, board: &Board, turn: Side) {
        let most_stones = board.stones().max(self.0.as_ref().map_or(0, |last| last.most_stones));
        let before = std::mem::take(self);
        self.0 = Some(Arc::new(Situation { key: board.key(), turn, most_stones, before }));
    }

    /// Whether the board has stood before, with this side to move if one is given.
    pub fn holds(&self, board: &Board, turn: Option<Side>) -> bool {
        let (key, stones) = (board.key(), board.stones());
        std::iter::successors(self.0.as_deref(), |later| later.before.0.as_deref())
            .take(LONGEST_CYCLE)
            .take_while(|earlier| earlier.most_stones >= stones)
            .any(|earlier| earlier.key == key && turn.is_none_or(|turn| turn == earlier.turn))
    }
}

/// Link by link, since recursion would overflow the stack.
impl Drop for Past {
    fn drop(&mut self) {
        while let Some(mut last) = self.0.take().and_then(Arc::into_inner) {
            self.0 = last.before.0.take();
        }
    }
}

impl fmt::Debug for Past {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Past").finish_non_exhaustive()
    }
}
