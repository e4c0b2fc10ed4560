//! Keeps a copy of unsaved work, and offers the copies that earlier runs left.

use super::App;
use super::questions::Answer;
use super::saving::Saving;
use crate::export::{Draft, Shelf};
use crate::record::{AnyRecord, Landmarks, Place, with_record};
use crate::ui::event::Effect;
use crate::ui::widgets::dialog::{Dialog, Row};
use crate::ui::work::chores::Chore;

impl App {
    pub(super) fn keep_draft(&mut self) {
        let replay = self.replay().filter(|_| self.covers.revision().is_none());
        let revision = self.covers.revision().or(replay.map(|replay| replay.revision()));
        let (revision, place) =
            (revision.filter(|_| self.has_unsaved_work()), replay.map(|replay| replay.place()));
        if std::mem::replace(&mut self.drafted, revision) != revision {
            let draft = |Saving { record, name, original, .. }| {
                let place = place.unwrap_or_else(|| Some(end_of(&record)));
                Box::new(Draft { record, name, original: original.ok(), place })
            };
            self.effects
                .push(Effect::KeepDraft(revision.and_then(|_| self.open_work()).map(draft)));
        }
    }

    pub(super) fn offer_recovery(&mut self) {
        self.dialog = self.abandoned.last().map(|(draft, _)| {
            let rows = vec![
                Row::new(
                    Answer::Recover,
                    "Recover it",
                    Shelf::name_for(draft.record.header(), &draft.name),
                )
                .key('r'),
                Row::new(Answer::Close, "Ask me next time", "").key('n'),
                Row::new(Answer::Confirm(Answer::DiscardCopy.into()), "Discard it…", "").key('d'),
            ];
            Dialog::new("kifu was cut off with unsaved work", rows)
        });
    }

    /// Any other copies wait for the next start.
    pub(super) fn recover(&mut self) {
        let Some((draft, claim)) = std::mem::take(&mut self.abandoned).pop() else { return };
        self.effects.push(Effect::Adopt(claim));
        self.dialog = None;
        self.view_record(draft.record, &draft.name, "recovered");
        self.saved_as = draft.original;
        if let Some(replay) = self.replay_mut() {
            replay.set_saved(false);
            if let Some(place) = draft.place {
                replay.go_to_place(place);
            }
        }
    }

    pub(super) fn discard_copy(&mut self) {
        if let Some((_, claim)) = self.abandoned.pop() {
            self.start(Chore::DiscardCopy(claim));
        }
        self.offer_recovery();
    }
}

fn end_of(record: &AnyRecord) -> Place {
    with_record!(record, record => Landmarks::of(record).place(record.node_after(usize::MAX)))
}
