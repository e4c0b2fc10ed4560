//! Keeps the latest of the games that a count passes over.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Listing, Row};
use crate::text::Date;

const MOST_GAMES: usize = 200;

/// Of two games of one day, the first in the index counts as the later.
type Age = Reverse<(Option<Date>, Reverse<u32>)>;

#[derive(Default)]
pub struct Latest(BinaryHeap<Age>);

impl Latest {
    #[inline]
    pub fn add(&mut self, row: Row) {
        let age = Reverse((row.date(), Reverse(row.id() as u32)));
        if self.0.len() < MOST_GAMES {
            self.0.push(age);
        } else if let Some(mut oldest) = self.0.peek_mut().filter(|oldest| age < **oldest) {
            *oldest = age;
        }
    }

    /// From the latest.
    pub fn among(self, listing: &Listing) -> Listing {
        let rows = self.0.into_sorted_vec().into_iter().map(|Reverse((_, Reverse(row)))| row);
        listing.part(rows.collect())
    }
}
