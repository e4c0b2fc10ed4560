//! The count of a position in a record of Go, and how it is written there.

use std::collections::BTreeSet;

use crate::engine::Ownership;

use crate::game::Side;
use crate::game::go::{Conditions, Count, Go, Point, Rules};
use crate::record::{NodeId, Record, Tags, Tree};

const TERRITORY: [&str; 2] = ["TB", "TW"];
/// So few unsettled points are usual at the end of a game.
const USUAL_DOUBTS: usize = 6;

/// A count, with what it rests on.
#[derive(Clone, Debug)]
pub struct Counted {
    pub count: Count,
    basis: Basis,
}

#[derive(Clone, Debug)]
enum Basis {
    Playouts(Ownership),
    /// The record's own.
    Marks,
    User,
}

impl Counted {
    /// The dead stones are those that playouts mostly capture.
    pub fn of(position: &Go) -> Self {
        let ownership = Ownership::of(position);
        Self { count: ownership.count(position), basis: Basis::Playouts(ownership) }
    }

    /// By the territory that the record marks on this board, if it marks any.
    pub fn at(record: &Record<Go>, node: NodeId) -> Self {
        let (tree, position) = (&record.tree, record.position_at(node));
        let marks =
            |node| TERRITORY.map(|name| BTreeSet::from_iter(Point::listed(tree.extra(node, name))));
        match same_board(tree, node)
            .map(marks)
            .find(|marks| marks.iter().any(|points| !points.is_empty()))
        {
            Some(marks) => Self { count: Count::marked(&position, marks), basis: Basis::Marks },
            None => Self::of(&position),
        }
    }

    /// With the chain on the point dead if it was alive, or alive if it was dead. The user's word
    /// settles it.
    pub fn toggled(&self, point: Point) -> Option<Self> {
        Some(Self { count: self.count.toggled(point)?, basis: Basis::User })
    }

    /// With the same dead stones, if the rules remove any.
    pub fn under(&self, conditions: Conditions) -> Self {
        let position = self.count.position().clone().under(conditions);
        let count = match &self.basis {
            Basis::Playouts(ownership) => ownership.count(&position),
            Basis::Marks => {
                Count::marked(&position, Side::BOTH.map(|side| self.count.territory(side).clone()))
            }
            Basis::User => Count::new(&position, self.count.dead().clone()),
        };
        Self { count, basis: self.basis.clone() }
    }

    /// Marks the node, and gives the record its result if the game ends there. Says whether it does.
    pub fn write(&self, record: &mut Record<Go>, node: NodeId) -> bool {
        mark_territory(&self.count, &mut record.tree.notes_mut(node).extra);
        let in_file = record.tags.first("RU").and_then(Rules::named);
        if let Some(rules) =
            self.count.position().conditions.named_rules.filter(|&it| Some(it) != in_file)
        {
            record.set_tag("RU", rules.sgf_name());
        }
        let (tree, end) = (&record.tree, record.node_after(usize::MAX));
        let is_end = same_board(tree, end).any(|other| other == node);
        if is_end {
            record.set_tag("RE", &self.count.result());
        }
        is_end
    }

    pub fn is_marked(&self) -> bool {
        matches!(self.basis, Basis::Marks)
    }

    /// How many points are still to be played for. The count is exact only without any.
    pub fn unsettled(&self) -> usize {
        let doubts = match &self.basis {
            // Players who have passed have no doubts about what they enclose.
            Basis::Playouts(ownership) if !self.count.position().follows_pass() => {
                ownership.doubts(&self.count)
            }
            _ => 0,
        };
        Some(self.count.open_points() + doubts).filter(|&points| points > USUAL_DOUBTS).unwrap_or(0)
    }
}

/// The node, and those before and after it that differ only by passes and notes.
fn same_board(tree: &Tree<Go>, node: NodeId) -> impl Iterator<Item = NodeId> {
    let changes_board = |&node: &NodeId| {
        tree.setup(node).is_some() || tree.move_at(node).is_some_and(|mv| mv.point.is_some())
    };
    let first = tree.ancestry(node).find(changes_board).unwrap_or(NodeId::ROOT);
    let earlier = tree.ancestry(node).take(tree.depth(node) - tree.depth(first) + 1);
    earlier.chain(tree.line_from(node).skip(1).take_while(move |node| !changes_board(node)))
}

/// Replaces a node's `TB` and `TW`.
pub fn mark_territory(count: &Count, marks: &mut Tags) {
    marks.retain(|name| !TERRITORY.contains(&name));
    for side in Side::BOTH {
        count.territory(side).iter().for_each(|point| marks.push(TERRITORY[side], point.to_sgf()));
    }
}
