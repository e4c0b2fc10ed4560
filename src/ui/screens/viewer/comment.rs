//! Wraps, scrolls and draws the comment, with the matches of a search picked out.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::layout::Areas;
use super::{Browsable, Viewer};
use crate::game::Game;
use crate::record::Tree;
use crate::text;
use crate::ui::choices::Choices;
use crate::ui::prelude::*;
use crate::ui::stepping::stepped;

/// About how many cells the longest comment takes.
pub fn longest<G: Game>(tree: &Tree<G>) -> usize {
    let size = |comment: String| text::width(&comment) + 20 * comment.lines().count();
    tree.ids().filter_map(|node| tree.all_remarks(node)).map(size).max().unwrap_or(0)
}

/// A comment as it stands in an area.
struct Wrapped {
    lines: Vec<Line<'static>>,
    /// The first line shown, and the greatest that it can be.
    scroll: usize,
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

    pub(super) fn scroll_comment(&mut self, direction: Action, area: Rect, choices: &Choices) {
        let Wrapped { scroll, hidden, .. } = self.wrapped(area, choices);
        let page = usize::from(area.height).saturating_sub(1);
        self.comment_scroll = Some(stepped(scroll, direction, page, hidden));
    }

    pub(super) fn draw_comment(&self, canvas: &mut Canvas, areas: &Areas, choices: &Choices) {
        if let Some(writing) = &self.writing {
            canvas.rule(areas.comment_rule, "Comment", "writing");
            return writing.text.draw(canvas, areas.comment);
        }
        let Wrapped { lines, scroll, hidden } = self.wrapped(areas.comment, choices);
        let key = |action| canvas.keymap.label(Mode::Viewer, &[action]);
        let note = match hidden - scroll {
            0 if scroll == 0 => String::new(),
            0 => format!("{} up", key(Action::CommentUp)),
            more if self.is_comment_enlarged => format!("{more} more: {}", key(Action::Down)),
            more => {
                format!("{more} more: {} {}", key(Action::CommentDown), key(Action::EnlargeComment))
            }
        };
        canvas.rule(areas.comment_rule, "Comment", &note);
        for (row, line) in areas.comment.rows().zip(lines.into_iter().skip(scroll)) {
            canvas.line(row, line);
        }
    }

    /// The enlarged comment also has room for all the notes on numbered moves.
    fn comment(&self, choices: &Choices) -> String {
        let remarks = self.record.tree.all_remarks(self.cursor.node());
        let notes = self.is_comment_enlarged.then(|| self.figure(choices).notes.join(", "));
        let whole = Vec::from_iter(remarks.into_iter().chain(notes)).join("\n\n");
        Vec::from_iter(whole.trim_end().lines().map(text::printable)).join("\n")
    }

    /// Until the user scrolls, the first match is in view.
    fn wrapped(&self, area: Rect, choices: &Choices) -> Wrapped {
        let (comment, height) = (self.comment(choices), usize::from(area.height));
        let matches =
            self.search.as_ref().map(|search| search.ranges(&comment)).unwrap_or_default();
        let (mut lines, mut end, mut first_match) = (Vec::new(), 0, None);
        for line in text::wrap(&comment, area.width.into()) {
            let start = end + comment.get(end..).and_then(|rest| rest.find(&line)).unwrap_or(0);
            end = start + line.len();
            if matches.first().is_some_and(|found| found.start < end) {
                first_match.get_or_insert(lines.len());
            }
            lines.push(highlighted(&comment, start..end, &matches));
        }
        let hidden = lines.len().saturating_sub(height);
        let scroll = self
            .comment_scroll
            .or(first_match.filter(|&row| row >= height).map(|row| row - height / 2));
        Wrapped { lines, scroll: scroll.unwrap_or(0).min(hidden), hidden }
    }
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
