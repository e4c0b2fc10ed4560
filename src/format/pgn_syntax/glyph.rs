//! The signs that people type in place of numeric annotation glyphs.

use crate::record::DIAGRAM;

/// Each sign comes before those that it starts with.
#[rustfmt::skip]
const SIGNS: &[(&str, u8)] = &[
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2),
    ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("□", 7),
    ("=/∞", 44), ("=∞", 44), ("∞", 13), ("~", 13),
    ("+/=", 14), ("+=", 14), ("⩲", 14), ("=/+", 15), ("=+", 15), ("⩱", 15), ("=", 10),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17),
    ("+--", 20), ("--+", 21), ("+-", 18), ("-+", 19),
    ("⨀", 22), ("⊙", 22), ("⟳", 32), ("↑", 36), ("→", 40), ("⇆", 132), ("⇄", 132), ("⊕", 138),
    ("Δ", 140), ("∆", 140), ("∇", 141), ("⌓", 142), ("≥", 142), (">=", 142), ("≤", 143), ("<=", 143),
];

const WORDS: [(&str, u8); 4] = [("RR", 145), ("N", 146), ("TN", 146), ("D", DIAGRAM)];

/// The glyph whose sign opens `text`, and the sign's length.
pub fn sign_at(text: &str) -> Option<(u8, usize)> {
    SIGNS.iter().find_map(|&(sign, glyph)| {
        let mut rest = text.chars();
        let matches = sign.chars().all(|wanted| rest.next().map(plain) == Some(wanted));
        matches.then(|| (glyph, text.len() - rest.as_str().len()))
    })
}

/// The glyph that a whole word stands for.
pub fn named(word: &str) -> Option<u8> {
    WORDS.iter().find(|known| known.0 == word).map(|known| known.1)
}

/// Whether the glyph's sign is typed before its move.
pub fn is_prefix(glyph: u8) -> bool {
    (140..=145).contains(&glyph)
}

/// The ASCII form of a full-width character or a dash.
pub fn plain(c: char) -> char {
    match c {
        '‐'..='—' | '−' => '-',
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    }
}
