//! A position: what stands where, and how a move or an edit changes it.

use super::{Piece, Role, Square};
use crate::game::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Board {
        from: Square,
        to: Square,
        promote: bool,
    },
    /// The piece carries its side, so that a drop out of turn can be recorded.
    Drop {
        piece: Piece,
        to: Square,
    },
}

impl Move {
    pub fn origin(self) -> Option<Square> {
        match self {
            Self::Board { from, .. } => Some(from),
            Self::Drop { .. } => None,
        }
    }

    pub fn destination(self) -> Square {
        match self {
            Self::Board { to, .. } | Self::Drop { to, .. } => to,
        }
    }
}

/// A shogi position, with any number of any piece.
#[derive(Clone, Debug)]
pub struct Shogi {
    board: [Option<Piece>; 81],
    hands: [[u8; Role::IN_HAND.len()]; 2],
    /// Follows the board, to save a search at every test for check.
    kings: [Option<Square>; 2],
    pub(super) turn: Side,
    pub(super) move_number: u32,
    last_move: Option<Move>,
}

impl Shogi {
    /// No pieces, and Black to make move 1.
    pub fn empty() -> Self {
        Self {
            board: [None; 81],
            hands: Default::default(),
            kings: [None; 2],
            turn: Side::First,
            move_number: 1,
            last_move: None,
        }
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    /// Every piece on the board, with its square.
    pub fn placed(&self) -> impl Iterator<Item = (Square, Piece)> {
        Square::all().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    pub fn in_hand(&self, side: Side, role: Role) -> u8 {
        self.hands[side].get(role as usize).copied().unwrap_or(0)
    }

    /// The roles that `side` holds, with their counts, in the order in which they are written.
    pub fn hand(&self, side: Side) -> impl Iterator<Item = (Role, u8)> {
        let counts = Role::IN_HAND.into_iter().zip(self.hands[side]);
        counts.filter(|&(_, count)| count > 0)
    }

    pub fn last_move(&self) -> Option<Move> {
        self.last_move
    }

    /// The piece that `mv` moves or drops, as it is before the move.
    pub fn moved_piece(&self, mv: Move) -> Option<Piece> {
        match mv {
            Move::Board { from, .. } => self.piece_at(from),
            Move::Drop { piece, .. } => Some(piece),
        }
    }

    /// Where the king stands. Of several kings, only the first in a diagram's order counts.
    pub fn king(&self, side: Side) -> Option<Square> {
        self.kings[side]
    }

    /// Whether the board, the hands and the turn are the same.
    pub fn repeats(&self, other: &Self) -> bool {
        (self.turn, self.hands) == (other.turn, other.hands) && self.board == other.board
    }

    /// Fills or empties a square, and returns what stood there.
    pub fn put(&mut self, square: Square, piece: Option<Piece>) -> Option<Piece> {
        let before = std::mem::replace(&mut self.board[square.index()], piece);
        for changed in [before, piece] {
            if let Some(Piece { side, role: Role::King }) = changed {
                self.kings[side] = Square::all().find(|&square| self.piece_at(square) == changed);
            }
        }
        before
    }

    /// Adds pieces unpromoted. A king is never held.
    pub fn add_to_hand(&mut self, side: Side, role: Role, count: u8) {
        if let Some(held) = self.hands[side].get_mut(role.unpromoted() as usize) {
            *held = held.saturating_add(count);
        }
    }

    pub(super) fn set_hand(&mut self, side: Side, role: Role, count: u8) {
        self.hands[side].get_mut(role as usize).into_iter().for_each(|held| *held = count);
    }

    /// Gives `side` every piece of the set that is not on the board or in a hand, kings excepted.
    pub fn add_unused_to_hand(&mut self, side: Side) {
        for role in Role::IN_HAND {
            let on_board = self.board.iter().flatten();
            let unused = on_board
                .map(|piece| u8::from(piece.role.unpromoted() == role))
                .chain(Side::BOTH.map(|holder| self.in_hand(holder, role)))
                .fold(role.in_a_set(), u8::saturating_sub);
            self.add_to_hand(side, role, unused);
        }
    }

    pub fn set_turn(&mut self, side: Side) {
        self.turn = side;
    }

    pub fn set_move_number(&mut self, number: u32) {
        self.move_number = number;
    }

    /// Tells a diagram which move led to it, so that the next can be written with 同.
    pub fn set_last_move(&mut self, mv: Move) {
        self.last_move = Some(mv);
    }

    /// Whatever stands on the destination is captured. A move from an empty square only passes.
    pub(super) fn make(&mut self, mv: Move) {
        let lifted = self.lift(mv);
        let mover = lifted.map_or(self.turn, |piece| piece.side);
        if lifted.is_some()
            && let Some(captured) = self.put(mv.destination(), lifted)
        {
            self.add_to_hand(mover, captured.role, 1);
        }
        self.turn = !mover;
        self.move_number = self.move_number.saturating_add(1);
        self.last_move = Some(mv);
    }

    /// Takes the piece from its square or hand, and returns it as it will land.
    fn lift(&mut self, mv: Move) -> Option<Piece> {
        match mv {
            Move::Board { from, promote, .. } => {
                let Piece { side, role } = self.put(from, None)?;
                let role = role.promoted().filter(|_| promote).unwrap_or(role);
                Some(Piece { side, role })
            }
            Move::Drop { piece, .. } => {
                if let Some(held) = self.hands[piece.side].get_mut(piece.role as usize) {
                    *held = held.saturating_sub(1);
                }
                Some(piece)
            }
        }
    }
}
