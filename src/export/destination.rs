//! Where converted records go: the console, one file, or a mirrored folder.

use std::collections::HashSet;
use std::path::PathBuf;

use super::mirror::Mirror;
use super::plan::OutputFile;
use super::stream::Stream;
use super::target::{extension_of, names_folder};
use super::{Appending, Console, Conversion, Converted, ExportError, Plan, Report};
use crate::library::Collection;
use crate::record::FileError;
use crate::source::Source;
use crate::text::count;

pub struct Destination<'a> {
    context: Context<'a>,
    place: Place,
}

/// What every kind of place needs to open and commit its files.
pub struct Context<'a> {
    pub plan: Plan,
    pub conversion: &'a Conversion,
    /// The streams of which something could not be read.
    pub faulty: HashSet<Source>,
}

enum Place {
    Console(Stream),
    /// `-o` names nothing that exists. It becomes a folder if the input turns out to be one.
    Undecided(Mirror),
    /// The file is made when the first record arrives.
    File(PathBuf, Option<OutputFile>),
    Folder(Mirror),
    End(Box<Appending>),
}

impl<'a> Destination<'a> {
    pub fn new(
        plan: Plan,
        onto: Option<Appending>,
        conversion: &'a Conversion,
        collection: &Collection,
    ) -> Self {
        let roots = Vec::from_iter(collection.roots.iter().map(|root| root.path.clone()));
        let has_many_files = roots.len() > 1 || roots.iter().any(|root| root.is_dir());
        let place = match plan.out.clone() {
            _ if let Some(file) = onto => Place::End(file.into()),
            None => Place::Console(Stream::default()),
            Some(path) if names_folder(&path) => Place::Folder(Mirror::new(path, roots)),
            Some(path) if path.exists() || extension_of(&path).is_some() => Place::File(path, None),
            Some(path) if has_many_files => Place::Folder(Mirror::new(path, roots)),
            Some(path) => Place::Undecided(Mirror::new(path, roots)),
        };
        Self { context: Context { plan, conversion, faulty: HashSet::new() }, place }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.place, Place::Folder(_) | Place::Undecided(_))
    }

    /// No file is replaced with the records of a stream that has a fault.
    pub fn note_fault(&mut self, source: &Source) {
        self.context.faulty.insert(source.clone());
    }

    pub fn write(
        &mut self,
        record: &Converted,
        console: &mut impl Console,
    ) -> Result<(), ExportError> {
        if record.is_cut_short {
            self.note_fault(&record.source);
        }
        match &mut self.place {
            Place::Console(stream) => stream.print(record, console),
            Place::End(file) => Ok(file.add(&record.bytes)?),
            Place::Undecided(mirror) => {
                let mirror = std::mem::take(mirror);
                self.place = match record.source.is_named() {
                    true => Place::File(mirror.folder, None),
                    false => Place::Folder(mirror),
                };
                self.write(record, console)
            }
            Place::File(path, Some(file)) => {
                let advice = "choose fewer, or name a folder, ending in /";
                match file.target().cannot_take(record.target) {
                    Some(reason) => {
                        Err(FileError::saying(&*path, format!("{reason}: {advice}")).into())
                    }
                    None => Ok(file.add(record)?),
                }
            }
            Place::File(path, file) => {
                *file = Some(self.context.plan.open(path, record, console)?);
                Ok(())
            }
            Place::Folder(mirror) => {
                mirror.write(record, &mut self.context, console);
                Ok(())
            }
        }
    }

    /// Tells the report what was written where.
    pub fn finish(
        self,
        report: &mut Report,
        console: &mut impl Console,
    ) -> Result<(), ExportError> {
        let Self { mut context, place } = self;
        report.written = match place {
            Place::End(file) => {
                report.appended = Some(file.finish());
                None
            }
            Place::Folder(mirror) => Some(mirror.finish(&mut context, console)),
            Place::File(path, Some(file)) => {
                let (records, is_read) = (count(file.records, "record"), context.faulty.is_empty());
                context.plan.commit(file, is_read, context.conversion)?;
                Some(format!("{records} to {}", path.display()))
            }
            Place::Console(stream) => stream.finish(console).map(|()| None)?,
            _ => None,
        };
        Ok(())
    }
}
