//! Text of several lines that is being written, wrapped to its area.

use std::ops::Range;

use crossterm::event::Event;
use ratatui::layout::{Position, Rect};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;

use crate::text;
use crate::ui::action::Action;
use crate::ui::canvas::Canvas;
use crate::ui::screen;
use crate::ui::stepping::stepped;

pub struct TextArea {
    input: Input,
}

impl TextArea {
    /// The cursor starts at the end.
    pub fn new(text: &str) -> Self {
        Self { input: text.into() }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn handle(&mut self, input: &screen::Input, area: Rect) {
        use screen::Input::*;
        match *input {
            Key(key) => _ = self.input.handle_event(&Event::Key(key)),
            Action(action) | Wheel(action, _) => self.act(action, area),
            Paste(ref text) => self.insert(text),
            Click(at) if area.contains(at) => self.click(at, area),
            _ => {}
        }
    }

    fn insert(&mut self, pasted: &str) {
        let pasted = pasted.replace("\r\n", "\n");
        let pasted = Vec::from_iter(pasted.split(['\r', '\n']).map(text::printable)).join("\n");
        let (before, after) = self.text().split_at(self.cursor());
        let cursor = self.input.cursor() + pasted.chars().count();
        self.input = Input::new([before, &pasted, after].concat()).with_cursor(cursor);
    }

    fn act(&mut self, action: Action, area: Rect) {
        let rows = self.rows(area);
        let (row, column) = self.place(&rows);
        let (row, column) = match action {
            Action::NewLine => return self.insert("\n"),
            Action::First => (row, 0),
            Action::Last => (row, usize::MAX),
            _ => (stepped(row, action, area.height.into(), rows.len() - 1), column),
        };
        self.go_to(&rows, row, column);
    }

    fn click(&mut self, at: Position, area: Rect) {
        let rows = self.rows(area);
        let row = self.top(&rows, area) + usize::from(at.y.saturating_sub(area.y));
        self.go_to(&rows, row.min(rows.len() - 1), at.x.saturating_sub(area.x).into());
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let rows = self.rows(area);
        let (top, (row, column)) = (self.top(&rows, area), self.place(&rows));
        for (line, bytes) in area.rows().zip(&rows[top..]) {
            canvas.line(line, self.text()[bytes.clone()].trim_end());
        }
        canvas.cursor = (!area.is_empty()).then(|| {
            Position::new(
                area.x + column.min(usize::from(area.width) - 1) as u16,
                area.y + (row - top) as u16,
            )
        });
    }

    /// In bytes.
    fn cursor(&self) -> usize {
        self.text().chars().take(self.input.cursor()).map(char::len_utf8).sum()
    }

    fn top(&self, rows: &[Range<usize>], area: Rect) -> usize {
        let height = usize::from(area.height).max(1);
        self.place(rows).0.saturating_sub(height / 2).min(rows.len().saturating_sub(height))
    }

    /// The cursor's row and column.
    fn place(&self, rows: &[Range<usize>]) -> (usize, usize) {
        let cursor = self.cursor();
        let row = rows.partition_point(|row| row.start <= cursor).saturating_sub(1);
        (row, width(&self.text()[rows[row].start..cursor]))
    }

    fn go_to(&mut self, rows: &[Range<usize>], row: usize, column: usize) {
        let Range { start, end } = rows[row];
        let line = &self.text()[start..end];
        // The end of a wrapped row is the start of the next.
        let is_wrapped = rows.get(row + 1).is_some_and(|next| next.start == end);
        let stops = line
            .grapheme_indices(true)
            .map(|(at, _)| at)
            .chain((!is_wrapped).then_some(line.len()));
        let stop = stops.take_while(|&at| width(&line[..at]) <= column).last().unwrap_or(0);
        self.input.handle(InputRequest::SetCursor(self.text()[..start + stop].chars().count()));
    }

    /// The bytes of each row, of which there is at least one. A column is left for the cursor.
    fn rows(&self, area: Rect) -> Vec<Range<usize>> {
        let room = usize::from(area.width).saturating_sub(1).max(2);
        let (mut rows, mut line_start) = (Vec::new(), 0);
        for line in self.text().split('\n') {
            let (mut start, mut gap, mut used) = (0, 0, 0);
            for (at, grapheme) in line.grapheme_indices(true) {
                let cells = width(grapheme);
                if cells > 1 {
                    gap = at;
                }
                if used + cells > room + usize::from(grapheme == " ") && at > start {
                    let end = if gap > start { gap } else { at };
                    rows.push(line_start + start..line_start + end);
                    (start, used) = (end, width(&line[end..at]));
                }
                used += cells;
                if cells > 1 || grapheme == " " {
                    gap = at + grapheme.len();
                }
            }
            rows.push(line_start + start..line_start + line.len());
            line_start += line.len() + 1;
        }
        rows
    }
}

fn width(text: &str) -> usize {
    text::width(&text::printable(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    const AREA: Rect = Rect::new(0, 0, 9, 5);

    #[test]
    fn words_stay_whole_and_characters_break_anywhere() {
        let text = TextArea::new("one three\n\n黑棋的妙手 unbreakable");
        let rows = Vec::from_iter(text.rows(AREA).into_iter().map(|row| &text.text()[row]));
        assert_eq!(rows, ["one ", "three", "", "黑棋的妙", "手 ", "unbreaka", "ble"]);
    }

    #[test]
    fn the_cursor_keeps_its_column_among_wide_characters() {
        let mut text = TextArea::new("黑棋的妙手\nabcd");
        [Action::Up, Action::Up].into_iter().for_each(|action| text.act(action, AREA));
        text.insert("!\r\n\x1b");
        assert_eq!(text.text(), "黑!\n棋的妙手\nabcd");
    }
}
