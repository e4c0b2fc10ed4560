//! Finds the game trees in a file, among whatever other text it holds.

use std::ops::Range;

use super::lexer::{Lexer, Token, leading_name, starts_node};
use super::property::{Kind, short_name};
use crate::format::program::is_quoted;

/// Names that only a root holds.
const ROOT_NAMES: [&[u8]; 4] = [b"GM", b"FF", b"RD", b"GaMe"];
/// Room for a title or a mail's header above the smallest of records.
const SHORT_PREAMBLE_BYTES: usize = 512;

pub fn detect(sample: &str) -> bool {
    // The usual case needs no search for the tree's end.
    if sample
        .trim_ascii_start()
        .strip_prefix("(;")
        .and_then(|root| leading_name(root.trim_ascii_start().as_bytes()))
        .is_some_and(is_known)
    {
        return true;
    }
    let Some(tree) = first_tree(sample.as_bytes()) else { return false };
    let (before, record, after) =
        (&sample[..tree.start], &sample[tree.clone()], &sample[tree.end..]);
    let names = || {
        let bytes = record.as_bytes();
        Lexer::new(bytes, 0).filter_map(|(_, place)| leading_name(&bytes[place]))
    };
    if before.trim().is_empty() {
        return names().any(is_known) || record == "(;)";
    }
    if is_quoted(before) || !names().any(is_known) {
        return false;
    }
    let is_declared = || names().any(|name| name == b"SZ" || ROOT_NAMES.contains(&name));
    let prose = before.len() + first_tree(after.as_bytes()).map_or(after.len(), |next| next.start);
    let starts_line = before.trim_end_matches([' ', '\t']).ends_with('\n');
    prose < record.len()
        || starts_line && prose < SHORT_PREAMBLE_BYTES
        || before.ends_with('\n') && is_declared()
}

fn is_known(name: &[u8]) -> bool {
    let name = short_name(str::from_utf8(name).unwrap_or_default());
    Kind::of(&name) != Kind::Other || matches!(&*name, "GM" | "FF" | "CA" | "AP" | "TE" | "RD")
}

pub fn first_tree(bytes: &[u8]) -> Option<Range<usize>> {
    let start = memchr::memchr_iter(b'(', bytes).find(|&at| starts_tree(bytes, at))?;
    Some(start..tree_end(bytes, start))
}

/// Prose has round brackets too, so more is asked of one that comes after other text.
fn starts_tree(bytes: &[u8], at: usize) -> bool {
    let is_first = || bytes[..at].trim_ascii_end().is_empty();
    match bytes[at + 1..].trim_ascii_start() {
        [b';', rest @ ..] => {
            let rest = rest.trim_ascii_start();
            let is_empty_root =
                starts_node(rest) || rest.strip_prefix(b"(").is_some_and(starts_node);
            leading_name(rest).is_some() || is_empty_root || is_first()
        }
        rest => leading_name(rest).is_some_and(|name| {
            name.iter().all(u8::is_ascii_uppercase) && is_known(name) || is_first()
        }),
    }
}

/// A tree ends at its closing bracket or, if that is missing, where the next game starts.
fn tree_end(bytes: &[u8], start: usize) -> usize {
    let mut depth = 0usize;
    // The bracket whose first node is being read, and the number of `;` since.
    let (mut bracket, mut nodes) = (start, 0);
    let (mut has_stones, mut wraps_games) = (false, false);
    let mut lexer = Lexer::new(bytes, start);
    while let Some((token, place)) = lexer.next() {
        match token {
            Token::Open => (depth, bracket, nodes) = (depth + 1, place.start, 0),
            Token::Close if depth > 1 => (depth, nodes) = (depth - 1, 2),
            // A bracket too many does not end a game that plainly goes on.
            Token::Close if starts_node(&bytes[place.end..]) => {}
            Token::Close => return place.end,
            Token::Semicolon if has_stones && matches!(nodes, 1 | 2) => {
                nodes += 1;
                lexer.skip_bare_moves();
            }
            Token::Semicolon => nodes += 1,
            Token::Property if !has_stones || nodes <= 1 => {
                let name = leading_name(&bytes[place]).unwrap_or_default();
                if bracket != start && nodes <= 1 && ROOT_NAMES.contains(&name) {
                    if has_stones && !wraps_games {
                        return bracket;
                    }
                    wraps_games = true;
                }
                has_stones |= matches!(name, b"B" | b"W" | b"AB" | b"AW");
            }
            Token::Property | Token::Stray => {}
        }
    }
    bytes.len()
}
