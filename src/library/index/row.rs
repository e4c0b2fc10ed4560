//! One record of the index.

use std::sync::Arc;

use encoding_rs::UTF_8;

use super::Index;
use super::schema::{self, ENCODING_COLUMN, FIELDS, FORMAT_COLUMN, Number, WINNERS};
use crate::format::{FORMATS, Format, Location, Overrides, Reader};
use crate::game::{GameKind, Outcome, Side};
use crate::record::{AnyRecord, Fault, Field, Header};
use crate::source::{Source, Watch};
use crate::text::Date;
use crate::text::encoding::Encoding;

#[derive(Clone, Copy)]
pub struct Row<'a> {
    index: &'a Index,
    row: usize,
}

/// Names a record in a way that outlives the index.
#[derive(Clone)]
pub struct Entry {
    pub source: Arc<Source>,
    pub ordinal: usize,
    pub location: Location,
}

impl<'a> Row<'a> {
    pub(super) fn new(index: &'a Index, row: usize) -> Self {
        Self { index, row }
    }

    pub(in crate::library) fn index(self) -> &'a Index {
        self.index
    }

    /// The number of the name in the table of players.
    pub(in crate::library) fn player_id(self, side: Side) -> usize {
        self.index.text_column(Field::Player(side)).map_or(0, |(ids, _)| ids.get(self.row) as usize)
    }

    fn number(self, number: Number) -> u64 {
        self.index.numbers(number).get(self.row)
    }

    fn text(self, column: usize) -> &'a str {
        let id = self.index.texts[column].get(self.row);
        self.index.tables[schema::table_of(column) as usize].get(id as usize)
    }

    pub fn get(self, field: Field) -> Option<&'a str> {
        Some(self.text(FIELDS.iter().position(|known| known.0 == field)?))
            .filter(|text| !text.is_empty())
    }

    /// Its levels are parted by `/`. It is empty outside a library.
    pub fn chapter(self) -> &'a str {
        self.text(schema::CHAPTER_COLUMN)
    }

    pub fn game(self) -> GameKind {
        GameKind::ALL[self.number(Number::Game) as usize % GameKind::ALL.len()]
    }

    pub fn winner(self) -> Option<Outcome> {
        WINNERS[self.number(Number::Winner) as usize % WINNERS.len()]
    }

    pub fn date(self) -> Option<Date> {
        schema::unpack_date(self.number(Number::Date))
    }

    /// The columns and rows of a Go board.
    pub fn size(self) -> Option<(u8, u8)> {
        let lines = |number| Some(self.number(number) as u8).filter(|&lines| lines > 0);
        lines(Number::Width).zip(lines(Number::Height))
    }

    /// Whether its database has it marked for deletion.
    pub fn is_deleted(self) -> bool {
        self.number(Number::Deleted) > 0
    }

    /// Its place in the index.
    pub fn id(self) -> usize {
        self.row
    }

    /// Its number in its stream, from 1.
    pub fn ordinal(self) -> usize {
        self.number(Number::Ordinal) as usize
    }

    /// Whether its stream has other records.
    pub fn has_siblings(self) -> bool {
        let next = Some(self.row + 1).filter(|&row| row < self.index.len());
        self.ordinal() > 1 || next.is_some_and(|row| Self { row, ..self }.source() == self.source())
    }

    /// Of its bytes.
    pub fn checksum(self) -> u32 {
        self.number(Number::Checksum) as u32
    }

    pub fn rating(self, side: Side) -> Option<u64> {
        Some(self.number([Number::FirstRating, Number::SecondRating][side]))
            .filter(|&rating| rating > 0)
    }

    pub fn source(self) -> &'a Arc<Source> {
        &self.index.sources[self.index.source_of.get(self.row) as usize - 1]
    }

    /// As much of the header as the index keeps.
    pub fn header(self) -> Header<'a> {
        let mut header = Header::new(self.game());
        (header.winner, header.is_deleted) = (self.winner(), self.is_deleted());
        header.fill(Field::Date, self.date().map(|date| date.to_string()).unwrap_or_default());
        (0..FIELDS.len()).for_each(|column| header.fill(FIELDS[column].0, self.text(column)));
        header
    }

    pub fn entry(self) -> Entry {
        let location = Location {
            format: Format::by_id(self.text(FORMAT_COLUMN)).unwrap_or(FORMATS[0]),
            encoding: Encoding::for_label(self.text(ENCODING_COLUMN).as_bytes()).unwrap_or(UTF_8),
            offset: self.number(Number::Offset),
            length: self.number(Number::Length) as u32,
        };
        Entry { source: self.source().clone(), ordinal: self.ordinal(), location }
    }

    /// Whether this is the entry's place in its file, even if the file has changed since.
    pub fn is(self, entry: &Entry) -> bool {
        self.ordinal() == entry.ordinal && self.source().has_place_of(&entry.source)
    }
}

impl Entry {
    /// `watch` follows the unpacking of what comes before the record, and can stop it.
    pub fn read(&self, overrides: Overrides, watch: Watch) -> Result<AnyRecord, Fault> {
        let Self { source, location, .. } = self;
        let record = match location.format.reader {
            Reader::Database => (source.database(overrides.encoding, watch))
                .and_then(|database| database.read(location.offset, overrides)),
            _ => location.read(|offset| source.open_at(offset, watch), overrides),
        };
        // Asked afterwards, so that a change during the reading is caught too.
        self.source.origin.verify().and(record)
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.ordinal == other.ordinal && self.source == other.source
    }
}
