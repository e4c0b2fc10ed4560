//! A game of Go as numbered figures. Each has its comments under it, and a diagram for each variation.

use std::collections::VecDeque;

use super::{Layout, Press, escaped};
use crate::board::{Board, Draw, Figure};
use crate::game::Refereed;
use crate::record::{Caption, Cursor, NodeId, Notes, Numbering, Tags};

pub struct Figures<'a, G: Draw> {
    press: &'a Press<G>,
    cursor: Cursor<G>,
    numbering: Numbering,
    /// The most moves in one figure.
    length: usize,
    /// How many variations have been given a number.
    variations: usize,
    /// The first node, the name and the caption of those that are still to be drawn.
    waiting: VecDeque<(NodeId, String, String)>,
}

impl<'a, G: Draw + Refereed> Figures<'a, G> {
    pub fn new(press: &'a Press<G>) -> Self {
        let tree = &press.record.tree;
        let restart =
            |node| Numbering::stated(tree, node).or(tree.starts_variation(node).then_some(1));
        let is_plain =
            tree.ids().skip(1).all(|it| tree.remarks(it).is_none() && !tree.starts_variation(it));
        let length = press.layout.figure_moves.unwrap_or(Layout::FIGURES[usize::from(is_plain)]);
        let (cursor, numbering) = (press.record.cursor(), Numbering::new(tree, restart));
        Self { press, cursor, numbering, length, variations: 0, waiting: VecDeque::new() }
    }

    pub fn game(mut self) -> String {
        let tree = &self.press.record.tree;
        let introduction = self.press.comment(tree.remarks(NodeId::ROOT));
        let mut html = introduction.map(|it| format!("<p>{it}</p>\n")).unwrap_or_default();
        for (number, nodes) in (1..).zip(self.split(tree.line_from(NodeId::ROOT))) {
            let (drawing, mut commentary) =
                self.draw(&nodes, "large", &format!("Figure {number}"), "");
            self.queue_variations(&nodes, "");
            while let Some((first, name, caption)) = self.waiting.pop_front() {
                for (part, nodes) in self.split(tree.line_from(first)).into_iter().enumerate() {
                    let caption = if part == 0 { &caption } else { "continued" };
                    let (drawing, comments) = self.draw(&nodes, "", &name, caption);
                    commentary += &(drawing + &comments);
                    self.queue_variations(&nodes, &name);
                }
            }
            html += &drawing;
            if !commentary.is_empty() {
                html += &format!("<div class=\"columns\">\n{commentary}</div>\n");
            }
        }
        html
    }

    /// A line from a problem's start, with its comments.
    pub fn answer(mut self, line: Vec<NodeId>) -> String {
        let tree = &self.press.record.tree;
        self.numbering = Numbering::new(tree, |node| (line.first() == Some(&node)).then_some(1));
        let parts = self.split(line.into_iter());
        parts.iter().map(|nodes| <[_; 2]>::from(self.draw(nodes, "", "", "")).concat()).collect()
    }

    /// A figure ends when it is full, where the record asks for that, and before the stones are edited.
    fn split(&self, line: impl Iterator<Item = NodeId>) -> Vec<Vec<NodeId>> {
        let tree = &self.press.record.tree;
        let (mut figures, mut nodes) = (Vec::new(), Vec::new());
        let (mut moves, mut has_comment, mut is_closed) = (0, false, false);
        for node in line {
            let is_move = tree.move_at(node).is_some();
            let restarts = ["FG", "MN"].iter().any(|name| !tree.extra(node, name).is_empty());
            let is_edit = tree.setup(node).is_some() && (moves > 0 || has_comment);
            if is_edit || restarts && moves > 0 || is_move && (moves == self.length || is_closed) {
                figures.push(std::mem::take(&mut nodes));
                (moves, has_comment, is_closed) = (0, false, false);
            }
            nodes.push(node);
            moves += usize::from(is_move);
            has_comment |=
                tree.remarks(node).is_some() && (node != NodeId::ROOT || self.is_set_up());
            is_closed |= tree.notes(node).is_some_and(Notes::asks_for_diagram);
        }
        figures.push(nodes);
        figures
    }

    fn is_set_up(&self) -> bool {
        self.press.record.start.pieces().contains(char::is_alphabetic)
    }

    /// Gives the figure, and the comments on its moves.
    fn draw(&mut self, nodes: &[NodeId], class: &str, name: &str, about: &str) -> (String, String) {
        let (press, tree) = (self.press, &self.press.record.tree);
        let (Some(&first), Some(&last), false) =
            (nodes.first(), nodes.last(), press.is_over_limit())
        else {
            return Default::default();
        };
        self.cursor.go_to(tree, tree.parent(first).unwrap_or(first));
        let number = |node| self.numbering.number(node);
        let (numbers, stones) =
            Figure::printed(self.cursor.position(), tree, nodes, number, press.notation);
        let mut moves =
            nodes.iter().filter(|&&node| tree.move_at(node).is_some()).map(|&it| number(it));
        let range = match (moves.next(), moves.next_back()) {
            (Some(first), Some(last)) if !class.is_empty() => format!(" ({first}–{last})"),
            _ => String::new(),
        };
        let mut caption =
            if name.is_empty() { String::new() } else { format!("<b>{name}</b>{range}") };
        caption.extend((!about.is_empty()).then(|| format!(": {about}")));
        caption.extend((!numbers.notes.is_empty() && !name.is_empty()).then_some("<br>"));
        caption
            .extend(numbers.notes.iter().map(|note| format!("<span>{}</span>\n", escaped(note))));
        // The last node's marks go on the figure if it shows that very position, and they hide no number.
        self.cursor.go_to(tree, last);
        let is_numbered = |(x, y)| numbers.stones.iter().any(|stone| stone.0 == (x, y));
        let marks = self.marks(last).filter(|marks| {
            stones.pieces() == self.cursor.position().pieces()
                && !marks.marked_points().any(|point| is_numbered((point.x, point.y)))
        });
        let drawing = press.figure(
            &Board { marks, ..press.board(&stones) }.numbered(&numbers),
            class,
            &caption,
        );
        let comments =
            nodes.iter().map(|&node| self.comment(node, node != last || marks.is_none()));
        (drawing, comments.collect())
    }

    /// Servers put a mark on each move as it is played, which says nothing.
    fn marks(&self, node: NodeId) -> Option<&'a Tags> {
        let tree = &self.press.record.tree;
        let (marks, own) = (&tree.notes(node)?.extra, tree.move_at(node).and_then(G::point));
        marks.marked_points().any(|point| Some((point.x, point.y)) != own).then_some(marks)
    }

    /// Marks that the figure lacks get a diagram of their own.
    fn comment(&mut self, node: NodeId, lacks_marks: bool) -> String {
        let (press, tree) = (self.press, &self.press.record.tree);
        let name = self.name(node);
        let text = press.comment(tree.remarks(node).filter(|_| node != NodeId::ROOT));
        let mut html = match (&name, text) {
            (Some(name), Some(text)) => format!("<p><b>{name}</b>: {text}</p>\n"),
            (Some(name), None) if tree.notes(node).is_some_and(Notes::judges_move) => {
                format!("<p><b>{name}</b></p>\n")
            }
            (_, text) => text.map(|text| format!("<p>{text}</p>\n")).unwrap_or_default(),
        };
        if lacks_marks && self.marks(node).is_some() && !press.is_over_limit() {
            self.cursor.go_to(tree, node);
            let caption = name.map(|name| format!("After {name}")).unwrap_or_default();
            html += &press.diagram(self.cursor.position(), node, &caption);
        }
        html
    }

    /// `Black 53?`
    fn name(&self, node: NodeId) -> Option<String> {
        let tree = &self.press.record.tree;
        let side = G::KIND.side_name(self.press.record.start.mover(tree.move_at(node)?));
        Some(format!("{side} {}{}", self.numbering.number(node), Caption::glyphs(tree, node, true)))
    }

    /// Numbers the variations that leave these nodes, for which `within` names the diagram.
    fn queue_variations(&mut self, nodes: &[NodeId], within: &str) {
        let tree = &self.press.record.tree;
        for &node in nodes {
            let place = if within.is_empty() { String::new() } else { format!(" in {within}") };
            let caption = self.name(node).map(|name| format!("instead of {name}{place}"));
            for first in tree.alternatives(node) {
                self.variations += 1;
                let name = format!("Diagram {}", self.variations);
                self.waiting.push_back((first, name, caption.clone().unwrap_or_default()));
            }
        }
    }
}
