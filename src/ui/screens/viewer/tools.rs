//! The viewer's two modes of input, in which letters are text: entering moves and writing a comment.

use super::layout::Areas;
use super::{Browsable, Viewer};
use crate::ui::prelude::*;
use crate::ui::widgets::entry::{Entered, MoveEntry};
use crate::ui::widgets::text_area::TextArea;

/// A comment that is being written. The record has every key of it at once.
pub struct Writing {
    pub text: TextArea,
    has_changed: bool,
}

impl<G: Browsable> Viewer<G> {
    /// Says whether the input was one for the tools. A click on the board starts a move.
    pub(super) fn use_tools(&mut self, input: &Input, view: Viewport) -> bool {
        let Areas { board, comment, .. } = self.areas(view);
        let is_on_board = |at| self.board(view.choices, view.look).site_at(at, board).is_some();
        match (self.mode(), input) {
            (Mode::Viewer, Input::Action(Action::TryMoves)) => self.start_moving(view),
            (Mode::Viewer, Input::Action(Action::EditComment)) => self.start_writing(),
            (Mode::Viewer, &Input::Click(at)) if is_on_board(at) => {
                self.start_moving(view);
                self.enter_move(input, view);
            }
            (Mode::Viewer, _) | (_, Input::Action(Action::Save)) => return false,
            (Mode::Writing, Input::Action(Action::Cancel)) => {
                self.writing = None;
                self.follow_change(self.cursor.node());
            }
            (Mode::Writing, _) => self.write(|text| text.handle(input, comment)),
            _ if self.enter_move(input, view) => {}
            (_, Input::Action(Action::Cancel)) => self.entry = None,
            _ => return false,
        }
        true
    }

    pub(super) fn start_moving(&mut self, view: Viewport) {
        let node = self.record.tree.last_playable(self.cursor.node());
        self.go_to(node);
        self.is_comment_enlarged = false;
        let area = self.areas(view).board;
        let (board, last) = (self.board(view.choices, view.look), self.record.tree.move_at(node));
        self.entry = Some(MoveEntry::new((&board, area), last, view.choices.notation::<G>()));
    }

    /// Lets the move entry take the input, and plays the move that comes of it. Says whether the
    /// input was of use.
    fn enter_move(&mut self, input: &Input, view: Viewport) -> bool {
        let areas = self.areas(view);
        let Some(mut entry) = self.entry.take() else { return false };
        let entered =
            entry.handle(input, (self.board(view.choices, view.look), areas.board), areas.entry);
        self.entry = Some(entry);
        if let Entered::Move(mv) = entered {
            self.play(mv);
            self.start_moving(view);
        }
        !matches!(entered, Entered::Ignored)
    }

    fn start_writing(&mut self) {
        let comment = self.record.tree.comment(self.cursor.node()).unwrap_or_default();
        self.writing = Some(Writing { text: TextArea::new(comment), has_changed: false });
    }

    fn write(&mut self, input: impl FnOnce(&mut TextArea)) {
        let (Some(writing), node) = (&mut self.writing, self.cursor.node()) else { return };
        let before = writing.text.text().to_owned();
        input(&mut writing.text);
        if writing.text.text() == before {
            return;
        }
        let comment = writing.text.text().trim_end().to_owned();
        match std::mem::replace(&mut writing.has_changed, true) {
            true => self.history.amend(),
            false => self.remember(),
        }
        self.record.tree.notes_mut(node).comment = comment;
    }
}
