//! A member's tree: the only paths that they can name, and the files that those stand for.

use std::collections::BTreeMap;
use std::fmt;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{ClubError, GAMES, Member, Result};
use crate::source::{Label, Root, is_hidden};
use crate::text::{excerpt, is_unprintable};

/// Each holds the rest of the path, whose parts are plain names joined by `/`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Top,
    Library(String),
    Mine(String),
    /// It starts with the owner's name.
    Shared(String),
    Games(String),
}

pub struct Item {
    pub name: String,
    /// Where it lies on the host, unless it is a folder of the tree's own.
    pub path: Option<PathBuf>,
}

impl Place {
    /// Every path starts at the top, which `..` does not leave.
    pub fn parse(typed: &str) -> Result<Self> {
        let mut parts = Vec::new();
        for part in typed.strip_prefix('~').unwrap_or(typed).split('/') {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop(),
                name => parts.push(name),
            }
        }
        // On Windows a part could hold a drive or another separator.
        let is_plain = |part: &&str| {
            let mut own = Path::new(part).components();
            own.next() == Some(Component::Normal(part.as_ref())) && !part.contains(is_unprintable)
        };
        let rest = parts.get(1..).unwrap_or_default().join("/");
        Ok(match parts.first().filter(|_| parts.iter().all(is_plain)) {
            _ if parts.is_empty() => Self::Top,
            Some(&"library") => Self::Library(rest),
            Some(&"mine") => Self::Mine(rest),
            Some(&"shared") => Self::Shared(rest),
            Some(&"games") => Self::Games(rest),
            _ => return Err(ClubError::Missing(excerpt(typed).to_string())),
        })
    }

    pub fn missing(&self) -> ClubError {
        ClubError::Missing(self.to_string())
    }

    /// The path from the member's shelf, if they may write there.
    pub(super) fn own(&self) -> Result<&str> {
        match self {
            Self::Mine(rest) if !rest.is_empty() => Ok(rest),
            _ => Err(ClubError::ReadOnly(self.to_string())),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (top, rest) = match self {
            Self::Top => return out.write_str("/"),
            Self::Library(rest) => ("library", rest),
            Self::Mine(rest) => ("mine", rest),
            Self::Shared(rest) => ("shared", rest),
            Self::Games(rest) => ("games", rest),
        };
        if rest.is_empty() { out.write_str(top) } else { write!(out, "{top}/{rest}") }
    }
}

impl Item {
    fn folder(name: &str) -> Self {
        Self { name: name.to_owned(), path: None }
    }

    pub fn is_file(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path.is_file())
    }
}

impl Member {
    /// What is at a place. The library has no files to fetch, only records.
    pub fn item(&self, place: &Place) -> Result<Item> {
        let path = match place {
            Place::Top => None,
            Place::Mine(rest) | Place::Shared(rest) | Place::Games(rest) if rest.is_empty() => None,
            Place::Mine(rest) => Some(self.own_path(rest)?.ok_or_else(|| place.missing())?),
            Place::Shared(rest) => match self.shared_under(rest)?.into_iter().next() {
                Some(file) => file.below.is_empty().then(|| file.shelf.join(file.path)),
                None => return Err(place.missing()),
            },
            Place::Games(rest) => {
                let path = Some(self.club.games_folder()?.join(rest));
                Some(
                    path.filter(|it| it.is_file() && !is_hidden(it))
                        .ok_or_else(|| place.missing())?,
                )
            }
            Place::Library(_) => return Err(place.missing()),
        };
        let name = place.to_string().rsplit('/').next().unwrap_or_default().to_owned();
        Ok(Item { name, path })
    }

    /// What a folder holds, by name.
    pub fn items_in(&self, place: &Place) -> Result<Vec<Item>> {
        if self.item(place)?.is_file() {
            return Err(place.missing());
        }
        let mut items = BTreeMap::new();
        let mut list = |folder: PathBuf| -> Result<()> {
            for entry in fs::read_dir(folder)? {
                let (name, path) =
                    entry.map(|it| (it.file_name().display().to_string(), it.path()))?;
                items.extend((!is_hidden(&path)).then_some((name, Some(path))));
            }
            Ok(())
        };
        match place {
            Place::Top => return Ok([GAMES, "mine", "shared"].map(Item::folder).into()),
            Place::Mine(rest) => list(self.home().shelf()?.make()?.join(rest))?,
            Place::Games(_) => list(self.club.games_folder()?)?,
            Place::Shared(rest) => {
                for file in self.shared_under(rest)? {
                    match file.below.split_once('/') {
                        Some((folder, _)) => items.insert(folder.to_owned(), None),
                        None => items.insert(file.below, Some(file.shelf.join(file.path))),
                    };
                }
            }
            Place::Library(_) => {}
        }
        Ok(items.into_iter().map(|(name, path)| Item { name, path }).collect())
    }

    /// What to read for the records at a place outside the library. They go by their paths in the tree.
    pub fn roots(&self, place: &Place) -> Result<Vec<Root>> {
        let root = |name, shelf: PathBuf, rest: &str| {
            let mut root = Root::new(&shelf.join(rest), false);
            root.label = Some(Arc::new(Label { name, hides: shelf }));
            root
        };
        Ok(match place {
            Place::Top => [
                self.roots(&Place::Mine(String::new()))?,
                self.roots(&Place::Shared(String::new()))?,
            ]
            .concat(),
            Place::Mine(rest) => self.item(place).and(Ok(vec![root(
                "mine".into(),
                self.home().shelf()?.make()?,
                rest,
            )]))?,
            Place::Shared(rest) => {
                let files = self.item(place).and_then(|_| self.shared_under(rest))?.into_iter();
                files.map(|it| root(format!("shared/{}", it.owner), it.shelf, &it.path)).collect()
            }
            Place::Games(rest) => self.item(place).and(Ok(vec![root(
                GAMES.into(),
                self.club.games_folder()?,
                rest,
            )]))?,
            Place::Library(_) => return Err(place.missing()),
        })
    }

    /// `None` if nothing is there, or only a draft.
    pub(super) fn own_path(&self, rest: &str) -> Result<Option<PathBuf>> {
        let path = self.club.shelf_folder(self.id)?.join(rest);
        Ok(Some(path).filter(|path| path.exists() && !is_hidden(path)))
    }
}
