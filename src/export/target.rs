//! The format that a record is converted to.

use std::path::Path;

use crate::format::{FORMATS, Format, Writer};
use crate::game::GameKind;

#[derive(Clone, Copy)]
pub enum Target {
    /// What `kifu show --json` prints.
    Json,
    Format(&'static Format, &'static Writer),
}

impl Target {
    fn all() -> impl Iterator<Item = Self> {
        FORMATS
            .iter()
            .filter_map(|&format| Some(Self::Format(format, format.writer.as_ref()?)))
            .chain([Self::Json])
    }

    pub fn parse(id: &str) -> Result<Self, String> {
        let ids = || Vec::from_iter(Self::all().map(Self::id)).join(", ");
        Self::all()
            .find(|target| target.id().eq_ignore_ascii_case(id))
            .ok_or_else(|| format!("kifu writes {}", ids()))
    }

    pub fn standard(game: GameKind) -> Self {
        Self::parse(Format::standard(game).id).unwrap_or(Self::Json)
    }

    /// The target that the path's extension names. It is an error to name one that kifu only reads.
    pub fn named_by(path: &Path) -> Result<Option<Self>, String> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_named = |target: &Self| match target {
            Self::Json => extension == "json" || extension == "jsonl",
            Self::Format(format, writer) => {
                writer.extension == extension || format.extensions.contains(&&*extension)
            }
        };
        match (
            Self::all().find(is_named),
            FORMATS.iter().find(|format| format.extensions.contains(&&*extension)),
        ) {
            (None, Some(format)) => Err(format!(
                "kifu reads {} but does not write it: choose a format with --to",
                format.name
            )),
            (target, _) => Ok(target),
        }
    }

    pub fn serves(self, game: GameKind) -> bool {
        match self {
            Self::Json => true,
            Self::Format(format, _) => format.games.contains(&game),
        }
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Format(format, _) => format.id,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "JSON",
            Self::Format(format, _) => format.name,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Format(_, writer) => writer.extension,
        }
    }

    /// What stands between two records of one file, if a file can hold two.
    pub fn separator(self) -> Option<&'static str> {
        match self {
            Self::Json => Some(""),
            Self::Format(_, writer) => writer.separator,
        }
    }
}
