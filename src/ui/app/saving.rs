//! Saving a record, and the question that stands between unsaved work and its loss.

use std::path::Path;

use super::covers::GAME;
use super::keys::Gesture;
use super::questions::Answer;
use super::{App, View};
use crate::export::{Original, SaveTo, Saved, Shelf, Target};
use crate::home;
use crate::record::AnyRecord;
use crate::ui::action::Action;
use crate::ui::widgets::dialog::{Dialog, Row};
use crate::ui::work::chores::Chore;

/// A record that the user is being asked about.
pub struct Saving {
    pub record: AnyRecord,
    /// For a record with neither players nor a title.
    pub name: String,
    /// Where it can be saved over, or why nowhere.
    pub original: Result<Original, String>,
    /// Whether it is the one on the screen.
    pub is_open: bool,
    /// What the user was about to do, which follows the saving or discarding.
    pub then: Option<Gesture>,
}

impl Saving {
    pub fn before(self, gesture: Gesture) -> Self {
        Self { then: Some(gesture), ..self }
    }
}

impl App {
    /// The game in play, or else the viewer's record. A game starts only over a saved record.
    pub(super) fn open_work(&self) -> Option<Saving> {
        if let Some(record) = self.covers.open.last().and_then(|cover| cover.record()) {
            let original = self.covers.saved.1.clone().ok_or_else(|| "it has none yet".to_owned());
            let name = GAME.to_owned();
            return Some(Saving { record, name, original, is_open: true, then: None });
        }
        let (entry, record) = (&self.opened.as_ref()?.entry, self.replay()?.to_save());
        let original = self.saved_as.clone().map_or_else(|| Original::of(entry, &record), Ok);
        let name = entry.source.file_name().into_owned();
        Some(Saving { record, name, original, is_open: true, then: None })
    }

    pub(super) fn has_unsaved_work(&self) -> bool {
        self.covers.has_unsaved_game()
            || (self.view == View::Viewer && self.replay().is_some_and(|replay| !replay.is_saved()))
    }

    pub(super) fn offer_to_save(&mut self) {
        if let Some(work) = self.open_work() {
            self.ask_to_save(work);
        }
    }

    /// Says whether the gesture would lose work, and so has to wait for an answer.
    pub(super) fn asks_before(&mut self, gesture: Gesture) -> bool {
        let Some(work) = self.has_unsaved_work().then(|| self.open_work()).flatten() else {
            return false;
        };
        self.ask_to_save(work.before(gesture));
        true
    }

    /// Asked twice, it quits and leaves the recovery copy.
    pub(super) fn may_quit(&mut self) -> bool {
        let then = self.saving.as_ref().and_then(|saving| saving.then.as_ref());
        self.is_busy
            || matches!(then, Some(Gesture::Command(Action::Quit)))
            || !self.asks_before(Gesture::Command(Action::Quit))
    }

    pub(super) fn ask_to_save(&mut self, saving: Saving) {
        let header = saving.record.header();
        let file = format!(
            "{}.{}",
            Shelf::name_for(header, &saving.name),
            Target::standard(header.game).extension()
        );
        let shelf = match &self.shelf {
            Some(shelf) => {
                Row::new(Answer::Save(SaveTo::Shelf(shelf.clone())), "To my shelf", &file)
            }
            None => Row::impossible("To my shelf", "there is no home folder"),
        };
        let over = match &saving.original {
            Ok(original) => Row::new(
                Answer::Save(SaveTo::Over(original.clone())),
                "Over its file",
                shortened(&original.path),
            ),
            Err(why) => Row::impossible("Over its file", why),
        };
        let new = Row::new(Answer::SaveAs, "As a new file…", "its extension chooses the format")
            .asking(file);
        let mut rows = vec![shelf.key('s'), over.key('o'), new.key('n')];
        let (question, discard) = match self.covers.revision() {
            Some(_) => ("Save the game?", "Discard it…"),
            None => ("Save your changes?", "Discard the changes…"),
        };
        let discard = Row::new(Answer::Confirm(Answer::Discard.into()), discard, "").key('d');
        rows.extend(saving.then.is_some().then_some(discard));
        let mut dialog = Dialog::new(if saving.then.is_some() { question } else { "Save" }, rows);
        // Enter alone never changes a file that is not the user's own.
        let is_own = |original: &Original| {
            self.shelf.as_ref().is_some_and(|shelf| shelf.holds(&original.path))
        };
        dialog.selected = usize::from(saving.original.as_ref().is_ok_and(is_own));
        (self.page, self.prompt, self.palette) = (None, None, None);
        (self.dialog, self.saving) = (Some(dialog), Some(saving));
    }

    pub(super) fn save(&mut self, to: SaveTo) {
        if let Some(Saving { record, name, .. }) = &self.saving {
            self.start(Chore::Save(record.clone(), name.clone(), to));
        }
    }

    pub(super) fn save_as(&mut self, path: &str) -> Result<(), String> {
        if path.is_empty() {
            return Err("Name a file.".to_owned());
        }
        self.save(SaveTo::NewFile(home::expanded(path)));
        Ok(())
    }

    pub(super) fn discard(&mut self) {
        if let Some(revision) = self.covers.revision() {
            self.covers.saved.0 = revision;
        } else if self.saving.as_ref().is_some_and(|saving| saving.is_open)
            && let Some(replay) = self.replay_mut()
        {
            replay.discard();
        }
        self.go_on();
    }

    pub(super) fn report_saved(&mut self, Saved { original, is_whole, caution }: Saved) {
        self.rescan_after_change();
        let place = match self.shelf.as_ref().filter(|shelf| shelf.holds(&original.path)) {
            Some(_) => format!(
                "to your shelf as {}",
                original.path.file_name().unwrap_or_default().display()
            ),
            None => format!("as {}", shortened(&original.path)),
        };
        let lost = if original.losses.is_empty() {
            String::new()
        } else {
            format!(", without {}", original.losses.join(", "))
        };
        let caution = caution.map(|caution| format!(" {caution}.")).unwrap_or_default();
        let notice = format!("Saved {place}{lost}.{caution}");
        if !is_whole {
            return self.warn(notice);
        }
        if let Some(revision) = self.covers.revision() {
            self.covers.saved = (revision, Some(original));
        } else if self.saving.as_ref().is_some_and(|saving| saving.is_open) {
            self.saved_as = Some(original);
            self.mark_saved();
        }
        self.say(notice);
        self.go_on();
    }

    /// A record's moves and players are its identity, so a star has to follow their change.
    fn mark_saved(&mut self) {
        let was_starred = self.is_starred();
        if let Some(replay) = self.replay_mut() {
            replay.set_saved(true);
        }
        if was_starred && !self.is_starred() {
            self.toggle_star();
        }
    }

    fn go_on(&mut self) {
        self.dialog = None;
        if let Some(then) = self.saving.take().and_then(|saving| saving.then) {
            self.held.push_front(then);
        }
    }
}

/// From the working folder, if it lies there.
fn shortened(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}
