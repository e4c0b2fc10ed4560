//! Finds the records whose main line reaches a position or a Go pattern, and what was played next.

mod matcher;
mod next_moves;
mod pattern;
mod target;
#[cfg(test)]
mod tests;

use matcher::Matcher;
pub use next_moves::{Branch, NextMoves, Reply};

use super::moves::{EncodedLine, Moves};
use crate::game::{Cells, Content, FenError, GameKind, Shape, Side, Symmetry, with_game};
use crate::record::{NodeId, Record};

/// Stands in a pattern for any content.
const ANY: Content = Content::MAX;

/// A whole position, or a rectangle of a Go board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionQuery {
    shape: Shape,
    contents: Vec<Content>,
    turn: Option<Side>,
    /// Which of its sides lie on the board's: left and right, then top and bottom.
    edges: [[bool; 2]; 2],
    /// A pattern is also found with the colours swapped.
    pub is_pattern: bool,
}

impl PositionQuery {
    pub fn position<G: Cells>(position: &G, counts_turn: bool) -> Self {
        Self {
            shape: position.shape(),
            contents: position.contents(),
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

    /// Keeps the rows that reach it, in their order.
    pub(super) fn narrow(&self, moves: &Moves, rows: &mut Vec<u32>) {
        let is_hit = self.hits(moves, &moves.mask(rows));
        rows.retain(|&row| is_hit[row as usize]);
    }

    /// For each row, whether it is wanted and reaches it.
    pub(super) fn hits(&self, moves: &Moves, is_wanted: &[bool]) -> Vec<bool> {
        let (mut matcher, mut is_hit) = (Matcher::new(self), vec![false; moves.rows()]);
        moves.scan(is_wanted, |line| {
            if let Some(mut follow) = matcher.follow(line.shape, line.signature, line.codes) {
                is_hit[line.row] = follow.next_hit().is_some();
            }
        });
        is_hit
    }

    /// The first node of the main line that has it.
    pub fn find_in<G: Cells>(&self, record: &Record<G>) -> Option<NodeId> {
        let mut nodes = Vec::new();
        let usual = record.start.shape().usual_contents();
        let EncodedLine { shape, signature, codes, .. } =
            EncodedLine::of(record, &usual, |it| nodes.push(it));
        let mut matcher = Matcher::new(self);
        let mut follow = matcher.follow(shape, &signature, codes.into_iter())?;
        follow.next_hit()?;
        nodes.get(follow.playback.steps - 1).copied()
    }
}
