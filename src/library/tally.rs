//! The wins, draws and losses of some games, what they are worth, and the date of the latest.

use super::Row;
use crate::game::{Outcome, Side};
use crate::text::Date;

/// FIDE's rating difference for a score of 50%, 51% and so on.
const DIFFERENCES: [i64; 51] = [
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158,
    166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366,
    383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Unfinished ones too.
    pub games: usize,
    pub wins: [usize; 2],
    pub draws: usize,
    pub latest: Option<Date>,
    pub rated: Rated,
}

/// The finished games in which the second side has a rating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rated {
    games: u32,
    half_points: u32,
    ratings: u64,
}

impl Tally {
    /// Counts the game with the wins of `first` as the first side's.
    #[inline]
    pub fn add(&mut self, row: Row, first: Side) {
        self.games += 1;
        self.latest = self.latest.max(row.date());
        let (count, half_points) = match row.winner() {
            Some(Outcome::Win(side)) if side == first => (&mut self.wins[0], 2),
            Some(Outcome::Win(_)) => (&mut self.wins[1], 0),
            Some(Outcome::Draw) => (&mut self.draws, 1),
            None => return,
        };
        *count += 1;
        if let Some(ratings) = row.rating(!first) {
            self.rated.merge(Rated { games: 1, half_points, ratings });
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.draws += other.draws;
        self.latest = self.latest.max(other.latest);
        self.rated.merge(other.rated);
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

    /// The first side's: one for a win, and a half for a draw.
    pub fn points(&self) -> f64 {
        self.wins[0] as f64 + self.draws as f64 / 2.0
    }

    /// The points over the finished games, from 0 to 1.
    pub fn score(&self) -> Option<f64> {
        (self.finished() > 0).then(|| self.points() / self.finished() as f64)
    }

    /// The second side's average rating, in the finished games that give it.
    pub fn opposition(&self) -> Option<i64> {
        let games = u64::from(self.rated.games);
        (self.rated.ratings + games / 2).checked_div(games).map(|average| average as i64)
    }

    /// The rating that the first side's score against that opposition stands for.
    pub fn performance(&self) -> Option<i64> {
        let [games, half_points] = [self.rated.games, self.rated.half_points].map(u64::from);
        let percent = (100 * half_points + games).checked_div(2 * games)?;
        let difference = DIFFERENCES.get(percent.abs_diff(50) as usize)?;
        Some(self.opposition()? + if percent < 50 { -difference } else { *difference })
    }
}

impl Rated {
    #[inline]
    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.half_points += other.half_points;
        self.ratings += other.ratings;
    }
}
