//! What is under the mouse.

use ratatui::layout::Position;

use super::{Browsable, Viewer};
use crate::record::{NodeId, Tile};
use crate::ui::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Move(NodeId),
    Comment,
}

impl<G: Browsable> Viewer<G> {
    pub(super) fn target_at(&self, at: Position, view: Viewport) -> Option<Target> {
        let areas = self.areas(view);
        let [tree, list] = super::moves::tree_and_list(areas.moves, view.choices);
        match () {
            _ if areas.comment.contains(at) => Some(Target::Comment),
            _ if self.hides_answer => None,
            _ if list.contains(at) => {
                let rows = self.outline.visible(list.height.into());
                Some(Target::Move(rows.get(usize::from(at.y - list.y))?.node))
            }
            _ if tree.contains(at) => {
                let (left, top) = self.tree_corner(tree);
                let (depth, lane) = (usize::from(at.x - tree.x) / 2, usize::from(at.y - tree.y));
                match self.lanes().tile(&self.record.tree, left + depth, top + lane)? {
                    Tile::Node(node) | Tile::Turn { to: node, .. } => Some(Target::Move(node)),
                    Tile::Stem => None,
                }
            }
            _ => None,
        }
    }
}
