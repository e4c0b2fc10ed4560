//! The events that wake a session: its terminal's input, its deadlines, and news of its jobs.

use std::io;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, unbounded};
use crossterm::event::{self, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::action::Action;
use super::graphics::Reply;
use super::screen::Input;

pub enum Event {
    Input(Input),
    /// Also sent when what the terminal shows is in doubt.
    Resize(Rect),
    /// What the terminal says of itself.
    Reply(Reply),
    /// The session cannot go on: its input has ended, or a job has panicked.
    Failed(io::Error),
    /// This deadline of the session's has come.
    Due(Instant),
    /// A job has ended, or a library has changed.
    Wake,
    /// There is news that can wait so long.
    Later(Duration),
    Notice(String),
    #[cfg(test)]
    Inspect(Box<super::tests::Inspection>),
}

/// A session's inbox. Whoever reads the terminal keeps a clone of the sender.
pub struct Events {
    pub sender: Sender<Event>,
    pub(super) receiver: Receiver<Event>,
    /// Rings at a deadline. Tests ring by hand.
    pub(super) alarm: fn(Instant) -> Receiver<Instant>,
}

impl Default for Events {
    fn default() -> Self {
        let (sender, receiver) = unbounded();
        Self { sender, receiver, alarm: crossbeam_channel::at }
    }
}

impl Event {
    /// `None` for what the browser has no use for.
    pub fn from_terminal(event: event::Event) -> Option<Self> {
        Some(Self::Input(match event {
            event::Event::Resize(width, height) => {
                return Some(Self::Resize(Rect::new(0, 0, width, height)));
            }
            event::Event::Key(key) => Input::Key(key),
            event::Event::Paste(text) => Input::Paste(text),
            event::Event::Mouse(mouse) => {
                match (mouse.kind, Position::new(mouse.column, mouse.row)) {
                    (MouseEventKind::Down(MouseButton::Left), at) => Input::Click(at),
                    (MouseEventKind::ScrollUp, at) => Input::Wheel(Action::Up, at),
                    (MouseEventKind::ScrollDown, at) => Input::Wheel(Action::Down, at),
                    _ => return None,
                }
            }
            _ => return None,
        }))
    }
}
