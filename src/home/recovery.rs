//! A copy of the user's unsaved work, which outlasts a kifu that was cut off.
//!
//! A copy is a heading, a line of JSON, and the record in its game's standard format. While its
//! kifu runs, that holds a lock on a file beside it.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::Quota;
use crate::format::{Format, Snippet, Writing};
use crate::record::{AnyRecord, Fault, FileError, Place};
use crate::source::{AtomicFile, Original, locked, make_private_folder};

const HEADING: &str = "kifu recovery 1";

/// A record that is to be saved, and what is known of where it came from.
#[derive(Clone)]
pub struct Draft {
    pub record: AnyRecord,
    /// Names its file if it has neither players nor a title.
    pub name: String,
    pub original: Option<Original>,
    pub place: Option<Place>,
}

#[derive(serde::Serialize, serde::Deserialize)]
struct About {
    name: String,
    original: Option<Original>,
    place: Option<(u64, usize)>,
}

/// The sole right to a copy.
pub struct Claim {
    path: PathBuf,
    _lock: File,
}

#[derive(Default)]
pub struct Recovery {
    folder: Option<PathBuf>,
    /// No copy is begun once the others have used it up.
    quota: Option<Quota>,
    /// What has been noted since the last write. Within it, `None` is no unsaved work.
    noted: Mutex<Option<Option<Draft>>>,
    own: Mutex<Option<Claim>>,
}

impl Recovery {
    pub fn at(folder: PathBuf, quota: Option<Quota>) -> Self {
        Self { folder: Some(folder), quota, ..Self::default() }
    }

    /// The copies that no running kifu owns, the newest last. One that cannot be read stays
    /// where it is.
    pub fn abandoned(&self) -> Vec<Result<(Draft, Claim), FileError>> {
        // An earlier version left the folder open to all.
        _ = self.folder.as_deref().filter(|folder| folder.exists()).map(make_private_folder);
        let files = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut paths = Vec::from_iter(files.map(|file| file.path()));
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
        paths.sort_by_cached_key(|path| path.metadata().and_then(|found| found.modified()).ok());
        let claims = paths.into_iter().filter_map(|path| Claim::take(path).ok());
        let read = |claim: Claim| match Draft::read(&claim.path) {
            Ok(draft) => Ok((draft, claim)),
            Err(error) => Err(FileError::new(&claim.path, error)),
        };
        claims.map(read).collect()
    }

    /// Makes an abandoned copy this kifu's own.
    pub fn adopt(&self, claim: Claim) {
        *locked(&self.own) = Some(claim);
    }

    /// Never waits for the disk.
    pub fn note(&self, draft: Option<Draft>) {
        *locked(&self.noted) = Some(draft);
    }

    /// Writes what was noted last, or removes the copy if that was nothing.
    pub fn save(&self) -> Result<(), FileError> {
        let cause =
            |error| format!("the recovery copy cannot be kept: {}", Fault::from(error).message);
        self.write().map_err(|error| FileError::saying("", cause(error)))
    }

    fn write(&self) -> io::Result<()> {
        let mut own = locked(&self.own);
        let noted = locked(&self.noted).take();
        match (noted, &self.folder) {
            (Some(Some(draft)), Some(folder)) => {
                let left = self.quota.filter(|_| own.is_none()).map(|it| it.left_in(folder));
                if left.is_some_and(|left| left.bytes == 0 || left.files == 0) {
                    return Err(io::Error::other("too many older ones are waiting"));
                }
                let claim = own.take().map_or_else(|| Claim::fresh(folder), Ok)?;
                draft.write(&own.insert(claim).path)
            }
            (Some(None), _) => own.take().map_or(Ok(()), Claim::discard),
            _ => Ok(()),
        }
    }
}

impl Claim {
    fn take(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.with_extension("lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            // Some network file systems have no locks.
            _ => Ok(Self { path, _lock: lock }),
        }
    }

    fn fresh(folder: &Path) -> io::Result<Self> {
        make_private_folder(folder)?;
        let lock = tempfile::Builder::new().prefix("copy-").suffix(".lock").tempfile_in(folder)?;
        Self::take(lock.keep()?.1.with_extension("txt"))
    }

    pub fn discard(self) -> io::Result<()> {
        let removed = fs::remove_file(&self.path);
        let _ = fs::remove_file(self.path.with_extension("lock"));
        removed
    }
}

impl Draft {
    fn write(self, path: &Path) -> io::Result<()> {
        let about = About {
            name: self.name,
            // JSON has no way to write a path that is not Unicode.
            original: self.original.filter(|original| original.path.to_str().is_some()),
            place: self.place.map(|place| (place.moves, place.nth)),
        };
        let mut file = AtomicFile::private(path)?;
        writeln!(file, "{HEADING}\n{}", serde_json::to_string(&about)?)?;
        let format = Format::standard(self.record.header().game);
        let bytes = format.write(&self.record, &mut Writing::default());
        file.write_all(&bytes.map_err(|fault| io::Error::other(fault.message))?)?;
        file.commit()
    }

    fn read(path: &Path) -> io::Result<Self> {
        let text = fs::read_to_string(path)?;
        let parts =
            text.strip_prefix(HEADING).and_then(|rest| rest.strip_prefix('\n')?.split_once('\n'));
        let (about, record) =
            parts.ok_or_else(|| io::Error::other(format!("it does not start with {HEADING:?}")))?;
        let About { name, original, place } = serde_json::from_str(about)?;
        let read = Snippet::new(record.to_owned()).and_then(|text| text.read(0));
        let (record, _) = read.map_err(|fault| io::Error::other(fault.message))?;
        Ok(Self { record, name, original, place: place.map(|(moves, nth)| Place { moves, nth }) })
    }
}
