//! How few of each piece a record's board ever has, which rules most games out of a search by material.

use std::sync::LazyLock;

use crate::game::{Content, GameKind, Shape};

/// The contents from 1 to this have a count. Shogi's promoted pieces lie beyond.
const PIECES: usize = 16;
const MOST: u8 = 15;

/// By content. A count may be too low, but never too high.
#[derive(Clone, Copy, Default)]
pub struct Scarcity([u8; 32]);

impl Scarcity {
    pub fn of(counts: &[u8; 32]) -> Self {
        Self(*counts)
    }

    /// How many of each content the usual start has on its squares.
    pub fn usual_counts(game: GameKind) -> [u8; 32] {
        static COUNTS: LazyLock<[[u8; 32]; 4]> = LazyLock::new(|| {
            GameKind::ALL.map(Shape::usual).map(|shape| {
                let squares = &shape.usual_contents()[..shape.squares()];
                std::array::from_fn(|it| squares.iter().filter(|&&c| c == it as u8).count() as u8)
            })
        });
        COUNTS[game as usize]
    }

    #[inline(always)]
    pub fn lower(&mut self, content: Content, count: u8) {
        let least = &mut self.0[usize::from(content % 32)];
        *least = count.min(*least);
    }

    #[inline(always)]
    pub fn is_below(&self, content: Content, count: u8) -> bool {
        self.0[usize::from(content % 32)] < count
    }

    /// Four bits a piece.
    pub fn pack(self) -> u64 {
        self.0[1..=PIECES].iter().rev().fold(0, |all, &count| all << 4 | u64::from(count.min(MOST)))
    }

    pub fn unpack(packed: u64) -> Self {
        let mut counts = [0; 32];
        (0..PIECES).for_each(|piece| counts[piece + 1] = (packed >> (4 * piece)) as u8 & MOST);
        Self(counts)
    }

    /// Whether no count of one packed scarcity is above the other's.
    #[inline]
    pub fn is_within(counts: u64, bounds: u64) -> bool {
        // Every other count gets a byte, whose top bit survives the subtraction if the count is within.
        const LOW: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        const TOP: u64 = 0x8080_8080_8080_8080;
        let spare = |shift: u32| ((bounds >> shift & LOW) | TOP) - (counts >> shift & LOW);
        spare(0) & spare(4) & TOP == TOP
    }
}
