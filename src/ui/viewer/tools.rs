//! What takes the keys from the viewer for a while: move entry, and the writing of a comment.

use crossterm::event::KeyEvent;
use ratatui::layout::{Position, Rect};

use super::Viewer;
use crate::board::Draw;
use crate::ui::action::Action;
use crate::ui::keymap::Mode;
use crate::ui::stage::Stage;
use crate::ui::widgets::entry::{self, Entered, MoveEntry, Placed};
use crate::ui::widgets::text_area::TextArea;

/// A comment that is being written. The record has every key of it at once.
pub struct Writing {
    pub text: TextArea,
    has_changed: bool,
}

pub trait Tools {
    fn mode(&self) -> Mode;
    /// Takes a key that is bound to nothing.
    fn type_key(&mut self, key: KeyEvent, stage: Stage);
    fn paste(&mut self, text: &str, stage: Stage);
    /// A click on the board starts a move. Says whether the click was of use.
    fn click(&mut self, at: Position, stage: Stage) -> bool;
    /// Brings move entry to the position that is shown.
    fn catch_up(&mut self, stage: Stage);
}

impl<G: Draw> Tools for Viewer<G> {
    fn mode(&self) -> Mode {
        match (&self.entry, &self.writing) {
            (Some(_), _) => Mode::Moving,
            (_, Some(_)) => Mode::Writing,
            _ => Mode::Viewer,
        }
    }

    fn type_key(&mut self, key: KeyEvent, stage: Stage) {
        self.notice = None;
        self.write(|text| text.type_key(key));
        self.enter(stage, |entry, _, _| entry.type_key(key));
    }

    fn paste(&mut self, pasted: &str, stage: Stage) {
        self.write(|text| text.insert(pasted));
        for key in entry::keys_of(pasted) {
            self.enter(stage, |entry, _, _| entry.type_key(key));
        }
    }

    fn click(&mut self, at: Position, stage: Stage) -> bool {
        let areas = self.areas(stage);
        if self.writing.is_some() {
            if areas.comment.contains(at) {
                self.write(|text| text.click(at, areas.comment));
            }
            return true;
        }
        if self.entry.is_none()
            && self.board(stage.choices, stage.look).site_at(at, areas.board).is_some()
        {
            self.start_moving(stage);
        }
        self.enter(stage, |entry, board, own| entry.click(at, board, own))
    }

    fn catch_up(&mut self, stage: Stage) {
        if self.entry.is_some() {
            self.start_moving(stage);
        }
    }
}

impl<G: Draw> Viewer<G> {
    /// Says whether the action was one for the tools.
    pub(super) fn act_with_tools(&mut self, action: Action, stage: Stage) -> bool {
        let comment = self.areas(stage).comment;
        match (self.mode(), action) {
            (Mode::Viewer, Action::TryMoves) => self.start_moving(stage),
            (Mode::Viewer, Action::EditComment) => self.start_writing(),
            (Mode::Viewer, _) => return false,
            (Mode::Writing, Action::Cancel) => {
                self.writing = None;
                self.survey(self.cursor.node());
            }
            (Mode::Writing, _) => self.write(|text| text.act(action, comment)),
            _ if self.enter(stage, |entry, board, _| entry.act(action, board)) => {}
            (_, Action::Cancel) => self.entry = None,
            _ => return false,
        }
        true
    }

    fn start_moving(&mut self, stage: Stage) {
        let node = self.record.tree.last_playable(self.cursor.node());
        self.go_to(node);
        self.is_comment_enlarged = false;
        let area = self.areas(stage).board;
        let (board, last) = (self.board(stage.choices, stage.look), self.record.tree.move_at(node));
        self.entry = Some(MoveEntry::new((&board, area), last, stage.choices.notation::<G>()));
    }

    /// Gives move entry some input, and plays the move that comes of it. Says whether the input
    /// was of use.
    fn enter(
        &mut self,
        stage: Stage,
        input: impl FnOnce(&mut MoveEntry<G>, Placed<G>, Rect) -> Entered<G::Move>,
    ) -> bool {
        let areas = self.areas(stage);
        let Some(mut entry) = self.entry.take() else { return false };
        let highlights = entry.highlights();
        let mut board = self.board(stage.choices, stage.look);
        board.highlights = &highlights;
        let entered = input(&mut entry, (&board, areas.board), areas.entry);
        self.entry = Some(entry);
        if let Entered::Move(mv) = entered {
            self.notice = None;
            self.play(mv);
            self.start_moving(stage);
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
