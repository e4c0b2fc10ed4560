//! What the user has chosen about boards and moves, which carries over from screen to screen.

use super::stepping::cycled;
use crate::board::BoardSize;
use crate::game::{Game, Notation};

#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// The chosen notations, at most one for each game.
    pub notations: Vec<Notation>,
    pub numbers: Numbers,
    pub size: BoardSize,
    /// Whether the tree stands in place of the move list.
    pub shows_tree: bool,
    /// `None` leaves it to the record and the room.
    pub shows_book: Option<bool>,
    pub shows_analysis: bool,
    /// In milliseconds a move, once it has been chosen.
    pub review_time: Option<u64>,
    pub is_autoplaying: bool,
    /// How many steps autoplay is faster than usual.
    pub autoplay_speed: isize,
}

impl Choices {
    pub fn notation<G: Game>(&self) -> Notation {
        G::preferred_notation(&self.notations)
    }

    pub fn next_notation<G: Game>(&mut self) {
        let next = cycled(G::NOTATIONS, self.notation::<G>(), 1);
        self.notations.retain(|notation| !G::NOTATIONS.contains(notation));
        self.notations.push(next);
    }
}

/// Which Go stones show the number of their move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbers {
    #[default]
    Off,
    Recent,
    /// The moves of the variation, which then counts from 1.
    Variation,
    All,
}

impl Numbers {
    pub fn next(self) -> (Self, &'static str) {
        match self {
            Self::Off => (Self::Recent, "Numbers on the last few moves."),
            Self::Recent => (Self::Variation, "Numbers in variations, from 1."),
            Self::Variation => (Self::All, "Numbers on all moves."),
            Self::All => (Self::Off, "No numbers."),
        }
    }
}
