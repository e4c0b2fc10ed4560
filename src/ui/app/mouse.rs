//! What the wheel and a click do.

use ratatui::layout::Position;

use super::{App, View};
use crate::ui::action::Action;
use crate::ui::event::Mouse;
use crate::ui::keymap::Mode;
use crate::ui::viewer::Target;

const ROWS_A_NOTCH: usize = 3;

impl App {
    pub(super) fn point(&mut self, mouse: Mouse, at: Position) {
        self.count = None;
        self.list.forget_passing_things(None);
        let turn = |up, down| if mouse == Mouse::WheelUp { up } else { down };
        match mouse {
            Mouse::Click if self.palette.is_some() => self.click_palette(at),
            _ if self.palette.is_some() => self.perform(turn(Action::Up, Action::Down)),
            _ if self.prompt.is_some() && self.page.is_none() => {}
            Mouse::Click if self.page.is_some() => {}
            Mouse::Click if self.dialog.is_some() => {
                let screen = self.screen;
                self.in_dialog(|dialog| dialog.click(at, screen))
            }
            _ if self.dialog.is_some() => self.perform(turn(Action::Up, Action::Down)),
            Mouse::Click if self.is_covered() => {
                self.in_cover(|cover, stage| cover.click(at, stage))
            }
            _ if self.is_covered() && self.page.is_none() => {
                self.perform(turn(Action::Up, Action::Down))
            }
            Mouse::Click if self.view == View::Library => self.click_row(at),
            _ if self.page.is_some() || self.view == View::Library => {
                self.repeat(turn(Action::Up, Action::Down), ROWS_A_NOTCH)
            }
            Mouse::Click => self.click_record(at),
            _ if self.mode() == Mode::Writing => self.perform(turn(Action::Up, Action::Down)),
            _ if self.target(at) == Some(Target::Comment) => {
                self.perform(turn(Action::CommentUp, Action::CommentDown))
            }
            _ => self.perform(turn(Action::Back, Action::Forward)),
        }
    }

    fn target(&self, at: Position) -> Option<Target> {
        self.replay()?.target(at, self.stage())
    }

    fn click_record(&mut self, at: Position) {
        let target = self.target(at);
        let Some((replay, stage)) = self.staged() else { return };
        if let (false, Some(Target::Move(node))) = (replay.click(at, stage), target) {
            replay.visit(node);
            replay.catch_up(stage);
        }
    }

    fn click_row(&mut self, at: Position) {
        match self.list.row_at(at, self.screen) {
            Some(row) if row == self.list.row() => self.perform(Action::Open),
            Some(row) => self.list.select(row, self.screen),
            None => {}
        }
    }

    /// A click beside the commands closes the palette.
    fn click_palette(&mut self, at: Position) {
        let is_hit =
            self.palette.as_mut().is_some_and(|palette| palette.select_at(at, self.screen));
        self.perform(if is_hit { Action::Open } else { Action::Cancel });
    }
}
