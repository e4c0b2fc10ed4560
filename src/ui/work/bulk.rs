//! An export, or an addition to the shelf, which may take long enough to be followed and stopped.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Pace;
use crate::text::grouped;
use crate::ui::event::Event;

/// The browser holds one, and the worker a clone.
#[derive(Clone)]
pub struct BulkWrite {
    verb: &'static str,
    pub done: usize,
    total: Option<usize>,
    is_stopped: Arc<AtomicBool>,
}

impl BulkWrite {
    pub fn new(verb: &'static str, total: Option<usize>) -> Self {
        Self { verb, done: 0, total, is_stopped: Arc::default() }
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    /// `exporting 120 of 4,033`
    pub fn describe(&self) -> String {
        let total = self.total.map(|total| format!(" of {}", grouped(total)));
        format!("{} {}{}", self.verb, grouped(self.done), total.unwrap_or_default())
    }

    /// For the worker to call with the number of records that are done.
    pub(super) fn follower<'a>(
        &'a self,
        send: &'a dyn Fn(Event),
    ) -> impl Fn(usize) -> ControlFlow<()> {
        let pace = Pace::new();
        move |done| {
            pace.report(|| send(Event::Written(done)));
            match self.is_stopped.load(Ordering::Relaxed) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        }
    }
}
