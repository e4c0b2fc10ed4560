//! Wraps, scrolls and draws the comment, with the matches of a search picked out.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::layout::Areas;
use super::{Browsable, Viewer};
use crate::record::prose;
use crate::text;
use crate::ui::prelude::*;
use crate::ui::stepping::stepped;

/// More than this many bytes fill any comment area that is not enlarged.
const AMPLE: usize = 32_000;
/// Prose does not start in fewer columns at the end of a row.
const LEAST_ROOM: usize = 10;

/// How far a comment is scrolled, and how far it can be.
#[derive(Clone, Copy)]
pub struct Overflow {
    pub scroll: usize,
    hidden: usize,
}

impl<G: Browsable> Viewer<G> {
    /// Which way the action scrolls the comment, if it does.
    pub(super) fn scrolling(&self, action: Action) -> Option<Action> {
        match action {
            Action::CommentUp => Some(Action::PageUp),
            Action::CommentDown => Some(Action::PageDown),
            Action::Up | Action::Down | Action::PageUp | Action::PageDown
                if self.is_comment_enlarged =>
            {
                Some(action)
            }
            _ => None,
        }
    }

    pub(super) fn scroll_comment(&mut self, direction: Action, view: Viewport) {
        let areas = self.areas(view);
        let Overflow { scroll, hidden } = self.comment_overflow(&areas, view);
        let area = if areas.is_book { areas.moves } else { areas.comment };
        let page = usize::from(area.height).saturating_sub(1);
        self.comment_scroll = Some(stepped(scroll, direction, page, hidden));
    }

    pub(super) fn comment_overflow(&self, areas: &Areas, view: Viewport) -> Overflow {
        match areas.is_book {
            true => self.book_page(areas.moves, view).overflow,
            false => self.wrapped(areas.comment, view).1,
        }
    }

    /// The keys that show the rest of the comment, if it has more.
    pub(super) fn overflow_note(&self, canvas: &Canvas, overflow: Overflow) -> Option<String> {
        let key = |action| canvas.keymap.label(Mode::Viewer, &[action]);
        Some(match overflow.hidden - overflow.scroll {
            0 if overflow.scroll == 0 => return None,
            0 => format!("{} up", key(Action::CommentUp)),
            more if self.is_comment_enlarged => format!("{more} more: {}", key(Action::Down)),
            more => {
                format!("{more} more: {} {}", key(Action::CommentDown), key(Action::EnlargeComment))
            }
        })
    }

    pub(super) fn draw_comment(&self, canvas: &mut Canvas, areas: &Areas, view: Viewport) {
        if let Some(writing) = &self.writing {
            canvas.rule(areas.comment_rule, "Comment", "writing");
            return writing.text.draw(canvas, areas.comment);
        }
        if areas.comment_rule.is_empty() {
            return;
        }
        let (lines, overflow) = self.wrapped(areas.comment, view);
        let note = self.overflow_note(canvas, overflow).unwrap_or_default();
        canvas.rule(areas.comment_rule, "Comment", &note);
        for (row, line) in areas.comment.rows().zip(lines.into_iter().skip(overflow.scroll)) {
            canvas.line(row, line);
        }
    }

    /// The rows that the comment would fill, up to a great many.
    pub(super) fn comment_height(&self, width: u16, view: Viewport) -> u16 {
        let comment = self.comment(view);
        let start = &comment[..comment.floor_char_boundary(AMPLE)];
        if start.is_empty() { 0 } else { text::wrap(start, width.into()).len().min(999) as u16 }
    }

    /// A comment that comes before the move is parted from the rest by the move. The enlarged
    /// comment also has room for all the notes on numbered moves.
    fn comment(&self, view: Viewport) -> String {
        let (tree, node) = (&self.record.tree, self.cursor.node());
        let (preface, prose) = (tree.preface(node), |text: String| prose(&text, G::KIND));
        let caption = preface.as_ref().map(|_| self.caption(&mut self.cursor.clone(), node, view));
        let notes = self.is_comment_enlarged.then(|| self.figure(view.choices).notes.join(", "));
        let parts = [
            preface.map(prose),
            caption.map(|caption| text::printable(&caption.in_text(true).concat()).into_owned()),
            tree.whole_afterword(node).map(prose),
            notes.map(|notes| format!("\n{notes}")),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join("\n").trim().to_owned()
    }

    fn wrapped(&self, area: Rect, view: Viewport) -> (Vec<Line<'static>>, Overflow) {
        let comment = self.comment(view);
        let matches =
            self.search.as_ref().map(|search| search.ranges(&comment)).unwrap_or_default();
        let (lines, _) = lines(&comment, None, area.width.into(), &matches);
        let overflow =
            self.overflow(lines.len(), area.height.into(), lines.iter().position(has_match));
        (lines, overflow)
    }

    /// Until the user scrolls, the row with the first match is in view.
    pub(super) fn overflow(&self, rows: usize, height: usize, found: Option<usize>) -> Overflow {
        let hidden = rows.saturating_sub(height);
        let to_match = found.filter(|&row| row >= height).map(|row| row - height / 2);
        Overflow { scroll: self.comment_scroll.or(to_match).unwrap_or(0).min(hidden), hidden }
    }
}

/// Wraps printable text, and says whether it starts in the `room` that a row has left.
pub fn lines(
    text: &str,
    room: Option<usize>,
    width: usize,
    matches: &[Range<usize>],
) -> (Vec<Line<'static>>, bool) {
    let opening = room.and_then(|room| {
        let line = text::wrap(text, room).into_iter().next()?;
        let rest = text.strip_prefix(&line)?;
        let breaks_word = rest.starts_with(|c: char| !c.is_whitespace() && !text::is_east_asian(c));
        (rest.is_empty() || room >= LEAST_ROOM && !breaks_word).then_some((line, rest.trim_start()))
    });
    let (first, rest) = opening.map_or((None, text), |(line, rest)| (Some(line), rest));
    let (is_run_in, mut end) = (first.is_some(), 0);
    let others = if rest.is_empty() { Vec::new() } else { text::wrap(rest, width) };
    let lines = first.into_iter().chain(others).map(|line| {
        let start = end + text.get(end..).and_then(|rest| rest.find(&line)).unwrap_or(0);
        end = start + line.len();
        highlighted(text, start..end, matches)
    });
    (lines.collect(), is_run_in)
}

pub fn has_match(line: &Line) -> bool {
    line.spans.len() > 1
}

/// A part of the text, with what it holds of the matches.
fn highlighted(text: &str, part: Range<usize>, matches: &[Range<usize>]) -> Line<'static> {
    let piece = |range: Range<usize>| text.get(range).unwrap_or_default().to_owned();
    let (mut line, mut done) = (Line::default(), part.start);
    let later = &matches[matches.partition_point(|found| found.end <= part.start)..];
    for found in later.iter().take_while(|found| found.start < part.end) {
        let (start, end) = (found.start.max(done), found.end.min(part.end));
        line.extend([piece(done..start).into(), piece(start..end).reversed().underlined()]);
        done = end;
    }
    line.push_span(piece(done..part.end));
    line
}
