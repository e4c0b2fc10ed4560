//! What the browser hears of, and what it asks for.

use std::io;
use std::sync::Arc;

use crossterm::event::{self, KeyEvent, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::survey::{Answer, Inquiry};
use super::viewer::Replay;
use super::work::ExportOrder;
use super::work::chores::{Chore, Done};
use super::work::errand::Errand;
use crate::engine::Startup;
use crate::export::{Claim, Draft};
use crate::library::{Entry, Index, Listing, Request};
use crate::record::{Fault, GameId, Identity, Place};

pub enum Event {
    Key(KeyEvent),
    Paste(String),
    Mouse(Mouse, Position),
    Resize(Rect),
    /// The process goes on after it was stopped.
    #[cfg_attr(not(unix), expect(dead_code))]
    Continued,
    InputFailed(io::Error),
    /// The deadline that the browser gave has passed.
    Due,
    /// An errand has found something.
    Stirred,
    Indexed(Arc<Index>, Progress),
    Searched(Listing),
    Counted(Box<(Inquiry, Answer)>),
    /// Why the moves of the records cannot be had.
    MovesFailed(String),
    /// The share that is done of a slow jump into a compressed file.
    Unpacking(Entry, f64),
    Read(Opened),
    /// Something for the viewer to say.
    Notice(String),
    /// How many records an export or an addition to the shelf has done.
    Written(usize),
    /// A summary, and what went wrong or was lost.
    Exported(String, Vec<String>),
    Done(Done),
    /// `None` if the record cannot be read.
    Identified(Entry, Option<Identity>),
    EngineStarting(Startup),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouse {
    Click,
    WheelUp,
    WheelDown,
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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Progress {
    /// With the share that is done, once the collection's size is known.
    Indexing(Option<f64>),
    ReadingMoves(f64),
    #[default]
    Done,
}

impl Progress {
    /// Whether rows may still come or go.
    pub fn is_indexing(self) -> bool {
        matches!(self, Self::Indexing(_))
    }

    /// Whether the work has lasted long enough to report its share.
    pub fn is_under_way(self) -> bool {
        !matches!(self, Self::Done | Self::ReadingMoves(0.0))
    }

    pub fn describe(self) -> Option<String> {
        match self {
            Self::Indexing(None) => Some("indexing…".to_owned()),
            Self::Indexing(Some(share)) => Some(format!("indexing {}", percent(share))),
            Self::ReadingMoves(share) => Some(format!("reading moves {}", percent(share))),
            Self::Done => None,
        }
    }
}

/// Work that is under way never shows as 100%.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", (100.0 * share).min(99.0))
}

pub struct Opened {
    pub entry: Entry,
    pub replay: Result<Box<dyn Replay>, Fault>,
}

pub enum Effect {
    Search(Arc<Index>, Request),
    Read(Reading),
    Rescan,
    ReadMoves,
    Count(Box<Inquiry>),
    Export(Box<ExportOrder>),
    /// Saves the searches so far.
    Remember(Vec<String>),
    /// Saves where a record was left. `None` is its start.
    KeepPlace(GameId, Option<Place>),
    Chore(Box<Chore>),
    Errand(Errand),
    /// Keeps a recovery copy of the unsaved work, or removes it if there is none.
    KeepDraft(Option<Box<Draft>>),
    /// Makes a copy that an earlier run left the one that is kept.
    Adopt(Claim),
    Identify(Vec<Entry>),
    Copy(String),
    Redraw,
    Suspend,
    TakeTerminal,
    Quit,
    Fail(io::Error),
}

/// Each replaces the one before it, even if that is under way.
pub enum Reading {
    Nothing,
    Record(Entry),
    /// The open record again, in the entry's encoding and at this ply.
    Decoded {
        entry: Entry,
        ply: usize,
    },
}
