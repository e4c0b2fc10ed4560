//! Writes a file so that it appears whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use tempfile::TempPath;

const DRAFT_PREFIX: &str = ".kifu-draft-";
/// How long an empty draft is spared, since its writer may be about to lock it.
const GRACE: Duration = Duration::from_secs(60);

/// Dropping it before [`Self::commit`] leaves no trace. What a killed process leaves is removed
/// by the next one that writes in the folder.
pub struct AtomicFile {
    writer: BufWriter<File>,
    /// `None` for a device or a pipe, which is written directly.
    draft: Option<TempPath>,
    path: PathBuf,
    may_replace: bool,
}

impl AtomicFile {
    /// Makes the file's folder too. It is for new files and kifu's own: a file of the user's is
    /// replaced through `export`, which keeps its owner and its links.
    pub fn create(path: &Path, may_replace: bool) -> io::Result<Self> {
        Self::open(path, may_replace, false)
    }

    /// As [`Self::create`], for a file that only the user may read.
    pub fn private(path: &Path) -> io::Result<Self> {
        Self::open(path, true, true)
    }

    /// Makes a file that is on the disk when this returns. Not even a broken link is replaced.
    pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
        if path.symlink_metadata().is_ok() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        let mut file = Self::create(path, false)?;
        file.write_all(bytes)?;
        file.sync()?;
        file.commit()
    }

    fn open(path: &Path, may_replace: bool, is_private: bool) -> io::Result<Self> {
        let existing = path.metadata().ok();
        let (file, draft, path) = match &existing {
            Some(found) if !found.is_file() => {
                (File::options().write(true).open(path)?, None, path.to_owned())
            }
            Some(_) if !may_replace => return Err(io::ErrorKind::AlreadyExists.into()),
            _ => {
                // Replace the file that a link leads to, and not the link.
                let path = if existing.is_some() {
                    path.canonicalize()?
                } else {
                    std::path::absolute(path)?
                };
                let (file, draft) = draft_in(path.parent().unwrap_or(&path), is_private)?;
                let old = existing.filter(|_| !is_private);
                old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
                (file, Some(draft), path)
            }
        };
        Ok(Self { writer: BufWriter::new(file), draft, path, may_replace })
    }

    /// Waits until the disk has what was written, for data that cannot be made again.
    pub fn sync(&mut self) -> io::Result<()> {
        self.writer.flush()?;
        self.writer.get_ref().sync_all()
    }

    /// For a cache, which is checked whenever it is read, and so need not wait for the disk.
    pub fn commit_cache(mut self) -> io::Result<()> {
        self.writer.flush()?;
        // Renaming over a file also makes ext4 write the new one out at once.
        if self.draft.is_some() {
            _ = fs::remove_file(&self.path);
        }
        self.commit()
    }

    pub fn commit(self) -> io::Result<()> {
        let file = self.writer.into_inner()?;
        match self.draft {
            None => {}
            Some(draft) if self.may_replace => {
                // After a power cut, the old data must not have given way to an empty file.
                if self.path.exists() {
                    file.sync_all()?;
                }
                draft.persist(&self.path)?;
            }
            Some(draft) => draft.persist_noclobber(&self.path)?,
        }
        Ok(())
    }
}

/// A hidden file in the folder, which is made if need be. Dropping the path removes it.
#[cfg_attr(not(unix), expect(unused_variables, reason = "the folder decides who may read"))]
pub fn draft_in(folder: &Path, is_private: bool) -> io::Result<(File, TempPath)> {
    fs::create_dir_all(folder)?;
    remove_abandoned_drafts(folder);
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_private { 0o600 } else { 0o666 });
    let made = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |it| options.open(it));
    let (file, draft) = made?.into_parts();
    // Some network file systems have no locks. There, no draft is ever removed.
    _ = file.lock();
    Ok((file, draft))
}

/// Makes the folder if need be, and closes it to other users.
pub fn make_private_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    // A file system without permissions refuses this.
    #[cfg(unix)]
    let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    Ok(())
}

/// A draft is locked for as long as its writer lives. Each folder is looked through once.
fn remove_abandoned_drafts(folder: &Path) {
    static TIDIED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !TIDIED.lock().is_ok_and(|mut tidied| tidied.insert(folder.to_owned())) {
        return;
    }
    let is_abandoned = |entry: &fs::DirEntry| -> io::Result<bool> {
        let found = entry.metadata()?;
        let is_begun = found.len() > 0 || found.modified()?.elapsed().is_ok_and(|age| age > GRACE);
        Ok(found.is_file() && is_begun && File::open(entry.path())?.try_lock_shared().is_ok())
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = entry.file_name().as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes());
        if is_draft && is_abandoned(&entry).unwrap_or(false) {
            _ = fs::remove_file(entry.path());
        }
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_whole_until_the_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.sgf");
        fs::write(&path, "old").unwrap();
        assert!(AtomicFile::create(&path, false).is_err());
        for (commits, contents) in [(false, "old"), (true, "new")] {
            let mut file = AtomicFile::create(&path, true).unwrap();
            file.write_all(b"new").and_then(|()| file.flush()).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), "old");
            if commits {
                file.commit().unwrap()
            } else {
                drop(file)
            }
            assert_eq!(fs::read_to_string(&path).unwrap(), contents);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }

    #[test]
    fn writers_that_may_replace_can_race_to_make_a_file() {
        let folder = tempfile::tempdir().unwrap();
        let together = std::sync::Barrier::new(2);
        let failures = || {
            let failed = |round: &u32| {
                let file = AtomicFile::create(&folder.path().join(round.to_string()), true);
                together.wait();
                file.and_then(AtomicFile::commit).is_err()
            };
            (0..200).filter(failed).count()
        };
        std::thread::scope(|scope| {
            let rival = scope.spawn(failures);
            assert_eq!(failures() + rival.join().unwrap(), 0);
        });
    }

    #[test]
    fn a_file_that_appears_meanwhile_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/a.sgf");
        let file = AtomicFile::create(&path, false).unwrap();
        fs::write(&path, "theirs").unwrap();
        assert_eq!(file.commit().unwrap_err().kind(), io::ErrorKind::AlreadyExists);
    }
}
