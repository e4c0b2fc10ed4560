//! Finds where a game starts and ends, without reading its moves.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memmem, memrchr};

use super::tagless::{GLIMPSE_BYTES, LineStart, Seams, opening};
use crate::format::Window;
use crate::format::pgn_syntax::comment::{
    aside_end, has_spare_brace, line_end, skip_asides, skip_blanks,
};
use crate::format::pgn_syntax::marker::marker_at;
use crate::format::pgn_syntax::tags::{Tag, TagSection, opens_section, opens_tag};
use crate::text::{SixteenBytes, find_near};

/// How many of a game's tags are compared with one that follows a blank line.
const COMPARED_TAGS: usize = 64;
const TRIED_GAMES: usize = 8;

pub fn split(window: &Window) -> Option<Range<usize>> {
    let start = game_start(window)?;
    let tidy_end = tidy_tags_end(window.bytes, start);
    let end = match tidy_end.map_or_else(|| tags_end(window.bytes, start), Ok) {
        Ok(movetext) if movetext == start => movetext_end(window, movetext, false, |_, line| line),
        Ok(movetext) => movetext_end(window, movetext, true, skip_dull_lines),
        Err(end) => end,
    };
    Some(start..end)
}

/// The end of some game within `reach`, found without splitting those before it.
///
/// Whatever came before, tidy tags are a game's tags unless they are quoted in a comment, which a
/// brace after them would show. So from there on, splitting goes as it would have from the start.
pub fn sure_end(window: &Window, reach: usize) -> Option<usize> {
    let starts = memmem::rfind_iter(&window.bytes[..reach], b"\n[Event \"").map(|at| at + 1);
    starts.take(TRIED_GAMES).find_map(|start| {
        let movetext = tidy_tags_end(window.bytes, start)?;
        let is_quoted = has_spare_brace(&window.bytes[start..])
            || window.bytes[start..movetext].contains(&b'{');
        (!is_quoted)
            .then(|| movetext_end(window, movetext, true, skip_dull_lines))
            .filter(|&end| end <= reach)
    })
}

/// Passes over headings, rules and footers. Comments just before a game are part of it.
fn game_start(window: &Window) -> Option<usize> {
    let bytes = window.bytes;
    let mut start = skip_blanks(bytes, 0);
    while start < bytes.len() {
        if bytes[start..].starts_with(b"[Event \"") {
            return Some(start);
        }
        let first = skip_asides(bytes, start);
        // A file with no last line break leaves its footer on the line of the next one's tag.
        let tag_in_line = || {
            let brackets = memchr_iter(b'[', &bytes[first..line_end(bytes, first)]);
            brackets.map(|at| first + at).find(|&at| opens_tag(bytes, at))
        };
        if opens_tag(bytes, first) {
            return Some(start);
        } else if let Some(tag) = tag_in_line() {
            return Some(tag);
        } else if opens_section(bytes, first) || opening_at(window, first).is_some() {
            return Some(start);
        }
        start = skip_blanks(bytes, line_end(bytes, first));
    }
    None
}

fn opening_at(window: &Window, at: usize) -> Option<LineStart> {
    opening(&window.text(at..window.bytes.len().min(at + GLIMPSE_BYTES)))
}

/// Where the tags end. It is an error if the game ends there too, which shows in a name that
/// comes again after a blank line.
fn tags_end(bytes: &[u8], start: usize) -> Result<usize, usize> {
    let name = |tag: &Tag| &bytes[tag.name.clone()];
    // The earlier names are gathered only once they are needed, which is seldom.
    let (mut end, mut gathered, mut names) = (start, start, Vec::new());
    for tag in TagSection::new(bytes, start) {
        if has_blank_line(&bytes[end..tag.start]) {
            let earlier = TagSection::new(&bytes[..end], std::mem::replace(&mut gathered, end));
            names.extend(earlier.take(COMPARED_TAGS - names.len()).map(|tag| name(&tag)));
            if names.iter().any(|earlier| earlier.eq_ignore_ascii_case(name(&tag))) {
                return Err(tag.start);
            }
        }
        end = tag.end;
    }
    Ok(end)
}

/// [`tags_end`] without reading the tags, if each is alone on its line and move 1 follows them.
#[inline]
fn tidy_tags_end(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start;
    bytes[at..].starts_with(b"[Event \"").then_some(())?;
    let last_break = loop {
        let ahead = bytes[at..].first_chunk::<19>()?;
        let shifted = |by: usize| ahead[by..].first_chunk().map(SixteenBytes::new);
        let (earlier, before, these, next) = (shifted(0)?, shifted(1)?, shifted(2)?, shifted(3)?);
        let closes = before.among(*b"]") | earlier.among(*b"]") & before.among(*b"\r");
        let (breaks, opens) = (these.among(*b"\n"), next.among(*b"["));
        let odd = (breaks ^ opens) | breaks & !closes;
        if odd != 0 {
            break at + 2 + odd.trailing_zeros() as usize;
        }
        at += 16;
    };
    let end = last_break - usize::from(bytes[last_break - 1] == b'\r');
    let opens_moves = [&b"\n\n1"[..], b"\r\n\r\n1"].iter().any(|it| bytes[end..].starts_with(it));
    (opens_moves && bytes[..end].ends_with(b"\"]")).then_some(end)
}

fn has_blank_line(gap: &[u8]) -> bool {
    gap.len() > 1 && gap.iter().filter(|&&byte| byte == b'\n').nth(1).is_some()
}

/// `skip` goes from the start of a line to that of the next one worth a look.
pub(super) fn movetext_end(
    window: &Window,
    mut at: usize,
    has_tags: bool,
    skip: impl Fn(&[u8], usize) -> usize,
) -> usize {
    let bytes = window.bytes;
    // Looking past a marker leaves nothing to learn from another before this place.
    let mut seen = at;
    let mut seams = Seams::new(at, has_tags);
    loop {
        let hit = find_near(*b"\n{[", &bytes[at..]).map_or(bytes.len(), |hit| at + hit);
        let plain = &bytes[at..hit];
        let is_remark = || plain.starts_with(b"%") || memchr(b';', plain).is_some();
        if hit >= seen && ends_in_marker(plain) && !is_remark() {
            match end_after_marker(window, hit) {
                Ok(end) => return end,
                Err(resumption) => seen = resumption,
            }
        }
        at = match bytes.get(hit) {
            None => return hit,
            Some(b'\n') if seams.is_at(window, hit) => return hit,
            Some(b'\n') => skip(bytes, hit + 1),
            Some(_) if is_remark() => line_end(bytes, hit),
            Some(b'[') if opens_tag(bytes, hit) => return hit,
            Some(b'[') if bytes[..hit].ends_with(b"\n") && opens_section(bytes, hit) => return hit,
            Some(_) => aside_end(bytes, hit).unwrap_or(hit + 1),
        };
    }
}

/// Passes over the lines that plainly hold no bracket and no marker, and have no blank line below,
/// which are most.
#[inline]
pub(super) fn skip_dull_lines(bytes: &[u8], line: usize) -> usize {
    let at = line + dull_length(&bytes[line..]);
    memrchr(b'\n', &bytes[line..at]).map_or(line, |end| line + end + 1)
}

/// How far it is to a sign of those things, or of a remark. It may stop short of the end.
#[inline(always)]
fn dull_length(bytes: &[u8]) -> usize {
    let signs = |ahead: &[u8; 17]| {
        let ([these @ .., _], [_, next @ ..]) = (ahead, ahead);
        let (these, next) = (SixteenBytes::new(these), SixteenBytes::new(next));
        // Each test takes in the bytes that differ only by the ignored bits: `-` and `/`; a line
        // feed and `*`; and `:`, `;`, `[`, `{` and a few that do no harm.
        let scores = these.test_like(b'-', 0x02) & next.test_below(b'3');
        let ends = these.test_like(b'\n', 0x20) & next.test_below(b'&');
        scores | ends | these.test_like(b':', 0xe1) | these.test_beyond_ascii()
    };
    let mut at = 0;
    while let Some(ahead) = bytes[at..].first_chunk::<33>() {
        let (Some(first), Some(second)) = (ahead.first_chunk(), ahead.last_chunk()) else { break };
        let (first, second) = (signs(first), signs(second));
        if (first | second).bits() != 0 {
            return at + (first.bits() | second.bits() << 16).trailing_zeros() as usize;
        }
        at += 32;
    }
    at
}

/// [`movetext_end`], if there is nothing but moves, a marker and then the next game.
#[inline]
pub(super) fn tidy_end(moves: &[u8]) -> Option<usize> {
    let marker = dull_length(moves).checked_sub(2)?;
    let after = match moves[marker..] {
        [b' ' | b'\n', b'1', b'-', b'0', ..] | [b' ' | b'\n', b'0', b'-', b'1', ..] => marker + 4,
        [b' ' | b'\n', b'1', b'/', b'2', b'-', b'1', b'/', b'2', ..] => marker + 8,
        _ => return None,
    };
    // As ever, a carriage return goes with its line.
    let end = after + usize::from(moves[after..].starts_with(b"\r\n\r\n[Event \""));
    (end > after || moves[after..].starts_with(b"\n\n[Event \"")).then_some(end)
}

fn ends_in_marker(text: &[u8]) -> bool {
    let text = text.trim_ascii_end();
    if [&b" 1-0"[..], b" 0-1", b" 1/2-1/2"].iter().any(|marker| text.ends_with(marker)) {
        return true;
    }
    let is_marker = |word: &str| marker_at(word).is_some_and(|(length, _)| length == word.len());
    // Most lines end in a move or its number, which these two bytes tell.
    matches!(text, [.., b'*'] | [.., b'-' | b'/' | b':' | 0x80.., b'0'..=b'2' | 0xbd])
        && (text.rsplit(u8::is_ascii_whitespace).next())
            .is_some_and(|word| str::from_utf8(word).is_ok_and(is_marker))
}

/// The end of a game whose marker ends at `at`, after any comments that are its own. If the
/// movetext goes on instead, the error says where.
fn end_after_marker(window: &Window, at: usize) -> Result<usize, usize> {
    let bytes = window.bytes;
    if bytes[at..].starts_with(b"\n\n[Event \"") {
        return Ok(at);
    }
    let next = skip_asides(bytes, at);
    let is_new_game = opens_tag(bytes, next)
        || match opening_at(window, next) {
            _ if matches!(bytes.get(next), Some(b'(' | b')' | b'$')) => return Err(next),
            Some(LineStart::Continuation) => return Err(next),
            opening => opening.is_some(),
        };
    let mut end = at;
    loop {
        let start = skip_blanks(bytes, end);
        match aside_end(bytes, start) {
            Some(after) if !(is_new_game && has_blank_line(&bytes[end..start])) => end = after,
            _ => return Ok(end),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "1.e4 e5 2.Nf3 Nc6 ", "O-O", "\n", "\n", "\n\n", " ", " 1-0", " 0:1\n", " 1/2\n", " *\n",
        " ½-½\n", " 0.5-0.5\n", " 1–0\n", "{", "}", ";", "%", "[", "[Event \"?\"]", "(",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { failure_persistence: None, ..Default::default() })]

        #[test]
        fn tidy_tags_end_where_reading_them_does(
            text in r#"\[Event "a"\](\r?\n{1,2}\[Site "[a\]"\[ ]{0,20}"?\]?( 1\. e4 \*)?){0,4}\r?\n\r?\n1\. e4 {20}"#,
        ) {
            if let Some(end) = tidy_tags_end(text.as_bytes(), 0) {
                prop_assert_eq!(Ok(end), tags_end(text.as_bytes(), 0));
            }
        }

        #[test]
        fn no_end_is_in_a_dull_line(pieces in vec(select(PIECES), 0..40)) {
            let text = pieces.concat();
            let window = Window::of(&text);
            for start in memchr_iter(b'\n', window.bytes) {
                let quick = movetext_end(&window, start, true, skip_dull_lines);
                prop_assert_eq!(quick, movetext_end(&window, start, true, |_, line| line));
            }
        }
    }
}
