//! The rows that the user has marked, and the rows that an export takes.

use std::collections::HashSet;
use std::sync::Arc;

use crate::export::Selection;
use crate::library::{Index, Listing, Request, Row, successors};

#[derive(Clone, Default)]
pub struct Marks {
    /// The marked rows of the index that is listed.
    rows: HashSet<u32>,
    /// Marked rows of older indexes, whose records the scan under way has not reached yet.
    waiting: Vec<(Arc<Index>, Vec<u32>)>,
}

impl Marks {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn contains(&self, row: Row) -> bool {
        self.rows.contains(&(row.id() as u32))
    }

    pub fn toggle(&mut self, row: Row) {
        if !self.rows.insert(row.id() as u32) {
            self.rows.remove(&(row.id() as u32));
        }
    }

    /// Moves each mark to its record's row in a newer index.
    pub fn follow(&mut self, old: &Arc<Index>, new: &Index) {
        self.waiting.push((old.clone(), self.rows.drain().collect()));
        self.waiting.retain_mut(|(index, rows)| {
            let mut found = successors(index, rows, new).into_iter();
            rows.retain(|_| found.next().flatten().map(|row| self.rows.insert(row)).is_none());
            !rows.is_empty()
        });
    }

    /// The marked rows, whatever the listing shows, or else all that it shows.
    pub fn selection(&self, listing: &Listing) -> Selection {
        if self.len() == 0 {
            return Selection::new(&listing.index, listing.rows());
        }
        let request = Request { sort: listing.request.sort, ..Request::default() };
        let all = Listing::search(listing.index.clone(), request);
        Selection::new(&all.index, all.rows().filter(|&row| self.contains(row)))
    }

    /// The rows of [`Self::selection`], in any order.
    pub fn rows<'a>(&'a self, listing: &'a Listing) -> impl Iterator<Item = Row<'a>> {
        let marked = self.rows.iter().map(|&row| listing.index.row(row));
        marked.chain(listing.rows().take_while(|_| self.rows.is_empty()))
    }

    /// Drops the marks whose records are gone, and counts them.
    pub fn give_up(&mut self) -> usize {
        self.waiting.drain(..).map(|(_, rows)| rows.len()).sum()
    }
}
