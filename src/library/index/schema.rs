//! Which columns the index has, and how a header becomes their values.

use crate::format::{Glance, Location, Raw};
use crate::game::{GameKind, Outcome, Side};
use crate::record::{Field, Header};
use crate::text::Date;

/// A table of distinct strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StringTable {
    Players,
    Ranks,
    Titles,
    Events,
    Rounds,
    Places,
    Results,
    Openings,
    OpeningCodes,
    Chapters,
    Formats,
    Encodings,
}

pub const TABLES: usize = StringTable::Encodings as usize + 1;

/// The header's fields that the index keeps as text.
pub const FIELDS: [(Field, StringTable); 11] = [
    (Field::Player(Side::First), StringTable::Players),
    (Field::Player(Side::Second), StringTable::Players),
    (Field::Rank(Side::First), StringTable::Ranks),
    (Field::Rank(Side::Second), StringTable::Ranks),
    (Field::Title, StringTable::Titles),
    (Field::Event, StringTable::Events),
    (Field::Round, StringTable::Rounds),
    (Field::Place, StringTable::Places),
    (Field::Result, StringTable::Results),
    (Field::Opening, StringTable::Openings),
    (Field::OpeningCode, StringTable::OpeningCodes),
];

/// The text columns are the fields, then the format, the encoding and the chapter.
pub const FORMAT_COLUMN: usize = FIELDS.len();
pub const ENCODING_COLUMN: usize = FIELDS.len() + 1;
pub const CHAPTER_COLUMN: usize = FIELDS.len() + 2;
pub const TEXTS: usize = FIELDS.len() + 3;

pub fn table_of(text_column: usize) -> StringTable {
    match text_column {
        FORMAT_COLUMN => StringTable::Formats,
        ENCODING_COLUMN => StringTable::Encodings,
        CHAPTER_COLUMN => StringTable::Chapters,
        field => FIELDS[field].1,
    }
}

/// `opening` is the header's [`Header::opening_name`].
#[inline]
pub fn texts<'a>(header: &'a Header, opening: &'a str, location: Location) -> [&'a str; TEXTS] {
    std::array::from_fn(|column| match column {
        FORMAT_COLUMN => location.format.id,
        ENCODING_COLUMN => location.encoding.name(),
        CHAPTER_COLUMN => header.chapter.as_deref().unwrap_or_default(),
        field if FIELDS[field].0 == Field::Opening => opening,
        field => header.get(FIELDS[field].0).unwrap_or_default(),
    })
}

/// A column of numbers. 0 is unknown, where a value can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// The record's number in its stream.
    Ordinal,
    Offset,
    Length,
    Game,
    Winner,
    Date,
    FirstRating,
    SecondRating,
    /// The columns of a Go board.
    Width,
    /// Its rows.
    Height,
    Handicap,
    Deleted,
    /// A hash of the record's bytes, by which it is known after its file has changed.
    Checksum,
}

impl Number {
    #[rustfmt::skip]
    pub const ALL: [Self; NUMBERS] = [
        Self::Ordinal, Self::Offset, Self::Length, Self::Game, Self::Winner, Self::Date,
        Self::FirstRating, Self::SecondRating, Self::Width, Self::Height, Self::Handicap,
        Self::Deleted, Self::Checksum,
    ];
}

pub const NUMBERS: usize = Number::Checksum as usize + 1;
pub const WINNERS: [Option<Outcome>; 4] =
    [None, Some(Outcome::Win(Side::First)), Some(Outcome::Win(Side::Second)), Some(Outcome::Draw)];

/// In the order of [`Number`], with 0 for the offset, which is too wide.
pub fn numbers(
    header: &Header,
    location: Location,
    ordinal: usize,
    checksum: u32,
) -> [u32; NUMBERS] {
    let rating = |side| {
        header.get(Field::Rating(side)).and_then(|text| text.parse::<u16>().ok()).unwrap_or(0)
    };
    [
        ordinal as u32,
        0,
        location.length,
        header.game as u32,
        pack_winner(header.winner),
        header.date().map_or(0, pack_date),
        rating(Side::First).into(),
        rating(Side::Second).into(),
        header.size.map_or(0, |size| size.0.into()),
        header.size.map_or(0, |size| size.1.into()),
        header.handicap.into(),
        header.is_deleted.into(),
        checksum,
    ]
}

/// The same for a game of chess that was glanced at.
#[inline(always)]
pub fn glanced_numbers(glance: &Glance, raw: &Raw, ordinal: usize) -> [u32; NUMBERS] {
    let rating = |side| glance.rating(side, raw.bytes()).unwrap_or(0).into();
    let mut numbers = [0; _];
    for (number, value) in [
        (Number::Ordinal, ordinal as u32),
        (Number::Length, raw.location.length),
        (Number::Game, GameKind::Chess as u32),
        (Number::Winner, pack_winner(glance.winner)),
        (Number::Date, glance.date(raw.bytes()).map_or(0, pack_date)),
        (Number::FirstRating, rating(Side::First)),
        (Number::SecondRating, rating(Side::Second)),
        (Number::Checksum, raw.checksum()),
    ] {
        numbers[number as usize] = value;
    }
    numbers
}

/// Its place among the [`WINNERS`].
#[inline]
pub fn pack_winner(winner: Option<Outcome>) -> u32 {
    match winner {
        None => 0,
        Some(Outcome::Win(side)) => 1 + side as u32,
        Some(Outcome::Draw) => 3,
    }
}

/// Keeps the order of dates.
pub fn pack_date(date: Date) -> u32 {
    u32::from(date.year) << 9 | u32::from(date.month) << 5 | u32::from(date.day)
}

pub fn unpack_date(packed: u64) -> Option<Date> {
    (packed > 0).then_some(Date {
        year: (packed >> 9) as u16,
        month: (packed >> 5) as u8 & 15,
        day: packed as u8 & 31,
    })
}
