//! New contents for a file of the user's, which keeps all else: its owner, group, permissions,
//! extended attributes and other names.
//!
//! The contents go to a draft first. That is renamed over the file if it can be made just like
//! it, and is otherwise copied into it behind a [backup](super::backup).

use std::fs::{File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::backup::write_in_place;
use crate::home::Home;
use crate::source::{Stamp, draft_in, make_private_folder};

/// Dropping it before [`Self::commit`] leaves the file as it was.
pub struct Replacement {
    path: PathBuf,
    /// The file as it was when it was read.
    stamp: Stamp,
    writer: Option<BufWriter<File>>,
    draft: TempPath,
    home: Home,
}

impl Replacement {
    pub fn begin(path: &Path, stamp: Stamp, home: &Home) -> io::Result<Self> {
        verify(path, stamp)?;
        // Replace the file that a link leads to, and not the link.
        let path = path.canonicalize()?;
        let (file, draft) = match draft_in(path.parent().unwrap_or(&path), true) {
            Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                let folder = home.backups_folder().map_err(io::Error::other)?;
                make_private_folder(&folder).and_then(|()| draft_in(&folder, true))?
            }
            made => made?,
        };
        Ok(Self { path, stamp, writer: Some(BufWriter::new(file)), draft, home: home.clone() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the new contents can be read back.
    pub fn draft(&mut self) -> io::Result<&Path> {
        self.flush().map(|()| &*self.draft)
    }

    /// Gives up its file descriptor, for when many wait to be committed.
    pub fn close(&mut self) -> io::Result<()> {
        self.flush().map(|()| self.writer = None)
    }

    /// Of two processes that replace one file, the second is refused.
    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        let open = |path: &Path| File::options().read(true).write(true).open(path);
        let (old, new) = (open(&self.path)?, open(&self.draft)?);
        // Any other error is that of a network file system without locks.
        if let Err(TryLockError::WouldBlock) = old.try_lock() {
            return Err(io::Error::other("the file is being changed by another program"));
        }
        verify(&self.path, self.stamp)?;
        let mut draft = self.draft;
        if draft.parent() == self.path.parent() && make_alike(&new, &old).is_ok() {
            // After a power cut, the old data must not have given way to an empty file.
            new.sync_all()?;
            match draft.persist(&self.path) {
                Ok(()) => return Ok(()),
                // A file that is mounted on its own cannot be renamed over.
                Err(failure) => draft = failure.path,
            }
        }
        let backups = self.home.backups_folder().map_err(io::Error::other)?;
        let written = write_in_place(&backups, &self.path, &old, &new);
        drop(draft);
        written
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.as_mut().ok_or(ErrorKind::BrokenPipe)?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.as_mut().map_or(Ok(()), Write::flush)
    }
}

pub(super) fn verify(path: &Path, read: Stamp) -> io::Result<()> {
    let now = Stamp::at(path)?;
    Err(io::Error::other(match () {
        _ if (now.size, now.modified) != (read.size, read.modified) => {
            "the file has changed since it was read"
        }
        // `chmod` cannot be told from a copy that kept the file's size and date.
        _ if now != read => "the file or its permissions have changed since it was read",
        _ if path.metadata()?.permissions().readonly() => "the file is read-only",
        _ => return Ok(()),
    }))
}

/// Fails if the new file could not stand for the old in every way.
#[cfg(unix)]
fn make_alike(new: &File, old: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    let (wanted, made) = (old.metadata()?, new.metadata()?);
    if wanted.nlink() > 1 {
        return Err(ErrorKind::TooManyLinks.into());
    }
    if (wanted.uid(), wanted.gid()) != (made.uid(), made.gid()) {
        fchown(new, Some(wanted.uid()), Some(wanted.gid()))?;
    }
    // Access lists are attributes too, and the draft may have inherited one from its folder.
    for name in [old, new].map(File::list_xattr).into_iter().flatten().flatten() {
        match (old.get_xattr(&name)?, new.get_xattr(&name)?) {
            (wanted, made) if wanted == made => {}
            (Some(value), _) => new.set_xattr(&name, &value)?,
            (None, _) => new.remove_xattr(&name)?,
        }
    }
    new.set_permissions(wanted.permissions())
}

/// Here the standard library can neither count a file's links nor copy its access list.
#[cfg(not(unix))]
fn make_alike(_: &File, _: &File) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
