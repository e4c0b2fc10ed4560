//! What a row of the index says of its game, and the header and tags that follow from it.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::Layout;
use crate::format::pgn_syntax::head::{CHESS_TAGS, COMMON_TAGS};
use crate::format::pgn_syntax::is_known;
use crate::game::{GameKind, Outcome, Side};
use crate::record::{Field, Header, Tags};
use crate::text::Date;

/// The fields that a row gives by number.
pub const NUMBERED_FIELDS: [Field; 7] = [
    Field::Player(Side::First),
    Field::Player(Side::Second),
    Field::Event,
    Field::Place,
    Field::Round,
    Field::OpeningCode,
    Field::Result,
];
pub(super) const ROUND: usize = 4;
pub(super) const CODE: usize = 5;
pub(super) const RESULT: usize = 6;

#[derive(Clone, Copy, Default)]
pub struct Listed {
    /// For the [`NUMBERED_FIELDS`]. None is above the count of what it numbers, whatever the row says.
    pub numbers: [u32; NUMBERED_FIELDS.len()],
    /// The day in five bits, the month in four, and the year above them. An unknown part is 0.
    pub(super) packed_date: u32,
    pub ratings: [u16; 2],
    pub winner: Option<Outcome>,
    pub is_deleted: bool,
    /// Whether [`Layout::tagged`] may have more to say.
    pub has_tags: bool,
}

/// The parts of a header that only a game's own tags give, undecoded.
#[derive(Default)]
pub struct TaggedFields<'a> {
    pub ranks: [&'a [u8]; 2],
    pub title: &'a [u8],
    pub opening: &'a [u8],
    pub variation: &'a [u8],
}

impl Listed {
    #[inline]
    pub fn date(&self) -> Option<Date> {
        let [year, month, day] = date_parts(self.packed_date);
        Date::new(year, Some(month), Some(day))
    }

    /// Of the row's own values, and the game's length and last bytes. Where the game lies does not count.
    #[inline(always)]
    pub fn checksum(&self, game: &[u8]) -> u32 {
        let [white, black, .., round, _, result] = self.numbers.map(u64::from);
        let values =
            [white << 32 | black, (round << 3 | result) << 32 | u64::from(self.packed_date)];
        let whole = || game.iter().fold(0, |all, &byte| all << 8 | u128::from(byte));
        let end = game.last_chunk().copied().map_or_else(whole, u128::from_le_bytes);
        FixedState::default().hash_one((values[0], values[1], game.len(), end)) as u32
    }

    pub fn header(&self, layout: &dyn Layout, game: &[u8]) -> Header<'static> {
        let mut header = Header::new(GameKind::Chess);
        let TaggedFields { ranks: [white, black], title, opening, variation } = layout.tagged(game);
        let fields =
            [Field::Rank(Side::First), Field::Rank(Side::Second), Field::Title, Field::Opening];
        for (field, value) in fields.into_iter().zip([white, black, title, opening]) {
            header.fill(field, layout.decoder().name(value).into_owned());
        }
        header.variation =
            Some(layout.decoder().name(variation)).filter(|it| !it.is_empty()).map(Box::from);
        (header.winner, header.is_deleted) = (self.winner, self.is_deleted);
        for (place, field) in NUMBERED_FIELDS.into_iter().enumerate() {
            header.fill(field, layout.text(place, self.numbers[place]));
        }
        header.fill(Field::Date, written_date(self.packed_date));
        for side in Side::BOTH.into_iter().filter(|&side| self.ratings[side] > 0) {
            header.fill(Field::Rating(side), self.ratings[side].to_string());
        }
        header
    }
}

/// The header's fields as PGN names them, in its order.
pub(super) fn tags_of(header: &Header) -> Tags {
    let mut tags = Tags::default();
    for name in [
        "Event", "Site", "Date", "Round", "White", "Black", "Result", "WhiteElo", "BlackElo", "ECO",
    ] {
        let field = COMMON_TAGS.iter().chain(CHESS_TAGS).find(|known| known.0 == name);
        add_tag(&mut tags, name, field.and_then(|it| header.get(it.1)).unwrap_or_default());
    }
    add_tag(&mut tags, "Deleted", if header.is_deleted { "yes" } else { "" });
    tags
}

/// An unknown value makes no tag.
pub(super) fn add_tag(tags: &mut Tags, name: &str, value: &str) {
    if is_known(value) {
        tags.push(name, value);
    }
}

/// `2002.07.??`, or nothing.
pub(super) fn written_date(packed: u32) -> String {
    let part = |value, width| match value {
        0 => "?".repeat(width),
        _ => format!("{value:0width$}"),
    };
    match date_parts(packed) {
        [0, ..] => String::new(),
        [year, month, day] => [part(year, 4), part(month, 2), part(day, 2)].join("."),
    }
}

#[inline]
fn date_parts(packed: u32) -> [u32; 3] {
    [packed >> 9 & 0xfff, packed >> 5 & 15, packed & 31]
}

/// A00 is 0, and E99 the last.
pub(super) fn eco(number: u32) -> Option<String> {
    Some(format!("{}{:02}", "ABCDE".chars().nth(number as usize / 100)?, number % 100))
}
