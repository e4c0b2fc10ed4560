//! The header of a record, from its game information.

use super::SGF;
use super::lexer::{Lexer, Token, are_bare_moves};
use super::outline::declared_dialect;
use super::parser::parse;
use super::property::{Kind, Property};
use crate::format::go::tags::{DIALECTS, STANDARD};
use crate::format::go::{handicap, komi, server};
use crate::format::{Tagged, Text};
use crate::game::GameKind;
use crate::game::go::{Go, Size};
use crate::record::{Fault, FaultKind, Field, Header};

/// Reads the root alone, unless the rest of the tree has a bearing on the header.
pub fn read<'a>(text: &'a Text) -> Result<Header<'a>, Fault> {
    let root = root_properties(&text.body).filter(|(_, end)| !bears_on_header(&text.body[*end..]));
    let Some((root, end)) = root else {
        let mut outline = parse(&text.body);
        let dialect = outline.arrange(text.forced);
        return from_properties(
            &Vec::from_iter(outline.information().cloned()),
            dialect,
            &text.body,
        );
    };
    let dialect = declared_dialect(root.iter(), text.forced).unwrap_or(SGF.id);
    from_properties(&root, dialect, &text.body[end..])
}

/// The properties of the root and where they end, unless a move is among them.
fn root_properties(body: &str) -> Option<(Vec<Property<'_>>, usize)> {
    let (mut root, mut has_begun) = (Vec::with_capacity(24), false);
    for (token, place) in Lexer::new(body.as_bytes(), 1) {
        match token {
            Token::Property => match Property::new(&body[place.clone()], place.start) {
                Property { kind: Kind::Move(_), .. } => return None,
                property => root.push(property),
            },
            Token::Stray => continue,
            Token::Semicolon if !has_begun => {}
            _ => return Some((root, place.start)),
        }
        has_begun = true;
    }
    Some((root, body.len()))
}

/// Whether the text holds game information, or anything unbracketed after a variation.
fn bears_on_header(rest: &str) -> bool {
    if are_bare_moves(rest.strip_suffix(')').unwrap_or(rest).as_bytes()) {
        return false;
    }
    let mut follows_variation = false;
    Lexer::new(rest.as_bytes(), 0).any(|(token, place)| {
        let is_unbracketed = !matches!(token, Token::Open | Token::Close);
        std::mem::replace(&mut follows_variation, token == Token::Close) && is_unbracketed
            || token == Token::Property && Property::new(&rest[place], 0).kind == Kind::GameInfo
    })
}

/// `play` is the record's text, from its start or from the end of a root that has no move.
pub fn from_properties<'a>(
    properties: &[Property<'a>],
    dialect: &'static str,
    play: &str,
) -> Result<Header<'a>, Fault> {
    // Every name here has two letters, and arrays compare much faster than strings.
    let named = |name: &str| {
        let letters = |name: &str| <[u8; 2]>::try_from(name.as_bytes()).ok();
        let wanted = letters(name);
        properties.iter().filter(move |property| letters(&property.name) == wanted)
    };
    named("GM").next().map_or(Ok(()), require_go)?;
    let mut header = Header::new(GameKind::Go);
    for (name, field) in STANDARD.into_iter().chain(DIALECTS) {
        for value in named(name).map(Property::value) {
            // As a number, each of these has its standard meaning, which is another.
            if !(matches!(name, "TE" | "BS" | "WS") && value.parse::<u8>().is_ok()) {
                header.fill(field, value);
            }
        }
    }
    let size = named("SZ").next().map_or(Ok(None), board_size)?.unwrap_or_default();
    header.size = Some((size.columns(), size.rows()));
    header.komi = named("KM").chain(named("KO")).find_map(|komi| komi::parse(komi.raw_value()));
    header.handicap = named("HA")
        .chain(named("HD"))
        .next()
        .map_or(0, |stones| handicap::parse(stones.raw_value()));
    if header.handicap == 0 && named("AB").chain(named("AW")).next().is_none() {
        header.handicap = stones_as_moves(play);
    }
    header.winner = header.get(Field::Result).and_then(Go::winner_of);
    header.dialect = Some(dialect);
    Ok(header)
}

/// Some servers write a handicap as Black's first moves, with nothing or White's passes between.
fn stones_as_moves(play: &str) -> u8 {
    let mut stones = 0_u8;
    for (token, place) in Lexer::new(play.as_bytes(), 0) {
        match (token, &play.as_bytes()[place]) {
            (Token::Property, b"W[]" | b"W[tt]") => {}
            (Token::Property, b"B[]" | b"B[tt]" | [b'A', b'B' | b'W', b'[', ..])
            | (Token::Close, _) => break,
            (Token::Property, [b'B', b'[', ..]) => stones = stones.saturating_add(1),
            (Token::Property, [b'W', b'[', ..]) if stones > 1 => return stones,
            (Token::Property, [b'W', b'[', ..]) => break,
            _ => {}
        }
    }
    0
}

/// Only a whole number names another game: Go records hold such slips as `GM[5.5]`.
fn require_go(game: &Property) -> Result<(), Fault> {
    match game.raw_value().parse::<u32>() {
        Ok(number @ 2..) => {
            let message = format!("GM[{number}] is a game other than Go");
            Err(Fault::new(FaultKind::Unsupported, message).at(game.offset))
        }
        _ => Ok(()),
    }
}

/// `None` if the value is no size.
pub fn board_size(size: &Property) -> Result<Option<Size>, Fault> {
    server::board_size(size.raw_value()).map_err(|fault| fault.at(size.offset))
}
