//! The positions that arise more than once in a record.

use std::collections::HashMap;

use super::{NodeHashes, NodeId, Record, Visit};
use crate::game::{Cells, PositionKey};

/// For each node with such a position: the next in reading order, going round, and how many there are.
#[derive(Default)]
pub struct Transpositions(HashMap<NodeId, (NodeId, usize)>);

impl Transpositions {
    /// A line that is merely written out twice does not count, and neither does a pass.
    pub fn of<G: Cells>(record: &Record<G>, hashes: &NodeHashes) -> Self {
        let (tree, mut cursor, mut keys) = (&record.tree, record.cursor(), Vec::new());
        for visit in tree.in_reading_order() {
            let Visit::Node(node) = visit else { continue };
            let is_pass = |mv| G::PLACES_STONES && G::point(mv).is_none();
            if tree.move_at(node).is_some_and(|mv| !is_pass(mv)) {
                cursor.go_to(tree, node);
                keys.push((PositionKey::of(cursor.position()), node));
            }
        }
        keys.sort_by_key(|it| it.0);
        let mut next = HashMap::new();
        for same in keys.chunk_by(|a, b| a.0 == b.0) {
            if same.iter().any(|it| hashes.moves_to(it.1) != hashes.moves_to(same[0].1)) {
                let later = same.iter().cycle().skip(1);
                next.extend(same.iter().zip(later).map(|(it, next)| (it.1, (next.1, same.len()))));
            }
        }
        Self(next)
    }

    pub fn at(&self, node: NodeId) -> Option<(NodeId, usize)> {
        self.0.get(&node).copied()
    }
}
