//! What ends a game, as far as a referee must know it from the game.

use super::{Game, Outcome, Side};

/// A club stores and prints the names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Reason {
    #[strum(serialize = "checkmate")]
    Mate,
    /// A draw in chess, and a loss in xiangqi and shogi.
    Stalemate,
    Repetition,
    PerpetualCheck,
    PerpetualChase,
    /// Go's repetition under rules without superko, as in a triple ko.
    LongCycle,
    FiftyMoves,
    SeventyFiveMoves,
    /// Xiangqi's limit of moves without a capture.
    SixtyMoves,
    InsufficientMaterial,
    /// A chess variant's own end, such as the third check.
    VariantRule,
    #[strum(serialize = "count")]
    TwoPasses,
    Resignation,
    /// Shogi's win by an entering king.
    Declaration,
    FalseDeclaration,
    Agreement,
    /// A loss, unless the other side could never mate.
    Time,
    Absence,
    /// A player was taken out of the game.
    Forfeit,
    MoveLimit,
    /// It never began.
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// `None` for a game of Go that has not been counted, or has no result.
    pub outcome: Option<Outcome>,
    pub reason: Reason,
    /// Whether the game goes on unless a player claims it.
    pub needs_claim: bool,
}

impl Ruling {
    pub fn new(outcome: Outcome, reason: Reason) -> Self {
        Self { outcome: Some(outcome), reason, needs_claim: false }
    }

    pub fn claimable(outcome: Outcome, reason: Reason) -> Self {
        Self { needs_claim: true, ..Self::new(outcome, reason) }
    }

    pub fn undecided(reason: Reason) -> Self {
        Self { outcome: None, reason, needs_claim: false }
    }
}

pub trait Refereed: Game {
    /// How many times a position must arise for the repetition to be judged.
    const REPETITIONS: usize;
    /// Whether a side that repeats with nothing but checks loses.
    const FORBIDS_PERPETUAL_CHECK: bool;

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool;

    /// Whether any moves at all could win for the side.
    fn can_win(&self, _side: Side) -> bool {
        true
    }

    /// The move that passes, where that is allowed.
    fn pass(&self) -> Option<Self::Move> {
        None
    }

    /// Equal for positions that count as the same.
    fn repetition_key(&self) -> String {
        format!("{} {:?}", self.pieces(), self.turn())
    }

    /// The ruling on a position that has arisen so many `times`.
    fn repetition(cycle: Cycle<Self>, times: usize) -> Option<Ruling>;

    /// Whether the side to move may declare a win, or else why not. `None` if the game has no such rule.
    fn declaration(&self, _start: &Self) -> Option<Result<(), String>> {
        None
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

/// The play from one occurrence of a position to its last.
#[derive(Clone, Copy)]
pub struct Cycle<'a, G: Game> {
    /// One more than the moves.
    pub positions: &'a [G],
    pub moves: &'a [G::Move],
}

impl<G: Refereed> Cycle<'_, G> {
    pub(super) fn always_checks(&self, side: Side) -> bool {
        self.positions.iter().filter(|position| position.turn() != side).all(G::is_check)
    }
}

/// An offence loses, unless both sides commit it. `None` if neither does.
pub(super) fn blame(offends: [bool; 2], offence: Reason, draw: Ruling) -> Option<Ruling> {
    match offends {
        [true, true] => Some(draw),
        [true, false] => Some(Ruling::new(Outcome::Win(Side::Second), offence)),
        [false, true] => Some(Ruling::new(Outcome::Win(Side::First), offence)),
        [false, false] => None,
    }
}

/// Why a side has no move.
pub(super) fn stuck(position: &impl Refereed) -> Reason {
    if position.is_check() { Reason::Mate } else { Reason::Stalemate }
}
