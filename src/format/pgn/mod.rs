//! PGN, for chess and xiangqi. Which of them a record holds is decided for each record, by its tags
//! or else by playing its first moves. Games may lack tags, end markers or both:
//!
//! ```text
//! 1. e4 e5 2. Nf3
//!
//! 1. 炮二平五 马８进７
//! ```

mod bare;
mod detect;
mod glance;
#[cfg(test)]
mod short_cut_tests;
mod spans;
mod split;
mod tagless;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod write_tests;

pub use bare::bare_moves;
pub use detect::{detect, is_tagged_position};
pub use glance::Glance;
pub use split::{split, sure_end};

use super::chess::pgn as chess;
use super::pgn_syntax::head::TAG_TABLES;
use super::pgn_syntax::{Head, Movetext, TagSection, Tokens, write};
use super::xiangqi::pgn as xiangqi;
use super::{Format, Reader, Text, TextReader, Writer, Writing};
use crate::game::GameKind;
use crate::record::{AnyRecord, Fault, Header};

pub static PGN: Format = Format {
    id: "pgn",
    name: "PGN",
    games: &[GameKind::Chess, GameKind::Xiangqi],
    extensions: &["pgn"],
    reader: Reader::Text(TextReader { detect, split, header: Some(header), read }),
    writer: Some(Writer {
        extension: "pgn",
        separator: Some("\n"),
        tags: Some(&spans::SYNTAX),
        write,
    }),
};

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

/// Gives the end of the last.
pub fn visit_tags(text: &str, mut visit: impl FnMut(&str, &str)) -> usize {
    let mut end = 0;
    for tag in TagSection::new(text.as_bytes(), 0) {
        match tag.tidy_value(text) {
            Some(value) => visit(tag.name(text), value),
            None => visit(tag.name(text), &tag.value(text)),
        }
        end = tag.end;
    }
    end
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
