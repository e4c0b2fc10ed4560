//! Proves mates. Unlike the alpha-beta it prunes nothing, so a mate that it finds is the shortest.
//!
//! In a shogi problem a futile interposition is no defence. It is a piece dropped in the way of a
//! check, which the attacker takes and does not need in order to mate as soon as otherwise.

use std::collections::HashMap;

use super::budget::Budget;
use crate::game::SearchNode;

/// It keeps the table of a long search within bounds.
const MAX_POSITIONS: usize = 1 << 21;

/// Methods give `None` once the budget is spent.
pub struct MateSearch<'a, 'b> {
    budget: &'a mut Budget<'b>,
    /// Whether the attacker must check, and futile interpositions do not count.
    is_tsume: bool,
    /// For each position: the fewest plies that may suffice to mate, and the fewest that do.
    known: HashMap<u64, (u32, u32)>,
}

struct Defence<N: SearchNode> {
    mv: N::Move,
    next: N,
    /// How long the mate takes after it.
    plies: u32,
}

impl<'a, 'b> MateSearch<'a, 'b> {
    pub fn new(budget: &'a mut Budget<'b>, is_tsume: bool) -> Self {
        Self { budget, is_tsume, known: HashMap::new() }
    }

    /// The shortest mate by the side to move against the longest defence, if there is one.
    pub fn line<N: SearchNode>(&mut self, start: &N, max_plies: u32) -> Option<Vec<N::Move>> {
        let (mut node, mut line) = (start.clone(), Vec::new());
        let mut plies = self.length(start, max_plies)??;
        loop {
            let (attack, attacked) = self.attack(&node, plies)??;
            line.push(attack);
            let Some(defence) = self.longest_defence(&attacked, plies - 1)? else {
                return Some(line);
            };
            line.push(defence.mv);
            (plies, node) = (defence.plies, defence.next);
        }
    }

    fn length<N: SearchNode>(&mut self, node: &N, max_plies: u32) -> Option<Option<u32>> {
        for plies in (1..=max_plies).step_by(2) {
            if self.mates(node, plies)? {
                return Some(Some(plies));
            }
        }
        Some(None)
    }

    /// Of the defences that lose within so many plies.
    fn longest_defence<N: SearchNode>(
        &mut self,
        node: &N,
        plies: u32,
    ) -> Option<Option<Defence<N>>> {
        let mut longest = None::<Defence<N>>;
        for (mv, next) in children(node) {
            if let Some(plies) = self.length(&next, plies.saturating_sub(1))?
                && longest.as_ref().is_none_or(|longest| plies > longest.plies)
            {
                longest = Some(Defence { mv, next, plies });
            }
        }
        Some(longest)
    }

    fn mates<N: SearchNode>(&mut self, node: &N, plies: u32) -> Option<bool> {
        self.recall_or_prove(node, plies, |search| {
            // Most defences lose at once, and that is far cheaper to prove.
            Some(plies > 1 && search.mates(node, 1)? || search.attack(node, plies)?.is_some())
        })
    }

    fn recall_or_prove(
        &mut self,
        node: &impl SearchNode,
        plies: u32,
        prove: impl FnOnce(&mut Self) -> Option<bool>,
    ) -> Option<bool> {
        let (needed, enough) = self.known.get(&node.key()).copied().unwrap_or((0, u32::MAX));
        if plies < needed || plies >= enough {
            return Some(plies >= enough);
        }
        let is_mate = prove(self)?;
        if self.known.len() >= MAX_POSITIONS {
            self.known.clear();
        }
        let known = self.known.entry(node.key()).or_insert((0, u32::MAX));
        *known = if is_mate { (known.0, known.1.min(plies)) } else { (plies + 1, known.1) };
        Some(is_mate)
    }

    /// A move that mates within so many plies, and the position after it.
    fn attack<N: SearchNode>(&mut self, node: &N, plies: u32) -> Option<Option<(N::Move, N)>> {
        let must_check = self.is_tsume || plies == 1 && !N::STALEMATE_LOSES;
        for (mv, next) in children(node) {
            self.budget.spend()?;
            if (next.in_check() || !must_check) && self.is_lost(&next, plies - 1)? {
                return Some(Some((mv, next)));
            }
        }
        Some(None)
    }

    /// Whether the side to move is mated within so many plies.
    pub fn is_lost<N: SearchNode>(&mut self, node: &N, plies: u32) -> Option<bool> {
        let (mut can_move, mut delays) = (false, Vec::new());
        for (mv, next) in children(node) {
            can_move = true;
            if plies > 0 && self.mates(&next, plies - 1)? {
                continue;
            }
            if !self.is_tsume || !self.is_futile(node, mv, plies)? {
                return Some(false);
            }
            delays.push(mv);
        }
        // A drop that lets the king hold out for longer than any true defence is not futile.
        if !delays.is_empty() {
            let longest = self.longest_defence(node, plies)?.map_or(0, |defence| defence.plies + 1);
            for mv in delays {
                if !self.is_futile(node, mv, longest)? {
                    return Some(false);
                }
            }
        }
        Some(can_move || node.in_check() || N::STALEMATE_LOSES)
    }

    /// Whether the move is a drop, and taking it leaves a mate within so many plies. Each capture
    /// brings the checking piece nearer to the king, so this comes to an end.
    fn is_futile<N: SearchNode>(&mut self, node: &N, mv: N::Move, plies: u32) -> Option<bool> {
        for taken in node.after_taking_drop(mv) {
            self.budget.spend()?;
            if self.recall_or_prove(&taken, plies, |search| search.is_lost(&taken, plies))? {
                return Some(true);
            }
        }
        Some(false)
    }
}

/// The legal moves with their positions, the greatest captures first.
pub fn children<N: SearchNode>(node: &N) -> impl Iterator<Item = (N::Move, N)> {
    let mut moves = Vec::new();
    node.moves(|mv| moves.push((-node.gain(mv), mv)));
    moves.sort_by_key(|&(loss, _)| loss);
    moves.into_iter().filter_map(|(_, mv)| Some((mv, node.after(mv)?)))
}
