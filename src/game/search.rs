//! What a search needs of a game.

use super::{Game, Refereed};

/// Above every [`SearchNode::code`].
pub const MOVE_CODES: usize = 1 << 15;

/// A sound position, in the form that is quickest to search. Values are in hundredths of a pawn,
/// for the side to move.
pub trait SearchNode: Clone + Send + 'static {
    type Game: Refereed;
    type Move: Copy + Eq + Send;

    const STALEMATE_LOSES: bool;

    fn of(position: &Self::Game) -> Result<Self, Unsearchable>;

    fn game_move(mv: Self::Move) -> <Self::Game as Game>::Move;

    /// Different for each move of a position, and never 0.
    fn code(mv: Self::Move) -> u16;

    /// A hash of all that decides which moves are legal.
    fn key(&self) -> u64;

    fn in_check(&self) -> bool;

    /// Every legal move, and perhaps some that [`Self::after`] refuses.
    fn moves(&self, visit: impl FnMut(Self::Move));

    /// Those of [`Self::moves`] that win material at once.
    fn captures(&self, mut visit: impl FnMut(Self::Move)) {
        self.moves(|mv| {
            if self.gain(mv) > 0 {
                visit(mv);
            }
        });
    }

    /// `None` if the move is illegal.
    fn after(&self, mv: Self::Move) -> Option<Self>;

    /// The position with the other side to move, unless passing might be better than any move.
    fn after_pass(&self) -> Option<Self>;

    /// The material that the move wins at once.
    fn gain(&self, mv: Self::Move) -> i32;

    /// What is likely to be left of the gain after the recaptures.
    fn exchange(&self, mv: Self::Move) -> i32;

    fn evaluate(&self) -> i32;

    /// Whether a rule other than repetition has drawn the game.
    fn is_drawn(&self) -> bool {
        false
    }

    /// How far back the same position may have stood.
    fn reversible_plies(&self) -> usize;

    /// Whether the side to move has no king, and so must check with every move.
    fn is_tsume(&self) -> bool {
        false
    }

    /// If the move drops a piece in the way of a check: the positions in which the checking piece
    /// has taken it and checks again, without gaining the piece.
    fn after_taking_drop(&self, _mv: Self::Move) -> Vec<Self> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsearchable {
    #[error("a king is missing")]
    NoKing,
    #[error("the side that has just moved is in check")]
    KingCanBeTaken,
    #[error("no game can reach the position")]
    Impossible,
    #[error("the built-in engine does not play {0}; Fairy-Stockfish does")]
    Variant(&'static str),
}

/// Spreads a number over all 64 bits, for hash keys that need no table.
pub fn scatter(number: u64) -> u64 {
    let mut bits = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    for (shift, factor) in [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb)] {
        bits = (bits ^ bits >> shift).wrapping_mul(factor);
    }
    bits ^ bits >> 31
}
