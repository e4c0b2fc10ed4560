//! What a pattern lets a cell hold.

use std::ops::{BitOr, Not};

use crate::game::{Content, EMPTY};

/// A set of contents. No hand of a real game holds 31 of a piece, so larger counts share that bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowed(u32);

impl Allowed {
    pub const ANY: Self = Self(u32::MAX);
    pub const EMPTY: Self = Self::only(EMPTY);

    #[inline(always)]
    pub const fn only(content: Content) -> Self {
        Self(1 << if content < 31 { content } else { 31 })
    }

    #[inline(always)]
    pub fn has(self, content: Content) -> bool {
        self.0 & Self::only(content).0 != 0
    }

    /// Its content, if it has only one.
    pub fn single(self) -> Option<Content> {
        self.0.is_power_of_two().then_some(self.0.trailing_zeros() as Content)
    }
}

impl BitOr for Allowed {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Allowed {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
