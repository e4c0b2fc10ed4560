//! Changes to a member's files: only on their shelf, within their quota, with the shares in step.

use std::fs;
use std::io;
use std::path::Path;

use super::{ClubError, Member, Place, Result};
use crate::export::{Commit, Storage};
use crate::home::{Access, Home, Quota};
use crate::record::Fault;

impl Member {
    /// The place of a path on their shelf.
    fn place_at(&self, path: &Path) -> Result<Place> {
        let shelf = self.club.shelf_folder(self.id)?;
        let spellings = [shelf.canonicalize().ok(), std::path::absolute(&shelf).ok(), Some(shelf)];
        let rest = spellings.iter().flatten().find_map(|shelf| path.strip_prefix(shelf).ok());
        let parts = rest.ok_or(ClubError::refused("only what is in mine/ can be changed"))?.iter();
        Place::parse(
            &parts.fold("mine".to_owned(), |place, part| format!("{place}/{}", part.display())),
        )
    }

    fn move_to(&self, from: &Path, to: &Path) -> Result<()> {
        let (old, new) = (self.place_at(from)?, self.place_at(to)?);
        let missing = Vec::from_iter(to.ancestors().skip(1).take_while(|folder| !folder.exists()));
        missing.iter().rev().try_for_each(|folder| self.make_folder(&self.place_at(folder)?))?;
        Member::rename(self, &old, &new)
    }

    fn put_file(&self, path: &Path, draft: &Path, commit: Commit) -> Result<()> {
        let place = self.place_at(path)?;
        self.with_files(|inspector| {
            let (path, old) = (self.new_path(&place)?, path.metadata().ok().map(|old| old.len()));
            let more = self.on_disk(draft.metadata())?.len().saturating_sub(old.unwrap_or(0));
            if more > 0 {
                self.reserve(&place, Quota { bytes: more, files: old.is_none().into() })?;
                let (bytes, shelf) =
                    (self.on_disk(fs::read(draft))?, self.club.shelf_folder(self.id)?);
                let checked = inspector.check(&bytes, &path, &shelf);
                checked.map_err(|fault| ClubError::Refused(fault.message))?;
            }
            commit().map_err(|error| ClubError::Refused(Fault::from(error).message))
        })
    }
}

impl Storage for Member {
    fn home(&self) -> Home {
        Member::home(self)
    }

    fn access(&self) -> Access {
        Access::Member
    }

    fn put(&self, path: &Path, draft: &Path, commit: Commit) -> io::Result<()> {
        self.put_file(path, draft, commit).map_err(io::Error::other)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.place_at(path).and_then(|place| self.delete(&place)).map_err(io::Error::other)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.move_to(from, to).map_err(io::Error::other)
    }
}
