//! A move as a code, which names a piece by its kind and its place among that kind, and its step;
//! or as a word, which names two squares.

use crate::format::database::step::{Effect, castle, normal};
use crate::game::chess::{Chess, Move, Role, Square};
use crate::game::{Game, Side};

type Step = (i8, i8);

const KING_STEPS: [Step; 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
const KNIGHT_STEPS: [Step; 8] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];
const PAWN_STEPS: [Step; 4] = [(0, 1), (0, 2), (1, 1), (-1, 1)];
/// A rook has the first two, a bishop the last two, and a queen all. Each has seven lengths.
const DIRECTIONS: [Step; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// The first code of each piece but the pawns, and its place among its kind.
#[rustfmt::skip]
const FIRST_CODES: [(u8, Role, usize); 13] = [
    (1, Role::King, 0), (11, Role::Queen, 0), (39, Role::Rook, 0), (53, Role::Rook, 1),
    (67, Role::Bishop, 0), (81, Role::Bishop, 1), (95, Role::Knight, 0), (103, Role::Knight, 1),
    (143, Role::Queen, 1), (171, Role::Queen, 2), (199, Role::Rook, 2), (213, Role::Bishop, 2),
    (227, Role::Knight, 2),
];

/// ChessBase counts up each file in turn.
pub fn square(number: u8) -> Square {
    Square::ALL[usize::from(number & 63)].flip_diagonal()
}

/// For each side and kind. There is room for what promotions can make; any more move by words.
#[derive(Clone, Copy, Default)]
pub struct Pieces([[[Option<Square>; 10]; 6]; 2]);

impl Pieces {
    pub fn of(start: &Chess) -> Self {
        let mut pieces = Self::default();
        for square in (0..64).map(square) {
            start.piece_at(square).into_iter().for_each(|piece| pieces.add(piece, square));
        }
        pieces
    }

    fn list(&mut self, (side, role): (Side, Role)) -> &mut [Option<Square>] {
        &mut self.0[side][role as usize - 1]
    }

    fn add(&mut self, piece: (Side, Role), square: Square) {
        let free = self.list(piece).iter_mut().find(|place| place.is_none());
        free.into_iter().for_each(|place| *place = Some(square));
    }

    /// The pieces after it close up, but a pawn leaves a gap.
    fn remove(&mut self, piece: (Side, Role), square: Square) {
        let list = self.list(piece);
        if let Some(place) = list.iter().position(|&it| it == Some(square)) {
            list[place] = None;
            list[place..].rotate_left(usize::from(piece.1 != Role::Pawn));
        }
    }

    pub fn decode(&self, code: u8, position: &Chess) -> Option<Move> {
        let side = position.turn();
        let (role, place, (across, up)) = match code {
            0 => return Some(Move::Null),
            9 | 10 => return castle(position, code == 9),
            111..=142 => {
                let (number, sign) = (usize::from(code - 111), [1, -1][side]);
                let (across, up) = PAWN_STEPS[number % 4];
                (Role::Pawn, number / 4, (sign * across, sign * up))
            }
            _ => {
                let &(first, role, place) = FIRST_CODES.iter().rfind(|it| it.0 <= code)?;
                (role, place, step(role, usize::from(code - first))?)
            }
        };
        let from = self.0[side][role as usize - 1][place]?;
        // A step goes round the edge of the board.
        let (file, rank) = ((from.file() as i8 + across) & 7, (from.rank() as i8 + up) & 7);
        normal(position, from, square((8 * file + rank) as u8), None)
    }

    pub fn play(&mut self, mv: Move, before: &Chess) {
        let Effect { shifts, captured } = Effect::of(mv, before);
        if let Some((square, victim)) = captured.and_then(|it| Some((it, before.piece_at(it)?))) {
            self.remove(victim, square);
        }
        for (from, to) in shifts.into_iter().flatten() {
            let Some(piece) = before.piece_at(from) else { continue };
            if let Move::Normal { promotion: Some(role), .. } = mv {
                self.remove(piece, from);
                self.add((piece.0, role), to);
            } else if let Some(place) = self.list(piece).iter_mut().find(|it| **it == Some(from)) {
                *place = Some(to);
            }
        }
    }
}

fn step(role: Role, number: usize) -> Option<Step> {
    let directions = match role {
        Role::King => return KING_STEPS.get(number).copied(),
        Role::Knight => return KNIGHT_STEPS.get(number).copied(),
        Role::Bishop => &DIRECTIONS[2..],
        _ => &DIRECTIONS[..],
    };
    let ((across, up), length) = (directions.get(number / 7)?, number as i8 % 7 + 1);
    Some((across * length, up * length))
}

pub fn decode_word(word: u16, position: &Chess) -> Option<Move> {
    let (from, to) = (square(word as u8), square((word >> 6) as u8));
    let (is_short, role) = (to.file() as u8 == 6, position.piece_at(from).map(|piece| piece.1));
    match role {
        _ if word & 0xfff == 0 => Some(Move::Null),
        // Chess960 gives the king's target twice.
        _ if from == to => castle(position, is_short),
        Some(Role::King) if from.rank() == to.rank() && from.distance(to) == 2 => {
            castle(position, is_short)
        }
        Some(Role::Pawn) if matches!(to.rank() as u8, 0 | 7) => {
            normal(position, from, to, Some(PROMOTIONS[usize::from(word >> 12 & 3)]))
        }
        _ => normal(position, from, to, None),
    }
}
