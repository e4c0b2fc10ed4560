//! A board to play at. It takes the user's moves, fetches replies and hints, and leaves what they
//! mean to an [`Exercise`].

mod draw;
mod needs;

use std::time::Instant;

pub use draw::{ClockFace, Panel, Remark, Tone, last_move};
use needs::Fetching;
pub use needs::{Found, Need};

use super::{Browsable, new_game, saving};
use crate::board::{Board, Part, Site, View};
use crate::engine::EngineError;
use crate::game::referee::Refusal;
use crate::game::{GameKind, History, Notation, Side};
use crate::study::hint_limit;
use crate::text::sentence;
use crate::ui::action::Action::*;
use crate::ui::prelude::*;
use crate::ui::screen::Document;
use crate::ui::widgets::entry::{Entered, MoveEntry};

const FAULT_HINTS: Hints = hints![Open "try again", Cancel "leave", Help "help"];

pub trait Exercise<G: Browsable> {
    const MODE: Mode;
    /// Whether room is left under the moves for a chat.
    const HAS_CHAT: bool = false;

    fn history(&self) -> &History<G>;
    /// The position on the board.
    fn position(&self) -> &G {
        self.history().position()
    }
    fn awaits_move(&self) -> bool;
    fn play(&mut self, mv: G::Move) -> Result<(), Refusal>;
    /// What the exercise waits for, if not for the user.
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
    fn act(&mut self, action: Action) -> Option<Transition>;
    /// Follows every event.
    fn tick(&mut self, _cx: &mut Context) -> Transition {
        Transition::Stay
    }

    fn panel(&self, notation: Notation) -> Panel;
    fn hints(&self) -> Hints;

    /// Itself, if it is a game that can be saved.
    fn game(&mut self) -> Option<&mut dyn Document> {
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

impl<M> Clue<M> {
    /// The first hint at a move that is known gives only its piece, if it has one.
    pub fn of<G: Browsable<Move = M>>(known: Option<M>, is_first: bool) -> Self {
        match known {
            Some(mv) if is_first && !G::PLACES_STONES => Self::Piece(mv),
            known => known.map_or(Self::Unknown, Self::Move),
        }
    }
}

pub struct PlayScreen<G: Browsable, E> {
    pub exercise: E,
    is_flipped: bool,
    crop: Option<Part>,
    entry: Option<MoveEntry<G>>,
    /// Whether the entry has been used for this move. Until then only its cursor shows.
    is_pointing: bool,
    /// Points at the board while no move is awaited.
    pub pointer: Option<Site>,
    hint: Option<Clue<G::Move>>,
    fetching: Option<Fetching<G>>,
    /// Why the engine gave no answer. It is asked again only at the user's word.
    fault: Option<String>,
    /// Why the last move or hint came to nothing.
    complaint: Option<String>,
}

/// Whether the board must be turned to put the side at its foot.
pub fn is_flipped_for(seat: Side, game: GameKind) -> bool {
    seat == Side::Second && !game.places_stones()
}

impl<G: Browsable, E: Exercise<G> + 'static> PlayScreen<G, E> {
    /// `seat` is the side at the foot of the board.
    pub fn open(exercise: E, seat: Side, crop: Option<Part>) -> Box<dyn Screen> {
        Box::new(Self::new(exercise, seat, crop))
    }

    pub fn new(exercise: E, seat: Side, crop: Option<Part>) -> Self {
        Self {
            exercise,
            is_flipped: is_flipped_for(seat, G::KIND),
            crop,
            entry: None,
            is_pointing: false,
            pointer: None,
            hint: None,
            fetching: None,
            fault: None,
            complaint: None,
        }
    }
}

impl<G: Browsable, E: Exercise<G>> PlayScreen<G, E> {
    pub fn board<'a>(&'a self, view: Viewport<'a>) -> Board<'a, G> {
        Board {
            flipped: self.is_flipped,
            view: View { crop: self.crop, ..View::default() },
            size: view.choices.size,
            ..Board::new(self.exercise.position(), view.look)
        }
    }

    /// Drops all that belonged to the last position.
    pub fn turn_over(&mut self) {
        (self.entry, self.hint, self.fetching) = (None, None, None);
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
    fn start_moving(&mut self, view: Viewport) {
        let mut recent = self.exercise.history().moves().iter().rev().copied();
        let last = recent.next().filter(|&mv| G::point(mv).is_some()).or_else(|| recent.next());
        let (board, notation) = (self.board(view), view.choices.notation::<G>());
        let entry = MoveEntry::new((&board, self.areas(view).board), last, notation);
        self.entry = Some(entry.hiding_checks());
    }

    /// Lets the move entry take the input, and plays the move that comes of it. Says whether the
    /// input was of use.
    fn enter(&mut self, input: &Input, view: Viewport) -> bool {
        let areas = self.areas(view);
        let Some(mut entry) = self.entry.take() else { return false };
        let entered = entry.handle(input, (self.board(view), areas.board), areas.entry);
        let is_of_use = !matches!(entered, Entered::Ignored);
        if let Entered::Move(mv) = entered {
            self.turn_over();
            self.uncover(mv);
            self.complaint = self.exercise.play(mv).err().map(sentence);
        } else {
            (self.entry, self.is_pointing) = (Some(entry), is_of_use);
        }
        is_of_use
    }

    fn take_found(&mut self, found: Result<Found<G>, EngineError>) {
        match (self.exercise.awaits_move(), found.map_err(sentence)) {
            (true, Ok(Found::Move(analysis))) => {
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

impl<G: Browsable, E: Exercise<G> + 'static> Screen for PlayScreen<G, E> {
    fn mode(&self) -> Mode {
        E::MODE
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        let action = match *input {
            Input::Action(Save) if self.exercise.game().is_some() => return saving::offer(),
            Input::Action(Play) => return new_game::again(cx),
            Input::Counted(..) | Input::Wheel(..) => return Transition::FallThrough,
            Input::Due if let Some(fetching) = &mut self.fetching => {
                fetching.not_before = None;
                return Transition::Stay;
            }
            Input::Action(action) if !self.enter(input, cx.viewport()) => action,
            Input::Action(_) => return Transition::Stay,
            _ => {
                self.enter(input, cx.viewport());
                return Transition::Stay;
            }
        };
        match action {
            Cancel | Leave => return Transition::Close,
            Open if self.fault.take().is_some() => {}
            Flip => self.is_flipped ^= true,
            WholeBoard => self.crop = None,
            Hint if self.exercise.awaits_move() => self.hint = Some(self.exercise.hint()),
            _ => match self.exercise.act(action) {
                Some(next) => return next,
                None => self.turn_over(),
            },
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.draw_screen(canvas, cx.viewport());
        let hints = if self.fault.is_some() { FAULT_HINTS } else { self.exercise.hints() };
        cx.draw_footer(canvas, E::MODE, hints);
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        let ripe = self.fetching.as_ref().filter(|fetching| fetching.not_before.is_none());
        if let Some(found) = ripe.and_then(|fetching| fetching.job.result()) {
            self.fetching = None;
            self.take_found(found);
        }
        if self.entry.is_none() && self.exercise.awaits_move() {
            self.start_moving(cx.viewport());
        }
        let hint = matches!(self.hint, Some(Clue::Unknown)).then(|| Need::Move(hint_limit()));
        if let (None, None, Some(need)) =
            (&self.fetching, &self.fault, self.exercise.need().or(hint))
        {
            self.fetching = Some(need.fetch(self.exercise.history().clone(), cx));
        }
        self.exercise.tick(cx)
    }

    /// A move that is typed ahead waits for its turn.
    fn readiness(&self, action: Option<Action>, _: &Context) -> Readiness {
        match action {
            _ if self.fault.is_some() || !self.exercise.awaits_reply() => Readiness::Now,
            Some(Cancel) => Readiness::Interrupt,
            None | Some(Open | Pass | Complete | CompleteBack | Back | Hint | Solution) => {
                Readiness::Later
            }
            Some(action) => Readiness::unless(action.direction().is_some()),
        }
    }

    fn deadline(&self, _: &Context) -> Option<Instant> {
        self.fetching.as_ref()?.not_before
    }

    fn document(&mut self) -> Option<&mut dyn Document> {
        self.exercise.game()
    }
}
