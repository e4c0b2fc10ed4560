//! Choosing the rectangle of a Go pattern, and placing the pattern's replies in it.

use super::Explorer;
use crate::board::{Draw, Highlight, Part, Site};
use crate::game::Shape;
use crate::game::go::Point;
use crate::library::{Branch, NextMoves, Reply};
use crate::ui::prelude::*;

pub struct Area {
    /// `None` until the first corner is fixed.
    anchor: Option<Point>,
    cursor: Point,
    is_settled: bool,
}

impl Area {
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

    /// Its corners, once it is chosen.
    pub fn settled(&self) -> Option<[Point; 2]> {
        self.is_settled.then(|| [self.part().first, self.part().last])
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
        let cursor = (!self.is_settled).then_some((site_of(self.cursor), Highlight::Cursor));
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
}

fn site_of(point: Point) -> Site {
    Site::Board((point.x, point.y))
}

fn point_of(site: Site) -> Option<Point> {
    let Site::Board((x, y)) = site else { return None };
    Some(Point { x, y })
}

impl<G: Draw> Explorer<G> {
    pub(super) fn start_selecting(&mut self, view: Viewport) {
        let last = self.route.behind.last().and_then(|it| G::point(it.1)).map(Site::Board);
        let cursor =
            self.board(view).site_or_middle(last, self.areas(view).board).and_then(point_of);
        if self.area.is_some() {
            self.forget_counts();
        }
        self.area = cursor.map(|cursor| Area { anchor: None, cursor, is_settled: false });
    }

    pub(super) fn select(&mut self, action: Action, view: Viewport) {
        let Some(Area { anchor, cursor, .. }) = self.area else { return };
        let corners = [0, 1, 2, 3].map(|number| Area::corner(self.route.position.shape(), number));
        let next = action.direction().and_then(|direction| {
            self.board(view).neighbour(site_of(cursor), direction, self.areas(view).board)
        });
        let cursor = next.and_then(point_of).unwrap_or(cursor);
        self.area = match action {
            Action::Open => return self.select_at(site_of(cursor)),
            Action::Cancel => anchor.map(|_| Area { anchor: None, cursor, is_settled: false }),
            Action::NextCorner => {
                let place = corners.iter().position(|corner| corner.anchor == anchor);
                corners.into_iter().nth(place.map_or(0, |place| (place + 1) % 4))
            }
            _ => Some(Area { anchor, cursor, is_settled: false }),
        };
    }

    pub(super) fn select_at(&mut self, site: Site) {
        let Some((area, point)) = self.area.as_mut().zip(point_of(site)) else { return };
        area.cursor = point;
        area.fix_corner();
        if area.is_settled {
            self.forget_counts();
        }
    }
}
