//! Keeps the latest, or the best rated, of the games that a count passes over.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Listing, Row};
use crate::game::Side;
use crate::text::Date;

const MOST_GAMES: usize = 200;

/// Ratings come before dates. Of two games of one day, the first in the index counts as the later.
type Age = Reverse<(u64, Option<Date>, Reverse<u32>)>;

#[derive(Default)]
pub struct Latest(BinaryHeap<Age>);

impl Latest {
    #[inline]
    pub fn add(&mut self, row: Row) {
        self.add_as(row, 0);
    }

    /// Passes over a game without ratings.
    #[inline]
    pub fn add_by_rating(&mut self, row: Row) {
        let sum = Side::BOTH.into_iter().filter_map(|side| row.rating(side)).sum();
        if sum > 0 {
            self.add_as(row, sum);
        }
    }

    #[inline]
    fn add_as(&mut self, row: Row, ratings: u64) {
        let age = Reverse((ratings, row.date(), Reverse(row.id() as u32)));
        if self.0.len() < MOST_GAMES {
            self.0.push(age);
        } else if let Some(mut oldest) = self.0.peek_mut().filter(|oldest| age < **oldest) {
            *oldest = age;
        }
    }

    /// From the latest.
    pub fn among(self, listing: &Listing) -> Listing {
        let rows = self.0.into_sorted_vec().into_iter().map(|Reverse((.., Reverse(row)))| row);
        listing.part(rows.collect())
    }
}
