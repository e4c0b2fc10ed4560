//! Rows of numbers on their way from a worker to the index.

use std::ops::Range;

use super::Column;

const PAGE_ROWS: usize = 256;

/// It is written a row at a time, and read by another core a column at a time. So it is kept in
/// pages of columns, which are small enough to stay in the processor's cache meanwhile.
pub struct Sheet<const COLUMNS: usize> {
    pages: Vec<Box<[[u32; PAGE_ROWS]; COLUMNS]>>,
    /// Where each row's record is, which takes a wider number.
    offsets: Vec<u64>,
}

impl<const COLUMNS: usize> Default for Sheet<COLUMNS> {
    fn default() -> Self {
        Self { pages: Vec::new(), offsets: Vec::new() }
    }
}

impl<const COLUMNS: usize> Sheet<COLUMNS> {
    pub fn len(&self) -> usize {
        self.offsets.len()
    }

    #[inline(always)]
    pub fn push(&mut self, offset: u64, row: [u32; COLUMNS]) {
        let (page, place) = (self.len() / PAGE_ROWS, self.len() % PAGE_ROWS);
        if place == 0 {
            self.add_page();
        }
        self.offsets.push(offset);
        self.pages[page].iter_mut().zip(row).for_each(|(column, value)| column[place] = value);
    }

    #[cold]
    fn add_page(&mut self) {
        self.pages.push(Box::new([[0; _]; _]));
        self.offsets.reserve(PAGE_ROWS);
    }

    /// Some rows of a column, in parts.
    pub fn column(&self, number: usize, rows: Range<usize>) -> impl Iterator<Item = &[u32]> {
        (rows.start / PAGE_ROWS..rows.end.div_ceil(PAGE_ROWS)).map(move |page| {
            let within = |row: usize| row.saturating_sub(page * PAGE_ROWS).min(PAGE_ROWS);
            &self.pages[page][number][within(rows.start)..within(rows.end)]
        })
    }

    pub fn store(&self, number: usize, rows: Range<usize>, column: &mut Column) {
        self.column(number, rows).for_each(|part| column.extend(part.iter().map(|&it| it.into())));
    }

    pub fn store_offsets(&self, rows: Range<usize>, column: &mut Column) {
        column.extend(self.offsets[rows].iter().copied());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_rows_come_back_across_pages() {
        let mut sheet = Sheet::default();
        (0..600).for_each(|row| sheet.push(0, [0, row]));
        for rows in [0..600, 255..257, 256..512, 300..301] {
            let found = sheet.column(1, rows.clone()).flatten().map(|&it| it as usize);
            assert_eq!(Vec::from_iter(found), Vec::from_iter(rows));
        }
    }
}
