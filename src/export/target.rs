//! The format that a record is converted to.

use std::path::Path;

use crate::format::{FORMATS, Format, Writer};
use crate::game::GameKind;
use crate::record::Fault;
use crate::text::Unknown;

#[derive(Clone, Copy)]
pub enum Target {
    /// What `kifu show --json` prints.
    Json,
    /// A handout.
    Html,
    Format(&'static Format, &'static Writer),
}

impl Target {
    fn all() -> impl Iterator<Item = Self> {
        FORMATS
            .iter()
            .filter_map(|&format| Some(Self::Format(format, format.writer.as_ref()?)))
            .chain([Self::Json, Self::Html])
    }

    pub fn parse(id: &str) -> Result<Self, Unknown> {
        let known = Self::all().find(|target| target.id().eq_ignore_ascii_case(id));
        known.ok_or_else(|| Unknown::among("kifu writes", Self::all().map(Self::id)))
    }

    pub fn standard(game: GameKind) -> Self {
        Self::parse(Format::standard(game).id).unwrap_or(Self::Json)
    }

    /// The target that the path's extension names, if it has one. It is an error to name any other
    /// kind of file.
    pub fn named_by(path: &Path) -> Result<Option<Self>, Fault> {
        let Some(extension) = extension_of(path) else { return Ok(None) };
        let is_named = |target: &Self| match target {
            Self::Json => extension == "json" || extension == "jsonl",
            Self::Html => extension == "html" || extension == "htm",
            Self::Format(format, writer) => {
                writer.extension == extension || format.extensions.contains(&&*extension)
            }
        };
        let refusal = || match FORMATS.iter().find(|it| it.extensions.contains(&&*extension)) {
            Some(format) => format!("kifu reads {} but does not write it", format.name),
            None => format!("kifu writes no format called .{extension}"),
        };
        Self::all().find(is_named).map(Some).ok_or_else(|| Fault::unreadable(refusal()))
    }

    /// Whether other programs take a file with the target's own extension to be in Shift_JIS.
    pub fn prefers_shift_jis(self) -> bool {
        matches!(self.id(), "kif" | "ki2")
    }

    pub fn serves(self, game: GameKind) -> bool {
        match self {
            Self::Json | Self::Html => true,
            Self::Format(format, _) => format.games.contains(&game),
        }
    }

    /// The one in which it is read back.
    pub fn format(self) -> Option<&'static Format> {
        match self {
            Self::Json | Self::Html => None,
            Self::Format(format, _) => Some(format),
        }
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Html => "html",
            Self::Format(format, _) => format.id,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "JSON",
            Self::Html => "HTML",
            Self::Format(format, _) => format.name,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Html => "html",
            Self::Format(_, writer) => writer.extension,
        }
    }

    /// Why a file that ends in a record of this format has no room for the next, if it has none.
    pub fn cannot_take(self, next: Self) -> Option<String> {
        match self.separator() {
            _ if self.id() != next.id() => {
                Some(format!("{} and {} cannot share a file", self.name(), next.name()))
            }
            None => Some(format!("a {} file holds one record", self.name())),
            Some(_) => None,
        }
    }

    /// What stands between two records of one file, if a file can hold two.
    pub fn separator(self) -> Option<&'static str> {
        match self {
            Self::Json | Self::Html => Some(""),
            Self::Format(_, writer) => writer.separator,
        }
    }
}

/// In lower case. What follows the dot in `games.2019`, `lesson.v2` or `A. Smith` is none.
pub fn extension_of(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    let letters = extension.bytes().filter(u8::is_ascii_alphabetic).count();
    let is_word = extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_word && letters > 1 || extension == "7z").then_some(extension)
}

pub fn names_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}
