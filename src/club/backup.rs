//! Writes the whole club, as of one moment, into a tar file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use walkdir::WalkDir;

use super::{Club, DATABASE, HOMES, HOST_KEY};
use crate::home::UNDO;
use crate::record::FileError;
use crate::source::{AtomicFile, draft_in, is_hidden, locked};

/// kifu passes over what is hidden, so a backup that lands in the library shows nobody's records.
const TOP: &str = ".club";

impl Club {
    /// Only the user may read the file, and it replaces nothing but another backup.
    pub fn back_up(&self, to: &Path) -> Result<(), FileError> {
        if to.is_dir() || to.metadata().is_ok_and(|found| found.len() > 0) && !is_backup(to) {
            return Err(FileError::saying(to, "it exists, and is no backup of a club"));
        }
        let write = || {
            let mut archive = tar::Builder::new(AtomicFile::private(to)?);
            self.add_to(&mut archive)?;
            let mut file = archive.into_inner()?;
            if to.is_file() || !to.exists() {
                file.sync()?
            } else {
                file.flush()?
            }
            file.commit()
        };
        write().map_err(|error| FileError::new(to, error))
    }

    fn add_to(&self, archive: &mut tar::Builder<AtomicFile>) -> io::Result<()> {
        // The shares in the database must name the files in the homes.
        let shelves = self.files_lock()?;
        shelves.lock()?;
        let copy = draft_in(self.folder(), true)?.1;
        let copied = locked(&self.0.database).backup(rusqlite::MAIN_DB, &copy, None::<fn(_)>);
        copied.map_err(io::Error::other)?;
        archive.append_file(Path::new(TOP).join(DATABASE), &mut File::open(&copy)?)?;
        let tops = [HOST_KEY, HOMES].map(|name| self.folder().join(name));
        for entry in tops.iter().filter(|top| top.exists()).flat_map(WalkDir::new) {
            let path = entry.map_err(io::Error::other)?.into_path();
            let name = Path::new(TOP).join(path.strip_prefix(self.folder()).unwrap_or(&path));
            // A file is only ever replaced whole, so one that is open does not change. A recovery
            // copy may be gone by now.
            match fs::metadata(&path)
                .and_then(|it| it.is_file().then(|| File::open(&path)).transpose())
            {
                // A journal grows as it is written, and knows files by where they lie now.
                _ if is_hidden(&path) || name.iter().nth(3) == Some(UNDO.as_ref()) => {}
                Ok(Some(mut file)) => archive.append_file(name, &mut file)?,
                Ok(None) => archive.append_dir(name, &path)?,
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

fn is_backup(path: &Path) -> bool {
    let first = || {
        let mut archive = tar::Archive::new(File::open(path).ok()?);
        Some(archive.entries().ok()?.next()?.ok()?.path().ok()?.into_owned())
    };
    first() == Some(Path::new(TOP).join(DATABASE))
}
