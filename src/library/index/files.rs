//! The files behind an index, and how much of it still holds when one has changed.

use std::ops::Range;
use std::sync::Arc;

use super::{Entry, Index};
use crate::format::Reader;
use crate::library::sweep::Resume;
use crate::source::{Origin, Stamp};

/// Files without records are indexed too, so that they are not opened again.
#[derive(Clone)]
pub struct IndexedFile {
    pub origin: Arc<Origin>,
    /// Its first row, source and problem.
    pub start: [usize; 3],
}

pub struct Span {
    pub rows: Range<usize>,
    pub sources: Range<usize>,
    pub problems: Range<usize>,
}

/// A file of an older index or move cache whose rows can be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reuse {
    pub file: usize,
    /// For a file that has grown: its last record, which may have grown too.
    pub resume: Option<Resume>,
}

impl Reuse {
    /// What still holds of a file that had this stamp and checksum when it was read: all of it, or
    /// all but its last record if it has only grown and can be read on from there.
    pub fn of(
        file: usize,
        (stamp, checksum): (Option<Stamp>, Option<u32>),
        now: &Origin,
        last_record: impl FnOnce() -> Option<Resume>,
    ) -> Option<Self> {
        if now.stamp == Some(stamp?) {
            return Some(Self { file, resume: None });
        }
        let resume = Some(last_record()?);
        now.has_only_grown(stamp?, checksum?).then_some(Self { file, resume })
    }
}

impl Index {
    pub(in crate::library) fn files(&self) -> &[IndexedFile] {
        &self.files
    }

    pub(in crate::library) fn rows_of(&self, file: usize) -> Range<usize> {
        self.span(file).rows
    }

    pub fn origins(&self) -> impl ExactSizeIterator<Item = &Arc<Origin>> + DoubleEndedIterator {
        self.files.iter().map(|file| &file.origin)
    }

    pub(super) fn ends(&self) -> [usize; 3] {
        [self.len(), self.sources.len(), self.problems.len()]
    }

    pub(super) fn span(&self, file: usize) -> Span {
        let (start, end) = (
            self.files[file].start,
            self.files.get(file + 1).map_or(self.ends(), |next| next.start),
        );
        let [rows, sources, problems] = [0, 1, 2].map(|part| start[part]..end[part]);
        Span { rows, sources, problems }
    }

    /// What is still true of the file, given its state `now`.
    pub fn reuse(&self, file: usize, now: &Origin) -> Option<Reuse> {
        let then = (self.lasting_stamp(file, now), self.files[file].origin.checksum.get().copied());
        Reuse::of(file, then, now, || self.resume_at(self.rows_of(file).last()?))
    }

    /// Whether these are its own files, and none has changed.
    pub fn is_current(&self, mut files_now: impl Iterator<Item = Origin>) -> bool {
        let is_unchanged = |(file, known): (usize, &Arc<Origin>)| {
            files_now.next().is_some_and(|now| {
                now.path.as_os_str() == known.path.as_os_str()
                    && self.lasting_stamp(file, &now).is_some_and(|old| now.stamp == Some(old))
            })
        };
        self.origins().enumerate().all(is_unchanged) && files_now.next().is_none()
    }

    /// The file's stamp, unless the file must be read again whatever its stamp is now.
    fn lasting_stamp(&self, file: usize, now: &Origin) -> Option<Stamp> {
        let (known, problems) =
            (&self.files[file].origin, &self.problems[self.span(file).problems]);
        let may_pass = problems.iter().any(|problem| problem.fault.is_transient);
        known.stamp.filter(|_| known.is_named == now.is_named && !may_pass)
    }

    /// How to read on from the row, if its file can be read from the middle.
    pub(in crate::library) fn resume_at(&self, row: usize) -> Option<Resume> {
        let Entry { source, ordinal, location } = self.row(row as u32).entry();
        let is_plain_text = source.is_plain()
            && location.encoding.is_ascii_compatible()
            && matches!(location.format.reader, Reader::Text(_));
        is_plain_text.then_some(Resume { offset: location.offset, ordinal })
    }
}
