//! Lets one member, or all, read a file of another's shelf.

use std::path::PathBuf;

use rusqlite::Connection;

use super::database::Sql;
use super::error::require;
use super::presence::Effort;
use super::{Club, ClubError, Member, MemberId, News, NoticeKind, Place, Result, Talk, name};

/// A file that a member may read.
pub struct SharedFile {
    pub owner: String,
    pub shelf: PathBuf,
    /// From the shelf.
    pub path: String,
    /// From the place that was asked about.
    pub below: String,
}

impl Member {
    /// Without a reader it is shared with all, and the room is told.
    pub fn share(&self, place: &Place, reader: Option<&Member>) -> Result<()> {
        self.spend(Effort::Speech)?;
        let reader_id = reader.map(|reader| reader.id);
        self.with_files(|_| {
            let path = own_record(place)?;
            require(self.item(place)?.is_file(), || {
                format!("{place} is a folder: share its files one by one")
            })?;
            self.write(|db| {
                reader.map_or(Ok(()), |reader| self.check_reach(db, reader))?;
                let sql = "INSERT OR IGNORE INTO shares (owner, path, reader) VALUES (?, ?, ?)";
                if db.run(sql, (self.id, path, reader_id))? > 0 {
                    self.notify(db, reader_id, NoticeKind::Share, Some(db.last_insert_rowid()))?;
                    let news = format!("shared \"{path}\" with everyone");
                    reader.is_none().then(|| self.post(db, &Talk::Room, &news)).transpose()?;
                }
                Ok(())
            })
        })?;
        match reader_id {
            Some(reader) => self.club.tell(&[reader], &[News::Inbox, News::Shares]),
            None => self.club.tell_all(&[News::Inbox, News::Shares, News::Messages]),
        }
        Ok(())
    }

    /// Ends all its shares.
    pub fn unshare(&self, place: &Place) -> Result<()> {
        let path = own_record(place)?;
        self.item(place)?;
        let sql = "DELETE FROM shares WHERE owner = ? AND path = ?";
        self.change_shares(|db| db.run(sql, (self.id, path)))
    }

    /// `change` gives the number of shares that it has changed.
    pub(super) fn change_shares(
        &self,
        change: impl FnOnce(&Connection) -> Result<usize>,
    ) -> Result<()> {
        if self.write(change)? > 0 {
            self.club.tell_all(&[News::Inbox, News::Shares]);
        }
        Ok(())
    }

    /// Whom a file is shared with. `None` is everyone.
    pub fn readers(&self, place: &Place) -> Result<Vec<Option<String>>> {
        let sql = "SELECT name FROM shares LEFT JOIN members ON members.id = reader
            WHERE owner = ? AND path = ? ORDER BY folded";
        let readers = self.club.read(|db| db.all(sql, (self.id, own_record(place)?)))?;
        Ok(readers.into_iter().map(|(name,)| name).collect())
    }

    /// The files at or under a path from `shared/`.
    pub(super) fn shared_under(&self, rest: &str) -> Result<Vec<SharedFile>> {
        let (owner, inside) = rest.split_once('/').unwrap_or((rest, ""));
        let sql = "SELECT DISTINCT owner, name, path FROM shares JOIN members ON members.id = owner
            WHERE (reader = ?1 OR reader IS NULL) AND owner != ?1 AND NOT is_banned
                AND owner NOT IN (SELECT other FROM walls WHERE member = ?1)
                AND (?2 IS NULL OR folded = ?2)
                AND (?3 = '' OR path = ?3 OR substr(path, 1, length(?3) + 1) = ?3 || '/')
            ORDER BY folded, path";
        let folded = (!rest.is_empty()).then(|| name::folded(owner));
        let file = |(id, owner, path): (MemberId, String, String)| {
            let below = match rest {
                "" => format!("{owner}/{path}"),
                _ => path[inside.len()..].trim_start_matches('/').to_owned(),
            };
            Ok(SharedFile { owner, shelf: self.club.shelf_folder(id)?, path, below })
        };
        self.club.read(|db| db.all(sql, (self.id, folded, inside)))?.into_iter().map(file).collect()
    }
}

impl Club {
    /// A kill in the middle of a rename leaves a share that would open the next file of that name.
    pub(super) fn drop_shares_of_missing_files(&self) -> Result<()> {
        self.write(|db| {
            for (id, owner, path) in
                db.all::<(i64, _, String)>("SELECT id, owner, path FROM shares", [])?
            {
                if matches!(self.shelf_folder(owner)?.join(path).try_exists(), Ok(false)) {
                    db.run("DELETE FROM shares WHERE id = ?", [id])?;
                }
            }
            Ok(())
        })
    }
}

fn own_record(place: &Place) -> Result<&str> {
    place
        .own()
        .map_err(|_| ClubError::Refused(format!("{place}: only a file in mine/ can be shared")))
}
