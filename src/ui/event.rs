//! All that can wake a session.

use std::io;
use std::time::Instant;

use crossbeam_channel::{Receiver, Sender, unbounded};
use crossterm::event::{self, KeyEvent, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};

pub enum Event {
    Key(KeyEvent),
    Paste(String),
    Mouse(Mouse, Position),
    /// Also sent when what the terminal shows is in doubt.
    Resize(Rect),
    /// The session cannot go on: its input has ended, or a job has panicked.
    Failed(io::Error),
    /// This deadline of the session's has come.
    Due(Instant),
    /// A job has ended, or a library has changed.
    Wake,
    /// A job has news that can wait a moment.
    Progress,
    Notice(String),
    #[cfg(test)]
    Inspect(Box<super::tests::Inspection>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouse {
    Click,
    WheelUp,
    WheelDown,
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
        Some(match event {
            event::Event::Key(key) => Self::Key(key),
            event::Event::Paste(text) => Self::Paste(text),
            event::Event::Resize(width, height) => Self::Resize(Rect::new(0, 0, width, height)),
            event::Event::Mouse(event) => {
                let mouse = match event.kind {
                    MouseEventKind::Down(MouseButton::Left) => Mouse::Click,
                    MouseEventKind::ScrollUp => Mouse::WheelUp,
                    MouseEventKind::ScrollDown => Mouse::WheelDown,
                    _ => return None,
                };
                Self::Mouse(mouse, Position::new(event.column, event.row))
            }
            _ => return None,
        })
    }
}
