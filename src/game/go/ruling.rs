//! The players end a game of Go, unless it repeats without a pass.

use super::{Go, Move};
use crate::game::{Cycle, Reason, Refereed, Ruling};

impl Refereed for Go {
    const REPETITIONS: usize = 3;
    const FORBIDS_PERPETUAL_CHECK: bool = false;

    fn is_check(&self) -> bool {
        false
    }

    fn repetition(cycle: Cycle<Self>, _: usize) -> Option<Ruling> {
        cycle
            .moves
            .iter()
            .all(|mv| mv.point.is_some())
            .then(|| Ruling::undecided(Reason::LongCycle))
    }

    fn pass(&self) -> Option<Move> {
        Some(Move { side: self.turn, point: None })
    }
}
