//! What a line must have, to reach a position: one bit for each content that ever arrives in a cell,
//! and a few for how empty the board becomes. Arrivals share bits, so a set one proves nothing.

use crate::game::{Content, EMPTY, GameKind};

/// A line has one of the first word's bits for each of these that its pieces ever fall to.
const PIECE_COUNTS: [usize; 9] = [usize::MAX, 26, 22, 18, 14, 11, 8, 6, 4];
/// Pieces that come back to where they start have bits of their own, one for each kind. No pawn
/// does, so an opening position is ruled out by the first wrong pawn move.
const HOMECOMINGS: usize = 15;
/// In the first word: the board at some time gets more of a piece, as by a promotion or a drop.
pub const GAINS: u64 = 1 << (PIECE_COUNTS.len() + HOMECOMINGS);

pub const fn words(game: GameKind) -> usize {
    match game {
        GameKind::Go => 18,
        GameKind::Shogi => 6,
        GameKind::Xiangqi | GameKind::Chess => 4,
    }
}

/// The bits of the first word that a board with so many pieces sets.
pub fn fewness(pieces: usize) -> u64 {
    (1 << PIECE_COUNTS.iter().filter(|&&count| pieces <= count).count()) - 1
}

pub fn count_pieces(contents: &[Content]) -> usize {
    contents.iter().filter(|&&content| content != EMPTY).count()
}

/// The default is the first bit, which every line has.
#[derive(Clone, Copy, Default)]
pub struct Bit(u16);

impl Bit {
    #[inline]
    pub fn word(self) -> usize {
        usize::from(self.0 / 64)
    }

    #[inline]
    pub fn mask(self) -> u64 {
        1 << (self.0 % 64)
    }
}

/// The bit for a content's arrival in a cell that holds `usual` at the usual start. Only Go notes
/// that a cell is emptied: elsewhere every move does that.
#[inline(always)]
pub fn bit(game: GameKind, cell: usize, usual: Content, content: Content) -> Bit {
    const RESERVED: usize = GAINS.ilog2() as usize + 1;
    let among = |contents: usize| {
        RESERVED + (cell * contents + usize::from(content)) % (64 * words(game) - RESERVED)
    };
    let bit = match game {
        GameKind::Go => among(3),
        _ if content == EMPTY => return Bit::default(),
        _ if content == usual => PIECE_COUNTS.len() + usize::from(content) % HOMECOMINGS,
        GameKind::Xiangqi => among(15),
        GameKind::Shogi => among(29),
        GameKind::Chess => among(13),
    };
    Bit(bit as u16)
}
