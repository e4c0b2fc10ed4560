//! Where a board's points or squares fall among the cells of its drawing.

use ratatui::layout::{Rect, Size};

use crate::game::Side;
pub use crate::game::Spot;

/// A cell of the drawing, from its top left.
pub type At = (u16, u16);

#[derive(Clone, Copy, Debug, Default)]
pub struct Grid {
    pub columns: u8,
    pub rows: u8,
    /// The cells from one column to the next.
    pub step: u16,
    /// The half cells from one row to the next.
    pub half_rows: u16,
    /// The first cell of the top left spot.
    pub origin: At,
    /// The whole drawing, with its margins.
    pub size: Size,
    pub coordinates: bool,
    pub flipped: bool,
}

impl Grid {
    /// A grid with no margins, whose spots each take `width` by `height` cells.
    pub fn new((columns, rows): (u8, u8), (width, height): (u16, u16)) -> Self {
        let size = Size::new(u16::from(columns) * width, u16::from(rows) * height);
        Self { columns, rows, step: width, half_rows: 2 * height, size, ..Self::default() }
    }

    /// Adds margins at the left and right.
    pub fn pad_sides(mut self, left: u16, right: u16) -> Self {
        self.origin.0 += left;
        self.size.width += left + right;
        self
    }

    /// Adds margins at the top and bottom.
    pub fn pad_ends(mut self, top: u16, bottom: u16) -> Self {
        self.origin.1 += top;
        self.size.height += top + bottom;
        self
    }

    pub fn fits(self, room: Size) -> bool {
        self.size.width <= room.width && self.size.height <= room.height
    }

    pub fn spots(self) -> impl Iterator<Item = Spot> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| (column, row)))
    }

    /// The spot's column and row as the viewer sees them.
    pub fn seen(self, (column, row): Spot) -> (u16, u16) {
        let turn = |line: u8, lines: u8| match self.flipped {
            true => u16::from((lines - 1).saturating_sub(line)),
            false => u16::from(line),
        };
        (turn(column, self.columns), turn(row, self.rows))
    }

    /// The spot's first cell.
    pub fn at(self, spot: Spot) -> At {
        let (column, row) = self.seen(spot);
        (self.origin.0 + column * self.step, self.origin.1 + row * self.half_rows / 2)
    }

    /// The cells of a spot on a board of one row a rank. In colour they take in the gap at each side.
    pub fn slot(self, (x, y): At, is_plain: bool) -> Rect {
        let gap = u16::from(!is_plain);
        Rect::new(x - gap, y, self.step - 1 + 2 * gap, 1)
    }

    /// The top left of the part of this size that has `focus` nearest its middle.
    pub fn corner_around(self, focus: At, shown: Size) -> At {
        let start = |focus: u16, shown: u16, whole: u16| {
            focus.saturating_sub(shown / 2).min(whole.saturating_sub(shown))
        };
        (
            start(focus.0, shown.width, self.size.width),
            start(focus.1, shown.height, self.size.height),
        )
    }

    /// The side that sits at the bottom.
    pub fn near_side(self) -> Side {
        if self.flipped { Side::Second } else { Side::First }
    }

    /// The top row of the drawing for the far side, and the bottom row for the near side.
    pub fn edge_row(self, side: Side) -> u16 {
        if side == self.near_side() { self.size.height - 1 } else { 0 }
    }
}
