//! Legal moves and outcomes: shakmaty's where it accepts the position, else the bare board's.

use shakmaty::variant::VariantPosition;
use shakmaty::{CastlingSide, Color, Position, Role, Square};

use super::{Chess, Foul, Move, Variant, side_of};
use crate::game::Outcome;

impl Chess {
    pub(super) fn list_moves(&self) -> Vec<Move> {
        match self.full_rules() {
            Some(position) => position.legal_moves().into_iter().map(convert).collect(),
            None => self.moves_on_board(),
        }
    }

    pub(super) fn judge_in_variant(&self, mv: Move) -> Result<(), Foul> {
        let Some(position) = self.full_rules() else {
            return self.judge_on_board(mv);
        };
        if mv == Move::Null || position.legal_moves().iter().any(|&legal| convert(legal) == mv) {
            return Ok(());
        }
        if position.is_variant_end() {
            return Err(Foul::GameOver);
        }
        self.judge_on_board(mv)?;
        Err(match self.variant {
            Variant::Antichess => Foul::MustCapture,
            Variant::Atomic => Foul::ExplodesOwnKing,
            Variant::RacingKings => Foul::GivesCheck,
            _ => Foul::Impossible,
        })
    }

    pub(super) fn ending(&self) -> Option<Outcome> {
        let winner = match self.full_rules() {
            Some(position) => position.outcome().known()?.winner(),
            None if self.is_stuck_on_board() => {
                let turn = self.setup.turn;
                self.king_in_check(turn).map(|_| !turn)
            }
            None => return None,
        };
        Some(winner.map_or(Outcome::Draw, |color| Outcome::Win(side_of(color))))
    }

    pub(super) fn full_rules(&self) -> Option<VariantPosition> {
        // The bare board knows all of Crazyhouse, whose drops could overflow shakmaty's move list.
        if self.variant == Variant::Crazyhouse {
            return None;
        }
        match VariantPosition::from_setup(self.variant.rules(), self.setup.clone(), self.castling) {
            Ok(position) => Some(position),
            Err(refused) => refused.ignore_too_much_material().ok(),
        }
    }

    /// Whether the mover is mated or stalemated.
    fn is_stuck_on_board(&self) -> bool {
        Color::ALL.iter().all(|&color| self.setup.board.king_of(color).is_some())
            && self.king_in_check(!self.setup.turn).is_none()
            && self.moves_on_board().is_empty()
    }

    pub(super) fn moves_on_board(&self) -> Vec<Move> {
        let mut moves =
            Vec::from_iter(CastlingSide::ALL.into_iter().filter_map(|wing| self.castle_on(wing)));
        for to in Square::ALL {
            for role in Role::ALL {
                moves.push(Move::Drop { role, to });
                for from in self.origins(role, to) {
                    let promotions = Role::ALL.map(Some).into_iter().chain([None]);
                    moves.extend(promotions.map(|promotion| Move::Normal { from, to, promotion }));
                }
            }
        }
        moves.retain(|&mv| self.judge_on_board(mv).is_ok());
        moves
    }
}

pub(super) fn convert(mv: shakmaty::Move) -> Move {
    match mv {
        shakmaty::Move::Normal { from, to, promotion, .. } => Move::Normal { from, to, promotion },
        shakmaty::Move::EnPassant { from, to } => Move::Normal { from, to, promotion: None },
        shakmaty::Move::Castle { king, rook } => Move::Castle { king, rook },
        shakmaty::Move::Put { role, to } => Move::Drop { role, to },
    }
}
