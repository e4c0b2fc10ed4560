//! The games of a database on their way to the index. Their names stay numbers, so each is decoded
//! and looked up once, however many games have it.

use std::borrow::Cow;
use std::iter::repeat_n;
use std::sync::Arc;

use super::Index;
use super::runs::Runs;
use super::schema::{self, FIELDS, Number, TABLES, TEXTS};
use super::sheet::Sheet;
use super::strings::Interner;
use crate::format::database::{Layout, Listed, NUMBERED_FIELDS};
use crate::format::{Location, Raw};
use crate::game::GameKind;
use crate::record::Field;

/// The numbers that are in the sheet, after those of the [`NUMBERED_FIELDS`].
#[rustfmt::skip]
const KEPT: [Number; 7] = [
    Number::Length, Number::Winner, Number::Date, Number::FirstRating, Number::SecondRating,
    Number::Deleted, Number::Checksum,
];

/// Games that follow one another in one database.
pub struct ListedRows {
    layout: Arc<dyn Layout>,
    /// Of the first.
    ordinal: usize,
    rows: Sheet<{ NUMBERED_FIELDS.len() + KEPT.len() }>,
    last_has_tags: bool,
    /// The columns that no number gives.
    pub others: [Runs; TEXTS],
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
        Self { layout, ordinal, rows: Sheet::default(), last_has_tags: false, others }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline(always)]
    pub fn push(&mut self, listed: &Listed, raw: &Raw) {
        if listed.has_tags {
            self.push_tagged(raw.bytes());
        } else if self.last_has_tags {
            self.others[..FIELDS.len()].iter_mut().for_each(|it| it.push(self.rows.len(), ""));
        }
        self.last_has_tags = listed.has_tags;
        let kept = [
            raw.location.length,
            schema::pack_winner(listed.winner),
            listed.date().map_or(0, schema::pack_date),
            listed.ratings[0].into(),
            listed.ratings[1].into(),
            listed.is_deleted.into(),
            listed.checksum(raw.bytes()),
        ];
        self.rows.push(raw.location.offset, bytemuck::cast([listed.numbers, kept]));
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
        let mut by_row = Vec::new();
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
            for numbers in self.rows.column(place, 0..self.len()) {
                by_row.clear();
                // A number that is new wraps round, and is looked up afterwards.
                let known = |&own: &u32| ids.get(own as usize).unwrap_or(&0).wrapping_sub(1);
                by_row.extend(numbers.iter().map(known));
                for (found, &own) in by_row.iter_mut().zip(numbers).filter(|it| *it.0 == u32::MAX) {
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
    }

    fn store_numbers(&self, index: &mut Index) {
        let rows = self.len();
        for (number, column) in Number::ALL.into_iter().zip(&mut index.numbers) {
            match number {
                _ if let Some(place) = KEPT.iter().position(|&kept| kept == number) => {
                    self.rows.store(NUMBERED_FIELDS.len() + place, 0..rows, column)
                }
                Number::Ordinal => column.extend((0..rows).map(|it| (self.ordinal + it) as u64)),
                Number::Offset => self.rows.store_offsets(0..rows, column),
                Number::Game => column.extend(repeat_n(GameKind::Chess as u64, rows)),
                _ => column.extend(repeat_n(0, rows)),
            }
        }
    }
}
