//! The levels of a course: which are solved, missed and locked, and which comes next.

mod course;
mod draw;

use std::time::SystemTime;

use course::Course;

use crate::game::GameKind;
use crate::record::Identity;
use crate::study::{Level, Try, levels, next_level};
use crate::text::grouped;
use crate::ui::action::Action::*;
use crate::ui::prelude::*;
use crate::ui::stepping::cycled;
use crate::ui::widgets::scroll::ScrollState;

const HINTS: Hints = hints![Up Down "select", Open "solve", Skip "skip", Leave "back"];
const LADDER_HINTS: Hints = hints![
    Up Down "select", Open "solve", NextGame "other game", Skip "skip", Leave "back"
];
/// So many levels are read beyond the selected one.
const LEAD: usize = 60;

pub struct Levels {
    course: Course,
    /// How each of the course's puzzles stands.
    states: Vec<Level>,
    scroll: ScrollState,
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
    pub fn open(ladder: Option<GameKind>) -> Box<dyn Screen> {
        let course = ladder.map_or_else(Course::default, Course::ladder);
        let (scroll, plan) = (ScrollState::default(), Some(Plan::Select));
        Box::new(Self { course, states: Vec::new(), scroll, plan, is_growing: true })
    }

    /// `12`, or `100+` while there may be more.
    fn total(&self) -> String {
        format!("{}{}", grouped(self.states.len()), if self.is_growing { "+" } else { "" })
    }

    fn solve(&self) -> Transition {
        let number = self.scroll.selected + 1;
        match self.course.puzzles.get(number - 1).zip(self.states.get(number - 1)) {
            Some((_, Level::Locked)) => Transition::say("Solve or skip the level before it first."),
            Some((puzzle, _)) => Transition::Open(
                puzzle.board.open(number, format!("{} of {}", grouped(number), self.total())),
            ),
            None => Transition::Stay,
        }
    }

    fn skip(&mut self, cx: &mut Context) -> Transition {
        let place = self.scroll.selected;
        match self.course.puzzles.get(place).zip(self.states.get(place)) {
            None | Some((_, Level::Locked)) => self.solve(),
            Some((puzzle, _)) => {
                self.plan = Some(Plan::OpenAnother);
                note(puzzle.identity, Try::Skipped, cx)
            }
        }
    }
}

/// Keeps how a try at a problem went. If that fails, it still counts until the session ends.
pub fn note(level: Identity, result: Try, cx: &mut Context) -> Transition {
    let (mut progress, now) = (cx.progress.clone(), SystemTime::now());
    let note =
        move |_: &_, _| Ok((progress.change(level, |tries| tries.note(result, now)), progress));
    cx.write(note, |(kept, progress), cx| {
        cx.progress = progress;
        let warn =
            |why| Transition::Say(format!("Progress is not kept: {}", cx.access.explain(why)));
        kept.map_or_else(warn, |()| Transition::Stay)
    })
}

impl Screen for Levels {
    fn mode(&self) -> Mode {
        Mode::Levels
    }

    /// A problem hands down [`NextRecord`] when it is solved.
    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let rows = self.areas(cx.viewport()).rows;
        let action = match *input {
            Input::Action(action) => action,
            Input::Click(at) => {
                let place = self.scroll.place_at(at, rows, self.states.len());
                let is_again = place.is_some_and(|place| self.scroll.click(place));
                return if is_again { self.solve() } else { Transition::Stay };
            }
            _ => return Transition::FallThrough,
        };
        match (action, self.course.ladder) {
            (Cancel | Leave, _) => return Transition::Close,
            (Open, _) => return self.solve(),
            (Skip, _) => return self.skip(cx),
            (NextRecord, _) => self.plan = Some(Plan::Open),
            (NextGame | PreviousGame, Some(game)) => {
                let game = cycled(&GameKind::ALL, game, if action == NextGame { 1 } else { -1 });
                return Transition::Replace(Self::open(Some(game)));
            }
            _ => self.scroll.step(action, rows, self.states.len()),
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.draw_screen(canvas, cx.viewport());
        cx.draw_footer(
            canvas,
            Mode::Levels,
            if self.course.ladder.is_some() { LADDER_HINTS } else { HINTS },
        );
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        let (course, now) = (&mut self.course, SystemTime::now());
        course.follow(&cx.list.listing);
        self.is_growing = course.is_reading()
            || course.unread > 0
            || (course.ladder.is_none() && cx.list.is_growing());
        let ids = Vec::from_iter(course.puzzles.iter().map(|puzzle| puzzle.identity));
        self.states = levels(&cx.progress, ids.iter().copied(), now).collect();
        self.scroll.selected = self.scroll.selected.min(ids.len().saturating_sub(1));
        let is_known = self.states.iter().any(|state| matches!(state, Level::Open | Level::Missed));
        if !is_known || ids.len() < self.scroll.selected + LEAD {
            course.read_on(cx);
        }
        let Some(plan) = self.plan.take_if(|_| is_known || !self.is_growing) else {
            return Transition::Stay;
        };
        match (next_level(&self.states), plan) {
            (None, Plan::Select) => Transition::Stay,
            (None, _) => Transition::say("Every level is solved."),
            (Some(next), Plan::OpenAnother) if next == self.scroll.selected => {
                Transition::say("No other level is left.")
            }
            (Some(next), _) => {
                self.scroll.selected = next;
                if plan == Plan::Select { Transition::Stay } else { self.solve() }
            }
        }
    }

    fn readiness(&self, action: Option<Action>, _: &Context) -> Readiness {
        match action {
            Some(Cancel) if self.plan.is_some() => Readiness::Interrupt,
            _ => Readiness::unless(self.plan.is_some() && action != Some(Leave)),
        }
    }
}
