//! Puts SGF's marks on the points of a Go board, one to a point.

use super::Tags;
use crate::game::go::Point;

/// The properties that list points, and those that label them.
const SHAPES: [&str; 6] = ["TR", "SQ", "CR", "MA", "M", "SL"];
const LABELS: &str = "LB";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GoMark {
    /// By its property.
    Shape(&'static str),
    /// The first that the board does not have yet.
    Letter,
    Number,
}

impl Tags {
    /// The points that have a shape or a label.
    pub fn marked_points(&self) -> impl Iterator<Item = Point> {
        let labels = [LABELS, "L"].into_iter().flat_map(|name| self.all(name));
        let labelled = labels.filter_map(|label| Point::from_sgf(label.get(..2)?));
        SHAPES.into_iter().flat_map(|shape| Point::listed(self.all(shape))).chain(labelled)
    }

    /// Marks the point, or clears it if it has such a mark already.
    pub fn toggle_go_mark(&mut self, point: Point, mark: GoMark) {
        let (name, at) =
            (point.to_sgf(), |text: &String| text.split_once(':').map(|it| it.1.to_owned()));
        let label = self.all(LABELS).iter().filter(|it| it.starts_with(&name)).find_map(at);
        let has_it = match mark {
            GoMark::Shape(shape) => Point::listed(self.all(shape)).any(|other| other == point),
            _ => label.is_some_and(|text| text.parse::<u32>().is_ok() == (mark == GoMark::Number)),
        };
        self.clear_go_marks(|other| other == point);
        let used = Vec::from_iter(self.all(LABELS).iter().filter_map(at));
        let numbers = (1..).map(|number: u32| number.to_string());
        let letters =
            ('A'..='Z').chain('a'..='z').map(String::from).filter(|_| mark == GoMark::Letter);
        match (mark, letters.chain(numbers).find(|text| !used.contains(text))) {
            _ if has_it => {}
            (GoMark::Shape(shape), _) => self.push(shape, name),
            (_, text) => self.push(LABELS, format!("{name}:{}", text.unwrap_or_default())),
        }
    }

    pub fn clear_go_marks(&mut self, is_cleared: impl Fn(Point) -> bool) {
        // A value may stand for a whole rectangle.
        for shape in SHAPES {
            let points = Vec::from_iter(Point::listed(self.all(shape)));
            if points.iter().any(|&point| is_cleared(point)) {
                self.retain(|name| name != shape);
                points
                    .into_iter()
                    .filter(|&it| !is_cleared(it))
                    .for_each(|it| self.push(shape, it.to_sgf()));
            }
        }
        for name in [LABELS, "L"] {
            self.retain_values(name, |label| {
                !label.get(..2).and_then(Point::from_sgf).is_some_and(&is_cleared)
            });
        }
    }
}
