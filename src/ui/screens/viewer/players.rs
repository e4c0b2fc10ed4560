//! Draws the players, with what each has won and the time that each has used or has left.

use ratatui::layout::Rect;

use super::{Browsable, Viewer};
use crate::game::{Game, Side};
use crate::record::{NodeId, Tree, key};
use crate::ui::prelude::*;
use crate::ui::widgets::plate::{name_plate, seats};

/// SGF's properties for each side's time.
const SECONDS_LEFT: [&str; 2] = ["BL", "WL"];

impl<G: Browsable> Viewer<G> {
    pub(super) fn draw_players(&self, canvas: &mut Canvas, area: Rect) {
        let (header, position) = (&self.record.header, self.cursor.position());
        for (row, side) in area.rows().zip(seats(G::KIND, self.is_flipped)) {
            let name =
                name_plate(canvas, position, side, (header.name(side), header.standing(side)));
            let gains = position.gains(&self.record.start, side, canvas.look);
            let figures = Vec::from_iter(gains.into_iter().chain(self.clock(side))).join("  ");
            canvas.ends(row, name, figures, 5);
        }
    }

    /// The time that the record gives the side at its last move, or else the sum of its moves' times.
    fn clock(&self, side: Side) -> Option<String> {
        let tree = &self.record.tree;
        let moves = tree.ancestry(self.cursor.node()).filter(|&node| tree.move_at(node).is_some());
        let mut own =
            moves.skip(usize::from(self.cursor.position().turn() == side)).step_by(2).peekable();
        let &last = own.peek()?;
        tree.extra(last, key::CLOCK).first().cloned().or_else(|| {
            let left = || self.seconds(last, SECONDS_LEFT[side]);
            let sum = || {
                own.map_while(|node| self.seconds(node, key::SECONDS)).reduce(u64::saturating_add)
            };
            let seconds = self.seconds(last, key::TOTAL_SECONDS).or_else(left).or_else(sum)?;
            Some(crate::text::clock_time(seconds))
        })
    }

    /// The time spent on a move, as `12:05`.
    pub(super) fn time_spent(&self, node: NodeId) -> Option<String> {
        self.seconds(node, key::SECONDS)
            .map(|seconds| format!("{}:{:02}", seconds / 60, seconds % 60))
    }

    fn seconds(&self, node: NodeId, name: &str) -> Option<u64> {
        seconds(&self.record.tree, node, name).filter(|_| self.is_timed)
    }
}

fn seconds<G: Game>(tree: &Tree<G>, node: NodeId, name: &str) -> Option<u64> {
    Some(tree.extra(node, name).first()?.parse::<f64>().ok()? as u64)
}

/// Editors write a time of zero for each move that is typed in.
pub fn is_timed<G: Game>(tree: &Tree<G>) -> bool {
    let names = [key::SECONDS, key::TOTAL_SECONDS, SECONDS_LEFT[0], SECONDS_LEFT[1]];
    tree.line_from(NodeId::ROOT)
        .any(|node| names.iter().any(|name| seconds(tree, node, name) > Some(0)))
}
