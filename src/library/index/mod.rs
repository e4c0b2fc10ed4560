//! The headers of a collection, as columns of numbers and tables of distinct strings.

mod builder;
mod column;
mod common;
mod files;
mod key;
mod listed;
mod row;
mod runs;
pub mod schema;
mod sheet;
pub mod store;
mod strings;

use std::sync::Arc;

pub use builder::{Batch, IndexBuilder};
pub use column::Column;
pub use common::Common;
pub use files::{IndexedFile, Reuse};
pub use row::{Entry, Row};
use schema::{FIELDS, NUMBERS, Number, StringTable, TABLES, TEXTS};
pub use strings::Strings;

use super::derived::Derived;
use super::moves::Moves;
use crate::format::Overrides;
use crate::record::{Fault, Field};
use crate::source::Source;

/// Rows are in the order in which they were read.
#[derive(Clone, Default)]
pub struct Index {
    files: Vec<IndexedFile>,
    /// The streams that hold records, and which of them holds each row.
    sources: Vec<Arc<Source>>,
    source_of: Column,
    numbers: [Column; NUMBERS],
    texts: [Column; TEXTS],
    tables: [Strings; TABLES],
    problems: Vec<Problem>,
    overrides: Overrides,
    moves: Option<Arc<Moves>>,
    derived: Derived,
}

/// A file or a record that could not be read.
#[derive(Clone, Debug)]
pub struct Problem {
    pub source: Arc<Source>,
    /// The record's number, unless the fault is the whole file's.
    pub ordinal: Option<usize>,
    pub fault: Fault,
}

/// An index is equal only to itself.
impl PartialEq for Index {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Index {
    pub fn len(&self) -> usize {
        self.source_of.len()
    }

    pub fn row(&self, row: u32) -> Row<'_> {
        Row::new(self, row as usize)
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The format and encoding that the user chose for its records.
    pub(super) fn overrides(&self) -> Overrides {
        self.overrides
    }

    pub(super) fn with_overrides(self, overrides: Overrides) -> Self {
        Self { overrides, ..self }
    }

    /// The moves of its rows, once they have been read and until their cache proves damaged.
    pub fn moves(&self) -> Option<&Moves> {
        self.moves.as_deref().filter(|moves| !moves.is_damaged())
    }

    pub fn has_damaged_moves(&self) -> bool {
        self.moves.is_some() && self.moves().is_none()
    }

    pub(super) fn give_moves(&mut self, moves: Moves) {
        self.moves = Some(Arc::new(moves));
        self.derived.duplicates.take();
    }

    pub fn numbers(&self, number: Number) -> &Column {
        &self.numbers[number as usize]
    }

    pub(super) fn texts(&self, column: usize) -> &Column {
        &self.texts[column]
    }

    /// The numbers of a field's strings, and the table that holds them.
    pub(super) fn text_column(&self, field: Field) -> Option<(&Column, StringTable)> {
        let column = FIELDS.iter().position(|known| known.0 == field)?;
        Some((&self.texts[column], FIELDS[column].1))
    }

    pub(super) fn table(&self, table: StringTable) -> &Strings {
        &self.tables[table as usize]
    }

    pub fn sources(&self) -> &[Arc<Source>] {
        &self.sources
    }

    /// How many of the rows each of the sources holds.
    pub fn rows_of_sources(&self, rows: impl Iterator<Item = u32>) -> Vec<usize> {
        let mut counts = vec![0; self.sources.len()];
        rows.for_each(|row| counts[self.source_of.get(row as usize) as usize - 1] += 1);
        counts
    }

    /// Which of the sources holds each row, counting from 1.
    pub(super) fn source_of(&self) -> &Column {
        &self.source_of
    }

    pub(super) fn derived(&self) -> &Derived {
        &self.derived
    }
}

impl Problem {
    /// `record 3, line 40: cause`, or as much of it as is known.
    pub fn cause(&self) -> String {
        let line = self.fault.line.map(|line| format!("line {line}"));
        let place = [
            self.ordinal.map(|ordinal| format!("record {ordinal}")),
            line.or(self.fault.byte.map(|byte| format!("byte {byte}"))),
        ];
        match Vec::from_iter(place.into_iter().flatten()).join(", ") {
            place if place.is_empty() => self.fault.message.clone(),
            place => format!("{place}: {}", self.fault.message),
        }
    }
}
