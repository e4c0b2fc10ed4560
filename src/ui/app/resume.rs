//! Reopens a record where it was left.

use super::{App, View};
use crate::ui::action::Action;
use crate::ui::event::Effect;
use crate::ui::keymap::Mode;

impl App {
    /// Autoplay shows each record from its start.
    pub(super) fn enter_viewer(&mut self) {
        self.view = View::Viewer;
        self.autoplay.wait_afresh();
        let key = self.keymap.label(Mode::Viewer, &[Action::First]);
        let Some(replay) = self.opened.as_mut().and_then(|opened| opened.replay.as_mut().ok())
        else {
            return;
        };
        let place =
            self.places.get(&replay.identity().game_id).filter(|_| !self.autoplay.is_playing());
        let sought = self.list.sought().filter(|_| self.pasted.is_none());
        if let Some(node) = sought.and_then(|sought| replay.find(sought)) {
            replay.visit(node);
        } else if place.is_some_and(|&place| replay.go_to_place(place)) {
            replay.notify(&format!("Resumed where you left it. {key} goes to the start."));
        }
        self.place = replay.place();
    }

    /// Only moving changes what is kept, so a look at a copy that lacks a variation loses nothing.
    pub(super) fn keep_place(&mut self) {
        let Some(replay) =
            self.replay().filter(|replay| self.view == View::Viewer && replay.is_saved())
        else {
            return;
        };
        let (record, place) = (replay.identity().game_id, replay.place());
        if std::mem::replace(&mut self.place, place) != place {
            self.places.swap_remove(&record);
            self.places.extend(place.map(|place| (record, place)));
            self.effects.push(Effect::KeepPlace(record, place));
        }
    }
}
