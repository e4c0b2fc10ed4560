//! Points, their names, and the size of the board they lie on.

use std::collections::BTreeSet;

use crate::game::{Shape, Symmetry};

const SGF_LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const COLUMN_LETTERS: &[u8] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// Column and row, from 0 at the top left.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Point {
    pub x: u8,
    pub y: u8,
}

impl Point {
    /// Reads two SGF letters, whatever the board's size.
    pub fn from_sgf(letters: &str) -> Option<Self> {
        let line = |letter| match letter {
            b'a'..=b'z' => Some(letter - b'a'),
            b'A'..=b'Z' => Some(letter - b'A' + 26),
            _ => None,
        };
        match *letters.as_bytes() {
            [x, y] => Some(Self { x: line(x)?, y: line(y)? }),
            _ => None,
        }
    }

    /// Reads `aa:cc`, or `dd` as both corners.
    pub fn corners(value: &str) -> Option<[Self; 2]> {
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        Some([Self::from_sgf(first.trim())?, Self::from_sgf(last.trim())?])
    }

    /// The points of an SGF property, each `dd` or a rectangle `aa:cc`. A sound one names no point
    /// twice, so no more are read than the largest board has.
    pub fn listed(values: &[String]) -> impl Iterator<Item = Self> {
        let span = |a: u8, b: u8| a.min(b)..=a.max(b);
        let rectangle = move |[a, b]: [Self; 2]| {
            span(a.y, b.y).flat_map(move |y| span(a.x, b.x).map(move |x| Self { x, y }))
        };
        values
            .iter()
            .filter_map(|value| Self::corners(value))
            .flat_map(rectangle)
            .take(usize::from(Size::MAX).pow(2))
    }

    /// One that is off the board stays where it is.
    pub fn turned(self, shape: Shape, turn: Symmetry) -> Self {
        if self.x >= shape.columns || self.y >= shape.rows {
            return self;
        }
        let cell = usize::from(self.y) * usize::from(shape.columns) + usize::from(self.x);
        let (x, y) = shape.turned(turn).place_of(shape.turned_cell(turn, cell));
        Self { x: x as u8, y: y as u8 }
    }

    /// The two SGF letters, with `?` for a line beyond the largest board.
    pub fn to_sgf(self) -> String {
        let letter = |line| SGF_LETTERS.get(usize::from(line)).map_or('?', |&letter| letter.into());
        [self.x, self.y].into_iter().map(letter).collect()
    }
}

/// A to Z without I, then AA, AB, and so on.
pub fn column_label(x: u8) -> String {
    let (x, base) = (usize::from(x), COLUMN_LETTERS.len());
    let letters = (x / base).checked_sub(1).into_iter().chain([x % base]);
    letters.map(|index| char::from(COLUMN_LETTERS[index])).collect()
}

/// A board of 1 to 52 lines each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    columns: u8,
    rows: u8,
}

impl Default for Size {
    fn default() -> Self {
        Self { columns: 19, rows: 19 }
    }
}

impl Size {
    pub const MAX: u8 = 52;

    pub fn new(columns: u8, rows: u8) -> Option<Self> {
        let allowed = 1..=Self::MAX;
        (allowed.contains(&columns) && allowed.contains(&rows)).then_some(Self { columns, rows })
    }

    #[cfg(test)]
    pub fn square(lines: u8) -> Option<Self> {
        Self::new(lines, lines)
    }

    pub fn columns(self) -> u8 {
        self.columns
    }

    pub fn rows(self) -> u8 {
        self.rows
    }

    /// Whether it is SGF's `tt`, on a board that has no such point.
    #[inline]
    pub fn is_old_pass(self, point: Point) -> bool {
        point == Point { x: 19, y: 19 } && self.columns().max(self.rows()) <= 19
    }

    pub fn contains(self, point: Point) -> bool {
        point.x < self.columns && point.y < self.rows
    }

    /// Every point, row by row from the top.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.rows).flat_map(move |y| (0..self.columns).map(move |x| Point { x, y }))
    }

    /// The two to four points next to one.
    pub fn neighbours(self, Point { x, y }: Point) -> impl Iterator<Item = Point> {
        let beside = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
        beside.into_iter().map(|(x, y)| Point { x, y }).filter(move |&point| self.contains(point))
    }

    /// The point, and all that can be reached from it over points that belong.
    pub fn joined(self, start: Point, belongs: impl Fn(Point) -> bool) -> BTreeSet<Point> {
        let (mut found, mut pending) = (BTreeSet::from([start]), vec![start]);
        while let Some(point) = pending.pop() {
            pending
                .extend(self.neighbours(point).filter(|&next| belongs(next) && found.insert(next)));
        }
        found
    }

    pub fn area(self) -> usize {
        usize::from(self.columns) * usize::from(self.rows)
    }

    /// The point's place in [`Self::points`].
    pub fn index(self, point: Point) -> usize {
        usize::from(point.y) * usize::from(self.columns) + usize::from(point.x)
    }

    /// The point's name on screen, as `Q16`. A point off the board keeps its SGF letters.
    pub fn label(self, point: Point) -> String {
        if self.contains(point) {
            format!("{}{}", column_label(point.x), self.rows - point.y)
        } else {
            point.to_sgf()
        }
    }

    /// The point of this board that has the label, in either case.
    pub fn read_label(self, label: &str) -> Option<Point> {
        let (column, row) = label.split_at(label.find(|c: char| c.is_ascii_digit())?);
        let x = (0..self.columns).find(|&x| column_label(x).eq_ignore_ascii_case(column))?;
        let y = self.rows.checked_sub(row.parse().ok()?)?;
        Some(Point { x, y }).filter(|&point| self.contains(point))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_run_from_1_to_52() {
        assert!(Size::new(1, 52).is_some());
        assert_eq!(Size::new(0, 9), None);
        assert_eq!(Size::new(9, 53), None);
    }

    #[test]
    fn column_labels_skip_i_and_then_double() {
        let labels = [0, 7, 8, 18, 24, 25, 33, 51].map(column_label);
        assert_eq!(labels, ["A", "H", "J", "T", "Z", "AA", "AJ", "BB"]);
    }

    #[test]
    fn every_line_reads_back_from_both_names() {
        let size = Size::square(Size::MAX).unwrap();
        for point in (0..Size::MAX).map(|x| Point { x, y: 51 - x }) {
            assert_eq!(Point::from_sgf(&point.to_sgf()), Some(point));
            assert_eq!(size.read_label(&size.label(point)), Some(point));
        }
    }

    #[test]
    fn other_words_name_no_point() {
        for word in ["", "I5", "A0", "A20", "U1", "A999", "7", "é", "a1b"] {
            assert_eq!(Size::default().read_label(word), None, "{word}");
            assert_eq!(Point::from_sgf(word), None, "{word}");
        }
    }
}
