//! Writes a position alone, as SGF of setup stones.

use crate::format::go::komi;
use crate::game::go::{Go, Point};
use crate::game::{Game, Side};

pub fn position_as_sgf(position: &Go, komi: Option<f64>) -> String {
    let (columns, rows) = (position.size().columns(), position.size().rows());
    let size = if columns == rows { columns.to_string() } else { format!("{columns}:{rows}") };
    let komi = komi.map(|points| format!("KM[{}]", komi::write(points))).unwrap_or_default();
    let rules = position
        .conditions
        .named_rules
        .map(|rules| format!("RU[{}]", rules.sgf_name()))
        .unwrap_or_default();
    let [black, white] = Side::BOTH.map(|side| {
        let points = (0..rows).flat_map(|y| (0..columns).map(move |x| Point { x, y }));
        let stones = points.filter(|&point| position.stone_at(point) == Some(side));
        let values = String::from_iter(stones.map(|point| format!("[{}]", point.to_sgf())));
        if values.is_empty() { values } else { format!("{}{values}", ["AB", "AW"][side]) }
    });
    let turn = ["B", "W"][position.turn()];
    format!("(;GM[1]FF[4]SZ[{size}]{rules}{komi}PL[{turn}]{black}{white})")
}
