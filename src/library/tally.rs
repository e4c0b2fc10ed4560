//! The wins, draws and losses of some games, and the date of the latest.

use super::Row;
use crate::game::{Outcome, Side};
use crate::text::Date;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Unfinished ones too.
    pub games: usize,
    pub wins: [usize; 2],
    pub draws: usize,
    pub latest: Option<Date>,
}

impl Tally {
    /// Counts the game with the wins of `first` as the first side's.
    #[inline]
    pub fn add(&mut self, row: Row, first: Side) {
        self.games += 1;
        self.latest = self.latest.max(row.date());
        match row.winner() {
            Some(Outcome::Win(side)) => self.wins[usize::from(side != first)] += 1,
            Some(Outcome::Draw) => self.draws += 1,
            None => {}
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.draws += other.draws;
        self.latest = self.latest.max(other.latest);
        Side::BOTH.into_iter().for_each(|side| self.wins[side] += other.wins[side]);
    }

    pub fn finished(&self) -> usize {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// So many of the finished games, as `54%`.
    pub fn percent(&self, games: usize) -> String {
        match self.finished() {
            0 => "-".to_owned(),
            finished => format!("{:.0}%", 100.0 * games as f64 / finished as f64),
        }
    }

    /// The side's wins over the finished games, from 0 to 1.
    pub fn win_rate(&self, side: Side) -> f64 {
        self.wins[side] as f64 / self.finished().max(1) as f64
    }
}
