//! SFEN: a position on one line.

use super::{Piece, Role, Shogi, Square};
use crate::game::scanner::{Scanner, digit};
use crate::game::{FenError, Side};

const TURNS: [&str; 2] = ["b", "w"];

pub(super) fn read(sfen: &str) -> Result<Shogi, FenError> {
    let mut position = Shogi::empty();
    let mut fields = sfen.split_whitespace();
    read_board(&mut position, fields.next().unwrap_or_default())?;
    if let Some(turn) = fields.next() {
        let side = Side::BOTH.into_iter().find(|&side| TURNS[side] == turn);
        position.turn =
            side.ok_or_else(|| FenError(format!("the turn is {turn:?}, not b or w")))?;
    }
    if let Some(hands) = fields.next().filter(|&hands| hands != "-") {
        read_hands(&mut position, hands)
            .ok_or_else(|| FenError(format!("{hands:?} is not a list of pieces in hand")))?;
    }
    if let Some(number) = fields.next() {
        let error = |_| FenError(format!("{number:?} is not a move number"));
        position.move_number = number.parse::<u32>().map_err(error)?.max(1);
    }
    match fields.next() {
        Some(extra) => Err(FenError(format!("{extra:?} follows the move number"))),
        None => Ok(position),
    }
}

fn read_board(position: &mut Shogi, board: &str) -> Result<(), FenError> {
    let rows = board.split_terminator('/');
    match rows.clone().count() {
        9 => (1..).zip(rows).try_for_each(|(rank, row)| read_row(position, rank, row)),
        count => Err(FenError(format!("the board needs 9 rows and has {count}"))),
    }
}

fn read_row(position: &mut Shogi, rank: u8, row: &str) -> Result<(), FenError> {
    let mut scanner = Scanner::new(row);
    let mut width = 0;
    while !scanner.rest().is_empty() {
        if let Some(gap) = scanner.take(digit) {
            width += usize::from(gap);
            continue;
        }
        let piece = scanner
            .attempt(read_piece)
            .ok_or_else(|| FenError(format!("row {rank} has no piece at {:?}", scanner.rest())))?;
        if let Some(square) = Square::row(rank).nth(width) {
            position.put(square, Some(piece));
        }
        width += 1;
    }
    match width {
        9 => Ok(()),
        _ => Err(FenError(format!("row {rank} needs 9 squares and has {width}"))),
    }
}

fn read_piece(scanner: &mut Scanner) -> Option<Piece> {
    let promoted = scanner.skip("+");
    let letter = scanner.take(Some)?;
    let role = Role::from_letter(letter)?;
    let role = if promoted { role.promoted()? } else { role };
    let side = if letter.is_ascii_uppercase() { Side::First } else { Side::Second };
    Some(Piece { side, role })
}

fn read_hands(position: &mut Shogi, hands: &str) -> Option<()> {
    for entry in hands.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let (count, letter) = entry.split_at_checked(entry.len() - 1)?;
        let count = if count.is_empty() { 1 } else { count.parse().ok()? };
        let piece = read_piece(&mut Scanner::new(letter)).filter(|p| p.role != Role::King)?;
        position.add_to_hand(piece.side, piece.role, count);
    }
    Some(())
}

pub(super) fn write(position: &Shogi) -> String {
    let (turn, number) = (TURNS[position.turn], position.move_number);
    format!("{} {turn} {} {number}", board(position), hands(position))
}

pub(super) fn board(position: &Shogi) -> String {
    let rows: Vec<_> = (1..=9).map(|rank| row(position, rank)).collect();
    rows.join("/")
}

fn row(position: &Shogi, rank: u8) -> String {
    let cells: Vec<_> = Square::row(rank).map(|square| position.piece_at(square)).collect();
    let runs = cells.chunk_by(|left, right| left.is_none() && right.is_none());
    runs.map(|run| match run {
        [Some(piece)] => letters(*piece),
        gap => gap.len().to_string(),
    })
    .collect()
}

pub(super) fn hands(position: &Shogi) -> String {
    let mut text = String::new();
    for side in Side::BOTH {
        for (role, count) in position.hand(side) {
            if count > 1 {
                text += &count.to_string();
            }
            text += &letters(Piece { side, role });
        }
    }
    if text.is_empty() { "-".to_owned() } else { text }
}

fn letters(piece: Piece) -> String {
    match piece.side {
        Side::First => piece.role.letters().to_owned(),
        Side::Second => piece.role.letters().to_ascii_lowercase(),
    }
}
