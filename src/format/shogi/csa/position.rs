//! The start position of CSA.

use super::statement::{Statement, place, role, side};
use crate::game::shogi::{Handicap, Piece, Shogi, Square};
use crate::game::{Game, Side};
use crate::record::Fault;
use crate::text::excerpt;

/// Without a board the game is even, and without a turn the first move tells whose it is.
pub fn start(statements: &[(usize, Statement)]) -> Result<Shogi, Fault> {
    let (mut position, mut turn) = (None, None);
    for &(offset, statement) in statements {
        match statement {
            Statement::Position("+" | "-") => {}
            Statement::Position(text) => apply(position.get_or_insert_with(Shogi::empty), text)
                .ok_or_else(|| {
                    let message = format!("cannot read the position P{}", excerpt(text));
                    Fault::syntax(message).at(offset)
                })?,
            Statement::Turn(side) => turn = Some(side),
            Statement::Move(text) => {
                turn = turn.or(side(text));
                break;
            }
            _ => {}
        }
    }
    let mut position = position.unwrap_or_default();
    position.set_turn(turn.unwrap_or_else(|| usual_turn(&position)));
    Ok(position)
}

fn usual_turn(position: &Shogi) -> Side {
    let mut given = position.clone();
    given.set_turn(Side::Second);
    Handicap::of(&given).map_or(Side::First, |handicap| handicap.position().turn())
}

/// Whether what follows a `P` sets up pieces.
pub fn is_valid(text: &str) -> bool {
    text.len() > 1 && apply(&mut Shogi::empty(), text).is_some() || text == "I"
}

fn apply(position: &mut Shogi, text: &str) -> Option<()> {
    let (kind, rest) = text.split_at_checked(1)?;
    if let Ok(rank) = kind.parse() {
        return read_row(position, rank, rest);
    }
    if kind == "I" {
        *position = Shogi::default();
    }
    let mut rest = rest.trim_start();
    while !rest.is_empty() {
        let (square, name) = (place(rest.get(..2)?)?, rest.get(2..4)?);
        match (side(kind), square) {
            (None, square) => _ = position.put(square?, None),
            (Some(side), None) if name == "AL" => position.add_unused_to_hand(side),
            (Some(side), None) => position.add_to_hand(side, role(name)?, 1),
            (Some(side), Some(square)) => {
                _ = position.put(square, Some(Piece { side, role: role(name)? }));
            }
        }
        rest = rest[4..].trim_start();
    }
    Some(())
}

/// Goes by tokens and not by columns, because spaces get trimmed and squeezed.
fn read_row(position: &mut Shogi, rank: u8, mut rest: &str) -> Option<()> {
    for square in Square::row(rank) {
        rest = rest.trim_start();
        let piece = match rest.strip_prefix('*') {
            Some(_) => None,
            None => Some(Piece { side: side(rest)?, role: role(rest.get(1..3)?)? }),
        };
        position.put(square, piece);
        rest = &rest[piece.map_or(1, |_| 3)..];
    }
    // Some pages put a dot for the last space, which would be trimmed.
    matches!(rest.trim_start(), "" | ".").then_some(())
}
