//! The position that a record starts from.

use super::sheet::Sheet;
use super::words::{is_pass, read_move};
use crate::format::pgn_syntax::Token;
use crate::format::shogi::site::legal_plies;
use crate::game::shogi::{Handicap, Shogi};
use crate::game::{PieceGame, Side};
use crate::record::{Fault, FaultKind};

/// The start, and the reason to doubt it. A position that cannot be read costs the record.
pub fn start(sheet: &Sheet) -> Result<(Shogi, Option<Fault>), Fault> {
    if let Some(sfen) = sheet.tag("SFEN").or_else(|| sheet.tag("FEN")) {
        return Ok((from_sfen(sfen)?, None));
    }
    let name = sheet.tag("Handicap").filter(|name| !name.eq_ignore_ascii_case("none"));
    let cause = match name.map(|name| (name, Handicap::from_name(name))) {
        Some((_, Some(handicap))) => return Ok((handicap.position(), None)),
        Some((name, None)) => format!("the handicap {name} is unknown"),
        None if opens_with_pass(sheet) => "the handicap is not named".to_owned(),
        None => return Ok((Shogi::default(), None)),
    };
    // Of equals the last is taken, so this prefers the smallest handicap.
    let handicaps = Handicap::ALL.into_iter().rev();
    let best = handicaps.max_by_key(|handicap| plies_from(handicap.position(), sheet));
    let best = best.unwrap_or(Handicap::EVEN);
    let message = format!("{cause}: read as {}, which suits the moves best", best.english);
    Ok((best.position(), Some(Fault::new(FaultKind::Unsupported, message).at(sheet.start))))
}

/// How many of the sheet's first moves are legal from this start.
pub fn plies_from(start: Shogi, sheet: &Sheet) -> usize {
    legal_plies(start, sheet.line(), |position, text| read_move(position, text).ok())
}

fn opens_with_pass(sheet: &Sheet) -> bool {
    let first = sheet.tokens().find(|(_, token)| matches!(token, Token::Move(_) | Token::Stray(_)));
    matches!(first, Some((_, Token::Stray(word))) if is_pass(word))
}

/// A board with no turn after it is White's to move if it is a handicap's.
fn from_sfen(sfen: &str) -> Result<Shogi, Fault> {
    let sfen = sfen.trim_start_matches("sfen ");
    if sfen == "startpos" {
        return Ok(Shogi::default());
    }
    let position = Shogi::from_fen(sfen)
        .map_err(|error| Fault::syntax(format!("cannot read the SFEN: {error}")).at(0))?;
    let mut turned = position.clone();
    turned.set_turn(Side::Second);
    Ok(if !sfen.contains(' ') && Handicap::of(&turned).is_some() { turned } else { position })
}
