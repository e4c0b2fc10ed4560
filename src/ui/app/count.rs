//! A number typed before a key.

use crossterm::event::{KeyEvent, KeyModifiers};

use super::App;
use crate::text;
use crate::ui::action::Action::{self, *};
use crate::ui::keymap::Mode;

const LARGEST: usize = 999_999_999;
/// For the actions that can only be done over and over.
const MOST_REPEATS: usize = 999;

impl App {
    /// Takes a key that is bound to nothing. Any but a digit ends the count.
    pub(super) fn extend_count(&mut self, key: KeyEvent) {
        let typed = key.code.as_char().filter(|_| (key.modifiers - KeyModifiers::SHIFT).is_empty());
        let digit = typed.and_then(|c| text::narrow(&c.to_string()).parse::<usize>().ok());
        let so_far = self.count.unwrap_or(0);
        self.count =
            digit.map(|digit| so_far.saturating_mul(10).saturating_add(digit).min(LARGEST));
    }

    /// An action that has no use for the count is done once.
    pub(super) fn perform_counted(&mut self, action: Action, count: usize) {
        let (row, times) = (self.list.row(), count.max(1));
        match (self.mode(), action) {
            (_, Cancel) => {}
            (Mode::Library, First | Last) => self.list.select(times - 1, self.screen),
            (Mode::Library, Up) => self.list.select(row.saturating_sub(times), self.screen),
            (Mode::Library, Down) => self.list.select(row.saturating_add(times), self.screen),
            (Mode::Library, Mark) => {
                self.repeat(Mark, times.min(self.list.listing.len().saturating_sub(row)))
            }
            (Mode::Viewer, First | Last | GoToMove) => {
                self.tell_viewer(GoToMove, &count.to_string())
            }
            (Mode::Viewer, PreviousRecord) => _ = self.turn_records(-(times as isize)),
            (Mode::Viewer, NextRecord) => _ = self.turn_records(times as isize),
            (Mode::Viewer, Back | Forward) => {
                let steps = (times - 1) as isize * if action == Back { -1 } else { 1 };
                if let Some(replay) = self.replay_mut() {
                    replay.skip(steps);
                }
                self.perform(action);
            }
            (_, Up | Down | PageUp | PageDown | CommentUp | CommentDown | Faster | Slower)
            | (_, PreviousStop | NextStop | PreviousSwing | NextSwing) => {
                self.repeat(action, times.min(MOST_REPEATS))
            }
            _ => self.perform(action),
        }
    }

    pub(super) fn repeat(&mut self, action: Action, times: usize) {
        (0..times).for_each(|_| self.perform(action));
    }
}
