//! Where a game leaves a repertoire.

use super::{Repertoire, start_of};
use crate::game::{Cells, Side};
use crate::record::{NodeId, Record};

/// A game may reach a position by so many plies more than the repertoire takes.
const DETOUR: usize = 8;

/// Each node is that of the first move after the last position that the two share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    /// The repertoire has other moves there.
    Left(NodeId, Side),
    /// The repertoire has no more.
    Outran(NodeId),
    /// The game has no more. This is its last node.
    Stayed(NodeId),
    /// They share no position.
    Unrelated,
}

impl<G: Cells> Repertoire<G> {
    /// A game that transposes back has not left it. It does so at the mistakes that the owner is warned of.
    pub fn departure(&self, record: &Record<G>, owner: Option<Side>) -> Departure {
        let (tree, (start, mut position)) = (&record.tree, start_of(record));
        let (mut place, mut found) = (self.find(&position), Departure::Unrelated);
        // A repertoire that starts from a set position may be reached at any time.
        let is_usual = |start: &G| start.contents() == start.shape().usual_contents();
        let horizon =
            if self.starts.iter().all(is_usual) { self.depth + DETOUR } else { usize::MAX };
        for node in tree.line_from(start).skip(1) {
            let mover = tree.move_at(node).map(|mv| position.mover(mv));
            tree.apply(node, &mut position);
            let Some(mover) = mover else { continue };
            let reached = self.find(&position);
            match place.map(|place| &self.positions[place].branches) {
                Some(branches) if branches.is_empty() => found = Departure::Outran(node),
                Some(_) => found = Departure::Left(node, mover),
                None if tree.ply(node) > horizon => return found,
                None => {}
            }
            let is_given = |from| self.branches(from, owner).any(|it| Some(it.to) == reached);
            let is_listed =
                |from: usize| self.positions[from].branches.iter().any(|it| Some(it.to) == reached);
            if place.is_some_and(|from| is_listed(from) && !is_given(from)) {
                return found;
            }
            place = reached;
        }
        if place.is_some() { Departure::Stayed(tree.end_of_line(start)) } else { found }
    }
}
