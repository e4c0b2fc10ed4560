//! The numbers that a query can ask of a record's moves, as columns.

use std::fs::File;
use std::io::{self, Write};

use super::EncodedLine;
use crate::library::container::SectionWriter;
use crate::library::index::Column;
use crate::library::index::store::StoredColumn;

#[derive(Default)]
pub struct Facts {
    /// One more than the main line has, or 0 if the moves could not be read.
    pub plies: Column,
    /// These two are 1 or 0.
    pub has_variations: Column,
    pub has_comments: Column,
    pub digests: Column,
}

impl Facts {
    pub(super) fn push(&mut self, encoded: &EncodedLine, has_comments: bool) {
        self.plies.push(encoded.plies.map_or(0, |plies| plies as u64 + 1));
        self.has_variations.push(encoded.has_variations.into());
        self.has_comments.push(has_comments.into());
        self.digests.push(encoded.digest);
    }

    pub fn plies_of(&self, row: usize) -> Option<usize> {
        (self.plies.get(row) as usize).checked_sub(1)
    }

    fn columns(&mut self) -> [&mut Column; 4] {
        [&mut self.plies, &mut self.has_variations, &mut self.has_comments, &mut self.digests]
    }

    pub(super) fn store(
        &mut self,
        out: &mut SectionWriter<impl Write>,
    ) -> io::Result<Vec<StoredColumn>> {
        self.columns().into_iter().map(|column| column.store(out)).collect()
    }

    /// Appends the rows that [`Self::store`] wrote.
    pub(super) fn append(&mut self, stored: &[StoredColumn], file: &File) -> Option<()> {
        for (column, stored) in self.columns().into_iter().zip(stored) {
            let more = stored.load(file)?;
            column.extend((0..more.len()).map(|row| more.get(row)));
        }
        Some(())
    }
}
