//! The moves and variations of a record.
//!
//! Nodes live in one `Vec` and are linked by index, so nothing recurses, not even `Drop`.

mod patch;

use std::iter::successors;
use std::sync::Arc;

pub use patch::TreePatch;

use super::{Notes, key};
use crate::game::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The start position. It has no move.
    pub const ROOT: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The root is nobody's child or sibling, so in a link it stands for none.
    fn linked(self) -> Option<Self> {
        (self != Self::ROOT).then_some(self)
    }
}

/// What happens at a node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step<M> {
    /// Nothing: the node only carries notes.
    Pause,
    Move(M),
    /// A move that could not be understood, as written.
    Unread(Box<str>),
    /// How the line ended, such as 投了. It is not a ply.
    End(Box<str>),
}

#[derive(Clone, Debug)]
struct Node<G: Game> {
    step: Step<G::Move>,
    /// Copies of a tree share them until one changes them.
    notes: Option<Arc<Notes<G>>>,
    parent: NodeId,
    first_child: NodeId,
    last_child: NodeId,
    next_sibling: NodeId,
    depth: u32,
    ply: u32,
}

/// A node's first child continues its line, and the others start variations.
#[derive(Clone, Debug)]
pub struct Tree<G: Game> {
    nodes: Vec<Node<G>>,
}

/// The main line or a variation, in the flat list that [`Tree::lines`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub first: NodeId,
    /// The line that this one leaves, as an index into the list.
    pub parent: usize,
    /// Which node of that line, from 0, this one's first replaces.
    pub at: usize,
}

/// What [`Tree::in_reading_order`] meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    Node(NodeId),
    /// A variation starts.
    Open,
    Close,
}

impl<G: Game> Default for Tree<G> {
    fn default() -> Self {
        let mut nodes = Vec::with_capacity(128);
        nodes.push(Node::ROOT);
        Self { nodes }
    }
}

impl<G: Game> Node<G> {
    const ROOT: Self = Self {
        step: Step::Pause,
        notes: None,
        parent: NodeId::ROOT,
        first_child: NodeId::ROOT,
        last_child: NodeId::ROOT,
        next_sibling: NodeId::ROOT,
        depth: 0,
        ply: 0,
    };
}

impl<G: Game> Tree<G> {
    fn node(&self, id: NodeId) -> &Node<G> {
        &self.nodes[id.index()]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node<G> {
        &mut self.nodes[id.index()]
    }

    pub(super) fn reserve(&mut self, nodes: usize) {
        self.nodes.reserve(nodes);
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<G> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    pub fn step(&self, id: NodeId) -> &Step<G::Move> {
        &self.node(id).step
    }

    pub fn move_at(&self, id: NodeId) -> Option<G::Move> {
        match self.step(id) {
            Step::Move(mv) => Some(*mv),
            _ => None,
        }
    }

    pub fn notes(&self, id: NodeId) -> Option<&Notes<G>> {
        self.node(id).notes.as_deref()
    }

    pub fn notes_mut(&mut self, id: NodeId) -> &mut Notes<G> {
        Arc::make_mut(self.node_mut(id).notes.get_or_insert_default())
    }

    pub fn notes_mut_where(
        &mut self,
        is_wanted: impl Fn(&Notes<G>) -> bool,
    ) -> impl Iterator<Item = &mut Notes<G>> {
        let all = self.nodes.iter_mut().filter_map(|node| node.notes.as_mut());
        all.filter(move |notes| is_wanted(notes)).map(Arc::make_mut)
    }

    /// The edit that comes before the node's move.
    #[inline]
    pub fn setup(&self, id: NodeId) -> Option<&G::Setup> {
        self.notes(id)?.setup.as_ref()
    }

    pub fn comment(&self, id: NodeId) -> Option<&str> {
        Some(self.notes(id)?.comment.as_str()).filter(|comment| !comment.is_empty())
    }

    /// The comment that stands before the node's move.
    pub fn preface(&self, id: NodeId) -> Option<String> {
        paragraphs(self.extra(id, key::PREFACE).iter().map(String::as_str))
    }

    /// What follows the node's move: its name or bookmark, and its comment.
    pub fn afterword(&self, id: NodeId) -> Option<String> {
        self.notes(id)?;
        let labels = ["N", key::BOOKMARK].into_iter().flat_map(|name| self.extra(id, name));
        paragraphs(labels.map(String::as_str).chain(self.comment(id)))
    }

    /// As [`Self::afterword`], and then the lines that the file's format gives no meaning.
    pub fn whole_afterword(&self, id: NodeId) -> Option<String> {
        let lines = self.extra(id, key::REMARK).iter().map(String::as_str);
        paragraphs(self.afterword(id).as_deref().into_iter().chain(lines))
    }

    /// All that there is to read at the node.
    pub fn remarks(&self, id: NodeId) -> Option<String> {
        paragraphs([self.preface(id), self.afterword(id)].iter().flatten().map(String::as_str))
    }

    /// The same, with the lines that the file's format gives no meaning.
    pub fn all_remarks(&self, id: NodeId) -> Option<String> {
        paragraphs(
            [self.preface(id), self.whole_afterword(id)].iter().flatten().map(String::as_str),
        )
    }

    /// The values of one of the node's other properties.
    pub fn extra(&self, id: NodeId, name: &str) -> &[String] {
        self.notes(id).map_or(&[], |notes| notes.extra.all(name))
    }

    /// How many nodes lie above this one.
    pub fn depth(&self, id: NodeId) -> usize {
        self.node(id).depth as usize
    }

    /// How many moves, understood or not, lead from the start to here.
    pub fn ply(&self, id: NodeId) -> usize {
        self.node(id).ply as usize
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        id.linked().map(|id| self.node(id).parent)
    }

    /// The node that continues this one's line.
    pub fn next(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).first_child.linked()
    }

    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).next_sibling.linked()
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.next(id), |&child| self.next_sibling(child))
    }

    pub fn starts_variation(&self, id: NodeId) -> bool {
        self.parent(id).is_some_and(|parent| self.next(parent) != Some(id))
    }

    /// The variations that replace this node, if it continues its parent's line.
    pub fn alternatives(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let continued = self.parent(id).filter(|&parent| self.next(parent) == Some(id));
        continued.into_iter().flat_map(|parent| self.children(parent).skip(1))
    }

    /// This node and those that follow it, to the end of its line.
    pub fn line_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&node| self.next(node))
    }

    /// This node and those above it, up to the root.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&node| self.parent(node))
    }

    pub fn end_of_line(&self, id: NodeId) -> NodeId {
        self.line_from(id).last().unwrap_or(id)
    }

    /// The moves of the main line.
    pub fn main_moves(&self) -> impl Iterator<Item = G::Move> {
        self.line_from(NodeId::ROOT).filter_map(|node| self.move_at(node))
    }

    /// How many moves the whole tree holds.
    pub fn move_count(&self) -> usize {
        self.nodes.iter().filter(|node| matches!(node.step, Step::Move(_))).count()
    }

    /// The main line and then every variation, each followed by its own variations.
    pub fn lines(&self) -> Vec<Line> {
        let main = self.next(NodeId::ROOT).map(|first| Line { first, parent: 0, at: 0 });
        let (mut lines, mut pending) = (Vec::new(), Vec::from_iter(main));
        while let Some(line) = pending.pop() {
            let (parent, mark) = (lines.len(), pending.len());
            for (at, node) in self.line_from(line.first).enumerate() {
                pending.extend(self.alternatives(node).map(|first| Line { first, parent, at }));
            }
            pending[mark..].reverse();
            lines.push(line);
        }
        lines
    }

    /// The tree as books and PGN print it: each move, the variations that replace it, and then
    /// the rest of its line.
    pub fn in_reading_order(&self) -> impl Iterator<Item = Visit> {
        let mut pending = vec![Visit::Node(NodeId::ROOT)];
        std::iter::from_fn(move || {
            let visit = pending.pop()?;
            if let Visit::Node(node) = visit {
                pending.extend(self.next(node).map(Visit::Node));
                let mark = pending.len();
                pending.extend(
                    self.alternatives(node)
                        .flat_map(|first| [Visit::Open, Visit::Node(first), Visit::Close]),
                );
                pending[mark..].reverse();
            }
            Some(visit)
        })
    }

    /// Adds a last child to `parent`.
    #[inline(always)]
    pub fn add(&mut self, parent: NodeId, step: Step<G::Move>) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        let above = self.node_mut(parent);
        let ply = above.ply + u32::from(matches!(step, Step::Move(_) | Step::Unread(_)));
        let depth = above.depth + 1;
        match std::mem::replace(&mut above.last_child, id).linked() {
            Some(sibling) => self.node_mut(sibling).next_sibling = id,
            None => above.first_child = id,
        }
        // A node is filled where it stays, as copying it at once would stall the processor.
        let node = self.nodes.push_mut(Node::ROOT);
        (node.parent, node.depth, node.ply, node.step) = (parent, depth, ply, step);
        id
    }

    pub fn change_moves(&mut self, change: impl Fn(G::Move) -> G::Move) {
        for node in &mut self.nodes {
            if let Step::Move(mv) = &mut node.step {
                *mv = change(*mv);
            }
        }
    }

    /// Makes the node the first of its siblings, so that it continues its parent's line.
    pub fn promote(&mut self, id: NodeId) {
        let is_later = |&parent: &NodeId| self.node(parent).first_child != id;
        let Some(parent) = self.parent(id).filter(is_later) else { return };
        let is_before = |&child: &NodeId| self.node(child).next_sibling == id;
        let Some(before) = self.children(parent).find(is_before) else { return };
        self.node_mut(before).next_sibling = self.node(id).next_sibling;
        self.node_mut(id).next_sibling = self.node(parent).first_child;
        self.node_mut(parent).first_child = id;
        if self.node(parent).last_child == id {
            self.node_mut(parent).last_child = before;
        }
    }

    /// Turns the position before the node into the position at it.
    pub fn apply(&self, id: NodeId, position: &mut G) {
        if let Some(setup) = self.setup(id) {
            position.set_up(setup);
        }
        if let Some(mv) = self.move_at(id) {
            position.play(mv);
        }
    }
}

/// Each on a line of its own. `None` if all are blank.
fn paragraphs<'a>(parts: impl Iterator<Item = &'a str>) -> Option<String> {
    let parts = Vec::from_iter(parts.map(str::trim).filter(|part| !part.is_empty()));
    (!parts.is_empty()).then(|| parts.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::go::Go;

    #[test]
    fn lines_are_listed_depth_first() {
        let mut tree = Tree::<Go>::default();
        let mut add = |parent| tree.add(parent, Step::Pause);
        let a = add(NodeId::ROOT);
        let (_, late) = (add(a), add(a));
        let early = add(NodeId::ROOT);
        let (_, nested) = (add(early), add(early));
        let found: Vec<_> =
            tree.lines().iter().map(|line| (line.first, line.parent, line.at)).collect();
        assert_eq!(found, [(a, 0, 0), (early, 0, 0), (nested, 1, 1), (late, 0, 1)]);
    }

    #[test]
    fn a_promoted_node_leaves_its_siblings_in_order() {
        let mut tree = Tree::<Go>::default();
        let [a, b, c] = [(); 3].map(|()| tree.add(NodeId::ROOT, Step::Pause));
        tree.promote(c);
        let d = tree.add(NodeId::ROOT, Step::Pause);
        assert_eq!(tree.children(NodeId::ROOT).collect::<Vec<_>>(), [c, a, b, d]);
    }
}
