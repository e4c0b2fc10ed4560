//! Draws the move list.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Styled, Stylize};
use ratatui::text::{Line, Span};

use super::outline::{Branch, OutlineRow};
use super::{Browsable, Viewer};
use crate::board::{self, Ink};
use crate::record::{Caption, Cursor, NodeId};
use crate::text;
use crate::ui::choices::Choices;
use crate::ui::prelude::*;

/// Deeper variations shift the whole list to the left instead.
const DEEPEST_INDENT: usize = 3;
const GLIMPSE_MOVES: usize = 2;

pub(super) fn tree_and_list(area: Rect, choices: &Choices) -> [Rect; 2] {
    let tree_height = if choices.shows_tree { area.height.saturating_sub(1) } else { 0 };
    Layout::vertical([Length(tree_height), Fill(1)]).areas(area)
}

impl<G: Browsable> Viewer<G> {
    /// The list, or the tree over a row for the current move.
    pub(super) fn draw_moves(&self, canvas: &mut Canvas, area: Rect, choices: &Choices) {
        if self.hides_answer {
            return self.draw_question(canvas, area);
        }
        let [tree, list] = tree_and_list(area, choices);
        if !tree.is_empty() {
            self.draw_tree(canvas, tree);
        }
        self.draw_list(canvas, list, choices);
    }

    fn draw_question(&self, canvas: &mut Canvas, area: Rect) {
        let side = G::KIND.side_name(self.cursor.position().turn());
        let key = canvas.keymap.label(Mode::Viewer, &[Action::Forward]);
        let lines = [format!("{side} to play.").bold(), format!("{key} shows the moves.").dim()];
        if area.height == 1 {
            let [first, second] = lines;
            canvas.line(area, vec![first, " ".into(), second]);
        } else {
            area.rows().zip(lines).for_each(|(row, line)| _ = canvas.line(row, line));
        }
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect, choices: &Choices) {
        let rows = self.outline.visible(area.height.into());
        let shift =
            self.outline.rows[self.outline.current].level.saturating_sub(DEEPEST_INDENT - 1);
        let mut cursor = self.cursor.clone();
        for (line, &row) in area.rows().zip(rows) {
            let row = OutlineRow { level: row.level.saturating_sub(shift), ..row };
            let text = self.move_row(canvas, &mut cursor, row, choices);
            canvas.ends(line, text, self.time_spent(row.node).unwrap_or_default().dim(), 3);
            if row.node == self.cursor.node() {
                canvas.select(line);
            }
        }
    }

    fn caption(&self, cursor: &mut Cursor<G>, node: NodeId, choices: &Choices) -> Caption {
        let mut caption = Caption::new(&self.record.tree, cursor, node, choices.notation::<G>());
        if let Some(numbering) = self.numbering(choices).filter(|_| !caption.number.is_empty()) {
            caption.number = numbering.number(node).to_string();
        }
        caption
    }

    fn move_row(
        &self,
        canvas: &Canvas,
        cursor: &mut Cursor<G>,
        row: OutlineRow,
        choices: &Choices,
    ) -> Line<'static> {
        let (tree, accent) = (&self.record.tree, canvas.ink(Ink::Accent));
        let caption = self.caption(cursor, row.node, choices);
        let rails = |levels: usize| {
            Span::styled(
                if levels == 0 { String::new() } else { format!("   {}", " │".repeat(levels)) },
                accent,
            )
        };
        let number = if caption.is_reply { "…" } else { &caption.number };
        let mut line = Line::from(match (row.branch, row.level) {
            (None, 0) => vec![format!("{number:>5} ").dim()],
            (None, level) => vec![rails(level), format!("{number:>4} ").dim()],
            (Some(branch), level) => {
                let corner = if branch.is_last && branch.is_folded { '└' } else { '├' };
                let number = if branch.is_folded { String::new() } else { format!("{number:>4}") };
                let indent = if level > 1 { rails(level - 1) } else { "   ".into() };
                vec![indent, Span::styled(format!(" {corner}"), accent), format!("{number} ").dim()]
            }
        });
        let text = Span::from(caption.with_mover());
        let is_mistake = caption.text.ends_with('?') && !caption.text.ends_with("!?");
        let is_flagged = self.warnings.contains_key(&row.node);
        line.push_span(match row.branch {
            _ if is_flagged => format!("{text} ✗").set_style(canvas.ink(Ink::Warning)),
            _ if row.node == self.cursor.node() => text.bold(),
            _ if tree.move_at(row.node).is_none() => text.dim(),
            _ if is_mistake => text.style(canvas.ink(Ink::Warning)),
            Some(_) => text.style(accent),
            None => text,
        });
        if let Some(letter) = self.fork_letter(row) {
            line.extend([
                " ".into(),
                Span::styled(letter.to_string(), board::fork_pen(canvas.look)),
            ]);
        }
        let afterword = match row.branch {
            Some(Branch { is_folded: true, .. }) if tree.next(row.node).is_some() => {
                Some(self.glimpse(cursor, row.node, choices))
            }
            _ => tree.remarks(row.node).map(|remarks| text::fit(remarks.trim_start(), 100, "…")),
        };
        line.extend(afterword.map(|text| format!(" {text}").dim()));
        line
    }

    /// The letter that the board shows for one of the next moves.
    fn fork_letter(&self, row: OutlineRow) -> Option<char> {
        let tree = &self.record.tree;
        tree.move_at(row.node)?;
        let is_choice = row.branch.is_some() || tree.alternatives(row.node).next().is_some();
        let is_next = tree.parent(row.node) == Some(self.cursor.node());
        board::fork_letter(row.branch.map_or(0, |branch| branch.number))
            .filter(|_| is_choice && is_next)
    }

    /// How a folded variation goes on.
    fn glimpse(&self, cursor: &mut Cursor<G>, first: NodeId, choices: &Choices) -> String {
        let tree = &self.record.tree;
        let mut rest = tree.line_from(first).skip(1);
        let captions =
            rest.by_ref().take(GLIMPSE_MOVES).map(|node| self.caption(cursor, node, choices));
        let mut words: Vec<_> = captions.map(|caption| caption.text).collect();
        words.extend(rest.next().map(|_| "…".to_owned()));
        words.join(" ")
    }
}
