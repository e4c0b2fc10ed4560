//! A board's dimensions, and the ways of turning it that leave the game the same.

use super::{GameKind, Side, shogi};

/// Cells are numbered row by row. In shogi each role in each hand is a further cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub game: GameKind,
    pub columns: u8,
    pub rows: u8,
}

/// The mirrors apply first, and then rows become columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    pub mirrors_columns: bool,
    pub mirrors_rows: bool,
    pub transposes: bool,
}

impl Symmetry {
    pub const NONE: Self = Self::numbered(0);
    const ALL: [Self; 8] = [
        Self::NONE,
        Self::numbered(1),
        Self::numbered(2),
        Self::numbered(3),
        Self::numbered(4),
        Self::numbered(5),
        Self::numbered(6),
        Self::numbered(7),
    ];

    const fn numbered(bits: u8) -> Self {
        Self { mirrors_columns: bits & 1 > 0, mirrors_rows: bits & 2 > 0, transposes: bits & 4 > 0 }
    }
}

impl Shape {
    /// The cells of the board, without the hands.
    pub fn squares(self) -> usize {
        usize::from(self.columns) * usize::from(self.rows)
    }

    pub fn cells(self) -> usize {
        let hands = Side::BOTH.len() * shogi::Role::IN_HAND.len();
        self.squares() + if self.game == GameKind::Shogi { hands } else { 0 }
    }

    /// The first changes nothing.
    pub fn symmetries(self) -> &'static [Symmetry] {
        match self.game {
            GameKind::Go => &Symmetry::ALL,
            GameKind::Xiangqi => &Symmetry::ALL[..2],
            GameKind::Shogi | GameKind::Chess => &Symmetry::ALL[..1],
        }
    }

    /// Those in which players see the very same opening, and which keep the shape. Only Go has more
    /// than the first.
    pub fn turns(self) -> &'static [Symmetry] {
        match self.game.places_stones() {
            true => &Symmetry::ALL[..if self.columns == self.rows { 8 } else { 4 }],
            false => &Symmetry::ALL[..1],
        }
    }

    pub fn turned(self, symmetry: Symmetry) -> Self {
        match symmetry.transposes {
            true => Self { columns: self.rows, rows: self.columns, ..self },
            false => self,
        }
    }

    /// The cell's number in the turned shape.
    #[inline]
    pub fn turned_cell(self, symmetry: Symmetry, cell: usize) -> usize {
        if symmetry == Symmetry::NONE {
            return cell;
        }
        let (columns, rows) = (usize::from(self.columns), usize::from(self.rows));
        let (x, y) = self.place_of(cell);
        let x = if symmetry.mirrors_columns { columns - 1 - x } else { x };
        let y = if symmetry.mirrors_rows { rows - 1 - y } else { y };
        if symmetry.transposes { x * rows + y } else { y * columns + x }
    }

    /// The cell's column and row.
    #[inline]
    pub fn place_of(self, cell: usize) -> (usize, usize) {
        let (cell, columns) = (cell as u16, u16::from(self.columns));
        ((cell % columns).into(), (cell / columns).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_off_every_axis_has_eight_images() {
        let shape = Shape { game: GameKind::Go, columns: 5, rows: 5 };
        let mut images = Symmetry::ALL.map(|symmetry| shape.turned_cell(symmetry, 1));
        images.sort();
        assert_eq!(images, [1, 3, 5, 9, 15, 19, 21, 23]);
    }
}
