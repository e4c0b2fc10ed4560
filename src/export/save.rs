//! Saves one record, wherever it came from.

use std::path::{Path, PathBuf};

use super::explain::explained;
use super::target::{extension_of, names_folder};
use super::written::Written;
use super::{Original, Shelf, Target};
use crate::record::AnyRecord;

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
    /// Why other programs may not read the file.
    pub caution: Option<&'static str>,
}

impl SaveTo {
    /// `name` serves for a record that has neither players nor a title. An error names the file.
    pub fn save(self, record: &AnyRecord, name: &str) -> Result<Saved, String> {
        let standard = Target::standard(record.header().game);
        let whole = |original| Saved { original, is_whole: true, caution: None };
        match self {
            Self::Shelf(mut shelf) => shelf.put(record, name).map(|(original, _)| whole(original)),
            Self::Over(original) => original.replace(record).map(whole),
            Self::NewFile(folder) if names_folder(&folder) => {
                let file = Path::new("record").with_extension(standard.extension());
                let written = Written::for_file(record, standard, &folder.join(file))?;
                let name = Shelf::name_for(record.header(), name);
                let (original, _) = Shelf::at(folder).put_written(&written, &name)?;
                Ok(Saved { caution: written.caution, ..whole(original) })
            }
            Self::NewFile(mut path) => {
                let target = target_for(&path, record)?;
                if extension_of(&path).is_none() {
                    path.add_extension(target.extension());
                }
                let written = Written::for_file(record, target, &path)?;
                let original = written.create(&path).map_err(|error| explained(&path, error))?;
                let is_whole = written.losses.is_empty() || target.id() == standard.id();
                Ok(Saved { original, is_whole, caution: written.caution })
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
