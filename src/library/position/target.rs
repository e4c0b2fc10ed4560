//! Turns a position or pattern into targets: one for each turn, mirror, shift and swap of colours.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::{Allowed, PositionQuery};
use crate::game::{Content, Shape, Symmetry};
use crate::library::moves::signature::{self, Bit};

/// One orientation at one place.
pub struct Target {
    /// For each of the board's cells from its corner on: what it must hold, and that arrival's bit.
    wanted: Box<[(Allowed, Bit)]>,
    /// For the same cells, which of the sought's own each is.
    origins: Rc<[Option<u16>]>,
    corner: usize,
    pub is_swapped: bool,
    /// How many cells of the usual start are wrong.
    pub distance: u32,
    /// The bits that a line's signature must have, by word.
    needs: Vec<(usize, u64)>,
}

impl Target {
    #[inline]
    pub fn wanted(&self, cell: usize) -> Option<(Allowed, Bit)> {
        self.wanted.get(cell.wrapping_sub(self.corner)).copied()
    }

    /// The sought's cell that lies on this one of the board.
    #[inline]
    pub fn origin(&self, cell: usize) -> Option<usize> {
        self.origins.get(cell.wrapping_sub(self.corner))?.map(usize::from)
    }

    /// A whole board, turned as the sought is.
    pub fn as_sought(&self, board: &[Content]) -> Vec<Content> {
        let mut turned = board.to_vec();
        let cells =
            board.iter().enumerate().filter_map(|(cell, &it)| Some((self.origin(cell)?, it)));
        cells.for_each(|(cell, content)| turned[cell] = content);
        turned
    }

    #[inline]
    pub fn may_be_in(&self, signature: &[u64]) -> bool {
        self.needs.iter().all(|&(word, bits)| signature[word] & bits == bits)
    }
}

/// One orientation, with rows as long as the board's.
struct Layout {
    wanted: Vec<Allowed>,
    origins: Rc<[Option<u16>]>,
    is_swapped: bool,
}

impl Layout {
    fn at(&self, corner: usize, board: Shape, usual: &[Content]) -> Target {
        let (mut words, mut distance) = (vec![0; signature::words(board.game)], 0);
        if self.wanted.len() == usual.len() {
            let most_pieces = self.wanted.iter().filter(|&&it| it != Allowed::EMPTY).count();
            words[0] = signature::fewness(most_pieces);
        }
        let wanted = (corner..).zip(&self.wanted).map(|(cell, &wanted)| {
            let arrival = |content| signature::bit(board.game, cell, usual[cell], content);
            let bit = wanted.single().map(arrival).unwrap_or_default();
            if !wanted.has(usual[cell]) {
                distance += 1;
                words[bit.word()] |= bit.mask();
            }
            (wanted, bit)
        });
        let (wanted, origins) = (wanted.collect(), self.origins.clone());
        let needs = words.into_iter().enumerate().filter(|need| need.1 != 0).collect();
        Target { wanted, origins, corner, is_swapped: self.is_swapped, distance, needs }
    }
}

impl PositionQuery {
    pub(super) fn targets(&self, board: Shape, usual: &[Content]) -> Vec<Target> {
        let swapped = self.is_area().then(|| (self.with_colours_swapped(), true));
        let colourings = [(self.clone(), false)].into_iter().chain(swapped);
        let (mut seen, mut targets) = (Vec::new(), Vec::new());
        for (coloured, is_swapped) in colourings.filter(|_| board.game == self.shape.game) {
            for &symmetry in self.shape.symmetries() {
                let turned = coloured.turned(symmetry);
                if seen.contains(&turned) {
                    continue;
                }
                let corners = turned.corners(board);
                if !corners.is_empty() {
                    let layout = coloured.laid_out(symmetry, board, is_swapped);
                    targets
                        .extend(corners.into_iter().map(|corner| layout.at(corner, board, usual)));
                }
                seen.push(turned);
            }
        }
        targets
    }

    fn laid_out(&self, symmetry: Symmetry, board: Shape, is_swapped: bool) -> Layout {
        let on_board = |cell| {
            let (x, y) =
                self.shape.turned(symmetry).place_of(self.shape.turned_cell(symmetry, cell));
            y * usize::from(board.columns) + x
        };
        let cells = Vec::from_iter((0..self.contents.len()).map(on_board));
        let length = cells.iter().max().map_or(0, |last| last + 1);
        let (mut wanted, mut origins) = (vec![Allowed::ANY; length], vec![None; length]);
        for (origin, (&cell, &content)) in (0..).zip(cells.iter().zip(&self.contents)) {
            (wanted[cell], origins[cell]) = (content, Some(origin));
        }
        Layout { wanted, origins: origins.into(), is_swapped }
    }

    /// The cells at which its top left corner may lie.
    fn corners(&self, board: Shape) -> Vec<usize> {
        let lefts = starts(self.shape.columns, board.columns, self.edges[0]);
        let tops = starts(self.shape.rows, board.rows, self.edges[1]);
        let row = |top| lefts.clone().map(move |left| top * i32::from(board.columns) + left);
        tops.flat_map(row).map(|cell| cell as usize).collect()
    }
}

/// The lines at which so many can start among the board's, given which edges they must touch.
fn starts(lines: u8, board_lines: u8, [is_first, is_last]: [bool; 2]) -> RangeInclusive<i32> {
    let last = i32::from(board_lines) - i32::from(lines);
    (if is_last { last.max(0) } else { 0 })..=(if is_first { last.min(0) } else { last })
}
