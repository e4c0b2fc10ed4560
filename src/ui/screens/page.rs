//! A scrolling page of labelled text, over the screen that opened it.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::board::Ink;
use crate::text;
use crate::ui::canvas::inset;
use crate::ui::prelude::*;
use crate::ui::stepping::{ROWS_A_NOTCH, stepped};

const HINTS: Hints = hints![Cancel "close", Up Down "scroll"];
const LONGEST_LABEL: usize = 28;

pub struct Page {
    title: String,
    sections: Vec<Section>,
    scroll: usize,
}

pub struct Section {
    pub heading: String,
    pub entries: Vec<(String, String)>,
    /// The width of a column, where the entries are short enough to stand side by side.
    pub column_width: Option<usize>,
}

impl Page {
    pub fn new(title: impl Into<String>, mut sections: Vec<Section>) -> Self {
        sections.retain(|section| !section.entries.is_empty());
        Self { title: title.into(), sections, scroll: 0 }
    }

    fn lines(&self, width: usize, label_style: Style) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        for section in &self.sections {
            let columns = section.column_width.map_or(1, |column| width / column).max(1);
            let column_width = section.column_width.filter(|_| columns > 1).unwrap_or(width);
            let labels = section.entries.iter().map(|entry| text::width(&entry.0));
            let label_width = labels.max().unwrap_or(0).min(LONGEST_LABEL).min(column_width / 2);
            let entries =
                section.entries.iter().flat_map(|entry| wrapped(entry, label_width, column_width));
            let cells: Vec<_> = entries.collect();
            let rows = cells.len().div_ceil(columns);
            lines.extend((!lines.is_empty()).then(Line::default));
            lines.push(Line::from(section.heading.clone().bold()));
            lines.extend((0..rows).map(|row| {
                let across = cells[row..].iter().step_by(rows).cloned();
                across
                    .flat_map(|(label, text)| [Span::styled(label, label_style), text.into()])
                    .collect()
            }));
        }
        lines
    }
}

impl Screen for Page {
    fn mode(&self) -> Mode {
        Mode::Page
    }

    fn kind(&self) -> Kind {
        Kind::Popup
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let (action, times) = match *input {
            Input::Action(Action::Cancel) => return Transition::Close,
            Input::Action(action) => (action, 1),
            Input::Wheel(action, _) => (action, ROWS_A_NOTCH),
            Input::Key(_) => return Transition::Stay,
            _ => return Transition::FallThrough,
        };
        let [_, body, _] = areas(cx.screen);
        let height = usize::from(body.height);
        let last = self.lines(body.width.into(), Style::new()).len().saturating_sub(height);
        self.scroll =
            (0..times).fold(self.scroll.min(last), |at, _| stepped(at, action, height, last));
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, &Context { screen, .. }: &Context) {
        canvas.buffer.reset();
        canvas.cursor = None;
        let [title, body, keys] = areas(screen);
        let lines = self.lines(body.width.into(), canvas.ink(Ink::Accent));
        let hidden = lines.len().saturating_sub(body.height.into());
        let scroll = self.scroll.min(hidden);
        let more =
            if scroll < hidden { format!("{} more ↓", hidden - scroll) } else { String::new() };
        canvas.ends(title, self.title.as_str().bold(), more.dim(), 3);
        for (row, line) in body.rows().zip(lines.into_iter().skip(scroll)) {
            canvas.line(row, line);
        }
        canvas.key_bar(keys, Mode::Page, HINTS);
    }
}

/// The entry's rows as a label and a text, both padded.
fn wrapped(
    (label, text): &(String, String),
    label_width: usize,
    width: usize,
) -> Vec<(String, String)> {
    let text_width = width.saturating_sub(label_width + 2);
    let (labels, texts) = (text::wrap(label, label_width), text::wrap(text, text_width));
    let cell = |lines: &[String], row: usize, width| {
        text::padded(lines.get(row).map_or("", String::as_str), width)
    };
    let rows = 0..labels.len().max(texts.len());
    rows.map(|row| (cell(&labels, row, label_width + 2), cell(&texts, row, text_width))).collect()
}

fn areas(screen: Rect) -> [Rect; 3] {
    let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
    Layout::vertical(rows).spacing(u16::from(screen.height > 12)).areas(inset(screen))
}
