//! A question at the foot of the screen, with a row for each answer. A row may ask for a line of
//! text, which is typed in its place.

use std::rc::Rc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;
use ratatui::widgets::{Clear, Widget};

use super::{prompt, viewer};
use crate::board::Ink;
use crate::text;
use crate::ui::action::Action::*;
use crate::ui::canvas::inset;
use crate::ui::input::typed;
use crate::ui::prelude::*;
use crate::ui::stepping::stepped;
use crate::ui::widgets::names::Names;

const CHOOSING: Hints = hints![Up Down "select", Open "choose", Cancel "close"];
const TURNING: Hints = hints![Up Down "select", Left Right "change", Open "choose", Cancel "close"];
const TYPING: Hints = hints![Open "done", Cancel "back"];
const FILLING: Hints =
    hints![Open "next", Up Down "select", Complete "complete", Cancel "stop typing"];

const MOST_ROWS: usize = 16;
const WIDEST_LABEL: usize = 24;

/// What choosing a row does, given the line that was typed if the row asked for one. The dialog
/// stays open unless this closes it.
pub type Answer = Rc<dyn Fn(&str, &mut Context) -> Transition>;

pub struct Dialog {
    title: String,
    /// Stands above the rows.
    pub warning: Option<String>,
    pub rows: Vec<Row>,
    pub selected: usize,
    pub kind: Kind,
    /// The answer for a letter that no row has.
    pub otherwise: Option<Answer>,
    /// Has the first look at pasted text.
    pub on_paste: Option<fn(&str, &mut Context) -> Option<Transition>>,
    /// Whether an answer goes on to the next row, and opens its line.
    pub is_form: bool,
    input: Option<tui_input::Input>,
    names: Names,
}

#[derive(Default)]
pub struct Row {
    /// `None` if the row cannot be chosen.
    answer: Option<Answer>,
    label: String,
    detail: String,
    key: Option<char>,
    /// What the row's line holds before anything is typed.
    asks: Option<String>,
    /// Whether the line is completed from the collection's players.
    is_name: bool,
    /// Whether the line only holds a guess, which the first letter replaces.
    is_guess: bool,
    /// The answers that turn its value back and forward.
    turns: Option<[Answer; 2]>,
}

/// The answer that gives the dialog other rows.
pub fn refill(rows: impl Fn(&Context) -> Vec<Row> + Clone + 'static) -> Answer {
    Rc::new(move |_, _| {
        let rows = rows.clone();
        Transition::on(move |dialog: &mut Dialog, cx| {
            (dialog.rows, dialog.warning, dialog.input) = (rows(cx), None, None);
            Transition::Stay
        })
    })
}

impl Row {
    pub fn new(
        label: impl Into<String>,
        detail: impl Into<String>,
        answer: impl Fn(&str, &mut Context) -> Transition + 'static,
    ) -> Self {
        Self { answer: Some(Rc::new(answer)), ..Self::impossible(label, detail) }
    }

    pub fn impossible(label: impl Into<String>, why: impl Into<String>) -> Self {
        Self { label: label.into(), detail: why.into(), ..Self::default() }
    }

    pub fn key(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn turning(self, turns: [Answer; 2]) -> Self {
        Self { turns: Some(turns), ..self }
    }

    pub fn asking(self, line: impl Into<String>) -> Self {
        Self { asks: Some(line.into()), ..self }
    }

    pub fn of_names(self) -> Self {
        Self { is_name: true, ..self }
    }

    pub fn guessing(self, is_guess: bool) -> Self {
        Self { is_guess, ..self }
    }

    /// One that closes its dialog and stands for a key of the screen below.
    pub fn acting(label: &str, action: Action, mode: Mode, cx: &Context) -> Self {
        Self::new(label, cx.key(mode, action), move |_, _| {
            Transition::Close.then(Transition::Act(action))
        })
    }
}

impl Dialog {
    pub fn new(title: &str, rows: Vec<Row>) -> Self {
        let (warning, selected, otherwise, on_paste, is_form, input, names) = Default::default();
        let (title, kind) = (title.to_owned(), Kind::Popup);
        Self { title, warning, rows, selected, kind, otherwise, on_paste, is_form, input, names }
    }

    /// Starts with the selected row's line open.
    pub fn typing(mut self) -> Self {
        self.start_typing();
        self
    }

    fn turn(&self, is_forward: bool) -> Option<Answer> {
        Some(self.rows.get(self.selected)?.turns.as_ref()?[usize::from(is_forward)].clone())
    }

    /// Opens the selected row's line, if it asks for one, and says whether it did.
    fn start_typing(&mut self) -> bool {
        let asked = self.rows.get(self.selected).and_then(|row| row.asks.as_deref());
        let asked = asked.filter(|_| self.input.is_none());
        asked.map(|line| (self.input, self.names) = (Some(line.into()), Names::default())).is_some()
    }

    fn choose(&mut self) -> Option<Answer> {
        self.rows.get(self.selected)?.answer.clone().filter(|_| !self.start_typing())
    }

    fn press(&mut self, key: char) -> Option<Answer> {
        let row = self.rows.iter().position(|row| row.key == Some(key));
        let Some(row) = row else { return self.otherwise.clone() };
        self.selected = row;
        self.choose()
    }

    fn row_at(&self, at: Position, screen: Rect) -> Option<usize> {
        let [_, _, _, rows, ..] = self.areas(screen);
        let place = self.top(rows) + usize::from(at.y.saturating_sub(rows.y));
        (rows.contains(at) && place < self.rows.len()).then_some(place)
    }

    fn click(&mut self, at: Position, screen: Rect) -> Option<Answer> {
        self.selected = self.row_at(at, screen)?;
        self.turn(true).or_else(|| self.choose())
    }

    /// Takes what concerns the open line, but for its end.
    fn edit_line(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let (place, last) = (self.selected, self.rows.len() - 1);
        let [.., names, _] = self.areas(cx.screen);
        let name = match *input {
            Input::Action(Open | Down) if self.is_form => {
                return self.fill_in(last.min(place + 1), false, cx);
            }
            Input::Action(Up) if self.is_form => {
                return self.fill_in(place.saturating_sub(1), false, cx);
            }
            Input::Click(at)
                if self.is_form
                    && let Some(row) = self.row_at(at, cx.screen) =>
            {
                return self.fill_in(row, true, cx);
            }
            Input::Click(at) => self.names.at(at, names),
            Input::Action(Complete) => self.names.next(),
            _ => None,
        };
        let Some(line) = &mut self.input else { return Transition::Stay };
        if let Some(name) = name {
            *line = name.into();
            return Transition::Stay;
        }
        let is_text = match *input {
            Input::Key(key) => typed(key).is_some(),
            _ => matches!(input, Input::Text(_)),
        };
        if matches!(input, Input::Key(_) | Input::Text(_))
            && std::mem::take(&mut self.rows[place].is_guess)
            && is_text
        {
            line.reset();
        }
        let edited = prompt::edit(line, input);
        if self.rows[place].is_name && matches!(edited, Transition::Stay) {
            self.names = Names::starting(line.value(), cx);
        }
        edited
    }

    /// Answers the open line of a form and, unless that is refused, goes to another row.
    fn fill_in(&mut self, row: usize, is_chosen: bool, cx: &mut Context) -> Transition {
        let (Some(line), Some(answer)) = (&self.input, &self.rows[self.selected].answer) else {
            return Transition::Stay;
        };
        self.warning = None;
        answer(line.value().trim(), cx).then(Transition::on(move |form: &mut Self, _| {
            if form.warning.is_some() {
                return Transition::Stay;
            }
            (form.selected, form.input, form.names) = (row, None, Names::default());
            if !form.start_typing() && is_chosen { Transition::Act(Open) } else { Transition::Stay }
        }))
    }

    fn keep(&self, line: &tui_input::Input, answer: &Answer, cx: &mut Context) -> Transition {
        let row = self.selected;
        answer(line.value().trim(), cx).then(Transition::on(move |form: &mut Self, _| {
            (form.selected, form.input) = (row, None);
            Transition::Stay
        }))
    }

    fn top(&self, rows: Rect) -> usize {
        (self.selected + 1).saturating_sub(rows.height.into())
    }

    fn warning_lines(&self, screen: Rect) -> Vec<String> {
        text::wrap(self.warning.as_deref().unwrap_or_default(), inset(screen).width.into())
    }

    /// The whole, and in it the rule, the warning, the rows, the names on offer and the keys.
    fn areas(&self, screen: Rect) -> [Rect; 6] {
        let warning = self.warning_lines(screen).len().min(4) as u16;
        let height = 3 + warning + self.rows.len().min(MOST_ROWS) as u16;
        let [_, whole] = Layout::vertical([Fill(1), Length(height)]).areas(screen);
        let gap = u16::from(whole.height == height);
        let [rule, warning, rows, names, keys] =
            Layout::vertical([Length(1), Length(warning), Fill(1), Length(gap), Length(1)])
                .areas(inset(whole));
        [whole, rule, warning, rows, names, keys]
    }
}

impl Screen for Dialog {
    fn mode(&self) -> Mode {
        if self.input.is_some() { Mode::Typing } else { Mode::Dialog }
    }

    fn kind(&self) -> Kind {
        self.kind
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let answer = match (input, &mut self.input) {
            (Input::Action(Cancel), None) => return Transition::Close,
            (Input::Action(Cancel), line) => {
                // A form keeps what was typed.
                let line = line.take().filter(|_| self.is_form);
                let kept = line.zip(self.rows[self.selected].answer.clone());
                return kept
                    .map_or(Transition::Stay, |(line, answer)| self.keep(&line, &answer, cx));
            }
            (Input::Action(Open), line) if line.is_none() || !self.is_form => self.choose(),
            (Input::Paste(text), _) => {
                return self.on_paste.and_then(|take| take(text, cx)).unwrap_or_else(|| {
                    self.start_typing();
                    self.handle(&Input::Text(text.clone()), cx)
                });
            }
            (_, Some(_)) => return self.edit_line(input, cx),
            (Input::Text(_), None) => return Transition::say(viewer::NO_RECORD),
            (&Input::Action(action @ (Left | Right)), _) => self.turn(action == Right),
            (&Input::Action(action), _) => {
                self.selected =
                    stepped(self.selected, action, MOST_ROWS, self.rows.len().saturating_sub(1));
                None
            }
            (&Input::Key(key), _) => typed(key).and_then(|key| self.press(key)),
            (&Input::Click(at), _) => self.click(at, cx.screen),
            _ => return Transition::FallThrough,
        };
        let line = self.input.as_ref().map_or("", |line| line.value().trim());
        answer.map_or(Transition::Stay, |answer| answer(line, cx))
    }

    fn draw(&self, canvas: &mut Canvas, &Context { screen, .. }: &Context) {
        let [whole, rule, warning, rows, names, keys] = self.areas(screen);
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
        self.input.iter().for_each(|_| self.names.draw(canvas, names));
        let hints = match self.input {
            Some(_) if self.is_form => FILLING,
            Some(_) => TYPING,
            None if self.rows.iter().any(|row| row.turns.is_some()) => TURNING,
            None => CHOOSING,
        };
        canvas.key_bar(keys, self.mode(), hints);
    }
}
