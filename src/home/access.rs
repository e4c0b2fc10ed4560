//! What a person may do with the machine that kifu runs on.
//!
//! Only an [`Access`] turns typed text into a path or a URL, permits replacing a file, and puts a
//! path into words. The work that touches a file asks it, so a menu that offers too much is no hole.

use std::path::{Component, Path, PathBuf};

use super::Home;
use crate::record::FileError;
use crate::source::{Source, is_hidden};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Whoever started kifu, who may do all that their account may.
    Owner,
    /// A guest, who reads the library, writes only in their home, and never learns where either is.
    Member,
}

impl Access {
    /// The file, folder or URL that was typed.
    pub fn path(self, typed: &str) -> Result<PathBuf, FileError> {
        match self {
            Self::Owner => Ok(expanded(typed)),
            Self::Member => Err(FileError::saying("", "only the host can name a file or a URL")),
        }
    }

    /// A file or a folder to write to. What is typed starts from `folder`, and a member's from their
    /// shelf, which it cannot leave.
    pub fn own_path(self, typed: &str, folder: &Path, home: &Home) -> Result<PathBuf, FileError> {
        if self == Self::Owner {
            return Ok(folder.join(expanded(typed)));
        }
        let typed = Path::new(typed);
        let rest = typed.strip_prefix("mine").unwrap_or(typed);
        let is_plain =
            |part: Component| matches!(part, Component::Normal(name) if !is_hidden(name.as_ref()));
        match rest.components().all(is_plain) {
            true => Ok(home.shelf()?.folder.join(rest)),
            false => Err(FileError::saying("", "name a place in mine/")),
        }
    }

    pub fn allow_replacing(self, path: &Path, home: &Home) -> Result<(), FileError> {
        let is_allowed = self == Self::Owner || home.shelf()?.holds(path);
        is_allowed.then_some(()).ok_or_else(|| FileError::saying("", "the library is read only"))
    }

    /// For the owner, from the working folder if it lies there. A member sees only the file's name.
    pub fn show(self, path: &Path) -> String {
        let shown = match self {
            Self::Owner => path.strip_prefix(std::env::current_dir().unwrap_or_default()).ok(),
            Self::Member => Some(Path::new(path.file_name().unwrap_or_default())),
        };
        shown.unwrap_or(path).display().to_string()
    }

    /// The name by which the person can find the stream from anywhere.
    pub fn locate(self, source: &Source) -> String {
        let name = source.name();
        // Standard input and downloads have no stamp.
        let is_file = self == Self::Owner && source.origin.stamp.is_some();
        let path = std::path::absolute(&*name).ok().filter(|_| is_file);
        path.map_or_else(|| name.into_owned(), |path| path.display().to_string())
    }

    pub fn explain(self, error: FileError) -> String {
        match self {
            Self::Owner => error.to_string(),
            Self::Member => FileError::new(self.show(&error.path), error.fault).to_string(),
        }
    }
}

/// The path with a leading `~` made the account's home folder, as a shell would.
pub fn expanded(path: &str) -> PathBuf {
    let rest = Path::new(path).strip_prefix("~").ok();
    rest.and_then(|rest| Some(std::env::home_dir()?.join(rest))).unwrap_or_else(|| path.into())
}
