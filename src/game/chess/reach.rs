//! Where pieces can go by their shape alone, and which kings they attack.

use shakmaty::{Bitboard, CastlingSide, Color, File, Rank, Role, Square, attacks};

use super::{Chess, Variant};

impl Chess {
    /// The mover's pieces of that role that can reach `to`, found by looking back from it.
    pub(super) fn origins(&self, role: Role, to: Square) -> Bitboard {
        let (board, turn) = (&self.setup.board, self.setup.turn);
        if board.by_color(turn).contains(to) {
            return Bitboard::EMPTY;
        }
        let squares = match role {
            Role::Pawn => self.pawn_origins(to),
            _ => attacks::attacks(to, role.of(turn), board.occupied()),
        };
        squares & board.by_piece(role.of(turn))
    }

    fn pawn_origins(&self, to: Square) -> Bitboard {
        let (occupied, turn) = (self.setup.board.occupied(), self.setup.turn);
        let captures = attacks::pawn_attacks(!turn, to);
        if occupied.contains(to) {
            return captures;
        }
        let back = turn.fold_wb(-8, 8);
        let step = Bitboard::from(to).shift(back);
        let mut home = Bitboard::from(turn.relative_rank(Rank::Second));
        if self.variant == Variant::Horde {
            home.add(turn.backrank());
        }
        let pushes = step | (step & !occupied).shift(back) & home;
        if self.passed_pawn(to).is_some() { pushes | captures } else { pushes }
    }

    /// The enemy pawn that a capture en passant on `to` would take, in time or not.
    pub(super) fn passed_pawn(&self, to: Square) -> Option<Square> {
        let (board, turn) = (&self.setup.board, self.setup.turn);
        let pawn = Square::from_coords(to.file(), turn.relative_rank(Rank::Fifth));
        let fits = to.rank() == turn.relative_rank(Rank::Sixth)
            && !board.occupied().contains(to)
            && board.by_piece((!turn).pawn()).contains(pawn);
        fits.then_some(pawn)
    }

    /// Whether the mover's king and rook stand ready to castle, with nothing in their way.
    pub(super) fn can_reach_castle(&self, king: Square, rook: Square) -> bool {
        let (board, turn) = (&self.setup.board, self.setup.turn);
        let pair = Bitboard::from(king).with(rook);
        let (king_to, rook_to) = castled_squares(king, rook);
        let way = span(king, king_to) | span(rook, rook_to);
        let on_usual_squares = king.file() == File::E && Bitboard::CORNERS.contains(rook);
        board.king_of(turn) == Some(king)
            && board.by_piece(turn.rook()).contains(rook)
            && pair.is_subset(turn.backrank())
            && (on_usual_squares || self.castling.is_chess960())
            && (way & !pair).is_disjoint(board.occupied())
    }

    /// A side with no king, or with several, is never in check.
    pub(super) fn king_in_check(&self, color: Color) -> Option<Square> {
        self.setup.board.king_of(color).filter(|&king| self.is_unsafe(king, color))
    }

    /// Whether a king of that colour would be in check on the square.
    pub(super) fn is_unsafe(&self, square: Square, color: Color) -> bool {
        let board = &self.setup.board;
        let immune = match self.variant {
            Variant::Antichess => true,
            // A capture beside one's own king would explode it.
            Variant::Atomic => board.king_of(!color).is_none_or(|king| king.distance(square) == 1),
            _ => false,
        };
        !immune && board.attacks_to(square, !color, board.occupied()).any()
    }
}

pub(super) fn wing(king: Square, rook: Square) -> CastlingSide {
    CastlingSide::from_king_side(king < rook)
}

/// Where the king and the rook land.
pub fn castled_squares(king: Square, rook: Square) -> (Square, Square) {
    let wing = wing(king, rook);
    let on = |file| Square::from_coords(file, king.rank());
    (on(wing.king_to_file()), on(wing.rook_to_file()))
}

/// The squares that a piece crosses or lands on.
fn span(from: Square, to: Square) -> Bitboard {
    attacks::between(from, to).with(to)
}
