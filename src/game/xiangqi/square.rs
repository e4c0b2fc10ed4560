//! The points of the board, and moves between them.

use std::fmt::{self, Debug, Display, Formatter};

use crate::game::Side;

/// A point of the board: `x` counts files from Red's left, `y` ranks from Red's back rank.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square {
    x: u8,
    y: u8,
}

impl Square {
    pub const FILES: u8 = 9;
    pub const RANKS: u8 = 10;
    pub const COUNT: usize = (Self::FILES * Self::RANKS) as usize;

    pub fn new(x: u8, y: u8) -> Option<Self> {
        (x < Self::FILES && y < Self::RANKS).then_some(Self { x, y })
    }

    /// Like [`Self::new`], with rows counted from Black's back rank.
    pub fn from_row(x: u8, row: u8) -> Option<Self> {
        Self::new(x, (Self::RANKS - 1).checked_sub(row)?)
    }

    /// Every point, in the order of [`Self::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::RANKS).flat_map(|y| (0..Self::FILES).map(move |x| Self { x, y }))
    }

    pub fn x(self) -> u8 {
        self.x
    }

    pub fn y(self) -> u8 {
        self.y
    }

    pub fn mirrored(self) -> Self {
        Self { x: Self::FILES - 1 - self.x, ..self }
    }

    /// A number below [`Self::COUNT`], rank by rank from `a0`.
    pub fn index(self) -> usize {
        usize::from(self.y * Self::FILES + self.x)
    }

    /// The file as `side` numbers it: 1 to 9 from its own right.
    pub fn file_for(self, side: Side) -> u8 {
        [Self::FILES - self.x, self.x + 1][side]
    }

    /// How many ranks the point lies ahead of `side`'s back rank.
    pub fn rank_for(self, side: Side) -> u8 {
        [self.y, Self::RANKS - 1 - self.y][side]
    }

    /// Where the point lies when the board is turned half round.
    pub fn opposite(self) -> Self {
        Self { x: Self::FILES - 1 - self.x, y: Self::RANKS - 1 - self.y }
    }

    pub fn in_palace(self, side: Side) -> bool {
        (3..=5).contains(&self.x) && self.rank_for(side) <= 2
    }

    pub fn across_river(self, side: Side) -> bool {
        self.rank_for(side) >= Self::RANKS / 2
    }

    pub(super) fn offset(self, (dx, dy): Step) -> Option<Self> {
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }

    /// The points that repeating `step` reaches, up to the edge.
    pub(super) fn ray(self, step: Step) -> impl Iterator<Item = Self> {
        std::iter::successors(self.offset(step), move |square| square.offset(step))
    }
}

/// A change of `x` and `y`.
pub(super) type Step = (i8, i8);

/// As in ICCS: `h2`.
impl Display for Square {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.x), self.y)
    }
}

impl Debug for Square {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub from: Square,
    pub to: Square,
}

impl Move {
    pub(super) fn step(self) -> Step {
        let change = |from: u8, to: u8| to.cast_signed() - from.cast_signed();
        (change(self.from.x, self.to.x), change(self.from.y, self.to.y))
    }
}

/// As in ICCS: `h2e2`.
impl Display for Move {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)
    }
}
