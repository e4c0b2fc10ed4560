//! The problems of a ladder or of a listing. A listing is read a stretch at a time, as far as the
//! user has come, so its length costs nothing.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::board::{Board, View};
use crate::game::GameKind;
use crate::library::{Entry, Lane, Listing};
use crate::record::{AnyRecord, Identity, with_record};
use crate::study::{Problem, ladder};
use crate::ui::jobs::{Job, finished};
use crate::ui::prelude::*;
use crate::ui::screens::{Browsable, play, solving};
use crate::ui::viewport::share;

const STRETCH: usize = 100;

/// A [`Problem`] of any game.
pub struct Puzzle {
    pub identity: Identity,
    pub title: Option<String>,
    pub task: String,
    pub statement: Option<String>,
    pub board: Box<dyn PuzzleBoard>,
}

pub trait PuzzleBoard: Send {
    fn open(&self, number: usize, place: String) -> Box<dyn Screen>;
    /// The board's area and the panel's.
    fn share(&self, view: Viewport, body: Rect) -> (Rect, Rect);
    fn draw(&self, canvas: &mut Canvas, view: Viewport, area: Rect);
}

struct PosedProblem<G: Browsable> {
    problem: Arc<Problem<G>>,
    position: G,
}

impl<G: Browsable> PosedProblem<G> {
    fn board<'a>(&'a self, view: Viewport<'a>) -> Board<'a, G> {
        Board {
            flipped: play::is_flipped_for(self.problem.solver, G::KIND),
            marks: self.problem.record.tree.notes(self.problem.start).map(|notes| &notes.extra),
            view: View { crop: G::crop(&self.problem.record), ..View::default() },
            size: view.choices.size,
            ..Board::new(&self.position, view.look)
        }
    }
}

impl<G: Browsable> PuzzleBoard for PosedProblem<G> {
    fn open(&self, number: usize, place: String) -> Box<dyn Screen> {
        solving::solve(self.problem.clone(), number, place)
    }

    /// The list stays where it is, however the board is cropped.
    fn share(&self, view: Viewport, body: Rect) -> (Rect, Rect) {
        let (board, panel) = share(&self.board(view), body);
        let (_, beside) = share(&Board::new(&G::default(), view.look), body);
        (board, if beside.x > board.right() && beside.y == panel.y { beside } else { panel })
    }

    fn draw(&self, canvas: &mut Canvas, view: Viewport, area: Rect) {
        canvas.board(&self.board(view), area);
    }
}

fn pose(record: AnyRecord) -> Option<Puzzle> {
    with_record!(record, record => {
        let problem = Arc::new(Problem::new(*record).ok()?);
        let (title, task) = (problem.record.header.headline().map(str::to_owned), problem.task());
        let (identity, statement) = (problem.identity, problem.statement());
        let position = problem.record.position_at(problem.start);
        let board = Box::new(PosedProblem { position, problem });
        Some(Puzzle { identity, title, task, statement, board })
    })
}

#[derive(Default)]
pub struct Course {
    pub puzzles: Vec<Puzzle>,
    /// The game, if it is the built-in ladder.
    pub ladder: Option<GameKind>,
    /// How many of the listed records have been asked for, and the last of them.
    asked: usize,
    last: Option<Entry>,
    /// How many listed records are still to be read.
    pub unread: usize,
    reading: Option<Job<Vec<Puzzle>>>,
}

impl Course {
    pub fn ladder(game: GameKind) -> Self {
        let puzzles = ladder(game).into_iter().flatten().filter_map(pose).collect();
        Self { puzzles, ladder: Some(game), ..Self::default() }
    }

    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    /// Takes in what has been read. It starts afresh if the listing no longer begins as it did.
    pub fn follow(&mut self, listing: &Listing) {
        let is_in_place = |last| listing.get(self.asked - 1).is_some_and(|row| row.is(last));
        if !self.last.as_ref().is_none_or(is_in_place) {
            *self = Self::default();
        }
        self.puzzles.extend(finished(&mut self.reading).into_iter().flatten());
        self.unread = if self.ladder.is_some() { 0 } else { listing.len() - self.asked };
    }

    pub fn read_on(&mut self, cx: &Context) {
        let (listing, overrides) = (&cx.list.listing, cx.list.library.collection().overrides);
        if self.is_reading() || self.unread == 0 {
            return;
        }
        let rows = (self.asked..self.asked + STRETCH).filter_map(|place| listing.get(place));
        let entries = Vec::from_iter(rows.map(|row| row.entry()));
        (self.asked, self.last) = (self.asked + entries.len(), entries.last().cloned());
        self.reading = Some(cx.jobs.start(Lane::Slow, move |task| {
            let entries = entries.iter().take_while(|_| task.flow().is_continue());
            entries
                .flat_map(|entry| entry.read(overrides, &|_| task.flow()))
                .filter_map(pose)
                .collect()
        }));
    }
}
