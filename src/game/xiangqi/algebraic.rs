//! Moves that name their destination: coordinates (`h2e2`) and chess-like algebraic (`Che2`).

use super::{Move, Piece, Role, Square, Xiangqi};
use crate::game::Game;
use crate::game::scanner::{NormalScanner, number_in};

/// The number of Red's back rank. Records do not declare it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RankBase {
    /// Ranks 0 to 9, as in ICCS and XBoard.
    Zero,
    /// Ranks 1 to 10, as in pychess and UCI.
    One,
}

impl RankBase {
    pub const BOTH: [Self; 2] = [Self::Zero, Self::One];

    fn rank_of(self, square: Square) -> u8 {
        square.y() + self as u8
    }

    pub(super) fn name(self, square: Square) -> String {
        format!("{}{}", char::from(b'a' + square.x()), self.rank_of(square))
    }
}

/// Ranks are as written, from 0 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Algebraic {
    /// `None` in bare coordinates, which move whatever stands on the point.
    pub role: Option<Role>,
    /// Whether it is a point and no more, as in `c6`.
    pub is_bare: bool,
    from_x: Option<u8>,
    from_rank: Option<u8>,
    to_x: u8,
    to_rank: u8,
}

impl Algebraic {
    pub fn parse(text: &mut NormalScanner) -> Option<Self> {
        let parsed = text
            .attempt(|text| coordinates(text, "abcdefghi"))
            .or_else(|| text.attempt(|text| coordinates(text, "ABCDEFGHI")))
            .or_else(|| chess_like(text))?;
        while text.skip("+#") {}
        Some(parsed)
    }

    pub fn rank_base(self) -> Option<RankBase> {
        self.from_rank.into_iter().chain([self.to_rank]).find_map(|rank| match rank {
            0 => Some(RankBase::Zero),
            10 => Some(RankBase::One),
            _ => None,
        })
    }

    /// The moves that fit the text, whatever their shape.
    pub fn candidates(self, position: &Xiangqi, base: RankBase) -> Vec<Move> {
        let y = self.to_rank.checked_sub(base as u8);
        let Some(to) = y.and_then(|y| Square::new(self.to_x, y)) else {
            return Vec::new();
        };
        let is_meant =
            |piece| self.role.is_none_or(|role| piece == Piece { side: position.turn, role });
        Square::all()
            .filter(|from| self.from_x.is_none_or(|x| x == from.x()))
            .filter(|&from| self.from_rank.is_none_or(|rank| rank == base.rank_of(from)))
            .filter(|&from| position.piece_at(from).is_some_and(is_meant))
            .map(|from| Move { from, to })
            .collect()
    }
}

/// As XBoard writes it. `letters` are those of the elephant and the horse.
pub fn write(position: &Xiangqi, mv: Move, base: RankBase, letters: [char; 2]) -> String {
    let (from, to) = (base.name(mv.from), base.name(mv.to));
    let Some(piece) = position.piece_at(mv.from) else { return from + &to };
    let can_go =
        |&other: &Square| other != mv.from && position.judge(Move { from: other, ..mv }).is_ok();
    let rivals = Vec::from_iter(position.squares_of(piece).filter(can_go));
    let capture = if position.piece_at(mv.to).is_some() { "x" } else { "" };
    let (file, rank) = from.split_at(1);
    let origin = match piece.role {
        Role::Pawn if mv.from.x() == mv.to.x() && capture.is_empty() => return to,
        Role::Pawn => return format!("{file}{capture}{to}"),
        _ if rivals.is_empty() => "",
        _ if rivals.iter().all(|rival| rival.x() != mv.from.x()) => file,
        _ => rank,
    };
    let letter = match piece.role {
        Role::Elephant => letters[0],
        Role::Horse => letters[1],
        role => role.letter(),
    };
    format!("{letter}{origin}{capture}{to}")
}

/// Both files must be in one case, because `C2e2` is a move of the cannon on rank 2.
fn coordinates(text: &mut NormalScanner, files: &str) -> Option<Algebraic> {
    let (from_x, from_rank) = point(text, files)?;
    text.skip("-x");
    let (to_x, to_rank) = point(text, files)?;
    Some(Algebraic {
        role: None,
        is_bare: false,
        from_x: Some(from_x),
        from_rank: Some(from_rank),
        to_x,
        to_rank,
    })
}

fn chess_like(text: &mut NormalScanner) -> Option<Algebraic> {
    const FILES: &str = "abcdefghi";
    let letter = text.take(|c| Role::from_letter(c).filter(|_| c.is_ascii_uppercase()));
    let with_origin = text.attempt(|text| {
        let from_x = file(text, FILES);
        // With no letter before it, a digit is a move number.
        let from_rank = letter.and_then(|_| rank(text));
        if letter.is_some() || from_x.is_some() {
            text.skip("-x");
        }
        Some((from_x, from_rank, point(text, FILES)?))
    });
    let (from_x, from_rank, (to_x, to_rank)) =
        with_origin.or_else(|| Some((None, None, point(text, FILES)?)))?;
    let role = Some(letter.unwrap_or(Role::Pawn));
    let is_bare = letter.is_none() && from_x.is_none();
    (!text.in_word()).then_some(Algebraic { role, is_bare, from_x, from_rank, to_x, to_rank })
}

fn point(text: &mut NormalScanner, files: &str) -> Option<(u8, u8)> {
    Some((file(text, files)?, rank(text)?))
}

fn file(text: &mut NormalScanner, files: &str) -> Option<u8> {
    text.take(|c| number_in(files.chars(), c)).map(|number| number - 1)
}

fn rank(text: &mut NormalScanner) -> Option<u8> {
    let digit = text.take(|c| c.to_digit(10))? as u8;
    Some(if digit == 1 && text.skip("0") { 10 } else { digit })
}
