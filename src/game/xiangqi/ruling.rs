//! How a game of xiangqi ends. A repetition by chasing is taken for a draw.

use super::Xiangqi;
use crate::game::ruling::stuck;
use crate::game::{Game, Outcome, Reason, Refereed, Ruling};

pub(super) const QUIET_PLIES: u32 = 120;

impl Refereed for Xiangqi {
    const REPETITIONS: Option<usize> = Some(3);
    const FORBIDS_PERPETUAL_CHECK: bool = true;

    fn is_check(&self) -> bool {
        self.in_check()
    }

    fn ruling(&self) -> Option<Ruling> {
        let (outcome, reason) = match self.outcome() {
            Some(outcome) => (outcome, stuck(self)),
            None if self.quiet_plies >= QUIET_PLIES => (Outcome::Draw, Reason::SixtyMoves),
            None if self.placed().any(|(_, piece)| piece.role.crosses_river()) => return None,
            None => (Outcome::Draw, Reason::InsufficientMaterial),
        };
        Some(Ruling::new(outcome, reason))
    }
}
