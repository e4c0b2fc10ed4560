//! The browser's state, and how each event changes it. Slow work and the terminal are asked
//! for through effects, so all of this runs in a test.

mod autoplay;
mod clipboard;
mod count;
mod covers;
mod draw;
mod keeping;
mod keys;
mod library;
mod mouse;
mod paste;
mod practising;
mod questions;
mod recovering;
mod resume;
mod saving;
mod surveys;
mod tags;
mod viewing;

use std::collections::VecDeque;
use std::sync::Arc;

use autoplay::Autoplay;
use covers::Covers;
use keys::Gesture;
use paste::Pasted;
use questions::Answer;
use ratatui::layout::Rect;
use saving::Saving;
use surveys::Surveys;
use tui_input::Input;

use super::action::Action;
use super::choices::Choices;
use super::event::{Effect, Event, Opened, Reading};
use super::keymap::{Keymap, Mode};
use super::list::List;
use super::practice::Terms;
use super::settings::Settings;
use super::stage::Stage;
use super::viewer::Replay;
use super::widgets::dialog::Dialog;
use super::widgets::page::Page;
use super::widgets::palette::Palette;
use super::work::errand::Errands;
use crate::board::{Look, Themes};
use crate::engine::Programs;
use crate::engine::Startup;
use crate::export::{Claim, Draft, Original, Shelf};
use crate::home::{Places, Progress, Stars};
use crate::library::{Entry, Index, Request};
use crate::record::Place;

/// What kifu has kept for the user.
pub struct Belongings {
    pub places: Places,
    pub stars: Stars,
    pub progress: Progress,
    pub shelf: Option<Shelf>,
    /// The unsaved work of earlier runs, the newest last.
    pub abandoned: Vec<(Draft, Claim)>,
    /// What could not be read of all this.
    pub trouble: Option<String>,
}

pub struct App {
    look: Look,
    themes: Themes,
    keymap: Keymap,
    choices: Choices,
    screen: Rect,
    list: List,
    view: View,
    /// The record last read. The library previews it and the viewer shows it.
    opened: Option<Opened>,
    pasted: Option<Pasted>,
    /// How far the unpacking of the selected record has come, when that is slow.
    unpacked: Option<f64>,
    covers: Covers,
    surveys: Surveys,
    errands: Errands,
    engines: Programs,
    /// Those of the last game.
    terms: Option<Terms>,
    progress: Progress,
    page: Option<Page>,
    palette: Option<Palette>,
    dialog: Option<Dialog<Answer>>,
    /// The action that asked for a line, and what has been typed.
    prompt: Option<(Action, Input)>,
    /// The number typed so far before a key.
    count: Option<usize>,
    autoplay: Autoplay,
    places: Places,
    /// Where the viewer was after the last event.
    place: Option<Place>,
    /// Whether input waits for a chore.
    is_busy: bool,
    shelf: Option<Shelf>,
    saving: Option<Saving>,
    /// Where the open record was last saved.
    saved_as: Option<Original>,
    /// The revision that the recovery copy holds.
    drafted: Option<u64>,
    abandoned: Vec<(Draft, Claim)>,
    /// What must wait for a search or a record, so that typing ahead does what it would slowly.
    held: VecDeque<Gesture>,
    /// The work last asked for.
    searching: (Arc<Index>, Request),
    reading: Option<Entry>,
    effects: Vec<Effect>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    Library,
    /// The viewer waits for the selected record. Until then the screen stays as it was.
    Opening {
        from_viewer: bool,
    },
    Viewer,
}

impl App {
    pub fn new(settings: Settings, screen: Rect, mut list: List, belongings: Belongings) -> Self {
        let Settings { look, themes, keymap, notations, engines, .. } = settings;
        let Belongings { places, stars, progress, shelf, abandoned, trouble } = belongings;
        list.starred.set(stars);
        list.notice = trouble.or(list.notice);
        list.is_shelf = shelf.as_ref().is_some_and(|shelf| shelf.folder == list.root);
        let mut app = Self {
            look,
            themes,
            keymap,
            choices: Choices { notations, ..Choices::default() },
            screen,
            list,
            view: View::Library,
            opened: None,
            pasted: None,
            unpacked: None,
            covers: Covers::default(),
            surveys: Surveys::default(),
            errands: Errands::default(),
            engines,
            terms: None,
            progress,
            page: None,
            palette: None,
            dialog: None,
            prompt: None,
            count: None,
            autoplay: Autoplay::default(),
            places,
            place: None,
            is_busy: false,
            shelf,
            saving: None,
            saved_as: None,
            drafted: None,
            abandoned,
            held: VecDeque::new(),
            searching: Default::default(),
            reading: None,
            effects: Vec::new(),
        };
        app.offer_recovery();
        app
    }

    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Key(key) => self.receive(key),
            Event::Paste(text) => self.held.push_back(Gesture::Paste(text)),
            Event::Mouse(mouse, at) => self.held.push_back(Gesture::Mouse(mouse, at)),
            Event::Resize(screen) => {
                self.screen = screen;
                self.effects.push(Effect::Redraw);
            }
            Event::Continued => self.effects.push(Effect::TakeTerminal),
            Event::InputFailed(error) => self.effects.push(Effect::Fail(error)),
            Event::Stirred => {}
            Event::Due => self.play_on(),
            Event::Indexed(index, progress) => {
                (self.list.index, self.list.progress) = (index, progress)
            }
            Event::Searched(listing) => self.show(listing),
            Event::Counted(counted) => self.take_counts(*counted),
            Event::MovesFailed(fault) => self.list.moves_fault = Some(fault),
            Event::Unpacking(entry, share) => {
                self.unpacked = Some(share).filter(|_| self.reading == Some(entry))
            }
            Event::Read(opened) if self.reading.as_ref() == Some(&opened.entry) => {
                self.accept(opened)
            }
            Event::Read(_) => {}
            Event::Notice(notice) => self.say(notice),
            Event::EngineStarting(Startup::Slow) => self
                .say(format!("Waiting for the engine to start. {} gives up.", self.cancel_key())),
            Event::EngineStarting(Startup::Ready) => self.say("The engine has started."),
            Event::Written(done) => {
                if let Some(write) = &mut self.list.bulk_write {
                    write.done = done;
                }
            }
            Event::Exported(summary, messages) => self.report("Export", summary, messages),
            Event::Done(done) => self.finish(done),
            Event::Identified(entry, identity) => self.list.starred.learn(&entry, identity),
        }
        self.settle();
        while self.follow_next_gesture() {
            self.settle();
        }
        self.ask_for_work();
        std::mem::take(&mut self.effects)
    }

    fn replay(&self) -> Option<&dyn Replay> {
        self.opened.as_ref()?.replay.as_deref().ok()
    }

    /// The record that the viewer shows or the library has selected.
    fn shown_replay(&self) -> Option<&dyn Replay> {
        self.replay().filter(|_| self.view == View::Viewer || self.list.entry().is_some())
    }

    fn replay_mut(&mut self) -> Option<&mut Box<dyn Replay>> {
        self.opened.as_mut()?.replay.as_mut().ok()
    }

    fn stage(&self) -> Stage<'_> {
        Stage { choices: &self.choices, look: &self.look, screen: self.screen }
    }

    /// The open record, and what it needs to find its way on the screen.
    fn staged(&mut self) -> Option<(&mut Box<dyn Replay>, Stage<'_>)> {
        let stage = Stage { choices: &self.choices, look: &self.look, screen: self.screen };
        Some((self.opened.as_mut()?.replay.as_mut().ok()?, stage))
    }

    pub(super) fn mode(&self) -> Mode {
        match () {
            _ if self.palette.is_some() => Mode::Typing,
            _ if self.page.is_some() => Mode::Page,
            _ if let Some(dialog) = &self.dialog => dialog.mode(),
            _ if self.prompt.is_some() || self.list.is_typing => Mode::Typing,
            _ if let Some(cover) = self.covers.open.last() => cover.mode(),
            _ if self.view == View::Library => Mode::Library,
            _ => self.replay().map_or(Mode::Viewer, |replay| replay.mode()),
        }
    }

    /// Shows a notice until the next key.
    fn say(&mut self, notice: impl Into<String>) {
        if self.is_covered() {
            return self.covers.notice = Some(notice.into());
        }
        match (self.view, self.replay_mut()) {
            (View::Viewer, Some(replay)) => replay.notify(&notice.into()),
            _ => self.list.notice = Some(notice.into()),
        }
    }

    /// The viewer keeps its record even if a rescan changes the list behind it.
    fn is_reading(&self) -> bool {
        let is_opened = |entry| self.opened.as_ref().is_some_and(|opened| opened.entry == entry);
        self.view != View::Viewer && self.list.entry().is_some_and(|entry| !is_opened(entry))
    }

    fn accept(&mut self, opened: Opened) {
        if opened.replay.as_ref().is_err_and(|fault| fault.is_stale()) {
            self.rescan();
        }
        if let Ok(replay) = &opened.replay {
            self.list.starred.learn(&opened.entry, Some(replay.identity()));
        }
        (self.opened, self.unpacked, self.saved_as) = (Some(opened), None, None);
    }

    /// Follows every change. It ends the wait for a record: if that cannot be read, the library
    /// says why.
    fn settle(&mut self) {
        self.list.settle_marks();
        // An edited record is no longer the one that its row names.
        if self.view != View::Viewer && self.replay().is_some_and(|replay| replay.revision() > 0) {
            (self.opened, self.reading) = (None, None);
        }
        if matches!(self.view, View::Opening { .. }) && !self.is_reading() {
            match self.list.entry().and(self.replay()) {
                Some(_) => self.enter_viewer(),
                None => self.view = View::Library,
            }
        }
        if self.view == View::Library {
            self.autoplay.stop();
        }
        self.attend();
        self.keep_place();
        self.keep_draft();
    }

    fn ask_for_work(&mut self) {
        let (index, request) = (&self.list.index, self.list.request());
        if !Arc::ptr_eq(index, &self.searching.0) || request != self.searching.1 {
            self.searching = (index.clone(), request.clone());
            self.effects.push(Effect::Search(index.clone(), request));
        }
        self.ask_for_counts();
        self.ask_for_moves();
        self.effects.extend(self.list.rows_to_identify(self.screen).map(Effect::Identify));
        let wanted = if self.view == View::Viewer {
            self.opened.as_ref().map(|opened| opened.entry.clone())
        } else {
            self.list.entry()
        };
        if wanted != self.reading {
            (self.reading, self.unpacked) = (wanted.clone(), None);
            self.effects.push(Effect::Read(
                wanted.filter(|_| self.is_reading()).map_or(Reading::Nothing, Reading::Record),
            ));
        }
    }
}
