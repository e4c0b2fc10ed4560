//! Writes JKF, an entry to a line. What JKF has no key for goes under its own name.

use indexmap::IndexMap;
use serde::Serialize;
use serde_with::skip_serializing_none;

use super::UNREAD;
use super::model::{Initial, Time, WrittenMove};
use crate::format::Writing;
use crate::format::shogi::ending::{Marker, main_ending, mover_at};
use crate::format::shogi::write::{
    Clocks, Ending, as_analysis, as_comment, comment_lines, encoded, extra_lines, tags,
};
use crate::game::Side;
use crate::game::shogi::Shogi;
use crate::record::{AnyRecord, Cursor, NodeId, Notes, Record, Step, Visit, key};

/// A property of one of these names would be read as a part of the game.
const OWN_KEYS: [&str; 6] = ["move", "special", "time", "comments", "forks", UNREAD];

#[skip_serializing_none]
#[derive(Default, Serialize)]
struct WrittenNode<'a> {
    #[serde(rename = "move")]
    mv: Option<WrittenMove<'a>>,
    special: Option<&'a str>,
    time: Option<Time>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    #[serde(flatten)]
    others: IndexMap<String, Vec<&'a str>>,
}

pub fn write(record: &AnyRecord, writing: &mut Writing) -> Option<Vec<u8>> {
    encoded(record, writing, |record, writing| {
        writing.lose_move_number(&record.start);
        let (last, word) = main_ending(&record.tree);
        let mover = mover_at(record, last);
        let read_back =
            |word| Marker::from_csa(special(word, mover), mover).map_or(word, |marker| marker.kif);
        let tags = tags(record, &Ending::marked(word.map(read_back)));
        let header: IndexMap<_, _> =
            tags.iter().map(|(name, values)| (name, values.join("\n"))).collect();
        let (header, initial) = (json(&header), json(&Initial::of(&record.start)));
        let moves = moves(record, writing);
        format!("{{\"header\":{header},\n\"initial\":{initial},\n\"moves\":[\n{moves}\n]}}\n")
    })
}

/// Only a map with keys that are not strings could fail.
fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// A marker that JKF lacks keeps its word.
fn special(word: &str, mover: Side) -> &str {
    Marker::from_kif(word).and_then(|marker| marker.in_csa(mover)).unwrap_or(word)
}

/// The brackets of the forks are written by hand, so that their depth costs no stack.
fn moves(record: &Record<Shogi>, writing: &mut Writing) -> String {
    let (mut cursor, clocks) = (record.cursor(), Clocks::new(&record.tree));
    let (mut text, mut visits) = (String::new(), record.tree.in_reading_order().peekable());
    while let Some(visit) = visits.next() {
        let next = visits.peek();
        match (visit, next == Some(&Visit::Open)) {
            (Visit::Open, _) => text.push_str("[\n"),
            (Visit::Close, true) => text.push_str("],"),
            (Visit::Close, false) => text.push_str("]]}"),
            (Visit::Node(node), has_forks) => {
                let time = clocks.whole_seconds(node, writing).map(Time::of);
                let entry = json(&WrittenNode { time, ..entry(record, &mut cursor, node) });
                match entry.strip_suffix('}').filter(|_| has_forks) {
                    Some("{") => text.push_str("{\"forks\":["),
                    Some(members) => text.extend([members, ",\"forks\":["]),
                    None => text.push_str(&entry),
                }
            }
        }
        if visit != Visit::Open && matches!(next, Some(Visit::Node(_))) {
            text.push_str(",\n");
        }
    }
    text
}

fn entry<'a>(
    record: &'a Record<Shogi>,
    cursor: &mut Cursor<Shogi>,
    node: NodeId,
) -> WrittenNode<'a> {
    let (tree, mut entry) = (&record.tree, WrittenNode::default());
    match tree.step(node) {
        Step::Pause => {}
        Step::Move(mv) => entry.mv = WrittenMove::of(&cursor.position_before(tree, node), *mv),
        Step::Unread(text) => _ = entry.others.insert(UNREAD.to_owned(), vec![text]),
        Step::End(word) => entry.special = Some(special(word, mover_at(record, node))),
    }
    entry.comments.extend(comment_lines(tree, node).map(|line| as_comment(&line)));
    entry.comments.extend(extra_lines(tree, node, key::ENGINE).map(as_analysis));
    for (name, values) in tree.notes(node).into_iter().flat_map(|notes| notes.extra.iter()) {
        let is_written = matches!(name, key::SECONDS | key::TOTAL_SECONDS | key::ENGINE)
            || (name == key::PREFACE && !tree.starts_variation(node));
        // The comment has its arrows, and the glyphs that no word stands for.
        let is_told = |value: &&String| match name {
            key::GLYPH => !matches!(value.parse(), Ok(1..=6)),
            _ => Notes::<Shogi>::is_told_in_comment(name),
        };
        let values = Vec::from_iter(values.iter().filter(|it| !is_told(it)).map(String::as_str));
        if !is_written && !values.is_empty() {
            let name = if OWN_KEYS.contains(&name) { format!("_{name}") } else { name.to_owned() };
            entry.others.insert(name, values);
        }
    }
    entry
}
