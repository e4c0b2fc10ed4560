//! Draws the plain list of moves, or whatever stands in its place.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::layout::Areas;
use super::notation::Written;
use super::outline::OutlineRow;
use super::{Browsable, Viewer};
use crate::board::Ink;
use crate::record::{Cursor, NodeId};
use crate::text;
use crate::ui::prelude::*;

/// Deeper variations shift the whole list to the left instead.
const DEEPEST_INDENT: usize = 3;
const GLIMPSE_MOVES: usize = 2;
/// The columns for a move that has its reply beside it, without its time and with it.
const MOVE_WIDTHS: [usize; 2] = [12, 18];
/// The same for a whole row: of one move, and of a pair.
const ROW_WIDTHS: [[usize; 2]; 2] = [[18, 26], [31, 43]];

impl<G: Browsable> Viewer<G> {
    pub(super) fn draw_moves(&self, canvas: &mut Canvas, areas: &Areas, view: Viewport) {
        if self.hides_answer {
            return self.draw_question(
                canvas,
                if areas.tree.is_empty() { areas.moves } else { areas.tree },
            );
        }
        self.draw_tree(canvas, areas.tree, view);
        self.draw_choices(canvas, areas.choices, view);
        for (row, written) in areas.moves.rows().zip(self.notation(areas, view)) {
            written.draw(canvas, row, self.cursor.node());
        }
    }

    pub(super) fn listed_move_at(
        &self,
        at: Position,
        areas: &Areas,
        view: Viewport,
    ) -> Option<NodeId> {
        self.notation(areas, view)
            .get(usize::from(at.y - areas.moves.y))?
            .move_at(at.x - areas.moves.x)
    }

    fn notation(&self, areas: &Areas, view: Viewport) -> Vec<Written> {
        if areas.is_book {
            return self.book_page(areas.moves, view).rows;
        }
        let width = usize::from(areas.moves.width);
        let column = ROW_WIDTHS[usize::from(G::KIND.numbers_pairs())][usize::from(self.is_timed)];
        if !self.is_annotated && areas.moves.height > 1 && width >= 2 * column {
            return self.columns(areas, column, view);
        }
        let rows = self.outline.visible(areas.moves.height.into(), areas.sure_moves.into());
        let shift =
            self.outline.rows[self.outline.current].level.saturating_sub(DEEPEST_INDENT - 1);
        let mut cursor = self.cursor.clone();
        let rows =
            rows.iter().map(|&row| OutlineRow { level: row.level.saturating_sub(shift), ..row });
        rows.map(|row| self.move_row(&mut cursor, row, width, view)).collect()
    }

    /// A game that has only moves runs on in columns. An introduction covers their ends.
    fn columns(&self, areas: &Areas, column: usize, view: Viewport) -> Vec<Written> {
        let height =
            usize::from(areas.moves.height + areas.comment_rule.height + areas.comment.height);
        let (across, mut cursor) = (usize::from(areas.moves.width) / column, self.cursor.clone());
        // A new page starts with the last column of the old.
        let first = (self.outline.current / height).saturating_sub(1) / (across - 1) * (across - 1);
        let mut lines = Vec::from_iter((0..height).map(|_| Written::default()));
        let rows = self.outline.rows.iter().skip(first * height).take(across * height);
        for (place, &row) in rows.enumerate() {
            let cell = self.move_row(&mut cursor, row, column - 1, view);
            lines[place % height]
                .append(cell, place / height * column..(place / height + 1) * column - 1);
        }
        lines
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

    fn move_row(
        &self,
        cursor: &mut Cursor<G>,
        row: OutlineRow,
        width: usize,
        view: Viewport,
    ) -> Written {
        let (tree, accent) = (&self.record.tree, Style::new().fg(view.look.theme[Ink::Accent]));
        let excerpt = |remarks: String| format!(" {}", text::fit(&remarks, 120, "…")).dim();
        let mut written = Written::default();
        written.line.push_span(Span::styled(rails(row), accent));
        if row.is_preface {
            written.line.extend(tree.preface(row.node).map(excerpt));
            return written;
        }
        let caption = self.caption(cursor, row.node, view);
        let (digits, is_in_columns) = (if row.level == 0 { 5 } else { 4 }, !row.is_folded());
        let number = match is_in_columns {
            true => format!("{:>digits$} ", caption.number),
            false if G::KIND.numbers_pairs() => format!(" {}", caption.in_text(true)[0]),
            false => " ".to_owned(),
        };
        written.line.push_span(number.dim());
        let (start, room) = (written.width(), width.saturating_sub(written.width()));
        let column = (room / 2).min(MOVE_WIDTHS[usize::from(self.is_timed)]);
        if caption.is_reply && is_in_columns {
            written.line.push_span(text::padded("…", column).dim());
        }
        let usual = if row.branch.is_some() { accent } else { Style::new() };
        written.add_move(row.node, self.spans(row.node, caption.with_mover(), usual, view));
        let is_paired =
            G::KIND.numbers_pairs() && is_in_columns && tree.move_at(row.node).is_some();
        let afterword = match row.is_folded() && tree.next(row.node).is_some() {
            true => Some(self.glimpse(cursor, row.node, view)),
            false => tree.afterword(row.reply.unwrap_or(row.node)),
        };
        // A comment follows its move at once.
        let end = |columns: usize| {
            if afterword.is_some() && !self.is_timed { 0 } else { start + columns * column }
        };
        if is_paired {
            let end = if row.reply.is_some() {
                start + column
            } else {
                end(1 + usize::from(caption.is_reply))
            };
            self.end_column(&mut written, row.node, end);
            // The first move of a pair is lit with its number.
            if !caption.is_reply {
                written.moves[0].1.start = 0;
            }
        }
        if let Some(reply) = row.reply {
            let text = self.caption(cursor, reply, view).text;
            written.line.push_span(" ");
            written.add_move(reply, self.spans(reply, text, Style::new(), view));
            self.end_column(&mut written, reply, end(2));
        }
        let time = self.time_spent(row.node).filter(|_| !is_paired).unwrap_or_default();
        let room = width.saturating_sub(written.width() + 1 + time.len() + time.len().min(1));
        // A few letters of a comment say less than the sign that there is one.
        let afterword =
            afterword.map(|it| if room < 6 { "…".to_owned() } else { text::fit(&it, room, "…") });
        written.line.extend(afterword.map(excerpt));
        if !is_paired {
            let gap = width.saturating_sub(written.width());
            written.line.push_span(format!("{time:>gap$}").dim());
            written.moves = vec![(row.node, 0..width as u16)];
        }
        written
    }

    /// Fills the last move's column up to `end`, with the move's time if that fits.
    fn end_column(&self, written: &mut Written, node: NodeId, end: usize) {
        let gap = end.saturating_sub(written.width() + 1);
        let time = self.time_spent(node).filter(|time| time.len() < gap).unwrap_or_default();
        written.line.push_span(format!("{time:>gap$}").dim());
        let filled = written.width() as u16;
        if let Some((_, columns)) = written.moves.last_mut() {
            *columns = columns.start.saturating_sub(1)..filled;
        }
    }

    /// How a folded variation goes on.
    fn glimpse(&self, cursor: &mut Cursor<G>, first: NodeId, view: Viewport) -> String {
        let mut rest = self.record.tree.line_from(first).skip(1);
        let captions =
            rest.by_ref().take(GLIMPSE_MOVES).map(|node| self.caption(cursor, node, view));
        let is_numbered = G::KIND.numbers_pairs();
        let words =
            captions.map(|it| if is_numbered { it.in_text(false).concat() } else { it.text });
        let mut words = Vec::from_iter(words);
        words.extend(rest.next().map(|_| "…".to_owned()));
        words.join(" ")
    }
}

/// The lines that lead to a row of a variation.
fn rails(row: OutlineRow) -> String {
    let last = match row.branch {
        _ if row.level == 0 => {
            return if row.is_preface { "     ".to_owned() } else { String::new() };
        }
        Some(branch) if !row.is_preface && branch.is_last && branch.is_folded => '└',
        Some(_) if !row.is_preface => '├',
        _ => '│',
    };
    format!("   {} {last}", " │".repeat(row.level - 1))
}
