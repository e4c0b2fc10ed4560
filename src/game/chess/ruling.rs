//! How a game of chess ends.  A third repetition and fifty moves must be claimed; a fifth and
//! seventy-five need no claim.

use shakmaty::Position;

use super::{Chess, Variant};
use crate::game::{Cycle, Game, Outcome, Reason, Refereed, Ruling, Side};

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
    const REPETITIONS: usize = 3;
    const FORBIDS_PERPETUAL_CHECK: bool = false;

    fn is_check(&self) -> bool {
        self.king_in_check(self.setup.turn).is_some()
    }

    fn can_win(&self, side: Side) -> bool {
        let colour = shakmaty::Color::from_white(side == Side::First);
        self.full_rules().is_none_or(|position| !position.has_insufficient_material(colour))
    }

    /// The FEN without its two counters.
    fn repetition_key(&self) -> String {
        self.write_fen().rsplitn(3, ' ').last().unwrap_or_default().to_owned()
    }

    fn repetition(_: Cycle<Self>, times: usize) -> Option<Ruling> {
        Some(Ruling { needs_claim: times < 5, ..Ruling::new(Outcome::Draw, Reason::Repetition) })
    }

    fn ruling(&self) -> Option<Ruling> {
        let idle = match self.setup.halfmoves {
            _ if self.variant == Variant::Crazyhouse => None,
            150.. => Some(Ruling::new(Outcome::Draw, Reason::SeventyFiveMoves)),
            QUIET_PLIES.. => Some(Ruling::claimable(Outcome::Draw, Reason::FiftyMoves)),
            _ => None,
        };
        self.outcome().map(|outcome| Ruling::new(outcome, self.reason_for(outcome))).or(idle)
    }
}
