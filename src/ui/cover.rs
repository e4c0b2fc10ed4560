//! A screen that covers the library or the viewer: a survey, a game in play, or a problem.

use crossterm::event::KeyEvent;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};

use super::action::Action;
use super::canvas::{Canvas, Hints, inset};
use super::choices::Choices;
use super::keymap::Mode;
use super::stage::Stage;
use super::survey::{Answer, Question, Scope};
use super::work::errand::Errands;
use crate::home::{Progress, Try};
use crate::library::{Listing, Narrowing};
use crate::record::{AnyRecord, Identity};

pub trait Cover {
    fn mode(&self) -> Mode;
    fn act(&mut self, action: Action, stage: Stage) -> Next;
    fn click(&mut self, _at: Position, _stage: Stage) -> Next {
        Next::Stay
    }
    /// Takes a key that is bound to nothing.
    fn type_key(&mut self, _key: KeyEvent, _stage: Stage) {}
    /// Takes what was typed at the prompt of [`Action::Search`].
    fn find(&mut self, _text: &str) {}
    /// Leaves the last row to the key bar.
    fn draw(&self, canvas: &mut Canvas, stage: Stage, scope: &Scope);
    fn hints(&self) -> Hints;

    /// What it needs counted now.
    fn question(&self, _choices: &Choices) -> Option<Question> {
        None
    }
    fn needs_moves(&self) -> bool {
        false
    }
    fn take(&mut self, _answer: Answer, _choices: &Choices) {}

    /// Follows every event: takes what its errands have found, and starts others.
    fn attend(&mut self, _around: Around) -> Next {
        Next::Stay
    }
    /// Whether the action, or with `None` typing, must wait for an errand.
    fn delays(&self, _action: Option<Action>) -> bool {
        false
    }
    /// For a game in play: 0 while it has no move of a person, and else new after every change.
    fn revision(&self) -> Option<u64> {
        None
    }
    /// What there is to save.
    fn record(&self) -> Option<AnyRecord> {
        None
    }
}

/// What a cover can consult and ask for.
pub struct Around<'a> {
    pub stage: Stage<'a>,
    pub errands: &'a mut Errands,
    pub progress: &'a Progress,
    pub listing: &'a Listing,
    /// Whether more records may yet be listed.
    pub is_listing: bool,
}

/// What follows an action.
pub enum Next {
    Stay,
    Say(&'static str),
    /// Another screen covers this one.
    Open(Box<dyn Cover>),
    /// Another takes its place.
    Become(Box<dyn Cover>),
    Close,
    /// It closes, and leaves the action to the one beneath.
    Defer(Action),
    /// The library lists some of the records, under this name.
    List(Narrowing, String),
    /// The viewer shows the record after so many moves.
    View(AnyRecord, usize),
    /// Keeps how a try at a problem went.
    Note(Identity, Try),
}

/// The title, the body and the key bar.
pub fn frame(screen: Rect) -> [Rect; 3] {
    let [title, body, keys] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(screen);
    [inset(title), body, inset(keys)]
}
