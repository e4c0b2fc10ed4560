//! The file formats: telling them apart, splitting a stream into records, and reading each.
//!
//! A format is a file in its game's folder and a row in [`FORMATS`].

mod block;
mod bytes;
mod declared;
mod detect;
#[cfg(test)]
mod editing_tests;
mod entity;
#[cfg(test)]
mod identity_tests;
pub mod limits;
mod mail;
#[cfg(test)]
mod mistake_tests;
mod program;
mod raw;
#[cfg(test)]
mod round_trip;
mod scan;
mod snippet;
mod spool;
mod stretch;
mod tag_syntax;
mod tagging;
#[cfg(test)]
pub mod testing;
mod window;
mod write;

mod chess;
pub mod database;
mod fen;
mod go;
mod pgn;
mod pgn_syntax;
mod shogi;
mod xiangqi;

use std::borrow::Cow;
use std::io::BufRead;
use std::ops::Range;

pub use block::transcoded;
pub use declared::declared_encoding;
pub use go::position_as_sgf;
pub use pgn::Glance;
pub use pgn_syntax::take_commands;
pub use raw::{Location, Raw};
pub use scan::{Clues, Scanner};
pub use snippet::Snippet;
pub use spool::Spool;
pub use stretch::{Progress, Stretch};
pub use tag_syntax::{TagSpan, TagSyntax, with_commas};
pub use tagging::{Tagged, field_named, require_free_tag, require_result};
use window::Window;
pub use write::{Writer, Writing};

use crate::game::GameKind;
use crate::game::go::Rules;
use crate::record::{AnyRecord, Fault, Header};
use crate::text::encoding::Encoding;

/// In the order of detection, so the surer signs come first. Formats that use the file's
/// extension are tried before the others.
pub static FORMATS: &[&Format] = &[
    // Go
    &go::SGF,
    &go::SINA,
    &go::HGF,
    &go::GIB,
    &go::NGF,
    &go::UGF,
    // Xiangqi's lists, whose tag lines look like those of KIF
    &xiangqi::list::WXF,
    &xiangqi::list::TEXT,
    // Shogi
    &shogi::kif::KIF,
    &shogi::kif::KI2,
    &shogi::csa::CSA,
    &shogi::jkf::JKF,
    &shogi::usi::USI,
    &shogi::nhk::NHK,
    &shogi::coord::COORD,
    &shogi::tenkaichi::TENKAICHI,
    &shogi::western::PSN,
    &shogi::western::PLAYOK,
    &shogi::western::BRAINKING,
    // Xiangqi and chess
    &xiangqi::xqf::XQF,
    &xiangqi::ccbridge::CBR,
    &xiangqi::ccbridge::CBL,
    &xiangqi::mxq::MXQ,
    &xiangqi::ccm::CCM,
    &xiangqi::chn::CHN,
    &xiangqi::ccbridge::CBF,
    &xiangqi::dhtmlxq::DHTMLXQ,
    &xiangqi::che::CHE,
    &pgn::PGN,
    &chess::puzzles::CSV,
    &chess::epd::EPD,
    &fen::FEN,
    // Known by the names of their files
    &database::CBH,
    &database::CBV,
    &database::SCID,
];

pub struct Format {
    /// The name in JSON and on the command line.
    pub id: &'static str,
    /// The name for people.
    pub name: &'static str,
    pub games: &'static [GameKind],
    /// In lower case. A file with one of these is reported when no format recognises it, so
    /// general ones such as `txt` do not belong here.
    pub extensions: &'static [&'static str],
    pub reader: Reader,
    pub writer: Option<Writer>,
}

pub enum Reader {
    Text(TextReader),
    Binary(BinaryReader),
    /// A set of files, which is opened as a [`database::Database`] and never as a stream.
    Database,
}

pub struct TextReader {
    /// Whether a stream that starts with this text, up to 64 KiB of it, is in the format.
    pub detect: fn(&str) -> bool,
    /// Finds the window's first record. One whose end is not in sight runs to the window's end,
    /// and is asked for again with a longer window.
    pub split: fn(&Window) -> Option<Range<usize>>,
    /// The header alone, faster than `read` and always equal to the one that `read` gives.
    pub header: Option<HeaderReader>,
    pub read: fn(&Text) -> Result<AnyRecord, Fault>,
}

type HeaderReader = for<'a> fn(&'a Text) -> Result<Header<'a>, Fault>;

pub struct BinaryReader {
    /// Whether a file that starts with these bytes, up to 64 KiB of them, is in the format.
    pub detect: fn(&[u8]) -> bool,
    /// `None` if a file is one record.
    pub library: Option<Library>,
    /// Reads a record, with the encoding that the user chose for its text.
    pub read: fn(&[u8], Option<&'static Encoding>) -> Result<AnyRecord, Fault>,
}

/// How a binary file holds many records.
pub struct Library {
    /// Whether a file that starts with these bytes needs `unpack`.
    pub is_packed: fn(&[u8]) -> bool,
    pub unpack: fn(&mut dyn BufRead, &mut Spool) -> Result<(), Fault>,
    /// Finds the records of the unpacked file.
    pub split: fn(&mut Spool) -> Result<Ranges, Fault>,
}

type Ranges = Vec<Range<usize>>;

/// One decoded record. Its lines end in `\n`, perhaps after `\r`, and it has no byte order mark.
pub struct Text<'a> {
    pub body: Cow<'a, str>,
    /// The first line of the record's file, undecoded, where a table names its columns.
    pub heading: &'a [u8],
    /// The id of the format, if the user chose it.
    pub forced: Option<&'static str>,
    /// The rules of Go, if the user chose them.
    pub rules: Option<Rules>,
    /// Whether the record's header, [`Tags`](crate::record::Tags) and warnings will be looked at. A reader may keep them anyway.
    pub needs_tags: bool,
}

/// The user's choices, which replace detection.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub format: Option<&'static Format>,
    pub encoding: Option<&'static Encoding>,
    pub rules: Option<Rules>,
}

impl Format {
    /// The one that a game is written in unless another is chosen.
    pub fn standard(game: GameKind) -> &'static Self {
        match game {
            GameKind::Go => &go::SGF,
            GameKind::Shogi => &shogi::kif::KIF,
            GameKind::Xiangqi | GameKind::Chess => &pgn::PGN,
        }
    }

    /// Whether a file of it is a book of records, each with its title.
    pub fn is_library(&self) -> bool {
        matches!(self.reader, Reader::Binary(BinaryReader { library: Some(_), .. }))
    }

    pub fn by_id(id: &str) -> Option<&'static Self> {
        FORMATS.iter().copied().find(|format| format.id.eq_ignore_ascii_case(id))
    }
}
