//! The problems of a ladder or of a listing. A listing is read a stretch at a time, as far as the
//! user has come, so its length costs nothing.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use crate::board::{Board, View};
use crate::game::GameKind;
use crate::library::{Entry, Listing};
use crate::record::{AnyRecord, Identity, with_record};
use crate::study::{Problem, ladder};
use crate::ui::canvas::Canvas;
use crate::ui::cover::Cover;
use crate::ui::practice::{Practised, solving, table};
use crate::ui::stage::{Stage, share};
use crate::ui::work::errand::{self, Errands, Pending};

const STRETCH: usize = 100;

/// A [`Problem`] of any game.
pub trait Puzzle: Send {
    fn identity(&self) -> Identity;
    fn title(&self) -> Option<&str>;
    fn task(&self) -> String;
    fn statement(&self) -> Option<String>;
    fn open(&self, number: usize, place: String) -> Box<dyn Cover>;
    /// The board's area and the panel's.
    fn share(&self, stage: Stage, body: Rect) -> (Rect, Rect);
    fn draw(&self, canvas: &mut Canvas, stage: Stage, area: Rect);
}

struct Posed<G: Practised> {
    problem: Arc<Problem<G>>,
    position: G,
}

impl<G: Practised> Posed<G> {
    fn board<'a>(&'a self, stage: Stage<'a>) -> Board<'a, G> {
        Board {
            flipped: table::is_flipped_for(self.problem.solver, G::KIND),
            marks: self.problem.record.tree.notes(self.problem.start).map(|notes| &notes.extra),
            view: View { crop: G::crop(&self.problem.record), ..View::default() },
            size: stage.choices.size,
            ..Board::new(&self.position, stage.look)
        }
    }
}

impl<G: Practised> Puzzle for Posed<G> {
    fn identity(&self) -> Identity {
        self.problem.identity
    }

    fn title(&self) -> Option<&str> {
        self.problem.record.header.headline()
    }

    fn task(&self) -> String {
        self.problem.task()
    }

    fn statement(&self) -> Option<String> {
        self.problem.statement()
    }

    fn open(&self, number: usize, place: String) -> Box<dyn Cover> {
        solving::solve(self.problem.clone(), number, place)
    }

    /// The list stays where it is, however the board is cropped.
    fn share(&self, stage: Stage, body: Rect) -> (Rect, Rect) {
        let (board, panel) = share(&self.board(stage), body);
        let (_, beside) = share(&Board::new(&G::default(), stage.look), body);
        (board, if beside.x > board.right() && beside.y == panel.y { beside } else { panel })
    }

    fn draw(&self, canvas: &mut Canvas, stage: Stage, area: Rect) {
        self.board(stage).render(area, canvas.buffer);
    }
}

fn pose(record: AnyRecord) -> Option<Box<dyn Puzzle>> {
    with_record!(record, record => {
        let problem = Arc::new(Problem::new(*record).ok()?);
        Some(Box::new(Posed { position: problem.record.position_at(problem.start), problem }))
    })
}

#[derive(Default)]
pub struct Course {
    pub puzzles: Vec<Box<dyn Puzzle>>,
    /// The game, if it is the built-in ladder.
    pub ladder: Option<GameKind>,
    /// How many of the listed records have been asked for, and the last of them.
    asked: usize,
    last: Option<Entry>,
    /// How many have not.
    pub unread: usize,
    pending: Option<Pending<Vec<Box<dyn Puzzle>>>>,
}

impl Course {
    pub fn ladder(game: GameKind) -> Self {
        let puzzles = ladder(game).into_iter().flatten().filter_map(pose).collect();
        Self { puzzles, ladder: Some(game), ..Self::default() }
    }

    pub fn is_reading(&self) -> bool {
        self.pending.is_some()
    }

    /// Takes in what has been read. It starts afresh if the listing no longer begins as it did.
    pub fn follow(&mut self, listing: &Listing) {
        let is_in_place = |last| listing.get(self.asked - 1).is_some_and(|row| row.is(last));
        if !self.last.as_ref().is_none_or(is_in_place) {
            *self = Self::default();
        }
        self.puzzles.extend(errand::result(&mut self.pending).into_iter().flatten());
        self.unread = if self.ladder.is_some() { 0 } else { listing.len() - self.asked };
    }

    pub fn read_on(&mut self, listing: &Listing, errands: &mut Errands) {
        if self.is_reading() || self.unread == 0 {
            return;
        }
        let rows = (self.asked..self.asked + STRETCH).filter_map(|place| listing.get(place));
        let entries = Vec::from_iter(rows.map(|row| row.entry()));
        (self.asked, self.last) = (self.asked + entries.len(), entries.last().cloned());
        self.pending = Some(errands.start(move |workshop, stop, _| {
            let read = |entry| workshop.read(entry, stop).ok();
            entries.iter().filter_map(read).filter_map(pose).collect()
        }));
    }
}
