//! The metadata that all games and formats share: what a list shows and a search looks at.

use std::borrow::Cow;

use crate::game::{GameKind, Outcome, Side};
use crate::text::Date;
use crate::text::encoding::Encoding;

/// A piece of metadata that is kept as the file wrote it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Player(Side),
    Rank(Side),
    Rating(Side),
    Title,
    Event,
    Round,
    Place,
    Date,
    Result,
    Opening,
    /// ECO or ECCO.
    OpeningCode,
}

impl Field {
    const COUNT: usize = 14;

    #[rustfmt::skip]
    pub const ALL: [Self; Self::COUNT] = [
        Self::Player(Side::First), Self::Player(Side::Second), Self::Rank(Side::First),
        Self::Rank(Side::Second), Self::Rating(Side::First), Self::Rating(Side::Second), Self::Title,
        Self::Event, Self::Round, Self::Place, Self::Date, Self::Result, Self::Opening,
        Self::OpeningCode,
    ];

    /// Its place in [`Self::ALL`].
    #[inline]
    pub const fn slot(self) -> usize {
        match self {
            Self::Player(side) => side as usize,
            Self::Rank(side) => 2 + side as usize,
            Self::Rating(side) => 4 + side as usize,
            Self::Title => 6,
            Self::Event => 7,
            Self::Round => 8,
            Self::Place => 9,
            Self::Date => 10,
            Self::Result => 11,
            Self::Opening => 12,
            Self::OpeningCode => 13,
        }
    }
}

/// Borrows from the record's text where it can, since indexing makes a million of these.
#[derive(Clone, Debug, PartialEq)]
pub struct Header<'a> {
    pub game: GameKind,
    pub winner: Option<Outcome>,
    /// In points, for Go.
    pub komi: Option<f64>,
    /// Columns and rows, for Go.
    pub size: Option<(u8, u8)>,
    /// Stones or pieces given.
    pub handicap: u8,
    /// The id of the record's format, where a reader that serves several finds it to be another.
    pub dialect: Option<&'static str>,
    /// The encoding of the text inside a binary record.
    pub encoding: Option<&'static Encoding>,
    /// Where a library files it, with `/` between the levels. No format writes it.
    pub chapter: Option<Box<str>>,
    /// Says more of the opening. It is written as the tag that it was read from.
    pub variation: Option<Box<str>>,
    /// Marked for deletion in its database, which still holds it.
    pub is_deleted: bool,
    fields: [Cow<'a, str>; Field::COUNT],
}

impl<'a> Header<'a> {
    pub fn new(game: GameKind) -> Self {
        Self {
            game,
            winner: None,
            komi: None,
            size: None,
            handicap: 0,
            dialect: None,
            encoding: None,
            chapter: None,
            variation: None,
            is_deleted: false,
            fields: Default::default(),
        }
    }

    #[inline]
    pub fn get(&self, field: Field) -> Option<&str> {
        Some(&*self.fields[field.slot()]).filter(|value| !value.is_empty())
    }

    /// Fills a field that is still empty, so the first value wins. A blank or `?` is no value.
    #[inline(always)]
    pub fn fill(&mut self, field: Field, value: impl Into<Cow<'a, str>>) {
        let (slot, value) = (&mut self.fields[field.slot()], value.into());
        if slot.is_empty() {
            let is_trim = matches!(value.as_bytes(), [b'!'..=b'~', .., b'!'..=b'~']);
            *slot = if is_trim { value } else { trimmed(value) };
        }
    }

    pub fn clear(&mut self, field: Field) {
        self.fields[field.slot()] = Cow::default();
    }

    pub fn date(&self) -> Option<Date> {
        Date::parse(self.get(Field::Date)?)
    }

    pub fn into_owned(self) -> Header<'static> {
        let Self {
            game,
            winner,
            komi,
            size,
            handicap,
            dialect,
            encoding,
            chapter,
            variation,
            is_deleted,
            fields,
        } = self;
        let fields = fields.map(|value| Cow::Owned(value.into_owned()));
        Header {
            game,
            winner,
            komi,
            size,
            handicap,
            dialect,
            encoding,
            chapter,
            variation,
            is_deleted,
            fields,
        }
    }
}

fn trimmed(value: Cow<'_, str>) -> Cow<'_, str> {
    match value {
        _ if value.trim() == "?" => Cow::default(),
        Cow::Borrowed(value) => Cow::Borrowed(value.trim()),
        Cow::Owned(value) => Cow::Owned(value.trim().to_owned()),
    }
}
