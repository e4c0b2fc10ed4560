//! Engines that are other programs.
//!
//! Only the user's settings and arguments name a program. All that is sent to one is written from
//! positions, moves and numbers, never from a record's text.

mod dialect;
mod gtp;
mod info;
mod options;
mod process;
mod program;
#[cfg(test)]
#[cfg(unix)]
mod tests;
mod uci;
mod watchdog;

pub use gtp::Gtp;
pub use program::{Program, Programs, Protocol, check_option};
pub use uci::Uci;
