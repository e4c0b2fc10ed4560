//! How a game of chess ends. Draws that a player could claim are given at once.

use super::{Chess, Variant};
use crate::game::{Game, Outcome, Reason, Refereed, Ruling};

pub(super) const QUIET_PLIES: u32 = 100;

impl Chess {
    fn reason_for(&self, outcome: Outcome) -> Reason {
        let is_stuck = self.legal_moves().is_empty();
        // A variant's own end leaves no moves either, though the pieces could still make some.
        let is_stuck_on_board =
            self.variant.has_ordinary_rules() || self.moves_on_board().is_empty();
        match outcome {
            Outcome::Draw if !is_stuck => Reason::InsufficientMaterial,
            Outcome::Draw if is_stuck_on_board => Reason::Stalemate,
            Outcome::Win(_) if is_stuck_on_board && self.is_check() => Reason::Mate,
            _ => Reason::VariantRule,
        }
    }
}

impl Refereed for Chess {
    const REPETITIONS: Option<usize> = Some(3);
    const FORBIDS_PERPETUAL_CHECK: bool = false;

    fn is_check(&self) -> bool {
        self.king_in_check(self.setup.turn).is_some()
    }

    /// The FEN without its two counters.
    fn repetition_key(&self) -> String {
        self.write_fen().rsplitn(3, ' ').last().unwrap_or_default().to_owned()
    }

    fn ruling(&self) -> Option<Ruling> {
        let is_idle = self.setup.halfmoves >= QUIET_PLIES && self.variant != Variant::Crazyhouse;
        let ended = self.outcome().map(|outcome| Ruling::new(outcome, self.reason_for(outcome)));
        ended.or(is_idle.then_some(Ruling::new(Outcome::Draw, Reason::FiftyMoves)))
    }
}
