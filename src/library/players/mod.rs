//! The players of a listing: a leaderboard, and one player's results from several sides.

mod names;
mod openings;
mod persons;
mod profile;
mod ranking;
#[cfg(test)]
mod tests;

use hashbrown::HashMap;
pub(super) use persons::Persons;
pub use profile::{Aspect, Facet, Profile, ProfileLine};
pub use ranking::Ranking;

use super::{Listing, Tally};
use crate::game::{GameKind, Side};

/// The minimum number of finished games is the first of these that leaves enough players.
const MINIMUMS: [usize; 3] = [10, 5, 2];
const ENOUGH_PLAYERS: usize = 10;

#[derive(Clone, Debug)]
pub struct Standing {
    pub name: String,
    pub game: GameKind,
    /// The player's wins are the first side's.
    pub tally: Tally,
}

impl Standing {
    /// Everyone who plays in the listing, by win rate.
    pub fn all_of(listing: &Listing) -> Vec<Self> {
        let (persons, mut tallies) = (Persons::of(&listing.index), HashMap::<_, Tally>::new());
        for row in listing.rows() {
            for (side, person) in Side::BOTH.into_iter().zip(persons.in_row(row)) {
                if let Some(person) = person {
                    tallies.entry((person, row.game())).or_default().add(row, side);
                }
            }
        }
        let name = |person| Persons::name(&listing.index, person).to_owned();
        let standing = |((person, game), tally)| Self { name: name(person), game, tally };
        let mut standings = Vec::from_iter(tallies.into_iter().map(standing));
        standings.sort_by(|one, other| Ranking::WinRate.compare(one, other));
        standings
    }

    /// Keeps the winners of a single game off the top, without emptying a small collection's list.
    pub fn usual_minimum(standings: &[Self]) -> usize {
        let players = |minimum| standings.iter().filter(|it| it.has_finished(minimum)).count();
        let usual = MINIMUMS.into_iter().find(|&minimum| players(minimum) >= ENOUGH_PLAYERS);
        usual.unwrap_or_else(|| players(1).min(1))
    }

    pub fn has_finished(&self, games: usize) -> bool {
        self.tally.finished() >= games
    }

    pub fn all_games(&self) -> Facet {
        Facet { game: self.game, player: self.name.clone(), aspect: Aspect::All }
    }

    pub fn win_rate(&self) -> f64 {
        self.tally.win_rate(Side::First)
    }
}
