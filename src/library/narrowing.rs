//! Narrows a listing to the records that reach a position, a player's games, a game's copies, or
//! some files.

use std::path::PathBuf;

use super::moves::Moves;
use super::players::Facet;
use super::{Edition, Entry, Index, Lines, Material, PositionQuery};

#[derive(Clone, PartialEq)]
pub enum Narrowing {
    Reaching(PositionQuery),
    /// Some moves can be those of several games.
    ReachingAny(Vec<PositionQuery>),
    Material(Material),
    /// The record and its duplicates.
    CopiesOf(Entry),
    Games(Facet),
    /// A player's games in an event.
    InEvent(Edition, String),
    /// The records at or under any of these paths.
    Within(Vec<PathBuf>),
    /// The records of a library that are in this chapter, or in one inside it.
    Chapter(PathBuf, String),
}

impl Narrowing {
    pub(super) fn needs_moves(&self) -> bool {
        match self {
            Self::Reaching(_) | Self::ReachingAny(_) | Self::Material(_) | Self::CopiesOf(_) => {
                true
            }
            Self::Games(facet) => facet.needs_moves(),
            Self::InEvent(..) | Self::Within(_) | Self::Chapter(..) => false,
        }
    }

    /// Whether it looks at the boards of a record.
    pub fn seeks_position(&self) -> bool {
        matches!(self, Self::Reaching(_) | Self::ReachingAny(_) | Self::Material(_))
    }

    /// For each row, whether it is wanted and has the position, if one is sought.
    pub(super) fn hits(
        &self,
        moves: &Moves,
        is_wanted: &[bool],
        lines: Lines,
    ) -> Option<Vec<bool>> {
        match self {
            Self::Reaching(sought) => Some(sought.hits(moves, is_wanted, lines)),
            Self::ReachingAny(all) => {
                let each = all.iter().map(|sought| sought.hits(moves, is_wanted, lines));
                Some(each.fold(vec![false; is_wanted.len()], |any, own| {
                    any.into_iter().zip(own).map(|(any, own)| any | own).collect()
                }))
            }
            Self::Material(material) => Some(material.hits(moves, is_wanted, lines)),
            _ => None,
        }
    }

    pub(super) fn narrow(&self, index: &Index, lines: Lines, rows: &mut Vec<u32>) {
        match (self, index.moves()) {
            (Self::Games(facet), _) => facet.narrow(index, rows),
            (Self::InEvent(edition, player), _) => edition.narrow(player, index, rows),
            (Self::Within(paths), _) => {
                let sources = index.sources().iter();
                let wanted =
                    Vec::from_iter(sources.map(|it| paths.iter().any(|path| it.lies_in(path))));
                rows.retain(|&row| wanted[index.source_of().get(row as usize) as usize - 1]);
            }
            (Self::Chapter(library, chapter), _) => {
                Self::Within(vec![library.clone()]).narrow(index, lines, rows);
                let is_inside = |rest: &str| rest.is_empty() || rest.starts_with('/');
                rows.retain(|&row| {
                    index.row(row).chapter().strip_prefix(chapter).is_some_and(is_inside)
                });
            }
            (_, None) => rows.clear(),
            (Self::Reaching(_) | Self::ReachingAny(_) | Self::Material(_), Some(moves)) => {
                let is_hit = self.hits(moves, &moves.mask(rows), lines).unwrap_or_default();
                rows.retain(|&row| is_hit[row as usize]);
            }
            (Self::CopiesOf(entry), Some(_)) => {
                let mut all = (0..index.len() as u32).map(|row| index.row(row));
                let found = all.find(|row| row.is(entry)).into_iter();
                let copies = found.flat_map(|row| row.copies().chain([row]));
                let mut copies = Vec::from_iter(copies.map(|row| row.id() as u32));
                copies.sort_unstable();
                rows.retain(|row| copies.binary_search(row).is_ok());
            }
        }
    }
}
