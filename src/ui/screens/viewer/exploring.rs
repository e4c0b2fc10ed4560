//! Opens the explorer at the viewer's position, with the moves that lead to it and follow it.

use super::{Browsable, Viewer};
use crate::record::NodeId;
use crate::ui::prelude::*;
use crate::ui::screens::explorer::{ExploredLine, NO_RECORD_TO_ADD_TO};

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
        ExploredLine {
            behind: behind.collect(),
            position,
            ahead,
            is_flipped,
            orientation,
            keep: Some(Self::keep_explored),
        }
        .explore()
    }

    /// The moves that lead here from the start, or from the last edit of the board.
    pub(super) fn line_so_far(&self) -> (G, Vec<G::Move>) {
        let (tree, here) = (&self.record.tree, self.cursor.node());
        let first =
            tree.ancestry(here).find(|&it| tree.setup(it).is_some()).unwrap_or(NodeId::ROOT);
        let way = tree.ancestry(here).take(tree.depth(here) - tree.depth(first) + 1);
        let mut moves = Vec::from_iter(way.filter_map(|node| tree.move_at(node)));
        moves.reverse();
        (self.cursor.clone().position_before(tree, first), moves)
    }

    /// Adds the moves of the explorer's route, which starts where [`Self::explorer`] had it start.
    fn keep_explored(moves: Vec<G::Move>) -> Transition {
        Transition::run(move |stack, _| {
            let Some(viewer) = stack.find::<Self>() else {
                return Transition::say(NO_RECORD_TO_ADD_TO);
            };
            let (tree, here) = (&viewer.record.tree, viewer.cursor.node());
            let mut way = Vec::from_iter(
                tree.ancestry(here).filter(|&it| tree.move_at(it).is_some()).take(MOST_BEHIND),
            );
            way.reverse();
            let shared = way
                .iter()
                .zip(&moves)
                .take_while(|(node, mv)| tree.move_at(**node) == Some(**mv))
                .count();
            let after = way.get(shared).and_then(|&node| tree.parent(node)).unwrap_or(here);
            viewer.add_line(after, &moves[shared..])
        })
    }
}
