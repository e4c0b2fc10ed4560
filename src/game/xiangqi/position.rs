//! A position: where the pieces stand and whose turn it is.

use super::{Move, Piece, Role, Square};
use crate::game::Side;

/// Any placement of pieces is a position, with or without kings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Xiangqi {
    board: [Option<Piece>; Square::COUNT],
    /// Follows from `board`; kept because judging any move needs it.
    kings: [Option<Square>; 2],
    pub(super) turn: Side,
    /// Plies since the last capture.
    pub(super) quiet_plies: u32,
    pub(super) move_number: u32,
    pub(super) last_move: Option<Move>,
}

impl Xiangqi {
    /// A position at move 1 with Red to move. Of two pieces on one point, the later stays.
    pub fn from_pieces(pieces: impl IntoIterator<Item = (Square, Piece)>) -> Self {
        let mut position = Self {
            board: [None; Square::COUNT],
            kings: [None; 2],
            turn: Side::First,
            quiet_plies: 0,
            move_number: 1,
            last_move: None,
        };
        for (square, piece) in pieces {
            position.board[square.index()] = Some(piece);
        }
        position.find_kings();
        position
    }

    pub fn set_turn(&mut self, side: Side) {
        self.turn = side;
    }

    pub fn set_move_number(&mut self, number: u32) {
        self.move_number = number.max(1);
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    /// Every piece on the board, with its square.
    pub fn placed(&self) -> impl Iterator<Item = (Square, Piece)> {
        Square::all().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    pub fn last_move(&self) -> Option<Move> {
        self.last_move
    }

    /// Where `side`'s king stands. If it has several, the first is the one to guard.
    pub fn king(&self, side: Side) -> Option<Square> {
        self.kings[side]
    }

    pub(super) fn squares_of(&self, piece: Piece) -> impl Iterator<Item = Square> {
        Square::all().filter(move |&square| self.piece_at(square) == Some(piece))
    }

    /// Moves a piece and nothing else, and returns the piece that it takes.
    pub(super) fn shift(&mut self, mv: Move) -> Option<Piece> {
        let piece = self.board[mv.from.index()].take()?;
        let taken = self.board[mv.to.index()].replace(piece);
        if piece.role == Role::King || taken.is_some_and(|taken| taken.role == Role::King) {
            self.find_kings();
        }
        taken
    }

    fn find_kings(&mut self) {
        self.kings =
            Side::BOTH.map(|side| self.squares_of(Piece { side, role: Role::King }).next());
    }
}

impl Default for Xiangqi {
    fn default() -> Self {
        use Role::{Advisor, Cannon, Chariot, Elephant, Horse, King, Pawn};
        Self::from_pieces(Square::all().filter_map(|square| {
            let side = if square.across_river(Side::First) { Side::Second } else { Side::First };
            let role = match (square.rank_for(side), square.x()) {
                (0, 0 | 8) => Chariot,
                (0, 1 | 7) => Horse,
                (0, 2 | 6) => Elephant,
                (0, 3 | 5) => Advisor,
                (0, 4) => King,
                (2, 1 | 7) => Cannon,
                (3, 0 | 2 | 4 | 6 | 8) => Pawn,
                _ => return None,
            };
            Some((square, Piece { side, role }))
        }))
    }
}
