//! The nodes of a game tree as written, and the choice of the main line among them.

use std::iter::successors;

use super::property::{Kind, Property};
use super::{HGF, SGF, SINA};
use crate::record::Fault;

/// An unbracketed tail is a variation, not the game, only beside a line at least this long.
const WHOLE_GAME_MOVES: usize = 50;

/// How a node follows its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Standard,
    /// Unbracketed, after the parent's variations.
    Continuation,
    /// One of Sina's reference diagrams.
    Diagram,
}

pub struct Node {
    pub parent: usize,
    pub link: Link,
    pub offset: usize,
    pub has_move: bool,
    pub has_setup: bool,
    /// The child that continues the line.
    pub next: Option<usize>,
}

/// Nodes are in the order of the file: the root is first, and a child comes after its parent.
#[derive(Default)]
pub struct Outline<'a> {
    pub nodes: Vec<Node>,
    /// Sorted by the node that each belongs to.
    pub properties: Vec<(usize, Property<'a>)>,
    pub damage: Vec<Fault>,
    /// Where the nodes that were left out start. Each is a bare move such as `;B[pd]`, and they
    /// end the only line.
    pub tail: Option<usize>,
}

impl<'a> Outline<'a> {
    pub fn properties_of(&self, node: usize) -> impl Iterator<Item = &Property<'a>> + Clone {
        let first = self.properties.partition_point(|(owner, _)| *owner < node);
        let owned = self.properties[first..].iter().take_while(move |(owner, _)| *owner == node);
        owned.map(|(_, property)| property)
    }

    /// As [`Self::properties_of`] each node in turn, without a search for each.
    pub fn nodes_with_properties(
        &self,
    ) -> impl Iterator<Item = (&Node, impl Iterator<Item = &Property<'a>> + Clone)> {
        let mut rest = &self.properties[..];
        self.nodes.iter().enumerate().map(move |(index, node)| {
            let owned;
            (owned, rest) = rest.split_at(rest.iter().take_while(|held| held.0 == index).count());
            (node, owned.iter().map(|(_, property)| property))
        })
    }

    pub fn main_line(&self) -> impl Iterator<Item = usize> + Clone {
        successors(Some(0), |&node| self.nodes[node].next)
    }

    /// The root's properties, and then the game information further down the main line.
    pub fn information(&self) -> impl Iterator<Item = &Property<'a>> + Clone {
        // The main line and the properties are both in the order of their nodes.
        let mut line = self.main_line().peekable();
        let wanted = self.properties.iter().filter(move |&&(owner, ref property)| {
            owner == 0
                || property.kind == Kind::GameInfo && {
                    while line.next_if(|&node| node < owner).is_some() {}
                    line.peek() == Some(&owner)
                }
        });
        wanted.map(|(_, property)| property)
    }

    /// Chooses the child that continues each line, and gives the id of the record's format.
    pub fn arrange(&mut self, forced: Option<&'static str>) -> &'static str {
        let known = declared_dialect(self.properties_of(0), forced);
        self.follow_file_order();
        if known == Some(SGF.id) || self.nodes.iter().all(|node| node.link != Link::Continuation) {
            return known.unwrap_or(SGF.id);
        }
        let moves_in_file_order = self.main_moves();
        self.follow_continuations();
        let is_cut_short =
            moves_in_file_order >= WHOLE_GAME_MOVES && moves_in_file_order > 2 * self.main_moves();
        if known.is_none() && is_cut_short {
            self.follow_file_order();
            return SGF.id;
        }
        known.unwrap_or(HGF.id)
    }

    fn main_moves(&self) -> usize {
        self.main_line().filter(|&node| self.nodes[node].has_move).count()
    }

    fn follow_file_order(&mut self) {
        for child in (1..self.nodes.len()).rev() {
            let Node { parent, link, .. } = self.nodes[child];
            if link != Link::Diagram {
                self.nodes[parent].next = Some(child);
            }
        }
    }

    /// A continuation that holds only remarks displaces no variation.
    fn follow_continuations(&mut self) {
        let mut leads_to_stones = vec![false; self.nodes.len()];
        for child in (1..self.nodes.len()).rev() {
            let Node { parent, link, has_move, has_setup, .. } = self.nodes[child];
            if has_move || has_setup || leads_to_stones[child] {
                leads_to_stones[parent] = true;
                if link == Link::Continuation {
                    self.nodes[parent].next = Some(child);
                }
            }
        }
    }
}

/// The id of the format that the user chose, or that the root reveals.
pub fn declared_dialect<'p>(
    root: impl Iterator<Item = &'p Property<'p>> + Clone,
    forced: Option<&'static str>,
) -> Option<&'static str> {
    let holds = |name| root.clone().any(|property| property.name == name);
    forced.or_else(|| (holds("TE") && holds("RD")).then_some(SINA.id))
}
