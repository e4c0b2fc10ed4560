//! The rows of the move list. Each variation hangs under the move that it replaces, folded to
//! one row unless the cursor is inside it, so the rows depend on nothing but the cursor.

use crate::game::Game;
use crate::record::{Cursor, NodeId, Record, key};

/// A higher list turns pages, since to scroll all of it at each move would fill a slow link.
const MOST_SCROLLED: usize = 8;

#[derive(Default)]
pub struct Outline {
    pub rows: Vec<OutlineRow>,
    /// The row of the cursor.
    pub current: usize,
}

#[derive(Clone, Copy)]
pub struct OutlineRow {
    pub node: NodeId,
    /// The next move, where that shares the row's number and nothing comes between them.
    pub reply: Option<NodeId>,
    /// Whether the row has only the comment that comes before its move.
    pub is_preface: bool,
    /// How many variations deep the row is.
    pub level: usize,
    pub branch: Option<Branch>,
}

/// Marks the first row of a variation.
#[derive(Clone, Copy)]
pub struct Branch {
    pub is_last: bool,
    pub is_folded: bool,
}

impl OutlineRow {
    fn new(node: NodeId, level: usize, branch: Option<Branch>) -> Self {
        Self { node, reply: None, is_preface: false, level, branch }
    }

    pub fn is_folded(self) -> bool {
        self.branch.is_some_and(|branch| branch.is_folded)
    }
}

impl Outline {
    pub fn new<G: Game>(Record { tree, start, .. }: &Record<G>, cursor: &Cursor<G>) -> Self {
        let has_preface = |node| !tree.extra(node, key::PREFACE).is_empty();
        let reply_to = |node| {
            tree.move_at(node).filter(|_| G::KIND.numbers_pairs())?;
            let opens_pair = !start.number_after(tree.ply(node) - 1).1;
            let is_parted =
                tree.alternatives(node).next().is_some() || tree.afterword(node).is_some();
            let next = tree.next(node).filter(|_| opens_pair && !is_parted)?;
            (tree.move_at(next).is_some() && !has_preface(next)).then_some(next)
        };
        let (mut rows, mut pending) = (Vec::new(), vec![OutlineRow::new(NodeId::ROOT, 0, None)]);
        while let Some(mut row @ OutlineRow { node, level, .. }) = pending.pop() {
            rows.extend(has_preface(node).then_some(OutlineRow { is_preface: true, ..row }));
            row.reply = reply_to(node).filter(|_| !row.is_folded());
            rows.push(row);
            let last = row.reply.unwrap_or(node);
            let next = tree.next(last).filter(|_| !row.is_folded());
            pending.extend(next.map(|node| OutlineRow::new(node, level, None)));
            let alternatives: Vec<_> = tree.alternatives(last).collect();
            pending.extend(alternatives.iter().rev().enumerate().map(|(from_end, &node)| {
                let is_folded = node == cursor.node() || !cursor.is_on_path(tree, node);
                OutlineRow::new(node, level + 1, Some(Branch { is_last: from_end == 0, is_folded }))
            }));
        }
        let here = cursor.node();
        let current = rows.iter().rposition(|row| row.node == here || row.reply == Some(here));
        Self { rows, current: current.unwrap_or(0) }
    }

    /// The move in the row above or below, in the same column if it has two.
    pub fn neighbour(&self, here: NodeId, is_below: bool) -> Option<NodeId> {
        let (above, rest) = self.rows.split_at(self.current);
        let (own, below) = rest.split_first()?;
        let has_move = |row: &&OutlineRow| !row.is_preface;
        let row = if is_below { below.iter().find(has_move) } else { above.iter().rfind(has_move) };
        let beside = own.reply.filter(|&reply| is_below && reply != here);
        row.map(|row| row.reply.filter(|_| own.reply == Some(here)).unwrap_or(row.node)).or(beside)
    }

    /// The rows that fit. The current one is among the first `sure`, which no comment ever covers.
    pub fn visible(&self, height: usize, sure: usize) -> &[OutlineRow] {
        let top = match sure.min(height) {
            sure if height <= MOST_SCROLLED => self.current.saturating_sub(sure / 2),
            sure => {
                let behind = (sure / 6).max(3).min(sure / 2);
                let page = (sure - behind - sure / 6).max(1);
                self.current.saturating_sub(behind) / page * page
            }
        };
        let top = top.min(self.rows.len().saturating_sub(height));
        &self.rows[top..self.rows.len().min(top + height)]
    }
}
