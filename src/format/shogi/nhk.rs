//! The NHK Cup's replay files, which hold the whole board after each move.

use std::ops::Range;

use memchr::memmem;

use super::ending::Stated;
use super::site::summary;
use super::{finish, keep_stray};
use crate::format::limits::PREAMBLE_LINES;
use crate::format::{Format, Reader, Text, TextReader, Window};
use crate::game::shogi::{Move, Piece, Role, Shogi, Square};
use crate::game::{Game, GameKind, MoveError, Outcome, Side};
use crate::record::{AnyRecord, Builder, Fault, FaultKind, Tags};
use crate::text;

pub static NHK: Format = Format {
    id: "nhk",
    name: "NHK Cup",
    games: &[GameKind::Shogi],
    extensions: &["nkif", "nhkkifu"],
    reader: Reader::Text(TextReader { detect, split, header: None, read }),
    writer: None,
};

const SIGNATURE: &str = "NSP100";

/// Black's pieces by their codes, from 1. White's follow in the same order.
const ROLES: [Role; 15] = {
    use Role::*;
    [
        King,
        King,
        Rook,
        Dragon,
        Bishop,
        Horse,
        Gold,
        Silver,
        PromotedSilver,
        Knight,
        PromotedKnight,
        Lance,
        PromotedLance,
        Pawn,
        Tokin,
    ]
};

fn detect(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.by_ref().take(PREAMBLE_LINES).any(|line| line.trim_end_matches(';') == SIGNATURE)
        && lines.next().and_then(statement).is_some()
        && !text.contains("```")
}

fn split(window: &Window) -> Option<Range<usize>> {
    let mut starts = memmem::find_iter(window.bytes, SIGNATURE);
    let start = starts.next()?;
    let end = starts.next().unwrap_or(window.bytes.len());
    Some(start..end)
}

/// Reads `key=value;`, whose `;` may be missing.
fn statement(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.strip_suffix(';').unwrap_or(line).split_once('=')?;
    let is_key = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_key.then(|| (key, value.trim()))
}

fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let (mut builder, mut tags) = (Builder::new(Shogi::default()), Tags::default());
    let (mut in_comment, mut hands_agree) = (false, true);
    let lines = text::lines(&text.body).skip(1).map(|(offset, line)| (offset, line.trim()));
    let lines = lines.take_while(|(_, line)| line.trim_end_matches(';') != "END");
    for (offset, line) in lines.filter(|(_, line)| !line.is_empty()) {
        builder.offset = offset;
        let Some((key, value)) = statement(line) else {
            if in_comment {
                builder.notes().add_comment(line.trim_end_matches(';'));
            } else {
                keep_stray(&mut builder, line);
            }
            continue;
        };
        in_comment = key == "c";
        match key {
            "p" => drop(builder.add_written(value, |position| move_to(position, value))?),
            "h1" => hands_agree = hands_agree && check_hand(&mut builder, Side::First, value),
            "h2" => hands_agree = hands_agree && check_hand(&mut builder, Side::Second, value),
            "c" if value.is_empty() => {}
            "c" => builder.notes().add_comment(value),
            _ => tags.push(key, value),
        }
    }
    let stated = stated(tags.first("Result").unwrap_or_default());
    Ok(finish(builder, tags, stated).into())
}

fn stated(code: &str) -> Stated<'static> {
    let winner = match code {
        "" => return Stated::default(),
        "1" => Side::First,
        "2" => Side::Second,
        _ => return Stated::from_summary("持将棋"),
    };
    Stated::from_summary(summary(Outcome::Win(winner)))
}

/// The cell at an index, in two hexadecimal digits.
fn cell(codes: &str, index: usize) -> Result<Option<Piece>, MoveError> {
    let digits = codes.get(2 * index..2 * index + 2).ok_or(MoveError::Syntax)?;
    let code = usize::from_str_radix(digits, 16).map_err(|_| MoveError::Syntax)?;
    let Some(code) = code.checked_sub(1) else { return Ok(None) };
    let side = *Side::BOTH.get(code / ROLES.len()).ok_or(MoveError::Syntax)?;
    Ok(Some(Piece { side, role: ROLES[code % ROLES.len()] }))
}

/// The one move that turns the position into this board.
fn move_to(position: &Shogi, board: &str) -> Result<Move, MoveError> {
    let (mut emptied, mut filled) = (None, None);
    for square in Square::all() {
        let index = usize::from((square.rank() - 1) * 9 + square.file() - 1);
        let is_second_change = match cell(board, index)? {
            same if same == position.piece_at(square) => false,
            None => emptied.replace(square).is_some(),
            Some(piece) => filled.replace((square, piece)).is_some(),
        };
        if is_second_change {
            return Err(MoveError::Impossible);
        }
    }
    let (to, piece) = filled.ok_or(MoveError::Impossible)?;
    let Some(from) = emptied else { return Ok(Move::Drop { piece, to }) };
    let lifted = position.piece_at(from).filter(|lifted| lifted.side == piece.side);
    match lifted.map(|lifted| lifted.role) {
        Some(role) if role == piece.role => Ok(Move::Board { from, to, promote: false }),
        Some(role) if role.promoted() == Some(piece.role) => {
            Ok(Move::Board { from, to, promote: true })
        }
        _ => Err(MoveError::Impossible),
    }
}

/// Hands follow from the moves, so one that differs only earns a warning.
fn check_hand(builder: &mut Builder<Shogi>, side: Side, codes: &str) -> bool {
    let listed = |role| {
        let pieces = (0..codes.len() / 2).filter_map(|index| cell(codes, index).ok()?);
        pieces.filter(|piece| piece.role.unpromoted() == role).count()
    };
    let is_right = |role| listed(role) == usize::from(builder.position().in_hand(side, role));
    let agrees = builder.is_lost() || Role::IN_HAND.into_iter().all(is_right);
    if !agrees {
        let colour = Shogi::KIND.colour(side);
        builder.warn(FaultKind::Syntax, format!("{colour}'s hand is not what the moves give"));
    }
    agrees
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::testing::{format_of, outline, read_all, read_one};
    use crate::record::Field;

    /// A file with the board after each of these moves, and no hands.
    fn file(moves: &str, result: &str) -> String {
        let mut text = format!(
            "NSP100;\nTitle=杯;\nStart=2020/01/02 10:00;\nPlayer1=甲 一 九段\nResult={result};\n"
        );
        let mut position = Shogi::default();
        for mv in moves.split(' ') {
            position.play(position.read_move(mv).unwrap());
            text += "p=";
            for index in 0..81 {
                let piece = position.piece_at(Square::new(index % 9 + 1, index / 9 + 1).unwrap());
                let code = piece.map_or(0, |piece| {
                    1 + 15 * piece.side as usize
                        + ROLES.iter().position(|&r| r == piece.role).unwrap()
                });
                text += &format!("{code:02x}");
            }
            text += "00;\n";
        }
        text + "c=one\ntwo;\nEND"
    }

    #[test]
    fn boards_give_moves_promotions_and_drops() {
        let record = read_one::<Shogi>(file("7g7f 3c3d 8h2b+ 3a2b B*4e", "2"));
        assert_eq!(outline(&record), "7g7f 3c3d 8h2b+ 3a2b B*4e {one\ntwo}");
        assert_eq!(record.header.winner, Some(Outcome::Win(Side::Second)));
        assert_eq!(record.header.get(Field::Rank(Side::First)), Some("九段"));
        assert_eq!(record.header.get(Field::Event), Some("杯"));
        assert_eq!(record.warnings, []);
        assert_eq!(read_one::<Shogi>(file("7g7f", "3")).header.winner, Some(Outcome::Draw));
    }

    #[test]
    fn a_wrong_board_or_hand_is_reported() {
        for (old, new) in [("p=1b", "p=00"), ("p=1b", "p=é"), ("c=", "h1=0e;\nc=")] {
            let record = read_one::<Shogi>(file("7g7f", "1").replace(old, new));
            assert_eq!(record.warnings.len(), 1, "{new}");
        }
    }

    #[test]
    fn joined_files_are_split_and_a_mention_is_no_record() {
        assert_eq!(read_all(file("7g7f", "1").repeat(2)).len(), 2);
        assert_eq!(format_of("The first line is\nNSP100;\nand the last is END."), None);
    }
}
