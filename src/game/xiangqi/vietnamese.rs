//! Vietnamese notation, which is WXF with other signs: `P2-5`, `M8.7`, `X1/2`, `Xt.1`.

use super::Role;
use super::relative::{Action, Direction, Place, Relative, Standing, Subject};
use crate::game::scanner::{NormalScanner, digit};

/// In the order of [`Role`].
const LETTERS: [(&str, Role); 7] = [
    ("Tg", Role::King),
    ("S", Role::Advisor),
    ("T", Role::Elephant),
    ("M", Role::Horse),
    ("X", Role::Chariot),
    ("P", Role::Cannon),
    ("B", Role::Pawn),
];
/// Trước, giữa and sau.
const PLACES: [(&str, Place); 3] = [("t", Place::Front), ("g", Place::Middle), ("s", Place::Rear)];
const DIRECTIONS: [(&str, Direction); 3] =
    [(".", Direction::Forward), ("/", Direction::Backward), ("-", Direction::Sideways)];

pub fn parse(text: &mut NormalScanner) -> Option<Relative> {
    let role = text.word(&LETTERS)?;
    let (place, file) = (text.word(&PLACES), text.take(digit));
    let action = Action { direction: text.word(&DIRECTIONS)?, number: text.take(digit)? };
    (place.is_some() || file.is_some())
        .then_some(Relative { subject: Subject { role, file, place }, action })
}

pub fn write(standing: Standing, Action { direction, number }: Action) -> String {
    let letter = LETTERS[standing.piece.role as usize].0;
    let sign = DIRECTIONS[direction as usize].0;
    let place = match standing.nth_on_file {
        _ if standing.is_told_by_file() => "",
        1 => "t",
        nth if nth == standing.count_on_file => "s",
        _ => "g",
    };
    let has_file = place.is_empty() || standing.other_file_shared;
    let file = if has_file { standing.file().to_string() } else { String::new() };
    format!("{letter}{place}{file}{sign}{number}")
}
