//! How a game of shogi ends. An impasse is settled by the 27-point declaration.

use super::ending::Marker;
use super::{Handicap, Role, Shogi};
use crate::game::ruling::blame;
use crate::game::{Cycle, Outcome, Reason, Refereed, Ruling, Side};

const PIECES_TO_DECLARE: usize = 10;
const POINTS_TO_DECLARE: [u32; 2] = [28, 27];

fn points(role: Role) -> u32 {
    match role.unpromoted() {
        Role::King => 0,
        Role::Rook | Role::Bishop => 5,
        _ => 1,
    }
}

impl Shogi {
    /// White counts the pieces that it gave as a handicap.
    fn judge_declaration(&self, start: &Self) -> Result<(), String> {
        let side = self.turn;
        let is_in_zone = |rank| [rank <= 3, rank >= 7][side];
        let entered =
            self.placed().filter(|(square, piece)| piece.side == side && is_in_zone(square.rank()));
        let entered =
            Vec::from_iter(entered.map(|(_, piece)| piece.role).filter(|&role| role != Role::King));
        let worth =
            |position: &Self| position.placed().map(|(_, piece)| points(piece.role)).sum::<u32>();
        let is_giver = side == Side::Second && Handicap::of(start).is_some();
        let total = entered.iter().copied().map(points).sum::<u32>()
            + self.hand(side).map(|(role, held)| points(role) * u32::from(held)).sum::<u32>()
            + if is_giver { worth(&Self::default()).saturating_sub(worth(start)) } else { 0 };
        Err(match (entered.len(), POINTS_TO_DECLARE[side]) {
            _ if !self.king(side).is_some_and(|king| is_in_zone(king.rank())) => {
                "the king has not entered".to_owned()
            }
            _ if self.is_check() => "the king is in check".to_owned(),
            (pieces @ ..PIECES_TO_DECLARE, _) => {
                format!("only {pieces} of {PIECES_TO_DECLARE} pieces have entered")
            }
            (_, needed) if total < needed => format!("it has {total} of {needed} points"),
            _ => return Ok(()),
        })
    }
}

impl Refereed for Shogi {
    const REPETITIONS: usize = 4;
    const FORBIDS_PERPETUAL_CHECK: bool = true;

    fn is_check(&self) -> bool {
        self.in_check(self.turn)
    }

    fn repetition(cycle: Cycle<Self>, _: usize) -> Option<Ruling> {
        let draw = Ruling::new(Outcome::Draw, Reason::Repetition);
        blame(Side::BOTH.map(|side| cycle.always_checks(side)), Reason::PerpetualCheck, draw)
            .or(Some(draw))
    }

    fn declaration(&self, start: &Self) -> Option<Result<(), String>> {
        Some(self.judge_declaration(start))
    }

    fn end_marker(&self, ruling: Ruling) -> Option<&'static str> {
        Marker::of(ruling, self.turn).map(|marker| marker.kif)
    }
}
