//! What a record gives to train: a problem, the mistakes of a reviewed game, or a repertoire.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::board::{Board, Part, View};
use crate::game::{GameKind, Side, with_game};
use crate::record::{AnyRecord, Field, Identity, Problem, Record, Tags, with_record};
use crate::study::Repertoire;
use crate::text::name::{self, Likeness};
use crate::text::{fold, is_east_asian};
use crate::ui::prelude::*;
use crate::ui::screens::{Browsable, play, repertoire, solving};
use crate::ui::viewport::share;

/// One row of a course, of any game.
pub struct Puzzle {
    pub game: GameKind,
    pub title: Option<String>,
    pub task: String,
    pub statement: Option<String>,
    pub aim: Aim,
    pub board: Box<dyn PuzzleBoard>,
}

pub enum Aim {
    /// With the player who made the mistake, if it is one.
    Solve(Identity, Option<String>),
    /// Its side if that is known, and what each side would be asked.
    Drill(Option<Side>, [Vec<(usize, Identity)>; 2]),
}

pub trait PuzzleBoard: Send {
    /// `side` is for a repertoire.
    fn open(&self, number: usize, place: String, side: Side, cx: &Context) -> Box<dyn Screen>;
    /// The board's area and the panel's.
    fn share(&self, view: Viewport, body: Rect) -> (Rect, Rect);
    fn draw(&self, canvas: &mut Canvas, view: Viewport, area: Rect);
}

struct Posed<G: Browsable> {
    position: G,
    seat: Side,
    crop: Option<Part>,
    marks: Option<Tags>,
    exercise: Exercise<G>,
}

enum Exercise<G: Browsable> {
    Problem(Arc<Problem<G>>),
    Repertoire(Arc<Repertoire<G>>, String),
}

impl<G: Browsable> Posed<G> {
    fn board<'a>(&'a self, view: Viewport<'a>) -> Board<'a, G> {
        Board {
            flipped: play::is_flipped_for(self.seat, G::KIND),
            marks: self.marks.as_ref(),
            view: View { crop: self.crop, ..View::default() },
            size: view.choices.size,
            ..Board::new(&self.position, view.look)
        }
    }
}

impl<G: Browsable> PuzzleBoard for Posed<G> {
    fn open(&self, number: usize, place: String, side: Side, cx: &Context) -> Box<dyn Screen> {
        match &self.exercise {
            Exercise::Problem(problem) => solving::solve(problem.clone(), number, place),
            Exercise::Repertoire(lines, title) => {
                repertoire::drill(lines.clone(), side, title.clone(), cx)
            }
        }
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

pub fn pose_problem(record: AnyRecord) -> Option<Puzzle> {
    with_record!(record, record => Problem::new(*record).ok().map(|problem| puzzle_of(problem, None)))
}

fn puzzle_of<G: Browsable>(problem: Problem<G>, culprit: Option<String>) -> Puzzle {
    let Problem { record, position, identity, start, solver, .. } = &problem;
    let title = match &culprit {
        Some(name) => Some(format!("Move {}: {name}", position.move_number())),
        None => record.header.headline().map(str::to_owned),
    };
    let (task, statement, aim) =
        (problem.task(), problem.statement(), Aim::Solve(*identity, culprit));
    let (crop, marks) =
        (G::crop(record), record.tree.notes(*start).map(|notes| notes.extra.clone()));
    let (position, seat) = (position.clone(), *solver);
    let board = Box::new(Posed {
        position,
        seat,
        crop,
        marks,
        exercise: Exercise::Problem(problem.into()),
    });
    Puzzle { game: G::KIND, title, task, statement, aim, board }
}

/// The puzzles of one file's records. With a `player` they are only that player's mistakes.
pub fn pose(records: Vec<AnyRecord>, player: Option<&str>) -> Vec<Puzzle> {
    let (mut puzzles, mut chapters) = (Vec::new(), Vec::<(_, usize, Vec<AnyRecord>)>::new());
    for any in records {
        let kind = with_record!(&any, it => it.is_repertoire().then(|| (it.header.game, it.orientation())));
        match kind.filter(|_| player.is_none()) {
            Some(kind) if let Some(known) = chapters.iter_mut().find(|it| it.0 == kind) => {
                known.2.push(any)
            }
            Some(kind) => chapters.push((kind, puzzles.len(), vec![any])),
            None => puzzles.extend(with_record!(any, record => pose_game(*record, player))),
        }
    }
    for ((game, side), place, records) in chapters.into_iter().rev() {
        let puzzle = with_game!(game, G => pose_repertoire::<G>(records, side));
        puzzles.splice(place..place, puzzle);
    }
    puzzles
}

fn pose_game<G: Browsable>(record: Record<G>, player: Option<&str>) -> Vec<Puzzle> {
    let record = Arc::new(record);
    let is_asked = player.is_some() || record.is_reviewed();
    let mistakes = if is_asked { Problem::of_mistakes(&record) } else { Vec::new() };
    if mistakes.is_empty() && player.is_none() {
        return Vec::from_iter(Problem::new(record).ok().map(|problem| puzzle_of(problem, None)));
    }
    let is_wanted = |side| {
        let own = record.header.get(Field::Player(side)).unwrap_or_default();
        player.is_none_or(|player| {
            is_named(own, player) || player.eq_ignore_ascii_case(G::KIND.colour(side))
        })
    };
    let mistakes = mistakes.into_iter().filter(|problem| is_wanted(problem.solver));
    mistakes
        .map(|problem| (record.header.name(problem.solver), problem))
        .map(|(name, it)| puzzle_of(it, Some(name)))
        .collect()
}

fn is_named(own: &str, wanted: &str) -> bool {
    let (own, wanted) = (fold(own), fold(wanted));
    // East Asian names have no spaces between their parts.
    let is_part = wanted.contains(is_east_asian) && own.contains(&wanted);
    own == wanted
        || is_part
        || name::find(&own, &name::owned_words(&wanted), Likeness::Initials).is_some()
}

/// The chapters of a file are one repertoire, so a move that any of them gives is right.
fn pose_repertoire<G: Browsable>(chapters: Vec<AnyRecord>, side: Option<Side>) -> Option<Puzzle> {
    let chapters = Vec::from_iter(chapters.into_iter().filter_map(G::from_any));
    let (first, mut repertoire) = (chapters.first()?, Repertoire::default());
    chapters.iter().for_each(|chapter| repertoire.add(chapter));
    let study = first.tags.first("StudyName").filter(|_| chapters.len() > 1);
    let title = study.or(first.header.headline()).unwrap_or("Repertoire").to_owned();
    let whose = side.map(|side| format!(" for {}", G::KIND.side_name(side))).unwrap_or_default();
    let aim = Aim::Drill(side, Side::BOTH.map(|side| repertoire.questions(side)));
    let (position, seat) = (first.position_at(first.node_after(0)), side.unwrap_or(Side::First));
    let exercise = Exercise::Repertoire(repertoire.into(), title.clone());
    let board = Box::new(Posed { position, seat, crop: None, marks: None, exercise });
    Some(Puzzle {
        game: G::KIND,
        title: Some(title),
        task: format!("A repertoire{whose}"),
        statement: None,
        aim,
        board,
    })
}
