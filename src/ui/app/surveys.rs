//! Opens the surveys, and asks the library what they need to know.

use std::sync::Arc;

use super::keys::Gesture;
use super::{App, View};
use crate::game::GameKind;
use crate::library::{Narrowing, Row};
use crate::ui::action::Action;
use crate::ui::cover::Next;
use crate::ui::event::{Effect, Progress};
use crate::ui::keymap::Mode;
use crate::ui::list::Focus;
use crate::ui::survey::{self, Answer, Counts, Inquiry, Leaderboard, Scope};

#[derive(Default)]
pub struct Surveys {
    pub asked: Option<Inquiry>,
    /// Whether the survey has an answer to its question, be it from an older index.
    is_answered: bool,
    /// Whether that answer is empty only because the moves have not been read.
    awaits_moves: bool,
    records: String,
}

impl App {
    /// Takes the actions of the library and the viewer that ask about many records.
    pub(super) fn start_survey(&mut self, action: Action) {
        if action == Action::FindPosition && self.asks_before(Gesture::Command(action)) {
            return;
        }
        let in_viewer = self.replay().filter(|_| self.view == View::Viewer);
        match (action, in_viewer) {
            (Action::Players, _) => self.follow(Next::Open(Box::new(Leaderboard::default()))),
            (Action::FoldDuplicates, _) => self.list.is_unique ^= true,
            (Action::Copies, _) => {
                if let Some(entry) = self.list.entry() {
                    self.follow(Next::List(Narrowing::CopiesOf(entry), "copies".to_owned()));
                }
            }
            (Action::FindPosition, Some(replay)) => {
                self.follow(Next::List(Narrowing::Reaching(replay.sought()), "position".to_owned()))
            }
            (_, Some(replay)) => {
                self.follow(Next::Open(replay.explorer()));
                if action == Action::SelectArea {
                    self.act_in_cover(action);
                }
            }
            (_, None) => {
                let row = self.list.listing.get(self.list.row());
                let game = row.map_or(GameKind::Chess, Row::game);
                self.follow(Next::Open(survey::explorer_from_start(game, row.and_then(Row::size))));
            }
        }
    }

    pub(super) fn list_in_library(&mut self, narrowing: Narrowing, name: String) {
        self.list.focus_on(Focus {
            narrowing,
            name,
            surveys: std::mem::take(&mut self.covers.open),
        });
        if self.pasted.take().is_some() {
            self.opened = None;
            self.covers.waiting.clear();
        }
        self.view = View::Library;
    }

    /// Widens the list again, and returns to the surveys that narrowed it. False if none did.
    pub(super) fn leave_focus(&mut self) -> bool {
        self.list.leave_focus().map(|focus| self.covers.open = focus.surveys).is_some()
    }

    /// The explorer goes where it likes, whatever position the list was narrowed to.
    fn inquiry(&self) -> Option<Inquiry> {
        let question = self.covers.open.last()?.question(&self.choices)?;
        let mut request = self.list.request();
        if matches!(question, survey::Question::Sequels(_)) {
            request.narrowings.retain(|narrowing| !matches!(narrowing, Narrowing::Reaching(_)));
        }
        Some(Inquiry { index: self.list.index.clone(), request, question })
    }

    /// Whether the open survey shows counts that are not yet those of its question.
    pub(super) fn is_counting(&self) -> bool {
        self.inquiry().is_some_and(|now| {
            !(self.surveys.is_answered
                && self.surveys.asked.as_ref().is_some_and(|asked| asked.is_like(&now)))
        })
    }

    pub(super) fn ask_for_counts(&mut self) {
        let Some(now) = self.inquiry() else { return self.surveys.asked = None };
        let asked = self.surveys.asked.as_ref().filter(|asked| asked.is_like(&now));
        if asked.is_none_or(|asked| !Arc::ptr_eq(&asked.index, &now.index)) {
            self.surveys.is_answered &= asked.is_some();
            self.surveys.asked = Some(now.clone());
            self.effects.push(Effect::Count(Box::new(now)));
        }
    }

    pub(super) fn take_counts(&mut self, (inquiry, answer): (Inquiry, Answer)) {
        let Surveys { asked, records, is_answered, awaits_moves, .. } = &mut self.surveys;
        let is_asked = asked.as_ref().is_some_and(|asked| asked.is_like(&inquiry));
        if let Some(survey) = self.covers.open.last_mut().filter(|_| is_asked) {
            (*records, *is_answered) = (answer.records.clone(), true);
            *awaits_moves = matches!(answer.counts, Counts::Sequels(None));
            survey.take(answer, &self.choices);
        }
    }

    /// Whether the rows that a key would act on are still to come.
    pub(super) fn awaits_moves(&self) -> bool {
        let is_blank = match self.mode() {
            Mode::Explorer => self.surveys.awaits_moves,
            Mode::Library => self.list.listing.awaits_moves(),
            _ => false,
        };
        is_blank && self.list.moves_fault.is_none()
    }

    /// The moves are read behind the screen when something first needs them.
    pub(super) fn ask_for_moves(&mut self) {
        let is_needed = self.searching.1.needs_moves()
            || self.covers.open.last().is_some_and(|it| it.needs_moves());
        let list = &mut self.list;
        if is_needed
            && list.index.moves().is_none()
            && list.progress == Progress::Done
            && list.moves_fault.is_none()
        {
            list.progress = Progress::ReadingMoves(0.0);
            self.effects.push(Effect::ReadMoves);
        }
    }

    pub(super) fn scope(&self) -> Scope {
        let request = self.surveys.asked.as_ref().map(|asked| &asked.request);
        Scope {
            search: request.map(|request| self.list.describe(request)).unwrap_or_default(),
            records: self.surveys.records.clone(),
            waiting: self.list.progress.describe(),
        }
    }
}
