//! The rules and notations of the four games. Nothing here knows a file or a terminal.

mod arrange;
mod cells;
pub mod chess;
pub mod go;
mod history;
mod kind;
mod notation;
#[cfg(test)]
mod perft;
mod position_key;
pub mod referee;
mod ruling;
mod scanner;
mod search;
mod shape;
pub mod shogi;
pub mod xiangqi;

use std::fmt::{Debug, Display};

pub use arrange::{Arrange, Spot, role_of};
pub use cells::{Cells, Change, Content, EMPTY, of_other_side, owner};
pub use history::{Event, History, is_legal};
pub use kind::{GameKind, Outcome, Side};
pub use notation::{MoveError, Notation};
pub use position_key::PositionKey;
pub use ruling::{Cycle, Reason, Refereed, Ruling};
pub use search::{MOVE_CODES, SearchNode, Unsearchable, scatter};
pub use shape::{Shape, Symmetry};

/// Evaluates `$body` with `$game` as the type of the game that a [`GameKind`] names.
macro_rules! with_game {
    ($kind:expr, $game:ident => $body:expr) => {
        match $kind {
            $crate::game::GameKind::Go => {
                type $game = $crate::game::go::Go;
                $body
            }
            $crate::game::GameKind::Xiangqi => {
                type $game = $crate::game::xiangqi::Xiangqi;
                $body
            }
            $crate::game::GameKind::Shogi => {
                type $game = $crate::game::shogi::Shogi;
                $body
            }
            $crate::game::GameKind::Chess => {
                type $game = $crate::game::chess::Chess;
                $body
            }
        }
    };
}
pub(crate) use with_game;

/// A position of one of the games. `Default` is the usual start.
///
/// Playing a move and judging it are separate, because real records hold illegal moves,
/// missing kings and captured kings. No method panics, whatever the position and the move.
pub trait Game: Clone + Debug + Default + Send + Sync + 'static {
    type Move: Copy + Debug + Eq + Send + Sync;
    /// An edit of the position in the middle of a record. `Infallible` where the game has none.
    type Setup: Clone + Debug + Send + Sync;
    /// Why a move is illegal, worded to follow "the move is illegal: ".
    type Foul: Display;

    const KIND: GameKind;
    const PLACES_STONES: bool = Self::KIND.places_stones();
    /// The notations that the game writes, the usual one first.
    const NOTATIONS: &'static [Notation];
    /// The notation for programs: it names a move by its squares.
    const COORDINATES: Notation;

    /// The notation that was asked for if the game has it, or else the usual one.
    fn notation(asked: Option<Notation>) -> Notation {
        asked.filter(|asked| Self::NOTATIONS.contains(asked)).unwrap_or(Self::NOTATIONS[0])
    }

    /// The first of these that the game has, or else the usual one.
    fn preferred_notation(liked: &[Notation]) -> Notation {
        Self::notation(liked.iter().copied().find(|liked| Self::NOTATIONS.contains(liked)))
    }

    fn turn(&self) -> Side;

    /// Who makes `mv`. Sides need not alternate.
    fn mover(&self, _mv: Self::Move) -> Side {
        self.turn()
    }

    /// The column and row, from the top left, in a game whose moves are single points.
    fn point(_mv: Self::Move) -> Option<(u8, u8)> {
        None
    }

    /// Leads from generic code to what only Go has: its conditions and its count.
    fn as_go(&self) -> Option<&go::Go> {
        None
    }

    /// The number that a score sheet gives the next move.
    fn move_number(&self) -> u32;

    /// The number of the move so many plies after this position, and whether it is the second under
    /// that number.
    fn number_after(&self, plies: usize) -> (usize, bool) {
        let (first, half) = (self.move_number() as usize, plies + self.turn() as usize);
        if Self::KIND.numbers_pairs() {
            (first + half / 2, half % 2 == 1)
        } else {
            (first + plies, false)
        }
    }

    /// Makes the move as written, legal or not.
    fn play(&mut self, mv: Self::Move);

    fn judge(&self, mv: Self::Move) -> Result<(), Self::Foul>;

    /// Every move that [`Self::judge`] allows the side to move, passes and null moves apart.
    fn legal_moves(&self) -> Vec<Self::Move>;

    fn set_up(&mut self, setup: &Self::Setup);

    /// How the board alone ends the game, as by mate. A diagram without kings has no outcome.
    fn outcome(&self) -> Option<Outcome>;

    /// Reads a move in any of the game's notations, as loosely as people write it.
    ///
    /// Legality only chooses between readings: a move with one reading is returned even if
    /// it is illegal.
    fn read_move(&self, text: &str) -> Result<Self::Move, MoveError>;

    /// Whose move the text is, where its very characters say so.
    fn side_written(_text: &str) -> Option<Side> {
        None
    }

    /// Writes a move, with no side mark. A notation of another game gives the usual one.
    /// In [`Self::COORDINATES`] a pass or null move is `pass`.
    fn write_move(&self, mv: Self::Move, notation: Notation) -> String;

    /// The position turned left to right, in a game where that is the same game.
    fn mirrored(&self) -> Option<Self> {
        None
    }

    fn mirrored_move(mv: Self::Move) -> Self::Move {
        mv
    }

    /// The same move on a board that is turned in one of its [`Shape::turns`].
    fn turned_move(mv: Self::Move, _shape: Shape, _turn: Symmetry) -> Self::Move {
        mv
    }

    /// The name of the rules, in a game that has several sets. Users' files keep a hash of it.
    fn variant_name(&self) -> &'static str {
        ""
    }

    /// The pieces alone, on one line.
    fn pieces(&self) -> String;

    /// The whole position as FEN or SFEN. Go has no such form.
    fn fen(&self) -> Option<String>;
}

/// A game whose positions have a FEN or SFEN: every game but Go.
pub trait PieceGame: Game {
    /// Reads a FEN or SFEN whose later fields may be missing. Any placement of pieces is accepted.
    fn from_fen(fen: &str) -> Result<Self, FenError>;
}

/// What is wrong with a FEN or SFEN, such as "row 3 has ten squares".
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FenError(pub String);
