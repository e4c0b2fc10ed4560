//! PGN, for chess and xiangqi. Which of them a record holds is decided for each record.
//!
//! Apart from this file and `detect`, nothing here knows a game, so formats that resemble PGN
//! are built from the same parts.

mod comment;
mod detect;
mod forfeit;
mod glyph;
mod head;
mod marker;
mod movetext;
#[cfg(test)]
mod short_cut_tests;
mod split;
mod tagless;
mod tags;
#[cfg(test)]
mod tests;
mod tokens;
mod walk;
mod word;
mod write;

pub use comment::take_commands;
pub use detect::{detect, is_tagged_position};
pub use head::{Clue, Head, TagTable, is_known, is_plain_result, outcome, start_from};
pub use movetext::{MoveReader, Movetext, Reading};
pub use split::split;
pub use tags::{TagSection, opens_tag};
pub use tokens::{Cut, Lexicon, Token, Tokens};
pub use write::{Dialect, fen_tag, movetext, one_line, spelling};

use super::chess::pgn as chess;
use super::xiangqi::pgn as xiangqi;
use super::{Format, Reader, Text, TextReader, Writer, Writing};
use crate::game::GameKind;
use crate::record::{AnyRecord, Fault, Field, Header};

pub static PGN: Format = Format {
    id: "pgn",
    name: "PGN",
    games: &[GameKind::Chess, GameKind::Xiangqi],
    extensions: &["pgn"],
    reader: Reader::Text(TextReader { detect, split, header: Some(header), read }),
    writer: Some(Writer { extension: "pgn", separator: Some("\n"), write }),
};

/// The tags are read before the game is known, and some programs write `White` for Red.
const TAG_TABLES: &[TagTable] = &[head::COMMON_TAGS, chess::TAGS, xiangqi::TAGS];

/// The field that a tag fills.
pub fn field_of(tag: &str) -> Option<Field> {
    head::field_in(TAG_TABLES, tag)
}

fn read_head(text: &str) -> Head<'_> {
    let mut head = Head::read(text, GameKind::Chess, TAG_TABLES);
    head.header.game = detect::game_of(text, &head);
    let lexicon = match head.header.game {
        GameKind::Xiangqi => &xiangqi::LEXICON,
        _ => &chess::LEXICON,
    };
    head.settle_result(Tokens::new(text, head.end, lexicon));
    head
}

pub fn header<'a>(text: &'a Text) -> Result<Header<'a>, Fault> {
    Ok(read_head(&text.body).header)
}

pub fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let head = read_head(&text.body);
    let movetext = Movetext {
        needs_tags: text.needs_tags,
        ..Movetext::new(&text.body, head.end, &head.header)
    };
    match head.header.game {
        GameKind::Xiangqi => xiangqi::read(&movetext, &head.fen).map(AnyRecord::from),
        _ => chess::read(&movetext, &head).map(AnyRecord::from),
    }
}

fn write(record: &AnyRecord, writing: &mut Writing) -> Option<Vec<u8>> {
    match record {
        AnyRecord::Chess(record) => Some(write::write(record, writing)),
        AnyRecord::Xiangqi(record) => Some(write::write(record, writing)),
        _ => None,
    }
}
