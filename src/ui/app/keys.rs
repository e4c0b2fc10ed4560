//! Takes the user's input in order, and hands each action to the screen that it is for.

use crossterm::event::{self, KeyEvent, KeyModifiers};
use ratatui::layout::Position;
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use super::{App, View};
use crate::record::Fault;
use crate::ui::action::Action;
use crate::ui::cover::{Cover, Next};
use crate::ui::event::{Effect, Mouse, Opened, Reading};
use crate::ui::keymap::Mode;
use crate::ui::pages;
use crate::ui::widgets::dialog::Dialog;
use crate::ui::widgets::palette::Palette;

pub enum Gesture {
    Key(KeyEvent),
    Paste(String),
    Mouse(Mouse, Position),
    /// Chosen in the palette.
    Command(Action),
    /// Starts a game that has been set up.
    Game(Box<dyn Cover>),
}

impl App {
    /// The keys that must work when all else is waiting pass the queue.
    pub(super) fn receive(&mut self, key: KeyEvent) {
        match self.keymap.action(self.mode(), key) {
            Some(action @ (Action::Quit | Action::Suspend | Action::Redraw)) => {
                self.perform(action)
            }
            _ if self.unpacked.is_some()
                && self.keymap.action(Mode::Library, key) == Some(Action::Cancel) =>
            {
                self.stop_unpacking()
            }
            // Nobody need sit out the reading of a large collection's moves.
            Some(Action::Cancel | Action::Leave)
                if self.awaits_moves() && self.list.progress.is_under_way() =>
            {
                self.held = [Gesture::Key(key)].into()
            }
            Some(Action::Cancel) if self.is_delayed(None) => self.held = [Gesture::Key(key)].into(),
            _ => self.held.push_back(Gesture::Key(key)),
        }
    }

    fn stop_unpacking(&mut self) {
        let stopped =
            |entry| Opened { entry, replay: Err(Fault::unreadable("unpacking was stopped")) };
        (self.opened, self.unpacked) = (self.reading.clone().map(stopped), None);
        self.held.clear();
        self.effects.push(Effect::Read(Reading::Nothing));
    }

    /// False if there is none, or if it must wait.
    pub(super) fn follow_next_gesture(&mut self) -> bool {
        let is_ready = self.held.front().is_some_and(|gesture| !self.must_wait(gesture));
        let Some(gesture) = self.held.pop_front_if(|_| is_ready) else { return false };
        match gesture {
            Gesture::Key(key) => self.press(key),
            Gesture::Paste(text) => self.paste(text),
            Gesture::Mouse(mouse, at) => self.point(mouse, at),
            Gesture::Command(action) => self.perform(action),
            Gesture::Game(game) => self.show_game(game),
        }
        self.autoplay.wait_afresh();
        true
    }

    #[cfg(test)]
    pub fn is_holding_input(&self) -> bool {
        !self.held.is_empty()
    }

    fn must_wait(&self, gesture: &Gesture) -> bool {
        let action = match *gesture {
            Gesture::Key(key) => self.keymap.action(self.mode(), key),
            Gesture::Paste(_) => None,
            Gesture::Game(_) => return self.is_busy,
            Gesture::Mouse(..) => Some(Action::Open),
            Gesture::Command(action) => Some(action),
        };
        let is_searching = || self.list.listing.request != self.list.request();
        let reads_another = self.mode() == Mode::Library
            || matches!(action, Some(Action::PreviousRecord | Action::NextRecord));
        match action {
            _ if self.is_busy || self.is_delayed(action) => true,
            Some(Action::Open | Action::Delete | Action::PreviousRecord | Action::NextRecord)
                if reads_another && self.list.is_behind() =>
            {
                true
            }
            Some(Action::Open | Action::Forward | Action::Down | Action::Mark | Action::Export)
                if self.awaits_moves() =>
            {
                true
            }
            Some(Action::Export) if self.list.awaits_marks() => true,
            None if self.is_covered() => self.is_counting(),
            None | Some(Action::Cancel | Action::Complete | Action::Recall) => false,
            Some(_) if self.is_covered() => self.is_counting(),
            Some(Action::Info | Action::CopyRecord | Action::Star | Action::AddToShelf) => {
                is_searching() || self.is_reading()
            }
            Some(_) => is_searching() || matches!(self.view, View::Opening { .. }),
        }
    }

    fn press(&mut self, key: KeyEvent) {
        let mode = self.mode();
        let action = self.keymap.action(mode, key);
        self.list.forget_passing_things(action);
        match action {
            None if mode == Mode::Typing => _ = self.input().handle_event(&event::Event::Key(key)),
            None if mode.takes_text() && self.is_covered() => self.in_cover(|cover, stage| {
                cover.type_key(key, stage);
                Next::Stay
            }),
            None if mode.takes_text() => {
                if let Some((replay, stage)) = self.staged() {
                    replay.type_key(key, stage);
                }
            }
            None if mode == Mode::Dialog => {
                let is_plain = (key.modifiers - KeyModifiers::SHIFT).is_empty();
                self.in_dialog(|dialog| dialog.press(key.code.as_char().filter(|_| is_plain)?))
            }
            None if mode == Mode::Page => {}
            None => self.extend_count(key),
            Some(action) => match self.count.take() {
                Some(count) => self.perform_counted(action, count),
                None => self.perform(action),
            },
        }
    }

    /// The line that typing goes into.
    pub(super) fn input(&mut self) -> &mut Input {
        match (&mut self.palette, &mut self.dialog, &mut self.prompt) {
            (Some(palette), ..) => palette.input(),
            (_, Some(Dialog { input: Some(input), .. }), _) | (.., Some((_, input))) => input,
            _ => &mut self.list.input,
        }
    }

    pub(super) fn perform(&mut self, action: Action) {
        let mode = self.mode();
        match action {
            Action::Quit if self.may_quit() => self.effects.push(Effect::Quit),
            Action::Quit => {}
            Action::Suspend => self.effects.push(Effect::Suspend),
            Action::Redraw => self.effects.push(Effect::Redraw),
            _ if self.palette.is_some() => self.act_in_palette(action),
            Action::Palette => self.palette = Some(Palette::new(&self.keymap, mode)),
            Action::Help => self.page = Some(pages::help(&self.keymap, mode)),
            Action::NextTheme | Action::ToggleLetters => self.restyle(action),
            Action::Cancel if mode == Mode::Page => self.page = None,
            _ if let Some(page) = &mut self.page => page.act(action, self.screen),
            _ if self.dialog.is_some() => self.in_dialog(|dialog| dialog.act(action)),
            _ if self.prompt.is_some() => self.act_in_prompt(action),
            _ if self.is_covered() => self.act_in_cover(action),
            Action::Explore | Action::FindPosition | Action::SelectArea => {
                self.start_survey(action)
            }
            Action::Players | Action::FoldDuplicates | Action::Copies => self.start_survey(action),
            Action::Play | Action::Train | Action::GuessMoves => self.practise(action),
            Action::Info => {
                let shown = self.replay().zip(self.opened.as_ref());
                self.page = shown.map(|(replay, opened)| replay.details(&opened.entry));
            }
            Action::CopyPath | Action::CopyPosition | Action::CopyDiagram | Action::CopyRecord => {
                self.copy(action)
            }
            Action::Star => self.toggle_star(),
            Action::Save => self.offer_to_save(),
            _ if matches!(mode, Mode::Moving | Mode::Writing) => self.act_on_record(action),
            _ if mode == Mode::Viewer => self.act_in_viewer(action),
            _ => self.act_in_library(action),
        }
    }

    fn restyle(&mut self, action: Action) {
        let notice = match action {
            Action::NextTheme => self.look.next_theme(&self.themes),
            _ => self.look.toggle_letters().to_owned(),
        };
        self.say(notice);
    }

    fn act_in_palette(&mut self, action: Action) {
        let Some(palette) = &mut self.palette else { return };
        match (action, palette.choice()) {
            (Action::Cancel, _) => self.palette = None,
            (Action::Open, Some(choice)) => {
                self.palette = None;
                self.held.push_front(Gesture::Command(choice));
            }
            _ => palette.act(action, self.screen),
        }
    }

    fn act_in_prompt(&mut self, action: Action) {
        let closed = self.prompt.take_if(|_| matches!(action, Action::Open | Action::Cancel));
        let Some((question, input)) = closed.filter(|_| action == Action::Open) else { return };
        match (question, input.value().trim()) {
            (_, "") => {}
            (Action::Export, path) => self.export(path),
            (_, name) if self.is_covered() => self.in_cover(|cover, _| {
                cover.find(name);
                Next::Stay
            }),
            (_, answer) => self.tell_viewer(question, answer),
        }
    }
}
