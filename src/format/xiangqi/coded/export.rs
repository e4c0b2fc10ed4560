//! A record cut down to what XQF and DhtmlXQ can both hold: tags, moves and comments.

use crate::format::Writing;
use crate::format::pgn_syntax::{is_known, is_plain_result};
use crate::format::xiangqi::tags::{FIELD_TAGS, pgn_name};
use crate::game::xiangqi::{Move, Square, Xiangqi};
use crate::record::{Field, NodeId, Notes, Record, Step, Tree, Visit, key};

/// The tags that only tell a program how to read the file that they were in.
const READING_TAGS: [&str; 5] = ["Game", "Variant", "Format", "FEN", "SetUp"];

/// The tags under their PGN names. The result is left to the writer, but for any wording that
/// says more than who won.
pub fn tags_to_write(record: &Record<Xiangqi>) -> impl Iterator<Item = (&str, &str)> {
    let header = &record.header;
    let fields = FIELD_TAGS.iter().filter_map(|&(name, field)| Some((name, header.get(field)?)));
    let is_letter = |result: &str| result.len() == 1 && header.winner.is_some();
    let wording =
        header.get(Field::Result).filter(|text| !is_plain_result(text) && !is_letter(text));
    let others = record.other_tags().filter(|(name, value)| {
        is_known(value) && !READING_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name))
    });
    let others = others.map(|(name, value)| (pgn_name(name), value.trim()));
    fields.chain(wording.map(|text| ("ResultText", text))).chain(others)
}

/// The tree with a move at every node but the root, and no notes but comments.
pub fn plain_tree(record: &Record<Xiangqi>, writing: &mut Writing) -> Tree<Xiangqi> {
    writing.lose_move_number(&record.start);
    let (tree, mut plain) = (&record.tree, Tree::default());
    let mut copies = vec![None; tree.node_count()];
    for visit in tree.in_reading_order() {
        let Visit::Node(node) = visit else { continue };
        let parent = tree.parent(node).map_or(Some(NodeId::ROOT), |parent| copies[parent.index()]);
        let copy =
            parent.and_then(|parent| copy_step(tree.step(node), parent, &mut plain, writing));
        copies[node.index()] = copy;
        if let Some((copy, notes)) = copy.zip(tree.notes(node)) {
            copy_notes(notes, plain.notes_mut(copy), writing);
        }
    }
    plain
}

/// Gives the node that takes the step's notes and children, if they can be kept.
fn copy_step(
    step: &Step<Move>,
    parent: NodeId,
    plain: &mut Tree<Xiangqi>,
    writing: &mut Writing,
) -> Option<NodeId> {
    let mv = match step {
        Step::Move(mv) => Some(*mv),
        Step::Unread(text) => coordinates(text),
        Step::Pause => return Some(parent),
        Step::End(_) => {
            writing.lose("how a line ended");
            return Some(parent);
        }
    };
    if mv.is_none() {
        writing.lose("moves that were not understood");
    }
    Some(plain.add(parent, Step::Move(mv?)))
}

/// A move such as `b1b2` can be stored though no piece can make it.
fn coordinates(text: &str) -> Option<Move> {
    let square = |x: u8, y: u8| Square::new(x.wrapping_sub(b'a'), y.wrapping_sub(b'0'));
    let &[x, y, to_x, to_y] = text.as_bytes() else { return None };
    Some(Move { from: square(x, y)?, to: square(to_x, to_y)? })
}

/// A variation's preface becomes the start of its first comment, and a review's marks its end.
fn copy_notes(notes: &Notes<Xiangqi>, copy: &mut Notes<Xiangqi>, writing: &mut Writing) {
    for text in notes.extra.all(key::PREFACE).iter().chain([&notes.comment]) {
        if !text.trim_end().is_empty() {
            copy.add_comment(text.trim_end());
        }
    }
    notes.told_in_comment().for_each(|line| copy.add_comment(&line));
    for (name, values) in notes.extra.iter() {
        match name {
            key::EVALUATION => {
                let others = copy.comment.lines().filter(|line| !line.starts_with("[%eval "));
                copy.comment = Vec::from_iter(others).join("\n");
                values.iter().for_each(|value| copy.add_comment(&format!("[%eval {value}]")))
            }
            _ if name == key::PREFACE || Notes::<Xiangqi>::is_told_in_comment(name) => {}
            _ => writing.lose_property(name),
        }
    }
}
