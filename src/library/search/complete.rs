//! Offers ways to finish the term that is being typed.

use std::cmp::Reverse;

use super::lexicon::games_played;
use super::{Lexicon, Needle};
use crate::library::Index;
use crate::library::index::schema::StringTable;
use crate::library::query::{FIELDS, Kind, Pattern, Subject, split};

const MOST_PLAYERS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    /// The offset in bytes from which a choice replaces the text, up to the cursor.
    pub start: usize,
    pub choices: Vec<String>,
}

/// Field names, the values of a field that has only a few, and players, the busiest first.
pub fn completions(index: &Index, text_before_cursor: &str) -> Completions {
    let end = text_before_cursor.len();
    let last = split::terms(text_before_cursor).pop().and_then(|mut term| term.alternatives.pop());
    let fresh = split::Alternative { start: end, ..Default::default() };
    let written = last.filter(|last| last.end == end).unwrap_or(fresh);
    let pattern = Pattern::new(&written.value, false);
    let typed = &pattern.text;
    let choices = match written.field.as_deref().map(Kind::of) {
        None if typed.is_empty() => field_names(typed),
        None => [field_names(typed), players(index, &pattern)].concat(),
        Some(Some(Kind::Text(Subject::Player(_)))) => players(index, &pattern),
        Some(kind) => {
            let values = kind.into_iter().flat_map(Kind::choices);
            values.filter(|value| value.starts_with(typed)).map(str::to_owned).collect()
        }
    };
    Completions { start: written.start, choices }
}

fn field_names(typed: &str) -> Vec<String> {
    let fields = FIELDS.iter().filter(|(name, _)| name.starts_with(typed));
    fields.map(|(name, _)| format!("{name}:")).collect()
}

/// The players whose names hold the text, the busiest first.
pub fn player_names(index: &Index, typed: &str) -> Vec<String> {
    matching_players(index, &Pattern::new(typed, false)).map(str::to_owned).collect()
}

fn players(index: &Index, pattern: &Pattern) -> Vec<String> {
    matching_players(index, pattern).map(split::quoted).collect()
}

fn matching_players<'a>(index: &'a Index, pattern: &Pattern) -> impl Iterator<Item = &'a str> {
    let (names, games) = (index.table(StringTable::Players), games_played(index));
    let mut ids: Vec<_> = if pattern.text.is_empty() {
        (1..names.len()).collect()
    } else {
        Needle::new(pattern).hits(index, Lexicon::PLAYERS).into_iter().map(|hit| hit.0).collect()
    };
    ids.sort_unstable_by_key(|&id| (Reverse(games[id]), id));
    ids.dedup();
    ids.into_iter().take(MOST_PLAYERS).map(|id| names.get(id))
}
