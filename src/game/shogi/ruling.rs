//! How a game of shogi ends. An impasse is for the players to agree.

use super::Shogi;
use super::ending::Marker;
use crate::game::{Refereed, Ruling};

impl Refereed for Shogi {
    const REPETITIONS: Option<usize> = Some(4);
    const FORBIDS_PERPETUAL_CHECK: bool = true;

    fn is_check(&self) -> bool {
        self.in_check(self.turn)
    }

    fn end_marker(&self, ruling: Ruling) -> Option<&'static str> {
        Marker::of(ruling, self.turn).map(|marker| marker.kif)
    }
}
