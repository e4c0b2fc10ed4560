//! Makes outside text safe for a terminal, and fits it to a number of columns.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Terminals and ratatui give each of these a cell, where `unicode-width` gives it none.
const HALF_WIDTH_SOUND_MARKS: [char; 2] = ['ﾞ', 'ﾟ'];

pub fn width(text: &str) -> usize {
    match text.as_bytes() {
        // Most cells of a frame.
        [b' '..=b'~'] => 1,
        _ => text.width() + text.matches(HALF_WIDTH_SOUND_MARKS).count(),
    }
}

/// The ASCII stand-in for a sign that some terminals draw wider than others.
pub fn unambiguous(sign: &str) -> Option<char> {
    (sign.width_cjk() != sign.width()).then(|| match sign {
        // Shogi's side marks and Go's stones must stay apart.
        "▲" | "☗" => '^',
        "△" | "☖" => 'v',
        "●" => 'X',
        "○" => 'O',
        _ => deunicode::deunicode(sign).chars().next().unwrap_or('?'),
    })
}

pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line that cannot move the cursor, start an escape sequence or reverse what follows.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let replace = |c: char| match c {
        _ if !is_unprintable(c) => Some(c),
        _ if c.is_whitespace() => Some(' '),
        _ => None,
    };
    text.chars().filter_map(replace).collect()
}

/// The printable text in at most `columns`, ending in `ellipsis` if it was cut.
pub fn fit(text: &str, columns: usize, ellipsis: &str) -> String {
    let text = printable(text);
    let (mut used, mut kept) = (0, 0);
    for grapheme in text.graphemes(true) {
        used += width(grapheme);
        if used > columns {
            let ellipsis = if width(ellipsis) <= columns { ellipsis } else { "" };
            return format!("{}{ellipsis}", &text[..kept]);
        }
        if used + width(ellipsis) <= columns {
            kept += grapheme.len();
        }
    }
    text.into_owned()
}

/// The text, and spaces to make up at least `columns`.
pub fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// The end of a path says the most.
pub fn tail(path: &str, columns: usize) -> String {
    if width(path) <= columns {
        return path.to_owned();
    }
    // No more characters than this are looked at, since any number of them may take no room.
    let starts = path.char_indices().rev().take(4 * columns).map(|(at, _)| at);
    let start = starts.take_while(|&at| width(&path[at..]) < columns).last();
    start.map(|at| format!("…{}", &path[at..])).unwrap_or_default()
}

/// Printable lines of at most `columns`. Chinese and Japanese break between characters.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    text.lines().flat_map(pieces).flat_map(|line| wrap_line(&printable(line), columns)).collect()
}

/// textwrap measures for itself, so it is shown the long-vowel sign in place of each sound mark.
fn wrap_line(line: &str, columns: usize) -> Vec<String> {
    let mut signs = line.chars().filter(|c| *c == 'ｰ' || HALF_WIDTH_SOUND_MARKS.contains(c));
    let mut restore = |c| if c == 'ｰ' { signs.next().unwrap_or(c) } else { c };
    let measured = line.replace(HALF_WIDTH_SOUND_MARKS, "ｰ");
    let rows = textwrap::wrap(&measured, columns.max(2));
    rows.iter().map(|row| row.chars().map(&mut restore).collect()).collect()
}

/// Wrapping takes 56 bytes for each word of a line, so a monstrous one is cut first, at spaces.
fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let mut left = Some(line);
    std::iter::from_fn(move || {
        let rest = left.take()?;
        let piece = &rest[..rest.floor_char_boundary(64 << 10)];
        if piece.len() == rest.len() {
            return Some(rest);
        }
        let end = piece.rfind(' ').map_or(piece.len(), |space| space + 1);
        left = Some(&rest[end..]);
        Some(&rest[..end])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_never_get_through() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}b\tc"), "a[2Jb c");
    }

    #[test]
    fn text_is_cut_by_display_width() {
        assert_eq!(fit("本因坊秀策", 10, "…"), "本因坊秀策");
        assert_eq!(fit("本因坊秀策", 8, "…"), "本因坊…");
        assert_eq!(fit("Morphy", 0, "…"), "");
    }

    #[test]
    fn a_half_width_sound_mark_takes_a_cell() {
        assert_eq!(padded("ｽｽﾞｷ", 5), "ｽｽﾞｷ ");
        assert_eq!(wrap("ｺﾞｰﾙ ﾊﾟｽ", 6), ["ｺﾞｰﾙ", "ﾊﾟｽ"]);
    }

    #[test]
    fn text_without_spaces_wraps() {
        assert_eq!(wrap("黑方平炮逐车。\n\nok", 8), ["黑方平炮", "逐车。", "", "ok"]);
    }

    #[test]
    fn a_monstrous_line_keeps_its_words_whole() {
        let line = "tesuji ".repeat(10_000) + "end";
        assert_eq!(pieces(&line).count(), 2);
        assert!(wrap(&line, 40).join(" ") == line);
    }
}
