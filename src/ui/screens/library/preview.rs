//! The selected record, read behind the screen. The library previews it, and lends it to the stack
//! as the viewer when it is opened.

use std::time::{Duration, Instant};

use crate::format::Overrides;
use crate::library::Entry;
use crate::record::Fault;
use crate::ui::jobs::{Jobs, Latest};
use crate::ui::screens::viewer::{self, AnyViewer};

/// A jump into a compressed file that takes longer than this shows its progress.
const SLOW: Duration = Duration::from_millis(150);

type Read = Result<Box<dyn AnyViewer>, Fault>;

#[derive(Default)]
pub struct Preview {
    reading: Latest<Entry, Read, (Entry, f64)>,
    /// The record last read. It stays while a quick read is under way, so that nothing flickers.
    pub read: Option<(Entry, Read)>,
    /// The share that is done of a slow jump.
    pub unpacked: Option<(Entry, f64)>,
    /// Whether the viewer waits for the selected record. Until then the screen stays as it was.
    pub is_opening: bool,
    /// Whether the viewer has a record, which it keeps even if a rescan changes the list behind it.
    pub is_lent: bool,
    pub is_hidden: bool,
}

impl Preview {
    /// Says whether the record's file has changed since it was indexed.
    pub fn catch_up(&mut self, selected: Option<Entry>) -> bool {
        let progress = self.reading.job.as_ref().and_then(|job| job.progress());
        let read = self.reading.take().filter(|(entry, _)| selected.as_ref() == Some(entry));
        let is_stale =
            read.as_ref().is_some_and(|(_, read)| read.as_ref().is_err_and(Fault::is_stale));
        self.read = read.or(self.read.take());
        let wanted = self.wanted(selected);
        self.unpacked =
            progress.or(self.unpacked.take()).filter(|it| wanted.as_ref() == Some(&it.0));
        is_stale
    }

    pub fn ask(&mut self, selected: Option<Entry>, overrides: Overrides, jobs: &Jobs) {
        self.reading.ask(self.wanted(selected), jobs, move |entry, task| {
            let began = Instant::now();
            let read = entry.read(overrides, &|share| {
                if began.elapsed() > SLOW {
                    task.report((entry.clone(), share));
                }
                task.flow()
            });
            // A read that was stopped has failed, but there is nothing wrong with its record.
            (read.is_ok() || task.flow().is_continue())
                .then(|| read.map(|it| viewer::new(it, entry)))
        });
    }

    /// The selected record, if it has yet to be read.
    pub fn wanted(&self, selected: Option<Entry>) -> Option<Entry> {
        let is_read = |entry: &Entry| self.read.as_ref().is_some_and(|read| read.0 == *entry);
        selected.filter(|entry| !is_read(entry) && (self.is_opening || !self.is_lent))
    }

    pub fn viewer(&self) -> Option<&dyn AnyViewer> {
        self.read.as_ref()?.1.as_deref().ok()
    }

    /// Ends the wait once the selected record has been read. If it cannot be, the library says why.
    pub fn open(&mut self, selected: Option<Entry>) -> Option<Box<dyn AnyViewer>> {
        let is_ready = self.is_opening && self.wanted(selected.clone()).is_none();
        self.is_opening &= !is_ready;
        let read = self.read.take_if(|read| is_ready && selected.is_some() && read.1.is_ok())?;
        self.is_lent = true;
        read.1.ok()
    }

    /// Says whether a slow jump was under way.
    pub fn stop(&mut self) -> bool {
        let stopped = Err(Fault::unreadable("unpacking was stopped"));
        self.unpacked.take().map(|(entry, _)| self.read = Some((entry, stopped))).is_some()
    }
}
