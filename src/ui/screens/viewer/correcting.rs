//! Corrects a slip in the moves, and keeps the rest of the game.

use super::{Browsable, Viewer};
use crate::record::{Corrected, Correction, NodeId, Step};
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row};

/// A move that is wrong, or before which one is missing.
#[derive(Clone, Copy)]
pub struct Slip {
    pub node: NodeId,
    is_omission: bool,
}

impl Slip {
    pub fn correction<M>(self, mv: M) -> Correction<M> {
        if self.is_omission { Correction::Insert(mv) } else { Correction::Replace(mv) }
    }
}

impl<G: Browsable> Viewer<G> {
    pub(super) fn ask_to_correct(&self, cx: &Context) -> Transition {
        let (tree, node) = (&self.record.tree, self.cursor.node());
        if !matches!(tree.step(node), Step::Move(_) | Step::Unread(_)) {
            return Transition::say("Go to the move that is to be corrected.");
        }
        let name = self.name_of(node, cx.viewport());
        let entering = |label: &str, title: String, is_omission| {
            let slip = Slip { node, is_omission };
            match tree.parent(node).filter(|&parent| tree.last_playable(parent) == parent) {
                None => Row::impossible(label, "correct the earlier move first"),
                Some(_) => Row::new(label, "", move |_, _| {
                    let title = title.clone();
                    Transition::Close.then(Transition::on(move |it: &mut Self, cx| {
                        it.start_correcting(slip, title, cx)
                    }))
                }),
            }
        };
        let remove = move |_: &str, _: &mut Context| {
            Transition::Close.then(Transition::on(move |it: &mut Self, _| {
                it.correct(node, Correction::Remove, None)
            }))
        };
        let rows = vec![
            entering("Replace it", format!("In place of {name}"), false).key('r'),
            entering("Insert a move before it", format!("Before {name}"), true).key('i'),
            Row::new("Remove it", "", remove).key('d'),
        ];
        Transition::open(Dialog::new(&format!("Correct {name}, and keep the later moves"), rows))
    }

    pub(super) fn name_of(&self, node: NodeId, view: Viewport) -> String {
        self.caption(&mut self.cursor.clone(), node, view).in_text(true).concat()
    }

    fn start_correcting(&mut self, slip: Slip, title: String, cx: &Context) -> Transition {
        self.go_to(self.record.tree.parent(slip.node).unwrap_or(slip.node));
        self.start_moving(cx.viewport());
        self.slip = Some(slip);
        self.entry.iter_mut().for_each(|entry| entry.title = Some(title.clone()));
        Transition::Stay
    }

    /// It goes to the first later move that no longer fits, if there is one.
    pub(super) fn correct(
        &mut self,
        node: NodeId,
        correction: Correction<G::Move>,
        glyph: Option<u8>,
    ) -> Transition {
        let mut fits = true;
        self.entry = None;
        self.edit(|record| {
            let Corrected { node, misfit } = record.correct(node, correction);
            glyph.into_iter().for_each(|glyph| record.tree.notes_mut(node).set_glyph(glyph, true));
            fits = misfit.is_none();
            misfit.unwrap_or(node)
        });
        match self.warnings.get(&self.cursor.node()).filter(|_| !fits) {
            Some(why) => Transition::Say(format!("This no longer fits: {why}.")),
            None => Transition::say("Corrected, and every later move fits."),
        }
    }
}
