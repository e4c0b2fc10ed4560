//! A progress bar on standard error, for commands that take a while.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::library::Collection;

/// Quick work shows no bar at all.
const DELAY: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(100);

/// A bar that follows the collection's sweeps until it is finished. Without a terminal it is hidden.
pub fn follow(collection: &Collection, verb: &'static str) -> ProgressBar {
    let bar = ProgressBar::hidden().with_prefix(verb);
    if io::stderr().is_terminal() {
        let (bar, collection) = (bar.clone(), collection.clone());
        thread::spawn(move || {
            thread::sleep(DELAY);
            let template = match collection.size().inspect(|&size| bar.set_length(size)) {
                Some(_) => "{prefix} {wide_bar} {percent:>3}%  {eta} left",
                None => "{prefix} {binary_bytes}",
            };
            bar.set_style(
                ProgressStyle::with_template(template)
                    .unwrap_or_else(|_| ProgressStyle::default_bar()),
            );
            bar.set_draw_target(ProgressDrawTarget::stderr());
            while !bar.is_finished() {
                bar.set_position(collection.bytes_read());
                thread::sleep(TICK);
            }
        });
    }
    bar
}

/// One that is moved by hand, and whose message says how far that is.
pub fn of_length(length: u64, verb: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {msg} {wide_bar} {percent:>3}%  {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_prefix(verb).with_style(style)
}
