//! The columns of a leaderboard: what each shows, and how it orders the players.

use std::cmp::Ordering;

use super::Standing;
use crate::game::{GameKind, Side};
use crate::library::Tally;
use crate::text::grouped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Ranking {
    Name,
    Game,
    Games,
    Wins,
    Draws,
    Losses,
    WinRate,
    Points,
    Score,
    Opposition,
    Performance,
}

impl Ranking {
    /// Where draws are common, a win rate would rank the bold above the strong.
    pub fn usual(standings: &[Standing]) -> Self {
        let has_draws = |it: &Standing| matches!(it.game, GameKind::Chess | GameKind::Xiangqi);
        if standings.iter().any(has_draws) { Self::Score } else { Self::WinRate }
    }

    pub fn is_word(self) -> bool {
        matches!(self, Self::Name | Self::Game)
    }

    /// `None` if it is not known, or the column has words.
    pub fn number(self, tally: &Tally) -> Option<f64> {
        let is_finished = tally.finished() > 0;
        match self {
            Self::Name | Self::Game => None,
            Self::Games => Some(tally.games as f64),
            Self::Wins => Some(tally.wins[0] as f64),
            Self::Draws => Some(tally.draws as f64),
            Self::Losses => Some(tally.wins[1] as f64),
            Self::WinRate => is_finished.then(|| tally.win_rate(Side::First)),
            Self::Points => Some(tally.points()),
            Self::Score => tally.score(),
            Self::Opposition => tally.opposition().map(|rating| rating as f64),
            Self::Performance => tally.performance().map(|rating| rating as f64),
        }
    }

    /// The number as it is shown, with so many decimals if it is a percentage.
    pub fn figure(self, tally: &Tally, decimals: usize) -> String {
        let Some(number) = self.number(tally) else { return "-".to_owned() };
        match self {
            Self::WinRate | Self::Score => format!("{:.decimals$}%", 100.0 * number),
            Self::Points => format!("{}.{}", grouped(number as usize), tally.draws % 2 * 5),
            Self::Opposition | Self::Performance => number.to_string(),
            _ => grouped(number as usize),
        }
    }

    /// Whether it would say nothing of any of these players, for want of ratings.
    pub fn is_empty<'a>(self, mut standings: impl Iterator<Item = &'a Standing>) -> bool {
        matches!(self, Self::Opposition | Self::Performance)
            && standings.all(|it| it.tally.opposition().is_none())
    }

    /// Names go in the order of the alphabet, and numbers from the highest.
    pub fn compare(self, one: &Standing, other: &Standing) -> Ordering {
        let by_name = || {
            let [one, other] = [one, other].map(|it| it.name.chars().flat_map(char::to_lowercase));
            one.cmp(other)
        };
        let number = |it: &Standing| match self {
            // Scripts know a win rate of 0 for a player with no finished game.
            Self::WinRate => it.win_rate(),
            _ => self.number(&it.tally).unwrap_or(f64::NEG_INFINITY),
        };
        let order = match self {
            Self::Name => by_name(),
            Self::Game => one.game.cmp(&other.game),
            _ => number(other).total_cmp(&number(one)),
        };
        order
            .then(other.tally.games.cmp(&one.tally.games))
            .then_with(by_name)
            .then(one.game.cmp(&other.game))
    }
}
