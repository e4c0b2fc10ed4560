//! Reads, judges and plays in one step the moves that are nearly all of any game.
//!
//! Which piece moves next, and whether it captures, is more than a processor can predict. So this
//! looks up tables and combines conditions where the long way would branch.

use std::hint::select_unpredictable;

use shakmaty::{Bitboard, CastlingSide, Color, Rank, Role, Square, attacks};

use super::spelling::PlainSan;
use super::{Chess, Move, Variant};

/// For each role and square, where it could come from on an empty board. Pawns are left out.
static SHAPES: [[Bitboard; 64]; 6] = {
    let mut shapes = [[Bitboard::EMPTY; 64]; 6];
    let mut at = 64;
    while at < 6 * 64 {
        let piece = Role::ALL[at / 64].of(Color::White);
        shapes[at / 64][at % 64] = attacks::attacks(Square::ALL[at % 64], piece, Bitboard::EMPTY);
        at += 1;
    }
    shapes
};

#[inline(always)]
fn shape(role: Role, square: Square) -> Bitboard {
    SHAPES[role as usize - 1][square as usize]
}

impl Chess {
    /// Plays a word of English SAN if it plainly names one legal move. `None` changes nothing,
    /// and leaves the word to be read, judged and played the long way.
    #[inline(always)]
    pub fn play_plain(&mut self, word: &[u8]) -> Option<Move> {
        self.has_plain_rules().then_some(())?;
        let Some(PlainSan { role, from, to }) = PlainSan::parse(word) else {
            return self.play_plain_castle(word);
        };
        let from = self.only_origin(role, from, to)?;
        let board = &self.setup.board;
        let is_barred = (board.by_color(self.setup.turn) | board.kings()).contains(to);
        if is_barred || !self.keeps_king_safe(from, to) {
            return None;
        }
        self.make_plain(role, from, to);
        Some(Move::Normal { from, to, promotion: None })
    }

    #[inline(always)]
    pub(super) fn has_plain_rules(&self) -> bool {
        let counts_nothing = self.setup.pockets.is_none() && self.setup.remaining_checks.is_none();
        matches!(self.variant, Variant::Standard | Variant::Chess960) && counts_nothing
    }

    /// The one piece on the `allowed` squares that can go to `to`.
    #[inline(always)]
    fn only_origin(&self, role: Role, allowed: Bitboard, to: Square) -> Option<Square> {
        let board = &self.setup.board;
        let reach = shape(role, to) | self.pawn_shape(to) & board.pawns();
        let mut origins = reach & allowed & board.by_piece(role.of(self.setup.turn));
        let is_free = |from| attacks::between(from, to).is_disjoint(board.occupied());
        if origins.more_than_one() {
            origins = origins.into_iter().filter(|&from| is_free(from)).collect();
        }
        origins.single_square().filter(|&from| is_free(from))
    }

    /// Where a pawn could come from, other than to promote or to take en passant.
    #[inline(always)]
    fn pawn_shape(&self, to: Square) -> Bitboard {
        let (turn, target) = (self.setup.turn, Bitboard::from(to));
        let back = |squares: Bitboard| Bitboard(squares.0.rotate_right(turn.fold_wb(8, 56)));
        let pushes = back(target) | back(back(target & turn.relative_rank(Rank::Fourth)));
        let is_capture = self.setup.board.occupied().contains(to);
        let shape = select_unpredictable(is_capture, attacks::pawn_attacks(!turn, to), pushes);
        only_if(!Bitboard::BACKRANKS.contains(to), shape)
    }

    #[inline(always)]
    fn keeps_king_safe(&self, from: Square, to: Square) -> bool {
        let (board, turn) = (&self.setup.board, self.setup.turn);
        let Some(king) = board.king_of(turn) else { return false };
        let king = select_unpredictable(king == from, to, king);
        let threats = shape(Role::Rook, king) & board.rooks_and_queens()
            | shape(Role::Bishop, king) & board.bishops_and_queens()
            | shape(Role::Knight, king) & board.knights()
            | shape(Role::King, king) & board.kings()
            | attacks::pawn_attacks(turn, king) & board.pawns();
        let occupied = board.occupied().without(from).with(to);
        let is_blocked = |threat| attacks::between(threat, king).intersects(occupied);
        (threats & board.by_color(!turn).without(to)).into_iter().all(is_blocked)
    }

    #[inline(always)]
    fn make_plain(&mut self, role: Role, from: Square, to: Square) {
        let setup = &mut self.setup;
        let (turn, is_pawn, touched) =
            (setup.turn, role == Role::Pawn, Bitboard::from(from).with(to));
        let is_double_step = is_pawn & ((from as u8).abs_diff(to as u8) == 16);
        let skipped = Square::ALL[(from as usize).midpoint(to as usize)];
        setup.ep_square = select_unpredictable(is_double_step, Some(skipped), None);
        let is_progress = is_pawn | setup.board.occupied().contains(to);
        setup.halfmoves = select_unpredictable(is_progress, 0, setup.halfmoves.saturating_add(1));
        setup.fullmoves = setup.fullmoves.saturating_add(turn.is_black().into());
        setup.castling_rights &= !(touched | only_if(role == Role::King, turn.backrank().into()));
        setup.promoted &= !touched;
        setup.board.discard_piece_at(from);
        setup.board.set_piece_at(to, role.of(turn));
        setup.turn = !turn;
        self.last_squares = Some((from, to));
    }

    #[inline(never)]
    fn play_plain_castle(&mut self, word: &[u8]) -> Option<Move> {
        let mv = self.castle_on(match word {
            b"O-O" => CastlingSide::KingSide,
            b"O-O-O" => CastlingSide::QueenSide,
            _ => return None,
        })?;
        self.judge_on_board(mv).ok()?;
        self.make(mv);
        Some(mv)
    }
}

#[inline(always)]
fn only_if(condition: bool, squares: Bitboard) -> Bitboard {
    select_unpredictable(condition, squares, Bitboard::EMPTY)
}
