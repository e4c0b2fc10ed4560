//! Renaming and deleting on a member's shelf, with the shares kept in step.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::database::Sql;
use super::error::require;
use super::inspection::Inspector;
use super::{Club, ClubError, Member, Place, Result};
use crate::home::Quota;
use crate::source::locked;

/// In bytes. Together they keep a path within what any system allows.
const LONGEST_NAME: usize = 200;
const LONGEST_PATH: usize = 600;
/// A change waits for a backup so many times, for a tenth of a second each.
const WAITS: u32 = 100;

impl Club {
    /// A backup locks it alone, and each change of a shelf along with the others.
    pub(super) fn files_lock(&self) -> std::io::Result<File> {
        File::create(self.folder().join("files.lock"))
    }
}

impl Member {
    /// Changes their shelf, one change at a time and never during a backup.
    pub(super) fn with_files<T>(
        &self,
        change: impl FnOnce(&mut Inspector) -> Result<T>,
    ) -> Result<T> {
        let own = self.file_lock();
        let (mut inspector, all) = (locked(&own), self.club.files_lock()?);
        for _ in 0..WAITS {
            match all.try_lock_shared() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(100)),
                _ => return self.check_standing().and_then(|()| change(&mut inspector)),
            }
        }
        Err(ClubError::refused("the club is being backed up: try again in a minute"))
    }

    /// Where a file or a folder may be made.
    pub(super) fn new_path(&self, place: &Place) -> Result<PathBuf> {
        let rest = place.own()?;
        let name = rest.rsplit('/').next().unwrap_or_default();
        require(!name.starts_with('.'), || format!("{place}: a name cannot start with a dot"))?;
        // On a reader's Windows it would lead to another folder.
        require(!name.contains('\\'), || format!("{place}: a name cannot hold a backslash"))?;
        require(name.len() <= LONGEST_NAME && rest.len() <= LONGEST_PATH, || {
            format!("a name has at most {LONGEST_NAME} bytes, and a path {LONGEST_PATH}")
        })?;
        let path = self.home().shelf()?.make()?.join(rest);
        if path.parent().is_some_and(Path::is_dir) { Ok(path) } else { Err(place.missing()) }
    }

    fn free_path(&self, place: &Place) -> Result<PathBuf> {
        let path = self.new_path(place)?;
        require(!path.exists(), || format!("there is a {place} already")).map(|()| path)
    }

    fn existing_path(&self, place: &Place) -> Result<PathBuf> {
        self.own_path(place.own()?)?.ok_or_else(|| place.missing())
    }

    pub(super) fn reserve(&self, place: &Place, needed: Quota) -> Result<()> {
        let reserved = self.home().shelf()?.reserve(needed);
        reserved.map_err(|why| ClubError::Refused(format!("{place}: {why}")))
    }

    pub fn make_folder(&self, place: &Place) -> Result<()> {
        self.with_files(|_| {
            let path = self.free_path(place)?;
            self.reserve(place, Quota { bytes: 0, files: 1 })?;
            self.on_disk(fs::create_dir(path))
        })
    }

    /// Nothing is replaced.
    pub fn rename(&self, from: &Place, to: &Place) -> Result<()> {
        self.with_files(|_| {
            let (old, new) = (self.existing_path(from)?, self.free_path(to)?);
            require(!new.starts_with(&old), || format!("{from} cannot be moved into itself"))?;
            let inside = walkdir::WalkDir::new(&old).into_iter().flatten();
            let deepest =
                inside.map(|entry| entry.path().as_os_str().len() - old.as_os_str().len()).max();
            require(to.own()?.len() + deepest.unwrap_or(0) <= LONGEST_PATH, || {
                format!("a path has at most {LONGEST_PATH} bytes")
            })?;
            self.on_disk(fs::rename(&old, &new))?;
            let sql = "UPDATE shares SET path = ?3 || substr(path, length(?2) + 1)
                WHERE owner = ?1 AND (path = ?2 OR substr(path, 1, length(?2) + 1) = ?2 || '/')";
            let followed = self.change_shares(|db| db.run(sql, (self.id, from.own()?, to.own()?)));
            followed.inspect_err(|_| _ = fs::rename(&new, &old))
        })
    }

    /// A file, or an empty folder. It goes to no trash.
    pub fn delete(&self, place: &Place) -> Result<()> {
        self.with_files(|_| {
            let path = self.existing_path(place)?;
            if path.is_dir() {
                require(self.items_in(place)?.is_empty(), || format!("{place} is not empty"))?;
                return self.on_disk(fs::remove_dir_all(path));
            }
            self.unshare(place)?;
            self.on_disk(fs::remove_file(path))
        })
    }

    pub(super) fn on_disk<T>(&self, done: std::io::Result<T>) -> Result<T> {
        self.club.logged(done.map_err(ClubError::from))
    }
}
