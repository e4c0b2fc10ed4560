//! JKF, the JSON Kifu Format.

mod model;
mod parse;
mod read;
#[cfg(test)]
mod tests;
mod write;

use std::ops::Range;

use super::is_mostly_record;
use crate::format::{Format, Reader, TextReader, Window, Writer, tag_syntax};
use crate::game::GameKind;

pub static JKF: Format = Format {
    id: "jkf",
    name: "JKF",
    games: &[GameKind::Shogi],
    extensions: &["jkf"],
    reader: Reader::Text(TextReader { detect, split, header: None, read: read::read }),
    writer: Some(Writer {
        extension: "jkf",
        separator: None,
        tags: Some(&tag_syntax::JSON),
        write: write::write,
    }),
};

/// The key of an entry that holds a move which was not understood. JKF itself has none.
const UNREAD: &str = "unread";

fn detect(text: &str) -> bool {
    let Some(start) = opening(text.as_bytes()) else { return false };
    let (above, json) = text.split_at(start);
    let starts_line =
        above.rsplit('\n').next().is_some_and(|indent| matches!(indent.trim(), "" | "["));
    starts_line
        && json.contains("\"moves\"")
        && is_mostly_record(text, 4, above.trim().lines().count())
        && read::is_record(&parse::parse(json).0)
}

/// Where the first object with a key starts.
fn opening(bytes: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'{', bytes)
        .find(|&at| bytes[at + 1..].trim_ascii_start().starts_with(b"\""))
}

fn split(window: &Window) -> Option<Range<usize>> {
    let start = opening(window.bytes)?;
    let (mut depth, mut in_string, mut is_escaped) = (0_usize, false, false);
    let length = window.bytes[start..].iter().position(|byte| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => in_string = !in_string,
            b'{' if !in_string => depth += 1,
            b'}' if !in_string => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    Some(start..length.map_or(window.bytes.len(), |length| start + length + 1))
}
