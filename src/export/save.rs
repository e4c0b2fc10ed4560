//! Saves one record, wherever it came from.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::target::{extension_of, names_folder};
use super::written::Written;
use super::{Appending, Storage, Target, explained};
use crate::format::Writing;
use crate::home::{Access, Shelf};
use crate::record::{AnyRecord, FileError};
use crate::source::{AtomicFile, Original, Stamp};

#[derive(Clone)]
pub enum SaveTo {
    Shelf,
    /// A file that does not exist yet, as it was typed, in the format that its name gives. A folder
    /// is filled as the shelf is.
    NewFile(String),
    Over(Original),
    /// The end of a file that exists, as it was typed.
    Onto(String),
}

pub struct Saved {
    /// Where the record is now, so that it can be saved there again.
    pub original: Original,
    /// False if the format that was chosen lost what the game's standard one might have kept.
    pub is_whole: bool,
    /// Why other programs may not read the file, or the save cannot be undone.
    pub caution: Option<&'static str>,
}

impl SaveTo {
    /// `name` serves for a record that has neither players nor a title.
    pub fn save(
        self,
        record: &AnyRecord,
        name: &str,
        storage: &dyn Storage,
    ) -> Result<Saved, FileError> {
        let (home, access) = (&storage.home(), storage.access());
        let whole = |original| Saved { original, is_whole: true, caution: None };
        let explain = |path: &Path, error| explained(path, error, "Choose another name.");
        let path = match self {
            Self::Shelf => return shelve(record, name, Written::standard(record)?, home.shelf()?),
            Self::Over(original) => {
                access.allow_replacing(&original.path, home)?;
                let replaced = original.replace(record, storage);
                let (new, is_kept) = replaced.map_err(|error| explain(&original.path, error))?;
                let caution = (!is_kept).then_some("The journal could not keep what it replaced");
                return Ok(Saved { caution, ..whole(new) });
            }
            Self::Onto(typed) => {
                return append(record, &access.own_path(&typed, Path::new(""), home)?, storage)
                    .map(whole);
            }
            Self::NewFile(typed) => access.path(&typed)?,
        };
        save_as(record, name, path, storage)
    }
}

fn shelve(
    record: &AnyRecord,
    name: &str,
    written: Written,
    mut shelf: Shelf,
) -> Result<Saved, FileError> {
    let (original, _) = written.shelve(&mut shelf, &Shelf::name_for(record.header(), name))?;
    Ok(Saved { original, is_whole: true, caution: written.caution })
}

/// As [`SaveTo::NewFile`], for a path that the person may write to.
pub fn save_as(
    record: &AnyRecord,
    name: &str,
    mut path: PathBuf,
    storage: &dyn Storage,
) -> Result<Saved, FileError> {
    let standard = Target::standard(record.header().game);
    if names_folder(&path) {
        let file = path.join("record").with_extension(standard.extension());
        return shelve(record, name, Written::for_file(record, standard, &file)?, Shelf::at(path));
    }
    let target = target_for(&path, record)?;
    if extension_of(&path).is_none() {
        path.add_extension(target.extension());
    }
    let written = Written::for_file(record, target, &path)?;
    save_new(&path, &written.bytes, storage)?;
    let is_whole = written.losses.is_empty() || target.id() == standard.id();
    let original = Original::of_whole_file(&path, &written)?;
    Ok(Saved { original, is_whole, caution: written.caution })
}

/// Makes a file, and replaces none.
pub fn save_new(path: &Path, bytes: &[u8], storage: &dyn Storage) -> Result<(), FileError> {
    let put = || {
        // A member's storage looks at the bytes before it lets them in.
        let mut draft = tempfile::NamedTempFile::new()?;
        draft.write_all(bytes)?;
        storage.put(path, draft.path(), Box::new(|| AtomicFile::write_new(path, bytes)))
    };
    let made = match storage.access() {
        Access::Owner => AtomicFile::write_new(path, bytes),
        Access::Member => put(),
    };
    made.map_err(|error| explained(path, error, "Choose another name."))
}

/// Nothing may be lost that a file of its own would keep.
pub fn append(
    record: &AnyRecord,
    path: &Path,
    storage: &dyn Storage,
) -> Result<Original, FileError> {
    let (game, failed) = (record.header().game, |error| FileError::new(path, error));
    let mut file = Appending::open(path, None, storage)?;
    file.check(game).map_err(|why| FileError::saying(path, why))?;
    let writing = Writing { encoding: Some(file.encoding), ..Writing::default() };
    let (written, usual) = (Written::of(record, file.target, writing)?, Written::standard(record)?);
    if let Some(loss) = written.losses.iter().find(|loss| !usual.losses.contains(loss)) {
        return Err(FileError::saying(path, format!("it cannot hold {loss}")));
    }
    file.add(&written.bytes).map_err(failed)?;
    let mut made = file.finish().make(storage, &|_| ControlFlow::Continue(()))?;
    let Some(location) = made.last else {
        return Err(made.failures.pop().unwrap_or(FileError::saying(path, "nothing was added")));
    };
    let (whole, stamp) =
        (std::path::absolute(path).map_err(failed)?, Stamp::at(path).map_err(failed)?);
    Ok(Original { losses: written.losses, ..Original::at(whole, stamp, location) })
}

/// Only xiangqi has a format called .txt, but any record may be saved under that name.
fn target_for(path: &Path, record: &AnyRecord) -> Result<Target, FileError> {
    let (game, standard) = (record.header().game, Target::standard(record.header().game));
    match Target::named_by(path) {
        Ok(Some(target @ Target::Format(..))) if target.serves(game) => Ok(target),
        Ok(None) => Ok(standard),
        Ok(Some(target)) if target.extension() == "txt" => Ok(standard),
        _ => {
            let (game, extension) = (game.id(), standard.extension());
            let cause =
                format!("kifu cannot save a {game} record in that format. Try .{extension}");
            Err(FileError::saying(path, cause))
        }
    }
}
