//! Perpetual chase, after the rules of the Asian Xiangqi Federation.
//!
//! A move chases a piece if it makes a new threat to win it: by attacking it, by uncovering an
//! attack, or by pinning its protector. The chase is perpetual if every move of a side in a
//! cycle chases the same piece.

use super::{Move, Piece, Role, Square, Xiangqi};
use crate::game::{Cycle, Side};

pub fn always_chases(cycle: &Cycle<Xiangqi>, side: Side) -> bool {
    let mut victims = Vec::from_iter(cycle.positions[0].placed().map(|(square, _)| square));
    for (pair, &mv) in cycle.positions.windows(2).zip(cycle.moves) {
        let (before, after) = (&pair[0], &pair[1]);
        if before.turn == side {
            victims.retain(|&victim| is_chased(before, mv, after, victim));
        } else {
            victims.iter_mut().filter(|victim| **victim == mv.from).for_each(|it| *it = mv.to);
        }
    }
    !victims.is_empty()
}

fn is_chased(before: &Xiangqi, mv: Move, after: &Xiangqi, victim: Square) -> bool {
    let is_legal = |position: &Xiangqi, piece, mv| position.judge_piece(piece, mv).is_ok();
    // A check leaves few moves legal, and is no pin.
    let test_in =
        |position: &Xiangqi| if position.in_check() { Xiangqi::reaches } else { is_legal };
    let (could_play, can_answer) = (test_in(before), test_in(after));
    after.placed().filter(|(_, piece)| piece.side == before.turn).any(|(from, piece)| {
        let capture = Move { from, to: victim };
        let earlier = Move { from: if from == mv.to { mv.from } else { from }, to: victim };
        let has_pinned =
            || !before.would_win(earlier, is_legal) && !after.would_win(capture, Xiangqi::reaches);
        is_legal(after, piece, capture)
            && after.would_win(capture, can_answer)
            && (!could_play(before, piece, earlier) || has_pinned())
    })
}

impl Xiangqi {
    /// Whether the capture is of a kind that counts, and gains something against the answers that
    /// `can_play` allows.
    fn would_win(&self, capture: Move, can_play: impl Fn(&Self, Piece, Move) -> bool) -> bool {
        use Role::{Advisor, Cannon, Chariot, Elephant, Horse, King, Pawn};
        let Move { from, to } = capture;
        let (Some(attacker), Some(victim)) = (self.piece_at(from), self.piece_at(to)) else {
            return false;
        };
        match (attacker.role, victim.role) {
            (King | Pawn, _) | (_, King) => false,
            (_, Pawn) if !to.across_river(victim.side) => false,
            (Horse | Cannon, Chariot) | (Advisor | Elephant, Chariot | Horse | Cannon) => true,
            // Like pieces that attack each other are an offer to exchange.
            (one, other) if one == other && can_play(self, victim, Move { from: to, to: from }) => {
                false
            }
            _ => {
                let mut after = self.clone();
                after.shift(capture);
                !after.placed().any(|(from, piece)| {
                    piece.side == victim.side && can_play(&after, piece, Move { from, to })
                })
            }
        }
    }
}
