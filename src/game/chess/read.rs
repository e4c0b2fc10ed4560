//! Finds the move that a spelling means in a position.

use shakmaty::{Bitboard, CastlingSide, Color, File, Square};

use super::reach::{castled_squares, wing};
use super::spelling::{Pattern, Spelling};
use super::{Chess, Language, Move, Variant};
use crate::game::{Game, MoveError, Side};

impl Chess {
    /// [`Game::read_move`] with the language's piece letters in place of the English ones.
    pub fn read_move_in(&self, text: &str, language: &Language) -> Result<Move, MoveError> {
        match Spelling::parse(text, language).ok_or(MoveError::Syntax)? {
            Spelling::Normal(pattern) => self.resolve(pattern),
            Spelling::Castle(wing) => self.castle_on(wing).ok_or(MoveError::Impossible),
            Spelling::Drop { role, to } if self.can_drop_on(to) => Ok(Move::Drop { role, to }),
            Spelling::Drop { .. } => Err(MoveError::Impossible),
            Spelling::Null => Ok(Move::Null),
        }
    }

    pub fn has_king_on_d_file(&self, side: Side) -> bool {
        let king = self.setup.board.king_of([Color::White, Color::Black][side]);
        king.is_some_and(|king| king.file() == File::D)
    }

    pub(super) fn can_drop_on(&self, square: Square) -> bool {
        self.variant == Variant::Crazyhouse && !self.setup.board.occupied().contains(square)
    }

    /// Castling with the rook that has the right, or else with the outermost one.
    pub(super) fn castle_on(&self, side: CastlingSide) -> Option<Move> {
        let (board, turn) = (&self.setup.board, self.setup.turn);
        let king = board.king_of(turn)?;
        let rooks = (board.by_piece(turn.rook()) & turn.backrank()).into_iter();
        let rook = rooks
            .filter(|&rook| wing(king, rook) == side)
            .max_by_key(|&rook| (self.setup.castling_rights.contains(rook), king.distance(rook)))?;
        self.can_reach_castle(king, rook).then_some(Move::Castle { king, rook })
    }

    fn resolve(&self, pattern: Pattern) -> Result<Move, MoveError> {
        let Pattern { role, from, mut to, promotion } = pattern;
        let role = role
            .or_else(|| self.setup.board.role_at(from.first()?))
            .ok_or(MoveError::Impossible)?;
        if promotion.is_some() {
            to &= self.promotion_squares(role);
        }
        if let Some(to) = to.single_square()
            && let Some(from) = (self.origins(role, to) & from).single_square()
        {
            return Ok(Move::Normal { from, to, promotion });
        }
        let mut readings = to.into_iter().flat_map(|to| {
            let origins = self.origins(role, to) & from;
            origins.into_iter().map(move |from| Move::Normal { from, to, promotion })
        });
        match (readings.next(), readings.next()) {
            (None, _) => self.castle_by_squares(from, to).ok_or(MoveError::Impossible),
            (Some(only), None) => Ok(only),
            (Some(first), Some(second)) => {
                self.only_legal([first, second].into_iter().chain(readings))
            }
        }
    }

    fn only_legal(&self, readings: impl Iterator<Item = Move>) -> Result<Move, MoveError> {
        let mut legal = readings.filter(|&mv| self.judge(mv).is_ok());
        let first = legal.next().ok_or(MoveError::Impossible)?;
        legal.next().map_or(Ok(first), |_| Err(MoveError::Ambiguous))
    }

    /// Castling written as the king's move to its new square, or onto the rook.
    fn castle_by_squares(&self, from: Bitboard, to: Bitboard) -> Option<Move> {
        let (from, to) = (from.single_square()?, to.single_square()?);
        self.castle_on(wing(from, to)).filter(|&mv| {
            matches!(mv, Move::Castle { king, rook }
                if king == from && (to == rook || to == castled_squares(king, rook).0))
        })
    }
}
