//! How much a folder may hold.

use std::path::Path;

use walkdir::WalkDir;

use crate::record::Fault;
use crate::source::is_hidden;
use crate::text::grouped;

/// A limit, or what is left of one. A folder counts as a file.
#[derive(Clone, Copy)]
pub struct Quota {
    pub bytes: u64,
    pub files: u64,
}

impl Quota {
    /// Drafts are hidden, and do not count.
    pub fn left_in(self, folder: &Path) -> Self {
        let entries = WalkDir::new(folder).min_depth(1).into_iter().flatten();
        entries.filter(|entry| !is_hidden(entry.path())).fold(self, |left, entry| {
            let file = entry.path().metadata().ok().filter(|found| found.is_file());
            let bytes = left.bytes.saturating_sub(file.map_or(0, |file| file.len()));
            Self { bytes, files: left.files.saturating_sub(1) }
        })
    }

    /// `None` if there is not so much.
    pub fn less(self, needed: Self) -> Option<Self> {
        let (bytes, files) =
            self.bytes.checked_sub(needed.bytes).zip(self.files.checked_sub(needed.files))?;
        Some(Self { bytes, files })
    }

    pub fn refusal(self) -> Fault {
        let (mebibytes, files) = (self.bytes >> 20, grouped(self.files as usize));
        Fault::unreadable(format!("it is over your quota of {mebibytes} MiB and {files} files"))
    }
}
