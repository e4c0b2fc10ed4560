//! A change to some files that has been worked out and not yet made, so that it can be told first.
//!
//! Each file is changed whole or not at all, and only if it is still as it was read.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};

use tempfile::SpooledTempFile;

use super::Storage;
use super::journal::{Journal, JournalEntry};
use super::replacement::{Replacement, verify};
use super::reread::{Differences, Effect, compare, note_edit};
use crate::format::{Location, Overrides, Raw};
use crate::home::{Following, Quota};
use crate::record::{Fault, FileError};
use crate::source::Stamp;
use crate::text::count;

/// What the journal needs for a file besides its paths and its patch.
const STEP_BYTES: u64 = 256;

pub struct Changes {
    /// What is done, worded to be followed by a number of records: `delete`, `set Event in`.
    verb: String,
    /// Whether it was asked of whole files, and not of their records.
    pub is_of_files: bool,
    pub files: Vec<FileChange>,
    /// What was chosen and will not be changed, and why.
    pub left_alone: Vec<FileError>,
    pub(super) patches: SpooledTempFile,
    /// It bounds the patches too, which wait on the host's disk.
    pub(super) quota: Option<Quota>,
    overrides: Overrides,
}

pub struct FileChange {
    pub path: PathBuf,
    /// As it is shown.
    pub name: String,
    pub stamp: Stamp,
    pub records: usize,
    pub how: How,
}

pub enum How {
    Patched(Patch),
    Removed,
    /// With the new path as it is shown.
    Moved(PathBuf, String),
}

pub struct Patch {
    /// Its place among the change's patches, and the length of the one that leads back.
    pub(super) range: Range<u64>,
    pub(super) reverse_bytes: u64,
    pub(super) effect: Effect,
    pub(super) meant: Differences,
}

/// What has come of a change.
#[derive(Default)]
pub struct Made {
    pub records: usize,
    pub files: usize,
    pub failures: Vec<FileError>,
    /// The last record that was edited or appended.
    pub last: Option<Location>,
}

impl FileChange {
    /// What becomes of it: `3 records`, `removed, with 1 record`.
    pub fn describe(&self) -> String {
        match (&self.how, count(self.records, "record")) {
            (How::Patched(_), records) => records,
            (How::Removed, records) => format!("removed, with {records}"),
            (How::Moved(_, name), _) => format!("to {name}"),
        }
    }
}

impl Changes {
    pub fn new(verb: impl Into<String>, overrides: Overrides, storage: &dyn Storage) -> Self {
        let quota = storage.home().quota();
        let (files, left_alone, patches) = (Vec::new(), Vec::new(), SpooledTempFile::new(1 << 20));
        Self { verb: verb.into(), is_of_files: false, files, left_alone, patches, quota, overrides }
    }

    /// `delete 3 records in 2 files`
    pub fn summary(&self) -> String {
        let records = count(self.files.iter().map(|file| file.records).sum(), "record");
        match &self.files[..] {
            [
                FileChange {
                    how: How::Patched(Patch { effect: Effect::Appended, .. }), path, ..
                },
            ] => {
                let name = path.file_name().unwrap_or_default().display();
                format!("{} {records} to {name}", self.verb)
            }
            files if self.is_of_files => {
                format!("{} {} with {records}", self.verb, count(files.len(), "file"))
            }
            files => format!("{} {records} in {}", self.verb, count(files.len(), "file")),
        }
    }

    /// Why it could not be undone, if it could not.
    pub fn why_final(&self, storage: &dyn Storage) -> Option<String> {
        let bytes = self.files.iter().map(|file| {
            let kept = match &file.how {
                How::Patched(patch) => patch.reverse_bytes,
                How::Removed => file.stamp.size,
                How::Moved(to, _) => to.as_os_str().len() as u64,
            };
            STEP_BYTES + file.path.as_os_str().len() as u64 + kept
        });
        Journal::of(&storage.home()).refusal(bytes.sum())
    }

    /// Whoever calls it has asked about [`Self::why_final`]. `follow` hears how many records are
    /// done, and can stop it between two files.
    pub fn make(
        mut self,
        storage: &dyn Storage,
        follow: &dyn Fn(usize) -> ControlFlow<()>,
    ) -> Result<Made, FileError> {
        let (mut made, home) = (Made::default(), storage.home());
        let mut entry =
            match (Journal::of(&home).begin(&self.summary()), self.why_final(storage)) {
                (Ok(mut entry), Some(_)) => entry.forget().map(|()| entry),
                (Err(_), Some(_)) => Ok(JournalEntry::default()),
                (begun, None) => begun,
            }
            .map_err(|error| {
                let cause = Fault::from(error).message;
                FileError::saying(
                    "",
                    format!("nothing was changed, since it could not be undone: {cause}"),
                )
            })?;
        let mut following = Following::of(&home);
        for file in std::mem::take(&mut self.files) {
            if follow(made.records).is_break() {
                break;
            }
            match self.change(&file, &mut entry, &mut following, storage) {
                Ok(last) => {
                    (made.records, made.files) = (made.records + file.records, made.files + 1);
                    made.last = last;
                }
                Err(error) => made.failures.push(FileError::new(&file.name, error)),
            }
        }
        Ok(made)
    }

    fn change(
        &mut self,
        FileChange { path, stamp, how, .. }: &FileChange,
        entry: &mut JournalEntry,
        following: &mut Following,
        storage: &dyn Storage,
    ) -> io::Result<Option<Location>> {
        storage.allow(path)?;
        let Patch { range, effect, meant, .. } = match how {
            How::Patched(patch) => patch,
            How::Removed => {
                return entry.remove(path, storage, || verify(path, *stamp)).and(Ok(None));
            }
            How::Moved(to, _) => return entry.rename(path, to, storage).and(Ok(None)),
        };
        let (overrides, mut last) = (self.overrides, None);
        let check = |draft: &Path| {
            let note = |old: Raw, new: Raw| note_edit(following, old, new);
            let read = compare([path, draft], overrides, *effect, note);
            let read = read.and_then(|(found, place)| found.require(*meant).and(Ok(place)));
            last = read.map_err(|why| io::Error::other(format!("left alone: {}", why.message)))?;
            following.save().map_err(|error| io::Error::other(error.fault.message))
        };
        let file = Replacement::begin(path, *stamp, &storage.home())?;
        self.patches.seek(SeekFrom::Start(range.start))?;
        let patch = (&mut self.patches).take(range.end - range.start);
        entry.patch((file, patch), *effect == Effect::Edited, storage, check).and(Ok(last))
    }
}

impl Made {
    /// `Done: 3 records in 2 files.`
    pub fn summary(&self) -> String {
        let failed = match self.failures.len() {
            0 => String::new(),
            files => format!("; {} could not be changed", count(files, "file")),
        };
        format!("Done: {} in {}{failed}.", count(self.records, "record"), count(self.files, "file"))
    }
}
