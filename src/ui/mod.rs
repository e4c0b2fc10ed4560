//! The browser: one person's screens over a library of records.
//!
//! [`run`] is a whole session. It passes events to a [stack] of [screens], which share a [context]
//! and leave slow work to [jobs]. Nothing here reads the environment or assumes that it is alone
//! in its process.

mod action;
mod canvas;
mod choices;
mod context;
mod event;
mod graphics;
mod input;
mod jobs;
mod keyboard;
mod keymap;
mod membership;
mod output;
mod screen;
mod screens;
mod session;
mod settings;
mod stack;
mod stepping;
#[cfg(test)]
mod tests;
mod viewport;
mod widgets;

/// What nearly every screen needs.
mod prelude {
    pub use super::action::Action;
    pub(super) use super::canvas::hints;
    pub use super::canvas::{Canvas, Hints};
    pub use super::context::Context;
    pub use super::keymap::Mode;
    pub use super::screen::{Input, Kind, Readiness, Screen, Transition};
    pub use super::viewport::{Viewport, frame};
}

pub use event::{Event, Events};
pub use graphics::{Pictures, Prospects, Reply};
pub use keyboard::{Heard, Keyboard};
pub use output::{ENTER_SCREEN, LEAVE_SCREEN, WIPE_PICTURES, mouse_reports};
pub use screens::new_game::{Seat, Terms};
pub use session::{FirstScreen, Setup, Terminal, run};
pub use settings::Settings;
