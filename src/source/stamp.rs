//! Which file a path leads to, and whether that file has changed.

use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use foldhash::quality::FixedState;
use walkdir::Metadata;
#[cfg(unix)]
use walkdir::os::unix::MetadataExt;

use super::companions::parts_beside;

/// Tells whether a file has changed. Recovery copies keep it, so its fields must stay as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Stamp {
    pub size: u64,
    /// In nanoseconds from the epoch, either way.
    pub modified: u64,
    /// Unix's time of the last change of any kind, which copying tools cannot set back.
    changed: (i64, i64),
}

impl Stamp {
    pub fn at(path: &Path) -> io::Result<Self> {
        walkdir::metadata(path).map(|metadata| Self::of(&metadata))
    }

    /// As [`Self::at`], and for a database's index with its other files.
    pub(super) fn of_source(path: &Path) -> Option<Self> {
        Some(Self::at(path).ok()?.with_parts(&parts_beside(path).unwrap_or_default()))
    }

    /// One that changes when any of these files does, or comes or goes.
    pub(super) fn with_parts(self, parts: &[Option<PathBuf>]) -> Self {
        parts.iter().filter_map(|path| Self::at(path.as_ref()?).ok()).fold(self, |all, part| Self {
            size: all.size + part.size,
            modified: all.modified.max(part.modified),
            changed: (FixedState::default().hash_one((all, part)) as i64, 0),
        })
    }

    pub(super) fn of(metadata: &Metadata) -> Self {
        let since_epoch = |time: SystemTime| {
            time.duration_since(UNIX_EPOCH).unwrap_or_else(|before| before.duration())
        };
        let modified = metadata.modified().map_or(0, |time| since_epoch(time).as_nanos() as u64);
        #[cfg(unix)]
        let changed = (metadata.ctime(), metadata.ctime_nsec());
        #[cfg(not(unix))]
        let changed = (0, 0);
        Self { size: metadata.len(), modified, changed }
    }
}

/// The same for every name of one file or folder, through links and however it is spelled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileId(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] std::path::PathBuf);

impl FileId {
    pub fn at(path: &Path) -> Option<Self> {
        Self::of(path, &walkdir::metadata(path).ok()?)
    }

    /// Whether the path leads to this folder or into it.
    pub fn holds(&self, path: &Path) -> bool {
        let is_this = |above: &Path| Self::at(above).as_ref() == Some(self);
        path.canonicalize().is_ok_and(|real| real.ancestors().any(is_this))
    }

    #[cfg(unix)]
    pub(super) fn of(_: &Path, metadata: &Metadata) -> Option<Self> {
        Some(Self((metadata.dev(), metadata.ino())))
    }

    #[cfg(not(unix))]
    pub(super) fn of(path: &Path, _: &Metadata) -> Option<Self> {
        path.canonicalize().ok().map(Self)
    }

    /// The file to which a shell has redirected standard input or output, if it has.
    #[cfg(unix)]
    pub fn behind(stream: impl std::os::fd::AsFd) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;

        let file = std::fs::File::from(stream.as_fd().try_clone_to_owned().ok()?);
        let found = file.metadata().ok().filter(|found| found.is_file())?;
        Some(Self((found.dev(), found.ino())))
    }

    #[cfg(not(unix))]
    pub fn behind<T>(_: T) -> Option<Self> {
        None
    }
}

/// Only Unix tells.
pub(super) fn has_several_names(_file: &Metadata) -> bool {
    #[cfg(unix)]
    return _file.nlink() > 1;
    #[cfg(not(unix))]
    false
}
