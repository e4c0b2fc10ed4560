//! Tells a game that is in the collection twice from a rematch.

use crate::game::Side;
use crate::library::Index;
use crate::library::players::Persons;
use crate::record::Field;

/// Keeps the first copy of each game. Returns whether it had to guess, for want of the moves.
pub(super) fn drop_copies(index: &Index, rows: &mut Vec<u32>) -> bool {
    let persons = Persons::of(index);
    let pairing = |row: u32| {
        let row = index.row(row);
        let result = row.winner().map(|outcome| super::halves(outcome, Side::First));
        (persons.in_row(row), row.get(Field::Round), row.date(), result)
    };
    let digests = index.moves().map(|moves| &moves.facts().digests);
    let digest = |row: u32| digests.map(|digests| digests.get(row as usize));
    let games = rows.iter().map(|&row| ((pairing(row), digest(row)), row));
    // A game between two unknown players is in no table.
    let mut games = Vec::from_iter(games.filter(|(((players, ..), _), _)| *players != [None; 2]));
    games.sort_unstable();
    rows.clear();
    let mut has_guessed = false;
    for alike in games.chunk_by(|one, other| one.0 == other.0) {
        let bytes = |game: &(_, u32)| index.row(game.1).checksum();
        has_guessed |= digests.is_none() && alike.iter().any(|it| bytes(it) != bytes(&alike[0]));
        rows.push(alike[0].1);
    }
    has_guessed
}
