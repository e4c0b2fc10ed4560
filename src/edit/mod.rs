//! Keeps a collection in order: sets tags, renames players, deletes records and their copies, and
//! moves files.
//!
//! Nothing here writes. Each function reads the chosen records and gives back the
//! [`Changes`](crate::export::Changes), which can be told, and then made or dropped.

mod copies;
mod deletion;
mod files;
mod records;
mod retag;
mod splicing;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

pub use copies::delete_copies;
pub use files::{FileEdit, edit_files};
pub use records::edit_records;

use crate::export::Selection;
use crate::format::require_free_tag;
use crate::record::Fault;

#[derive(Clone)]
pub enum Edit {
    /// Tags and their values. An empty value removes its tag.
    Set(Vec<(String, String)>),
    /// Players' whole names, as they are and as they shall be.
    Rename(Vec<(String, String)>),
    Delete,
}

/// The default is every record of a collection.
#[derive(Default)]
pub struct Chosen {
    pub selection: Option<Selection>,
    /// Only each stream's record with this number.
    pub ordinal: Option<usize>,
}

/// Hears how many records are done, and can stop the work.
pub type Follow<'a> = &'a dyn Fn(usize) -> ControlFlow<()>;

impl Edit {
    /// Fails if it is wrong whatever the records are.
    pub fn check(&self) -> Result<(), Fault> {
        let (Self::Set(pairs) | Self::Rename(pairs)) = self else { return Ok(()) };
        for (name, value) in pairs {
            match self {
                _ if name.contains(char::is_control) || value.contains(char::is_control) => {
                    return Err(Fault::unreadable("a tag is one line, without control characters"));
                }
                Self::Rename(_) if name.is_empty() || value.is_empty() => {
                    return Err(Fault::unreadable("give both the old name and the new"));
                }
                Self::Set(_) => require_free_tag(name)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Worded to be followed by a number of records.
    fn verb(&self) -> String {
        let (Self::Set(pairs) | Self::Rename(pairs)) = self else { return "delete".to_owned() };
        let words = pairs.iter().map(|(name, value)| match self {
            Self::Rename(_) => format!("rename \"{name}\" to \"{value}\""),
            _ if value.is_empty() => format!("remove {name}"),
            _ => format!("set {name} to \"{value}\""),
        });
        format!("{} in", Vec::from_iter(words).join(", "))
    }
}

/// Reads `NAME=VALUE`, as an input method may type it too.
pub fn assignment(text: &str) -> Option<(String, String)> {
    let (name, value) = text.split_once('=').or(text.split_once('＝'))?;
    (!name.trim().is_empty()).then(|| (name.trim().to_owned(), value.trim().to_owned()))
}
