//! Adds records to the shelf, each converted to its game's standard format.

use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;
use std::sync::Arc;

use super::written::Written;
use crate::format::Overrides;
use crate::home::Shelf;
use crate::library::{Collection, Found, Passes, sweep};
use crate::record::{AnyRecord, FileError};
use crate::source::Source;
use crate::text::count;

/// Hears how many records are done, and can stop the adding.
type Follow<'a> = &'a dyn Fn(usize) -> ControlFlow<()>;

/// What has come of adding records.
#[derive(Default)]
pub struct Added {
    new: usize,
    known: usize,
    /// What went wrong or was lost.
    pub faults: Vec<FileError>,
}

impl Added {
    /// `name` serves for a record that has neither players nor a title.
    pub fn records(mut shelf: Shelf, records: &[AnyRecord], name: &str, follow: Follow) -> Self {
        let mut added = Self::default();
        let _ = records.iter().try_for_each(|it| added.add(&mut shelf, it, name, follow));
        added
    }

    /// Adds every record of a file, a folder, an archive or a URL.
    pub fn from_path(mut shelf: Shelf, path: &Path, follow: Follow) -> Self {
        let (mut added, own) = (Self::default(), Shelf::at(shelf.folder.clone()));
        let collection = Collection::new(&[path.to_owned()], Overrides::default(), Passes::One);
        if let Some(fault) = collection.roots.iter().find_map(|root| root.fault()) {
            return Self { faults: vec![FileError::new(path, fault)], ..added };
        }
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
                Ok(record) => added.add(&mut shelf, &record, &source.file_name(), follow),
                Err(fault) => {
                    added.faults.push(FileError::new(&*source.name(), fault));
                    Continue(())
                }
            })
        });
        added
    }

    /// A shelf that cannot be written to ends the adding.
    fn add(
        &mut self,
        shelf: &mut Shelf,
        record: &AnyRecord,
        name: &str,
        follow: Follow,
    ) -> ControlFlow<()> {
        follow(self.new + self.known)?;
        let name = Shelf::name_for(record.header(), name);
        match Written::standard(record).and_then(|written| written.shelve(shelf, &name)) {
            Ok((_, false)) => self.known += 1,
            Ok((original, true)) => {
                self.new += 1;
                let note = format!("saved without {}", original.losses.join(", "));
                let is_lossy = !original.losses.is_empty();
                self.faults.extend(is_lossy.then(|| FileError::saying(original.path, note)));
            }
            Err(error) => {
                self.faults.push(error);
                return Break(());
            }
        }
        Continue(())
    }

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
