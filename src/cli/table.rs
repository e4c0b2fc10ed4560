//! Text in columns: words to the left, and then numbers to the right.

use std::io;

use super::Output;
use crate::text;

/// A longer cell is never cut. It only pushes the rest of its own line along.
pub const WIDEST_COLUMN: usize = 80;

pub struct Table {
    word_columns: usize,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new<'a>(
        words: impl IntoIterator<Item = &'a str>,
        numbers: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let mut headings = Vec::from_iter(words.into_iter().map(str::to_owned));
        let word_columns = headings.len();
        headings.extend(numbers.into_iter().map(str::to_owned));
        Self { word_columns, rows: vec![headings] }
    }

    pub fn push(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().map(|cell| text::printable(&cell).into()).collect());
    }

    pub fn print(&self, output: &mut Output) -> io::Result<()> {
        let width = |column: usize| {
            self.rows.iter().map(|row| text::width(&row[column]).min(WIDEST_COLUMN)).max()
        };
        let widths = Vec::from_iter((0..self.rows[0].len()).filter_map(width));
        self.rows.iter().try_for_each(|row| {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
                match column < self.word_columns {
                    true => text::padded(cell, width),
                    false => " ".repeat(width.saturating_sub(text::width(cell))) + cell,
                }
            });
            output.line(Vec::from_iter(cells).join("  ").trim_end())
        })
    }
}
