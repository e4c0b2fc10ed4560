//! A question at the foot of the screen, with a row for each answer. A row may ask for a line of
//! text, which is typed in its place.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;
use ratatui::widgets::{Clear, Widget};
use tui_input::Input;

use crate::board::Ink;
use crate::text;
use crate::ui::action::Action::{self, *};
use crate::ui::canvas::{Canvas, Hints, inset};
use crate::ui::keymap::Mode;
use crate::ui::stepping::stepped;

const CHOOSING: Hints = &[(&[Up, Down], "select"), (&[Open], "choose"), (&[Cancel], "close")];
const TURNING: Hints = &[
    (&[Up, Down], "select"),
    (&[Left, Right], "change"),
    (&[Open], "start"),
    (&[Cancel], "close"),
];
const TYPING: Hints = &[(&[Open], "done"), (&[Cancel], "back")];
const MOST_ROWS: usize = 14;
const WIDEST_LABEL: usize = 24;

/// `A` is what its answers mean to whoever asked.
pub struct Dialog<A> {
    pub title: String,
    /// Stands above the rows.
    pub warning: Option<String>,
    rows: Vec<Row<A>>,
    pub selected: usize,
    pub input: Option<Input>,
    /// The answer for a letter that no row has.
    otherwise: Option<A>,
}

pub struct Row<A> {
    /// `None` if the row cannot be chosen.
    answer: Option<A>,
    label: String,
    detail: String,
    key: Option<char>,
    /// What the row's line holds before anything is typed.
    asks: Option<String>,
    /// The answers that turn its value back and forward.
    turns: Option<[A; 2]>,
}

/// How a dialog ended.
pub enum Reply<A> {
    /// With the line that was typed, if the row asked for one.
    Answer(A, String),
    Closed,
}

impl<A> Row<A> {
    pub fn new(answer: A, label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { answer: Some(answer), ..Self::impossible(label, detail) }
    }

    pub fn impossible(label: impl Into<String>, why: impl Into<String>) -> Self {
        Self {
            answer: None,
            label: label.into(),
            detail: why.into(),
            key: None,
            asks: None,
            turns: None,
        }
    }

    pub fn key(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn turning(self, turns: [A; 2]) -> Self {
        Self { turns: Some(turns), ..self }
    }

    pub fn asking(self, line: impl Into<String>) -> Self {
        Self { asks: Some(line.into()), ..self }
    }
}

impl<A: Clone> Dialog<A> {
    pub fn new(title: impl Into<String>, rows: Vec<Row<A>>) -> Self {
        Self { title: title.into(), warning: None, rows, selected: 0, input: None, otherwise: None }
    }

    pub fn otherwise(self, answer: A) -> Self {
        Self { otherwise: Some(answer), ..self }
    }

    pub fn mode(&self) -> Mode {
        if self.input.is_some() { Mode::Typing } else { Mode::Dialog }
    }

    pub fn act(&mut self, action: Action) -> Option<Reply<A>> {
        match action {
            Cancel => return self.input.take().is_none().then_some(Reply::Closed),
            Open => return self.choose(),
            _ if self.input.is_some() => {}
            Left | Right => return self.turn(action == Right),
            _ => {
                let last = self.rows.len().saturating_sub(1);
                self.selected = stepped(self.selected, action, MOST_ROWS, last);
            }
        }
        None
    }

    pub fn press(&mut self, key: char) -> Option<Reply<A>> {
        let Some(row) = self.rows.iter().position(|row| row.key == Some(key)) else {
            return Some(Reply::Answer(self.otherwise.clone()?, String::new()));
        };
        self.selected = row;
        self.choose()
    }

    pub fn click(&mut self, at: Position, screen: Rect) -> Option<Reply<A>> {
        let [.., rows, _] = self.areas(screen);
        let place = self.top(rows) + usize::from(at.y.saturating_sub(rows.y));
        (rows.contains(at) && place < self.rows.len() && self.input.is_none()).then_some(())?;
        self.selected = place;
        self.turn(true).or_else(|| self.choose())
    }

    fn turn(&self, is_forward: bool) -> Option<Reply<A>> {
        let turns = self.rows.get(self.selected)?.turns.as_ref()?;
        Some(Reply::Answer(turns[usize::from(is_forward)].clone(), String::new()))
    }

    /// Opens the selected row's line, if it asks for one.
    pub fn start_typing(&mut self) {
        let asked = || self.rows.get(self.selected)?.asks.as_deref().map(Input::from);
        self.input = self.input.take().or_else(asked);
    }

    fn choose(&mut self) -> Option<Reply<A>> {
        let row = self.rows.get(self.selected)?;
        match (&row.asks, &self.input) {
            (Some(_), None) => self.start_typing(),
            (_, input) => {
                let line = input.as_ref().map_or("", |input| input.value().trim());
                return Some(Reply::Answer(row.answer.clone()?, line.to_owned()));
            }
        }
        None
    }

    fn top(&self, rows: Rect) -> usize {
        (self.selected + 1).saturating_sub(rows.height.into())
    }

    fn warning_lines(&self, screen: Rect) -> Vec<String> {
        text::wrap(self.warning.as_deref().unwrap_or_default(), inset(screen).width.into())
    }

    /// The whole, and in it the rule, the warning, the rows and the keys.
    fn areas(&self, screen: Rect) -> [Rect; 5] {
        let warning = self.warning_lines(screen).len().min(4) as u16;
        let height = 3 + warning + self.rows.len().min(MOST_ROWS) as u16;
        let [_, whole] = Layout::vertical([Fill(1), Length(height)]).areas(screen);
        let gap = u16::from(whole.height == height);
        let [rule, warning, rows, _, keys] =
            Layout::vertical([Length(1), Length(warning), Fill(1), Length(gap), Length(1)])
                .areas(inset(whole));
        [whole, rule, warning, rows, keys]
    }

    pub fn draw(&self, canvas: &mut Canvas, screen: Rect) {
        let [whole, rule, warning, rows, keys] = self.areas(screen);
        Clear.render(whole, canvas.buffer);
        canvas.cursor = None;
        let is_cut = self.rows.len() > rows.height.into();
        let place = is_cut.then(|| format!("{} of {}", self.selected + 1, self.rows.len()));
        canvas.rule(rule, &self.title, &place.unwrap_or_default());
        canvas.line(rule, self.title.as_str().bold().not_dim());
        for (line, words) in warning.rows().zip(self.warning_lines(screen)) {
            canvas.line(line, Span::styled(words, canvas.ink(Ink::Warning)));
        }
        let labels = self.rows.iter().map(|row| text::width(&row.label));
        let label_width = labels.max().unwrap_or(0).min(WIDEST_LABEL) as u16;
        let key_width = if self.rows.iter().any(|row| row.key.is_some()) { 3 } else { 0 };
        let columns =
            Layout::horizontal([Length(key_width), Length(label_width), Length(2), Fill(1)]);
        for (line, (place, row)) in
            rows.rows().zip(self.rows.iter().enumerate().skip(self.top(rows)))
        {
            let [key, label, _, detail] = columns.areas(line);
            let letter = String::from_iter(row.key.filter(|_| row.answer.is_some()));
            canvas.line(key, Span::styled(letter, canvas.ink(Ink::Accent).bold()));
            let name = Span::from(&row.label);
            canvas.line(label, if row.answer.is_some() { name } else { name.dim() });
            match self.input.as_ref().filter(|_| place == self.selected) {
                Some(input) => canvas.input(detail, "> ", input),
                None if row.turns.is_some() => {
                    let [left, right] =
                        if place == self.selected { ["← ", " →"] } else { ["  ", ""] };
                    canvas
                        .line(detail, vec![left.into(), row.detail.as_str().bold(), right.into()]);
                }
                None => _ = canvas.line(detail, row.detail.as_str().dim()),
            }
            if place == self.selected && self.input.is_none() {
                canvas.select(line);
            }
        }
        let hints = match self.input {
            Some(_) => TYPING,
            None if self.rows.iter().any(|row| row.turns.is_some()) => TURNING,
            None => CHOOSING,
        };
        canvas.key_bar(keys, self.mode(), hints);
    }
}
