//! A line that is typed in place of a screen's last row.

use crossterm::event::Event;
use ratatui::widgets::{Clear, Widget};
use tui_input::InputRequest::InsertChar;
use tui_input::backend::crossterm::EventHandler;

use super::dialog::Answer;
use crate::text;
use crate::ui::prelude::*;

const LONGEST_PASTE: usize = 1000;

pub struct Prompt {
    /// It may hold a number that changes meanwhile.
    label: fn(&Context) -> String,
    line: tui_input::Input,
    answer: Answer,
}

impl Prompt {
    /// `answer` is not called for an empty line.
    pub fn open(
        label: fn(&Context) -> String,
        answer: impl Fn(&str, &mut Context) -> Transition + 'static,
    ) -> Transition {
        Transition::open(Self { label, line: Default::default(), answer: std::rc::Rc::new(answer) })
    }
}

/// Gives a line the keys and the text among the input, and lets the rest fall through.
pub fn edit(line: &mut tui_input::Input, input: &Input) -> Transition {
    match input {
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
        let (line, answer) = (self.line.value().trim().to_owned(), self.answer.clone());
        match input {
            Input::Action(Action::Open) if !line.is_empty() => {
                Transition::Close.then(Transition::run(move |_, cx| answer(&line, cx)))
            }
            Input::Action(Action::Open | Action::Cancel) => Transition::Close,
            _ => edit(&mut self.line, input),
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        Clear.render(canvas.prompt_row, canvas.buffer);
        canvas.input(canvas.prompt_row, &(self.label)(cx), &self.line);
    }
}
