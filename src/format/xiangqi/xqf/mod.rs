//! XQStudio's `.xqf`: a header of fixed fields, then the tree, scrambled from version 11 on.

mod keys;
mod read;
#[cfg(test)]
mod tests;
mod write;

use crate::format::{BinaryReader, Format, Reader, Writer};
use crate::game::GameKind;

pub static XQF: Format = Format {
    id: "xqf",
    name: "XQF",
    games: &[GameKind::Xiangqi],
    extensions: &["xqf"],
    reader: Reader::Binary(BinaryReader { detect: read::detect, library: None, read: read::read }),
    writer: Some(Writer { extension: "xqf", separator: None, tags: None, write: write::write }),
};

const HEADER_BYTES: usize = 1024;
/// Version 1.0, the last that is not scrambled.
const PLAIN_VERSION: u8 = 10;

const PIECES_AT: usize = 16;
const BLACK_STARTS_AT: usize = 50;
const RESULT_AT: usize = 51;
const PHASE_AT: usize = 64;

/// Each text field's tag, offset and size. Its first byte is the text's length.
const FIELDS: [(&str, usize, usize); 11] = [
    ("Title", 80, 64),
    ("Event", 208, 64),
    ("Date", 272, 16),
    ("Site", 288, 16),
    ("Red", 304, 16),
    ("Black", 320, 16),
    ("TimeControl", 336, 64),
    ("RedTime", 400, 16),
    ("BlackTime", 416, 16),
    ("Annotator", 464, 16),
    ("Author", 480, 16),
];

/// The part of a game that the record shows. The first is a whole game.
const PHASE_TAG: &str = "Phase";
const PHASES: [&str; 4] = ["", "opening", "middle game", "ending"];

/// What is added to a move's two squares.
const MOVE_BIAS: [u8; 2] = [24, 32];
/// The flags of a node in the plain version.
const PLAIN_CHILD: u8 = 0xf0;
const PLAIN_SIBLING: u8 = 0x0f;
const ABSENT: u8 = 0xff;
