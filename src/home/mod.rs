//! What kifu keeps for one person: stars, places in records, progress at problems, earlier
//! searches, the shelf of their own records, and recovery copies of unsaved work.
//!
//! A [`Home`] says where all that lies, and an [`Access`] what else its person may touch. Settings
//! and caches belong to the machine's account instead, and have folders of their own.

mod access;
mod following;
mod locked_file;
mod places;
mod preferences;
mod progress;
mod quota;
mod recovery;
mod searches;
mod shelf;
mod stars;
mod toml_file;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use access::{Access, expanded};
use directories::ProjectDirs;
pub use following::Following;
use locked_file::LockedFile;
pub use places::Places;
pub use preferences::{Preferences, Preferred};
pub use progress::{Progress, Tries};
pub use quota::Quota;
pub use recovery::{Claim, Draft, Recovery};
pub use searches::Searches;
pub use shelf::Shelf;
pub use stars::{Star, Stars};
pub use toml_file::{Mistakes, Setting, TomlFile};

use crate::record::FileError;

/// What the settings folder may hold.
pub const CONFIG: &str = "config.toml";
pub const THEMES: &str = "themes";
pub const ALIASES: &str = "aliases.txt";

pub const UNDO: &str = "undo";

/// Its clones share what has been noted and not yet saved. The default has no folder, as is so
/// for an account without one, and keeps nothing.
#[derive(Clone, Default)]
pub struct Home {
    root: Option<PathBuf>,
    /// Bounds the shelf.
    quota: Option<Quota>,
    pub preferences: Arc<Preferences>,
    pub places: Arc<Places>,
    pub searches: Arc<Searches>,
    pub recovery: Arc<Recovery>,
}

impl Home {
    /// `state` takes the places and the searches, whose loss would be small.
    pub fn at(root: &Path, state: &Path) -> Self {
        Self {
            root: Some(root.to_owned()),
            places: Places::at(state.join("places.txt")).into(),
            searches: Searches::at(state.join("searches.txt")).into(),
            recovery: Recovery::at(root.join("recovery"), None).into(),
            ..Self::default()
        }
    }

    /// A home on someone else's disk. Its recovery copies have a quota of the same size.
    pub fn of_member(root: &Path, quota: Quota) -> Self {
        Self {
            quota: Some(quota),
            preferences: Preferences::at(root.join("preferences.json")).into(),
            recovery: Recovery::at(root.join("recovery"), Some(quota)).into(),
            ..Self::at(root, root)
        }
    }

    /// The home of the account that runs kifu.
    pub fn of_user() -> Self {
        folders().map_or_else(Self::default, |folders| {
            Self::at(folders.data_dir(), folders.state_dir().unwrap_or(folders.data_local_dir()))
        })
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.root.as_ref()?.join(name))
    }

    /// Empty until they are loaded.
    pub fn stars(&self) -> Stars {
        Stars::at(self.path("stars.txt"))
    }

    /// Empty until it is loaded.
    pub fn progress(&self) -> Progress {
        Progress::at(self.path("progress.txt"))
    }

    pub fn shelf(&self) -> Result<Shelf, FileError> {
        let mut shelf = self.path("shelf").map(Shelf::at).ok_or_else(|| homeless("a shelf"))?;
        shelf.quota = self.quota;
        Ok(shelf)
    }

    pub fn backups_folder(&self) -> Result<PathBuf, FileError> {
        self.path("backups").ok_or_else(|| homeless("it"))
    }

    /// That of the journal, by which changes to files are undone.
    pub fn undo_folder(&self) -> Option<PathBuf> {
        self.path(UNDO)
    }

    pub fn quota(&self) -> Option<Quota> {
        self.quota
    }

    /// That of the club which this person hosts.
    pub fn club_folder(&self) -> Result<PathBuf, FileError> {
        self.path("club").ok_or_else(|| homeless("a club"))
    }

    /// Writes what has been noted. Only the loss of a recovery copy is worth an error.
    pub fn save(&self) -> Result<(), FileError> {
        let kept = self.recovery.save();
        self.places.save();
        self.searches.save();
        self.preferences.save();
        kept
    }
}

fn homeless(what: &str) -> FileError {
    FileError::saying("", format!("there is no home folder to keep {what} in"))
}

fn folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "kifu")
}

pub fn settings_folder() -> Option<PathBuf> {
    Some(folders()?.config_dir().to_owned())
}

pub fn cache_folder() -> Option<PathBuf> {
    Some(folders()?.cache_dir().to_owned())
}
