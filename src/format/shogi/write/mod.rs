//! What the shogi writers share: tags, results, times and notes, and what becomes of the rest.

mod clock;
mod result;
mod tags;
#[cfg(test)]
mod tests;

pub use clock::Clocks;
pub use result::{Ending, summary_of};
pub use tags::tags;

use super::is_analysis;
use crate::format::Writing;
use crate::game::shogi::Shogi;
use crate::record::{AnyRecord, Field, NodeId, Notes, Record, Tree, key};

/// Writes the record as text, if it is one of shogi.
pub fn encoded(
    record: &AnyRecord,
    writing: &mut Writing,
    write: impl FnOnce(&Record<Shogi>, &mut Writing) -> String,
) -> Option<Vec<u8>> {
    let AnyRecord::Shogi(record) = record else { return None };
    let text = write(record, writing);
    Some(writing.encode(&text))
}

/// The lines of a text, less the white space that no reader keeps.
pub fn text_lines(text: &str) -> impl Iterator<Item = &str> {
    let is_blank = |c: char| c.is_whitespace() || c.is_control();
    let lines = text.split(['\n', '\r']).map(move |line| line.trim_end_matches(is_blank));
    lines.skip_while(|line| line.is_empty())
}

pub fn one_line(text: &str) -> String {
    Vec::from_iter(text_lines(text.trim())).join(" ")
}

/// The lines of the node's property `name`.
pub fn extra_lines<'a>(
    tree: &'a Tree<Shogi>,
    node: NodeId,
    name: &str,
) -> impl Iterator<Item = &'a str> + use<'a> {
    tree.extra(node, name).iter().flat_map(|value| text_lines(value))
}

/// The node's remarks, blank ones too.
pub fn remark_lines(tree: &Tree<Shogi>, node: NodeId) -> impl Iterator<Item = &str> {
    tree.extra(node, key::REMARK).iter().flat_map(|remark| remark.split(['\n', '\r']))
}

/// A preface that opens no variation is part of the comment, and so are glyphs and marks.
pub fn comment_lines(tree: &Tree<Shogi>, node: NodeId) -> impl Iterator<Item = String> {
    let preface =
        extra_lines(tree, node, key::PREFACE).filter(move |_| !tree.starts_variation(node));
    let lines =
        preface.chain(text_lines(tree.comment(node).unwrap_or_default())).map(str::to_owned);
    lines.chain(tree.notes(node).into_iter().flat_map(Notes::told_in_comment))
}

/// KIF and JKF keep an engine's lines among the comments, after a star.
pub fn as_analysis(line: &str) -> String {
    let starts_with_score = line.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    format!("*{}{line}", if starts_with_score { " " } else { "" })
}

/// A space keeps a comment from passing for an engine's line.
pub fn as_comment(line: &str) -> String {
    format!("{}{line}", if line.strip_prefix('*').is_some_and(is_analysis) { " " } else { "" })
}

/// Reports the node's properties, other than those that the format holds. One that holds a
/// preface writes [`comment_lines`].
pub fn lose_properties(tree: &Tree<Shogi>, node: NodeId, held: &[&str], writing: &mut Writing) {
    let Some(notes) = tree.notes(node) else { return };
    for (name, _) in notes.extra.iter().filter(|(name, _)| !held.contains(name)) {
        if !(held.contains(&key::PREFACE) && Notes::<Shogi>::is_told_in_comment(name)) {
            writing.lose_property(name);
        }
    }
}

pub fn lose_variations(tree: &Tree<Shogi>, writing: &mut Writing) {
    if tree.ids().any(|node| tree.starts_variation(node)) {
        writing.lose("variations");
    }
}

/// Reports an end marker that another had to stand in for, unless the result keeps its word.
pub fn lose_marker(record: &Record<Shogi>, word: &str, writing: &mut Writing) {
    if record.header.get(Field::Result) != Some(word) {
        writing.lose(format!("the end marker {word}"));
    }
}
