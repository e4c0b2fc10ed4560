//! What ends a game, as far as a referee must know it from the game.

use super::{Game, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Mate,
    /// A draw in chess, and a loss in xiangqi and shogi.
    Stalemate,
    Repetition,
    PerpetualCheck,
    FiftyMoves,
    /// Xiangqi's limit of moves without a capture.
    SixtyMoves,
    InsufficientMaterial,
    /// A chess variant's own end, such as the third check.
    VariantRule,
    TwoPasses,
    Resignation,
    /// Shogi's win by an entering king.
    Declaration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// `None` for a game of Go that has not been counted.
    pub outcome: Option<Outcome>,
    pub reason: Reason,
}

impl Ruling {
    pub fn new(outcome: Outcome, reason: Reason) -> Self {
        Self { outcome: Some(outcome), reason }
    }
}

pub trait Refereed: Game {
    /// How many times a position must arise to end the game, where that ends it.
    const REPETITIONS: Option<usize>;
    /// Whether a side that repeats with nothing but checks loses.
    const FORBIDS_PERPETUAL_CHECK: bool;

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool;

    /// The move that passes, where that is allowed.
    fn pass(&self) -> Option<Self::Move> {
        None
    }

    /// Equal for positions that count as the same.
    fn repetition_key(&self) -> String {
        format!("{} {:?}", self.pieces(), self.turn())
    }

    /// The word that ends a record, in a game that has such words.
    fn end_marker(&self, _ruling: Ruling) -> Option<&'static str> {
        None
    }

    /// How the position ends the game, whatever led to it.
    fn ruling(&self) -> Option<Ruling> {
        self.outcome().map(|outcome| Ruling::new(outcome, stuck(self)))
    }
}

/// Why a side has no move.
pub(super) fn stuck(position: &impl Refereed) -> Reason {
    if position.is_check() { Reason::Mate } else { Reason::Stalemate }
}
