//! Works out from a record's marks which of its moves solve the problem.
//!
//! The answer is part of a problem's identity, which users' files keep.

mod marking;
mod marks;

use marks::{Mark, mark};

use crate::game::{Game, Outcome, Side};
use crate::record::{NodeId, Record, Step, Tree};

#[derive(Clone, Copy, Debug, Default)]
struct Standing {
    mark: Option<Mark>,
    /// Whether it, or a node below, is marked as right.
    leads_right: bool,
    /// Whether it is marked as wrong, or all that follows it is.
    is_doomed: bool,
}

#[derive(Clone, Debug)]
pub struct AnswerKey {
    nodes: Vec<Standing>,
    /// Some authors mark only the wrong lines, and so mean all the others to be right.
    marks_only_wrong: bool,
}

impl AnswerKey {
    pub fn new<G: Game>(record: &Record<G>, start: NodeId, solver: Side) -> Self {
        let (tree, mut cursor) = (&record.tree, record.cursor());
        let mut nodes = vec![Standing::default(); tree.node_count()];
        let main_plies = tree.ply(tree.end_of_line(start));
        let later = Vec::from_iter(tree.ids().filter(|&node| tree.depth(node) > tree.depth(start)));
        for &node in &later {
            cursor.go_to(tree, node);
            let (position, parent) = (cursor.position(), tree.parent(node).unwrap_or(start));
            let mover = tree.move_at(node).map(|_| !position.turn());
            let is_last = mover.is_some() && options(tree, node).is_empty();
            let mates_in_time = is_last
                && tree.ply(node) <= main_plies
                && position.outcome() == Some(Outcome::Win(solver));
            // A node without a move may head a variation, and speak for it.
            let heading = nodes[parent.index()].mark.filter(|_| tree.move_at(parent).is_none());
            nodes[node.index()].mark = match mark(tree, node, mover, solver).or(heading) {
                _ if mates_in_time => Some(Mark::Solved),
                // Outside Go a variation's marks judge its play, and do not make it an answer.
                Some(Mark::Right | Mark::Solved) if !G::PLACES_STONES && tree.ply(node) > 1 => None,
                // On a first move, a verdict is the heading of the line that follows.
                Some(Mark::Solved) if tree.ply(node) <= 1 && !is_last => Some(Mark::Right),
                found => found,
            };
        }
        for &node in later.iter().rev() {
            let below = Vec::from_iter(tree.children(node).map(|child| nodes[child.index()]));
            let standing = &mut nodes[node.index()];
            let is_wrong = standing.mark == Some(Mark::Wrong);
            standing.leads_right = !is_wrong
                && (standing.mark.is_some() || below.iter().any(|child| child.leads_right));
            let all_fail = !below.is_empty() && below.iter().all(|child| child.is_doomed);
            standing.is_doomed = is_wrong || all_fail && !standing.leads_right;
        }
        let has = |test: fn(&Standing) -> bool| nodes.iter().any(test);
        let marks_only_wrong =
            G::PLACES_STONES && has(|node| node.is_doomed) && !has(|node| node.leads_right);
        Self { nodes, marks_only_wrong }
    }

    /// Whether some line is said to be right or wrong in so many words.
    pub fn is_marked(&self) -> bool {
        self.nodes.iter().any(|node| node.mark == Some(Mark::Solved))
    }

    /// The right moves after a node, or the opponent's replies, the main one first. There are
    /// none once the problem is solved.
    pub fn moves<G: Game>(&self, tree: &Tree<G>, node: NodeId) -> Vec<NodeId> {
        let (all, standing) = (options(tree, node), |node: &NodeId| self.nodes[node.index()]);
        let mut right =
            Vec::from_iter(all.iter().copied().filter(|node| standing(node).leads_right));
        let mut open = all.iter().copied().filter(|node| !standing(node).is_doomed);
        if right.is_empty() && standing(&node).mark == Some(Mark::Solved) {
            return right;
        }
        if self.marks_only_wrong {
            return open.collect();
        }
        // In Go the order means nothing beside a mark. Elsewhere the main line is the answer.
        if right.is_empty() || !G::PLACES_STONES {
            let main = open.next().filter(|main| {
                right.is_empty() || all.first() == Some(main) && !right.contains(main)
            });
            right.splice(..0, main);
        }
        right
    }
}

/// The nodes with the moves that may follow, looking through those that hold only notes.
pub fn options<G: Game>(tree: &Tree<G>, node: NodeId) -> Vec<NodeId> {
    let (mut found, mut pending) = (Vec::new(), vec![node]);
    while let Some(next) = pending.pop() {
        let is_edit = tree.setup(next).is_some();
        match tree.step(next) {
            _ if next != node && is_edit => continue,
            Step::Move(_) if next != node => found.push(next),
            Step::Unread(_) | Step::End(_) => {}
            _ => pending.extend(Vec::from_iter(tree.children(next)).into_iter().rev()),
        }
    }
    found
}
