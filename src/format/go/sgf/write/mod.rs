//! Writes a record of any of Go's formats as SGF FF[4].

mod information;
mod node;
mod position;
mod properties;
#[cfg(test)]
mod tests;

pub use position::position_as_sgf;
use properties::Properties;

use super::property::Kind;
use crate::format::Writing;
use crate::game::go::Go;
use crate::record::{AnyRecord, NodeId, Record, Tree};

/// Lines are broken between nodes once they are this long.
const LINE_BYTES: usize = 72;

enum Pending {
    Node(NodeId),
    Variation(NodeId),
    Close,
}

pub fn write(record: &AnyRecord, writing: &mut Writing) -> Option<Vec<u8>> {
    let AnyRecord::Go(record) = record else { return None };
    let tree = &record.tree;
    let (mut root, information) = information::of(record, writing.encoding_name());
    let (home, mut information) = (home_of_information(record), Some(information));
    let mut page = Page::default();
    let mut pending = vec![Pending::Variation(NodeId::ROOT)];
    // The main line is written first, and ends at the first closing bracket.
    let mut is_main_line = true;
    while let Some(next) = pending.pop() {
        let id = match next {
            Pending::Node(id) => id,
            Pending::Variation(id) => {
                page.open();
                pending.extend([Pending::Close, Pending::Node(id)]);
                continue;
            }
            Pending::Close => {
                page.text.push(')');
                is_main_line = false;
                continue;
            }
        };
        let mut properties = std::mem::take(&mut root);
        if let Some(all) = information.take_if(|_| id == home) {
            properties.append(all);
        }
        let setup = node::add(&mut properties, record, id, is_main_line, writing);
        setup.iter().chain([&properties]).for_each(|node| page.add_node(node));
        push_children(&mut pending, tree, id);
    }
    Some(writing.encode(&(page.text + "\n")))
}

fn push_children(pending: &mut Vec<Pending>, tree: &Tree<Go>, id: NodeId) {
    let mark = pending.len();
    let is_fork = tree.children(id).nth(1).is_some();
    pending.extend(tree.children(id).map(if is_fork { Pending::Variation } else { Pending::Node }));
    pending[mark..].reverse();
}

/// The root, unless the variations are games of their own: a path may hold game information once.
fn home_of_information(record: &Record<Go>) -> NodeId {
    let tree = &record.tree;
    let is_information = |name: &str| name != "SZ" && Kind::of(name) == Kind::GameInfo;
    let holds_some = |&id: &NodeId| {
        tree.notes(id).is_some_and(|notes| notes.extra.iter().any(|(name, _)| is_information(name)))
    };
    let holds_all = |&id: &NodeId| {
        record
            .tags
            .iter()
            .all(|(name, _)| !is_information(name) || !tree.extra(id, name).is_empty())
    };
    let on_main_line = || tree.line_from(NodeId::ROOT).filter(holds_some);
    let has_other_games =
        |_: &NodeId| tree.ids().filter(holds_some).count() > on_main_line().count();
    on_main_line().next().filter(holds_all).filter(has_other_games).unwrap_or(NodeId::ROOT)
}

#[derive(Default)]
struct Page {
    text: String,
    line_start: usize,
}

impl Page {
    fn break_line(&mut self) {
        if !self.text.is_empty() {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
    }

    fn open(&mut self) {
        self.break_line();
        self.text.push('(');
    }

    fn add_node(&mut self, properties: &Properties) {
        let follows_root = self.line_start == 0 && self.text.len() > 1;
        if follows_root || self.text.len() - self.line_start >= LINE_BYTES {
            self.break_line();
        }
        self.text.push(';');
        properties.write(&mut self.text);
    }
}
