//! Finds the rows that are one game: the same moves, and enough else to rule out chance.

use std::hash::Hash;
use std::iter::successors;

use hashbrown::HashMap;

use super::moves::Facts;
use super::players::Persons;
use super::{Index, Row};
use crate::text::Date;

/// Two games this long are not the same by chance, however their players are spelled.
const LONG: usize = 60;
/// From this length, one player or the day in common is enough.
const MIDDLING: usize = 30;

/// The copies of a game form a ring, and a row without copies is a ring of one.
#[derive(Clone)]
pub struct Duplicates {
    next: Vec<u32>,
}

/// Sets of rows that grow by being joined.
struct Sets {
    parents: Vec<u32>,
    rings: Vec<u32>,
}

impl Duplicates {
    /// `None` until the index has its moves.
    pub fn of(index: &Index) -> Option<&Self> {
        let facts = index.moves()?.facts();
        Some(index.derived().duplicates.get_or_init(|| Self::find(index, facts)))
    }

    fn find(index: &Index, facts: &Facts) -> Self {
        let all = 0..index.len() as u32;
        let mut sets = Sets { parents: all.clone().collect(), rings: all.clone().collect() };
        // A digest of 0 is the usual start and no move.
        let digests = all.map(|row| (facts.digests.get(row as usize), row));
        let mut digests = Vec::from_iter(digests.filter(|it| it.0 != 0));
        digests.sort_unstable();
        for alike in digests.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
            let mut rows = Vec::from_iter(alike.iter().map(|it| index.row(it.1)));
            let plies = rows.iter().filter_map(|row| facts.plies_of(row.id())).min();
            sets.join_copies(&mut rows, plies.unwrap_or(0), Persons::of(index));
        }
        Self { next: sets.rings }
    }

    fn others(&self, row: u32) -> impl Iterator<Item = u32> {
        let next = |&row: &u32| Some(self.next[row as usize]);
        successors(next(&row), next).take_while(move |&other| other != row)
    }

    /// Keeps one of the copies among the rows: the first of those with the most to read.
    pub fn fold(&self, facts: &Facts, rows: &mut Vec<u32>) {
        let mut places = vec![None; self.next.len()];
        (0u32..).zip(&*rows).for_each(|(place, &row)| places[row as usize] = Some(place));
        let plainness =
            |row: usize| (facts.has_comments.get(row) == 0, facts.has_variations.get(row) == 0);
        let mut is_kept = vec![false; self.next.len()];
        for &row in &*rows {
            if places[row as usize].is_some() {
                let copies = self.others(row).chain([row]).map(|copy| copy as usize);
                let listed = copies.filter_map(|it| Some((plainness(it), places[it].take()?, it)));
                if let Some((.., best)) = listed.min() {
                    is_kept[best] = true;
                }
            }
        }
        rows.retain(|&row| is_kept[row as usize]);
    }
}

impl<'a> Row<'a> {
    /// The other records of the same game. None are known until the index has its moves.
    pub fn copies(self) -> impl Iterator<Item = Row<'a>> {
        let (index, row) = (self.index(), self.id() as u32);
        let others = Duplicates::of(index).into_iter().flat_map(move |known| known.others(row));
        others.map(|other| index.row(other))
    }
}

impl Sets {
    /// The rows have the same moves.
    fn join_copies(&mut self, rows: &mut [Row], plies: usize, persons: &Persons) {
        if plies >= LONG {
            return self.join_by(rows, |_| Some(()));
        }
        if plies >= MIDDLING {
            self.join_by(rows, |row| row.date().filter(|date| date.day > 0));
            for side in 0..2 {
                self.join_by(rows, |row| persons.in_row(row)[side]);
            }
        }
        rows.sort_by_key(|&row| (persons.in_row(row), row.date()));
        for pair in rows.windows(2) {
            let [one, other] = [pair[0], pair[1]];
            let winners = one.winner().zip(other.winner());
            if persons.in_row(one) == persons.in_row(other)
                && one.date().zip(other.date()).is_none_or(|(one, other)| covers(one, other))
                && winners.is_none_or(|(one, other)| one == other)
            {
                self.join(one, other);
            }
        }
    }

    fn join_by<K: Eq + Hash>(&mut self, rows: &[Row], key: impl Fn(Row) -> Option<K>) {
        let mut firsts = HashMap::new();
        for (key, row) in rows.iter().filter_map(|&row| Some((key(row)?, row))) {
            self.join(*firsts.entry(key).or_insert(row), row);
        }
    }

    fn join(&mut self, one: Row, other: Row) {
        let [one, other] = [one, other].map(|row| self.root(row.id()));
        if one != other {
            self.parents[other] = one as u32;
            self.rings.swap(one, other);
        }
    }

    fn root(&mut self, mut row: usize) -> usize {
        while self.parents[row] as usize != row {
            self.parents[row] = self.parents[self.parents[row] as usize];
            row = self.parents[row] as usize;
        }
        row
    }
}

/// Whether the later date is the earlier one, or a more exact form of it.
fn covers(earlier: Date, later: Date) -> bool {
    let agrees = |vague: u8, exact: u8| vague == 0 || vague == exact;
    earlier.year == later.year
        && agrees(earlier.month, later.month)
        && agrees(earlier.day, later.day)
}
