//! Grows an index from the headers that worker threads have read.

use std::ops::Range;
use std::sync::Arc;

use super::files::{IndexedFile, Span};
use super::listed::{ListedRows, Renumbering};
use super::runs::Runs;
use super::schema::{self, NUMBERS, Number, TABLES, TEXTS};
use super::sheet::Sheet;
use super::strings::Interner;
use super::{Common, Index, Problem, Reuse};
use crate::format::{Glance, Raw};
use crate::library::Found;
use crate::record::Field;
use crate::source::{Origin, Source};
use crate::text::encoding::Encoding;

/// Headers on their way from a worker to the index.
#[derive(Default)]
pub struct Batch {
    items: Vec<Item>,
    numbers: Sheet<NUMBERS>,
    texts: [Runs; TEXTS],
    /// The row after the last one that was glanced at, and the encoding of that.
    glanced: Option<(usize, &'static Encoding)>,
}

enum Item {
    /// This many rows, all from one stream.
    Rows(Arc<Source>, usize),
    Listed(Arc<Source>, Box<ListedRows>),
    Problem(Problem),
}

impl Batch {
    /// Says whether it makes a row.
    #[inline]
    pub fn add(&mut self, source: &Arc<Source>, found: &Found) -> bool {
        let (ordinal, added) = match *found {
            Found::Fault(ref fault) => (None, Err(fault.clone())),
            Found::Record(ordinal, ref raw) if let Some((listed, layout)) = raw.listed() => {
                match self.items.last_mut() {
                    Some(Item::Listed(last, rows)) if Arc::ptr_eq(last, source) => {
                        rows.push(&listed, raw)
                    }
                    _ => {
                        let mut rows = ListedRows::new(layout.clone(), ordinal, raw.location);
                        rows.push(&listed, raw);
                        self.items.push(Item::Listed(source.clone(), rows.into()));
                    }
                }
                return true;
            }
            Found::Record(ordinal, ref raw) if let Some(glance) = raw.glance() => {
                self.add_glanced(glance, raw, ordinal);
                (Some(ordinal), Ok(()))
            }
            Found::Record(ordinal, ref raw) => {
                let added = raw.with_header(|header, location| {
                    let row = self.numbers.len();
                    self.numbers.push(
                        location.offset,
                        schema::numbers(header, location, ordinal, raw.checksum()),
                    );
                    let opening = header.opening_name();
                    let texts = schema::texts(header, &opening, location);
                    self.texts
                        .iter_mut()
                        .zip(texts)
                        .for_each(|(column, text)| column.push(row, text));
                });
                (Some(ordinal), added)
            }
        };
        let is_row = added.is_ok();
        match (added, self.items.last_mut()) {
            (Err(fault), _) => {
                self.items.push(Item::Problem(Problem { source: source.clone(), ordinal, fault }))
            }
            (Ok(()), Some(Item::Rows(last, rows))) if Arc::ptr_eq(last, source) => *rows += 1,
            (Ok(()), _) => self.items.push(Item::Rows(source.clone(), 1)),
        }
        is_row
    }

    /// The worker's last step.
    pub fn look_up(&mut self, common: &[Common; TABLES]) {
        let listed = self.items.iter_mut().filter_map(|item| match item {
            Item::Listed(_, rows) => Some(&mut rows.others),
            _ => None,
        });
        for (number, runs) in
            listed.chain([&mut self.texts]).flat_map(|it| it.iter_mut().enumerate())
        {
            runs.look_up(&common[schema::table_of(number) as usize]);
        }
    }

    /// What its header would add, straight from the game's bytes.
    #[inline]
    fn add_glanced(&mut self, glance: &Glance, raw: &Raw, ordinal: usize) {
        let (row, game) = (self.numbers.len(), raw.bytes());
        self.numbers.push(raw.location.offset, schema::glanced_numbers(glance, raw, ordinal));
        /// The place in a header of each column's field.
        const SLOTS: [usize; schema::FIELDS.len()] = {
            let (mut slots, mut column) = ([0; _], 0);
            while column < slots.len() {
                slots[column] = schema::FIELDS[column].0.slot();
                column += 1;
            }
            slots
        };
        for (slot, column) in SLOTS.into_iter().zip(&mut self.texts) {
            if slot == Field::Opening.slot() && glance.has_variation() {
                let [name, variation] = glance.opening(game);
                column.push_opening(row, name, variation);
            } else {
                let (bytes, length) = glance.place(slot, game);
                column.push_start_of(row, bytes, length);
            }
        }
        // Comparing these for each game would cost as much as its players do.
        if self.glanced != Some((row, raw.location.encoding)) {
            self.texts[schema::FORMAT_COLUMN].push(row, raw.location.format.id);
            self.texts[schema::ENCODING_COLUMN].push(row, raw.location.encoding.name());
            self.texts[schema::CHAPTER_COLUMN].push(row, "");
        }
        self.glanced = Some((row + 1, raw.location.encoding));
    }
}

pub struct IndexBuilder<'a> {
    index: Index,
    interners: [Interner; TABLES],
    common: &'a [Common; TABLES],
    old: &'a Index,
    /// The new number of each of the old index's strings, or 0 until a copied row needs it.
    renumbered: [Vec<u32>; TABLES],
    listed: Renumbering,
    /// The batch being appended, and those of its rows that are claimed but not yet stored.
    /// Storing goes a column at a time, so it pays to wait for the rows of many small files.
    batch: Batch,
    waiting: Range<usize>,
}

impl<'a> IndexBuilder<'a> {
    pub fn new(old: &'a Index, common: &'a [Common; TABLES]) -> Self {
        let renumbered = std::array::from_fn(|table| vec![0; old.tables[table].len()]);
        let (index, interners, listed, batch) = Default::default();
        Self { index, interners, common, old, renumbered, listed, batch, waiting: 0..0 }
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    pub fn finish(self) -> Index {
        self.index
    }

    /// `reach` must begin every file up to the one that it is given.
    pub fn append(&mut self, mut batch: Batch, mut reach: impl FnMut(&mut Self, &Arc<Origin>)) {
        let items = std::mem::take(&mut batch.items);
        (self.batch, self.waiting) = (batch, 0..0);
        let before = self.index.tables.each_ref().map(|strings| strings.len());
        for item in items {
            match item {
                Item::Problem(problem) => {
                    reach(self, &problem.source.origin);
                    self.index.problems.push(problem);
                }
                Item::Rows(source, rows) => {
                    reach(self, &source.origin);
                    self.claim_rows(source, rows);
                    self.waiting.end += rows;
                }
                Item::Listed(source, rows) => {
                    reach(self, &source.origin);
                    self.store_waiting_rows();
                    self.claim_rows(source, rows.len());
                    rows.store(&mut self.index, &mut self.interners, &mut self.listed);
                }
            }
        }
        self.store_waiting_rows();
        for ((common, strings), first) in self.common.iter().zip(&self.index.tables).zip(before) {
            common.add(strings, first);
        }
    }

    /// Says which stream the next rows are from.
    fn claim_rows(&mut self, source: Arc<Source>, rows: usize) {
        let index = &mut self.index;
        let is_same =
            |last: &Arc<Source>| Arc::ptr_eq(&last.origin, &source.origin) && *last == source;
        if !index.sources.last().is_some_and(is_same) {
            index.sources.push(source);
        }
        index.source_of.extend(std::iter::repeat_n(index.sources.len() as u64, rows));
    }

    fn store_waiting_rows(&mut self) {
        let (index, batch, rows) = (&mut self.index, &self.batch, self.waiting.clone());
        if rows.is_empty() {
            return;
        }
        self.waiting.start = rows.end;
        for (number, column) in Number::ALL.into_iter().zip(&mut index.numbers) {
            match number {
                Number::Offset => batch.numbers.store_offsets(rows.clone(), column),
                _ => batch.numbers.store(number as usize, rows.clone(), column),
            }
        }
        for (number, column) in index.texts.iter_mut().enumerate() {
            let table = schema::table_of(number) as usize;
            let (interner, strings) = (&mut self.interners[table], &mut index.tables[table]);
            batch.texts[number].store(rows.clone(), column, interner, strings);
        }
    }

    /// Starts the next file, with whatever the old index still knows of it.
    pub fn begin_file(&mut self, origin: Arc<Origin>, reuse: Option<Reuse>) {
        self.index.files.push(IndexedFile { origin: origin.clone(), start: self.index.ends() });
        let Some(Reuse { file, resume }) = reuse else { return };
        if let (None, Some(&checksum)) = (resume, self.old.files[file].origin.checksum.get()) {
            _ = origin.checksum.set(checksum);
        }
        let (old, Span { mut rows, problems, .. }) = (self.old, self.old.span(file));
        let renewed = |source: &Source| Arc::new(Source::packed(origin.clone(), source.packing()));
        let is_kept = |problem: &&Problem| {
            resume.is_none_or(|resume| {
                problem.ordinal.is_some_and(|ordinal| ordinal < resume.ordinal)
            })
        };
        let problems = old.problems[problems].iter().filter(is_kept);
        self.index.problems.extend(
            problems.map(|problem| Problem { source: renewed(&problem.source), ..problem.clone() }),
        );
        rows.end -= usize::from(resume.is_some());
        self.store_waiting_rows();
        self.copy_rows(rows.clone());
        while !rows.is_empty() {
            let length = rows
                .clone()
                .take_while(|&row| old.source_of.get(row) == old.source_of.get(rows.start))
                .count();
            self.claim_rows(renewed(old.row(rows.start as u32).source()), length);
            rows.start += length;
        }
    }

    fn copy_rows(&mut self, rows: Range<usize>) {
        let (old, index) = (self.old, &mut self.index);
        for (column, old) in index.numbers.iter_mut().zip(&old.numbers) {
            rows.clone().for_each(|row| column.push(old.get(row)));
        }
        for (number, column) in index.texts.iter_mut().enumerate() {
            let table = schema::table_of(number) as usize;
            for id in rows.clone().map(|row| old.texts[number].get(row) as usize) {
                let new = &mut self.renumbered[table][id];
                if *new == 0 && id != 0 {
                    *new = self.interners[table]
                        .intern(&mut index.tables[table], old.tables[table].get(id))
                        as u32;
                }
                column.push((*new).into());
            }
        }
    }
}
