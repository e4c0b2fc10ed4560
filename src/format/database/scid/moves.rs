//! A move in a byte: which of the mover's pieces, and a code that is read by what that piece is.

use crate::format::bytes::Bytes;
use crate::format::database::step::{Effect, castle, damaged, normal};
use crate::game::chess::{Chess, Move, Role, Square};
use crate::game::{Game, Side};
use crate::record::Fault;

const KING_STEPS: [i32; 8] = [-9, -8, -7, -1, 1, 7, 8, 9];
const KNIGHT_STEPS: [i32; 8] = [-17, -15, -10, -6, 6, 10, 15, 17];
const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// Each side's pieces by their squares, the king first.
#[derive(Clone, Copy)]
pub struct Pieces {
    squares: [[Square; 16]; 2],
    counts: [usize; 2],
}

impl Pieces {
    pub fn usual() -> Self {
        let list = |back: usize, pawns: usize| {
            let files = [4, 0, 1, 2, 3, 5, 6, 7];
            std::array::from_fn(|at| {
                Square::ALL[files.get(at).map_or(pawns + at % 8, |it| back + it)]
            })
        };
        Self { squares: [list(0, 8), list(56, 48)], counts: [16; 2] }
    }

    /// In the order of the position's FEN.
    pub fn of(start: &Chess) -> Option<Self> {
        let mut pieces = Self { counts: [0; 2], ..Self::usual() };
        for square in Square::ALL.map(Square::flip_vertical) {
            let Some((side, role)) = start.piece_at(square) else { continue };
            let (list, last) = (&mut pieces.squares[side], pieces.counts[side]);
            *list.get_mut(last)? = square;
            list.swap(last, if role == Role::King { 0 } else { last });
            pieces.counts[side] += 1;
        }
        Some(pieces)
    }

    fn of_side(&self, side: Side) -> &[Square] {
        &self.squares[side][..self.counts[side]]
    }

    /// A queen's diagonal move takes a second byte.
    pub fn decode(&self, byte: u8, later: &mut Bytes, position: &Chess) -> Result<Move, Fault> {
        let (side, code) = (position.turn(), i32::from(byte & 15));
        let impossible = || damaged("no piece can make its next move");
        let from = *self.of_side(side).get(usize::from(byte >> 4)).ok_or_else(impossible)?;
        let (_, role) = position.piece_at(from).ok_or_else(impossible)?;
        let (at, file, mut promotion) = (from as i32, from as i32 % 8, None);
        let to = match (role, code) {
            _ if byte == 0 && role == Role::King => return Ok(Move::Null),
            (Role::King, 9 | 10) => return castle(position, code == 10).ok_or_else(impossible),
            (Role::King, 1..=8) => at + KING_STEPS[code as usize - 1],
            (Role::Knight, 1..=8) => at + KNIGHT_STEPS[code as usize - 1],
            (Role::King | Role::Knight, _) => return Err(impossible()),
            (Role::Queen, _) if code == file => i32::from(later.u8("a move")?) - 64,
            (Role::Rook | Role::Queen, ..8) => at - file + code,
            (Role::Rook | Role::Queen, _) => 8 * (code - 8) + file,
            (Role::Bishop, ..8) => at + 9 * (code - file),
            (Role::Bishop, _) => at - 7 * (code - 8 - file),
            (Role::Pawn, 15) => at + [16, -16][side],
            (Role::Pawn, _) => {
                promotion = PROMOTIONS.get((code as usize / 3).wrapping_sub(1)).copied();
                at + [1, -1][side] * (7 + code % 3)
            }
        };
        let to = Square::try_from(to).map_err(|_| impossible())?;
        normal(position, from, to, promotion).ok_or_else(impossible)
    }

    pub fn play(&mut self, mv: Move, before: &Chess) {
        let (side, Effect { shifts, captured }) = (before.turn(), Effect::of(mv, before));
        let place = |side, square| self.of_side(side).iter().position(|&it| it == square);
        let moved = shifts.map(|shift| shift.and_then(|(from, to)| Some((place(side, from)?, to))));
        if let Some(victim) = captured.and_then(|square| place(!side, square)) {
            self.counts[!side] -= 1;
            self.squares[!side][victim] = self.squares[!side][self.counts[!side]];
        }
        moved.into_iter().flatten().for_each(|(place, to)| self.squares[side][place] = to);
    }
}
