//! Reads a DhtmlXQ record, whose lines and comments come in any order.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::escape::{unescape, unescape_comment};
use super::fields::{Field, fields};
use super::{Purpose, TAGS};
use crate::format::Text;
use crate::format::xiangqi::coded::{
    Draft, PIECE_COUNT, ROOT, digit_move, digit_square, header_of, position_of,
};
use crate::format::xiangqi::tags::pgn_name;
use crate::game::xiangqi::Xiangqi;
use crate::record::{AnyRecord, Fault, Header};

/// A line that is in the tree.
struct Variation {
    first_ply: usize,
    /// The node before its first move, and then its own.
    nodes: Vec<usize>,
}

impl Variation {
    fn node_at(&self, ply: usize) -> Option<usize> {
        self.nodes.get(ply.checked_add(1)?.checked_sub(self.first_ply)?).copied()
    }
}

/// The fields that say something, without those that only repeat another.
fn filled(text: &str) -> impl Iterator<Item = Field<'_>> {
    let mut seen = HashSet::new();
    fields(text).filter(move |field| {
        !field.value.trim().is_empty() && seen.insert((field.name, field.value))
    })
}

fn add_tag(draft: &mut Draft, field: &Field) {
    let known = TAGS.iter().find(|tag| tag.0 == field.name);
    draft.tag(known.map_or(pgn_name(field.name), |tag| tag.1), &unescape(field.value));
}

pub fn header<'a>(text: &'a Text) -> Result<Header<'a>, Fault> {
    let mut draft = Draft::default();
    let tags = filled(&text.body).filter(|field| Purpose::of(field.name) == Purpose::Tag);
    tags.for_each(|field| add_tag(&mut draft, &field));
    Ok(header_of(&draft.tags))
}

pub fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let mut draft = Draft::default();
    let (mut has_start, mut lines, mut comments) = (false, Vec::new(), Vec::new());
    for field in filled(&text.body) {
        if !field.is_closed {
            draft.warn(field.offset, format!("the field {} has no end", field.name));
        }
        match Purpose::of(field.name) {
            Purpose::Tag => add_tag(&mut draft, &field),
            Purpose::Start if std::mem::replace(&mut has_start, true) => {
                set_aside(&mut draft, &field)
            }
            Purpose::Start => draft.set_start(start(field.value), field.offset),
            Purpose::Moves { line, parent, first_ply } => {
                lines.push(Branch { line, parent, first_ply, field });
            }
            Purpose::Comment { line, ply } => comments.push((line, ply, field)),
        }
    }
    let lines = attach(lines, &mut draft);
    for (line, ply, field) in comments {
        match lines.get(&line).and_then(|line| line.node_at(ply)) {
            Some(node) => draft.comment(node, &unescape_comment(field.value)),
            None => set_aside(&mut draft, &field),
        }
    }
    draft.finish()
}

fn set_aside(draft: &mut Draft, field: &Field) {
    let message =
        format!("the field {} has no place in the game, and is kept as a tag", field.name);
    draft.warn(field.offset, message);
    add_tag(draft, field);
}

/// The characters of a run of squares, which mail and forums break into lines.
fn digits(value: &str) -> Vec<char> {
    unescape(value).chars().filter(|character| !character.is_whitespace()).collect()
}

fn start(value: &str) -> Result<Xiangqi, &'static str> {
    let digits = String::from_iter(digits(value));
    if digits.len() != 2 * PIECE_COUNT || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err("it is not 64 digits");
    }
    Ok(position_of(digits.as_bytes().as_chunks().0.iter().map(digit_square)))
}

/// A line that is yet to be attached.
struct Branch<'a> {
    line: usize,
    parent: usize,
    first_ply: usize,
    field: Field<'a>,
}

/// Attaches lines in the order of their numbers, each as soon as its parent is there.
fn attach(branches: Vec<Branch>, draft: &mut Draft) -> HashMap<usize, Variation> {
    let mut waiting: BTreeMap<usize, Vec<Branch>> = BTreeMap::new();
    branches.into_iter().for_each(|branch| waiting.entry(branch.parent).or_default().push(branch));
    let mut lines = HashMap::from([(0, Variation { first_ply: 1, nodes: vec![ROOT] })]);
    let (mut ready, mut arrived) = (BTreeMap::new(), Some(0));
    loop {
        let freed = arrived.take().and_then(|line| waiting.remove(&line)).into_iter().flatten();
        ready.extend(freed.map(|branch| ((branch.line, branch.field.offset), branch)));
        let Some((_, Branch { line, parent, first_ply, field })) = ready.pop_first() else { break };
        let is_new = lines.get(&line).is_none_or(|known| known.nodes == [ROOT]);
        let fork = lines.get(&parent).and_then(|parent| parent.node_at(first_ply.checked_sub(1)?));
        match fork.filter(|_| is_new) {
            Some(fork) => {
                lines.insert(line, Variation { first_ply, nodes: add_moves(fork, &field, draft) });
                arrived = Some(line);
            }
            None => set_aside(draft, &field),
        }
    }
    waiting.values().flatten().for_each(|branch| set_aside(draft, &branch.field));
    lines
}

fn add_moves(fork: usize, field: &Field, draft: &mut Draft) -> Vec<usize> {
    let (mut nodes, mut written) = (vec![fork], String::new());
    for (index, digits) in digits(field.value).chunks(4).enumerate() {
        written.clear();
        written.extend(digits);
        nodes.push(draft.add(nodes[index], digit_move(&written), field.offset + 4 * index));
    }
    nodes
}
