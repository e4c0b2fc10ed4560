//! The user's own folder of records: a file for each, in its game's standard format.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::Original;
use super::explain::explained;
use super::written::Written;
use crate::format::Overrides;
use crate::library::{Collection, Found, Passes, sweep};
use crate::record::{AnyRecord, Header};
use crate::source::Source;
use crate::text::{self, count};

/// In bytes. File systems allow 255.
const LONGEST_NAME: usize = 120;

#[derive(Clone)]
pub struct Shelf {
    pub folder: PathBuf,
    /// How many files with each name are known to exist.
    taken: HashMap<String, usize>,
}

/// What came of adding records.
#[derive(Default)]
pub struct Added {
    new: usize,
    known: usize,
    /// What went wrong or was lost.
    pub messages: Vec<String>,
}

impl Shelf {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder, taken: HashMap::new() }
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
        let name = text::printable(&format!("{date}{}", title.as_deref().unwrap_or(&stem)))
            .replace('–', "-");
        let words = name.split(|c: char| c.is_whitespace() || r#"/\:*?"<>|"#.contains(c));
        let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
        match name[..name.floor_char_boundary(LONGEST_NAME)].trim_matches(['.', ' ']) {
            "" => "record".to_owned(),
            name => name.to_owned(),
        }
    }

    /// Also says whether the file is new. One that holds the very same bytes is not made twice.
    pub(super) fn put(
        &mut self,
        record: &AnyRecord,
        fallback: &str,
    ) -> Result<(Original, bool), String> {
        self.put_written(&Written::standard(record)?, &Self::name_for(record.header(), fallback))
    }

    pub(super) fn put_written(
        &mut self,
        written: &Written,
        name: &str,
    ) -> Result<(Original, bool), String> {
        let taken = self.taken.entry(format!("{name}.{}", written.extension)).or_default();
        loop {
            *taken += 1;
            let number = if *taken > 1 { format!(" ({taken})") } else { String::new() };
            let path = self.folder.join(format!("{name}{number}.{}", written.extension));
            let made = match written.create(&path) {
                Err(error)
                    if error.kind() == io::ErrorKind::AlreadyExists
                        && path.symlink_metadata().is_ok() =>
                {
                    if !fs::read(&path).is_ok_and(|bytes| bytes == written.bytes) {
                        continue;
                    }
                    Original::of_whole_file(&path, written).map(|original| (original, false))
                }
                made => made.map(|original| (original, true)),
            };
            return made.map_err(|error| explained(&path, error));
        }
    }

    /// `follow` hears how many are done, and can stop it.
    pub fn add(
        mut self,
        records: &[AnyRecord],
        name: &str,
        follow: impl Fn(usize) -> ControlFlow<()>,
    ) -> Added {
        let mut added = Added::default();
        let _ = records.iter().enumerate().try_for_each(|(done, record)| {
            follow(done)?;
            self.add_one(record, name, &mut added)
        });
        added
    }

    /// Adds every record of a file, a folder, an archive or a URL.
    pub fn add_from(mut self, path: &Path, follow: impl Fn(usize) -> ControlFlow<()>) -> Added {
        let mut added = Added::default();
        let collection = Collection::new(&[path.to_owned()], Overrides::default(), Passes::One);
        if let Some(fault) = collection.roots.iter().find_map(|root| root.fault()) {
            return Added { messages: vec![fault.report(path.display())], ..added };
        }
        let own = self.clone();
        let read = |batch: &mut Vec<_>, source: &Arc<Source>, found: Found| {
            let record = match found {
                _ if own.holds(&source.origin.path) => return,
                Found::Record(_, raw) => raw.read(),
                Found::Fault(fault) => Err(fault),
            };
            batch.push((source.clone(), record));
        };
        let _ = sweep(&collection, read, |batch: Vec<_>| {
            batch.into_iter().try_for_each(|(source, record)| match record {
                Ok(record) => {
                    follow(added.new + added.known)?;
                    self.add_one(&record, &source.file_name(), &mut added)
                }
                Err(fault) => {
                    added.messages.push(fault.report(source.name()));
                    ControlFlow::Continue(())
                }
            })
        });
        added
    }

    /// A shelf that cannot be written to ends the adding.
    fn add_one(&mut self, record: &AnyRecord, name: &str, added: &mut Added) -> ControlFlow<()> {
        match self.put(record, name) {
            Ok((_, false)) => added.known += 1,
            Ok((Original { path, losses, .. }, true)) => {
                added.new += 1;
                let note = || format!("{}: saved without {}", path.display(), losses.join(", "));
                added.messages.extend((!losses.is_empty()).then(note));
            }
            Err(message) => {
                added.messages.push(message);
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    /// Moves a file to the system's trash.
    pub fn discard(path: &Path) -> Result<(), String> {
        trash::delete(path)
            .map_err(|error| format!("{}: it cannot go to the trash: {error}", path.display()))
    }
}

impl Added {
    pub fn summary(&self) -> String {
        let known = format!("{} already", count(self.known, "record"));
        match (self.new, self.known) {
            (0, 0) => "No record was added.".to_owned(),
            (0, _) => format!("Your shelf has the {known}."),
            (new, 0) => format!("Added {} to your shelf.", count(new, "record")),
            (new, _) => format!("Added {} to your shelf, which had {known}.", count(new, "record")),
        }
    }
}
