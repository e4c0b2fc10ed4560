//! PandaNet's UGF and UGI: sections of a header, the moves, and a review or figures.

mod figure;
mod game;
mod header;
mod review;
#[cfg(test)]
mod tests;

use std::ops::Range;

use memchr::memmem;

use super::server;
use crate::format::{Format, Reader, TextReader};
use crate::game::GameKind;

pub static UGF: Format = Format {
    id: "ugf",
    name: "PandaNet UGF",
    games: &[GameKind::Go],
    extensions: &["ugf", "ugi"],
    reader: Reader::Text(TextReader {
        detect,
        split: |window| split(window.bytes),
        header: Some(|text| header::read(&header::entries(&text.body))),
        read: game::read,
    }),
    writer: None,
};

const SECTIONS: [&str; 10] = [
    "Header",
    "Remote",
    "Files",
    "Data",
    "Figure",
    "Comment",
    "MessageLine",
    "ReviewNode",
    "ReviewComment",
    "End",
];

/// A line without its ending, and its offset in the record.
type NumberedLine<'a> = (usize, &'a str);

/// Other programs' settings have a `[Header]` too, so the keys must be those of a game.
fn detect(sample: &str) -> bool {
    let Some(record) = split(sample.as_bytes()) else { return false };
    let entries = header::entries(&sample[record.clone()]);
    let keys = ["Hdcp", "PlayerB", "PlayerW", "Winner", "CoordinateType"];
    keys.iter().filter(|key| entries.get(key).is_some()).count() >= 2
        && server::is_subject(sample, record)
}

fn split(bytes: &[u8]) -> Option<Range<usize>> {
    const MARK: &[u8] = b"[Header]";
    let ends_line = |at: &usize| {
        let next = bytes[at + MARK.len()..].iter().find(|byte| !b" \t\r".contains(byte));
        next == Some(&b'\n')
    };
    let mut starts = memmem::find_iter(bytes, MARK).filter(ends_line);
    Some(starts.next()?..starts.next().unwrap_or(bytes.len()))
}

/// Each line with the name of its section. In prose, only a known name starts another.
fn sections(body: &str) -> impl Iterator<Item = (&str, NumberedLine<'_>)> {
    let mut section = "";
    crate::text::lines(body).filter_map(move |(offset, line)| {
        let name = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let is_prose = matches!(section, "Figure" | "ReviewComment" | "Comment" | "MessageLine");
        let heading = name.filter(|name| !is_prose || SECTIONS.contains(name));
        section = heading.unwrap_or(section);
        heading.is_none().then_some((section, (offset, line.trim_end())))
    })
}

/// The parts of a line or a value.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim)
}
