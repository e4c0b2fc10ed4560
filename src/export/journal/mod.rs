//! What it takes to undo the latest changes to a person's files.
//!
//! Each change is a numbered folder. Its `steps.txt` has a heading, a line of JSON about the change,
//! and one for each [`Step`]. Its `patches` holds the [patches](super::patch) that lead back. A step
//! is on the disk before it is taken, so whatever part of a change was made can be undone.

mod entry;
mod undo;

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use entry::JournalEntry;

use super::patch::Digest;
use crate::home::Home;
use crate::record::{Fault, FileError};
use crate::source::make_private_folder;

const HEADING: &str = "kifu undo 1";
const STEPS: &str = "steps.txt";
const PATCHES: &str = "patches";
const MOST_CHANGES: usize = 100;
const MOST_BYTES: u64 = 256 << 20;

#[derive(Clone)]
pub struct Journal {
    folder: Option<PathBuf>,
    /// The bytes of all its changes together.
    pub limit: u64,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct About {
    /// In seconds since 1970.
    pub time: i64,
    /// `delete 3 records in 1 file`
    pub summary: String,
}

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(tag = "step", rename_all = "snake_case")]
enum Step {
    Replaced {
        path: StoredPath,
        before: Digest,
        after: Digest,
        patch: Range<u64>,
        /// Whether its records were edited, and none came or went.
        is_edit: bool,
    },
    /// The patch leads from an empty file.
    Removed {
        path: StoredPath,
        before: Digest,
        patch: Range<u64>,
        modified: Option<SystemTime>,
        /// Unix's permissions.
        mode: Option<u32>,
    },
    Moved {
        from: StoredPath,
        to: StoredPath,
        digest: Digest,
        /// How many folders above `to` were made for it.
        new_folders: usize,
    },
    /// The change was too large to keep.
    Forgotten,
}

/// JSON has no string for a path that is not Unicode.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
enum StoredPath {
    Text(String),
    Bytes(OsString),
}

impl About {
    /// `2027-01-02 15:04`, in the machine's time zone.
    pub fn when(&self) -> String {
        let time = jiff::Timestamp::from_second(self.time).unwrap_or_default();
        let time = time.to_zoned_datetime(jiff::tz::TimeZone::system());
        format!("{} {:02}:{:02}", time.date(), time.hour(), time.minute())
    }
}

impl StoredPath {
    fn of(path: &Path) -> io::Result<Self> {
        let whole = std::path::absolute(path)?.into_os_string();
        Ok(whole.into_string().map_or_else(Self::Bytes, Self::Text))
    }

    fn path(&self) -> &Path {
        match self {
            Self::Text(text) => Path::new(text),
            Self::Bytes(bytes) => Path::new(bytes),
        }
    }
}

impl Journal {
    pub fn of(home: &Home) -> Self {
        let limit = home.quota().map_or(MOST_BYTES, |quota| quota.bytes.min(MOST_BYTES));
        Self { folder: home.undo_folder(), limit }
    }

    /// Why a change that needs so many bytes could not be undone.
    pub fn refusal(&self, bytes: u64) -> Option<String> {
        let [needed, limit] = [bytes, self.limit].map(|bytes| bytes.div_ceil(1 << 20));
        match self.folder.as_deref().map(make_private_folder) {
            None => Some("there is no home folder to keep it in".to_owned()),
            Some(Err(error)) => {
                Some(format!("its journal cannot be kept: {}", Fault::from(error).message))
            }
            Some(Ok(())) => (bytes > self.limit)
                .then(|| format!("that would take {needed} MiB, and kifu keeps {limit}")),
        }
    }

    /// The changes, the newest first.
    pub fn list(&self) -> Result<Vec<About>, FileError> {
        let read = |(_, folder): (u64, PathBuf)| read_steps(&folder, 1).transpose();
        self.folders().into_iter().filter_map(read).map(|read| Ok(read?.0)).collect()
    }

    /// With their numbers, the newest first.
    fn folders(&self) -> Vec<(u64, PathBuf)> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let numbered =
            entries.filter_map(|it| Some((it.file_name().to_str()?.parse().ok()?, it.path())));
        let mut folders = Vec::from_iter(numbered);
        folders.sort_by(|one, other| other.cmp(one));
        folders
    }

    /// Forgets the oldest changes until the rest are within the limits.
    fn prune(&self) {
        let mut total = 0;
        for (age, (_, folder)) in self.folders().into_iter().enumerate() {
            let size = |name| folder.join(name).metadata().map_or(0, |found| found.len());
            total += size(STEPS) + size(PATCHES);
            if age > 0 && (age >= MOST_CHANGES || total > self.limit) && claim(&folder).is_ok() {
                _ = discard(&folder);
            }
        }
    }
}

/// The sole right to a change, which is locked while it is being made or undone.
fn claim(folder: &Path) -> io::Result<File> {
    let lock = File::create(folder.join("lock"))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(io::Error::other("another kifu is still at work on it"))
        }
        // Some network file systems have no locks.
        _ => Ok(lock),
    }
}

/// Without its steps, what is left of a change counts for nothing.
fn discard(folder: &Path) -> io::Result<()> {
    _ = fs::remove_file(folder.join(STEPS));
    fs::remove_dir_all(folder)
}

/// At most so many steps. `None` if the change was cut off before its first.
fn read_steps(folder: &Path, most: usize) -> Result<Option<(About, Vec<Step>)>, FileError> {
    let path = folder.join(STEPS);
    let read = || {
        let mut file = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => BufReader::new(opened?),
        };
        // A line that was cut off tells of a step that was never taken.
        let mut next = || -> io::Result<Option<Vec<u8>>> {
            let mut line = Vec::new();
            file.read_until(b'\n', &mut line)?;
            Ok(line.pop_if(|end| *end == b'\n').map(|_| line))
        };
        if next()?.is_some_and(|heading| heading.trim_ascii() != HEADING.as_bytes()) {
            return Err(io::Error::other("it is from another version of kifu"));
        }
        let (Some(about), mut steps) = (next()?, Vec::new()) else { return Ok(None) };
        while steps.len() < most
            && let Some(line) = next()?
        {
            steps.push(serde_json::from_slice(&line)?);
        }
        Ok(Some((serde_json::from_slice(&about)?, steps)).filter(|it| !it.1.is_empty()))
    };
    read().map_err(|error| FileError::new(&path, error))
}
