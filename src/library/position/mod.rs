//! Finds the records that reach a position, a pattern or some material, and what was played next.

mod after;
mod allowed;
#[cfg(test)]
mod inside_tests;
mod matcher;
mod material;
mod next_moves;
mod pattern;
mod piece_pattern;
mod target;
#[cfg(test)]
mod tests;

pub use after::positions_along;
use allowed::Allowed;
use matcher::Matcher;
pub use material::Material;
pub use next_moves::{Branch, Figures, NextMoves, Reply};

use super::moves::{EncodedLine, Moves};
use crate::game::{Cells, FenError, GameKind, Shape, Side, Symmetry, with_game};
use crate::record::{NodeId, Record};

/// A whole position, a whole board of which only some squares matter, or a rectangle of a Go board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionQuery {
    shape: Shape,
    contents: Vec<Allowed>,
    turn: Option<Side>,
    /// Which of its sides lie on the board's: left and right, then top and bottom.
    edges: [[bool; 2]; 2],
    pub is_pattern: bool,
}

/// Which lines of a record a search looks in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lines {
    #[default]
    Main,
    All,
}

impl PositionQuery {
    pub fn position<G: Cells>(position: &G, counts_turn: bool) -> Self {
        Self {
            shape: position.shape(),
            contents: position.contents().into_iter().map(Allowed::only).collect(),
            turn: counts_turn.then(|| position.turn()),
            edges: [[true; 2]; 2],
            is_pattern: false,
        }
    }

    /// Reads a position of any game.
    pub fn read_position(text: &str) -> Result<Self, FenError> {
        with_game!(GameKind::of_position(text), G => {
            G::read_position(text).map(|(position, has_turn)| Self::position(&position, has_turn))
        })
    }

    pub fn game(&self) -> GameKind {
        self.shape.game
    }

    /// Whether it is a Go pattern, which is also found with the colours swapped.
    pub fn is_area(&self) -> bool {
        self.is_pattern && self.game().places_stones()
    }

    fn turned(&self, symmetry: Symmetry) -> Self {
        let mut contents = self.contents.clone();
        for (cell, &content) in self.contents.iter().enumerate() {
            contents[self.shape.turned_cell(symmetry, cell)] = content;
        }
        let mut edges = self.edges;
        for (pair, is_mirrored) in
            edges.iter_mut().zip([symmetry.mirrors_columns, symmetry.mirrors_rows])
        {
            pair.rotate_left(is_mirrored.into());
        }
        edges.rotate_left(symmetry.transposes.into());
        Self { shape: self.shape.turned(symmetry), contents, edges, ..*self }
    }

    /// For each row, whether it is wanted and reaches it.
    pub(super) fn hits(&self, moves: &Moves, is_wanted: &[bool], lines: Lines) -> Vec<bool> {
        let (mut matcher, mut is_hit) = (Matcher::new(self, lines), vec![false; moves.rows()]);
        moves.scan(is_wanted, |line| {
            if let Some(mut follow) = matcher.follow(line.shape, line.signature, line.codes) {
                is_hit[line.row] = follow.next_hit().is_some();
            }
        });
        is_hit
    }

    /// The first node that has it, in the main line if there is one.
    pub fn find_in<G: Cells>(&self, record: &Record<G>, lines: Lines) -> Option<NodeId> {
        node_at_step(record, |EncodedLine { shape, signature, codes, .. }| {
            let mut matcher = Matcher::new(self, lines);
            let mut follow = matcher.follow(shape, &signature, codes.into_iter())?;
            follow.next_hit().map(|_| follow.playback.steps)
        })
    }
}

/// The node of the step, counted from 1, that `find` picks in the record's encoding.
fn node_at_step<G: Cells>(
    record: &Record<G>,
    find: impl FnOnce(EncodedLine) -> Option<usize>,
) -> Option<NodeId> {
    let (mut nodes, usual) = (Vec::new(), record.start.shape().usual_contents());
    let step = find(EncodedLine::of(record, &usual, |node| nodes.push(node)))?;
    nodes.get(step.checked_sub(1)?).copied()
}
