//! The library's actions that reach beyond its list: opening, rescanning and exporting.

use tui_input::Input;

use super::{App, View};
use crate::library::Listing;
use crate::ui::action::Action;
use crate::ui::event::Effect;
use crate::ui::keymap::Mode;
use crate::ui::pages;
use crate::ui::work::{BulkWrite, ExportOrder};

impl App {
    pub(super) fn act_in_library(&mut self, action: Action) {
        let was_typing = self.list.is_typing;
        match action {
            Action::Leave | Action::Export | Action::AddToShelf
                if self.list.bulk_write.is_some() =>
            {
                self.say(format!(
                    "Records are still being written. {} stops that.",
                    self.cancel_key()
                ))
            }
            Action::Cancel if !was_typing && let Some(write) = &self.list.bulk_write => {
                write.stop()
            }
            Action::Leave => self.effects.push(Effect::Quit),
            Action::Cancel if self.leave_focus() => {}
            Action::Problems => self.page = Some(pages::problems(self.list.index.problems())),
            Action::AddToShelf => self.ask_to_add(),
            Action::Delete => self.ask_to_trash(),
            Action::Rescan => self.rescan(),
            Action::Export => {
                self.prompt = (self.list.export_count() > 0).then(|| (action, Input::default()))
            }
            Action::Open if self.list.entry().is_some() => {
                // A record that could not be read gets another try.
                if self.opened.take_if(|opened| opened.replay.is_err()).is_some() {
                    self.reading = None;
                }
                (self.view, self.list.is_typing) = (View::Opening { from_viewer: false }, false);
            }
            _ => self.list.act(action, self.screen),
        }
        if was_typing && !self.list.is_typing && self.list.history.add(self.list.input.value()) {
            self.effects.push(Effect::Remember(self.list.history.queries().to_vec()));
        }
    }

    pub(super) fn show(&mut self, listing: Listing) {
        let (selected, is_first) = (self.list.entry(), self.list.listing.index.len() == 0);
        self.list.show(listing, self.view != View::Library);
        if self.view == View::Viewer {
            return;
        }
        if is_first && self.list.has_lone_record() {
            (self.view, self.list.is_typing) = (View::Opening { from_viewer: false }, false);
        } else if self.list.entry() != selected {
            self.view = View::Library;
        }
    }

    pub(super) fn rescan(&mut self) {
        if self.list.start_indexing() {
            self.effects.push(Effect::Rescan);
        }
    }

    pub(super) fn export(&mut self, path: &str) {
        let write = BulkWrite::new("exporting", Some(self.list.export_count()));
        self.follow_write(&write, "Exporting");
        let order = ExportOrder { chosen: self.list.to_export(), path: path.to_owned(), write };
        self.effects.push(Effect::Export(Box::new(order)));
    }

    pub(super) fn follow_write(&mut self, write: &BulkWrite, doing: &str) {
        self.list.bulk_write = Some(write.clone());
        self.say(format!("{doing}… {} stops it.", self.cancel_key()));
    }

    pub(super) fn cancel_key(&self) -> String {
        self.keymap.label(Mode::Library, &[Action::Cancel])
    }

    pub(super) fn report(&mut self, title: &str, summary: String, messages: Vec<String>) {
        self.list.bulk_write = None;
        match messages.is_empty() {
            true => self.say(summary),
            false => self.page = Some(pages::report(title, summary, messages)),
        }
    }
}
