//! The rows of the move list. Each variation hangs under the move that it replaces, folded to
//! one row unless the cursor is inside it, so the rows depend on nothing but the cursor.

use crate::game::Game;
use crate::record::{Cursor, NodeId, Tree};

#[derive(Default)]
pub struct Outline {
    pub rows: Vec<OutlineRow>,
    /// The row of the cursor.
    pub current: usize,
}

#[derive(Clone, Copy)]
pub struct OutlineRow {
    pub node: NodeId,
    /// How many variations deep the row is.
    pub level: usize,
    pub branch: Option<Branch>,
}

/// Marks the first row of a variation.
#[derive(Clone, Copy)]
pub struct Branch {
    /// 1 for the first alternative to a move.
    pub number: usize,
    pub is_last: bool,
    pub is_folded: bool,
}

impl Outline {
    pub fn new<G: Game>(tree: &Tree<G>, cursor: &Cursor<G>) -> Self {
        let mut rows = Vec::new();
        let mut pending = vec![OutlineRow { node: NodeId::ROOT, level: 0, branch: None }];
        while let Some(row @ OutlineRow { node, level, branch }) = pending.pop() {
            rows.push(row);
            let next = tree.next(node).filter(|_| !branch.is_some_and(|branch| branch.is_folded));
            pending.extend(next.map(|node| OutlineRow { node, level, branch: None }));
            let alternatives: Vec<_> = tree.alternatives(node).collect();
            pending.extend(alternatives.iter().enumerate().rev().map(|(place, &node)| {
                let is_folded = node == cursor.node() || !cursor.is_on_path(tree, node);
                let branch = Branch {
                    number: place + 1,
                    is_last: place + 1 == alternatives.len(),
                    is_folded,
                };
                OutlineRow { node, level: level + 1, branch: Some(branch) }
            }));
        }
        let current = rows.iter().position(|row| row.node == cursor.node()).unwrap_or(0);
        Self { rows, current }
    }

    pub fn neighbour(&self, offset: isize) -> Option<NodeId> {
        Some(self.rows.get(self.current.checked_add_signed(offset)?)?.node)
    }

    /// The rows that fit, with the current one near the middle.
    pub fn visible(&self, height: usize) -> &[OutlineRow] {
        let top =
            self.current.saturating_sub(height / 2).min(self.rows.len().saturating_sub(height));
        &self.rows[top..self.rows.len().min(top + height)]
    }
}
