//! Chinese notation, simplified and traditional: 炮二平五, 馬８進７.

use super::Role;
use super::relative::{Action, Direction, Place, Relative, Standing, Subject};
use crate::game::Side;
use crate::game::scanner::{NormalScanner, digit, number_in};

const RED_NUMERALS: &str = "一二三四五六七八九";
const BLACK_NUMERALS: &str = "１２３４５６７８９";
const FORMAL_NUMERALS: &str = "壹贰叁肆伍陆柒捌玖";

/// Also returns the side that customarily writes the move's last numeral.
pub fn parse(text: &mut NormalScanner) -> Option<(Relative, Side)> {
    let subject = subject(text)?;
    let direction = text.take(direction)?;
    let (number, side) = text.take(numeral)?;
    Some((Relative { subject, action: Action { direction, number } }, side))
}

fn subject(text: &mut NormalScanner) -> Option<Subject> {
    let place = text.take(place);
    let role = text.take(role);
    let file = text.take(numeral).map(|(file, _)| file);
    let role = match (place, role, file) {
        (Some(_), Some(role), _) | (_, Some(role), Some(_)) => role,
        (Some(_), None, Some(_)) => Role::Pawn,
        _ => return None,
    };
    Some(Subject { role, file, place })
}

fn place(c: char) -> Option<Place> {
    match c {
        '前' => Some(Place::Front),
        '中' => Some(Place::Middle),
        '后' | '後' => Some(Place::Rear),
        _ => han_numeral(c).map(Place::Nth),
    }
}

fn role(c: char) -> Option<Role> {
    Some(match c {
        '帅' | '帥' | '将' | '將' => Role::King,
        // 土 is a misprint that published records have.
        '仕' | '士' | '土' => Role::Advisor,
        '相' | '象' => Role::Elephant,
        '马' | '馬' | '傌' => Role::Horse,
        '车' | '車' | '俥' => Role::Chariot,
        '炮' | '包' | '砲' => Role::Cannon,
        '兵' | '卒' => Role::Pawn,
        _ => return None,
    })
}

fn direction(c: char) -> Option<Direction> {
    match c {
        '进' | '進' | '上' => Some(Direction::Forward),
        '退' | '下' => Some(Direction::Backward),
        '平' => Some(Direction::Sideways),
        _ => None,
    }
}

fn numeral(c: char) -> Option<(u8, Side)> {
    let black = digit(c).map(|number| (number, Side::Second));
    black.or_else(|| Some((han_numeral(c)?, Side::First)))
}

fn han_numeral(c: char) -> Option<u8> {
    let simplified = match c {
        '貳' => '贰',
        '參' | '叄' => '叁',
        '陸' => '陆',
        _ => c,
    };
    number_in(RED_NUMERALS.chars(), c).or_else(|| number_in(FORMAL_NUMERALS.chars(), simplified))
}

pub fn write(standing: Standing, action: Action, traditional: bool) -> Option<String> {
    let piece = standing.piece;
    let (name, rear, forward) = match traditional {
        true => (piece.traditional(), '後', '進'),
        false => (piece.simplified(), '后', '进'),
    };
    let numeral = |side: Side, number: u8| {
        [RED_NUMERALS, BLACK_NUMERALS][side].chars().nth(number.checked_sub(1)?.into())
    };
    let [first, second] = match (standing.nth_on_file, standing.count_on_file) {
        _ if standing.is_told_by_file() => [name, numeral(piece.side, standing.file())?],
        (_, count) if count > 3 || standing.other_file_shared => {
            [numeral(Side::First, standing.nth_sharing)?, name]
        }
        (1, _) => ['前', name],
        (2, 3) => ['中', name],
        _ => [rear, name],
    };
    let direction = match action.direction {
        Direction::Forward => forward,
        Direction::Backward => '退',
        Direction::Sideways => '平',
    };
    Some(String::from_iter([first, second, direction, numeral(piece.side, action.number)?]))
}
