//! Passes input to the screen that covers the library or the viewer, and does what follows.

use std::time::SystemTime;

use tui_input::Input;

use super::keys::Gesture;
use super::{App, View};
use crate::export::Original;
use crate::record::AnyRecord;
use crate::ui::action::Action;
use crate::ui::canvas::Canvas;
use crate::ui::cover::{self, Around, Cover, Next};
use crate::ui::event::Effect;
use crate::ui::stage::Stage;
use crate::ui::work::chores::Chore;

/// The name of a game that was played, where it needs one.
pub const GAME: &str = "My game";

#[derive(Default)]
pub struct Covers {
    /// The last covers the others, and the library or the viewer.
    pub open: Vec<Box<dyn Cover>>,
    /// Those that have opened a record in the viewer, and return when it is left.
    pub waiting: Vec<Box<dyn Cover>>,
    /// Whether kifu started on one, and so ends with it.
    pub is_home: bool,
    /// The revision at which the game in play was last saved, and where.
    pub saved: (u64, Option<Original>),
    /// Shown until the next key.
    pub notice: Option<String>,
}

impl Covers {
    /// That of the game in play, if there is one.
    pub fn revision(&self) -> Option<u64> {
        self.open.last()?.revision()
    }

    pub fn has_unsaved_game(&self) -> bool {
        self.revision().is_some_and(|revision| revision != 0 && revision != self.saved.0)
    }
}

impl App {
    pub(super) fn is_covered(&self) -> bool {
        !self.covers.open.is_empty()
    }

    pub(super) fn is_delayed(&self, action: Option<Action>) -> bool {
        self.covers.open.last().is_some_and(|it| it.mode() == self.mode() && it.delays(action))
    }

    pub(super) fn act_in_cover(&mut self, action: Action) {
        match action {
            Action::FoldDuplicates => self.list.is_unique ^= true,
            Action::FindPosition if self.asks_before(Gesture::Command(action)) => {}
            Action::Search => self.prompt = Some((action, Input::default())),
            Action::Save if self.covers.revision().is_some() => self.offer_to_save(),
            Action::Play => self.practise(action),
            _ => self.in_cover(|cover, stage| cover.act(action, stage)),
        }
    }

    pub(super) fn in_cover(&mut self, act: impl FnOnce(&mut dyn Cover, Stage) -> Next) {
        let stage = Stage { choices: &self.choices, look: &self.look, screen: self.screen };
        self.covers.notice = None;
        if let Some(cover) = self.covers.open.last_mut() {
            let next = act(cover.as_mut(), stage);
            self.follow(next);
        }
    }

    /// Lets the screen that is shown hear from its errands and start others.
    /// Nothing changes behind a question about saving it.
    pub(super) fn attend(&mut self) {
        if self.is_busy || self.saving.is_some() {
            return;
        }
        while let Some(cover) = self.covers.open.last_mut().filter(|_| !self.is_busy) {
            let next = cover.attend(Around {
                stage: Stage { choices: &self.choices, look: &self.look, screen: self.screen },
                errands: &mut self.errands,
                progress: &self.progress,
                listing: &self.list.listing,
                is_listing: self.list.is_growing(),
            });
            match next {
                Next::Stay => break,
                next => self.follow(next),
            }
        }
        let is_shown = self.view == View::Viewer && !self.is_covered();
        match self.opened.as_mut().and_then(|opened| opened.replay.as_mut().ok()) {
            Some(replay) if is_shown => replay.attend(&self.choices, &mut self.errands),
            Some(replay) => replay.rest(),
            None => {}
        }
        self.effects.extend(self.errands.0.drain(..).map(Effect::Errand));
    }

    pub(super) fn follow(&mut self, next: Next) {
        match next {
            Next::Stay => return,
            Next::Say(notice) => return self.say(notice),
            Next::Note(level, result) => {
                let progress = self.progress.clone();
                return self.start(Chore::Note(progress, level, result, SystemTime::now()));
            }
            Next::Close if self.covers.has_unsaved_game() => {
                self.asks_before(Gesture::Command(Action::Leave));
                return;
            }
            Next::Open(cover) => self.covers.open.push(cover),
            Next::Become(cover) => {
                self.covers.open.pop();
                self.covers.open.push(cover);
            }
            Next::Close => {
                self.covers.open.pop();
                self.quit_from_home();
            }
            Next::Defer(action) => {
                self.covers.open.pop();
                self.act_in_cover(action);
            }
            Next::List(narrowing, name) => self.list_in_library(narrowing, name),
            Next::View(record, ply) => self.view_from_cover(record, ply),
        }
        (self.surveys.asked, self.covers.saved) = (None, (0, None));
        self.autoplay.stop();
    }

    /// A new game takes the place of the one in play.
    pub(super) fn show_game(&mut self, game: Box<dyn Cover>) {
        self.covers.open.pop_if(|cover| cover.revision().is_some());
        self.follow(Next::Open(game));
    }

    /// A game is handed over to the viewer, saved or not. A problem waits.
    fn view_from_cover(&mut self, record: AnyRecord, ply: usize) {
        let is_saved = !self.covers.has_unsaved_game();
        let is_game = self.covers.open.pop_if(|cover| cover.revision().is_some()).is_some();
        let (name, kind) = if is_game { (GAME, "played") } else { ("Problem", "problem") };
        self.view_record(record, name, kind);
        self.saved_as = self.covers.saved.1.take();
        if let Some(replay) = self.replay_mut() {
            replay.set_saved(is_saved);
            replay.go_to_ply(ply);
        }
    }

    pub(super) fn quit_from_home(&mut self) {
        if self.covers.is_home && !self.is_covered() && self.pasted.is_none() {
            self.effects.push(Effect::Quit);
        }
    }

    pub(super) fn draw_cover(&self, canvas: &mut Canvas, cover: &dyn Cover) {
        cover.draw(canvas, self.stage(), &self.scope());
        let [.., keys] = cover::frame(self.screen);
        let fault = self.list.moves_fault.as_ref().filter(|_| cover.needs_moves());
        match (&self.prompt, self.covers.notice.as_ref().or(fault)) {
            (Some((_, input)), _) => canvas.input(keys, "Find a player: ", input),
            (None, Some(notice)) => _ = canvas.line(keys, notice.as_str()),
            (None, None) => canvas.key_bar(keys, cover.mode(), cover.hints()),
        }
    }
}
