//! Names an opening by the moves of a line, and finds names in any of their languages.
//!
//! Chess has a table of named positions. The other games have formations: some pieces on some squares
//! by a certain move.

mod chess;
#[cfg(test)]
mod corpus_tests;
mod formation;
mod glossary;
#[cfg(test)]
mod tests;

pub(super) use glossary::NameSought;

use super::Row;
use super::moves::{Code, EncodedLine, Playback};
use crate::game::{Cells, Content, GameKind, Shape};
use crate::record::{Field, NodeId, Opening, Record};

/// No table looks further into a game.
const MOST_PLIES: usize = 80;

/// `usual` is the usual start of this shape.
pub(super) fn of_codes(
    shape: Shape,
    usual: &[Content],
    codes: &[Code],
) -> Option<Opening<'static>> {
    (shape == Shape::usual(shape.game)).then_some(())?;
    let mut board = smallvec::SmallVec::<[Content; 96]>::from_slice(usual);
    let playback = Playback::new(shape, &mut board, codes.iter().copied());
    match shape.game {
        GameKind::Chess => chess::name(playback),
        game => formation::name(game, playback),
    }
}

/// The opening of a line, given its start and then the position after each move.
pub fn opening_of<G: Cells>(positions: impl IntoIterator<Item = G>) -> Option<Opening<'static>> {
    EncodedLine::through(positions.into_iter().take(MOST_PLIES + 1))?.opening
}

impl<G: Cells> Record<G> {
    /// The opening of the line through a node. The record's own tags speak for the main line.
    pub fn opening_at(&self, node: NodeId) -> Option<Opening<'_>> {
        let (tree, mut cursor) = (&self.tree, self.cursor());
        let end = tree.end_of_line(node);
        let line = Vec::from_iter(tree.ancestry(end));
        let is_main = !line.iter().any(|&node| tree.starts_variation(node));
        let is_last_of_ply =
            |it: &[NodeId]| it.first().copied().filter(|&node| tree.ply(node) <= MOST_PLIES);
        let nodes = line.chunk_by(|&one, &other| tree.ply(one) == tree.ply(other)).rev();
        let played = opening_of(nodes.map_while(is_last_of_ply).map(|node| {
            cursor.go_to(tree, node);
            cursor.position().clone()
        }));
        Opening::join(self.header.opening().filter(|_| is_main), played)
    }
}

impl<'a> Row<'a> {
    /// By its tags, and by its moves once the index has them.
    pub fn opening(self) -> Option<Opening<'a>> {
        let tag = |field| self.get(field).unwrap_or_default();
        let played = self.index().moves().and_then(|moves| moves.openings().of_row(self.id()));
        Opening::join(Opening::new(tag(Field::OpeningCode), tag(Field::Opening)), played)
    }
}
