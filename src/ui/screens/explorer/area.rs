//! Choosing the rectangle of a Go pattern, and placing the pattern's replies in it.

use crate::board::{Draw, Highlight, Part, Site};
use crate::game::go::Point;
use crate::game::{Shape, Spot};
use crate::library::{Branch, NextMoves, Reply};
use crate::ui::prelude::*;

pub struct Area {
    /// `None` until the first corner is fixed.
    anchor: Option<Point>,
    pub cursor: Point,
    pub is_settled: bool,
}

impl Area {
    pub fn at((x, y): Spot) -> Self {
        Self { anchor: None, cursor: Point { x, y }, is_settled: false }
    }

    /// The quarter of the board in one of its four corners, counted clockwise.
    fn corner(shape: Shape, number: usize) -> Self {
        let ends = |lines: u8, is_far: bool| {
            let reach = (lines / 2).clamp(1, 8) - 1;
            if is_far { (lines - 1, lines - 1 - reach) } else { (0, reach) }
        };
        let (xs, ys) =
            (ends(shape.columns, matches!(number, 1 | 2)), ends(shape.rows, number >= 2));
        Self {
            anchor: Some(Point { x: xs.0, y: ys.0 }),
            cursor: Point { x: xs.1, y: ys.1 },
            is_settled: false,
        }
    }

    fn part(&self) -> Part {
        Part::between(self.anchor.unwrap_or(self.cursor), self.cursor)
    }

    pub fn corners(&self) -> [Point; 2] {
        [self.part().first, self.part().last]
    }

    pub fn advice(&self) -> &'static str {
        match self.anchor {
            None => "Choose one corner of the pattern, or a corner of the board.",
            Some(_) => "Choose the opposite corner.",
        }
    }

    pub fn highlights(&self) -> Vec<(Site, Highlight)> {
        let Part { first, last } = self.part();
        let spots = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y)));
        let cursor = (!self.is_settled)
            .then_some((Site::Board((self.cursor.x, self.cursor.y)), Highlight::Cursor));
        spots.map(|spot| (Site::Board(spot), Highlight::Target)).chain(cursor).collect()
    }

    pub fn branches<G: Draw>(&self, position: &G, next_moves: &NextMoves) -> Vec<Branch<G>> {
        let corner = self.part().first;
        let branch = |Reply { point, side, figures, .. }| {
            let mut before = position.clone();
            before.give_turn(side);
            let mv = before.placing(Site::Board((corner.x + point.x, corner.y + point.y)))?;
            Some(Branch { before, mv, figures })
        };
        next_moves.replies().into_iter().filter_map(branch).collect()
    }

    fn fix_corner(&mut self) {
        self.is_settled = self.anchor.is_some();
        self.anchor.get_or_insert(self.cursor);
    }

    /// Says whether the choosing goes on.
    pub fn act(&mut self, action: Action, shape: Shape) -> bool {
        match action {
            Action::Open => self.fix_corner(),
            Action::Cancel => return self.anchor.take().is_some(),
            Action::NextCorner => {
                let is_fixed = |&it: &usize| Self::corner(shape, it).anchor == self.anchor;
                *self = Self::corner(shape, (0..4).find(is_fixed).map_or(0, |it| (it + 1) % 4));
            }
            _ => {}
        }
        true
    }
}
