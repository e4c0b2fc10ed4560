//! Which moves are legal, and why the others are not.

use std::iter::successors;

use super::piece::DIRECTIONS;
use super::square::Offset;
use super::{Move, Piece, Role, Shogi, Square};
use crate::game::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Foul {
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    #[error("it is the other side's turn")]
    OutOfTurn,
    #[error("the piece does not move that way")]
    WrongShape,
    #[error("another piece is in the way")]
    Blocked,
    #[error("it captures the mover's own piece")]
    OwnPiece,
    #[error("the piece cannot promote on this move")]
    CannotPromote,
    #[error("the piece is not in hand")]
    NotInHand,
    #[error("the piece is dropped on an occupied square")]
    Occupied,
    #[error("the piece could never move again")]
    DeadPiece,
    #[error("it puts two pawns on one file")]
    TwoPawns,
    #[error("it mates by dropping a pawn")]
    PawnDropMate,
    #[error("it leaves the king in check")]
    KingInCheck,
}

fn forbid(broken: bool, foul: Foul) -> Result<(), Foul> {
    if broken { Err(foul) } else { Ok(()) }
}

impl Shogi {
    /// A side without a king is never in check.
    pub fn in_check(&self, side: Side) -> bool {
        self.king(side).is_some_and(|king| self.attackers(king, !side).next().is_some())
    }

    /// Where the pieces like `piece` stand that reach `to`, pinned or not.
    pub(super) fn origins(&self, piece: Piece, to: Square) -> Vec<Square> {
        let attackers = self.attackers(to, piece.side);
        attackers.filter(|&from| self.piece_at(from) == Some(piece)).collect()
    }

    pub(super) fn attackers(&self, target: Square, side: Side) -> impl Iterator<Item = Square> {
        DIRECTIONS.into_iter().filter_map(move |direction| {
            // The opponent's directions are the reverse of the attacker's.
            let (from, distance) = self.ray(target, !side, direction).zip(1..).last()?;
            let piece = self.piece_at(from)?;
            (piece.side == side && piece.role.range(direction) >= distance).then_some(from)
        })
    }

    /// The squares beyond `from`, as far as the first that is occupied.
    pub(super) fn ray(
        &self,
        from: Square,
        side: Side,
        direction: Offset,
    ) -> impl Iterator<Item = Square> {
        successors(from.shifted(side, direction), move |&square| match self.piece_at(square) {
            Some(_) => None,
            None => square.shifted(side, direction),
        })
    }

    pub(super) fn check_rules(&self, mv: Move) -> Result<(), Foul> {
        match mv {
            Move::Board { from, to, promote } => {
                let piece = self.piece_at(from).ok_or(Foul::NoPiece(from))?;
                forbid(piece.side != self.turn, Foul::OutOfTurn)?;
                self.check_path(piece, from, to)?;
                forbid(promote && !piece.may_promote(from, to), Foul::CannotPromote)?;
                forbid(!promote && piece.is_dead_on(to), Foul::DeadPiece)?;
            }
            Move::Drop { piece, to } => {
                forbid(piece.side != self.turn, Foul::OutOfTurn)?;
                forbid(self.in_hand(piece.side, piece.role) == 0, Foul::NotInHand)?;
                forbid(self.piece_at(to).is_some(), Foul::Occupied)?;
                forbid(piece.is_dead_on(to), Foul::DeadPiece)?;
                forbid(self.doubles_pawn(piece, to), Foul::TwoPawns)?;
            }
        }
        let mut after = self.clone();
        after.make(mv);
        forbid(after.in_check(self.turn), Foul::KingInCheck)?;
        forbid(after.is_mated_by_pawn_drop(), Foul::PawnDropMate)
    }

    /// Whether the piece is a pawn, and its side has one on that file already.
    #[inline]
    pub(super) fn doubles_pawn(&self, piece: Piece, to: Square) -> bool {
        piece.role == Role::Pawn && to.column().any(|square| self.piece_at(square) == Some(piece))
    }

    fn check_path(&self, piece: Piece, from: Square, to: Square) -> Result<(), Foul> {
        let (right, forward) = from.offset_to(to, piece.side);
        let (direction, distance) = match (right.unsigned_abs(), forward.unsigned_abs()) {
            (1, 2) if forward > 0 => ((right, forward), 1),
            (0, 0) => return Err(Foul::WrongShape),
            (across, along) if across == along || across == 0 || along == 0 => {
                ((right.signum(), forward.signum()), across.max(along))
            }
            _ => return Err(Foul::WrongShape),
        };
        forbid(piece.role.range(direction) < distance, Foul::WrongShape)?;
        let arrives = self.ray(from, piece.side, direction).any(|square| square == to);
        forbid(!arrives, Foul::Blocked)?;
        let is_own = self.piece_at(to).is_some_and(|other| other.side == piece.side);
        forbid(is_own, Foul::OwnPiece)
    }

    pub(super) fn is_mated_by_pawn_drop(&self) -> bool {
        let Some(Move::Drop { piece, to }) = self.last_move() else {
            return false;
        };
        let ahead = to.shifted(piece.side, (0, 1));
        let checks = piece.role == Role::Pawn && ahead.is_some() && ahead == self.king(self.turn);
        // No drop can parry a check from the next square.
        checks && !self.board_moves().any(|mv| self.check_rules(mv).is_ok())
    }

    pub(super) fn legal(&self) -> impl Iterator<Item = Move> {
        let moves = self.board_moves().chain(self.drops());
        moves.filter(|&mv| self.check_rules(mv).is_ok())
    }

    /// The moves of the right shape, legal or not.
    pub(super) fn board_moves(&self) -> impl Iterator<Item = Move> {
        self.placed()
            .filter(|(_, piece)| piece.side == self.turn)
            .flat_map(|(from, piece)| self.moves_of(piece, from))
    }

    fn moves_of(&self, piece: Piece, from: Square) -> impl Iterator<Item = Move> {
        let targets = DIRECTIONS.into_iter().flat_map(move |direction| {
            self.ray(from, piece.side, direction).take(piece.role.range(direction).into())
        });
        targets.flat_map(move |to| {
            let choice = |promote| Move::Board { from, to, promote };
            let promotion = piece.may_promote(from, to).then_some(choice(true));
            promotion.into_iter().chain([choice(false)])
        })
    }

    /// Every piece in hand on every square, legal or not.
    fn drops(&self) -> impl Iterator<Item = Move> {
        let side = self.turn;
        self.hand(side).flat_map(move |(role, _)| {
            let piece = Piece { side, role };
            Square::all().map(move |to| Move::Drop { piece, to })
        })
    }
}
