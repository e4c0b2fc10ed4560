//! The shelf: a person's own folder of records, with a file for each, named after its date and
//! players: `1846-09-11 Shusaku - Gennan.sgf`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::Quota;
use crate::record::{FileError, Header};
use crate::source::AtomicFile;
use crate::text;

/// In bytes. File systems allow 255.
const LONGEST_NAME: usize = 120;

pub struct Shelf {
    pub folder: PathBuf,
    pub(super) quota: Option<Quota>,
    /// What is left of it, once that has been asked.
    room: Option<Quota>,
    /// How many files with each name are known to exist.
    taken: HashMap<String, usize>,
}

impl Shelf {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder, quota: None, room: None, taken: HashMap::new() }
    }

    /// Fails if the quota has no room for so much more.
    pub fn reserve(&mut self, needed: Quota) -> Result<(), FileError> {
        let Some(quota) = self.quota else { return Ok(()) };
        let room = self.room.unwrap_or_else(|| quota.left_in(&self.folder));
        self.room = Some(room.less(needed).ok_or_else(|| FileError::new("", quota.refusal()))?);
        Ok(())
    }

    /// Makes its folder if need be, so that an empty shelf opens like any other.
    pub fn make(self) -> Result<PathBuf, FileError> {
        fs::create_dir_all(&self.folder).map_err(|error| FileError::new(&self.folder, error))?;
        Ok(self.folder)
    }

    pub fn holds(&self, path: &Path) -> bool {
        let real = path.canonicalize().ok().zip(self.folder.canonicalize().ok());
        real.is_some_and(|(path, folder)| path.starts_with(folder))
    }

    /// The name that a record's file gets, but for its extension.
    pub fn name_for(header: &Header, fallback: &str) -> String {
        let stem = Path::new(fallback).file_stem().unwrap_or_default().to_string_lossy();
        let title = header.pairing().or(header.headline().map(str::to_owned));
        let date = header.date().map(|date| format!("{date} ")).unwrap_or_default();
        Self::file_name(&format!("{date}{}", title.as_deref().unwrap_or(&stem)))
    }

    /// The words as a name that any file system takes.
    pub fn file_name(words: &str) -> String {
        let name = text::printable(words).replace('–', "-");
        let words = name.split(|c: char| c.is_whitespace() || r#"/\:*?"<>|"#.contains(c));
        let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
        match name[..name.floor_char_boundary(LONGEST_NAME)].trim_matches(['.', ' ']) {
            "" => "record".to_owned(),
            name => name.to_owned(),
        }
    }

    /// Makes a file, with a number after its name if that is taken. Also says whether the file is
    /// new: one that holds the very same bytes is not made twice.
    pub fn put(
        &mut self,
        name: &str,
        extension: &str,
        bytes: &[u8],
    ) -> Result<(PathBuf, bool), FileError> {
        self.reserve(Quota { bytes: bytes.len() as u64, files: 1 })?;
        let taken = self.taken.entry(format!("{name}.{extension}")).or_default();
        loop {
            *taken += 1;
            let number = if *taken > 1 { format!(" ({taken})") } else { String::new() };
            let path = self.folder.join(format!("{name}{number}.{extension}"));
            let is_taken = |error: &io::Error| {
                error.kind() == io::ErrorKind::AlreadyExists && path.symlink_metadata().is_ok()
            };
            match AtomicFile::write_new(&path, bytes) {
                Ok(()) => return Ok((path, true)),
                Err(error) if !is_taken(&error) => return Err(FileError::new(path, error)),
                Err(_) if fs::read(&path).is_ok_and(|held| held == bytes) => {
                    return Ok((path, false));
                }
                Err(_) => {}
            }
        }
    }
}
