//! A file on its way to a member's shelf. It appears whole, once it is known to be a record.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};

use tempfile::TempPath;

use super::error::require;
use super::{ClubError, Member, Place, Result};
use crate::home::Quota;
use crate::source::draft_in;

const LARGEST_UPLOAD: u64 = 16 << 20;

/// Dropping it leaves no trace.
pub struct Upload {
    member: Member,
    place: Place,
    file: File,
    draft: TempPath,
    /// After a write has failed, the rest must not be kept as if it were all.
    failure: Option<ClubError>,
}

impl Member {
    /// With `goes_on`, it starts as a copy of the file that is there.
    pub fn upload(&self, place: &Place, goes_on: bool) -> Result<Upload> {
        let path = self.new_path(place)?;
        require(!path.is_dir(), || format!("{place} is a folder"))?;
        let (mut file, draft) = self.on_disk(draft_in(&self.club.home_folder(self.id), true))?;
        if goes_on && let Ok(mut old) = File::open(path) {
            self.on_disk(io::copy(&mut old, &mut file))?;
        }
        Ok(Upload { member: self.clone(), place: place.clone(), file, draft, failure: None })
    }
}

impl Upload {
    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn write(&mut self, offset: u64, bytes: &[u8]) -> Result<()> {
        self.change(offset.saturating_add(bytes.len() as u64), |file| {
            file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(bytes))
        })
    }

    pub fn set_length(&mut self, length: u64) -> Result<()> {
        self.change(length, |file| file.set_len(length))
    }

    fn change(&mut self, end: u64, change: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)?;
        let is_small = require(end <= LARGEST_UPLOAD, || {
            format!(
                "{}: it is over the limit of {} MiB for an upload",
                self.place,
                LARGEST_UPLOAD >> 20
            )
        });
        let changed = is_small.and_then(|()| self.member.on_disk(change(&mut self.file)));
        changed.inspect_err(|error| self.failure = Some(error.clone()))
    }

    /// It replaces a file of the same name, whose shares then hold for it.
    pub fn finish(self) -> Result<()> {
        let Self { member, place, file, draft, failure } = self;
        failure.map_or(Ok(()), Err)?;
        member.with_files(|inspector| {
            let (path, bytes) = (member.new_path(&place)?, member.on_disk(fs::read(&draft))?);
            let old = path.metadata().ok().map(|old| old.len());
            let more = (bytes.len() as u64).saturating_sub(old.unwrap_or(0));
            member.reserve(&place, Quota { bytes: more, files: old.is_none().into() })?;
            inspector
                .check(&bytes, &path, &member.club.shelf_folder(member.id)?)
                .map_err(|fault| ClubError::Refused(fault.report(&place)))?;
            member.on_disk(file.sync_all().and_then(|()| Ok(draft.persist(&path)?)))?;
            // After a power cut, the folder must know of it too. Not every system can be asked.
            _ = path.parent().map(|folder| File::open(folder)?.sync_all());
            Ok(())
        })
    }
}
