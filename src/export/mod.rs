//! Writes records out: many at once in another format ([`Export`]), one to a file of its own or over
//! the one that it came from ([`SaveTo`]), or onto the shelf ([`Added`]). [`Changes`] to files that exist
//! go through the [`Journal`], and can be undone.

mod appending;
mod backup;
mod changes;
mod contents;
mod conversion;
mod destination;
mod handout;
mod journal;
pub mod json;
mod layout;
mod mirror;
mod original;
mod outlet;
mod patch;
mod patching;
mod plan;
mod replacement;
mod reread;
mod save;
mod selection;
mod shelving;
mod storage;
mod stream;
mod target;
#[cfg(test)]
mod tests;
mod written;

use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

pub use appending::Appending;
pub use backup::restore_backups;
pub use changes::{Changes, FileChange, How};
pub use contents::{line_facts, tree_facts};
pub use conversion::Conversion;
use conversion::{Attempt, Converted};
use destination::Destination;
pub use handout::{Layout, handout};
pub use journal::Journal;
pub use original::{require_writable, rewritten};
pub use outlet::Outlet;
pub use patching::{Patching, usual_encoding};
pub use reread::{Differences, Effect};
pub use storage::{Commit, OwnStorage, Storage, is_in_the_way};

pub use plan::Plan;
pub use save::{SaveTo, Saved, append, save_as, save_new};
pub use selection::Selection;
pub use shelving::Added;
pub use target::{Target, extension_of};

use crate::library::{Collection, Entry, Found, Part, sweep_parts};
use crate::record::FileError;
use crate::source::Source;
use crate::text::count;

#[derive(Default)]
pub struct Export {
    pub conversion: Conversion,
    pub plan: Plan,
    /// Only each stream's record with this number.
    pub ordinal: Option<usize>,
    /// `None` is every record.
    pub selection: Option<Selection>,
    /// The file that takes the records, in place of the plan's output.
    pub onto: Option<Appending>,
}

/// Whoever asked for the export.
pub trait Console {
    fn print(&mut self, bytes: &[u8], is_binary: bool) -> io::Result<()>;
    /// Whether what is printed is only looked at, and never read back.
    fn is_terminal(&self) -> bool {
        false
    }
    /// Something was lost or is faulty, but the record was written.
    fn warn(&mut self, message: &str);
    /// Something was not written. The export goes on.
    fn fail(&mut self, message: &str);
    /// Hears how many records are done, and can stop the export.
    fn follow(&mut self, _records: usize) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// What stopped an export.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Failed(String),
    #[error(transparent)]
    File(#[from] FileError),
    /// A file that was being written is dropped, and those before it in a folder stay.
    #[error("the export was stopped")]
    Stopped,
    #[error(transparent)]
    Console(#[from] io::Error),
}

/// The advice is given if a file is in the way.
fn explained(path: &Path, error: io::Error, advice: &str) -> FileError {
    match error.kind() == io::ErrorKind::AlreadyExists && path.exists() {
        true => FileError::saying(path, format!("the file exists. {advice}")),
        false => FileError::new(path, error),
    }
}

#[derive(Default)]
pub struct Report {
    pub converted: usize,
    pub unreadable: usize,
    other_games: usize,
    first_other_game: Option<String>,
    /// What was written where.
    written: Option<String>,
    /// What appending them will do, which is left to the caller.
    pub appended: Option<Changes>,
}

impl Export {
    pub fn run(
        mut self,
        collection: &Collection,
        console: &mut impl Console,
    ) -> Result<Report, ExportError> {
        if let Some(Appending { target, encoding, .. }) = self.onto {
            let Conversion { to, encoding: chosen, .. } = &mut self.conversion;
            if to.is_some_and(|to| to.id() != target.id())
                || chosen.is_some_and(|it| it != encoding)
            {
                let (format, encoding) = (target.name(), encoding.name());
                return Err(ExportError::Usage(format!(
                    "the file to append to is {format} in {encoding}"
                )));
            }
            (*to, *chosen) = (Some(target), Some(encoding));
        }
        self.conversion.name_after(self.plan.out.as_deref())?;
        let (plan, onto) = (std::mem::take(&mut self.plan), self.onto.take());
        let mut destination = Destination::new(plan, onto, &self.conversion, collection);
        // The inputs are listed before anything is written among them.
        let parts = match &self.selection {
            Some(selection) => {
                selection.faulty.iter().for_each(|source| destination.note_fault(source));
                selection.parts()
            }
            None => collection.walk().map(|(it, fault)| Part::whole(it.into(), fault)).collect(),
        };
        let visit = |batch: &mut Vec<_>, source: &Arc<Source>, found: Found| {
            batch.extend(self.attempt(source, found))
        };
        let (mut report, mut held, mut done) = (Report::default(), Vec::new(), 0);
        let is_reordered = self.selection.as_ref().is_some_and(Selection::is_reordered);
        let consume = |mut batch: Vec<_>| {
            done += batch.len();
            if console.follow(done).is_break() {
                return ControlFlow::Break(ExportError::Stopped);
            }
            if is_reordered {
                held.append(&mut batch);
            }
            let delivered = batch
                .into_iter()
                .try_for_each(|(_, attempt)| report.deliver(attempt, &mut destination, console));
            delivered.err().map_or(ControlFlow::Continue(()), ControlFlow::Break)
        };
        let stopped = sweep_parts(collection, || parts.into_iter(), visit, consume);
        stopped.break_value().map_or(Ok(()), Err)?;
        // A mirror keeps each file's records together, whatever their order.
        held.sort_by_key(|&(place, _)| if destination.is_folder() { 0 } else { place });
        held.into_iter()
            .try_for_each(|(_, attempt)| report.deliver(attempt, &mut destination, console))?;
        destination.finish(&mut report, console)?;
        match report.first_other_game.take() {
            Some(reason) if report.converted == 0 => Err(ExportError::Failed(reason)),
            _ => Ok(report),
        }
    }

    /// What becomes of a record, and its place in the output. `None` if it is not wanted.
    fn attempt(&self, source: &Arc<Source>, found: Found) -> Option<(usize, Attempt)> {
        match found {
            Found::Fault(fault) => {
                Some((0, Attempt::Failed(source.clone(), fault.report(source.name()))))
            }
            Found::Record(ordinal, _) if self.ordinal.is_some_and(|wanted| wanted != ordinal) => {
                None
            }
            Found::Record(ordinal, raw) => {
                let place = self
                    .selection
                    .as_ref()
                    .map_or(Some(0), |selection| selection.place_of(source, ordinal))?;
                let entry = Entry { source: source.clone(), ordinal, location: raw.location };
                Some((place, self.conversion.attempt(entry, raw.read())))
            }
        }
    }
}

impl Report {
    fn deliver(
        &mut self,
        attempt: Attempt,
        destination: &mut Destination,
        console: &mut impl Console,
    ) -> Result<(), ExportError> {
        match attempt {
            Attempt::Converted(converted) => {
                self.converted += 1;
                converted.messages.iter().for_each(|message| console.warn(message));
                destination.write(&converted, console)?;
            }
            Attempt::OtherGame(reason) => {
                self.other_games += 1;
                self.first_other_game.get_or_insert(reason);
            }
            Attempt::Failed(source, message) => {
                destination.note_fault(&source);
                self.unreadable += 1;
                console.fail(&message);
            }
        }
        Ok(())
    }

    /// Whether the output alone tells all: it was printed, or is the one record that was asked for.
    pub fn goes_without_saying(&self) -> bool {
        self.unreadable + self.other_games == 0
            && (self.converted == 1 || (self.converted > 1 && self.written.is_none()))
    }

    pub fn summary(&self) -> String {
        let written = self.written.clone().unwrap_or_else(|| count(self.converted, "record"));
        format!(
            "Wrote {written}{}.",
            String::from_iter(self.omissions().map(|it| format!("; {it}")))
        )
    }

    /// `3 could not be read`
    pub fn omissions(&self) -> impl Iterator<Item = String> {
        let notes =
            [(self.unreadable, "could not be read"), (self.other_games, "of other games left out")];
        notes.into_iter().filter(|note| note.0 > 0).map(|(number, what)| format!("{number} {what}"))
    }
}
