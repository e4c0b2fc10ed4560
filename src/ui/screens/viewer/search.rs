//! Finds words in the comments of a whole tree.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::travel::Destination;
use super::{Browsable, Viewer};
use crate::game::Game;
use crate::record::{NodeId, Tree, Visit};
use crate::text::{count, fold};
use crate::ui::prelude::*;

const NO_MATCH: &str = "No comment has that.";

pub struct Search {
    folded: String,
    /// Each node's place in reading order.
    places: Vec<usize>,
    /// In reading order.
    matches: Vec<NodeId>,
}

impl Search {
    fn new<G: Game>(tree: &Tree<G>, words: &str) -> Self {
        let (folded, mut places, mut matches) =
            (searched(words), vec![0; tree.node_count()], Vec::new());
        for (place, visit) in tree.in_reading_order().enumerate() {
            let Visit::Node(node) = visit else { continue };
            places[node.index()] = place;
            if !folded.is_empty()
                && tree.all_remarks(node).is_some_and(|text| searched(&text).contains(&folded))
            {
                matches.push(node);
            }
        }
        Self { folded, places, matches }
    }

    /// Which match the node is, or else how many come before it.
    fn rank(&self, node: NodeId) -> Result<usize, usize> {
        self.matches
            .binary_search_by_key(&self.places[node.index()], |found| self.places[found.index()])
    }

    /// The next match, going round.
    pub fn after(&self, node: NodeId) -> Destination {
        let next = self.rank(node).map_or_else(|next| next, |rank| rank + 1);
        self.matches.get(next).or(self.matches.first()).copied().ok_or(NO_MATCH)
    }

    pub fn before(&self, node: NodeId) -> Destination {
        let (Ok(earlier) | Err(earlier)) = self.rank(node);
        self.matches[..earlier].last().or(self.matches.last()).copied().ok_or(NO_MATCH)
    }

    pub fn progress(&self, node: NodeId) -> String {
        match self.rank(node) {
            Ok(rank) => format!("Match {} of {}.", rank + 1, self.matches.len()),
            Err(_) => format!("Found in {}.", count(self.matches.len(), "comment")),
        }
    }

    /// The bytes of `text` that match, in order.
    pub fn ranges(&self, text: &str) -> Vec<Range<usize>> {
        // For each byte of the folded text, the character that it comes from.
        let (mut folded, mut sources) = (String::new(), Vec::new());
        for (at, grapheme) in text.grapheme_indices(true) {
            folded += &searched(grapheme);
            sources.resize(folded.len(), at..at + grapheme.len());
        }
        let found = folded.match_indices(&self.folded);
        found
            .filter_map(|(at, words)| {
                let sources = sources.get(at..at + words.len())?;
                Some(sources.first()?.start..sources.last()?.end)
            })
            .collect()
    }
}

/// A phrase may run over the end of a line.
fn searched(text: &str) -> String {
    fold(text).replace('\n', " ")
}

impl<G: Browsable> Viewer<G> {
    pub(super) fn start_search(&mut self, words: &str) -> Transition {
        let (search, here) = (Search::new(&self.record.tree, words), self.cursor.node());
        let first = if search.rank(here).is_ok() { Ok(here) } else { search.after(here) };
        self.search = first.is_ok().then_some(search);
        match first {
            Ok(_) => self.travel(first),
            Err(_) => Transition::Say(format!("No comment has \"{words}\".")),
        }
    }
}
