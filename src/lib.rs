//! A terminal browser for Go, xiangqi, shogi and chess records.
//!
//! The crate is a program: [`run`] is its only public item.

// The fuzzers need no command, and build much sooner without them.
#![cfg_attr(fuzzing, allow(dead_code, unused_imports))]

mod board;
mod cli;
mod club;
mod edit;
mod engine;
mod export;
mod format;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod game;
mod home;
mod library;
mod record;
mod serve;
mod source;
mod study;
mod text;
mod ui;
mod voice;

/// Runs kifu with the process's arguments.
#[cfg(not(fuzzing))]
pub fn run() -> std::process::ExitCode {
    cli::run()
}
