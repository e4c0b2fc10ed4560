//! Writes a list: CCBridge's `name：value` lines, and then a numbered pair of moves a line.

use super::line::{MAX_NAME_CHARS, ends_name};
use crate::format::pgn_syntax::{fen_tag, is_known, is_plain_result, movetext, one_line, spelling};
use crate::format::xiangqi::tags::{FIELD_TAGS, chinese_name, chinese_result, pgn_name};
use crate::format::{Tagged, Writing};
use crate::game::Game;
use crate::game::xiangqi::Xiangqi;
use crate::record::{AnyRecord, Field, Record};

/// Tags that tell how another format is to be read.
const REPLACED: [&str; 3] = ["FEN", "SetUp", "Format"];

pub fn write(record: &AnyRecord, writing: &mut Writing) -> Option<Vec<u8>> {
    let AnyRecord::Xiangqi(record) = record else { return None };
    let mut text = String::new();
    let fen = fen_tag(record, &Xiangqi::default()).or_else(|| record.start.fen())?;
    for (name, value) in tags(record).chain([("FEN", &*fen)]) {
        let line =
            format!("{}：{}\n", legal_name(chinese_name(name)), one_line(value, writing).trim());
        text.push_str(&line);
    }
    let moves = movetext(record, spelling(record, writing), None, writing);
    if !moves.is_empty() {
        text = format!("{text}\n{moves}\n");
    }
    Some(writing.encode(&text))
}

fn tags(record: &Record<Xiangqi>) -> impl Iterator<Item = (&str, &str)> {
    let header = &record.header;
    // The title is written even when empty, since it tells lists apart.
    let fields = FIELD_TAGS.into_iter().filter_map(|(name, field)| {
        Some((name, header.get(field).or((field == Field::Title).then_some(""))?))
    });
    let wording = header.get(Field::Result).filter(|text| !is_plain_result(text));
    let others = record.other_tags().filter(|&(name, value)| {
        let is_replaced = REPLACED.iter().any(|known| known.eq_ignore_ascii_case(name));
        let says_nothing = Xiangqi::field_of(name).is_some() && !is_known(value);
        !(is_replaced
            || says_nothing
            || value.is_empty()
            || (name, value) == ("Game", "Chinese Chess"))
    });
    // A second title would start another list.
    let renamed =
        others.map(|tag| if pgn_name(tag.0) == "Title" { ("副标题", tag.1) } else { tag });
    fields
        .chain([("Result", chinese_result(header.winner))])
        .chain(wording.map(|text| ("ResultText", text)))
        .chain(renamed)
}

fn legal_name(name: &str) -> String {
    let name = name.replace(ends_name, "_");
    // A name that starts like a move number would start the moves.
    let prefix = if name.starts_with(char::is_alphabetic) { "" } else { "_" };
    prefix.chars().chain(name.chars()).take(MAX_NAME_CHARS).collect()
}
