//! What a node marks on a Go board: SGF's shapes, labels and territory, move numbers and the next moves.

use std::collections::BTreeMap;

use crate::board::{Board, fork_letter};
use crate::game::Side;
use crate::game::go::{Go, Point};
use crate::text::printable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    Shape(Shape),
    Territory(Side),
    Label(String),
    /// The move that placed a stone.
    Number(u32),
}

/// A shape's glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub outline: &'static str,
    pub solid: &'static str,
    pub ascii: &'static str,
}

const CROSS: Shape = Shape { outline: "×", solid: "✘", ascii: "*" };

const PROPERTIES: [(&str, Mark); 8] = [
    ("TB", Mark::Territory(Side::First)),
    ("TW", Mark::Territory(Side::Second)),
    ("SL", Mark::Shape(Shape { outline: "◇", solid: "◆", ascii: "%" })),
    ("M", Mark::Shape(CROSS)),
    ("MA", Mark::Shape(CROSS)),
    ("CR", Mark::Shape(Shape { outline: "○", solid: "◉", ascii: "@" })),
    ("SQ", Mark::Shape(Shape { outline: "□", solid: "■", ascii: "#" })),
    ("TR", Mark::Shape(Shape { outline: "△", solid: "▲", ascii: "^" })),
];

/// One mark a point. The record's labels come before all else, as its comments refer to them.
pub fn collect(board: &Board<Go>) -> BTreeMap<Point, Mark> {
    let numbers =
        board.numbers.iter().map(|&((x, y), number)| (Point { x, y }, Mark::Number(number)));
    let mut marks = BTreeMap::from_iter(numbers);
    for (name, mark) in PROPERTIES {
        let points = Point::listed(board.marks.map_or(&[], |marks| marks.all(name)));
        marks.extend(points.map(|point| (point, mark.clone())));
    }
    let forks = board.forks.iter().map(|mv| mv.point);
    let vacant = |point: &Point| board.position.stone_at(*point).is_none();
    marks.extend(lettered(forks.map(|point| point.filter(vacant))));
    marks.extend(lettered(board.marked("L").map(Point::from_sgf)));
    marks.extend(board.marked("LB").filter_map(label));
    marks.retain(|&point, _| board.position.size().contains(point));
    marks
}

fn lettered(points: impl Iterator<Item = Option<Point>>) -> impl Iterator<Item = (Point, Mark)> {
    let label = |index| Some(Mark::Label(fork_letter(index)?.into()));
    points.enumerate().filter_map(move |(index, point)| point.zip(label(index)))
}

/// Reads `dd:text`.
fn label(value: &str) -> Option<(Point, Mark)> {
    let (point, text) = value.split_once(':')?;
    let text = printable(text).trim().to_owned();
    Point::from_sgf(point.trim()).filter(|_| !text.is_empty()).zip(Some(Mark::Label(text)))
}
