//! Reads whether stones can be captured by a run of ataris: ladders, double ataris, throw-ins and
//! shortages of liberties.

use super::chains::{Chains, Vertex, Vertices};
use crate::game::Side;

/// A ladder across the largest board is shorter.
const DEEPEST: usize = 120;

/// One question, with a bound on its work. What it cannot read in that is taken to be safe.
pub struct Reading<'a> {
    /// Whether the capture of a stone counts as a success.
    is_prize: &'a dyn Fn(Vertex) -> bool,
    defender: Side,
    nodes_left: u32,
}

impl<'a> Reading<'a> {
    pub fn new(defender: Side, is_prize: &'a dyn Fn(Vertex) -> bool, nodes: u32) -> Self {
        Self { is_prize, defender, nodes_left: nodes }
    }

    /// The moves of a way to capture a prize, last first, that starts with an atari on this chain.
    pub fn attack(&mut self, board: &Chains, stone: Vertex) -> Option<Vec<Vertex>> {
        self.attack_from(board, stone, 0)
    }

    fn attack_from(&mut self, board: &Chains, stone: Vertex, depth: usize) -> Option<Vec<Vertex>> {
        let attacker = !self.defender;
        let liberties = board.liberties(stone, 2).filter(|_| depth < DEEPEST)?;
        for &at in liberties.iter().filter(|&&at| board.is_legal(at, attacker)) {
            self.nodes_left = self.nodes_left.checked_sub(1)?;
            let after = board.after(at, attacker);
            let line = match liberties.len() {
                1 if board.chain(stone).any(self.is_prize) => {
                    (!is_snapback(board, stone, &after)).then(Vec::new)
                }
                1 => None,
                _ => self.refute_every_defence(&after, stone, depth),
            };
            if let Some(mut line) = line {
                line.push(at);
                return Some(line);
            }
        }
        None
    }

    /// The chain has just been put in atari.
    fn refute_every_defence(
        &mut self,
        board: &Chains,
        stone: Vertex,
        depth: usize,
    ) -> Option<Vec<Vertex>> {
        let (defender, atari) = (self.defender, board.last);
        let mut longest = None;
        for at in escapes(board, stone).into_iter().filter(|&at| board.is_legal(at, defender)) {
            let after = board.after(at, defender);
            let mut targets = Vertices::from_iter([after.head(stone)]);
            for head in after.chains_beside(atari, defender).chain([after.head(at)]) {
                if !targets.contains(&head) {
                    targets.push(head);
                }
            }
            let mut line =
                targets.iter().find_map(|&head| self.attack_from(&after, head, depth + 1))?;
            line.push(at);
            longest = longest.filter(|known: &Vec<_>| known.len() >= line.len()).or(Some(line));
        }
        longest.or_else(|| board.chain(stone).any(self.is_prize).then(Vec::new))
    }
}

/// The moves that may save a chain in atari: capturing a neighbour, or running.
pub fn escapes(board: &Chains, stone: Vertex) -> Vertices {
    let mut moves = Vertices::new();
    for at in board.enemies(stone).chain([stone]).filter_map(|head| board.last_liberty(head)) {
        if !moves.contains(&at) {
            moves.push(at);
        }
    }
    moves
}

/// Whether the stones that have captured can be taken in turn, and are more.
fn is_snapback(before: &Chains, stone: Vertex, after: &Chains) -> bool {
    let last = after.last;
    after.chain_size(last) > before.chain_size(stone) && after.in_atari(last)
}

/// Whether a stone that the side plays there can be captured at once, or in a ladder.
pub fn is_caught(board: &Chains, at: Vertex, side: Side) -> bool {
    board.liberties_after(at, side, 3) < 3
        && Reading::new(side, &|stone| stone == at, 150)
            .attack(&board.after(at, side), at)
            .is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::go::Point;
    use crate::game::go::tests::diagram;

    #[test]
    fn a_ladder_works_until_it_is_broken() {
        let runs_in_vain = |last_rows: &str| {
            let board =
                Chains::of(&diagram(&format!(".XX.... XO..... .X..... ....... {last_rows}")));
            is_caught(&board, board.vertex(Point { x: 2, y: 1 }), Side::Second)
        };
        assert!(runs_in_vain("....... ....... ......."));
        assert!(!runs_in_vain(".....O. ....... ......."));
    }
}
