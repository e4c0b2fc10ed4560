//! The rules and notations of shogi.

mod arrange;
mod cells;
pub mod ending;
mod evaluation;
mod handicap;
mod japanese;
mod piece;
mod position;
mod relative;
mod rules;
mod ruling;
mod search;
mod sfen;
mod square;
#[cfg(test)]
mod tests;
mod usi;
mod western;
mod written;

use std::convert::Infallible;

pub use handicap::Handicap;
pub use japanese::{JapaneseMove, KANJI_NUMERALS, WIDE_DIGITS, side_mark};
pub use piece::{Piece, Role};
pub use position::{Move, Shogi};
pub use relative::{Motion, Place, Relative};
pub use rules::Foul;
pub use search::Node;
pub use square::Square;
pub use western::WesternMove;
pub use written::Action;

use super::{FenError, Game, GameKind, MoveError, Notation, Outcome, PieceGame, Side};

impl Default for Shogi {
    fn default() -> Self {
        Handicap::EVEN.position()
    }
}

impl Game for Shogi {
    type Move = Move;
    type Setup = Infallible;
    type Foul = Foul;

    const KIND: GameKind = GameKind::Shogi;
    const NOTATIONS: &'static [Notation] = &[Notation::Japanese, Notation::Western, Notation::Usi];
    const COORDINATES: Notation = Notation::Usi;

    fn turn(&self) -> Side {
        self.turn
    }

    fn mover(&self, mv: Move) -> Side {
        self.moved_piece(mv).map_or(self.turn, |piece| piece.side)
    }

    fn move_number(&self) -> u32 {
        self.move_number
    }

    fn play(&mut self, mv: Move) {
        self.make(mv);
    }

    fn judge(&self, mv: Move) -> Result<(), Foul> {
        self.check_rules(mv)
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.legal().collect()
    }

    fn set_up(&mut self, setup: &Infallible) {
        match *setup {}
    }

    /// A side with no legal move loses, in check or not.
    fn outcome(&self) -> Option<Outcome> {
        let is_lost = self.king(self.turn).is_some() && self.legal().next().is_none();
        is_lost.then_some(Outcome::Win(!self.turn))
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.trim();
        if let Some(written) = whole(text, JapaneseMove::parse_prefix) {
            return written.resolve(self);
        }
        let text = text.trim_start_matches(|c| side_mark(c).is_some()).trim_start();
        if let Some(mv) = Move::from_usi(text, self.turn) {
            return self.moved_piece(mv).and(Some(mv)).ok_or(MoveError::Impossible);
        }
        whole(text, WesternMove::parse_prefix).ok_or(MoveError::Syntax)?.resolve(self)
    }

    fn write_move(&self, mv: Move, notation: Notation) -> String {
        let text = match notation {
            Notation::Usi => None,
            Notation::Western => WesternMove::describe(self, mv).map(|text| text.to_string()),
            _ => JapaneseMove::describe(self, mv).map(|text| text.to_string()),
        };
        text.unwrap_or_else(|| mv.to_usi())
    }

    fn pieces(&self) -> String {
        format!("{} {}", sfen::board(self), sfen::hands(self))
    }

    fn fen(&self) -> Option<String> {
        Some(sfen::write(self))
    }
}

impl PieceGame for Shogi {
    fn from_fen(fen: &str) -> Result<Self, FenError> {
        sfen::read(fen)
    }
}

/// What `parse_prefix` finds, if that is all of `text`.
fn whole<T>(text: &str, parse_prefix: fn(&str) -> Option<(T, usize)>) -> Option<T> {
    parse_prefix(text).and_then(|(found, length)| (length == text.len()).then_some(found))
}
