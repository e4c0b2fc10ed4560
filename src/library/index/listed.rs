//! The games of a database on their way to the index. Their names stay numbers, so each is decoded
//! and looked up once, however many games have it.

use std::iter::repeat_n;
use std::sync::Arc;

use super::Index;
use super::runs::Runs;
use super::schema::{self, FIELDS, Number, TABLES};
use super::strings::Interner;
use crate::format::database::{Layout, Listed, NUMBERED_FIELDS};
use crate::format::{Location, Raw};
use crate::game::GameKind;
use crate::record::Header;

/// Games that follow one another in one database.
pub struct ListedRows {
    layout: Arc<dyn Layout>,
    /// Of the first.
    ordinal: usize,
    location: Location,
    rows: Vec<ListedRow>,
    /// The headers that the games' own tags give, by row.
    tagged: Vec<(usize, Header<'static>)>,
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
        Self { layout, ordinal, location, rows: Vec::new(), tagged: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn push(&mut self, listed: Listed, raw: &Raw) {
        if listed.has_tags {
            self.tagged.push((self.rows.len(), self.layout.tagged(raw.bytes())));
        }
        let Location { offset, length, .. } = raw.location;
        self.rows.push(ListedRow {
            listed,
            offset,
            length,
            checksum: listed.checksum(raw.bytes()),
        });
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
        let (others, mut by_row) = (self.other_texts(), Vec::with_capacity(self.len()));
        for (number, column) in index.texts.iter_mut().enumerate() {
            let table = schema::table_of(number) as usize;
            let (interner, strings) = (&mut interners[table], &mut index.tables[table]);
            let field = FIELDS.get(number).map(|field| field.0);
            let Some(place) = NUMBERED_FIELDS.iter().position(|&it| Some(it) == field) else {
                others[number].store(0..self.len(), column, |it| interner.intern_all(strings, it));
                continue;
            };
            // Both players are in one list.
            let ids = &mut known.ids[place.max(1)];
            by_row.clear();
            by_row.extend(self.rows.iter().map(|row| {
                let own = row.listed.numbers[place];
                if ids.len() <= own as usize {
                    ids.resize(own as usize + 1, 0);
                }
                let id = &mut ids[own as usize];
                if *id == 0 {
                    *id = interner.intern(strings, &self.layout.text(place, own)) as u32 + 1;
                }
                *id - 1
            }));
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

    /// The columns that no number gives.
    fn other_texts(&self) -> [Runs; schema::TEXTS] {
        let (mut columns, untagged) = (<[Runs; _]>::default(), Header::new(GameKind::Chess));
        let mut push = |row, header: &Header| {
            let opening = header.opening_name();
            let texts = schema::texts(header, &opening, self.location);
            columns.iter_mut().zip(texts).for_each(|(column, text)| column.push(row, text));
        };
        // A run lasts until the next begins, so only the rows at which the tags change are needed.
        let mut next = 0;
        for (row, header) in &self.tagged {
            if next < *row {
                push(next, &untagged);
            }
            push(*row, header);
            next = row + 1;
        }
        if next < self.len() {
            push(next, &untagged);
        }
        columns
    }
}
