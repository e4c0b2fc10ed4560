//! The stones on the board, and how they are captured.

use std::hint::select_unpredictable;

use super::{Point, Size};
use crate::game::{Side, scatter};

/// A set of points: a word a row, a bit a column.
type Rows = [u64; Size::MAX as usize];

const NO_POINTS: Rows = [0; _];

#[derive(Clone, Debug)]
pub struct Board {
    size: Size,
    stones: [Rows; 2],
}

impl Board {
    pub fn new(size: Size) -> Self {
        Self { size, stones: [NO_POINTS; 2] }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn get(&self, point: Point) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.holds(point, side))
    }

    pub fn stones(&self) -> u32 {
        self.rows().map(u64::count_ones).sum()
    }

    /// A hash of the stones.
    pub fn key(&self) -> u64 {
        self.rows().zip(0..).fold(0, |key, (row, y)| key ^ scatter(row | y << Size::MAX))
    }

    fn rows(&self) -> impl Iterator<Item = u64> {
        self.stones.iter().flat_map(|rows| &rows[..self.size.rows().into()]).copied()
    }

    /// A bit for each column in which the two boards differ.
    pub fn changed_in_row(&self, other: &Self, y: u8) -> u64 {
        let changed = |side: Side| self.stones[side][y as usize] ^ other.stones[side][y as usize];
        changed(Side::First) | changed(Side::Second)
    }

    /// Does nothing off the board.
    pub fn set(&mut self, point: Point, stone: Option<Side>) {
        if !self.size.contains(point) {
            return;
        }
        for side in Side::BOTH {
            let row = &mut self.stones[side][usize::from(point.y)];
            *row = *row & !(1 << point.x) | u64::from(stone == Some(side)) << point.x;
        }
    }

    /// Plays a stone on a point of the board, and returns how many stones each side loses.
    pub fn place(&mut self, point: Point, side: Side) -> [u32; 2] {
        self.place_watched(point, side, |_| {})
    }

    /// `on_capture` hears of each stone that is taken off.
    #[inline]
    pub fn place_watched(
        &mut self,
        point: Point,
        side: Side,
        mut on_capture: impl FnMut(Point),
    ) -> [u32; 2] {
        self.set(point, Some(side));
        let Point { x, y } = point;
        // Which stones are hemmed in is more than a processor can predict, so all are tested at once.
        let [above, beside, below] = self.hemmed_in(y);
        let enemy = |y: u8| self.stones[!side].get(usize::from(y)).copied().unwrap_or(0);
        let across = (enemy(y) & beside) << 1 >> x;
        let (up, down) = ((enemy(y.wrapping_sub(1)) & above) >> x, (enemy(y + 1) & below) >> x);
        let (mut suspects, mut lost) = (across & 0b101 | (up & 1) << 1 | (down & 1) << 3, [0; 2]);
        while suspects != 0 {
            let places = [(x.wrapping_sub(1), y), (x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1)];
            let (x, y) = places[suspects.trailing_zeros() as usize % 4];
            suspects &= suspects - 1;
            if self.holds(Point { x, y }, !side) {
                lost[!side] += self.capture(Point { x, y }, !side, &mut on_capture);
            }
        }
        if beside >> x & 1 == 1 && lost[!side] == 0 {
            lost[side] = self.capture(point, side, &mut on_capture);
        }
        lost
    }

    /// Whether a point next to this one, which must be on the board, is empty.
    #[inline]
    pub fn has_liberty_beside(&self, Point { x, y }: Point) -> bool {
        self.hemmed_in(y)[1] >> x & 1 == 0
    }

    /// The points with no empty one next to them, in this row and those above and below it.
    #[inline(always)]
    fn hemmed_in(&self, y: u8) -> [u64; 3] {
        let ([black, white], whole_row) = (&self.stones, (1 << self.size.columns()) - 1);
        let empty: [u64; 5] = std::array::from_fn(|step| {
            let y = (usize::from(y) + step).wrapping_sub(2);
            let (row, is_on_board) = (y.min(black.len() - 1), y < self.size.rows().into());
            !(black[row] | white[row]) & select_unpredictable(is_on_board, whole_row, 0)
        });
        std::array::from_fn(|y| !(empty[y] | empty[y + 1] << 1 | empty[y + 1] >> 1 | empty[y + 2]))
    }

    fn holds(&self, point: Point, side: Side) -> bool {
        self.size.contains(point) && self.stones[side][usize::from(point.y)] >> point.x & 1 == 1
    }

    /// Removes the side's group at `point` if it has no liberties, and counts its stones.
    fn capture(&mut self, point: Point, side: Side, on_capture: &mut impl FnMut(Point)) -> u32 {
        let (mut group, mut count) = (NO_POINTS, 0);
        if self.reaches_liberty(point, side, &mut group) {
            return 0;
        }
        for (y, mut captured) in (0..self.size.rows()).zip(group) {
            self.stones[side][usize::from(y)] &= !captured;
            while captured != 0 {
                on_capture(Point { x: captured.trailing_zeros() as u8, y });
                (captured, count) = (captured & (captured - 1), count + 1);
            }
        }
        count
    }

    /// Grows `group` from `start` until it meets a liberty or is whole.
    fn reaches_liberty(&self, start: Point, side: Side, group: &mut Rows) -> bool {
        let whole_row = (1 << self.size.columns()) - 1;
        group[usize::from(start.y)] = 1 << start.x;
        let mut grown_rows = 1u64 << start.y;
        while grown_rows != 0 {
            let y = grown_rows.trailing_zeros() as usize;
            grown_rows &= grown_rows - 1;
            let row = group[y];
            for (y, touched) in [(y, row << 1 | row >> 1), (y.wrapping_sub(1), row), (y + 1, row)] {
                if y >= usize::from(self.size.rows()) {
                    continue;
                }
                let (own, enemy) = (self.stones[side][y], self.stones[!side][y]);
                if touched & whole_row & !(own | enemy) != 0 {
                    return true;
                }
                let joined = touched & own & !group[y];
                group[y] |= joined;
                grown_rows |= u64::from(joined != 0) << y;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_liberty_is_any_empty_neighbour_on_the_board() {
        let size = Size::new(4, 3).unwrap();
        for empty in size.points() {
            let mut board = Board::new(size);
            for point in size.points().filter(|&point| point != empty) {
                board.set(point, Some(Side::BOTH[usize::from(point.x % 2)]));
            }
            for point in size.points() {
                let distance = point.x.abs_diff(empty.x) + point.y.abs_diff(empty.y);
                assert_eq!(board.has_liberty_beside(point), distance == 1);
            }
        }
    }
}
