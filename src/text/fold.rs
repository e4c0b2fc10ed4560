//! Removes the differences between spellings that a reader would call the same.

use std::borrow::Cow;

use unicode_normalization::char::{compose, decompose_compatible};

use super::han;

/// Full-width letters, digits, punctuation and spaces as ASCII.
pub fn narrow(text: &str) -> Cow<'_, str> {
    let as_ascii = |c: char| match c {
        '\u{3000}' => Some(' '),
        '！'..='～' => char::from_u32(c as u32 - 0xfee0),
        _ => None,
    };
    if text.is_ascii() || !text.chars().any(|c| as_ascii(c).is_some()) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| as_ascii(c).unwrap_or(c)).collect()
}

/// The form in which text is searched: without case, width or accents, with kana as hiragana and
/// one form of each Han character. Words are one space apart, and East Asian ones none.
///
/// A record's identity holds its players' folded names, so a change here would lose users' stars.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_onto(&mut folded, text);
    folded
}

/// Adds the folded form of `text` to that of what came before it.
pub fn fold_onto(folded: &mut String, text: &str) {
    let is_plain = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    if is_plain && !text.starts_with(' ') && !text.contains("  ") {
        let start = folded.len();
        folded.push_str(text);
        return folded[start..].make_ascii_lowercase();
    }
    for c in text.chars() {
        match c {
            '!'..='~' => folded.push(c.to_ascii_lowercase()),
            '一'..='鿿' | '가'..='힣' => push_folded(folded, c),
            _ => decompose_compatible(c, |part| {
                part.to_lowercase().for_each(|part| push_folded(folded, part));
            }),
        }
    }
}

/// Whether the character belongs to a script that is written without spaces.
pub fn is_east_asian(c: char) -> bool {
    matches!(c, '\u{1100}'..='\u{11ff}' | '\u{2e80}'..)
}

/// Katakana as hiragana.
pub(super) fn hiragana(c: char) -> char {
    let shifted = matches!(c, 'ァ'..='ヶ').then(|| char::from_u32(c as u32 - 0x60));
    shifted.flatten().unwrap_or(c)
}

/// Takes a character that is decomposed and in lower case.
fn push_folded(folded: &mut String, c: char) {
    match c {
        // Accents, invisible characters and variation selectors.
        '\u{300}'..='\u{36f}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}' => {}
        '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => {}
        _ if c.is_whitespace() && folded.ends_with(' ') => {}
        _ if c.is_whitespace() => folded.push(' '),
        // Latin letters such as ø, ł and ß, whose accents are not separate characters, and
        // typographic dashes and quotes.
        'À'..='ɏ' | '‐'..='‟' => {
            folded.push_str(deunicode::deunicode_char(c).unwrap_or_default())
        }
        'ς' => folded.push('σ'),
        _ if is_east_asian(c) => push_east_asian(folded, han::common_form(hiragana(c))),
        _ => folded.push(c),
    }
}

fn push_east_asian(folded: &mut String, c: char) {
    if folded.strip_suffix(' ').is_some_and(|before| before.ends_with(is_east_asian)) {
        folded.pop();
    }
    // Voicing marks and the letters of a Korean syllable join what they follow.
    let joined = folded.chars().next_back().filter(|_| c < '一').and_then(|last| compose(last, c));
    if joined.is_some() {
        folded.pop();
    }
    folded.push(joined.unwrap_or(c));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_fold_together() {
        for (a, b) in [
            ("Réti", "reti"),
            ("КАРПОВ", "карпов"),
            ("ＡｌｐｈａＧｏ", "alphago"),
            ("ﾊﾌﾞ", "はぶ"),
            ("Bøe  Michał", "boe michal"),
            ("O’Kelly\tWeiß", "o'kelly weiss"),
            ("羽生　善治", "羽生善治"),
            ("\u{110b}\u{1175}\u{1109}\u{1166}\u{1103}\u{1169}\u{11af}", "이세돌"),
        ] {
            assert_eq!(fold(a), b);
        }
        assert_eq!(fold("이세돌"), "이세돌");
    }

    #[test]
    fn narrowing_leaves_other_characters_alone() {
        assert_eq!(narrow("Ｃ２＝５　炮"), "C2=5 炮");
    }
}
