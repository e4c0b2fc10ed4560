//! Moves with no piece names, such as `8h2B`: a bare list of them, or Universal Shogi Format.

mod list;
#[cfg(test)]
mod tests;
mod token;
mod usf;

use std::ops::Range;

use crate::format::limits::PREAMBLE_LINES;
use crate::format::{Format, Reader, Text, TextReader, Window};
use crate::game::GameKind;
use crate::record::{AnyRecord, Fault};

pub static COORD: Format = Format {
    id: "coord",
    name: "USF",
    games: &[GameKind::Shogi],
    extensions: &["usf"],
    reader: Reader::Text(TextReader { detect, split, header: None, read }),
    writer: None,
};

fn detect(text: &str) -> bool {
    let first = text.lines().take(PREAMBLE_LINES).find(|line| opens_record(line));
    match first {
        Some(line) if usf::opens(line) => usf::detect(text),
        Some(_) => list::detect(text),
        None => false,
    }
}

fn opens_record(line: &str) -> bool {
    usf::opens(line) || list::holds_moves(line)
}

fn split(window: &Window) -> Option<Range<usize>> {
    let (start, line) = window.lines().find(|(_, line)| opens_record(line))?;
    let end = if usf::opens(&line) { usf::end(window, start) } else { list::end(window, start) };
    Some(start..end)
}

fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let is_usf = text.body.lines().next().is_some_and(usf::opens);
    Ok(if is_usf { usf::read(&text.body)? } else { list::read(&text.body)? }.into())
}
