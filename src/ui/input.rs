//! Takes the user's input in order, gives it to the top screen once that is ready, and gives a
//! meaning to what the screen lets fall through.

use std::time::Instant;

use crossterm::event::{KeyEvent, KeyModifiers};

use super::action::Action::{self, *};
use super::context::Context;
use super::screen::{Input, Readiness, Transition};
use super::screens::dialog::Dialog;
use super::screens::page::Page;
use super::screens::palette::Palette;
use super::screens::{club, pages, viewer};
use super::stack::Stack;
use crate::text;

const LARGEST_COUNT: usize = 999_999_999;
const MOST_REPEATS: usize = 999;

impl Stack {
    /// The keys that must work when all else is waiting pass the queue.
    pub fn receive(&mut self, input: Input, cx: &mut Context) {
        let Input::Key(key) = input else { return self.waiting.push_back(input) };
        let action = cx.settings.keymap.action(self.mode(), key);
        match (action, self.screens.last()) {
            (Some(action @ (Quit | Suspend | Redraw)), _) => self.give(&Input::Action(action), cx),
            (_, Some(top)) if top.readiness(action, cx) == Readiness::Interrupt => {
                self.waiting = [input].into()
            }
            _ => self.waiting.push_back(input),
        }
    }

    /// Gives the top screen the next input. Only now does a key get its meaning.
    /// False if there is none, or if it must wait.
    pub fn advance(&mut self, cx: &mut Context) -> bool {
        if let Some(&Input::Click(at)) = self.waiting.front()
            && let Some(action) = self.button_at(at, cx)
        {
            (self.waiting[0], cx.notice) = (Input::Action(action), None);
        }
        let (Some(next), Some(top)) = (self.waiting.front(), self.screens.last()) else {
            return false;
        };
        let action = match *next {
            Input::Key(key) => cx.settings.keymap.action(top.mode(), key),
            Input::Action(action) => Some(action),
            Input::Paste(_) => None,
            _ => Some(Open),
        };
        if self.is_over() || cx.is_writing() || top.readiness(action, cx) == Readiness::Later {
            return false;
        }
        let Some(input) = self.waiting.pop_front() else { return false };
        cx.notice.take_if(|_| !matches!(input, Input::Action(_)));
        let input = match (input, action, self.count) {
            (Input::Key(_), Some(action), Some(count)) => Input::Counted(action, count),
            (Input::Key(_), Some(action), None) => Input::Action(action),
            (other, ..) => other,
        };
        self.count.take_if(|_| !matches!(input, Input::Key(_)));
        self.give(&input, cx);
        true
    }

    pub fn give(&mut self, input: &Input, cx: &mut Context) {
        cx.idle_since = Instant::now();
        let everywhere =
            if let Input::Action(action) = *input { self.act(action, cx) } else { None };
        let transition =
            match everywhere.or_else(|| Some(self.screens.last_mut()?.handle(input, cx))) {
                Some(Transition::FallThrough) | None => self.fall_through(input, cx),
                Some(transition) => transition,
            };
        self.apply(transition, cx);
    }

    /// The actions that are the same on every screen.
    fn act(&mut self, action: Action, cx: &mut Context) -> Option<Transition> {
        let (mode, settings) = (self.mode(), &mut cx.settings);
        Some(match action {
            Quit => Transition::Quit,
            Suspend | Redraw => {
                cx.for_terminal.push(action);
                Transition::Stay
            }
            _ if self.top::<Palette>().is_some() => return None,
            ToClub => club::toggle(),
            OpenInbox => club::open_inbox(),
            Answer if self.top::<Dialog>().is_none() => club::answer(cx),
            FoldDuplicates => {
                cx.list.is_unique ^= true;
                Transition::Stay
            }
            ToggleVariations => Transition::say(cx.list.toggle_variations()),
            Action::Palette => Transition::open(Palette::new(&settings.keymap, mode)),
            Help if self.top::<Page>().is_some() => {
                Transition::Replace(Box::new(pages::help(&settings.keymap, mode)))
            }
            Help => Transition::open(pages::help(&settings.keymap, mode)),
            NextTheme => Transition::Say(settings.look.next_theme(&settings.themes)),
            ToggleLetters => Transition::say(settings.look.toggle_letters()),
            TogglePictures => {
                let (choice, notice) = cx.graphics.next_choice(settings.pictures, &settings.look);
                settings.pictures = choice;
                Transition::say(notice)
            }
            _ => return None,
        })
    }

    fn fall_through(&mut self, input: &Input, cx: &mut Context) -> Transition {
        match *input {
            Input::Counted(Cancel, _) | Input::Action(_) | Input::Click(_) | Input::Due => {}
            Input::Counted(action, count) => {
                let times = if action.is_step() { count.clamp(1, MOST_REPEATS) } else { 1 };
                (0..times).for_each(|_| self.give(&Input::Action(action), cx));
            }
            Input::Wheel(action, _) => return Transition::Act(action),
            Input::Key(key) => {
                let digit = typed(key).and_then(|c| text::narrow(&c.to_string()).parse().ok());
                let tens = self.count.unwrap_or(0).saturating_mul(10);
                self.count = digit.map(|digit| tens.saturating_add(digit).min(LARGEST_COUNT));
            }
            Input::Paste(ref text) => match viewer::open_pasted(text) {
                Some(transition) => return transition,
                None => self.give(&Input::Text(text.clone()), cx),
            },
            Input::Text(_) => {
                return Transition::say(viewer::NO_RECORD);
            }
        }
        Transition::Stay
    }
}

/// The key's character, unless Ctrl or Alt is held.
pub fn typed(key: KeyEvent) -> Option<char> {
    key.code.as_char().filter(|_| (key.modifiers - KeyModifiers::SHIFT).is_empty())
}
