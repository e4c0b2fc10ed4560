//! Pasted text: records are shown, and other text is typed. It never runs as commands.

use std::sync::Arc;

use encoding_rs::UTF_8;
use tui_input::InputRequest;

use super::keys::Gesture;
use super::{App, View};
use crate::format::{Format, Location, Snippet};
use crate::library::Entry;
use crate::record::{AnyRecord, Fault};
use crate::source::{Origin, Source};
use crate::text;
use crate::ui::cover::Next;
use crate::ui::event::Opened;
use crate::ui::keymap::Mode;
use crate::ui::viewer;
use crate::ui::widgets::entry;

const LONGEST_LINE: usize = 1000;
pub const PASTED: &str = "Pasted text";

/// The records that the viewer shows in place of the library's.
pub struct Pasted {
    snippet: Snippet,
    current: usize,
    /// Where they came from, in a word.
    kind: &'static str,
    /// Whether leaving goes back to the record that was open.
    covers_record: bool,
}

impl Pasted {
    pub fn place(&self) -> String {
        match self.snippet.record_count() {
            ..2 => self.kind.to_owned(),
            all => format!("{} {} of {all}", self.kind, self.current + 1),
        }
    }

    fn open(&self) -> Result<Opened, Fault> {
        let (record, location) = self.snippet.read(self.current)?;
        Ok(fileless(record, PASTED, self.current + 1, location))
    }
}

fn fileless(record: AnyRecord, name: &str, ordinal: usize, location: Location) -> Opened {
    let mut origin = Origin::default();
    origin.path = name.into();
    let entry = Entry { source: Arc::new(Source::from(Arc::new(origin))), ordinal, location };
    Opened { entry, replay: Ok(viewer::open(record)) }
}

impl App {
    pub(super) fn paste(&mut self, text: String) {
        (self.count, self.list.notice) = (None, None);
        if self.is_covered() && self.mode().takes_moves() {
            return self.in_cover(|cover, stage| {
                entry::keys_of(&text).into_iter().for_each(|key| cover.type_key(key, stage));
                Next::Stay
            });
        }
        if let (Mode::Moving | Mode::Writing, Some((replay, stage))) = (self.mode(), self.staged())
        {
            return replay.paste(&text, stage);
        }
        if self.dialog.is_some() && !self.is_adding() {
            return self.type_in(&text);
        }
        match Snippet::new(text) {
            Ok(snippet) if snippet.record_count() == 0 => self.type_in(snippet.text()),
            Ok(snippet) if self.is_adding() => self.shelve_pasted(&snippet),
            Ok(snippet) if self.asks_before(Gesture::Paste(snippet.text().to_owned())) => {}
            Ok(snippet) => {
                let pasted = self.cover(snippet, "pasted");
                match pasted.open() {
                    Ok(opened) => self.view_pasted(pasted, opened),
                    Err(fault) => self.refuse_paste(&fault),
                }
            }
            Err(fault) => self.refuse_paste(&fault),
        }
    }

    /// Opens a record that is in no file. `kind` stands where its place in the library would.
    pub(super) fn view_record(&mut self, record: AnyRecord, name: &str, kind: &'static str) {
        let format = Format::standard(record.header().game);
        let location = Location { format, encoding: UTF_8, offset: 0, length: 0 };
        self.covers.waiting.append(&mut self.covers.open);
        self.view_pasted(self.cover(Snippet::default(), kind), fileless(record, name, 1, location));
    }

    fn cover(&self, snippet: Snippet, kind: &'static str) -> Pasted {
        let covers_record = match &self.pasted {
            Some(earlier) => earlier.covers_record,
            None => self.view != View::Library,
        };
        Pasted { snippet, current: 0, kind, covers_record }
    }

    fn type_in(&mut self, text: &str) {
        self.list.is_typing |= self.mode() == Mode::Library;
        if let Some(dialog) = &mut self.dialog {
            dialog.start_typing();
        }
        if self.mode() != Mode::Typing {
            return self.say("The pasted text is neither a record nor a position.");
        }
        for c in text::fit(text.trim(), LONGEST_LINE, "").chars() {
            self.input().handle(InputRequest::InsertChar(c));
        }
    }

    fn view_pasted(&mut self, pasted: Pasted, opened: Opened) {
        (self.page, self.prompt, self.palette) = (None, None, None);
        self.covers.open.clear();
        self.autoplay.stop();
        (self.pasted, self.list.is_typing) = (Some(pasted), false);
        self.accept(opened);
        self.enter_viewer();
    }

    pub(super) fn refuse_paste(&mut self, fault: &Fault) {
        self.warn(format!("The pasted record cannot be read: {}", fault.message));
    }

    /// Says whether there was another record in that direction.
    pub(super) fn turn_pasted(&mut self, steps: isize) -> bool {
        let Some(pasted) = &mut self.pasted else { return false };
        let last = pasted.snippet.record_count().saturating_sub(1);
        let wanted = pasted.current.saturating_add_signed(steps).min(last);
        if std::mem::replace(&mut pasted.current, wanted) == wanted {
            return false;
        }
        match pasted.open() {
            Ok(opened) => {
                self.accept(opened);
                self.enter_viewer();
            }
            Err(fault) => self.refuse_paste(&fault),
        }
        true
    }

    pub(super) fn leave_pasted(&mut self) {
        let covers_record = self.pasted.take().is_some_and(|pasted| pasted.covers_record);
        self.view =
            if covers_record { View::Opening { from_viewer: false } } else { View::Library };
        self.opened = None;
        self.covers.open = std::mem::take(&mut self.covers.waiting);
        self.quit_from_home();
    }
}
