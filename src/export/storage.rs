//! The last step of each change to a person's files. A club has a [`Storage`] of its own for a
//! member, which keeps to their quota and takes their shares along.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::home::{Access, Home};
use crate::source::{FileId, draft_in};

pub type Commit<'a> = Box<dyn FnOnce() -> io::Result<()> + 'a>;

pub trait Storage: Send + Sync {
    fn home(&self) -> Home;

    fn access(&self) -> Access;

    /// `commit` gives the file, which may be new, the contents of `draft`.
    fn put(&self, path: &Path, draft: &Path, commit: Commit) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// It replaces nothing, and makes the folders that it needs.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Fails unless the person may change this file.
    fn allow(&self, path: &Path) -> io::Result<()> {
        let allowed = self.access().allow_replacing(path, &self.home());
        allowed.map_err(|why| io::Error::other(why.fault.message))
    }
}

/// That of whoever started kifu.
pub struct OwnStorage(pub Home);

impl Storage for OwnStorage {
    fn home(&self) -> Home {
        self.0.clone()
    }

    fn access(&self) -> Access {
        Access::Owner
    }

    fn put(&self, _: &Path, _: &Path, commit: Commit) -> io::Result<()> {
        commit()
    }

    /// A file of the shelf goes to the system's trash, if there is one.
    fn remove(&self, path: &Path) -> io::Result<()> {
        let is_shelved = self.0.shelf().is_ok_and(|shelf| shelf.holds(path));
        if is_shelved && trash::delete(path).is_ok() { Ok(()) } else { fs::remove_file(path) }
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        if is_in_the_way(to, from) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let folder = to.parent().unwrap_or(to);
        fs::create_dir_all(folder)?;
        match fs::rename(from, to) {
            Err(error) if error.kind() == ErrorKind::CrossesDevices => {}
            done => return done,
        }
        let (mut copy, draft) = draft_in(folder, true)?;
        let found = from.metadata()?;
        io::copy(&mut File::open(from)?, &mut copy)?;
        copy.set_permissions(found.permissions())?;
        copy.set_modified(found.modified()?)?;
        copy.sync_all()?;
        draft.persist_noclobber(to)?;
        fs::remove_file(from).inspect_err(|_| _ = fs::remove_file(to))
    }
}

/// Where names have no case, a file is not in the way of its own name in capitals.
pub fn is_in_the_way(to: &Path, from: &Path) -> bool {
    let is_respelling =
        to.as_os_str().eq_ignore_ascii_case(from) && FileId::at(to) == FileId::at(from);
    to.symlink_metadata().is_ok() && !is_respelling
}
