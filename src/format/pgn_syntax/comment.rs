//! Comments: where they end, and the `[%name args]` commands inside them.

use memchr::{memchr, memchr_iter, memchr2, memchr3};

use super::tags::opens_tag;
use crate::record::{DIAGRAM, Tags, key};

/// How far to look for a `}` that no `{` accounts for.
const SPARE_BRACE_REACH: usize = 4096;

/// The place of the next line feed, or the end.
pub fn line_end(bytes: &[u8], at: usize) -> usize {
    memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length)
}

/// The end of the comment whose `{` is at `open`: just after its `}` or, as an error, at the next
/// game's tags. An inner `{` nests only if a spare `}` follows.
pub fn comment_end(bytes: &[u8], open: usize) -> Result<usize, usize> {
    let (mut at, mut inner) = (open + 1, 0_usize);
    while let Some(hit) = memchr3(b'}', b'{', b'[', &bytes[at..]).map(|hit| at + hit) {
        at = hit + 1;
        match bytes[hit] {
            b'{' => inner += 1,
            b'}' if inner > 0 && has_spare_brace(before_next_tag(&bytes[at..])) => inner -= 1,
            b'}' => return Ok(at),
            _ if opens_tag(bytes, hit) && !has_spare_brace(&bytes[at..]) => return Err(hit),
            _ => {}
        }
    }
    Err(bytes.len())
}

pub fn has_spare_brace(rest: &[u8]) -> bool {
    let near = &rest[..rest.len().min(SPARE_BRACE_REACH)];
    memchr2(b'{', b'}', near).is_some_and(|at| near[at] == b'}')
}

/// A `}` in the next game's tags closes nothing.
fn before_next_tag(rest: &[u8]) -> &[u8] {
    let reach = rest.len().min(SPARE_BRACE_REACH);
    let near = &rest[..memchr2(b'{', b'}', &rest[..reach]).map_or(reach, |brace| brace + 1)];
    &near[..memchr_iter(b'[', near).find(|&at| opens_tag(near, at)).unwrap_or(near.len())]
}

/// The end of the comment or `%` line that starts at `at`, if one does.
pub fn aside_end(bytes: &[u8], at: usize) -> Option<usize> {
    match bytes.get(at)? {
        b'{' => Some(comment_end(bytes, at).unwrap_or_else(|end| end)),
        b';' | b'%' => Some(line_end(bytes, at)),
        _ => None,
    }
}

pub fn skip_blanks(bytes: &[u8], at: usize) -> usize {
    bytes.len() - bytes[at..].trim_ascii_start().len()
}

/// Passes over white space, comments and `%` lines.
pub fn skip_asides(bytes: &[u8], mut at: usize) -> usize {
    loop {
        at = skip_blanks(bytes, at);
        match aside_end(bytes, at) {
            Some(end) => at = end,
            None => return at,
        }
    }
}

/// Moves a comment's commands into `extra`, and returns its prose.
pub fn take_commands(comment: &str, extra: &mut Tags) -> String {
    let mut prose = String::new();
    for piece in comment.split_inclusive(']') {
        let command = piece.rfind("[%").and_then(|at| Some((at, command(&piece[at + 2..])?)));
        if let Some((at, (name, arguments))) = command {
            add_prose(&mut prose, &piece[..at]);
            let is_wrapped = arguments.contains('\n');
            let unwrapped = || arguments.lines().map(str::trim).collect::<Vec<_>>().join(" ");
            extra.push(name, if is_wrapped { unwrapped() } else { arguments.to_owned() });
        } else if let Some(before) = piece.strip_suffix("[#]") {
            add_prose(&mut prose, before);
            extra.push(key::GLYPH, DIAGRAM.to_string());
        } else {
            add_prose(&mut prose, piece);
        }
    }
    prose.truncate(prose.trim_end().len());
    if prose.contains('\n') {
        prose =
            prose.lines().map(|line| unindented(line).trim_end()).collect::<Vec<_>>().join("\n");
    }
    prose
}

/// Whether a comment's line is written after one more space, lest it pass for an escape or a tag.
pub fn needs_indent(line: &str) -> bool {
    line.trim_start_matches(' ').starts_with(['%', '['])
}

fn unindented(line: &str) -> &str {
    line.strip_prefix(' ').filter(|line| needs_indent(line)).unwrap_or(line)
}

/// Reads `name args]`.
fn command(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_suffix(']')?.trim();
    let (name, arguments) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (!name.is_empty()).then(|| (name, arguments.trim_start()))
}

/// Leaves no double space where a command was.
fn add_prose(prose: &mut String, text: &str) {
    let has_gap = prose.chars().next_back().is_none_or(char::is_whitespace);
    prose.push_str(if has_gap { text.trim_ascii_start() } else { text });
}
