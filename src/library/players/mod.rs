//! The players of a listing: a leaderboard, and one player's results from several sides.

mod names;
mod persons;
mod profile;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

use hashbrown::HashMap;
pub(super) use persons::Persons;
pub use profile::{Aspect, Facet, Profile, ProfileLine};

use super::{Listing, Tally};
use crate::game::{GameKind, Side};

/// The minimum number of games is the first of these that leaves enough players.
const MINIMUMS: [usize; 3] = [10, 5, 2];
const ENOUGH_PLAYERS: usize = 10;

#[derive(Clone, Debug)]
pub struct Standing {
    pub name: String,
    pub game: GameKind,
    /// The player's wins are the first side's.
    pub tally: Tally,
}

/// A column of the leaderboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum Ranking {
    Name,
    Game,
    Games,
    Wins,
    Draws,
    Losses,
    #[default]
    WinRate,
}

impl Standing {
    /// Everyone who plays in the listing, the best first.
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
        let players = |minimum| standings.iter().filter(|it| it.tally.games >= minimum).count();
        MINIMUMS.into_iter().find(|&minimum| players(minimum) >= ENOUGH_PLAYERS).unwrap_or(1)
    }

    pub fn win_rate(&self) -> f64 {
        self.tally.win_rate(Side::First)
    }
}

impl Ranking {
    /// Names go in the order of the alphabet, and numbers from the highest.
    pub fn compare(self, one: &Standing, other: &Standing) -> Ordering {
        let by = |number: fn(&Tally) -> usize| number(&other.tally).cmp(&number(&one.tally));
        let by_name = || {
            let [one, other] = [one, other].map(|it| it.name.chars().flat_map(char::to_lowercase));
            one.cmp(other)
        };
        let order = match self {
            Self::Name => by_name(),
            Self::Game => one.game.cmp(&other.game),
            Self::Games => Ordering::Equal,
            Self::Wins => by(|tally| tally.wins[0]),
            Self::Draws => by(|tally| tally.draws),
            Self::Losses => by(|tally| tally.wins[1]),
            Self::WinRate => other.win_rate().total_cmp(&one.win_rate()),
        };
        order
            .then_with(|| by(|tally| tally.games))
            .then_with(by_name)
            .then(one.game.cmp(&other.game))
    }
}
