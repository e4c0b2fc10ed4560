//! The rules and notations of xiangqi. Red is [`Side::First`].

mod algebraic;
mod arrange;
mod cells;
mod chase;
mod chinese;
mod evaluation;
mod fen;
#[cfg(test)]
mod notation_tests;
mod piece;
mod position;
mod reach;
mod relative;
mod rules;
mod ruling;
mod search;
mod square;
mod vietnamese;
mod written;
mod wxf;

use std::convert::Infallible;

pub use algebraic::RankBase;
pub use piece::{Piece, Role};
pub use position::Xiangqi;
pub use rules::Foul;
pub use search::Node;
pub use square::{Move, Square};
pub use written::{Spelling, Style, WrittenMove};

use super::{FenError, Game, GameKind, MoveError, Notation, Outcome, PieceGame, Side};

impl Game for Xiangqi {
    type Move = Move;
    type Setup = Infallible;
    type Foul = Foul;

    const KIND: GameKind = GameKind::Xiangqi;
    const NOTATIONS: &'static [Notation] =
        &[Notation::Chinese, Notation::Traditional, Notation::Wxf, Notation::Iccs];
    const COORDINATES: Notation = Notation::Iccs;

    fn turn(&self) -> Side {
        self.turn
    }

    fn mover(&self, mv: Move) -> Side {
        self.piece_at(mv.from).map_or(self.turn, |piece| piece.side)
    }

    fn move_number(&self) -> u32 {
        self.move_number
    }

    /// A move from an empty point only passes the turn.
    fn play(&mut self, mv: Move) {
        let mover = self.mover(mv);
        self.quiet_plies = match self.shift(mv) {
            Some(_) => 0,
            None => self.quiet_plies.saturating_add(1),
        };
        if mover == Side::Second {
            self.move_number = self.move_number.saturating_add(1);
        }
        self.turn = !mover;
        self.last_move = Some(mv);
    }

    fn judge(&self, mv: Move) -> Result<(), Foul> {
        let piece = self.piece_at(mv.from).ok_or(Foul::EmptySource(mv.from))?;
        if piece.side != self.turn {
            return Err(Foul::OutOfTurn);
        }
        self.judge_piece(piece, mv)
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.moves().collect()
    }

    fn set_up(&mut self, setup: &Infallible) {
        match *setup {}
    }

    /// Having no legal move loses, in check or not.
    fn outcome(&self) -> Option<Outcome> {
        let has_kings = Side::BOTH.iter().all(|&side| self.king(side).is_some());
        (has_kings && self.moves().next().is_none()).then_some(Outcome::Win(!self.turn))
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        text.parse::<WrittenMove>()?.resolve(self)
    }

    fn side_written(text: &str) -> Option<Side> {
        text.parse::<WrittenMove>().ok().filter(|_| !text.is_ascii())?.suggested_side()
    }

    /// A move that the notation cannot tell, such as one of the wrong shape, is written in ICCS.
    fn write_move(&self, mv: Move, notation: Notation) -> String {
        written::write(self, mv, notation)
    }

    fn mirrored(&self) -> Option<Self> {
        let pieces = self.placed().map(|(square, piece)| (square.mirrored(), piece));
        let mut mirrored = Self::from_pieces(pieces);
        (mirrored.turn, mirrored.quiet_plies) = (self.turn, self.quiet_plies);
        (mirrored.move_number, mirrored.last_move) =
            (self.move_number, self.last_move.map(Self::mirrored_move));
        Some(mirrored)
    }

    fn mirrored_move(mv: Move) -> Move {
        Move { from: mv.from.mirrored(), to: mv.to.mirrored() }
    }

    fn pieces(&self) -> String {
        fen::write_board(self)
    }

    fn fen(&self) -> Option<String> {
        Some(fen::write(self))
    }
}

impl PieceGame for Xiangqi {
    fn from_fen(fen: &str) -> Result<Self, FenError> {
        fen::read(fen)
    }
}
