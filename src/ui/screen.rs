//! The [`Screen`] trait: a screen is given [`Input`], and answers with a [`Transition`] for the stack.

use std::any::Any;
use std::time::Instant;

use crossterm::event::KeyEvent;
use ratatui::layout::Position;

use super::action::Action;
use super::canvas::Canvas;
use super::context::Context;
use super::keymap::Mode;
use super::stack::Stack;
use crate::home::Draft;
use crate::source::Original;

pub trait Screen: Any {
    /// Chooses its table of the keymap.
    fn mode(&self) -> Mode;

    /// Only the top screen gets input.
    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition;

    fn draw(&self, canvas: &mut Canvas, cx: &Context);

    fn kind(&self) -> Kind {
        Kind::Other
    }

    /// Follows every event while it is in sight: takes the results of its jobs, and starts others.
    fn tick(&mut self, _cx: &mut Context) -> Transition {
        Transition::Stay
    }

    /// When it can take the action, or with `None` typing. Input that is typed ahead of a job
    /// waits, and so does what it would have done slowly.
    fn readiness(&self, _action: Option<Action>, _cx: &Context) -> Readiness {
        Readiness::Now
    }

    /// When it wants [`Input::Due`], if it is still on top.
    fn deadline(&self, _cx: &Context) -> Option<Instant> {
        None
    }

    /// The record that it can change and save.
    fn document(&mut self) -> Option<&mut dyn Document> {
        None
    }

    /// Another screen now hides it.
    fn hide(&mut self, _cx: &mut Context) {}

    fn close(self: Box<Self>, _cx: &mut Context) {}
}

/// What the stack needs to know of a screen to open another over it, or in its place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Library,
    Viewer,
    /// A viewer whose record is in no file.
    LooseViewer,
    /// Counts the listed records, and returns after a list of some of them.
    Stats,
    /// A club's screen, which opens over any other.
    Club,
    Other,
    /// Is drawn over a screen that goes on ticking.
    Popup,
    /// A popup about unsaved work, behind which nothing changes.
    Question,
}

/// What a screen lets fall through gets the meaning that is given here.
#[derive(Clone)]
pub enum Input {
    Action(Action),
    /// After a typed number. A step is repeated, and any other action done once.
    Counted(Action, usize),
    /// One that is bound to nothing. A digit starts a count.
    Key(KeyEvent),
    /// Records open in the viewer, and anything else comes back as text.
    Paste(String),
    Text(String),
    Click(Position),
    /// [`Action::Up`] or [`Action::Down`].
    Wheel(Action, Position),
    Due,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readiness {
    Now,
    Later,
    /// It gives up what the waiting input waits for, so that input is dropped.
    Interrupt,
}

/// A record with changes that can be lost. The stack asks before it lets them go.
pub trait Document {
    /// It differs for every state of the record.
    fn revision(&self) -> u64;
    fn is_saved(&self) -> bool;
    fn draft(&self) -> Draft;
    /// For a draft that has no original: `it is in an archive`.
    fn why_no_file(&self) -> String;
    fn mark_saved(&mut self, original: Original, cx: &mut Context);
    fn discard(&mut self);
}

pub type Callback = dyn FnOnce(&mut Stack, &mut Context) -> Transition;

#[derive(Default)]
#[must_use]
pub enum Transition {
    #[default]
    Stay,
    FallThrough,
    /// Shown until the next key.
    Say(String),
    /// The same, but in the dialog if one is open, so that the user can try again.
    Warn(String),
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Close,
    Quit,
    /// Goes to whichever screen is then on top, ahead of any input that waits.
    Act(Action),
    /// For what concerns other screens.
    Run(Box<Callback>),
}

impl Transition {
    pub fn say(notice: impl Into<String>) -> Self {
        Self::Say(notice.into())
    }

    pub fn open(screen: impl Screen) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn run(callback: impl FnOnce(&mut Stack, &mut Context) -> Self + 'static) -> Self {
        Self::Run(Box::new(callback))
    }

    /// Lets a popup reach the nearest screen of a type.
    pub fn on<S: Screen>(callback: impl FnOnce(&mut S, &mut Context) -> Self + 'static) -> Self {
        Self::run(|stack, cx| stack.find().map_or(Self::Stay, |screen| callback(screen, cx)))
    }

    pub fn then(self, next: Self) -> Self {
        Self::run(|stack, cx| {
            stack.apply(self, cx);
            next
        })
    }
}

impl Kind {
    pub fn is_popup(self) -> bool {
        matches!(self, Self::Popup | Self::Question)
    }
}

impl Readiness {
    pub fn unless(must_wait: bool) -> Self {
        if must_wait { Self::Later } else { Self::Now }
    }
}
