//! The dialog that is open, and what its answers lead to.

use std::path::PathBuf;

use super::App;
use crate::export::SaveTo;
use crate::game::Side;
use crate::ui::practice::Terms;
use crate::ui::widgets::dialog::{Dialog, Reply, Row};
use crate::ui::work::chores::Chore;

#[derive(Clone)]
pub enum Answer {
    /// Sets the tag with this name.
    Tag(String),
    NewTag,
    Save(SaveTo),
    SaveAs,
    /// Asks whether the answer within, which loses work, is meant.
    Confirm(Box<Answer>),
    /// Returns to the question before that.
    Reconsider,
    Discard,
    AddFrom,
    AddSelected,
    Trash(PathBuf),
    Recover,
    DiscardCopy,
    /// Changes the terms of the game that is being set up.
    Terms(Terms),
    Play(Terms),
    Guess(Option<Side>),
    Close,
}

impl App {
    /// Lets the open dialog take some input, and acts on its answer. The dialog stays open if
    /// that fails.
    pub(super) fn in_dialog(
        &mut self,
        input: impl FnOnce(&mut Dialog<Answer>) -> Option<Reply<Answer>>,
    ) {
        match self.dialog.as_mut().and_then(input) {
            None => {}
            Some(Reply::Closed) => self.close_dialog(),
            Some(Reply::Answer(answer, line)) => {
                if let Err(why) = self.answer(answer, &line) {
                    self.warn(why);
                }
            }
        }
    }

    /// In the dialog if one is open, so that the user can try again.
    pub(super) fn warn(&mut self, why: String) {
        match &mut self.dialog {
            Some(dialog) => dialog.warning = Some(why),
            None => self.say(why),
        }
    }

    fn answer(&mut self, answer: Answer, line: &str) -> Result<(), String> {
        match answer {
            Answer::Tag(name) => self.set_tag(&name, line)?,
            Answer::NewTag => self.add_tag(line)?,
            Answer::Save(to) => self.save(to),
            Answer::SaveAs => self.save_as(line)?,
            Answer::Confirm(answer) => self.confirm(*answer),
            Answer::Reconsider => match self.saving.take() {
                Some(saving) => self.ask_to_save(saving),
                None => self.offer_recovery(),
            },
            Answer::Discard => self.discard(),
            Answer::AddFrom => self.add_from(line)?,
            Answer::AddSelected => self.add_selected()?,
            Answer::Trash(path) => self.start(Chore::Trash(path)),
            Answer::Recover => self.recover(),
            Answer::DiscardCopy => self.discard_copy(),
            Answer::Terms(terms) => self.ask_for_terms(terms),
            Answer::Play(terms) => self.start_game(terms)?,
            Answer::Guess(side) => self.start_guessing(side)?,
            Answer::Close => self.close_dialog(),
        }
        Ok(())
    }

    /// Someone who has not seen a question may still be typing moves, so a stray key takes this
    /// one back.
    fn confirm(&mut self, answer: Answer) {
        let rows = vec![
            Row::new(Answer::Reconsider, "No, go back", "").key('n'),
            Row::new(answer, "Yes, discard it", "this cannot be undone").key('y'),
        ];
        self.dialog =
            Some(Dialog::new("Discard the unsaved work?", rows).otherwise(Answer::Reconsider));
    }

    fn close_dialog(&mut self) {
        (self.dialog, self.saving, self.abandoned) = (None, None, Vec::new());
    }
}
