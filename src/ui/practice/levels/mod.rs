//! The levels of a course: which are solved, missed and locked, and which comes next.

mod course;
mod draw;

use std::time::SystemTime;

use course::Course;
use ratatui::layout::Position;

use crate::game::GameKind;
use crate::home::{Level, Try};
use crate::text::grouped;
use crate::ui::action::Action::{self, *};
use crate::ui::canvas::{Canvas, Hints};
use crate::ui::cover::{Around, Cover, Next};
use crate::ui::keymap::Mode;
use crate::ui::stage::Stage;
use crate::ui::stepping::cycled;
use crate::ui::survey::Scope;
use crate::ui::widgets::roll::Roll;

const HINTS: Hints =
    &[(&[Up, Down], "select"), (&[Open], "solve"), (&[Skip], "skip"), (&[Leave], "back")];
const LADDER_HINTS: Hints = &[
    (&[Up, Down], "select"),
    (&[Open], "solve"),
    (&[NextGame], "other game"),
    (&[Skip], "skip"),
    (&[Leave], "back"),
];
/// So many levels are read beyond the selected one.
const LEAD: usize = 60;

pub struct Levels {
    course: Course,
    /// How each of the course's puzzles stands.
    states: Vec<Level>,
    roll: Roll,
    /// What to do once the level to offer is known.
    plan: Option<Plan>,
    /// Whether more levels may come.
    is_growing: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Select,
    Open,
    /// Opens it, unless it is the one that was just skipped.
    OpenAnother,
}

impl Levels {
    /// The game's built-in ladder, or else the listed records.
    pub fn open(ladder: Option<GameKind>) -> Box<dyn Cover> {
        let course = ladder.map_or_else(Course::default, Course::ladder);
        let (roll, plan) = (Roll::default(), Some(Plan::Select));
        Box::new(Self { course, states: Vec::new(), roll, plan, is_growing: true })
    }

    /// `12`, or `100+` while there may be more.
    fn total(&self) -> String {
        format!("{}{}", grouped(self.states.len()), if self.is_growing { "+" } else { "" })
    }

    fn solve(&self) -> Next {
        let number = self.roll.selected + 1;
        match self.course.puzzles.get(number - 1).zip(self.states.get(number - 1)) {
            Some((_, Level::Locked)) => Next::Say("Solve or skip the level before it first."),
            Some((puzzle, _)) => {
                Next::Open(puzzle.open(number, format!("{} of {}", grouped(number), self.total())))
            }
            None => Next::Stay,
        }
    }

    fn skip(&mut self) -> Next {
        let place = self.roll.selected;
        match self.course.puzzles.get(place).zip(self.states.get(place)) {
            None | Some((_, Level::Locked)) => self.solve(),
            Some((puzzle, _)) => {
                self.plan = Some(Plan::OpenAnother);
                Next::Note(puzzle.identity(), Try::Skipped)
            }
        }
    }
}

impl Cover for Levels {
    fn mode(&self) -> Mode {
        Mode::Levels
    }

    /// A problem hands down [`NextRecord`] when it is solved.
    fn act(&mut self, action: Action, stage: Stage) -> Next {
        match (action, self.course.ladder) {
            (Cancel | Leave, _) => return Next::Close,
            (Open, _) => return self.solve(),
            (Skip, _) => return self.skip(),
            (NextRecord, _) => self.plan = Some(Plan::Open),
            (NextGame | PreviousGame, Some(game)) => {
                let game = cycled(&GameKind::ALL, game, if action == NextGame { 1 } else { -1 });
                return Next::Become(Self::open(Some(game)));
            }
            _ => self.roll.step(action, self.areas(stage).rows, self.states.len()),
        }
        Next::Stay
    }

    fn click(&mut self, at: Position, stage: Stage) -> Next {
        match self.roll.place_at(at, self.areas(stage).rows, self.states.len()) {
            Some(place) if self.roll.click(place) => self.solve(),
            _ => Next::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, stage: Stage, _: &Scope) {
        self.draw_screen(canvas, stage);
    }

    fn hints(&self) -> Hints {
        if self.course.ladder.is_some() { LADDER_HINTS } else { HINTS }
    }

    fn attend(&mut self, Around { listing, progress, errands, is_listing, .. }: Around) -> Next {
        let (course, now) = (&mut self.course, SystemTime::now());
        course.follow(listing);
        self.is_growing =
            course.is_reading() || course.unread > 0 || (is_listing && course.ladder.is_none());
        let ids = Vec::from_iter(course.puzzles.iter().map(|puzzle| puzzle.identity()));
        self.states = progress.levels(ids.iter().copied(), now).collect();
        self.roll.selected = self.roll.selected.min(ids.len().saturating_sub(1));
        let is_known = self.states.iter().any(|state| matches!(state, Level::Open | Level::Missed));
        if !is_known || ids.len() < self.roll.selected + LEAD {
            course.read_on(listing, errands);
        }
        let Some(plan) = self.plan.take_if(|_| is_known || !self.is_growing) else {
            return Next::Stay;
        };
        match (progress.next(ids, now), plan) {
            (None, Plan::Select) => Next::Stay,
            (None, _) => Next::Say("Every level is solved."),
            (Some(next), Plan::OpenAnother) if next == self.roll.selected => {
                Next::Say("No other level is left.")
            }
            (Some(next), _) => {
                self.roll.selected = next;
                if plan == Plan::Select { Next::Stay } else { self.solve() }
            }
        }
    }

    fn delays(&self, action: Option<Action>) -> bool {
        self.plan.is_some() && !matches!(action, Some(Cancel | Leave))
    }
}
