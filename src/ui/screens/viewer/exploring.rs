//! Opens the explorer at the viewer's position, with the moves that lead to it and follow it.

use super::{Browsable, Viewer};
use crate::ui::prelude::*;
use crate::ui::screens::explorer::ExploredLine;

/// The explorer can go back this many moves.
const MOST_BEHIND: usize = 1000;

impl<G: Browsable> Viewer<G> {
    pub(super) fn explorer(&self) -> Box<dyn Screen> {
        let (tree, node, mut cursor) = (&self.record.tree, self.cursor.node(), self.cursor.clone());
        let moved = Vec::from_iter(
            tree.ancestry(node).filter_map(|it| Some((it, tree.move_at(it)?))).take(MOST_BEHIND),
        );
        let behind =
            moved.into_iter().rev().map(|(node, mv)| (cursor.position_before(tree, node), mv));
        let mut ahead =
            Vec::from_iter(tree.line_from(node).skip(1).filter_map(|it| tree.move_at(it)));
        ahead.reverse();
        let position = self.cursor.position().clone();
        let (is_flipped, orientation) = (self.is_flipped, self.orientation);
        ExploredLine { behind: behind.collect(), position, ahead, is_flipped, orientation }
            .explore()
    }
}
