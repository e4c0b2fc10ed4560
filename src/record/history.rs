//! The [`History`] of a node in a record.

use super::{NodeId, Record};
use crate::game::{History, Refereed};

impl<G: Refereed> History<G> {
    pub fn at(record: &Record<G>, node: NodeId) -> Self {
        let mut history = Self::new(record.start.clone());
        let way = Vec::from_iter(record.tree.ancestry(node));
        way.into_iter().rev().for_each(|node| history.follow(record, node));
        history
    }

    /// Goes on to a child of the node that it has reached.
    pub fn follow(&mut self, record: &Record<G>, node: NodeId) {
        record.tree.setup(node).into_iter().for_each(|setup| self.set_up(setup));
        record.tree.move_at(node).into_iter().for_each(|mv| self.play(mv));
    }
}
