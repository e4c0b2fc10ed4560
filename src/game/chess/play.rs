//! Makes a move on the bare board, legal or not.

use shakmaty::{Bitboard, Color, Rank, Role, Square, attacks};

use super::reach::castled_squares;
use super::{Chess, Move, Variant};

impl Chess {
    pub(super) fn after(&self, mv: Move) -> Self {
        let mut after = self.clone();
        after.make(mv);
        after
    }

    /// The square of the piece that a move would take, which en passant is not its target.
    pub fn victim_of(&self, from: Square, to: Square) -> Option<Square> {
        let is_aslant = self.setup.board.pawns().contains(from) && from.file() != to.file();
        let passed = is_aslant.then(|| self.passed_pawn(to)).flatten();
        passed.or(self.setup.board.occupied().contains(to).then_some(to))
    }

    pub(super) fn make(&mut self, mv: Move) {
        self.setup.ep_square = None;
        self.setup.halfmoves = self.setup.halfmoves.saturating_add(1);
        self.last_squares = match mv {
            Move::Normal { from, to, promotion } => {
                self.move_piece(from, to, promotion);
                Some((from, to))
            }
            Move::Castle { king, rook } => {
                self.castle(king, rook);
                Some((king, castled_squares(king, rook).0))
            }
            Move::Drop { role, to } => {
                self.drop_piece(role, to);
                Some((to, to))
            }
            Move::Null => None,
        };
        self.end_turn();
    }

    fn move_piece(&mut self, from: Square, to: Square, promotion: Option<Role>) {
        let Some(role) = self.setup.board.role_at(from) else {
            return;
        };
        let mut victim = to;
        if role == Role::Pawn {
            self.setup.halfmoves = 0;
            self.setup.ep_square = self.skipped_square(from, to);
            if from.file() != to.file() {
                victim = self.passed_pawn(to).unwrap_or(to);
            }
        }
        // A queen is the likeliest choice, and lets the rest of the record be read.
        let promotion =
            promotion.or(self.promotion_squares(role).contains(to).then_some(Role::Queen));
        let promoted = promotion.is_some() || self.setup.promoted.contains(from);
        let captures = self.capture(victim);
        self.lift(from);
        self.setup.board.set_piece_at(to, promotion.unwrap_or(role).of(self.setup.turn));
        match self.variant {
            Variant::Crazyhouse => self.setup.promoted.set(to, promoted),
            Variant::Atomic if captures => self.explode(to),
            _ => {}
        }
    }

    /// The square that a pawn passes over in a double step from its second rank.
    fn skipped_square(&self, from: Square, to: Square) -> Option<Square> {
        let on = |rank| Square::from_coords(from.file(), self.setup.turn.relative_rank(rank));
        (from == on(Rank::Second) && to == on(Rank::Fourth)).then(|| on(Rank::Third))
    }

    /// Takes whatever stands on the square, and says whether anything did.
    fn capture(&mut self, square: Square) -> bool {
        let Some(role) = self.setup.board.role_at(square) else {
            return false;
        };
        if let Some(pockets) = self.setup.pockets.as_mut().filter(|_| role != Role::King) {
            let role = if self.setup.promoted.contains(square) { Role::Pawn } else { role };
            let held = &mut pockets[self.setup.turn][role];
            *held = held.saturating_add(1);
        }
        self.setup.halfmoves = 0;
        self.lift(square);
        true
    }

    fn explode(&mut self, centre: Square) {
        let around = attacks::king_attacks(centre) & !self.setup.board.pawns();
        for square in around.with(centre) {
            self.lift(square);
        }
    }

    fn castle(&mut self, king: Square, rook: Square) {
        let (king_to, rook_to) = castled_squares(king, rook);
        self.lift(king);
        self.lift(rook);
        self.setup.board.set_piece_at(king_to, self.setup.turn.king());
        self.setup.board.set_piece_at(rook_to, self.setup.turn.rook());
    }

    fn drop_piece(&mut self, role: Role, to: Square) {
        if let Some(pockets) = &mut self.setup.pockets {
            let held = &mut pockets[self.setup.turn][role];
            *held = held.saturating_sub(1);
        }
        if role == Role::Pawn {
            self.setup.halfmoves = 0;
        }
        self.setup.board.set_piece_at(to, role.of(self.setup.turn));
    }

    /// Empties the square, and ends the castling rights that rested on its piece.
    fn lift(&mut self, square: Square) {
        let setup = &mut self.setup;
        let mut rights = Bitboard::from(square);
        if setup.board.kings().contains(square) {
            rights.add(Color::from_white(setup.board.white().contains(square)).backrank());
        }
        setup.castling_rights.discard(rights);
        setup.promoted.discard(square);
        setup.board.discard_piece_at(square);
    }

    fn end_turn(&mut self) {
        let mover = self.setup.turn;
        if let Some(mut checks) = self.setup.remaining_checks
            && self.king_in_check(!mover).is_some()
        {
            checks[mover] = checks[mover].saturating_sub(1);
            self.setup.remaining_checks = Some(checks);
        }
        self.setup.fullmoves = self.setup.fullmoves.saturating_add(mover.is_black().into());
        self.setup.turn = !mover;
    }
}
