//! Sorts games into events, and an event's name into its editions.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use crate::game::GameKind;
use crate::library::{Index, Listing, Row};
use crate::record::Field;
use crate::text::Date;

/// In days. A league's summer break is shorter, and the wait for a yearly event longer.
const LONGEST_BREAK: u32 = 240;

/// One holding of an event, named in a way that outlives the index.
#[derive(Clone, Debug, PartialEq)]
pub struct Edition {
    pub event: String,
    game: GameKind,
    /// Of any one of its games.
    date: Option<Date>,
}

impl Edition {
    /// `None` if the record names no event.
    pub fn of(row: Row) -> Option<Self> {
        Some(Self { event: event(row)?.to_owned(), game: row.game(), date: row.date() })
    }

    /// All its games in the collection.
    pub(super) fn rows(&self, index: &Index) -> Vec<u32> {
        let is_named = |row: Row| row.game() == self.game && event(row) == Some(&self.event);
        let named = (0..index.len() as u32).filter(|&row| is_named(index.row(row)));
        let is_this = |rows: &Vec<u32>| rows.iter().any(|&row| index.row(row).date() == self.date);
        split(index, named.collect()).into_iter().find(is_this).unwrap_or_default()
    }
}

/// The rows of each edition. Events come in the listing's order, and their editions by date.
pub(super) fn editions(listing: &Listing) -> impl Iterator<Item = Vec<u32>> {
    let mut events = IndexMap::<_, Vec<u32>>::new();
    for (event, row) in listing.rows().filter_map(|row| Some((event(row)?, row))) {
        events.entry((event, row.game())).or_default().push(row.id() as u32);
    }
    events.into_values().flat_map(|rows| split(&listing.index, rows))
}

/// PGN has `-` for a game that belongs to none.
fn event(row: Row<'_>) -> Option<&str> {
    row.get(Field::Event).filter(|&name| name != "-")
}

/// Only dates with a month mark the breaks, since a bare year could bridge one.
fn split(index: &Index, rows: Vec<u32>) -> Vec<Vec<u32>> {
    let (mut dated, mut by_year, mut undated) = (Vec::new(), BTreeMap::new(), Vec::new());
    for row in rows {
        match index.row(row).date() {
            Some(date) if date.month > 0 => dated.push((date, row)),
            Some(date) => by_year.entry(date.year).or_insert_with(Vec::new).push(row),
            None => undated.push(row),
        }
    }
    dated.sort_unstable();
    let mut editions = Vec::new();
    for run in dated.chunk_by(|a, b| day(b.0).saturating_sub(day(a.0)) <= LONGEST_BREAK) {
        let (first, last) = (run[0].0.year, run[run.len() - 1].0.year);
        let vague = (first..=last).filter_map(|year| by_year.remove(&year)).flatten();
        editions.push((first, Vec::from_iter(run.iter().map(|it| it.1).chain(vague))));
    }
    editions.extend(by_year);
    editions.sort_by_key(|edition| edition.0);
    let mut editions = Vec::from_iter(editions.into_iter().map(|edition| edition.1));
    match &mut editions[..] {
        [only] => only.append(&mut undated),
        _ if undated.is_empty() => {}
        _ => editions.push(undated),
    }
    editions
}

/// Counts days from long ago. An unknown day is the middle of its month.
fn day(Date { year, month, day }: Date) -> u32 {
    // Years start in March, so that a leap day comes last.
    let months = (u32::from(year) * 12 + u32::from(month)).saturating_sub(3);
    let (year, month, day) = (months / 12, months % 12, if day == 0 { 15 } else { day.into() });
    year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day
}
