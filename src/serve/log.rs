//! The server's log, on standard error.

use std::io::{self, Write};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Sender, bounded};

use crate::club;
use crate::text::printable;

/// If nothing reads the log, lines past these are dropped, and the club goes on.
const WAITING_LINES: usize = 4096;
const LONGEST_LINE: usize = 1000;

/// Dropping it waits a moment for the lines that are still to be written.
pub struct Log(Sender<String>);

impl Log {
    /// A panic is logged by its place alone, since its message may quote what a member wrote.
    pub fn start() -> Self {
        let (send, lines) = bounded::<String>(WAITING_LINES);
        thread::spawn(move || {
            lines.into_iter().for_each(|line| _ = io::stderr().write_all(line.as_bytes()))
        });
        let log = Self(send);
        let write = log.writer();
        std::panic::set_hook(Box::new(move |panic| {
            write(&format!(
                "fault: a panic at {}",
                panic.location().map(ToString::to_string).unwrap_or_default()
            ))
        }));
        log
    }

    pub fn writer(&self) -> club::Log {
        let lines = self.0.clone();
        Arc::new(move |line| {
            let line = printable(&line[..line.floor_char_boundary(LONGEST_LINE)]);
            _ = lines.try_send(format!("{:.0} {line}\n", jiff::Timestamp::now()))
        })
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        // Once an empty line has been taken, all before it have been written.
        let _ = self.0.try_send(String::new());
        (0..100)
            .take_while(|_| !self.0.is_empty())
            .for_each(|_| thread::sleep(Duration::from_millis(10)));
    }
}
