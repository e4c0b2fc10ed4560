//! Finds the place in a record from which its ending is worth playing out.

use crate::game::{Game, GameKind, Outcome, Refereed};
use crate::record::{NodeId, Record};

/// The node, with the winner to move, and whether the position is truly an endgame. A problem is
/// one from its start. It lies up to `earlier` plies before the usual place.
pub fn endgame<G: Refereed>(record: &Record<G>, earlier: usize) -> Option<(NodeId, bool)> {
    let is_problem = record.is_problem() && !G::PLACES_STONES;
    let node = if is_problem { record.node_after(0) } else { before_the_end(record, earlier)? };
    let position = record.position_at(node);
    position.ruling().is_none().then(|| (node, has_few_pieces(&position)))
}

/// `None` if that would be in the first half of the game.
fn before_the_end<G: Game>(record: &Record<G>, earlier: usize) -> Option<NodeId> {
    let plies_left = if G::PLACES_STONES { 30 } else { 16 };
    let plies = record.tree.main_moves().count();
    let ply = plies.checked_sub(plies_left).filter(|&ply| ply >= plies_left)?;
    let ply = ply.saturating_sub(earlier).max(plies / 2);
    let turn = record.position_at(record.node_after(ply)).turn();
    let is_losers_turn = record.header.winner == Some(Outcome::Win(!turn));
    Some(record.node_after(ply + usize::from(is_losers_turn)))
}

fn has_few_pieces<G: Game>(position: &G) -> bool {
    let pieces = position.pieces().matches(char::is_alphabetic).count();
    match G::KIND {
        GameKind::Chess => pieces <= 14,
        GameKind::Xiangqi => pieces <= 20,
        // Their boards never empty.
        GameKind::Go | GameKind::Shogi => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::testing::read_one;
    use crate::game::chess::Chess;

    #[test]
    fn it_lies_before_the_end_with_the_winner_to_move() {
        let found = |tags: &str, moves: &str| {
            let record = read_one::<Chess>(format!("[Result \"0-1\"]\n{tags}\n{moves} 0-1"));
            endgame(&record, 0).map(|(node, is_late)| (record.tree.ply(node), is_late))
        };
        assert_eq!(found("", "e4 e5"), None);
        assert_eq!(found("", &"Nf3 Nf6 Ng1 Ng8 ".repeat(10)), Some((25, false)));
        assert_eq!(found("[FEN \"k7/8/8/8/8/8/r7/4K3 b\"]\n", "Kb7"), Some((0, true)));
    }
}
