//! How a game of xiangqi ends. In a repetition, checking throughout loses, and failing that so does
//! [chasing](super::chase). Any other draws, if a player claims it.

use super::Xiangqi;
use super::chase::always_chases;
use crate::game::ruling::{blame, stuck};
use crate::game::{Cycle, Game, Outcome, Reason, Refereed, Ruling, Side};

pub(super) const QUIET_PLIES: u32 = 120;

impl Refereed for Xiangqi {
    const REPETITIONS: usize = 3;
    const FORBIDS_PERPETUAL_CHECK: bool = true;

    fn is_check(&self) -> bool {
        self.in_check()
    }

    fn can_win(&self, side: Side) -> bool {
        self.placed().any(|(_, piece)| piece.side == side && piece.role.crosses_river())
    }

    fn repetition(cycle: Cycle<Self>, _: usize) -> Option<Ruling> {
        let draw = Ruling::claimable(Outcome::Draw, Reason::Repetition);
        let chases = || Side::BOTH.map(|side| always_chases(&cycle, side));
        blame(Side::BOTH.map(|side| cycle.always_checks(side)), Reason::PerpetualCheck, draw)
            .or_else(|| blame(chases(), Reason::PerpetualChase, draw))
            .or(Some(draw))
    }

    fn ruling(&self) -> Option<Ruling> {
        match self.outcome() {
            Some(outcome) => Some(Ruling::new(outcome, stuck(self))),
            None if !Side::BOTH.into_iter().any(|side| self.can_win(side)) => {
                Some(Ruling::new(Outcome::Draw, Reason::InsufficientMaterial))
            }
            None => (self.quiet_plies >= QUIET_PLIES)
                .then(|| Ruling::claimable(Outcome::Draw, Reason::SixtyMoves)),
        }
    }
}
