//! The difference between two states of a tree, which takes memory only for the nodes that differ.

use std::mem::{swap, take};
use std::sync::Arc;

use super::{Node, NodeId, Tree};
use crate::game::Game;

/// Its parts are applied in this order, and all its ids are those between the first and the last.
pub struct TreePatch<G: Game> {
    /// Sorted, as `unwanted` is.
    missing: Vec<(NodeId, Node<G>)>,
    changed: Vec<(NodeId, Node<G>)>,
    unwanted: Vec<NodeId>,
}

impl<G: Game> Node<G> {
    fn links(&mut self) -> [&mut NodeId; 4] {
        [&mut self.parent, &mut self.first_child, &mut self.last_child, &mut self.next_sibling]
    }

    /// Notes that were merely written again count as changed.
    fn is_copy_of(&self, other: &Self) -> bool {
        let parts = |it: &Self| {
            let links = [it.parent, it.first_child, it.last_child, it.next_sibling];
            (links, it.depth, it.ply, it.notes.as_ref().map(Arc::as_ptr))
        };
        parts(self) == parts(other) && self.step == other.step
    }
}

impl<G: Game> Tree<G> {
    /// What turns this tree into `other`, of which it is a changed copy.
    pub fn patch_to(&self, other: Self) -> TreePatch<G> {
        let unwanted = self.ids().skip(other.node_count()).collect();
        let differing = other.ids().zip(other.nodes).filter(|(id, node)| {
            self.nodes.get(id.index()).is_none_or(|own| !own.is_copy_of(node))
        });
        let (changed, missing) = differing.partition(|(id, _)| id.index() < self.node_count());
        TreePatch { missing, changed, unwanted }
    }

    /// What removes a node other than the root, with all that follows it.
    pub fn patch_without(&self, first: NodeId) -> TreePatch<G> {
        let (mut unwanted, mut pending) = (Vec::new(), vec![first]);
        while let Some(node) = pending.pop() {
            unwanted.push(node);
            pending.extend(self.children(node));
        }
        unwanted.sort_unstable();
        let Node { parent, next_sibling, .. } = *self.node(first);
        let before = self.children(parent).take_while(|&child| child != first).last();
        let mut above = self.node(parent).clone();
        if before.is_none() {
            above.first_child = next_sibling;
        }
        if above.last_child == first {
            above.last_child = before.unwrap_or(NodeId::ROOT);
        }
        let before = before.map(|id| (id, Node { next_sibling, ..self.node(id).clone() }));
        let changed = [(parent, above)].into_iter().chain(before).collect();
        TreePatch { missing: Vec::new(), changed, unwanted }
    }

    /// Gives the patch that undoes it. Nodes keep their order, but not their ids.
    pub fn patch(
        &mut self,
        TreePatch { missing, mut changed, unwanted }: TreePatch<G>,
    ) -> TreePatch<G> {
        let added = self.put_back(missing);
        changed.iter_mut().for_each(|(id, node)| swap(self.node_mut(*id), node));
        TreePatch { missing: self.take_out(&unwanted), changed, unwanted: added }
    }

    fn put_back(&mut self, missing: Vec<(NodeId, Node<G>)>) -> Vec<NodeId> {
        let added = Vec::from_iter(missing.iter().map(|it| it.0));
        if added.is_empty() {
            return added;
        }
        let all = (0..(self.nodes.len() + added.len()) as u32).map(NodeId);
        let renumbered = Vec::from_iter(all.clone().filter(|id| added.binary_search(id).is_err()));
        for link in self.nodes.iter_mut().flat_map(Node::links) {
            *link = renumbered[link.index()];
        }
        let (mut own, mut missing) =
            (take(&mut self.nodes).into_iter(), missing.into_iter().peekable());
        let next = |id| missing.next_if(|it| it.0 == id).map(|it| it.1).or_else(|| own.next());
        self.nodes = all.filter_map(next).collect();
        added
    }

    /// No other node may lead to them.
    fn take_out(&mut self, unwanted: &[NodeId]) -> Vec<(NodeId, Node<G>)> {
        let mut ids = self.ids();
        let is_unwanted =
            |_: &mut _| ids.next().is_some_and(|id| unwanted.binary_search(&id).is_ok());
        let taken =
            unwanted.iter().copied().zip(Vec::from_iter(self.nodes.extract_if(.., is_unwanted)));
        for link in self.nodes.iter_mut().flat_map(Node::links) {
            *link = closed_up(*link, unwanted);
        }
        taken.collect()
    }
}

impl<G: Game> TreePatch<G> {
    /// The id that a node will have after a patch that adds none, if it stays.
    pub fn id_after(&self, node: NodeId) -> Option<NodeId> {
        self.unwanted.binary_search(&node).is_err().then(|| closed_up(node, &self.unwanted))
    }

    #[cfg(test)]
    pub fn nodes_held(&self) -> usize {
        self.missing.len() + self.changed.len()
    }
}

fn closed_up(node: NodeId, gone: &[NodeId]) -> NodeId {
    NodeId(node.0 - gone.partition_point(|&it| it < node) as u32)
}
