//! The 3x3 shapes in which a move is usually worth trying: hanes, cuts, and moves on the edge.
//! They are the kinds that Gelly, Wang, Munos and Teytaud describe for MoGo (2006).

use std::sync::LazyLock;

use crate::game::go::chains::{BORDER, VACANT};

/// The move is in the middle, and either side may be `X`. `x` is anything but `X`, `o` anything but
/// `O`, `?` anything, and `#` the border.
const SHAPES: [[&str; 3]; 12] = [
    ["XOX", "...", "???"],
    ["XO.", "...", "?.?"],
    ["XO?", "X..", "?.?"],
    ["XOO", "...", "?.?"],
    ["XO?", "O.o", "?o?"],
    ["XO?", "O.X", "???"],
    ["?X?", "O.O", "ooo"],
    ["X.?", "O.?", "###"],
    ["?X?", "x.O", "###"],
    ["?XO", "?.?", "###"],
    ["?OX", "?.x", "###"],
    ["?OX", "X.O", "###"],
];

/// The steps to the vertices of a ring, in the order of its pattern.
const RING: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

/// A bit for each pattern of a ring.
pub struct Patterns([u64; 1 << 10]);

pub static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let mut bits = [0; _];
    for (shape, view) in SHAPES.iter().flat_map(|shape| (0..16).map(move |view| (shape, view))) {
        for pattern in patterns_of(shape, view) {
            bits[usize::from(pattern >> 6)] |= 1 << (pattern & 63);
        }
    }
    Patterns(bits)
});

impl Patterns {
    #[inline]
    pub fn has(&self, pattern: u16) -> bool {
        self.0[usize::from(pattern >> 6)] >> (pattern & 63) & 1 == 1
    }
}

/// The bits of `view` mirror the shape each way, transpose it, and swap its colours.
fn patterns_of(shape: &[&str; 3], view: u8) -> Vec<u16> {
    let is_set = |bit: u8| view >> bit & 1 == 1;
    let (own, other) = if is_set(3) { (2, 1) } else { (1, 2) };
    RING.iter().rev().fold(vec![0], |patterns, &(x, y)| {
        let (x, y) = (if is_set(0) { -x } else { x }, if is_set(1) { -y } else { y });
        let (x, y) = if is_set(2) { (y, x) } else { (x, y) };
        let contents: &[u8] = match shape[(y + 1) as usize].as_bytes()[(x + 1) as usize] {
            b'X' => &[own],
            b'O' => &[other],
            b'.' => &[VACANT],
            b'#' => &[BORDER],
            b'x' => &[VACANT, other, BORDER],
            b'o' => &[VACANT, own, BORDER],
            _ => &[VACANT, own, other, BORDER],
        };
        let extended = |pattern: u16| contents.iter().map(move |&it| pattern << 2 | u16::from(it));
        patterns.into_iter().flat_map(extended).collect()
    })
}
