//! Repertoires: trees of moves that one side means to play. They are merged from games, added to,
//! drilled, and held against games.
//!
//! A [`Repertoire`] knows positions and not lines, so a transposition leads to all that is given for
//! its position anywhere. In Go a turned board is the same position.

mod departure;
mod drill;
mod file;
mod merge;
#[cfg(test)]
mod tests;

pub use departure::Departure;
pub use drill::{Drill, Standing, Verdict};
pub use file::{add_line, read_file};
use indexmap::IndexMap;
pub use merge::{Merge, MergeError};

use crate::game::{Cells, Game, PositionKey, Side};
use crate::record::{NodeId, Notes, Record, options};

#[derive(Clone, Default)]
pub struct Repertoire<G: Game> {
    starts: Vec<G>,
    positions: IndexMap<PositionKey, Fork<G>>,
    /// The plies of its longest line.
    depth: usize,
}

/// What is given for one position.
#[derive(Clone)]
struct Fork<G: Game> {
    turn: Side,
    branches: Vec<Branch<G>>,
}

#[derive(Clone)]
struct Branch<G: Game> {
    /// As its record has it, where the board may be turned another way.
    mv: G::Move,
    /// The place of the position after it.
    to: usize,
    is_mistake: bool,
    comment: Option<String>,
}

/// The node at which a record's moves begin, and the position there with the first mover to move.
fn start_of<G: Cells>(record: &Record<G>) -> (NodeId, G) {
    let tree = &record.tree;
    let opening = tree.line_from(NodeId::ROOT).take_while(|&node| tree.ply(node) == 0);
    let node = opening.filter(|&node| tree.setup(node).is_some()).last().unwrap_or(NodeId::ROOT);
    let mut position = record.position_at(node);
    if let Some(first) = tree.main_moves().next() {
        position.give_turn(position.mover(first));
    }
    (node, position)
}

fn after<G: Game>(position: &G, mv: G::Move) -> G {
    let mut position = position.clone();
    position.play(mv);
    position
}

impl<G: Cells> Repertoire<G> {
    /// A line ends before an illegal move, a move out of turn, or an edit of the board.
    pub fn add(&mut self, record: &Record<G>) {
        let (tree, (node, start)) = (&record.tree, start_of(record));
        let key = PositionKey::of_any_turn(&start);
        if self.starts.iter().all(|known| PositionKey::of_any_turn(known) != key) {
            self.starts.push(start.clone());
        }
        let mut pending = vec![(node, self.place_of(&start), start)];
        while let Some((node, place, position)) = pending.pop() {
            let mark = pending.len();
            for next in options(tree, node) {
                let is_legal = |&mv: &G::Move| {
                    position.mover(mv) == position.turn() && position.judge(mv).is_ok()
                };
                let Some(mv) = tree.move_at(next).filter(is_legal) else { continue };
                let (reached, comment) = (after(&position, mv), tree.remarks(next));
                let (to, is_mistake) =
                    (self.place_of(&reached), tree.notes(next).is_some_and(Notes::is_mistake));
                let branches = &mut self.positions[place].branches;
                match branches.iter_mut().find(|known| known.to == to) {
                    Some(known) => known.comment = known.comment.take().or(comment),
                    None => branches.push(Branch { mv, to, is_mistake, comment }),
                }
                self.depth = self.depth.max(tree.ply(next));
                pending.push((next, to, reached));
            }
            pending[mark..].reverse();
        }
    }

    fn place_of(&mut self, position: &G) -> usize {
        let entry = self.positions.entry(PositionKey::of_any_turn(position));
        let place = entry.index();
        entry.or_insert(Fork { turn: position.turn(), branches: Vec::new() });
        place
    }

    fn find(&self, position: &G) -> Option<usize> {
        self.positions.get_index_of(&PositionKey::of_any_turn(position))
    }

    /// A move of the owner's that is marked as a mistake is a warning, unless there is no other.
    fn branches(&self, place: usize, owner: Option<Side>) -> impl Iterator<Item = &Branch<G>> {
        let Fork { turn, branches } = &self.positions[place];
        let is_choosy = Some(*turn) == owner && branches.iter().any(|it| !it.is_mistake);
        branches.iter().filter(move |branch| !(is_choosy && branch.is_mistake))
    }

    /// The branch's move on this board.
    fn move_in(&self, position: &G, branch: &Branch<G>) -> G::Move {
        let shape = position.shape();
        let mut turned = shape.turns().iter().map(|&turn| G::turned_move(branch.mv, shape, turn));
        turned.find(|&mv| self.find(&after(position, mv)) == Some(branch.to)).unwrap_or(branch.mv)
    }

    /// The moves that it gives in a position.
    pub fn moves_in(&self, position: &G, owner: Option<Side>) -> Vec<G::Move> {
        let branches =
            self.find(position).into_iter().flat_map(|place| self.branches(place, owner));
        branches.map(|branch| self.move_in(position, branch)).collect()
    }
}
