//! Changes the record, and undoes the changes.

use super::{Browsable, Viewer};
use crate::game::Game;
use crate::home::{Draft, Star};
use crate::record::{NodeId, Patch, Record, Step};
use crate::source::Original;
use crate::text::count;
use crate::ui::prelude::*;
use crate::ui::screen::Document;

/// What leads to another state of the record, and the user's place in that.
pub struct Snapshot<G: Game> {
    patch: Patch<G>,
    node: NodeId,
    is_mirrored: bool,
}

impl<G: Browsable> Document for Viewer<G> {
    /// It is 0 for the record as it was read.
    fn revision(&self) -> u64 {
        self.history.revision()
    }

    fn is_saved(&self) -> bool {
        self.history.is_saved()
    }

    /// The record as it was played, however the board is turned.
    fn draft(&self) -> Draft {
        let mut record = self.record.clone();
        if self.is_mirrored {
            record.mirror();
        }
        let (record, name) = (G::to_any(record), self.origin.source.file_name().into_owned());
        let original = self.saved_as.clone().or_else(|| Original::of(&self.origin, &record).ok());
        Draft { record, name, original, place: self.current_place() }
    }

    fn why_no_file(&self) -> String {
        let refusal = Original::of(&self.origin, &G::to_any(self.record.clone())).err();
        refusal.map(|fault| fault.message).unwrap_or_default()
    }

    /// A record's moves and players are its identity, so a star has to follow their change.
    fn mark_saved(&mut self, original: Original, cx: &mut Context) {
        let was_starred = cx.stars.contains(self.star.identity);
        self.saved_as = Some(original);
        self.settle();
        if was_starred && !cx.stars.contains(self.star.identity) {
            _ = cx.toggle_star(self.star.clone());
        }
    }

    fn discard(&mut self) {
        (self.entry, self.writing, self.pointer) = (None, None, None);
        while !self.is_saved() && self.retrace(Action::Undo) {}
        self.settle();
    }
}

impl<G: Browsable> Viewer<G> {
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

    /// Takes the record as it is now for the one that is saved.
    fn settle(&mut self) {
        self.history.set_saved(true);
        self.star = Star::new(self.hashes.identity(&self.record), &self.record.header);
    }

    /// Keeps what undoes a change that was made at the cursor.
    pub(super) fn remember(&mut self, patch: Patch<G>) {
        let (node, is_mirrored) = (self.cursor.node(), self.is_mirrored);
        self.history.push(Snapshot { patch, node, is_mirrored });
    }

    /// `change` returns the node to go to.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Record<G>) -> NodeId) {
        let before = self.record.clone();
        let node = change(&mut self.record);
        self.remember(self.record.patch_to(before));
        self.follow_change(node);
    }

    /// A move that the record has already is followed.
    pub(super) fn play(&mut self, mv: G::Move, glyph: Option<u8>) {
        let here = self.cursor.node();
        match (self.record.tree.child_with(here, mv), glyph) {
            (Some(known), None) => self.go_to(known),
            (known, _) => self.edit(|Record { tree, .. }| {
                let node = known.unwrap_or_else(|| tree.add(here, Step::Move(mv)));
                glyph.into_iter().for_each(|glyph| tree.notes_mut(node).set_glyph(glyph, true));
                node
            }),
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
        let (parent, undoing) = self.record.cut(here);
        self.remember(undoing);
        self.follow_change(parent);
        match before - self.record.tree.move_count() {
            0 => "Deleted.".to_owned(),
            moves => format!("Deleted {}.", count(moves, "move")),
        }
    }

    /// Undoes or redoes, and says whether there was anything to.
    fn retrace(&mut self, action: Action) -> bool {
        let (mut node, is_mirrored) = (self.cursor.node(), self.is_mirrored);
        let swap = |other: Snapshot<G>| {
            // A patch fits the record as it was turned then.
            let turn = |record: &mut Record<G>| other.is_mirrored != is_mirrored && record.mirror();
            turn(&mut self.record);
            let patch = self.record.patch(other.patch);
            turn(&mut self.record);
            Snapshot { patch, node: std::mem::replace(&mut node, other.node), ..other }
        };
        let is_done =
            if action == Action::Undo { self.history.undo(swap) } else { self.history.redo(swap) };
        if is_done {
            self.follow_change(node);
        }
        is_done
    }
}
