//! The games of a database on their way to the index. Their names stay numbers, so each is decoded
//! and looked up once, however many games have it.

use std::borrow::Cow;
use std::iter::repeat_n;
use std::sync::Arc;

use super::Index;
use super::runs::Runs;
use super::schema::{self, FIELDS, Number, TABLES, TEXTS};
use super::strings::Interner;
use crate::format::database::{BLOCK_ROWS, Layout, Listed, NUMBERED_FIELDS};
use crate::format::{Location, Raw};
use crate::game::GameKind;
use crate::record::Field;

const FEW_ROWS: usize = 256;

/// Games that follow one another in one database.
pub struct ListedRows {
    layout: Arc<dyn Layout>,
    /// Of the first.
    ordinal: usize,
    rows: Vec<ListedRow>,
    /// The columns that no number gives.
    others: [Runs; TEXTS],
}

struct ListedRow {
    listed: Listed,
    offset: u64,
    length: u32,
    checksum: u32,
}

/// What the numbers of the database at hand have become in the index.
#[derive(Default)]
pub struct Renumbering {
    layout: Option<Arc<dyn Layout>>,
    /// One more than the index's number, or 0 until a row needs it.
    ids: [Vec<u32>; NUMBERED_FIELDS.len()],
}

impl ListedRows {
    pub fn new(layout: Arc<dyn Layout>, ordinal: usize, location: Location) -> Self {
        let mut others = <[Runs; TEXTS]>::default();
        others[schema::FORMAT_COLUMN].push(0, location.format.id);
        others[schema::ENCODING_COLUMN].push(0, location.encoding.name());
        Self { layout, ordinal, rows: Vec::new(), others }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline(always)]
    pub fn push(&mut self, listed: Listed, raw: &Raw) {
        if !listed.has_tags && self.rows.last().is_some_and(|last| last.listed.has_tags) {
            self.others[..FIELDS.len()].iter_mut().for_each(|it| it.push(self.rows.len(), ""));
        } else if listed.has_tags {
            self.push_tagged(raw.bytes());
        }
        // A large database comes in blocks of thousands, and each growth would copy them.
        if self.rows.len() == FEW_ROWS {
            self.rows.reserve_exact(BLOCK_ROWS as usize - FEW_ROWS);
        }
        let Location { offset, length, .. } = raw.location;
        self.rows.push(ListedRow {
            listed,
            offset,
            length,
            checksum: listed.checksum(raw.bytes()),
        });
    }

    #[inline(never)]
    fn push_tagged<'a>(&mut self, game: &'a [u8]) {
        let (row, tagged) = (self.rows.len(), self.layout.tagged(game));
        let name = |bytes: &'a [u8]| match bytes {
            [] => Cow::Borrowed(bytes),
            [b'A'..=b'Z', .., b'!'..=b'~'] if bytes.is_ascii() => Cow::Borrowed(bytes),
            _ => self.layout.decoder().name(bytes).into_owned().into_bytes().into(),
        };
        for ((field, _), column) in FIELDS.iter().zip(&mut self.others) {
            match *field {
                Field::Rank(side) => column.push_bytes(row, &name(tagged.ranks[side])),
                Field::Title => column.push_bytes(row, &name(tagged.title)),
                Field::Opening => {
                    column.push_opening(row, &name(tagged.opening), &name(tagged.variation))
                }
                _ => {}
            }
        }
    }

    pub fn store(
        &self,
        index: &mut Index,
        interners: &mut [Interner; TABLES],
        known: &mut Renumbering,
    ) {
        self.store_numbers(index);
        if !known.layout.as_ref().is_some_and(|it| Arc::ptr_eq(it, &self.layout)) {
            *known = Renumbering { layout: Some(self.layout.clone()), ..Default::default() };
        }
        let mut by_row = Vec::with_capacity(self.len());
        for (number, column) in index.texts.iter_mut().enumerate() {
            let table = schema::table_of(number) as usize;
            let (interner, strings) = (&mut interners[table], &mut index.tables[table]);
            let field = FIELDS.get(number).map(|field| field.0);
            let Some(place) = NUMBERED_FIELDS.iter().position(|&it| Some(it) == field) else {
                self.others[number].store(0..self.len(), column, interner, strings);
                continue;
            };
            // Both players are in one list.
            let ids = &mut known.ids[place.max(1)];
            by_row.clear();
            // A number that is new wraps round, and is looked up afterwards.
            let known = |row: &ListedRow| ids.get(row.listed.numbers[place] as usize).copied();
            by_row.extend(self.rows.iter().map(|row| known(row).unwrap_or(0).wrapping_sub(1)));
            for (found, row) in by_row.iter_mut().zip(&self.rows).filter(|it| *it.0 == u32::MAX) {
                let own = row.listed.numbers[place];
                ids.resize(ids.len().max(own as usize + 1), 0);
                let id = &mut ids[own as usize];
                if *id == 0 {
                    *id = interner.intern(strings, &self.layout.text(place, own)) as u32 + 1;
                }
                *found = *id - 1;
            }
            column.extend(by_row.iter().map(|&id| id.into()));
        }
    }

    fn store_numbers(&self, index: &mut Index) {
        let rows = self.rows.iter();
        let rating = |side: usize| rows.clone().map(move |it| it.listed.ratings[side].into());
        for (number, column) in Number::ALL.into_iter().zip(&mut index.numbers) {
            let rows = rows.clone();
            match number {
                Number::Ordinal => {
                    column.extend((0..self.len()).map(|it| (self.ordinal + it) as u64))
                }
                Number::Offset => column.extend(rows.map(|it| it.offset)),
                Number::Length => column.extend(rows.map(|it| it.length.into())),
                Number::Game => column.extend(repeat_n(GameKind::Chess as u64, self.len())),
                Number::Winner => {
                    column.extend(rows.map(|it| schema::pack_winner(it.listed.winner)))
                }
                Number::Date => {
                    column.extend(rows.map(|it| it.listed.date().map_or(0, schema::pack_date)))
                }
                Number::FirstRating => column.extend(rating(0)),
                Number::SecondRating => column.extend(rating(1)),
                Number::Width | Number::Height | Number::Handicap => {
                    column.extend(repeat_n(0, self.len()))
                }
                Number::Deleted => column.extend(rows.map(|it| it.listed.is_deleted.into())),
                Number::Checksum => column.extend(rows.map(|it| it.checksum.into())),
            }
        }
    }
}
