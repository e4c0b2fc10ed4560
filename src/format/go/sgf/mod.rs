//! SGF from FF[1] to FF[4], and its dialects: Sina's and Go Assistant's HGF.
//!
//! One reader serves all three, since one file may hold records of each.

mod build;
mod header;
mod lexer;
mod outline;
mod parser;
mod property;
mod setup;
mod spans;
mod split;
#[cfg(test)]
mod tests;
mod write;

pub use write::position_as_sgf;

use crate::format::{Format, Reader, TextReader, Writer};
use crate::game::GameKind;

pub static SGF: Format = Format {
    id: "sgf",
    name: "SGF",
    games: &[GameKind::Go],
    extensions: &["sgf"],
    reader: reader(split::detect),
    writer: Some(Writer {
        extension: "sgf",
        separator: Some(""),
        tags: Some(&spans::SYNTAX),
        write: write::write,
    }),
};

pub static SINA: Format = Format {
    id: "sina",
    name: "Sina SGF",
    games: &[GameKind::Go],
    extensions: &[],
    reader: reader(found_as_sgf),
    writer: None,
};

pub static HGF: Format = Format {
    id: "hgf",
    name: "Go Assistant HGF",
    games: &[GameKind::Go],
    extensions: &["hgf"],
    reader: reader(found_as_sgf),
    writer: None,
};

const fn reader(detect: fn(&str) -> bool) -> Reader {
    Reader::Text(TextReader {
        detect,
        split: |window| split::first_tree(window.bytes),
        header: Some(header::read),
        read: build::read,
    })
}

/// A dialect is told from each record's header, not from the start of the file.
fn found_as_sgf(_: &str) -> bool {
    false
}
