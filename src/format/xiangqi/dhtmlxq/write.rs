//! Writes DhtmlXQ, a field to a line.

use super::escape::{escape, escape_comment};
use super::{Purpose, TAGS};
use crate::format::Writing;
use crate::format::xiangqi::coded::{plain_tree, squares_of, tags_to_write};
use crate::format::xiangqi::tags::{chinese_result, pgn_name};
use crate::game::xiangqi::{Square, Xiangqi};
use crate::game::{Game, Side};
use crate::record::{AnyRecord, NodeId, Record, Tree};

/// The fields that open a block, with the values that dpxq.com's viewer expects.
const PREAMBLE: [(&str, &str); 2] = [("ver", "www_dpxq_com"), ("init", "500,350")];
const MAX_NAME_CHARS: usize = 30;

pub fn write(record: &AnyRecord, writing: &mut Writing) -> Option<Vec<u8>> {
    let AnyRecord::Xiangqi(record) = record else { return None };
    let tree = plain_tree(record, writing);
    if record.start.turn() == Side::Second && tree.next(NodeId::ROOT).is_none() {
        writing.lose("Black's turn in a record without moves");
    }
    let mut block = String::from("[DhtmlXQ]\n");
    write_tags(record, &mut block);
    let squares = squares_of(&record.start, writing).into_iter();
    let start: String = squares.flat_map(|square| square.map_or(['9'; 2], digits)).collect();
    write_field("binit", &start, &mut block);
    write_lines(&tree, &mut block);
    block += "[/DhtmlXQ]\n";
    Some(writing.encode(&block))
}

fn write_field(name: &str, value: &str, block: &mut String) {
    block.extend(["[DhtmlXQ_", name, "]", value, "[/DhtmlXQ_", name, "]\n"]);
}

fn digits(square: Square) -> [char; 2] {
    [square.x(), square.rank_for(Side::Second)].map(|number| char::from(b'0' + number))
}

fn write_tags(record: &Record<Xiangqi>, block: &mut String) {
    for (name, usual) in PREAMBLE {
        write_field(name, &escape(record.tags.first(name).unwrap_or(usual)), block);
    }
    write_field("result", chinese_result(record.header.winner), block);
    for (name, value) in tags_to_write(record) {
        if !PREAMBLE.iter().any(|field| field.0 == name) {
            write_field(&field_name(name), &escape(value), block);
        }
    }
}

/// A name for the tag that is legal, and that no other part of the record has.
fn field_name(tag: &str) -> String {
    if let Some((name, _)) = TAGS.iter().find(|known| known.1.eq_ignore_ascii_case(tag)) {
        return (*name).to_owned();
    }
    let lower = tag.to_ascii_lowercase();
    if pgn_name(&lower) != lower {
        return lower;
    }
    let legal = |character: char| if character.is_alphanumeric() { character } else { '_' };
    let name: String = tag.chars().map(legal).take(MAX_NAME_CHARS).collect();
    if Purpose::of(&name) == Purpose::Tag { name } else { format!("tag_{name}") }
}

fn write_lines(tree: &Tree<Xiangqi>, block: &mut String) {
    let mut comments = String::new();
    let mut write_comment = |line: usize, node| {
        let Some(comment) = tree.comment(node) else { return };
        let name = match line {
            0 => format!("comment{}", tree.ply(node)),
            _ => format!("comment{line}_{}", tree.ply(node)),
        };
        write_field(&name, &escape_comment(comment), &mut comments);
    };
    write_comment(0, NodeId::ROOT);
    if tree.next(NodeId::ROOT).is_none() {
        write_field("movelist", "", block);
    }
    for (number, line) in tree.lines().into_iter().enumerate() {
        let name = match number {
            0 => "movelist".to_owned(),
            _ => format!("move_{}_{}_{number}", line.parent, tree.ply(line.first)),
        };
        let moves = tree.line_from(line.first).filter_map(|node| tree.move_at(node));
        let squares: String = moves.flat_map(|mv| [mv.from, mv.to]).flat_map(digits).collect();
        write_field(&name, &squares, block);
        tree.line_from(line.first).for_each(|node| write_comment(number, node));
    }
    *block += &comments;
}
