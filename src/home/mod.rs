//! What kifu keeps for the user, and where. It is never among the records.

mod ledger;
mod places;
mod progress;
mod stars;
mod toml_file;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
pub use ledger::Ledger;
pub use places::{PlaceStore, Places};
pub use progress::{Level, Progress, Try};
pub use stars::{Star, Stars};
pub use toml_file::{Entry, Mistakes, TomlFile, choose, unknown};

use crate::source::AtomicFile;

/// What the settings folder may hold.
pub const CONFIG: &str = "config.toml";
pub const THEMES: &str = "themes";
pub const ALIASES: &str = "aliases.txt";

fn folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "kifu")
}

/// For what the user writes.
pub fn settings_folder() -> Option<PathBuf> {
    Some(folders()?.config_dir().to_owned())
}

/// For what can be made again.
pub fn cache_folder() -> Option<PathBuf> {
    Some(folders()?.cache_dir().to_owned())
}

/// For what is the user's own, and cannot be made again.
pub fn data_folder() -> Option<PathBuf> {
    Some(folders()?.data_dir().to_owned())
}

pub fn stars_file() -> Option<PathBuf> {
    Some(data_folder()?.join("stars.txt"))
}

pub fn shelf_folder() -> Option<PathBuf> {
    Some(data_folder()?.join("shelf"))
}

pub fn recovery_folder() -> Option<PathBuf> {
    Some(data_folder()?.join("recovery"))
}

pub fn backups_folder() -> io::Result<PathBuf> {
    Ok(data_folder().ok_or_else(homeless)?.join("backups"))
}

pub fn progress_file() -> Option<PathBuf> {
    Some(data_folder()?.join("progress.txt"))
}

fn homeless() -> io::Error {
    io::Error::other("there is no home folder to keep it in")
}

fn state_file(name: &str) -> Option<PathBuf> {
    let folders = folders()?;
    Some(folders.state_dir().unwrap_or(folders.data_local_dir()).join(name))
}

pub fn history_file() -> Option<PathBuf> {
    state_file("searches.txt")
}

pub fn places_file() -> Option<PathBuf> {
    state_file("places.txt")
}

/// Earlier searches, the newest first.
pub fn load_history() -> Vec<String> {
    let text = history_file().and_then(|path| std::fs::read_to_string(path).ok());
    text.unwrap_or_default().lines().map(str::to_owned).collect()
}

/// The browser works as well without it, so a failure is not reported.
pub fn save_history(queries: &[String]) {
    let save = |path: PathBuf| {
        let mut file = AtomicFile::create(&path, true)?;
        queries.iter().try_for_each(|query| writeln!(file, "{query}"))?;
        file.commit()
    };
    let _ = history_file().map(save);
}

/// The path with a leading `~` made the home folder, as a shell would.
pub fn expanded(path: &str) -> PathBuf {
    let in_home = Path::new(path)
        .strip_prefix("~")
        .ok()
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| path.into())
}
