//! Where a word of movetext ends, when glyphs and markers may touch it.

use super::glyph::{self, plain};
use super::marker::marker_at;

/// At least one character.
pub fn word_length(rest: &str) -> usize {
    let mut chars = rest.char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        if c.is_ascii_alphanumeric() {
            continue;
        }
        match (&rest.as_bytes()[at - 1..], plain(c)) {
            // A promotion, as in `e8(Q)`.
            ([b'1' | b'8', b'(', b'A'..=b'Z', b')', ..], _) => drop(chars.nth(1)),
            (_, ..=' ' | '{' | '(' | ')' | ';' | ',' | '$') => return at,
            (_, c) if c.is_whitespace() => return at,
            // An end marker that touches the last move, as in `Qd61-0`.
            ([b'0' | b'1', ..], '-' | '/')
                if rest[..at - 1].ends_with(|c: char| c.is_ascii_digit() || c == 'O')
                    && marker_at(&rest[at - 1..]).is_some() =>
            {
                return at - 1;
            }
            (_, '#' | '+' | '!' | '?') if marker_at(&rest[at + c.len_utf8()..]).is_some() => {
                return at + c.len_utf8();
            }
            _ => {}
        }
    }
    rest.len()
}

/// The word without the glyphs or the `*` that touch its end.
pub fn without_signs(word: &str) -> &str {
    let is_spelling = |c: char| c.is_alphanumeric() || ('♔'..='♟').contains(&c);
    let core = word.trim_end_matches(|c| !is_spelling(c)).len();
    if core == 0 || matches!(&word[core..], "" | "+" | "#") {
        return word;
    }
    let mut cuts = word[core..].char_indices().map(|(at, _)| core + at);
    let cut = cuts.find(|&at| &word[at..] == "*" || glyph::sign_at(&word[at..]).is_some());
    &word[..cut.unwrap_or(word.len())]
}
