//! Moving through a record: to the next move, fork or comment, or to a move by its number.

use super::{Browsable, Viewer};
use crate::record::{NodeId, Record};
use crate::text;
use crate::ui::choices::Choices;
use crate::ui::prelude::*;

const JUMP: usize = 10;

/// A node, or why there is none to go to.
pub type Destination = Result<NodeId, &'static str>;

impl<G: Browsable> Viewer<G> {
    pub(super) fn travel(&mut self, destination: Destination) -> Transition {
        destination.map(|node| self.go_to(node)).map_or_else(Transition::say, |()| Transition::Stay)
    }

    /// Goes so many steps along the line, or as far as it can.
    pub(super) fn skip(&mut self, action: Action, steps: usize) {
        let (tree, here) = (&self.record.tree, self.cursor.node());
        let furthest = match action {
            Action::Back => tree.ancestry(here).take(steps + 1).last(),
            _ => tree.line_from(here).take(steps + 1).last(),
        };
        self.go_to(furthest.unwrap_or(here));
    }

    /// `None` if the action is not about moving.
    pub(super) fn destination(&self, action: Action, choices: &Choices) -> Option<Destination> {
        let (tree, here) = (&self.record.tree, self.cursor.node());
        let (mut behind, mut ahead) = (tree.ancestry(here).skip(1), tree.line_from(here).skip(1));
        let is_stop =
            |&node: &NodeId| tree.children(node).nth(1).is_some() || tree.remarks(node).is_some();
        let is_swing = |&node: &NodeId| {
            self.evaluations.as_ref().is_some_and(|all| all.swing(tree, node).is_some())
        };
        let at_start = "This is the start.";
        let at_end = if self.is_in_variation() {
            "The variation ends here."
        } else {
            "The record ends here."
        };
        Some(match action {
            Action::Back => behind.next().ok_or(at_start),
            Action::PageUp => behind.take(JUMP).last().ok_or(at_start),
            Action::First => behind.last().ok_or(at_start),
            Action::Forward => ahead.next().ok_or(at_end),
            Action::PageDown => ahead.take(JUMP).last().ok_or(at_end),
            Action::Last => ahead.last().ok_or(at_end),
            Action::Up | Action::Down if choices.shows_tree => {
                let [above, below] = self.lanes().neighbours(tree, here);
                if action == Action::Up {
                    above.ok_or("No line above.")
                } else {
                    below.ok_or("No line below.")
                }
            }
            Action::Up => self.outline.neighbour(here, false).ok_or(at_start),
            Action::Down => self.outline.neighbour(here, true).ok_or(at_end),
            Action::PreviousStop if let Some(search) = &self.search => search.before(here),
            Action::NextStop if let Some(search) = &self.search => search.after(here),
            Action::PreviousStop => behind.find(is_stop).ok_or("No fork or comment before this."),
            Action::NextStop => ahead.find(is_stop).ok_or("No fork or comment after this."),
            Action::PreviousSwing | Action::NextSwing if self.evaluations.is_none() => {
                Err("This record has no evaluations.")
            }
            Action::PreviousSwing => behind.find(is_swing).ok_or("No big swing before this."),
            Action::NextSwing => ahead.find(is_swing).ok_or("No big swing after this."),
            Action::Transpose => self.transposed(),
            Action::MainLine => {
                let outermost =
                    tree.ancestry(here).filter(|&node| tree.starts_variation(node)).last();
                outermost
                    .and_then(|first| tree.next(tree.parent(first)?))
                    .ok_or("This is the main line.")
            }
            _ => return None,
        })
    }

    pub(super) fn is_in_variation(&self) -> bool {
        self.outline.rows[self.outline.current].level > 0
    }

    /// The nodes from the start, through the cursor, to the end of its line.
    pub(super) fn line(&self) -> Vec<NodeId> {
        let tree = &self.record.tree;
        let mut line = Vec::from_iter(tree.ancestry(tree.end_of_line(self.cursor.node())));
        line.reverse();
        line
    }

    /// Goes along the current line to the move with this number, or to the one at this point.
    pub(super) fn go_to_move(&mut self, text: &str, choices: &Choices) -> Transition {
        let text = text::narrow(text);
        let Ok(number) = text.parse() else { return self.travel(self.move_at_point(&text)) };
        let found = self.counted_move(number, choices).or_else(|| self.numbered_move(number));
        self.go_to(found.unwrap_or_else(|| self.record.tree.end_of_line(self.cursor.node())));
        found.map_or(Transition::say("The line has no such move. This is its end."), |_| {
            Transition::Stay
        })
    }

    /// The move that has the number where the count may start again. Of several, the nearest.
    fn counted_move(&self, number: usize, choices: &Choices) -> Option<NodeId> {
        let (tree, numbering) = (&self.record.tree, self.numbering(choices)?);
        let moves = self.line().into_iter().filter(|&node| tree.move_at(node).is_some());
        let start_of_run = |node| tree.ply(node) - numbering.run(node);
        let is_in_another_run = |node| start_of_run(node) != start_of_run(self.cursor.node());
        moves.filter(|&node| numbering.number(node) as usize == number).min_by_key(|&node| {
            (
                is_in_another_run(node),
                tree.ply(node).abs_diff(self.record.tree.ply(self.cursor.node())),
            )
        })
    }

    fn numbered_move(&self, number: usize) -> Option<NodeId> {
        let Record { start, tree, .. } = &self.record;
        let number_at = |node| Some(start.number_after(tree.ply(node).checked_sub(1)?).0);
        let wanted = Some(number).filter(|&number| number >= start.number_after(0).0);
        self.line().into_iter().find(|&node| number_at(node) >= wanted)
    }

    /// The latest move at the point before this one, or else the next.
    fn move_at_point(&self, text: &str) -> Destination {
        let (tree, here) = (&self.record.tree, self.cursor.node());
        let point = self.cursor.position().read_move(text).ok().and_then(G::point);
        let point = point.ok_or(match self.numberings {
            Some(_) => "That is neither a move's number nor a point.",
            None => "That is not the number of a move.",
        })?;
        let mut nodes =
            tree.ancestry(here).skip(1).chain(tree.line_from(here).skip(1)).chain([here]);
        nodes
            .find(|&node| tree.move_at(node).and_then(G::point) == Some(point))
            .ok_or("No move of this line is played there.")
    }
}
