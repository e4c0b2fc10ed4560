//! A board to play at. It takes the user's moves, fetches replies and hints, and leaves what they
//! mean to an [`Exercise`].

mod draw;
mod errands;

use crossterm::event::KeyEvent;
pub use draw::{Remark, Sheet, Tone};
pub use errands::{Found, Need};
use ratatui::layout::{Position, Rect};

use super::Practised;
use crate::board::{Board, Part, View};
use crate::engine::History;
use crate::game::{GameKind, Notation, Side};
use crate::record::AnyRecord;
use crate::study::{Refusal, hint_limit};
use crate::text::sentence;
use crate::ui::action::Action::{self, *};
use crate::ui::canvas::{Canvas, Hints};
use crate::ui::cover::{Around, Cover, Next};
use crate::ui::keymap::Mode;
use crate::ui::stage::Stage;
use crate::ui::survey::Scope;
use crate::ui::widgets::entry::{Entered, MoveEntry, Placed};
use crate::ui::work::errand::{self, Pending};

const FAULT_HINTS: Hints = &[(&[Open], "try again"), (&[Cancel], "leave"), (&[Help], "help")];

pub trait Exercise<G: Practised> {
    const MODE: Mode;

    fn history(&self) -> &History<G>;
    /// The position on the board.
    fn position(&self) -> &G {
        self.history().position()
    }
    fn awaits_move(&self) -> bool;
    fn play(&mut self, mv: G::Move) -> Result<(), Refusal>;
    /// What it waits for, if not for the user.
    fn need(&self) -> Option<Need>;
    /// Whether the user's turn follows what it waits for.
    fn awaits_reply(&self) -> bool {
        self.need().is_some_and(Need::is_reply)
    }
    fn supply(&mut self, found: Found<G>) -> Result<(), Refusal>;
    fn hint(&mut self) -> Clue<G::Move> {
        Clue::Unknown
    }
    /// `None` if the action has changed the board.
    fn act(&mut self, action: Action) -> Option<Next>;
    /// What the browser has yet to hear of.
    fn news(&mut self) -> Option<Next> {
        None
    }
    fn sheet(&self, notation: Notation) -> Sheet;
    fn hints(&self) -> Hints;
    fn revision(&self) -> Option<u64> {
        None
    }
    fn record(&self) -> Option<AnyRecord> {
        None
    }
}

/// What is given away of the next move.
#[derive(Clone, Copy)]
pub enum Clue<M> {
    Piece(M),
    Move(M),
    /// The engine is to be asked.
    Unknown,
}

pub struct Table<G: Practised, E> {
    exercise: E,
    is_flipped: bool,
    crop: Option<Part>,
    entry: Option<MoveEntry<G>>,
    /// Whether the entry has been used for this move. Until then only its cursor shows.
    is_pointing: bool,
    hint: Option<Clue<G::Move>>,
    pending: Option<Pending<Result<Found<G>, String>>>,
    /// Why the exercise did not get what it needs. It is not asked for again unbidden.
    fault: Option<String>,
    /// Why the last move or hint came to nothing.
    complaint: Option<String>,
}

/// Whether the board must be turned to put the side at its foot.
pub fn is_flipped_for(seat: Side, game: GameKind) -> bool {
    seat == Side::Second && game != GameKind::Go
}

impl<G: Practised, E: Exercise<G> + 'static> Table<G, E> {
    /// `seat` is the side at the foot of the board.
    pub fn open(exercise: E, seat: Side, crop: Option<Part>) -> Box<dyn Cover> {
        Box::new(Self {
            exercise,
            is_flipped: is_flipped_for(seat, G::KIND),
            crop,
            entry: None,
            is_pointing: false,
            hint: None,
            pending: None,
            fault: None,
            complaint: None,
        })
    }
}

impl<G: Practised, E: Exercise<G>> Table<G, E> {
    fn board<'a>(&'a self, stage: Stage<'a>) -> Board<'a, G> {
        Board {
            flipped: self.is_flipped,
            view: View { crop: self.crop, ..View::default() },
            size: stage.choices.size,
            ..Board::new(self.exercise.position(), stage.look)
        }
    }

    /// Drops all that belonged to the last position.
    fn turn_over(&mut self) {
        (self.entry, self.hint, self.pending) = (None, None, None);
        (self.fault, self.complaint, self.is_pointing) = (None, None, false);
    }

    /// A stone that was typed may lie outside the part that is shown.
    fn uncover(&mut self, mv: G::Move) {
        if let Some((x, y)) = G::point(mv) {
            self.crop.take_if(|Part { first, last }| {
                !(first.x..=last.x).contains(&x) || !(first.y..=last.y).contains(&y)
            });
        }
    }

    /// The cursor starts by the last stone, or on the piece that the user last moved.
    fn start_moving(&mut self, stage: Stage) {
        let mut recent = self.exercise.history().moves().iter().rev().copied();
        let last = recent.next().filter(|&mv| G::point(mv).is_some()).or_else(|| recent.next());
        let (board, notation) = (self.board(stage), stage.choices.notation::<G>());
        let entry = MoveEntry::new((&board, self.areas(stage).board), last, notation);
        self.entry = Some(entry.hiding_checks());
    }

    /// Gives move entry some input, and plays the move that comes of it. Says whether the input
    /// was of use.
    fn enter(
        &mut self,
        stage: Stage,
        input: impl FnOnce(&mut MoveEntry<G>, Placed<G>, Rect) -> Entered<G::Move>,
    ) -> bool {
        let areas = self.areas(stage);
        let Some(mut entry) = self.entry.take() else { return false };
        let highlights = entry.highlights();
        let board = Board { highlights: &highlights, ..self.board(stage) };
        let entered = input(&mut entry, (&board, areas.board), areas.entry);
        if let Entered::Move(mv) = entered {
            self.turn_over();
            self.uncover(mv);
            self.complaint = self.exercise.play(mv).err().map(sentence);
        } else {
            (self.entry, self.is_pointing) = (Some(entry), !matches!(entered, Entered::Ignored));
        }
        !matches!(entered, Entered::Ignored)
    }

    fn take_found(&mut self, found: Result<Found<G>, String>) {
        match (self.exercise.awaits_move(), found) {
            (true, Ok(Found::Move(analysis, _))) => {
                self.hint = analysis.best_move().map(Clue::Move);
                self.complaint = self.hint.is_none().then(|| "The engine would resign.".to_owned());
            }
            (true, found) => (self.hint, self.complaint) = (None, found.err()),
            (false, found) => {
                self.fault = found.and_then(|it| self.exercise.supply(it).map_err(sentence)).err()
            }
        }
    }
}

impl<G: Practised, E: Exercise<G>> Cover for Table<G, E> {
    fn mode(&self) -> Mode {
        E::MODE
    }

    fn act(&mut self, action: Action, stage: Stage) -> Next {
        match action {
            _ if self.enter(stage, |entry, board, _| entry.act(action, board)) => {}
            Cancel | Leave => return Next::Close,
            Open if self.fault.take().is_some() => {}
            Flip => self.is_flipped ^= true,
            WholeBoard => self.crop = None,
            Hint if self.exercise.awaits_move() => self.hint = Some(self.exercise.hint()),
            _ => match self.exercise.act(action) {
                Some(next) => return next,
                None => self.turn_over(),
            },
        }
        Next::Stay
    }

    fn click(&mut self, at: Position, stage: Stage) -> Next {
        self.enter(stage, |entry, board, own| entry.click(at, board, own));
        Next::Stay
    }

    fn type_key(&mut self, key: KeyEvent, stage: Stage) {
        self.enter(stage, |entry, _, _| entry.type_key(key));
    }

    fn draw(&self, canvas: &mut Canvas, stage: Stage, _: &Scope) {
        self.draw_screen(canvas, stage);
    }

    fn hints(&self) -> Hints {
        if self.fault.is_some() { FAULT_HINTS } else { self.exercise.hints() }
    }

    fn attend(&mut self, around: Around) -> Next {
        if let Some(found) = errand::result(&mut self.pending) {
            self.take_found(found);
        }
        if self.entry.is_none() && self.exercise.awaits_move() {
            self.start_moving(around.stage);
        }
        let hint = matches!(self.hint, Some(Clue::Unknown)).then(|| Need::Move(hint_limit()));
        if let (None, None, Some(need)) =
            (&self.pending, &self.fault, self.exercise.need().or(hint))
        {
            self.pending = Some(need.fetch(self.exercise.history().clone(), around.errands));
        }
        self.exercise.news().unwrap_or(Next::Stay)
    }

    /// A move that is typed ahead waits for its turn.
    fn delays(&self, action: Option<Action>) -> bool {
        let is_entry = matches!(action, None | Some(Open | Pass | Complete | CompleteBack | Back))
            || matches!(action, Some(Hint | Solution))
            || action.and_then(Action::direction).is_some();
        is_entry && self.fault.is_none() && self.exercise.awaits_reply()
    }

    fn revision(&self) -> Option<u64> {
        self.exercise.revision()
    }

    fn record(&self) -> Option<AnyRecord> {
        self.exercise.record()
    }
}
