//! Picking the squares of a chess, xiangqi or shogi pattern.

use crate::board::{Highlight, Site};
use crate::game::Spot;
use crate::ui::prelude::*;

pub const ADVICE: &str = "Pick the pieces that a game must have where they stand, and any squares \
    that must be empty. The rest of the board may hold anything.";

pub struct Picks {
    pub spots: Vec<Spot>,
    pub cursor: Spot,
    pub is_settled: bool,
}

impl Picks {
    pub fn at(cursor: Spot) -> Self {
        Self { spots: Vec::new(), cursor, is_settled: false }
    }

    pub fn highlights(&self) -> Vec<(Site, Highlight)> {
        let picked = self.spots.iter().map(|&spot| (Site::Board(spot), Highlight::Chosen));
        let cursor = (!self.is_settled).then_some((Site::Board(self.cursor), Highlight::Cursor));
        picked.chain(cursor).collect()
    }

    fn toggle(&mut self) {
        match self.spots.iter().position(|&spot| spot == self.cursor) {
            Some(place) => _ = self.spots.remove(place),
            None => self.spots.push(self.cursor),
        }
    }

    /// Says whether the picking goes on.
    pub fn act(&mut self, action: Action) -> bool {
        match action {
            Action::Mark => self.toggle(),
            Action::Open => {
                // No squares at all would match every game.
                self.spots.extend(self.spots.is_empty().then_some(self.cursor));
                self.is_settled = true;
            }
            _ => {}
        }
        action != Action::Cancel
    }
}
