//! Writes PGN in the standard's export form, for any game that has a [`Dialect`].

mod moves;
mod notes;
mod spelling;
mod tags;

pub use moves::movetext;
pub use spelling::spelling;
pub use tags::one_line;

use super::head::marker;
use super::{Lexicon, TagTable};
use crate::format::{Tagged, Writing};
use crate::game::Notation;
use crate::record::Record;

/// What differs between the PGN of one game and that of another.
pub trait Dialect: Tagged {
    /// The game's own names for the fields.
    const TAGS: TagTable;
    const LEXICON: &'static Lexicon;
    /// The tags that come before all others.
    const LEADING_TAGS: &'static [(&'static str, &'static str)] = &[];
    /// Whether each numbered pair of the main line starts a line.
    const IS_IN_COLUMNS: bool = false;

    /// A way of writing moves.
    type Spelling: Copy;

    /// The one for a new file, in the notation that the user has chosen if the format allows it.
    fn chosen_spelling(chosen: Option<Notation>) -> Self::Spelling;

    /// All that a file may be found to have.
    fn spellings() -> Vec<Self::Spelling>;

    fn spell(&self, mv: Self::Move, spelling: Self::Spelling) -> String;

    /// The tags without which the moves cannot be read. They replace the record's own.
    fn reading_tags(record: &Record<Self>, spelling: Self::Spelling)
    -> Vec<(&'static str, String)>;

    /// PGN's name for a tag of any of the game's formats.
    fn tag_name(name: &str) -> &str {
        name
    }
}

pub fn write<G: Dialect>(record: &Record<G>, writing: &mut Writing) -> Vec<u8> {
    let spelling = spelling(record, writing);
    let tags = tags::section(record, spelling, writing);
    let moves = movetext(record, spelling, Some(marker(record.header.winner)), writing);
    writing.encode(&format!("{tags}\n{moves}\n"))
}

/// The value of the FEN tag, if the record needs one or had one. A FEN that could not be used
/// goes out as it came.
pub fn fen_tag<G: Dialect>(record: &Record<G>, usual_start: &G) -> Option<String> {
    let fen = record.start.fen();
    match record.tags.first_in_any_case("FEN") {
        _ if fen != usual_start.fen() => fen,
        Some(given) if record.tree.move_count() == 0 => Some(given.to_owned()),
        given => given.and(fen),
    }
}
