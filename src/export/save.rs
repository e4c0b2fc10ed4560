//! Saves one record, wherever it came from.

use std::path::Path;

use super::target::{extension_of, names_folder};
use super::written::Written;
use super::{Target, explained};
use crate::home::{Access, Home, Quota, Shelf};
use crate::record::{AnyRecord, FileError};
use crate::source::{AtomicFile, Original};

#[derive(Clone)]
pub enum SaveTo {
    Shelf,
    /// A file that does not exist yet, as it was typed, in the format that its name gives. A folder
    /// is filled as the shelf is.
    NewFile(String),
    Over(Original),
}

pub struct Saved {
    /// Where the record is now, so that it can be saved there again.
    pub original: Original,
    /// False if the format that was chosen lost what the game's standard one might have kept.
    pub is_whole: bool,
    /// Why other programs may not read the file.
    pub caution: Option<&'static str>,
}

impl SaveTo {
    /// `name` serves for a record that has neither players nor a title.
    pub fn save(
        self,
        record: &AnyRecord,
        name: &str,
        home: &Home,
        access: Access,
    ) -> Result<Saved, FileError> {
        let standard = Target::standard(record.header().game);
        let whole = |original| Saved { original, is_whole: true, caution: None };
        let shelve = |written: Written, mut shelf| {
            let (original, _) =
                written.shelve(&mut shelf, &Shelf::name_for(record.header(), name))?;
            Ok(Saved { caution: written.caution, ..whole(original) })
        };
        let explain = |path: &Path, error| explained(path, error, "Choose another name.");
        let mut path = match self {
            Self::Shelf => return shelve(Written::standard(record)?, home.shelf()?),
            Self::Over(original) => {
                access.allow_replacing(&original.path, home)?;
                if access == Access::Member {
                    let length = Written::standard(record)?.bytes.len() as u64;
                    let bytes = length.saturating_sub(original.length);
                    home.shelf()?.reserve(Quota { bytes, files: 0 })?;
                }
                let replaced = original.replace(record, home);
                return replaced.map(whole).map_err(|error| explain(&original.path, error));
            }
            Self::NewFile(typed) => access.path(&typed)?,
        };
        if names_folder(&path) {
            let file = path.join("record").with_extension(standard.extension());
            return shelve(Written::for_file(record, standard, &file)?, Shelf::at(path));
        }
        let target = target_for(&path, record)?;
        if extension_of(&path).is_none() {
            path.add_extension(target.extension());
        }
        let written = Written::for_file(record, target, &path)?;
        AtomicFile::write_new(&path, &written.bytes).map_err(|error| explain(&path, error))?;
        let is_whole = written.losses.is_empty() || target.id() == standard.id();
        let original = Original::of_whole_file(&path, &written)?;
        Ok(Saved { original, is_whole, caution: written.caution })
    }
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
