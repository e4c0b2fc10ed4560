//! The changes that a user makes to a record's moves.

use super::{NodeId, Record, Step, Tree};
use crate::game::Game;

impl<G: Game> Tree<G> {
    /// The nearest node, here or above, that a move can follow: not an ending, nor a move that
    /// was not understood.
    pub fn last_playable(&self, node: NodeId) -> NodeId {
        let is_dead_end =
            |&node: &NodeId| matches!(self.step(node), Step::Unread(_) | Step::End(_));
        let highest = self.ancestry(node).filter(is_dead_end).last();
        highest.and_then(|node| self.parent(node)).unwrap_or(node)
    }

    pub fn child_with(&self, node: NodeId, mv: G::Move) -> Option<NodeId> {
        self.children(node).find(|&child| self.move_at(child) == Some(mv))
    }

    /// The first node of the innermost variation that holds this one.
    pub fn variation_of(&self, node: NodeId) -> Option<NodeId> {
        self.ancestry(node).find(|&node| self.starts_variation(node))
    }
}

impl<G: Game> Record<G> {
    /// Adds the moves after a node, following those that are there, and gives the first that is new.
    /// A finished game is not made longer: its last move is played again, as a variation.
    pub fn add_line(&mut self, after: NodeId, moves: &[G::Move]) -> Option<NodeId> {
        let (tree, mut first) = (&mut self.tree, None);
        let mut node = tree.last_playable(after);
        for &mv in moves {
            let is_end = tree.next(node).is_none() && tree.variation_of(node).is_none();
            if let (true, Some(last), Some(parent)) =
                (is_end && self.header.winner.is_some(), tree.move_at(node), tree.parent(node))
            {
                let again =
                    tree.children(parent).skip(1).find(|&it| tree.move_at(it) == Some(last));
                node = again.unwrap_or_else(|| tree.add(parent, Step::Move(last)));
            }
            node = tree.child_with(node, mv).unwrap_or_else(|| {
                let new = tree.add(node, Step::Move(mv));
                first.get_or_insert(new);
                new
            });
        }
        first
    }
}
