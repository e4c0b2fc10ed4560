//! Saves one record, wherever it came from.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::explain::explained;
use super::{Original, Shelf, Target};
use crate::format::{Format, Writing};
use crate::record::AnyRecord;
use crate::source::AtomicFile;

#[derive(Clone)]
pub enum SaveTo {
    Shelf(Shelf),
    /// A file that does not exist yet, in the format that its name gives. A folder is filled as
    /// the shelf is.
    NewFile(PathBuf),
    Over(Original),
}

pub struct Saved {
    /// Where the record is now, so that it can be saved there again.
    pub original: Original,
    /// False if the format that was chosen lost what the game's standard one might have kept.
    pub is_whole: bool,
}

/// A record as the bytes of a file.
pub(super) struct Written {
    pub format: &'static Format,
    pub extension: &'static str,
    pub bytes: Vec<u8>,
    pub losses: Vec<String>,
}

impl SaveTo {
    /// `name` serves for a record that has neither players nor a title. An error names the file.
    pub fn save(self, record: &AnyRecord, name: &str) -> Result<Saved, String> {
        let standard = Target::standard(record.header().game);
        let whole = |original| Saved { original, is_whole: true };
        match self {
            Self::Shelf(mut shelf) => shelf.put(record, name).map(|(original, _)| whole(original)),
            Self::Over(original) => original.replace(record).map(whole),
            Self::NewFile(path)
                if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) =>
            {
                Self::Shelf(Shelf::at(path)).save(record, name)
            }
            Self::NewFile(mut path) => {
                let target = target_for(&path, record)?;
                if path.extension().is_none() {
                    path.set_extension(target.extension());
                }
                let written = Written::of(record, target)?;
                let original = written.create(&path).map_err(|error| explained(&path, error))?;
                Ok(Saved {
                    original,
                    is_whole: written.losses.is_empty() || target.id() == standard.id(),
                })
            }
        }
    }
}

/// Only xiangqi has a format called .txt, but any record may be saved under that name.
fn target_for(path: &Path, record: &AnyRecord) -> Result<Target, String> {
    let (game, standard) = (record.header().game, Target::standard(record.header().game));
    match Target::named_by(path) {
        Ok(Some(target @ Target::Format(..))) if target.serves(game) => Ok(target),
        Ok(None) => Ok(standard),
        Ok(Some(target)) if target.extension() == "txt" => Ok(standard),
        _ => Err(format!(
            "{}: kifu cannot save a {} record in that format. Try .{}",
            path.display(),
            game.id(),
            standard.extension()
        )),
    }
}

impl Written {
    pub fn of(record: &AnyRecord, target: Target) -> Result<Self, String> {
        let Target::Format(format, writer) = target else {
            return Err(format!("a record cannot be saved as {}", target.name()));
        };
        let mut writing = Writing::default();
        let bytes = format.write(record, &mut writing).map_err(|fault| fault.message)?;
        Ok(Self { format, extension: writer.extension, bytes, losses: writing.losses })
    }

    pub fn standard(record: &AnyRecord) -> Result<Self, String> {
        Self::of(record, Target::standard(record.header().game))
    }

    /// Never replaces anything.
    pub fn create(&self, path: &Path) -> io::Result<Original> {
        if path.symlink_metadata().is_ok() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        let mut file = AtomicFile::create(path, false)?;
        file.write_all(&self.bytes)?;
        file.sync()?;
        file.commit()?;
        Original::of_whole_file(path, self)
    }
}
