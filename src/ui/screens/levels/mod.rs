//! The levels of a course: which are solved, missed and locked, and which comes next.

mod course;
mod draw;
mod puzzle;

use std::sync::Arc;
use std::time::SystemTime;

use course::Course;
use indexmap::IndexMap;
use puzzle::{Aim, Puzzle};

use super::Browsable;
use super::dialog::{Dialog, Row};
use crate::game::{GameKind, Side};
use crate::home::Tries;
use crate::record::{Identity, Problem, Record};
use crate::study::{Level, Standing, Try, levels, next_level};
use crate::text::{count, grouped};
use crate::ui::action::Action::*;
use crate::ui::prelude::*;
use crate::ui::stepping::cycled;
use crate::ui::widgets::scroll::ScrollState;

const HINTS: Hints = hints![Up Down "select", Open "solve", Skip "skip", Leave "back"];
const MISTAKE_HINTS: Hints = hints![Up Down "select", Open "solve", WhoseMistakes "whose mistakes", Skip "skip", Leave "back"];
const DRILL_HINTS: Hints = hints![Up Down "select", Open "drill", Leave "back"];
const LADDER_HINTS: Hints = hints![
    Up Down "select", Open "solve", NextGame "other game", Skip "skip", Leave "back"
];
/// So many levels are read beyond the selected one.
const LEAD: usize = 60;

pub struct Levels {
    course: Course,
    /// How each of the course's puzzles stands.
    states: Vec<Level>,
    /// The same for the positions of those that are repertoires of a known side.
    standings: Vec<Option<Standing>>,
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
        Self::of(ladder.map_or_else(|| Course::of_listing(None), Course::ladder))
    }

    /// That player's mistakes in the listed records, or without one all that they ask.
    pub fn of_player(player: Option<String>) -> Box<dyn Screen> {
        Self::of(Course::of_listing(player))
    }

    /// The answer that trains on one record, if it is a repertoire or has been reviewed.
    pub fn offer<G: Browsable>(record: &Arc<Record<G>>) -> Option<Row> {
        let label = match record.is_repertoire() {
            true => Some("Drill this repertoire"),
            false => Some("Solve its mistakes")
                .filter(|_| record.is_reviewed() && !Problem::of_mistakes(record).is_empty()),
        };
        let record = record.clone();
        Some(Row::new(label?, "", move |_, cx| {
            let course = Course::of_record(G::to_any(Record::clone(&record)), cx);
            Transition::Close.then(Transition::Open(Self::of(course)))
        }))
    }

    fn of(course: Course) -> Box<dyn Screen> {
        let (scroll, plan) = (ScrollState::default(), Some(Plan::Select));
        Box::new(Self {
            course,
            states: Vec::new(),
            standings: Vec::new(),
            scroll,
            plan,
            is_growing: true,
        })
    }

    /// `12`, or `100+` while there may be more.
    fn total(&self) -> String {
        format!("{}{}", grouped(self.states.len()), if self.is_growing { "+" } else { "" })
    }

    fn selected(&self) -> Option<(&Puzzle, Level)> {
        let place = self.scroll.selected;
        self.course.puzzles.get(place).zip(self.states.get(place).copied())
    }

    fn solve(&self, cx: &Context) -> Transition {
        match self.selected() {
            Some((_, Level::Locked)) => Transition::say("Solve or skip the level before it first."),
            Some((Puzzle { aim: Aim::Drill(None, questions), game, .. }, _)) => {
                ask_for_side(*game, questions)
            }
            Some((Puzzle { aim: Aim::Drill(Some(side), _), .. }, _)) => self.open_for(*side, cx),
            _ => self.open_for(Side::First, cx),
        }
    }

    fn open_for(&self, side: Side, cx: &Context) -> Transition {
        let number = self.scroll.selected + 1;
        match self.selected() {
            Some((Puzzle { aim: Aim::Drill(_, questions), game, .. }, _))
                if questions[side].is_empty() =>
            {
                Transition::Say(format!("The repertoire has no move for {}.", game.side_name(side)))
            }
            Some((puzzle, _)) => {
                let place = format!("{} of {}", grouped(number), self.total());
                Transition::Open(puzzle.board.open(number, place, side, cx))
            }
            None => Transition::Stay,
        }
    }

    fn skip(&mut self, cx: &mut Context) -> Transition {
        match self.selected() {
            Some((&Puzzle { aim: Aim::Solve(level, _), .. }, state)) if state != Level::Locked => {
                self.plan = Some(Plan::OpenAnother);
                note(level, Tries::note, Try::Skipped, cx)
            }
            _ => self.solve(cx),
        }
    }

    /// Offers the players of the mistakes that have been read, the one with the most first.
    fn ask_whose_mistakes(&self) -> Transition {
        let mut counts = IndexMap::<&str, usize>::new();
        for puzzle in &self.course.puzzles {
            if let Aim::Solve(_, Some(name)) = &puzzle.aim {
                *counts.entry(name).or_default() += 1;
            }
        }
        counts.sort_by(|_, a, _, b| b.cmp(a));
        let choose = |name: &str| {
            let player = Some(name.to_owned()).filter(|name| !name.is_empty());
            Transition::Close.then(Transition::Replace(Self::of_player(player)))
        };
        let row = |(name, mistakes): (&str, usize)| {
            let own = name.to_owned();
            Row::new(name, count(mistakes, "mistake"), move |_, _| choose(&own))
        };
        let mut rows = Vec::from_iter(counts.into_iter().map(row));
        rows.push(
            Row::new("Another player…", "", move |name, _| choose(name)).asking("").of_names(),
        );
        rows.push(Row::new("All the levels", "", move |_, _| choose("")));
        Transition::open(Dialog::new("Whose mistakes?", rows))
    }

    /// A repertoire is never locked, and locks nothing.
    fn take_stock(&mut self, cx: &Context) {
        let (puzzles, now) = (&self.course.puzzles, SystemTime::now());
        let ids = puzzles
            .iter()
            .filter_map(|it| if let Aim::Solve(id, _) = it.aim { Some(id) } else { None });
        let mut problems = levels(&cx.progress, ids, now);
        self.standings = Vec::from_iter(puzzles.iter().map(|puzzle| match &puzzle.aim {
            Aim::Drill(Some(side), questions) => {
                Some(Standing::of(&questions[*side], &cx.progress, now))
            }
            _ => None,
        }));
        let state = |(puzzle, standing): (&Puzzle, &Option<Standing>)| match (&puzzle.aim, standing)
        {
            (Aim::Solve(..), _) => problems.next().unwrap_or(Level::Locked),
            (_, Some(Standing { due: 1.., .. })) => Level::Due,
            (_, Some(Standing { new: 0, .. })) => Level::Solved,
            _ => Level::Open,
        };
        self.states = puzzles.iter().zip(&self.standings).map(state).collect();
    }
}

/// The answer holds until the course is left.
fn ask_for_side(game: GameKind, questions: &[Vec<(usize, Identity)>; 2]) -> Transition {
    let row = |side: Side| {
        let choose = move |levels: &mut Levels, cx: &mut Context| {
            let puzzle = levels.course.puzzles.get_mut(levels.scroll.selected);
            if let Some(Puzzle { aim: Aim::Drill(own, questions), .. }) = puzzle {
                *own = Some(side).filter(|&side| !questions[side].is_empty());
            }
            levels.open_for(side, cx)
        };
        let (name, key) =
            (game.side_name(side), game.colour(side).chars().next().unwrap_or_default());
        Row::new(name, count(questions[side].len(), "position"), move |_, _| {
            Transition::Close.then(Transition::on(choose))
        })
        .key(key)
    };
    Transition::open(Dialog::new("Which side is yours?", Side::BOTH.map(row).into()))
}

/// Keeps how a try went, in the way of a problem or of a repertoire. If that fails, it still counts
/// until the session ends.
pub fn note(
    level: Identity,
    way: fn(&mut Tries, Try, SystemTime),
    result: Try,
    cx: &mut Context,
) -> Transition {
    let (mut progress, now) = (cx.progress.clone(), SystemTime::now());
    let note =
        move |_: &_, _| Ok((progress.change(level, |tries| way(tries, result, now)), progress));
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
                return if is_again { self.solve(cx) } else { Transition::Stay };
            }
            _ => return Transition::FallThrough,
        };
        match (action, self.course.ladder) {
            (Cancel | Leave, _) => return Transition::Close,
            (Open, _) => return self.solve(cx),
            (Skip, _) => return self.skip(cx),
            (WhoseMistakes, _) if self.course.follows_listing => return self.ask_whose_mistakes(),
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
        let hints = match self.selected().map(|it| &it.0.aim) {
            _ if self.course.ladder.is_some() => LADDER_HINTS,
            Some(Aim::Drill(..)) => DRILL_HINTS,
            Some(Aim::Solve(_, Some(_))) | None if self.course.follows_listing => MISTAKE_HINTS,
            _ => HINTS,
        };
        cx.draw_footer(canvas, Mode::Levels, hints);
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        let course = &mut self.course;
        course.follow(&cx.list.listing);
        self.is_growing = course.is_reading()
            || course.unread > 0
            || (course.follows_listing && cx.list.is_growing());
        self.take_stock(cx);
        self.scroll.selected = self.scroll.selected.min(self.states.len().saturating_sub(1));
        let is_known = self.states.iter().any(|state| matches!(state, Level::Open | Level::Missed));
        if !is_known || self.states.len() < self.scroll.selected + LEAD {
            self.course.read_on(cx);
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
                if plan == Plan::Select { Transition::Stay } else { self.solve(cx) }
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
