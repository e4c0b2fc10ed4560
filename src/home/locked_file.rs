//! A file of lines that several kifu processes may change at once.
//!
//! Its first line names its kind and version. A change locks the file, reads it as it is now and
//! replaces it whole. A file that starts otherwise is an error, and is left alone.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use crate::record::{Fault, FaultKind, FileError};
use crate::source::AtomicFile;

/// Bytes, so that a damaged line can be kept as it is.
pub type Lines = Vec<Vec<u8>>;

#[derive(Clone, Default)]
pub struct LockedFile {
    /// `None` for a user without a home folder.
    pub path: Option<PathBuf>,
    /// Such as `kifu stars 1`.
    pub heading: &'static str,
}

impl LockedFile {
    /// The lines under the heading. A file that does not exist has none.
    pub fn read(&self) -> Result<Lines, FileError> {
        let bytes = match self.path.as_ref().map(fs::read) {
            Some(Err(error)) if error.kind() != ErrorKind::NotFound => {
                return Err(self.named(error));
            }
            read => read.and_then(Result::ok).unwrap_or_default(),
        };
        let lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
        let mut lines = lines.filter(|line| !line.is_empty());
        let kind = self.heading.trim_end_matches(|c: char| c.is_ascii_digit());
        let (kind, cause) = match lines.next() {
            Some(first) if first == self.heading.as_bytes() => {
                return Ok(lines.map(Vec::from).collect());
            }
            None => return Ok(Lines::new()),
            Some(first) if first.starts_with(kind.as_bytes()) => {
                (FaultKind::Unsupported, "it is from another version of kifu".to_owned())
            }
            Some(_) => (FaultKind::Syntax, format!("it does not start with {:?}", self.heading)),
        };
        Err(self.named(Fault::new(kind, cause)))
    }

    pub fn change(&self, change: impl FnOnce(&mut Lines)) -> Result<(), FileError> {
        let path = self.path.as_ref().ok_or_else(|| super::homeless("it"))?;
        let mut file = AtomicFile::create(path, true).map_err(|error| self.named(error))?;
        let _turn =
            wait_for_turn(path.with_extension("lock")).map_err(|error| self.named(error))?;
        let mut lines = self.read()?;
        change(&mut lines);
        lines.insert(0, self.heading.into());
        let written =
            lines.iter().try_for_each(|line| file.write_all(&[line, &b"\n"[..]].concat()));
        written.and_then(|()| file.commit()).map_err(|error| self.named(error))
    }

    fn named(&self, fault: impl Into<Fault>) -> FileError {
        FileError::new(self.path.clone().unwrap_or_default(), fault)
    }
}

/// A process that was suspended while saving must not hold up the others for ever.
fn wait_for_turn(path: PathBuf) -> io::Result<File> {
    let lock = File::create(path)?;
    for _ in 0..400 {
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(5)),
            // Some network file systems have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(lock),
        }
    }
    Err(io::Error::new(ErrorKind::TimedOut, "another kifu is holding it"))
}
