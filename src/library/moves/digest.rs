//! A hash of some changes that is the same in whatever order, and however the board is turned.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::game::{Change, Content, GameKind, Shape, Symmetry};

pub struct Digest {
    shape: Shape,
    /// All but the first symmetry.
    turns: &'static [Symmetry],
    /// One for each symmetry.
    sums: [u64; 8],
}

impl Digest {
    pub fn new(shape: Shape) -> Self {
        Self { shape, turns: &shape.symmetries()[1..], sums: [0; _] }
    }

    #[inline]
    pub fn add(&mut self, change: Change) {
        self.sums[0] = self.sums[0].wrapping_add(hash(change.cell, change.new));
        if !self.turns.is_empty() {
            self.add_turned(change);
        }
    }

    #[inline]
    fn add_turned(&mut self, change: Change) {
        /// For each point of the usual Go board, empty or with either stone.
        static GO: LazyLock<Vec<[[u64; 8]; 3]>> = LazyLock::new(|| {
            let shape = Shape::usual(GameKind::Go);
            let turned = |cell, turn: usize| shape.turned_cell(shape.symmetries()[turn], cell);
            let hashes = |cell| from_fn(|new| from_fn(|it| hash(turned(cell, it), new as Content)));
            (0..shape.cells()).map(hashes).collect()
        });
        if self.shape == Shape::usual(GameKind::Go)
            && let Some(hashes) = GO[change.cell].get(usize::from(change.new))
        {
            (1..8).for_each(|turn| self.sums[turn] = self.sums[turn].wrapping_add(hashes[turn]));
            return;
        }
        for (sum, &symmetry) in self.sums[1..].iter_mut().zip(self.turns) {
            *sum =
                sum.wrapping_add(hash(self.shape.turned_cell(symmetry, change.cell), change.new));
        }
    }

    /// 0 if nothing has changed.
    pub fn finish(&self) -> u64 {
        let sums = self.sums.iter().take(self.shape.symmetries().len());
        sums.min().map_or(0, |sum| sum.rotate_left(self.shape.game as u32))
    }
}

/// Mixes well enough for sums of hashes not to collide.
#[inline]
pub fn hash(cell: usize, content: Content) -> u64 {
    let mixed = ((cell as u64 + 1) << 8 | u64::from(content)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed ^ mixed >> 32
}
