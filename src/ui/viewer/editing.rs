//! Changes the record, and undoes the changes.

use super::Viewer;
use crate::board::Draw;
use crate::format::Tagged;
use crate::game::Game;
use crate::home::Star;
use crate::record::{AnyRecord, NodeId, Record, Step};
use crate::text::count;
use crate::ui::action::Action;

/// A state of the record, and the user's place in it.
pub struct Snapshot<G: Game> {
    record: Record<G>,
    node: NodeId,
    is_mirrored: bool,
}

/// The record as something that can be changed and saved.
pub trait Edited {
    /// An empty value removes the tag.
    fn set_tag(&mut self, name: &str, value: &str);
    /// It differs for every state of the record, and is 0 for the one that was read.
    fn revision(&self) -> u64;
    fn is_saved(&self) -> bool;
    fn set_saved(&mut self, is_saved: bool);
    /// Undoes what has not been saved.
    fn discard(&mut self);
    /// The record, however the board is turned.
    fn to_save(&self) -> AnyRecord;
    fn star(&self) -> &Star;
}

/// A rank or the like stays among the tags, where it can be found and changed again.
pub fn retag<G: Tagged>(record: &mut Record<G>, name: &str, value: &str) {
    let is_own_name = record.tags.first(name).is_some();
    record.set_tag(name, value);
    if value.is_empty() {
        record.tags.retain(|other| other != name);
    } else if is_own_name && record.tags.first(name).is_none() {
        record.tags.push(name, value);
    }
}

impl<G: Draw> Edited for Viewer<G> {
    fn set_tag(&mut self, name: &str, value: &str) {
        let (node, set_tag) = (self.cursor.node(), self.set_tag);
        self.edit(|record| {
            set_tag(record, name, value);
            node
        });
    }

    fn is_saved(&self) -> bool {
        self.history.is_saved()
    }

    fn revision(&self) -> u64 {
        self.history.revision()
    }

    fn set_saved(&mut self, is_saved: bool) {
        self.history.set_saved(is_saved);
        self.star = Star::new(self.landmarks.identity(&self.record), &self.record.header);
    }

    fn discard(&mut self) {
        (self.entry, self.writing) = (None, None);
        while !self.is_saved() && self.retrace(Action::Undo) {}
        self.set_saved(true);
    }

    fn to_save(&self) -> AnyRecord {
        let mut record = self.record.clone();
        if self.is_mirrored {
            record.mirror();
        }
        (self.to_any)(record)
    }

    fn star(&self) -> &Star {
        &self.star
    }
}

impl<G: Draw> Viewer<G> {
    /// Returns what there is to say, or `None` if the action changes no record.
    pub(super) fn change(&mut self, action: Action) -> Option<String> {
        Some(match action {
            Action::Promote => self.promote().to_owned(),
            Action::Delete => self.delete(),
            Action::Undo => {
                (if self.retrace(action) { "Undone." } else { "Nothing to undo." }).to_owned()
            }
            Action::Redo => {
                (if self.retrace(action) { "Redone." } else { "Nothing to redo." }).to_owned()
            }
            _ => return None,
        })
    }

    /// Keeps the record as it is now, for undoing.
    pub(super) fn remember(&mut self) {
        let (record, node) = (self.record.clone(), self.cursor.node());
        let nodes = record.tree.node_count();
        self.history.push(Snapshot { record, node, is_mirrored: self.is_mirrored }, nodes);
    }

    /// `change` returns the node to go to.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Record<G>) -> NodeId) {
        self.remember();
        let node = change(&mut self.record);
        self.survey(node);
    }

    /// A move that the record has already is followed.
    pub(super) fn play(&mut self, mv: G::Move) {
        let here = self.cursor.node();
        match self.record.tree.child_with(here, mv) {
            Some(known) => self.go_to(known),
            None => self.edit(|record| record.tree.add(here, Step::Move(mv))),
        }
    }

    fn promote(&mut self) -> &'static str {
        let here = self.cursor.node();
        let Some(first) = self.record.tree.variation_of(here) else {
            return "This is the main line.";
        };
        self.edit(|record| {
            record.tree.promote(first);
            here
        });
        if self.is_in_variation() { "Promoted by one level." } else { "This is now the main line." }
    }

    fn delete(&mut self) -> String {
        let (here, before) = (self.cursor.node(), self.record.tree.move_count());
        if here == NodeId::ROOT {
            return "The start cannot be deleted.".to_owned();
        }
        self.edit(|record| record.cut(here));
        match before - self.record.tree.move_count() {
            0 => "Deleted.".to_owned(),
            moves => format!("Deleted {}.", count(moves, "move")),
        }
    }

    /// Undoes or redoes, and says whether there was anything to.
    fn retrace(&mut self, action: Action) -> bool {
        let (mut node, is_mirrored) = (self.cursor.node(), self.is_mirrored);
        let swap = |mut other: Snapshot<G>| {
            if other.is_mirrored != is_mirrored {
                other.record.mirror();
            }
            let record = std::mem::replace(&mut self.record, other.record);
            Snapshot { record, node: std::mem::replace(&mut node, other.node), is_mirrored }
        };
        let is_done =
            if action == Action::Undo { self.history.undo(swap) } else { self.history.redo(swap) };
        if is_done {
            self.survey(node);
        }
        is_done
    }
}
