//! The points as cells.

use super::{Go, Move, Point, Setup, Size};
use crate::game::cells::piece_content;
use crate::game::{Cells, Content, EMPTY, FenError, Game, Shape, Side};

/// Reads rows of `X`, `O` and `.`, and of the signs that `other` knows.
pub fn read_rows(
    rows: &[&str],
    other: impl Fn(char) -> Option<Content>,
) -> Result<(Size, Vec<Content>), FenError> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    let size = u8::try_from(width).ok().zip(u8::try_from(rows.len()).ok());
    let size = size
        .and_then(|(columns, rows)| Size::new(columns, rows))
        .ok_or_else(|| FenError(format!("a Go board has 1 to {} lines each way", Size::MAX)))?;
    let mut contents = Vec::new();
    for (number, row) in (1..).zip(rows) {
        let length = row.chars().count();
        if length != width {
            return Err(FenError(format!("row {number} has {length} points, not {width}")));
        }
        for sign in row.chars() {
            let unknown = || FenError(format!("row {number} has {sign:?}, not X, O or a dot"));
            contents.push(match sign {
                '.' => EMPTY,
                'X' | 'x' => stone_content(Side::First),
                'O' | 'o' => stone_content(Side::Second),
                _ => other(sign).ok_or_else(unknown)?,
            });
        }
    }
    Ok((size, contents))
}

pub fn stone_content(side: Side) -> Content {
    piece_content(side, 0)
}

impl Cells for Go {
    fn shape(&self) -> Shape {
        Shape { game: Self::KIND, columns: self.size().columns(), rows: self.size().rows() }
    }

    #[inline]
    fn content(&self, cell: usize) -> Content {
        let (x, y) = self.shape().place_of(cell);
        self.stone_at(Point { x: x as u8, y: y as u8 }).map_or(EMPTY, stone_content)
    }

    #[inline]
    fn visit_changed(&self, before: &Self, mut visit: impl FnMut(usize, Content)) {
        let size = self.size();
        for y in 0..size.rows() {
            let mut columns = self.board.changed_in_row(&before.board, y);
            while columns != 0 {
                let x = columns.trailing_zeros() as u8;
                let cell = usize::from(y) * usize::from(size.columns()) + usize::from(x);
                visit(cell, self.stone_at(Point { x, y }).map_or(EMPTY, stone_content));
                columns &= columns - 1;
            }
        }
    }

    #[inline]
    fn play_on_cells(&mut self, mv: Move, mut visit: impl FnMut(usize, Content)) {
        self.turn = !mv.side;
        let Some(point) = mv.point.filter(|&point| self.size().contains(point)) else { return };
        let columns = usize::from(self.size().columns());
        let cell = |Point { x, y }| usize::from(y) * columns + usize::from(x);
        if self.board.place_watched(point, mv.side, |it| visit(cell(it), EMPTY))[mv.side] == 0 {
            visit(cell(point), stone_content(mv.side));
        }
    }

    fn start_on(size: Option<(u8, u8)>) -> Self {
        Self::new(size.and_then(|(columns, rows)| Size::new(columns, rows)).unwrap_or_default())
    }

    fn give_turn(&mut self, side: Side) {
        self.turn = side;
    }

    /// The rows may be followed by `b` or `w`.
    fn read_position(text: &str) -> Result<(Self, bool), FenError> {
        let (rows, turn) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        let turn = match turn.trim() {
            "" => None,
            "b" | "B" => Some(Side::First),
            "w" | "W" => Some(Side::Second),
            other => return Err(FenError(format!("the side to move is {other:?}, not b or w"))),
        };
        let (size, contents) = read_rows(&Vec::from_iter(rows.split_terminator('/')), |_| None)?;
        let stone = |content| Side::BOTH.into_iter().find(|&side| stone_content(side) == content);
        let points = size.points().zip(contents.into_iter().map(stone)).collect();
        let mut position = Self::new(size);
        position.set_up(&Setup { points, turn });
        Ok((position, turn.is_some()))
    }
}
