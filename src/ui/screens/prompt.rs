//! A line that is typed in place of a screen's last row.

use std::rc::Rc;

use crossterm::event::Event;
use ratatui::widgets::{Clear, Widget};
use tui_input::InputRequest::InsertChar;
use tui_input::backend::crossterm::EventHandler;

use super::dialog::Answer;
use crate::text;
use crate::ui::input::typed;
use crate::ui::prelude::*;

const LONGEST_PASTE: usize = 1000;
/// In bytes. A key that is held down adds no more.
const LONGEST_LINE: usize = 8 << 10;

/// It may hold a number that changes meanwhile.
type Label = fn(&Context) -> String;

pub struct Prompt {
    label: Label,
    line: tui_input::Input,
    answer: Answer,
    is_secret: bool,
}

impl Prompt {
    /// `answer` is not called for an empty line.
    pub fn open(
        label: Label,
        answer: impl Fn(&str, &mut Context) -> Transition + 'static,
    ) -> Transition {
        Self::ask(label, Rc::new(answer), false)
    }

    /// What is typed is not shown, and is taken as it is.
    pub fn secret(
        label: Label,
        answer: impl Fn(&str, &mut Context) -> Transition + 'static,
    ) -> Transition {
        Self::ask(label, Rc::new(answer), true)
    }

    fn ask(label: Label, answer: Answer, is_secret: bool) -> Transition {
        Transition::open(Self { label, line: Default::default(), answer, is_secret })
    }
}

/// Gives a line the keys and the text among the input, and lets the rest fall through.
pub fn edit(line: &mut tui_input::Input, input: &Input) -> Transition {
    let is_full = line.value().len() >= LONGEST_LINE;
    match input {
        Input::Key(key) if is_full && typed(*key).is_some() => {}
        Input::Text(_) if is_full => {}
        Input::Key(key) => _ = line.handle_event(&Event::Key(*key)),
        Input::Text(text) => text::fit(text.trim(), LONGEST_PASTE, "")
            .chars()
            .for_each(|c| _ = line.handle(InsertChar(c))),
        _ => return Transition::FallThrough,
    }
    Transition::Stay
}

impl Screen for Prompt {
    fn mode(&self) -> Mode {
        Mode::Typing
    }

    fn kind(&self) -> Kind {
        Kind::Popup
    }

    fn handle(&mut self, input: &Input, _: &mut Context) -> Transition {
        let (typed, answer) = (self.line.value(), self.answer.clone());
        let line = if self.is_secret { typed } else { typed.trim() }.to_owned();
        match input {
            Input::Paste(text) if self.is_secret => {
                edit(&mut self.line, &Input::Text(text.clone()))
            }
            Input::Action(Action::Open) if self.is_secret || !line.is_empty() => {
                Transition::Close.then(Transition::run(move |_, cx| answer(&line, cx)))
            }
            Input::Action(Action::Open | Action::Cancel) => Transition::Close,
            _ => edit(&mut self.line, input),
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        Clear.render(canvas.prompt_row, canvas.buffer);
        let stars = || "*".repeat(self.line.value().chars().count());
        let hidden =
            self.is_secret.then(|| tui_input::Input::new(stars()).with_cursor(self.line.cursor()));
        canvas.input(canvas.prompt_row, &(self.label)(cx), hidden.as_ref().unwrap_or(&self.line));
    }
}
