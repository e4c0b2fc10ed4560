//! DhtmlXQ, the `[DhtmlXQ_name]value[/DhtmlXQ_name]` fields of dpxq.com, alone or in a page.

mod escape;
mod fields;
mod read;
#[cfg(test)]
mod tests;
mod write;

use crate::format::{Format, Reader, TextReader, Writer, tag_syntax};
use crate::game::GameKind;

pub static DHTMLXQ: Format = Format {
    id: "dhtmlxq",
    name: "DhtmlXQ",
    games: &[GameKind::Xiangqi],
    extensions: &["ubb", "dhtmlxq"],
    reader: Reader::Text(TextReader {
        detect: fields::detect,
        split: fields::split,
        header: Some(read::header),
        read: read::read,
    }),
    writer: Some(Writer {
        extension: "ubb",
        separator: Some("\n"),
        tags: Some(&tag_syntax::BRACKETED),
        write: write::write,
    }),
};

/// The fields that are not named as their tags are, in lower case.
const TAGS: [(&str, &str); 8] = [
    ("place", "Site"),
    ("redlevel", "RedTitle"),
    ("redrating", "RedElo"),
    ("blacklevel", "BlackTitle"),
    ("blackrating", "BlackElo"),
    ("timerule", "TimeControl"),
    ("open", "Opening"),
    ("remark", "Annotator"),
];

/// What a field holds. Variation 0 is the main line, and plies count from 1 at the record's start.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Start,
    Moves { line: usize, parent: usize, first_ply: usize },
    Comment { line: usize, ply: usize },
    Tag,
}

impl Purpose {
    fn of(name: &str) -> Self {
        let numbers = |prefix| -> Option<Vec<usize>> {
            name.strip_prefix::<&str>(prefix)?.split('_').map(|part| part.parse().ok()).collect()
        };
        match (name, numbers("move_").as_deref(), numbers("comment").as_deref()) {
            ("binit", ..) => Self::Start,
            ("movelist", ..) => Self::Moves { line: 0, parent: 0, first_ply: 1 },
            (_, Some(&[parent, first_ply, line]), _) => Self::Moves { line, parent, first_ply },
            (.., Some(&[ply])) => Self::Comment { line: 0, ply },
            (.., Some(&[line, ply])) => Self::Comment { line, ply },
            _ => Self::Tag,
        }
    }
}
