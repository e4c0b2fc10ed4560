//! Sets up games, training and guessing.

use super::keys::Gesture;
use super::questions::Answer;
use super::{App, View};
use crate::game::{GameKind, Side};
use crate::record::Field;
use crate::text::sentence;
use crate::ui::Opening;
use crate::ui::action::Action;
use crate::ui::cover::Next;
use crate::ui::practice::{Levels, Seat, Start, Terms};
use crate::ui::viewer::Replay;
use crate::ui::widgets::dialog::{Dialog, Row};

impl App {
    /// Starts on another screen than the library. Leaving that screen quits.
    pub fn open_with(&mut self, opening: Opening) {
        let cover = match opening {
            Opening::Library => return,
            Opening::Game(terms) => self.terms.insert(terms).open(),
            Opening::Ladder(game) => Ok(Levels::open(Some(game))),
            Opening::Problems => Ok(Levels::open(None)),
        };
        self.covers.is_home = true;
        self.covers.open.extend(cover);
        self.attend();
    }

    fn viewed(&self) -> Option<&dyn Replay> {
        self.replay().filter(|_| self.view == View::Viewer)
    }

    pub(super) fn practise(&mut self, action: Action) {
        match action {
            Action::Train => self.follow(Next::Open(Levels::open(None))),
            Action::GuessMoves => self.ask_what_to_guess(),
            _ => self.ask_for_terms(self.first_terms()),
        }
    }

    /// Those of the last game, as far as they fit what is on the screen.
    fn first_terms(&self) -> Terms {
        let last = self.terms.unwrap_or(Terms::new(GameKind::Chess));
        let selected = self.list.listing.get(self.list.row()).map(|row| row.game());
        let (game, start) = match self.viewed() {
            _ if self.is_covered() => return last,
            Some(replay) => (replay.header().game, Start::Shown),
            None if last.start == Start::Shown => (selected.unwrap_or(last.game), Start::Usual),
            None => (selected.unwrap_or(last.game), last.start),
        };
        let usual = if start == Start::Usual { Seat::Side(Side::First) } else { Seat::ToMove };
        Terms { game, start, seat: if start == last.start { last.seat } else { usual }, ..last }
    }

    pub(super) fn ask_for_terms(&mut self, terms: Terms) {
        let rows = terms.rows(self.list.listing.len() > 0, Answer::Terms, Answer::Play(terms));
        let title = if terms.start == Start::Shown { "Play on from here" } else { "New game" };
        let selected = self.dialog.as_ref().map_or(0, |dialog| dialog.selected);
        self.dialog.insert(Dialog::new(title, rows)).selected = selected;
    }

    pub(super) fn start_game(&mut self, terms: Terms) -> Result<(), String> {
        terms.check(&self.engines).map_err(sentence)?;
        let game = match self.viewed().filter(|_| terms.start == Start::Shown) {
            Some(replay) => replay.play_on(&terms),
            None => terms.open().map_err(sentence)?,
        };
        (self.dialog, self.terms) = (None, Some(terms));
        match self.open_work().filter(|_| self.has_unsaved_work()) {
            Some(work) => self.ask_to_save(work.before(Gesture::Game(game))),
            None => self.held.push_front(Gesture::Game(game)),
        }
        Ok(())
    }

    fn ask_what_to_guess(&mut self) {
        let Some(header) = self.viewed().map(|replay| replay.header()) else { return };
        let row = |side| {
            let name = header.get(Field::Player(side)).unwrap_or_default();
            Row::new(Answer::Guess(Some(side)), header.game.side_name(side), name)
        };
        let mut rows = Vec::from(Side::BOTH.map(row));
        rows.push(Row::new(Answer::Guess(None), "Both sides", ""));
        self.dialog = Some(Dialog::new("Guess whose moves?", rows));
    }

    pub(super) fn start_guessing(&mut self, side: Option<Side>) -> Result<(), String> {
        let quiz = self.viewed().and_then(|replay| replay.guess(side));
        self.follow(Next::Open(quiz.ok_or("The record has no such move to guess.")?));
        self.dialog = None;
        Ok(())
    }
}
