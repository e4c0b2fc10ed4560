//! PGN's syntax: tags, comments, glyphs, variations and end markers, read and written.
//!
//! It plays no game. Chess and xiangqi each bring a [`MoveReader`] and a [`Dialect`], and the
//! formats that only resemble PGN, such as shogi's PSN, are built from the same parts.

pub mod comment;
mod forfeit;
mod glyph;
pub mod head;
pub mod marker;
mod movetext;
pub mod tags;
mod tokens;
mod walk;
mod word;
pub mod write;

pub use comment::take_commands;
pub use head::{Clue, Head, TagTable, field_of, is_known, is_plain_result, outcome, start_from};
pub use movetext::{MoveReader, Movetext, Reading};
pub use tags::{TagSection, opens_tag};
pub use tokens::{Cut, Lexicon, Token, Tokens};
pub use write::{Dialect, fen_tag, movetext, one_line, spelling};
