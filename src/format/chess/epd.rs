//! EPD: a position a line, followed by operations such as `bm Nf3; id "test 1";`.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr_iter, memchr2};

use crate::format::fen::{
    PositionLine, first_of_many, is_sound, lines, listed_positions, position_length, read_position,
};
use crate::format::limits::check_parts;
use crate::format::{Format, Reader, Tagged, Text, TextReader, Window};
use crate::game::{GameKind, chess::Chess};
use crate::record::{AnyRecord, Fault, Field, Header, Tags};

pub static EPD: Format = Format {
    id: "epd",
    name: "EPD",
    games: &[GameKind::Chess],
    extensions: &["epd"],
    reader: Reader::Text(TextReader { detect, split, header: Some(header), read }),
    writer: None,
};

/// These tell an operation from a remark after a FEN.
const OPCODES: [&str; 12] =
    ["bm", "am", "id", "dm", "pv", "sm", "pm", "ce", "acd", "hmvc", "fmvn", "eco"];

fn detect(sample: &str) -> bool {
    let is_opcode = |(name, _): (&str, _)| {
        OPCODES.contains(&name) || matches!(name.as_bytes(), [b'c' | b'v' | b'D', b'0'..=b'9'])
    };
    listed_positions(sample).iter().any(|line| {
        line.game() == GameKind::Chess && operations(line.rest).any(is_opcode) && is_sound(line)
    })
}

fn split(window: &Window) -> Option<Range<usize>> {
    if let Some(length) = first_of_many(window.bytes) {
        return Some(0..length);
    }
    let has_open_string = |line: &[u8]| memchr_iter(b'"', line).count() % 2 == 1;
    let mut lines = lines(window.bytes);
    let (start, line) =
        lines.find_map(|(place, line)| Some((place.start, &line[..position_length(line)?])))?;
    if has_open_string(line)
        && let Some((place, next)) = lines.next()
        && has_open_string(next)
        && position_length(next).is_none()
    {
        return Some(start..place.end);
    }
    Some(start..start + line.len())
}

/// Each opcode with its operands. A lone string loses its quotes.
fn operations(mut rest: &str) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| is_blank(c) || c == ';');
        let operation;
        (operation, rest) = rest.split_at(operation_length(rest));
        let operation = operation.trim_end_matches(is_blank);
        let (opcode, operands) = operation
            .split_at(operation.find(|c| is_blank(c) || c == '"').unwrap_or(operation.len()));
        let opcode = if opcode.is_empty() { "c0" } else { opcode };
        (!operation.is_empty()).then(|| (opcode, unquoted(operands.trim_start())))
    })
}

/// Some programs pad a file with NULs.
fn is_blank(c: char) -> bool {
    c == '\0' || c.is_whitespace()
}

/// Up to the first `;` outside a string. A quote that is never closed opens none.
fn operation_length(text: &str) -> usize {
    let mut at = 0;
    while let Some(hit) = memchr2(b';', b'"', &text.as_bytes()[at..]).map(|hit| at + hit) {
        if text.as_bytes()[hit] == b';' {
            return hit;
        }
        let closing = text[hit + 1..].match_indices('"').map(|(length, _)| hit + 1 + length);
        at = closing.into_iter().find(|&quote| !text[..quote].ends_with('\\')).unwrap_or(hit) + 1;
        if at == hit + 1 {
            return text[at..].find(';').map_or(text.len(), |length| at + length);
        }
    }
    text.len()
}

fn unquoted(operands: &str) -> Cow<'_, str> {
    let inside = operands.strip_prefix('"').filter(|inside| !inside.contains("\" \""));
    let text = inside.map_or(operands, |inside| inside.strip_suffix('"').unwrap_or(inside));
    if !text.contains(['\\', '\n']) {
        return text.into();
    }
    text.replace("\\\"", "\"").lines().map(str::trim).collect::<Vec<_>>().join(" ").into()
}

fn position_line<'a>(text: &'a Text) -> Result<PositionLine<'a>, Fault> {
    check_parts(text.body.len(), memchr_iter(b';', text.body.as_bytes()), "operations")?;
    PositionLine::parse(&text.body).ok_or_else(|| Fault::unreadable("there is no position"))
}

fn header<'a>(text: &'a Text) -> Result<Header<'a>, Fault> {
    let line = position_line(text)?;
    let mut header = Header::new(line.game());
    for (opcode, operands) in operations(line.rest) {
        match opcode {
            "id" => header.fill(Field::Title, operands),
            // The usual opcodes are two letters long, and no tag's name is.
            _ if opcode.len() <= 2 => {}
            _ => {
                if let Some(field) = Chess::field_of(opcode) {
                    header.fill(field, operands.clone());
                }
            }
        }
    }
    header.winner = header.get(Field::Result).and_then(Chess::winner_of);
    Ok(header)
}

fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let line = position_line(text)?;
    let mut tags = Tags::default();
    tags.push("FEN", line.fen);
    operations(line.rest).for_each(|(opcode, operands)| tags.push(opcode, operands));
    if !line.label.trim().is_empty() {
        tags.push("Label", line.label.trim());
    }
    let counter = |opcode, usual| tags.first(opcode).unwrap_or(usual);
    let fen = match line.fen.split_whitespace().count() {
        4 => format!("{} {} {}", line.fen, counter("hmvc", "0"), counter("fmvn", "1")),
        _ => line.fen.to_owned(),
    };
    read_position(&fen, "", header(text)?, tags)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::testing::{format_of, read_all, read_one};
    use crate::game::Game;

    const POSITION: &str = "k7/8/8/8/8/8/8/K6R w - -";

    #[test]
    fn operations_become_tags() {
        for (text, opcode, operands) in [
            ("bm Rh8+ Rb1; id \"a;b\";", "bm", "Rh8+ Rb1"),
            ("bm Rh8+; id \"a;b\";", "id", "a;b"),
            ("\u{a0}dm\u{a0}9;", "dm", "9"),
            ("0 1 ;D1 16 ;D2 48", "D2", "48"),
            ("; id no quotes\0\0", "id", "no quotes"),
            ("c0 \"two\r\n lines\"; dm 9;", "c0", "two lines"),
            ("c0 \"a \\\"b;\\\"\";", "c0", "a \"b;\""),
            ("id \"open; dm 9;", "dm", "9"),
        ] {
            let text = format!("% suite\n{POSITION} {text}\n");
            assert_eq!(format_of(&text), Some("epd"));
            assert_eq!(read_one::<Chess>(text).tags.all(opcode), [operands]);
        }
    }

    #[test]
    fn the_id_is_the_title_and_the_counters_join_the_position() {
        let record = read_one::<Chess>(format!("{POSITION} hmvc 4; fmvn 30; id \"T.1\";"));
        assert_eq!(record.header.get(Field::Title), Some("T.1"));
        assert_eq!(record.start.fen(), Some(format!("{POSITION} 4 30")));
    }

    #[test]
    fn joined_files_are_separate_positions() {
        for joint in ["", "\n"] {
            assert_eq!(read_all(vec![format!("{POSITION} id \"a\";"); 3].join(joint)).len(), 3);
        }
    }
}
