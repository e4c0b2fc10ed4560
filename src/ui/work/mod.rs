//! The slow work behind the screen, and the threads that do it.

mod bulk;
pub mod chores;
pub mod errand;
mod exporting;
mod indexer;
mod reading;
mod stores;
mod workers;

use std::cell::Cell;
use std::ops::ControlFlow;
use std::thread;
use std::time::{Duration, Instant};

pub use bulk::BulkWrite;
use crossbeam_channel::{Sender, unbounded};
pub use exporting::{ExportOrder, export};
pub use indexer::{Indexer, Indexing};
pub use reading::{identify, read};
pub use stores::Stores;
pub use workers::Workers;

use super::event::Event;

const REPORT_EVERY: Duration = Duration::from_millis(150);

/// A worker's link to the browser.
pub struct Line<'a> {
    pub send: &'a dyn Fn(Event),
    /// Whether a newer request has made this one pointless.
    pub is_superseded: &'a dyn Fn() -> bool,
}

impl Line<'_> {
    fn flow(&self) -> ControlFlow<()> {
        if (self.is_superseded)() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Starts a thread that skips to the newest of its requests, so it never falls behind the keys.
fn newest_only<R: Send + 'static>(
    events: &Sender<Event>,
    mut work: impl FnMut(R, &Line) + Send + 'static,
) -> Sender<R> {
    let ((ask, requests), events) = (unbounded(), events.clone());
    thread::spawn(move || {
        let line =
            Line { send: &|event| _ = events.send(event), is_superseded: &|| !requests.is_empty() };
        requests
            .iter()
            .for_each(|request| work(requests.try_iter().last().unwrap_or(request), &line));
    });
    ask
}

/// Spaces out the reports of slow work. Quick work makes none.
struct Pace {
    due: Cell<Instant>,
}

impl Pace {
    fn new() -> Self {
        Self { due: Cell::new(Instant::now() + REPORT_EVERY) }
    }

    fn report(&self, report: impl FnOnce()) {
        if Instant::now() >= self.due.get() {
            self.due.set(Instant::now() + REPORT_EVERY);
            report();
        }
    }
}
