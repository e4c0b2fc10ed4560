//! The viewer's modes of input, in which letters are text: entering moves, writing a comment, and
//! [pointing](super::pointing) at the board.

use crossterm::event::KeyCode;

use super::layout::Areas;
use super::{Browsable, Viewer};
use crate::format::take_commands;
use crate::game::GameKind;
use crate::record::Tags;
use crate::ui::prelude::*;
use crate::ui::widgets::entry::{Entered, MoveEntry};
use crate::ui::widgets::text_area::TextArea;

/// No more of a pasted score is played.
const MOST_PASTED_WORDS: usize = 1500;

/// A comment that is being written. The record has every key of it at once.
pub struct Writing {
    pub text: TextArea,
    /// The node's marks before any were typed.
    marks: Tags,
    has_changed: bool,
}

impl<G: Browsable> Viewer<G> {
    /// `None` if the input is not for the tools. A click on the board starts a move.
    pub(super) fn use_tools(&mut self, input: &Input, view: Viewport) -> Option<Transition> {
        let Areas { board, comment, .. } = self.areas(view);
        let is_on_board = |at| self.board(view.choices, view.look).site_at(at, board).is_some();
        match (self.mode(), input) {
            (Mode::Viewer, Input::Action(Action::TryMoves)) => self.start_moving(view),
            (Mode::Viewer, Input::Action(Action::EditComment)) => self.start_writing(),
            (Mode::Viewer, Input::Action(Action::MarkBoard)) => {
                self.start_pointing(Mode::Marking, view)
            }
            (Mode::Viewer, &Input::Click(at)) if is_on_board(at) => {
                self.start_moving(view);
                return self.enter_move(input, view);
            }
            (Mode::Viewer, _) | (_, Input::Action(Action::Save)) => return None,
            (Mode::Marking | Mode::SettingUp, _) => return self.point(input, view),
            (Mode::Writing, Input::Action(Action::Cancel)) => {
                self.writing = None;
                self.follow_change(self.cursor.node());
            }
            (Mode::Writing, _) => self.write(|text| text.handle(input, comment)),
            (_, Input::Paste(score))
                if self.slip.is_none() && score.split_whitespace().count() > 1 =>
            {
                self.enter_score(score, view)
            }
            _ if let Some(transition) = self.enter_move(input, view) => return Some(transition),
            (_, Input::Action(Action::Cancel)) => {
                self.entry = None;
                self.slip.take().into_iter().for_each(|slip| self.go_to(slip.node));
            }
            _ => return None,
        }
        Some(Transition::Stay)
    }

    pub(super) fn start_moving(&mut self, view: Viewport) {
        let node = self.record.tree.last_playable(self.cursor.node());
        self.go_to(node);
        (self.is_comment_enlarged, self.slip, self.pointer) = (false, None, None);
        let area = self.areas(view).board;
        let (board, last) = (self.board(view.choices, view.look), self.record.tree.move_at(node));
        let entry = MoveEntry::new((&board, area), last, view.choices.notation::<G>());
        self.entry = Some(entry.for_score_sheet());
    }

    /// Lets the move entry take the input, and plays the move that comes of it. `None` if the
    /// input was of no use.
    fn enter_move(&mut self, input: &Input, view: Viewport) -> Option<Transition> {
        let areas = self.areas(view);
        let mut entry = self.entry.take()?;
        let entered =
            entry.handle(input, (self.board(view.choices, view.look), areas.board), areas.entry);
        let glyph = self.entry.insert(entry).glyph();
        match entered {
            Entered::Move(mv) if let Some(slip) = self.slip.take() => {
                return Some(self.correct(slip.node, slip.correction(mv), glyph));
            }
            Entered::Move(mv) => {
                self.play(mv, glyph);
                self.start_moving(view);
            }
            Entered::Nothing => {}
            Entered::Ignored => return None,
        }
        Some(Transition::Stay)
    }

    /// Plays the moves as if they were typed, as far as the first that cannot be.
    fn enter_score(&mut self, score: &str, view: Viewport) {
        for word in score.split_whitespace().take(MOST_PASTED_WORDS) {
            for input in [Input::Paste(word.to_owned()), Input::Key(KeyCode::Char(' ').into())] {
                _ = self.enter_move(&input, view);
            }
            let is_stuck = self.entry.as_ref().is_some_and(MoveEntry::is_typing);
            if is_stuck && !word.ends_with('同') {
                break;
            }
        }
    }

    fn start_writing(&mut self) {
        let notes = self.record.tree.notes(self.cursor.node()).cloned().unwrap_or_default();
        self.writing = Some(Writing {
            text: TextArea::new(&notes.comment),
            marks: notes.extra,
            has_changed: false,
        });
    }

    fn write(&mut self, input: impl FnOnce(&mut TextArea)) {
        let (Some(writing), node) = (&mut self.writing, self.cursor.node()) else { return };
        let before = writing.text.text().to_owned();
        input(&mut writing.text);
        if writing.text.text() == before {
            return;
        }
        let (comment, marks) = (writing.text.text().trim_end().to_owned(), writing.marks.clone());
        let old = (!std::mem::replace(&mut writing.has_changed, true)).then(|| self.record.clone());
        let notes = self.record.tree.notes_mut(node);
        (notes.comment, notes.extra) = (comment, marks);
        // Chess has only PGN, in which every `[%command]` is one.
        match G::KIND == GameKind::Chess && notes.comment.contains("[%") {
            true => notes.comment = take_commands(&notes.comment, &mut notes.extra),
            false => notes.lift_commands(),
        }
        match old {
            Some(old) => self.remember(self.record.patch_to(old)),
            None => self.history.amend(),
        }
    }
}
