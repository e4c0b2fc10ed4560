//! The games and their sides, by name.

use std::ops::{Index, IndexMut, Not};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum GameKind {
    Go,
    Xiangqi,
    Shogi,
    Chess,
}

impl GameKind {
    pub const ALL: [Self; 4] = [Self::Go, Self::Xiangqi, Self::Shogi, Self::Chess];

    /// The game's name in JSON and in queries.
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// The game's name for people.
    pub fn name(self) -> &'static str {
        ["Go", "Xiangqi", "Shogi", "Chess"][self as usize]
    }

    /// The side's colour in JSON and in queries.
    pub fn colour(self, side: Side) -> &'static str {
        let colours = match self {
            Self::Go | Self::Shogi => ["black", "white"],
            Self::Xiangqi => ["red", "black"],
            Self::Chess => ["white", "black"],
        };
        colours[side]
    }

    /// The side's colour for people: `Black`.
    pub fn side_name(self, side: Side) -> String {
        let (initial, rest) = self.colour(side).split_at(1);
        initial.to_uppercase() + rest
    }

    /// The format in which a position alone is written.
    pub fn position_format(self) -> &'static str {
        ["SGF", "FEN", "SFEN", "FEN"][self as usize]
    }

    /// Whether stones are put on points, and never moved. Then the sides sit at no ends of the
    /// board and need not alternate, a player may pass, and the game ends in a count.
    pub const fn places_stones(self) -> bool {
        matches!(self, Self::Go)
    }

    /// Whether a move and its reply share a number on a score sheet.
    pub fn numbers_pairs(self) -> bool {
        matches!(self, Self::Xiangqi | Self::Chess)
    }

    /// The N of "mate in N". Shogi counts the moves of both sides.
    pub fn mate_length(self, plies: u32) -> u32 {
        if self.numbers_pairs() { plies.div_ceil(2) } else { plies }
    }
}

/// `First` opens an even game: Black in Go and shogi, Red in xiangqi, White in chess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Win(Side),
    Draw,
}

impl Outcome {
    /// The winner's colour, or `draw`, as in JSON.
    pub fn id(self, game: GameKind) -> &'static str {
        match self {
            Self::Win(side) => game.colour(side),
            Self::Draw => "draw",
        }
    }

    /// As a score sheet has it, with the first player first.
    pub fn score(self) -> &'static str {
        match self {
            Self::Win(side) => ["1-0", "0-1"][side],
            Self::Draw => "1/2-1/2",
        }
    }

    /// Reads a score, or the word `draw`.
    pub fn from_score(text: &str) -> Option<Self> {
        let all = [Self::Win(Side::First), Self::Win(Side::Second), Self::Draw];
        all.into_iter().find(|it| it.score() == text).or((text == "draw").then_some(Self::Draw))
    }
}
