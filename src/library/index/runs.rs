//! A column of texts on its way from a worker to the index.

use std::iter::repeat_n;
use std::ops::Range;

use super::{Column, Strings};
use crate::text::same_bytes;

const USUAL_RUNS: usize = 512;

/// Neighbouring rows often share a text, which is then stored, and later looked up, only once.
pub struct Runs {
    texts: Strings,
    /// The first row that has each text.
    starts: Vec<usize>,
    last_length: usize,
}

impl Default for Runs {
    fn default() -> Self {
        let mut starts = Vec::with_capacity(USUAL_RUNS);
        starts.push(0);
        Self { texts: Strings::with_capacity(USUAL_RUNS), starts, last_length: 0 }
    }
}

impl Runs {
    #[inline(always)]
    pub fn push(&mut self, row: usize, text: &str) {
        let last = || self.texts.bytes(self.texts.len() - 1);
        if text.len() != self.last_length
            || !text.is_empty() && !same_bytes(last(), text.as_bytes())
        {
            self.texts.push(text);
            self.starts.push(row);
            self.last_length = text.len();
        }
    }

    /// Adds some rows to `column`, as the numbers that `intern` gives to their texts.
    pub fn store(
        &self,
        rows: Range<usize>,
        column: &mut Column,
        intern: impl FnOnce(&[&str]) -> Vec<u32>,
    ) {
        let run_of = |row| self.starts.partition_point(|&start| start <= row) - 1;
        let runs = run_of(rows.start)..run_of(rows.end - 1) + 1;
        let ids = intern(&Vec::from_iter(runs.clone().map(|run| self.texts.get(run))));
        if let [id] = ids[..] {
            return column.extend(repeat_n(id.into(), rows.len()));
        }
        let (later_starts, mut run) = (&self.starts[runs.start + 1..], 0);
        let by_row = Vec::from_iter(rows.map(|row| {
            run += usize::from(later_starts.get(run) == Some(&row));
            ids[run]
        }));
        column.extend(by_row.iter().map(|&id| id.into()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_stretch_of_rows_is_stored_whole() {
        let texts = ["1", "1", "", "", "2", "3", "3", "1"];
        let number = |text: &&str| text.parse().unwrap_or(0);
        let mut runs = Runs::default();
        texts.iter().enumerate().for_each(|(row, text)| runs.push(row, text));
        for cut in 1..texts.len() {
            let mut column = Column::default();
            for rows in [0..cut, cut..texts.len()] {
                runs.store(rows, &mut column, |texts| texts.iter().map(number).collect());
            }
            let stored = Vec::from_iter((0..column.len()).map(|row| column.get(row)));
            assert_eq!(stored, [1, 1, 0, 0, 2, 3, 3, 1]);
        }
    }
}
