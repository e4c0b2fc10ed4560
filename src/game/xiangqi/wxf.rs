//! WXF notation: `C2=5`, `H8+7`, `R-+1`.

use super::Role;
use super::relative::{Action, Direction, Place, Relative, Standing, Subject};
use crate::game::Side;
use crate::game::scanner::{NormalScanner, digit, number_in};

/// Also returns Black if the piece's letter is in lower case.
pub fn parse(text: &mut NormalScanner) -> Option<(Relative, Option<Side>)> {
    text.attempt(lettered).or_else(|| Some((numbered_pawn(text)?, None)))
}

fn lettered(text: &mut NormalScanner) -> Option<(Relative, Option<Side>)> {
    let leading = text.take(end_of_file);
    let (role, letter) = text.take(|c| Some((Role::from_letter(c)?, c)))?;
    let file = text.take(digit);
    let place = match (leading, file) {
        (None, None) => Some(text.take(|c| place(role, c))?),
        _ => leading,
    };
    let relative = Relative { subject: Subject { role, file, place }, action: action(text)? };
    Some((relative, letter.is_ascii_lowercase().then_some(Side::Second)))
}

/// `13+1`: the first pawn on file 3. Only a step that a pawn can make is taken, and only a
/// whole word with a dot, so that move numbers and dates are left alone.
fn numbered_pawn(text: &mut NormalScanner) -> Option<Relative> {
    let nth = text.take(|c| number_in("12345".chars(), c))?;
    let file = text.take(digit)?;
    let dotted = { *text }.skip(".");
    let action = action(text)?;
    let is_step = match action.direction {
        Direction::Forward => action.number == 1,
        Direction::Backward => false,
        Direction::Sideways => action.number.abs_diff(file) == 1,
    };
    let runs_on = dotted && (text.in_word() || { *text }.skip("-/."));
    let subject = Subject { role: Role::Pawn, file: Some(file), place: Some(Place::Nth(nth)) };
    (is_step && !runs_on).then_some(Relative { subject, action })
}

fn end_of_file(c: char) -> Option<Place> {
    match c {
        '+' => Some(Place::Front),
        '-' => Some(Place::Rear),
        _ => None,
    }
}

fn place(role: Role, c: char) -> Option<Place> {
    match (role, c) {
        (Role::Pawn, '=' | '.') => Some(Place::Middle),
        (Role::Pawn, 'a'..='e') => number_in("abcde".chars(), c).map(Place::Nth),
        _ => end_of_file(c),
    }
}

fn action(text: &mut NormalScanner) -> Option<Action> {
    let direction = text.take(|c| match c {
        '+' => Some(Direction::Forward),
        '-' => Some(Direction::Backward),
        '=' | '.' => Some(Direction::Sideways),
        _ => None,
    })?;
    Some(Action { direction, number: text.take(digit)? })
}

pub fn write(standing: Standing, Action { direction, number }: Action) -> String {
    let (letter, file, nth) = (standing.piece.role.letter(), standing.file(), standing.nth_on_file);
    let direction = match direction {
        Direction::Forward => '+',
        Direction::Backward => '-',
        Direction::Sideways => '=',
    };
    if standing.is_told_by_file() {
        format!("{letter}{file}{direction}{number}")
    } else if standing.count_on_file > 2 || standing.other_file_shared {
        format!("{nth}{file}{direction}{number}")
    } else {
        let place = if nth == 1 { '+' } else { '-' };
        format!("{letter}{place}{direction}{number}")
    }
}
