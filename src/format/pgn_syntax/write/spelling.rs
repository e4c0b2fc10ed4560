//! Keeps a saved record in the notation that its file had.

use std::collections::HashSet;

use super::Dialect;
use crate::format::Writing;
use crate::format::pgn_syntax::tags::TagSection;
use crate::format::pgn_syntax::tokens::{Token, Tokens};
use crate::game::Notation;
use crate::record::Record;
use crate::text::narrow;

/// How many of the record's moves are tried.
const TRIAL_MOVES: usize = 300;

/// The one under which the most moves are words of the old text. With no old text, or none that
/// tells, it is the one that was chosen or that the record's `Format` tag names.
pub fn spelling<G: Dialect>(record: &Record<G>, writing: &Writing) -> G::Spelling {
    let Some(model) = &writing.model else { return G::chosen_spelling(writing.notation) };
    let bare = |word: &str| narrow(word).trim_end_matches(['+', '#']).to_owned();
    let start = TagSection::new(model.as_bytes(), 0).last().map_or(0, |tag| tag.end);
    let words = HashSet::<String>::from_iter(Tokens::new(model, start, G::LEXICON).filter_map(
        |(_, token)| match token {
            Token::Move(word) => Some(bare(word)),
            _ => None,
        },
    ));
    let (tree, mut cursor) = (&record.tree, record.cursor());
    let moves = tree
        .ids()
        .filter_map(|node| Some((tree.move_at(node)?, cursor.position_before(tree, node))));
    let moves = Vec::from_iter(moves.take(TRIAL_MOVES));
    let matches = |spelling: &G::Spelling| {
        moves
            .iter()
            .filter(|(mv, position)| words.contains(&bare(&position.spell(*mv, *spelling))))
            .count()
    };
    let named = |known: &Notation| {
        record
            .tags
            .first_in_any_case("Format")
            .is_some_and(|it| known.name().eq_ignore_ascii_case(it))
    };
    let usual = G::chosen_spelling(G::NOTATIONS.iter().copied().find(named).or(writing.notation));
    // Of equals the last is taken.
    G::spellings().into_iter().rev().chain([usual]).max_by_key(matches).unwrap_or(usual)
}
