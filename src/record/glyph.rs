//! Annotation glyphs, from their numbers in PGN.

use std::ops::RangeInclusive;

/// Asks for a diagram, as `[#]` in a comment does.
pub const DIAGRAM: u8 = 201;

/// The numbers, the sign in print, and what stands for it in ASCII. Few terminal fonts have the
/// signs for a slight edge, and some glyphs never had one. Those past 139 are ChessBase's and Scid's.
const GLYPHS: &[(RangeInclusive<u8>, &str, &str)] = &[
    (7..=8, "□", "only move"),
    (9..=9, "", "worst move"),
    (10..=12, "", "="),
    (13..=13, "∞", "unclear"),
    (14..=14, "", "+="),
    (15..=15, "", "=+"),
    (16..=16, "±", "+/-"),
    (17..=17, "∓", "-/+"),
    (18..=18, "+−", "+-"),
    (19..=19, "−+", "-+"),
    (20..=20, "+−", "+-"),
    (21..=21, "−+", "-+"),
    (22..=23, "⊙", "zugzwang"),
    (24..=29, "○", "space"),
    (30..=35, "↻", "development"),
    (36..=39, "↑", "initiative"),
    (40..=41, "→", "attack"),
    (42..=43, "", "too little compensation"),
    (44..=47, "=∞", "compensation"),
    (48..=53, "⊞", "centre"),
    (54..=59, "»", "kingside"),
    (60..=65, "«", "queenside"),
    (66..=69, "", "first rank"),
    (70..=77, "", "king's safety"),
    (78..=85, "", "pawn structure"),
    (86..=105, "", "piece placement"),
    (106..=129, "", "quality of play"),
    (130..=135, "⇆", "counterplay"),
    (136..=139, "⊕", "time trouble"),
    (140..=140, "∆", "the idea"),
    (141..=141, "∇", "aimed against"),
    (142..=142, "⌓", "better"),
    (143..=143, "≤", "worse"),
    (144..=144, "", "="),
    (145..=145, "", "RR"),
    (146..=146, "", "N"),
    (147..=147, "×", "weak point"),
    (148..=148, "⊥", "endgame"),
    (238..=238, "○", "space"),
    (239..=239, "⇔", "file"),
    (240..=240, "⇗", "diagonal"),
    (241..=241, "⊞", "centre"),
    (242..=242, "»", "kingside"),
    (243..=243, "«", "queenside"),
    (244..=244, "×", "weak point"),
    (245..=245, "⊥", "endgame"),
];

/// With the space before it. Nothing for a number that only tells a program what to do, such as
/// to print a diagram, or that no one has defined.
pub fn written(number: u8, has_signs: bool) -> String {
    match GLYPHS.iter().find(|glyph| glyph.0.contains(&number)) {
        _ if (1..=6).contains(&number) => {
            ["!", "?", "!!", "??", "!?", "?!"][usize::from(number - 1)].to_owned()
        }
        Some((_, sign, _)) if has_signs && !sign.is_empty() => format!(" {sign}"),
        Some((.., words)) => format!(" {words}"),
        None => String::new(),
    }
}
