//! KIF and KI2, which differ only in how they write moves.

mod diagram;
mod line;
mod read;
mod spans;
mod split;
#[cfg(test)]
mod tests;
mod write;

use line::KifLine;

use super::ending::Marker;
use super::is_mostly_record;
use crate::format::{Format, Reader, TextReader, Writer};
use crate::game::GameKind;
use crate::game::shogi::{JapaneseMove, side_mark};

pub static KIF: Format = Format {
    id: "kif",
    name: "KIF",
    games: &[GameKind::Shogi],
    extensions: &["kif", "kifu", "bod"],
    reader: reader(|text| format_of(text) == Some("kif")),
    writer: Some(Writer {
        extension: "kif",
        separator: None,
        tags: Some(&spans::SYNTAX),
        write: write::kif,
    }),
};

pub static KI2: Format = Format {
    id: "ki2",
    name: "KI2",
    games: &[GameKind::Shogi],
    extensions: &["ki2", "ki2u"],
    reader: reader(|text| format_of(text) == Some("ki2")),
    writer: Some(Writer {
        extension: "ki2",
        separator: None,
        tags: Some(&spans::SYNTAX),
        write: write::ki2,
    }),
};

const fn reader(detect: fn(&str) -> bool) -> Reader {
    Reader::Text(TextReader { detect, split: split::split, header: None, read: read::read })
}

/// The first move decides. A record without moves is KIF.
fn format_of(text: &str) -> Option<&'static str> {
    const ENOUGH_LINES: usize = 100;
    if text.is_ascii() {
        return None;
    }
    let (mut by_moves, mut has_start) = (None, false);
    let (mut known, mut foreign) = (0, 0);
    for line in text.lines().map(KifLine::parse) {
        match line {
            KifLine::Blank | KifLine::Remark(_) | KifLine::Comment(_) | KifLine::Engine(_) => {
                continue;
            }
            KifLine::Numbered(_, text) if line::is_step(text) => {
                by_moves = by_moves.or(Some("kif"))
            }
            KifLine::Marked(text) if is_all_play(text) => {
                by_moves = by_moves.or(Some("ki2"));
            }
            KifLine::Numbered(..) | KifLine::Marked(_) | KifLine::Other(_) => {
                foreign += 1;
                continue;
            }
            KifLine::MovesHeading | KifLine::Row(_) | KifLine::Tag("手合割", _) => {
                has_start = true
            }
            _ => {}
        }
        known += 1;
        if by_moves.is_some() && known >= ENOUGH_LINES {
            break;
        }
    }
    by_moves.or(has_start.then_some("kif")).filter(|_| is_mostly_record(text, known, foreign))
}

/// Whether a line of KI2 is moves, perhaps with an end marker or a summary after them.
fn is_all_play(line: &str) -> bool {
    let is_move =
        |text: &str| JapaneseMove::parse_prefix(text).is_some_and(|it| it.1 == text.len());
    let is_end = |text: &str| {
        Marker::from_kif(text.trim_start_matches(|c| side_mark(c).is_some())).is_some()
    };
    let mut steps = line::marked_moves(line.split("まで").next().unwrap_or(line));
    steps.next().is_some_and(is_move) && steps.all(|step| is_move(step) || is_end(step))
}
