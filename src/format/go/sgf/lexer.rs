//! Cuts SGF into tokens. It works on bytes, so it serves splitting as well as reading.

use std::ops::Range;

use memchr::memchr2;

use crate::text::{SixteenBytes, find_near};

const VALUE_STOPS: [u8; 3] = *b"][\\";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Open,
    Close,
    Semicolon,
    /// A name with all its values.
    Property,
    /// Text that means nothing in SGF.
    Stray,
}

/// Yields each token with its place, which starts and ends at a character boundary.
pub struct Lexer<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(bytes: &'a [u8], at: usize) -> Self {
        Self { bytes, at }
    }

    /// Goes to the next round bracket, if nothing but moves comes before it.
    pub fn skip_bare_moves(&mut self) {
        let rest = &self.bytes[self.at..];
        let moves = &rest[..memchr2(b'(', b')', rest).unwrap_or(0)];
        if moves.trim_ascii_end().ends_with(b"]") && are_bare_moves(moves) {
            self.at += moves.len();
        }
    }
}

impl Iterator for Lexer<'_> {
    type Item = (Token, Range<usize>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.bytes.get(self.at..)?.trim_ascii_start();
        let (token, length) = match rest {
            [] => return None,
            [b';', ..] => (Token::Semicolon, 1),
            [b'(', ..] => (Token::Open, 1),
            [b')', ..] => (Token::Close, 1),
            // Most of any file is this.
            [b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z', b']', b';', ..] => (Token::Property, 5),
            _ => plain_length(rest).map_or_else(|| cut(rest), |length| (Token::Property, length)),
        };
        let start = self.bytes.len() - rest.len();
        self.at = start + length;
        Some((token, start..self.at))
    }
}

/// Whether the bytes hold only moves and clocks, which are most of any file and need no lexing.
pub fn are_bare_moves(bytes: &[u8]) -> bool {
    let plain = |some: SixteenBytes| {
        some.among(*b";[]BWLO")
            | some.within(b'a'..=b'z')
            | some.within(b'-'..=b'9')
            | some.within(0..=b' ')
    };
    SixteenBytes::cut(bytes).fold(0xffff, |all, some| all & plain(some)) == 0xffff
}

/// The length of a property with two capitals and one value that holds no bracket or escape.
#[inline(always)]
fn plain_length(bytes: &[u8]) -> Option<usize> {
    let [b'A'..=b'Z', b'A'..=b'Z', b'[', value @ ..] = bytes else { return None };
    let (_, after) = value.split_at(find_near(VALUE_STOPS, value)?);
    let is_last = !after.strip_prefix(b"]")?.trim_ascii_start().starts_with(b"[");
    is_last.then(|| bytes.len() - after.len() + 1)
}

/// The property or the stray text that opens the bytes, and its length.
fn cut(bytes: &[u8]) -> (Token, usize) {
    let Some(name) = leading_name(bytes) else { return (Token::Stray, stray_length(bytes)) };
    let mut values = Values::new(&bytes[name.len()..], name);
    values.by_ref().for_each(drop);
    (Token::Property, name.len() + values.at)
}

/// The name of the property that the bytes start with, if they start with one.
#[inline]
pub fn leading_name(bytes: &[u8]) -> Option<&[u8]> {
    let (name, rest) = bytes.split_at(word_length(bytes));
    (!name.is_empty() && rest.trim_ascii_start().starts_with(b"[")).then_some(name)
}

/// Whether the bytes go on with `;` and a property.
pub fn starts_node(bytes: &[u8]) -> bool {
    let node = bytes.trim_ascii_start().strip_prefix(b";");
    node.is_some_and(|node| leading_name(node.trim_ascii_start()).is_some())
}

fn word_length(bytes: &[u8]) -> usize {
    if !bytes.first().is_some_and(u8::is_ascii_alphabetic) {
        return 0;
    }
    bytes.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()
}

fn stray_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    while let Some(rest @ [first, ..]) = bytes.get(length..) {
        if b"();".contains(first) || leading_name(rest).is_some() {
            break;
        }
        length += word_length(rest).max(1);
    }
    length
}

/// Yields the place of each value's text, between its brackets.
pub struct Values<'a> {
    bytes: &'a [u8],
    at: usize,
    is_comment: bool,
}

impl<'a> Values<'a> {
    pub fn new(bytes: &'a [u8], name: &[u8]) -> Self {
        Self { bytes, at: 0, is_comment: name == b"C" }
    }

    /// The index of the closing bracket. Many programs escape nothing, so a `]` counts as text
    /// if SGF does not go on after it and there is a sign that the value does.
    fn closing_bracket(&self, mut at: usize) -> Option<usize> {
        let mut open_brackets = 0usize;
        loop {
            at += find_near(VALUE_STOPS, self.bytes.get(at..)?)?;
            match &self.bytes[at..] {
                [b'[', ..] => open_brackets += 1,
                [b'\\', b']', after @ ..] => {
                    if open_brackets == 0
                        && !self.bytes[at - 1].is_ascii()
                        && is_surely_outside(after)
                    {
                        return Some(at + 1);
                    }
                    open_brackets = open_brackets.saturating_sub(1);
                    at += 1;
                }
                [b'\\', ..] => at += 1,
                _ => {
                    let after = &self.bytes[at + 1..];
                    let may_go_on = open_brackets > 0 || self.is_comment;
                    if !may_go_on || is_syntax(after) || open_brackets == 0 && !closes_next(after) {
                        return Some(at);
                    }
                    open_brackets = open_brackets.saturating_sub(1);
                }
            }
            at += 1;
        }
    }
}

impl Iterator for Values<'_> {
    type Item = Range<usize>;

    #[inline]
    fn next(&mut self) -> Option<Range<usize>> {
        let length = self.bytes.len();
        let start = length - self.bytes[self.at..].trim_ascii_start().strip_prefix(b"[")?.len();
        let end = match self.bytes[start..] {
            [b'a'..=b'z', b'a'..=b'z', b']'] => start + 2,
            _ => self.closing_bracket(start).unwrap_or(length),
        };
        self.at = length.min(end + 1);
        Some(start..end)
    }
}

fn is_syntax(bytes: &[u8]) -> bool {
    match bytes.trim_ascii_start() {
        [] | [b'[' | b';' | b')', ..] => true,
        [b'(', rest @ ..] => {
            let rest = rest.trim_ascii_start();
            matches!(rest, [] | [b';' | b'(' | b')', ..]) || leading_name(rest).is_some()
        }
        rest => leading_name(rest).is_some_and(|name| name[0].is_ascii_uppercase()),
    }
}

fn closes_next(bytes: &[u8]) -> bool {
    memchr2(b'[', b']', bytes).is_some_and(|at| bytes[at] == b']')
}

/// A program that takes the second byte of a character for a backslash doubles it. Once decoded,
/// that seems to escape the end of the value, which shows when a move, a player or nothing follows.
fn is_surely_outside(bytes: &[u8]) -> bool {
    matches!(
        bytes.trim_ascii_start(),
        [] | [b';', b'B' | b'W', b'[', _, _, b']', ..]
            | [b'P', b'B' | b'W', b'[', ..]
            | [b'B' | b'W', b'R', b'[', ..]
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_plain_property_is_cut_alike_the_long_way(text in r"P[Bb]\[[aé]{0,20}[\]\]\[\\ ;C]{0,6}") {
            if let Some(length) = plain_length(text.as_bytes()) {
                prop_assert_eq!(cut(text.as_bytes()), (Token::Property, length));
            }
        }
    }
}
