//! Lists of chess or xiangqi positions: one FEN a line, or blocks of tags with no moves.

mod line;

use std::ops::Range;

pub use line::{PositionLine, first_of_many, is_board, lines, listed_positions, position_length};

use super::pgn;
use super::pgn_syntax::{Head, Movetext, TagSection};
use super::{Format, Reader, Tagged, Text, TextReader, Window, Writer, Writing, chess, xiangqi};
use crate::game::chess::Chess;
use crate::game::xiangqi::Xiangqi;
use crate::game::{GameKind, PieceGame};
use crate::record::{AnyRecord, Fault, Field, Header, NodeId, Record, Tags};

pub static FEN: Format = Format {
    id: "fen",
    name: "FEN",
    games: &[GameKind::Chess, GameKind::Xiangqi],
    extensions: &["fen"],
    reader: Reader::Text(TextReader { detect, split, header: Some(header), read }),
    writer: Some(Writer { extension: "fen", separator: Some(""), tags: None, write }),
};

/// How many lines are tried, since the first may be damaged.
const TRIED_POSITIONS: usize = 8;
/// The tags that only help to state the position.
const POSITION_TAGS: [&str; 4] = ["FEN", "SetUp", "Game", "Format"];

fn detect(sample: &str) -> bool {
    listed_positions(sample).iter().take(TRIED_POSITIONS).any(is_sound)
        || pgn::is_tagged_position(sample)
}

pub fn is_sound(line: &PositionLine) -> bool {
    match line.game() {
        GameKind::Xiangqi => Xiangqi::from_fen(line.fen).is_ok(),
        _ => Chess::from_fen(line.fen).is_ok(),
    }
}

/// Joined files leave no blank line between two blocks of tags, so the first name's return parts them.
fn tagged_position(window: &Window, first_tag: usize) -> Option<Range<usize>> {
    let tags = TagSection::new(window.bytes, first_tag);
    let mut names = tags.map(|tag| (tag.start, &window.bytes[tag.name]));
    let again = names.next().and_then(|(_, first)| names.find(|(_, name)| *name == first));
    pgn::split(&window.up_to(again.map_or(window.bytes.len(), |(start, _)| start)))
}

fn split(window: &Window) -> Option<Range<usize>> {
    if let Some(length) = first_of_many(window.bytes) {
        return Some(0..length);
    }
    lines(window.bytes).find_map(|(place, line)| {
        if line.trim_ascii_start().starts_with(b"[") && line.contains(&b'"') {
            return tagged_position(window, place.start);
        }
        Some(place.start..place.start + position_length(line)?)
    })
}

/// `None` for a block of tags.
fn position_line(text: &str) -> Option<PositionLine<'_>> {
    PositionLine::parse(text).filter(|_| !text.trim_start().starts_with('['))
}

/// The moves that follow the position, as engines are given them.
fn moves<'a>(line: &PositionLine<'a>) -> Option<&'a str> {
    line.rest.trim_start().strip_prefix("moves ")
}

/// The words before and after the position.
fn captions<'a>(line: &PositionLine<'a>) -> impl Iterator<Item = &'a str> {
    let is_gap = |c: char| c <= ' ' || c.is_whitespace() || ";:,#：".contains(c);
    let label = ["fen", "FEN", "position"]
        .iter()
        .fold(line.label, |label, word| label.trim_end_matches(is_gap).trim_end_matches(word));
    let rest = if moves(line).is_some() { "" } else { line.rest };
    [rest, label].into_iter().map(move |text| text.trim_matches(is_gap)).filter(|t| !t.is_empty())
}

fn header<'a>(text: &'a Text) -> Result<Header<'a>, Fault> {
    let Some(line) = position_line(&text.body) else { return pgn::header(text) };
    let mut header = Header::new(line.game());
    captions(&line).for_each(|caption| header.fill(Field::Title, caption));
    Ok(header)
}

fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let Some(line) = position_line(&text.body) else { return pgn::read(text) };
    let mut tags = Tags::default();
    tags.push("FEN", line.fen);
    captions(&line).for_each(|caption| tags.push("Title", caption));
    read_position(line.fen, moves(&line).unwrap_or_default(), header(text)?, tags)
}

/// A record of a position and the moves from it. Faults are placed at its start.
pub fn read_position(
    fen: &str,
    moves: &str,
    header: Header,
    tags: Tags,
) -> Result<AnyRecord, Fault> {
    let head = Head { fen: Some((0, fen.into())), ..Head::new(header) };
    let movetext = Movetext::new(moves, 0, &head.header);
    let mut record: AnyRecord = match head.header.game {
        GameKind::Xiangqi => Record { tags, ..xiangqi::pgn::read(&movetext, &head.fen)? }.into(),
        _ => Record { tags, ..chess::pgn::read(&movetext, &head)? }.into(),
    };
    record.warnings_mut().iter_mut().for_each(|fault| fault.offset = Some(0));
    Ok(record)
}

fn write(record: &AnyRecord, writing: &mut Writing) -> Option<Vec<u8>> {
    let fen = match record {
        AnyRecord::Chess(record) => last_position(record, writing),
        AnyRecord::Xiangqi(record) => last_position(record, writing),
        _ => None,
    }?;
    Some(writing.encode(&format!("{fen}\n")))
}

fn last_position<G: Tagged + PieceGame>(
    record: &Record<G>,
    writing: &mut Writing,
) -> Option<String> {
    let tree = &record.tree;
    if tree.node_count() > 1 {
        writing.lose("moves");
    }
    let is_about_position = |name: &str| POSITION_TAGS.iter().any(|t| t.eq_ignore_ascii_case(name));
    let mut header = record.header.clone();
    (header.dialect, header.encoding) = (None, None);
    if header != Header::new(G::KIND) || record.other_tags().any(|tag| !is_about_position(tag.0)) {
        writing.lose("tags");
    }
    let mut notes = tree.ids().filter_map(|node| tree.notes(node));
    if notes.any(|notes| !notes.comment.is_empty() || !notes.extra.is_empty()) {
        writing.lose("comments");
    }
    match record.tags.first_in_any_case("FEN") {
        // The usual start only stands in for a FEN that could not be read.
        Some(given) if G::from_fen(given).is_err() => Some(given.to_owned()),
        _ => record.position_at(tree.end_of_line(NodeId::ROOT)).fen(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::testing::{format_of, outline, read_all, read_one};
    use crate::game::Game;

    const CHESS: &str = "k7/8/8/8/8/8/8/K6R";
    const XIANGQI: &str = "4k4/9/9/9/9/9/9/9/9/3K4R";

    fn converted(text: &str) -> (String, Vec<String>) {
        let mut writing = Writing::default();
        let bytes = FEN.write(&read_all(text).remove(0).unwrap(), &mut writing).unwrap();
        (String::from_utf8(bytes).unwrap(), writing.losses)
    }

    #[test]
    fn each_line_is_a_position_of_its_own_game() {
        let text =
            format!("Endings\n# {CHESS}\n{CHESS} ; \r\n\n {XIANGQI} b - - 0 1{CHESS} w\nBye");
        assert_eq!(format_of(&text), Some("fen"));
        let games: Vec<_> = read_all(text).iter().flatten().map(|r| r.header().game.id()).collect();
        assert_eq!(games, ["chess", "xiangqi", "chess"]);
    }

    #[test]
    fn words_beside_the_position_are_its_title() {
        for text in
            [format!("{CHESS} b - - 3 9 ; a win"), format!("a win：{CHESS}\u{a0}b - - 3\u{a0}9")]
        {
            let record = read_one::<Chess>(text);
            assert_eq!(record.header.get(Field::Title), Some("a win"));
            assert_eq!(record.start.fen(), Some(format!("{CHESS} b - - 3 9")));
        }
    }

    #[test]
    fn an_engine_command_brings_its_moves() {
        let record = read_one::<Xiangqi>(format!("position fen {XIANGQI} w moves i0i8 e9f9"));
        assert_eq!((outline(&record), record.header.get(Field::Title)), ("i0i8 e9f9".into(), None));
    }

    #[test]
    fn a_damaged_line_is_reported() {
        let mut records = read_all(format!("{CHESS}\nk7/8/8/8/8/K7 w\n{CHESS}\n"));
        assert_eq!(records.len(), 3);
        assert_eq!(records[1].as_mut().unwrap().warnings_mut()[0].line, Some(2));
    }

    #[test]
    fn blocks_of_tags_are_positions() {
        for joint in ["", "\n", "\n\n"] {
            let text = format!("[EVENT \"例\"]\n[FEN \"{XIANGQI} w\"]{joint}").repeat(3);
            assert_eq!((format_of(&text), read_all(&text).len()), (Some("fen"), 3));
        }
    }

    #[test]
    fn other_slashes_are_not_positions() {
        for text in ["src/a/b/c/d/e/f/g\n", &format!("Try\n```\n{CHESS}\n```\n")] {
            assert_eq!(format_of(text), None);
        }
    }

    #[test]
    fn the_end_of_the_main_line_is_written() {
        let (text, losses) = converted(&format!("[White \"A\"] [FEN \"{CHESS}\"] 1. Rh2 {{a}} *"));
        assert_eq!(text, "k7/8/8/8/8/8/7R/K7 b - - 1 1\n");
        assert_eq!(losses, ["moves", "tags", "comments"]);
        assert_eq!(converted(&text), (text, Vec::new()));
    }
}
