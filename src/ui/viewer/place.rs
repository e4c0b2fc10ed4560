//! The user's place in a record, for those outside the viewer who keep it or move it.

use super::Viewer;
use crate::board::Draw;
use crate::record::{Identity, NodeId, Place};

pub trait Placed {
    fn identity(&self) -> Identity;
    fn node(&self) -> NodeId;
    /// `None` where the record opens anyway.
    fn place(&self) -> Option<Place>;
    /// False if the record has no such place.
    fn go_to_place(&mut self, place: Place) -> bool;
    fn visit(&mut self, node: NodeId);
    /// Goes so many steps along the line, or as far as it can.
    fn skip(&mut self, steps: isize);
    fn is_at_end(&self) -> bool;
}

impl<G: Draw> Placed for Viewer<G> {
    fn identity(&self) -> Identity {
        self.star.identity
    }

    fn node(&self) -> NodeId {
        self.cursor.node()
    }

    fn place(&self) -> Option<Place> {
        let is_start = self.node() == NodeId::ROOT || Some(self.node()) == self.opening_setup();
        (!is_start).then(|| self.landmarks.place(self.node()))
    }

    fn go_to_place(&mut self, place: Place) -> bool {
        self.landmarks.node(place).map(|node| self.visit(node)).is_some()
    }

    fn visit(&mut self, node: NodeId) {
        self.notice = None;
        self.go_to(node);
    }

    fn skip(&mut self, steps: isize) {
        let (tree, here, nodes) = (&self.record.tree, self.node(), steps.unsigned_abs() + 1);
        let furthest = match steps {
            ..0 => tree.ancestry(here).take(nodes).last(),
            _ => tree.line_from(here).take(nodes).last(),
        };
        self.visit(furthest.unwrap_or(here));
    }

    fn is_at_end(&self) -> bool {
        self.record.tree.next(self.node()).is_none()
    }
}
