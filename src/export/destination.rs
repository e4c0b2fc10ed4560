//! Where converted records go: standard output, one file, or a mirrored folder.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::explain::explained_with;
use super::mirror::Mirror;
use super::{Console, Converted, ExportError, Target};
use crate::format::{Format, Reader};
use crate::library::Collection;
use crate::source::AtomicFile;
use crate::text::count;

const ADVICE: &str = "Only `kifu convert --force` replaces it.";

pub enum Destination {
    Stdout {
        has_begun: bool,
    },
    /// `-o` names nothing that exists. It becomes a folder if the input turns out to be one.
    Undecided(Mirror),
    /// The file is made when the first record arrives.
    File {
        path: PathBuf,
        force: bool,
        file: Option<OutputFile>,
    },
    Folder(Mirror),
}

/// A file that records are being added to.
pub struct OutputFile {
    path: PathBuf,
    target: Target,
    records: usize,
    file: AtomicFile,
}

impl Destination {
    pub fn new(out: Option<PathBuf>, collection: &Collection, force: bool) -> Self {
        let Some(path) = out else { return Self::Stdout { has_begun: false } };
        let roots: Vec<_> = collection.roots.iter().map(|root| root.path.clone()).collect();
        let has_many_files = roots.len() > 1 || roots.iter().any(|root| root.is_dir());
        match () {
            _ if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) => {
                Self::Folder(Mirror::new(path, roots, force))
            }
            _ if path.exists() || !matches!(Target::named_by(&path), Ok(None)) => {
                Self::File { path, force, file: None }
            }
            _ if has_many_files => Self::Folder(Mirror::new(path, roots, force)),
            _ => Self::Undecided(Mirror::new(path, roots, force)),
        }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self, Self::Folder(_) | Self::Undecided(_))
    }

    /// The output folder as the walk of the input will meet it, if it will.
    pub fn folder_inside_input(&self) -> Option<PathBuf> {
        if let Self::Folder(mirror) = self { mirror.inside_input() } else { None }
    }

    pub fn write(
        &mut self,
        record: &Converted,
        console: &mut impl Console,
    ) -> Result<(), ExportError> {
        match self {
            Self::Stdout { has_begun } => {
                print(record, std::mem::replace(has_begun, true), console)
            }
            Self::Undecided(mirror) => {
                let mirror = std::mem::take(mirror);
                *self = match record.source.is_named() {
                    true => Self::File { path: mirror.folder, force: mirror.force, file: None },
                    false => Self::Folder(mirror),
                };
                self.write(record, console)
            }
            Self::File { path, file: Some(file), .. } if !file.can_take(record) => {
                let reason = match file.target.separator() {
                    None => format!("a {} file holds one record", file.target.name()),
                    Some(_) => format!(
                        "{} and {} cannot share a file",
                        file.target.name(),
                        record.target.name()
                    ),
                };
                Err(ExportError::Failed(format!(
                    "{}: {reason}: choose fewer, or name a folder, ending in /",
                    path.display()
                )))
            }
            Self::File { file: Some(file), .. } => file.add(record).map_err(ExportError::Failed),
            Self::File { path, force, file } => {
                *file =
                    Some(OutputFile::create(path, record, *force).map_err(ExportError::Failed)?);
                Ok(())
            }
            Self::Folder(mirror) => {
                mirror.write(record, console);
                Ok(())
            }
        }
    }

    /// Says what was written where.
    pub fn finish(self, console: &mut impl Console) -> Result<Option<String>, ExportError> {
        Ok(match self {
            Self::Folder(mirror) => Some(mirror.finish(console)),
            Self::File { path, file: Some(file), .. } => {
                let records = file.commit().map_err(ExportError::Failed)?;
                Some(format!("{} to {}", count(records, "record"), path.display()))
            }
            _ => None,
        })
    }
}

fn print(
    record: &Converted,
    has_begun: bool,
    console: &mut impl Console,
) -> Result<(), ExportError> {
    let is_binary =
        matches!(record.target, Target::Format(Format { reader: Reader::Binary(_), .. }, _));
    if is_binary && has_begun {
        return Err(ExportError::Failed(format!(
            "a {} file holds one record: name a folder with -o",
            record.target.name()
        )));
    }
    if has_begun {
        console.print(record.target.separator().unwrap_or("\n").as_bytes(), false)?;
    }
    Ok(console.print(&record.bytes, is_binary)?)
}

/// Its errors are messages that name the file.
impl OutputFile {
    pub fn create(path: &Path, first: &Converted, force: bool) -> Result<Self, String> {
        let mut file =
            AtomicFile::create(path, force).map_err(|error| explained_with(path, error, ADVICE))?;
        file.write_all(&first.bytes).map_err(|error| explained_with(path, error, ADVICE))?;
        Ok(Self { path: path.to_owned(), target: first.target, records: 1, file })
    }

    fn can_take(&self, record: &Converted) -> bool {
        self.target.id() == record.target.id() && self.target.separator().is_some()
    }

    pub fn add(&mut self, record: &Converted) -> Result<(), String> {
        self.records += 1;
        let parts = [self.target.separator().unwrap_or_default().as_bytes(), &record.bytes];
        parts
            .into_iter()
            .try_for_each(|part| self.file.write_all(part))
            .map_err(|error| explained_with(&self.path, error, ADVICE))
    }

    /// Returns the number of records.
    pub fn commit(self) -> Result<usize, String> {
        self.file
            .commit()
            .map(|()| self.records)
            .map_err(|error| explained_with(&self.path, error, ADVICE))
    }
}
