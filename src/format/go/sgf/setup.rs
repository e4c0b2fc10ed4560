//! The setup properties of a node: stones added and removed, and who is to play.

use super::property::{Kind, Property};
use crate::format::go::server;
use crate::format::limits::check_setup_stones;
use crate::game::Side;
use crate::game::go::{Point, Setup, Size};
use crate::record::Fault;
use crate::text::excerpt;

pub struct SetupReader {
    size: Size,
    points_read: usize,
    pub damage: Vec<Fault>,
}

impl SetupReader {
    pub fn new(size: Size) -> Self {
        Self { size, points_read: 0, damage: Vec::new() }
    }

    /// The edit that one node's properties make, if any.
    pub fn read<'p>(
        &mut self,
        properties: impl Iterator<Item = &'p Property<'p>>,
    ) -> Result<Option<Setup>, Fault> {
        let mut setup = None;
        for property in properties.filter(|property| property.kind == Kind::Setup) {
            for value in property.raw_values().map(str::trim).filter(|value| !value.is_empty()) {
                if self.add(setup.get_or_insert_default(), &property.name, value).is_none() {
                    let (name, value) = (&property.name, excerpt(value));
                    let wanted = if name == "PL" { "colour" } else { "point of the board" };
                    let message = format!("skipped {name}[{value}]: it names no {wanted}");
                    Fault::syntax(message).at(property.offset).add_to(&mut self.damage);
                }
                check_setup_stones(self.points_read, property.offset)?;
            }
        }
        setup.iter_mut().for_each(drop_overwritten);
        Ok(setup)
    }

    fn add(&mut self, setup: &mut Setup, name: &str, value: &str) -> Option<()> {
        let stone = match name {
            "AB" => Some(Side::First),
            "AW" => Some(Side::Second),
            "AE" => None,
            _ => return server::side(value).map(|side| setup.turn = Some(side)),
        };
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = (self.point(from)?, self.point(to)?);
        for y in from.y.min(to.y)..=from.y.max(to.y) {
            let columns = from.x.min(to.x)..=from.x.max(to.x);
            self.points_read += columns.len();
            setup.points.extend(columns.map(|x| (Point { x, y }, stone)));
        }
        Some(())
    }

    fn point(&self, text: &str) -> Option<Point> {
        let point = Point::from_sgf(text).or_else(|| self.size.read_label(text))?;
        self.size.contains(point).then_some(point)
    }
}

/// A setup is played again for each variation near it, so it must not be longer than a board.
fn drop_overwritten(setup: &mut Setup) {
    const SIDE: usize = Size::MAX as usize;
    if setup.points.len() > SIDE * SIDE {
        let mut last = vec![None; SIDE * SIDE];
        for &edit @ (Point { x, y }, _) in &setup.points {
            last[usize::from(y) * SIDE + usize::from(x)] = Some(edit);
        }
        setup.points = last.into_iter().flatten().collect();
    }
}
