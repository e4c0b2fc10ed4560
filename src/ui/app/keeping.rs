//! The user's own records: starring them, and adding to the shelf and deleting from it.

use super::App;
use super::paste::PASTED;
use super::questions::Answer;
use crate::export::Shelf;
use crate::format::Snippet;
use crate::home;
use crate::text::count;
use crate::ui::event::Effect;
use crate::ui::widgets::dialog::{Dialog, Row};
use crate::ui::work::BulkWrite;
use crate::ui::work::chores::{Chore, Done};

const ADDING: &str = "Add to my shelf";

fn adding() -> BulkWrite {
    BulkWrite::new("adding", None)
}

impl App {
    /// Input waits for a chore, but for adding, which may take long.
    pub(super) fn start(&mut self, chore: Chore) {
        match &chore {
            Chore::Add(.., write) | Chore::AddFrom(.., write) => {
                self.dialog = None;
                self.follow_write(write, "Adding");
            }
            _ => self.is_busy = true,
        }
        self.effects.push(Effect::Chore(Box::new(chore)));
    }

    pub(super) fn finish(&mut self, done: Done) {
        self.is_busy &= matches!(done, Done::Added(_));
        match done {
            Done::Saved(saved) => self.report_saved(saved),
            Done::Added(added) => {
                self.rescan_after_change();
                self.report("Shelf", added.summary(), added.messages);
            }
            Done::Trashed => {
                self.dialog = None;
                self.rescan_after_change();
                self.say("Moved to the trash.");
            }
            Done::Starred(stars) => self.list.starred.set(stars),
            Done::Noted(progress, fault) => {
                self.progress = progress;
                if let Some(why) = fault {
                    self.warn(why);
                }
            }
            Done::Discarded => {}
            Done::Failed(why) => self.warn(why),
        }
    }

    /// Even a scan that is under way may have passed the file.
    pub(super) fn rescan_after_change(&mut self) {
        self.list.expect_change();
        self.effects.push(Effect::Rescan);
    }

    pub(super) fn is_starred(&self) -> bool {
        self.replay()
            .is_some_and(|replay| self.list.starred.stars().contains(replay.star().identity))
    }

    pub(super) fn toggle_star(&mut self) {
        match self.shown_replay().map(|replay| replay.star().clone()) {
            Some(star) => {
                self.start(Chore::Star(self.list.starred.stars().clone(), star, !self.is_starred()))
            }
            None => self.say("There is no record to star."),
        }
    }

    fn shelf(&self) -> Result<Shelf, String> {
        self.shelf.clone().ok_or_else(|| "There is no home folder to keep a shelf in.".to_owned())
    }

    pub(super) fn ask_to_add(&mut self) {
        let label = "The selected record";
        let selected = match self.shown_replay().zip(self.list.entry()) {
            Some((_, entry)) => Row::new(Answer::AddSelected, label, entry.source.file_name()),
            None => Row::impossible(label, "there is none"),
        };
        let rows = vec![
            Row::new(Answer::AddFrom, "A file or a URL…", "or a folder, or an archive")
                .asking("")
                .key('f'),
            selected.key('s'),
            Row::impossible("Pasted records", "paste them now"),
        ];
        self.dialog = Some(Dialog::new(ADDING, rows));
    }

    pub(super) fn is_adding(&self) -> bool {
        self.dialog.as_ref().is_some_and(|dialog| dialog.title == ADDING)
    }

    pub(super) fn add_from(&mut self, path: &str) -> Result<(), String> {
        if matches!(path, "" | "-") {
            return Err("Name a file, a folder or a URL.".to_owned());
        }
        self.start(Chore::AddFrom(self.shelf()?, home::expanded(path), adding()));
        Ok(())
    }

    pub(super) fn add_selected(&mut self) -> Result<(), String> {
        let work = self.open_work().ok_or("There is no record to add.")?;
        self.start(Chore::Add(self.shelf()?, vec![work.record], work.name, adding()));
        Ok(())
    }

    pub(super) fn shelve_pasted(&mut self, snippet: &Snippet) {
        let records = (0..snippet.record_count()).map(|index| Ok(snippet.read(index)?.0));
        match (self.shelf(), records.collect()) {
            (Ok(shelf), Ok(records)) => {
                self.start(Chore::Add(shelf, records, PASTED.to_owned(), adding()))
            }
            (Err(why), _) => self.warn(why),
            (_, Err(fault)) => self.refuse_paste(&fault),
        }
    }

    pub(super) fn ask_to_trash(&mut self) {
        let Some(entry) = self.list.entry() else { return };
        let path = entry.source.origin.path.clone();
        if !self.shelf().is_ok_and(|shelf| shelf.holds(&path)) {
            return self.say("Only records on your shelf can be deleted.");
        }
        let index = &self.list.index;
        let records = (0..index.len() as u32)
            .filter(|&row| index.row(row).source().origin.path == path)
            .count();
        let name = path.file_name().unwrap_or_default().display().to_string();
        let rows = vec![
            Row::new(Answer::Close, "No, keep it", "").key('n'),
            Row::new(Answer::Trash(path), "Yes, to the trash", name).key('y'),
        ];
        let dialog = self.dialog.insert(Dialog::new("Delete this file?", rows));
        dialog.warning = (records > 1)
            .then(|| format!("It holds {}, and all of them go.", count(records, "record")));
    }
}
