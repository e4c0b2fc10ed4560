//! A place in a tree, with the position there.

use super::{NodeId, Step, Tree};
use crate::game::Game;

/// Moves cannot be taken back, so going back replays from a saved position at most this far away.
const CHECKPOINT_INTERVAL: usize = 32;

/// It does not borrow its tree, which may grow meanwhile. Always pass it the same one.
#[derive(Clone, Debug)]
pub struct Cursor<G: Game> {
    position: G,
    /// The nodes from the root to here, by depth.
    path: Vec<NodeId>,
    checkpoints: Vec<G>,
    /// How many nodes its jumps have played through.
    pub(super) replayed: usize,
}

impl<G: Game> Cursor<G> {
    pub fn new(start: G) -> Self {
        let mut path = Vec::with_capacity(128);
        path.push(NodeId::ROOT);
        let mut checkpoints = Vec::with_capacity(128 / CHECKPOINT_INTERVAL);
        checkpoints.push(start.clone());
        Self { position: start, path, checkpoints, replayed: 0 }
    }

    pub fn node(&self) -> NodeId {
        self.path[self.path.len() - 1]
    }

    pub fn position(&self) -> &G {
        &self.position
    }

    /// Whether the way from the root to here passes through `node`.
    pub fn is_on_path(&self, tree: &Tree<G>, node: NodeId) -> bool {
        self.path.get(tree.depth(node)) == Some(&node)
    }

    /// Takes time in proportion to the distance, not to the size of the tree.
    #[inline]
    pub fn go_to(&mut self, tree: &Tree<G>, target: NodeId) {
        if tree.parent(target) == Some(self.node()) {
            self.descend(tree, target);
        } else if target != self.node() {
            self.jump_to(tree, target);
        }
    }

    fn jump_to(&mut self, tree: &Tree<G>, target: NodeId) {
        let ancestry = tree.ancestry(target);
        let mut way: Vec<_> = ancestry.take_while(|&node| !self.is_on_path(tree, node)).collect();
        let fork_depth = tree.depth(target) - way.len();
        if fork_depth + 1 < self.path.len() {
            let checkpoint = fork_depth / CHECKPOINT_INTERVAL;
            let replayed_from = checkpoint * CHECKPOINT_INTERVAL + 1;
            way.extend(self.path[replayed_from..fork_depth + 1].iter().rev());
            self.path.truncate(replayed_from);
            self.checkpoints.truncate(checkpoint + 1);
            self.position.clone_from(&self.checkpoints[checkpoint]);
        }
        self.replayed += way.len();
        way.into_iter().rev().for_each(|node| self.descend(tree, node));
    }

    /// The position in which the node's move is made: its parent's, after the node's own setup.
    pub fn position_before(&mut self, tree: &Tree<G>, node: NodeId) -> G {
        self.go_to(tree, tree.parent(node).unwrap_or(node));
        let mut position = self.position.clone();
        if let Some(setup) = tree.setup(node) {
            position.set_up(setup);
        }
        position
    }

    /// Adds to the tree the move that `play` makes here, if it makes one, and goes to it.
    #[inline]
    pub(super) fn grow(
        &mut self,
        tree: &mut Tree<G>,
        play: impl FnOnce(&mut G) -> Option<G::Move>,
    ) -> Option<NodeId> {
        let mv = play(&mut self.position)?;
        let child = tree.add(self.node(), Step::Move(mv));
        self.arrive_at(child);
        Some(child)
    }

    fn descend(&mut self, tree: &Tree<G>, child: NodeId) {
        tree.apply(child, &mut self.position);
        self.arrive_at(child);
    }

    #[inline(always)]
    fn arrive_at(&mut self, child: NodeId) {
        if self.path.len().is_multiple_of(CHECKPOINT_INTERVAL) {
            self.checkpoints.push(self.position.clone());
        }
        self.path.push(child);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Notation;
    use crate::game::go::Go;

    #[test]
    fn any_jump_gives_the_position_of_a_plain_replay() {
        let mut tree = Tree::<Go>::default();
        let mut cursor = Cursor::new(Go::default());
        let mut nodes = vec![NodeId::ROOT];
        for n in 0..300 {
            let parent = nodes[if n % 70 == 69 { n / 2 } else { n }];
            cursor.go_to(&tree, parent);
            let point = [n % 19, n / 19].map(|line| char::from(b'a' + line as u8));
            let mv = cursor.position().read_move(&String::from_iter(point)).unwrap();
            assert_eq!(cursor.position().write_move(mv, Notation::Sgf), String::from_iter(point));
            nodes.push(tree.add(parent, Step::Move(mv)));
        }
        for n in 0..300 {
            let target = nodes[n * 97 % nodes.len()];
            cursor.go_to(&tree, target);
            let mut replayed = Go::default();
            let way: Vec<_> = tree.ancestry(target).collect();
            way.iter().rev().for_each(|&node| tree.apply(node, &mut replayed));
            assert_eq!((cursor.node(), cursor.position().pieces()), (target, replayed.pieces()));
        }
    }
}
