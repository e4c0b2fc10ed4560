//! How long and how well an engine thinks.

use std::time::Duration;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// The default has no end but the stop flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub time: Option<Duration>,
    /// In plies.
    pub depth: Option<u32>,
    /// For the built-in engine only: positions, or in Go playouts.
    pub nodes: Option<u64>,
    /// How many of the best moves get a line.
    pub lines: usize,
    /// Set for a move in a game, which need not be the best.
    pub strength: Option<Strength>,
    /// Whether the score must be good enough to judge a move by.
    pub is_for_review: bool,
}

impl Default for Limit {
    fn default() -> Self {
        Self {
            time: None,
            depth: None,
            nodes: None,
            lines: 1,
            strength: None,
            is_for_review: false,
        }
    }
}

impl Limit {
    pub fn millis(time: u64) -> Self {
        Self { time: Some(Duration::from_millis(time)), ..Self::default() }
    }

    #[cfg(test)]
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumMessage, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Strength {
    Beginner,
    Novice,
    Casual,
    Club,
    Strong,
    Best,
}

impl Strength {
    pub const ALL: [Self; 6] =
        [Self::Beginner, Self::Novice, Self::Casual, Self::Club, Self::Strong, Self::Best];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn limit(self) -> Limit {
        let depth = [Some(1), Some(2), Some(3), Some(5), Some(8), None][self as usize];
        Limit { depth, strength: Some(self), ..Limit::millis(2000) }
    }

    /// By how much the built-in engine may misjudge a position. Even a little varies its games.
    pub(super) fn error(self) -> u32 {
        [400, 200, 100, 40, 15, 4][self as usize]
    }

    /// The same place on another engine's scale, which starts at 0.
    pub(super) fn on_scale(self, highest: u32) -> u32 {
        (u64::from(highest) * self as u64 / Self::Best as u64) as u32
    }
}
