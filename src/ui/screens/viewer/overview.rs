//! Draws the record as a whole: the tree of its variations, and the graph of its evaluations.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::layout::Areas;
use super::{Browsable, Viewer};
use crate::board::{Graph, Ink};
use crate::record::{Lanes, NodeId, Tile};
use crate::ui::canvas::width_of;
use crate::ui::prelude::*;

impl<G: Browsable> Viewer<G> {
    pub(super) fn lanes(&self) -> &Lanes {
        self.lanes.get_or_init(|| Lanes::new(&self.record.tree))
    }

    /// The depth and the lane at the top left. The cursor stays near the middle.
    pub(super) fn tree_corner(&self, area: Rect) -> (usize, usize) {
        let here = self.cursor.node();
        let left = self.record.tree.depth(here).saturating_sub(usize::from(area.width / 4));
        (left, self.lanes().lane(here).saturating_sub(usize::from(area.height / 2)))
    }

    /// Only what is in view is looked at.
    pub(super) fn draw_tree(&self, canvas: &mut Canvas, area: Rect, view: Viewport) {
        if area.is_empty() {
            return;
        }
        let (tree, lanes) = (&self.record.tree, self.lanes());
        let depths = usize::from(area.width / 2);
        let (left, top) = self.tree_corner(area);
        for (row, lane) in area.rows().zip(top..) {
            let tiles = (left..left + depths).map(|depth| lanes.tile(tree, depth, lane));
            let line = Line::from_iter(tiles.flat_map(|tile| self.tile(canvas, tile, view)));
            canvas.line(row, line);
        }
    }

    /// Names the moves that can follow, or else those that could have been played instead.
    pub(super) fn draw_choices(&self, canvas: &mut Canvas, area: Rect, view: Viewport) {
        let (tree, here) = (&self.record.tree, self.cursor.node());
        let is_fork = |node: &NodeId| tree.children(*node).nth(1).is_some() && !area.is_empty();
        let Some(fork) = [Some(here), tree.parent(here)].into_iter().flatten().find(is_fork) else {
            return;
        };
        let (mut cursor, mut rows) = (self.cursor.clone(), area.rows().peekable());
        let mut line = Line::from(if fork == here { "" } else { "or " }.dim());
        for child in tree.children(fork).filter(|&child| child != here) {
            let letter = self.fork_letter(child, view).into_iter().flat_map(|it| [it, " ".into()]);
            let name =
                Line::from_iter(letter.chain([self.caption(&mut cursor, child, view).text.into()]));
            if width_of(&line) + width_of(&name) > area.width.into() && line.spans.len() > 1 {
                let Some(row) = rows.next() else { return };
                line.spans.pop();
                line.extend(rows.peek().is_none().then(|| " …".dim()));
                canvas.line(row, std::mem::take(&mut line));
            }
            line.extend(name.spans.into_iter().chain(["  ".into()]));
        }
        line.spans.pop();
        canvas.line(rows.next().unwrap_or_default(), line);
    }

    /// The tile's two cells. The way to the cursor is in the accent colour.
    fn tile(&self, canvas: &Canvas, tile: Option<Tile>, view: Viewport) -> [Span<'static>; 2] {
        let tree = &self.record.tree;
        let style = |node| match self.cursor.is_on_path(tree, node) {
            true => canvas.ink(Ink::Accent).bold(),
            false => Style::new(),
        };
        let link = |glyph, to| {
            Span::styled(
                glyph,
                if self.cursor.is_on_path(tree, to) { style(to) } else { Style::new().dim() },
            )
        };
        match tile {
            None => [" ".into(), " ".into()],
            Some(Tile::Stem) => ["│".dim(), " ".into()],
            Some(Tile::Turn { to, is_last }) => {
                [link(if is_last { "└" } else { "├" }, to), link("─", to)]
            }
            Some(Tile::Node(node)) => {
                let dot = Span::styled(self.dot(node, canvas.look.avoids_signs()), style(node));
                let dot = if node == self.cursor.node() { dot.reversed() } else { dot };
                let dot = self.fork_letter(node, view).unwrap_or(dot);
                [dot, tree.next(node).map_or(" ".into(), |next| link("─", next))]
            }
        }
    }

    fn dot(&self, node: NodeId, is_ascii: bool) -> &'static str {
        let tree = &self.record.tree;
        let glyphs = match () {
            _ if self.warnings.contains_key(&node) => ["✗", "X"],
            _ if tree.remarks(node).is_some() => ["◆", "*"],
            _ if tree.move_at(node).is_none() => ["□", "#"],
            _ => ["○", "o"],
        };
        glyphs[usize::from(is_ascii)]
    }

    /// The evaluation here. After a big swing, also the one before.
    pub(super) fn evaluation(&self) -> Option<String> {
        let (all, node) =
            (self.evaluations.as_ref().filter(|_| !self.hides_answer)?, self.cursor.node());
        let value = all.at(node)?.text(G::KIND);
        Some(match all.swing(&self.record.tree, node) {
            Some([before, _]) => format!("{} → {value}", before.text(G::KIND)),
            None => value,
        })
    }

    pub(super) fn draw_graph(&self, canvas: &mut Canvas, areas: &Areas) {
        let Some(evaluations) = &self.evaluations else { return };
        let value = self.evaluation().unwrap_or_default();
        let has_room = value.len() + 12 <= areas.graph_rule.width.into();
        canvas.rule(areas.graph_rule, if has_room { "Evaluation" } else { "" }, &value);
        let mut leads = evaluations.leads(&self.line(), G::KIND);
        if self.hides_answer {
            leads.fill(0.0);
        }
        let current = self.record.tree.depth(self.cursor.node());
        Graph { game: G::KIND, look: canvas.look, leads: &leads, current }
            .render(areas.graph, canvas.buffer);
    }
}
