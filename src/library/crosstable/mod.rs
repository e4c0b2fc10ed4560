//! The table of an event: its players in order, each with their points and their games.

mod copies;
mod editions;
mod grid;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::Arc;

use copies::drop_copies;
pub use editions::Edition;
use editions::editions;
pub use grid::{Grid, GridCell};
use indexmap::IndexMap;

use super::players::Persons;
use super::{Index, Listing, Row};
use crate::game::{GameKind, Outcome, Side};
use crate::record::Field;
use crate::text::{Date, count, round_number};

/// The share of all pairs, in percent, that must have met in a round robin.
const ROUND_ROBIN: u64 = 90;

pub struct Crosstable {
    index: Arc<Index>,
    pub event: String,
    pub game: GameKind,
    /// The first and the last that are known.
    dates: Option<(Date, Date)>,
    games: usize,
    /// Its tiebreak is Sonneborn-Berger, and any other event's is Buchholz.
    pub is_round_robin: bool,
    /// Whether it took some games for copies, which only their moves can confirm.
    pub awaits_moves: bool,
    /// The best first.
    pub entrants: Vec<Entrant>,
}

pub struct Entrant {
    pub name: String,
    /// From 1. Those who are level on points and tiebreak share one.
    pub rank: usize,
    halves: u64,
    /// The tiebreak, in quarters of a point.
    quarters: u64,
    /// In the order of the rounds.
    pub meetings: Vec<Meeting>,
}

/// A game, as one of its players had it.
#[derive(Clone, Copy)]
pub struct Meeting {
    row: u32,
    round: Option<u32>,
    /// A place among the entrants, unless the record names nobody.
    pub opponent: Option<usize>,
    pub side: Side,
    /// Half points. An unfinished game has none.
    pub halves: Option<u8>,
}

impl Crosstable {
    /// Of each edition of each event in the listing.
    pub fn all_of(listing: &Listing) -> impl Iterator<Item = Self> {
        editions(listing).filter_map(|rows| Self::new(&listing.index, rows))
    }

    /// Whether it takes the moves to tell the listing's copies from its rematches.
    pub fn need_moves(listing: &Listing) -> bool {
        listing.index.moves().is_none()
            && editions(listing).any(|mut rows| drop_copies(&listing.index, &mut rows))
    }

    /// `None` if its records name no players.
    pub fn of(index: &Arc<Index>, edition: &Edition) -> Option<Self> {
        Self::new(index, edition.rows(index))
    }

    fn new(index: &Arc<Index>, mut rows: Vec<u32>) -> Option<Self> {
        let awaits_moves = drop_copies(index, &mut rows);
        let persons = Persons::of(index);
        rows.retain(|&row| matches!(persons.in_row(index.row(row)), [one, other] if one != other));
        let first = index.row(*rows.first()?);
        let dates = || rows.iter().filter_map(|&row| index.row(row).date());
        let mut table = Self {
            index: index.clone(),
            event: first.get(Field::Event)?.to_owned(),
            game: first.game(),
            dates: dates().min().zip(dates().max()),
            games: rows.len(),
            is_round_robin: false,
            awaits_moves,
            entrants: enter(index, rows),
        };
        table.is_round_robin = table.have_most_met();
        table.break_ties();
        table.rank();
        Some(table)
    }

    fn have_most_met(&self) -> bool {
        let opponents = |entrant: &Entrant| {
            let mut met = Vec::from_iter(entrant.meetings.iter().filter_map(|it| it.opponent));
            met.sort_unstable();
            met.dedup();
            met.len() as u64
        };
        let (met, players) = (self.entrants.iter().map(opponents).sum::<u64>(), self.len() as u64);
        met > 0 && 100 * met >= ROUND_ROBIN * players * (players - 1)
    }

    fn break_ties(&mut self) {
        let halves = Vec::from_iter(self.entrants.iter().map(|it| it.halves));
        let quarters = |meeting: &Meeting| {
            let own = meeting.halves?;
            Some(halves[meeting.opponent?] * if self.is_round_robin { own.into() } else { 2 })
        };
        for entrant in &mut self.entrants {
            entrant.quarters = entrant.meetings.iter().filter_map(quarters).sum();
        }
    }

    fn rank(&mut self) {
        let merit = |it: &Entrant| Reverse((it.halves, it.quarters));
        let mut sorted = Vec::from_iter(self.entrants.drain(..).enumerate());
        sorted.sort_by_cached_key(|(_, it)| (merit(it), it.name.to_lowercase()));
        let mut places = vec![0; sorted.len()];
        sorted.iter().enumerate().for_each(|(place, &(entered, _))| places[entered] = place);
        for (_, mut entrant) in sorted {
            let level = self.entrants.last().filter(|above| merit(above) == merit(&entrant));
            entrant.rank = level.map_or(self.len() + 1, |above| above.rank);
            entrant
                .meetings
                .iter_mut()
                .for_each(|it| it.opponent = it.opponent.map(|it| places[it]));
            self.entrants.push(entrant);
        }
    }

    fn len(&self) -> usize {
        self.entrants.len()
    }

    pub fn row(&self, meeting: &Meeting) -> Row<'_> {
        self.index.row(meeting.row)
    }

    /// The place of the player whose name is shown so, or is written so in one of the games.
    pub fn place_of(&self, name: &str) -> Option<usize> {
        let has_name = |it: &Meeting| self.row(it).get(Field::Player(it.side)) == Some(name);
        self.entrants.iter().position(|it| it.name == name || it.meetings.iter().any(has_name))
    }

    pub fn tiebreak_name(&self) -> &'static str {
        if self.is_round_robin { "Sonneborn-Berger" } else { "Buchholz" }
    }

    /// `2023-01-14 to 2023-01-29`
    pub fn period(&self) -> Option<String> {
        let (first, last) = self.dates?;
        Some(if first == last { first.to_string() } else { format!("{first} to {last}") })
    }

    /// `14 players, 91 games`
    pub fn size(&self) -> String {
        format!("{}, {}", count(self.len(), "player"), count(self.games, "game"))
    }
}

impl Entrant {
    /// The finished ones.
    pub fn games(&self) -> usize {
        self.meetings.iter().filter(|it| it.halves.is_some()).count()
    }

    pub fn points(&self) -> f64 {
        self.halves as f64 / 2.0
    }

    pub fn tiebreak(&self) -> f64 {
        self.quarters as f64 / 4.0
    }
}

impl Meeting {
    pub fn points(&self) -> Option<f64> {
        self.halves.map(|halves| f64::from(halves) / 2.0)
    }
}

impl Edition {
    /// Keeps those of the rows that count for the player in its table.
    pub(super) fn narrow(&self, player: &str, index: &Index, rows: &mut Vec<u32>) {
        let (persons, player) = (Persons::of(index), Persons::named(index, player));
        let mut own = self.rows(index);
        own.retain(|&row| player.is_some() && persons.in_row(index.row(row)).contains(&player));
        drop_copies(index, &mut own);
        own.sort_unstable();
        rows.retain(|row| own.binary_search(row).is_ok());
    }
}

/// The players with their games and points, in no order yet.
fn enter(index: &Index, mut rows: Vec<u32>) -> Vec<Entrant> {
    rows.sort_by_cached_key(|&id| {
        let (row, round) = (index.row(id), index.row(id).get(Field::Round).unwrap_or_default());
        // By length, 3.9 comes before 3.10.
        let part = round_number(round).map(|_| (round.len(), round));
        (round_number(round).unwrap_or(u32::MAX), row.date(), part, id)
    });
    let (persons, mut entrants) = (Persons::of(index), IndexMap::<_, Vec<Meeting>>::new());
    for id in rows {
        let row = index.row(id);
        let round = row.get(Field::Round).and_then(round_number);
        let places = persons.in_row(row).map(|person| {
            let entry = entrants.entry(person?);
            let place = entry.index();
            entry.or_default();
            Some(place)
        });
        for (side, place) in Side::BOTH.into_iter().filter_map(|it| Some((it, places[it]?))) {
            let halves = row.winner().map(|outcome| halves(outcome, side));
            entrants[place].push(Meeting { row: id, round, opponent: places[!side], side, halves });
        }
    }
    let entrant = |(person, meetings): (_, Vec<Meeting>)| Entrant {
        name: Persons::name(index, person).to_owned(),
        rank: 0,
        halves: meetings.iter().filter_map(|it| it.halves).map(u64::from).sum(),
        quarters: 0,
        meetings,
    };
    entrants.into_iter().map(entrant).collect()
}

fn halves(outcome: Outcome, side: Side) -> u8 {
    match outcome {
        Outcome::Win(winner) if winner == side => 2,
        Outcome::Win(_) => 0,
        Outcome::Draw => 1,
    }
}
