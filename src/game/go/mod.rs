//! Go: a position, its moves and its rules.

mod arrange;
mod board;
mod cells;
pub mod chains;
mod count;
#[cfg(test)]
mod count_tests;
mod filling;
mod past;
mod point;
pub mod reading;
mod rules;
mod ruling;
mod stars;
#[cfg(test)]
pub mod tests;

use board::Board;
pub use cells::{read_rows, stone_content};
pub use count::Count;
use past::Past;
pub use point::{Point, Size, column_label};
pub use rules::{Conditions, Ko, Rules, komi_in_points};
pub use stars::Placement;

use super::{Game, GameKind, MoveError, Notation, Outcome, Shape, Side, Symmetry};
use crate::text::trim;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub side: Side,
    /// `None` is a pass.
    pub point: Option<Point>,
}

/// An edit that captures nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// Each point gets a stone or is cleared, in order. Points off the board are ignored.
    pub points: Vec<(Point, Option<Side>)>,
    pub turn: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Foul {
    #[error("the point is off the board")]
    OffBoard,
    #[error("the point is occupied")]
    Occupied,
    #[error("it is suicide")]
    Suicide,
    #[error("it retakes a ko at once")]
    Ko,
    #[error("it repeats an earlier position")]
    Superko,
}

#[derive(Clone, Debug)]
pub struct Go {
    pub conditions: Conditions,
    board: Board,
    turn: Side,
    moves_played: u32,
    prisoners: [u32; 2],
    last_move: Option<Move>,
    /// The stone that has just captured exactly one other.
    ko_stone: Option<Point>,
    /// Empty unless the rules have superko.
    past: Past,
}

impl Default for Go {
    fn default() -> Self {
        Self::new(Size::default())
    }
}

impl Go {
    /// An empty board with Black to play.
    pub fn new(size: Size) -> Self {
        Self {
            conditions: Conditions::default(),
            board: Board::new(size),
            past: Past::default(),
            turn: Side::First,
            moves_played: 0,
            prisoners: [0; 2],
            last_move: None,
            ko_stone: None,
        }
    }

    pub fn under(self, conditions: Conditions) -> Self {
        Self { conditions, ..self }
    }

    pub fn size(&self) -> Size {
        self.board.size()
    }

    pub fn stone_at(&self, point: Point) -> Option<Side> {
        self.board.get(point)
    }

    /// How many stones `side` has taken, counting the opponent's suicides.
    pub fn prisoners(&self, side: Side) -> u32 {
        self.prisoners[side]
    }

    /// The move that led here, unless stones have been edited since.
    pub fn last_move(&self) -> Option<Move> {
        self.last_move
    }

    pub fn follows_pass(&self) -> bool {
        self.last_move.is_some_and(|mv| mv.point.is_none())
    }

    fn ko_rule(&self) -> Ko {
        self.conditions.named_rules.map_or(Ko::Simple, Rules::ko)
    }

    fn read_point(&self, text: &str) -> Result<Option<Point>, MoveError> {
        let size = self.size();
        if Point::from_sgf(text).is_some_and(|point| size.is_old_pass(point))
            || text.eq_ignore_ascii_case("pass")
        {
            return Ok(None);
        }
        let point = Point::from_sgf(text).or_else(|| size.read_label(text));
        point.map(Some).ok_or(MoveError::Syntax)
    }
}

impl Game for Go {
    type Move = Move;
    type Setup = Setup;
    type Foul = Foul;

    const KIND: GameKind = GameKind::Go;
    const NOTATIONS: &'static [Notation] = &[Notation::Gtp, Notation::Sgf];
    const COORDINATES: Notation = Notation::Sgf;

    fn turn(&self) -> Side {
        self.turn
    }

    fn mover(&self, mv: Move) -> Side {
        mv.side
    }

    fn point(mv: Move) -> Option<(u8, u8)> {
        mv.point.map(|point| (point.x, point.y))
    }

    fn move_number(&self) -> u32 {
        self.moves_played.saturating_add(1)
    }

    fn as_go(&self) -> Option<&Go> {
        Some(self)
    }

    fn play(&mut self, mv: Move) {
        if self.ko_rule() != Ko::Simple {
            self.past.push(&self.board, mv.side);
        }
        self.turn = !mv.side;
        self.moves_played = self.move_number();
        self.last_move = Some(mv);
        self.ko_stone = None;
        if let Some(point) = mv.point.filter(|&point| self.size().contains(point)) {
            let lost = self.board.place(point, mv.side);
            for side in Side::BOTH {
                self.prisoners[side] = self.prisoners[side].saturating_add(lost[!side]);
            }
            self.ko_stone = (lost[!mv.side] == 1).then_some(point);
        }
    }

    fn judge(&self, mv: Move) -> Result<(), Foul> {
        let Some(point) = mv.point else { return Ok(()) };
        if !self.size().contains(point) {
            return Err(Foul::OffBoard);
        }
        if self.stone_at(point).is_some() {
            return Err(Foul::Occupied);
        }
        let ko = self.ko_rule();
        if ko == Ko::Simple && self.ko_stone.is_none() && self.board.has_liberty_beside(point) {
            return Ok(());
        }
        let mut after = self.board.clone();
        let lost = after.place(point, mv.side);
        if lost[mv.side] > 0 && !self.conditions.named_rules.is_some_and(Rules::allows_suicide) {
            return Err(Foul::Suicide);
        }
        if lost[!mv.side] == 1 && self.ko_stone.is_some_and(|stone| after.get(stone).is_none()) {
            return Err(Foul::Ko);
        }
        let repeats = match ko {
            Ko::Simple => false,
            // The suicide of one stone leaves the board as it is.
            Ko::Positional => lost[mv.side] == 1 || self.past.holds(&after, None),
            Ko::Situational => self.past.holds(&after, Some(!mv.side)),
        };
        if repeats { Err(Foul::Superko) } else { Ok(()) }
    }

    fn legal_moves(&self) -> Vec<Move> {
        let moves = self.size().points().map(|point| Move { side: self.turn, point: Some(point) });
        moves.filter(|&mv| self.judge(mv).is_ok()).collect()
    }

    fn set_up(&mut self, setup: &Setup) {
        for &(point, stone) in &setup.points {
            self.board.set(point, stone);
        }
        if !setup.points.is_empty() {
            (self.last_move, self.ko_stone, self.past) = Default::default();
        }
        self.turn = setup.turn.unwrap_or(self.turn);
    }

    /// The players end a game of Go; the board never does.
    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        Ok(Move { side: self.turn, point: self.read_point(trim(text))? })
    }

    fn write_move(&self, mv: Move, notation: Notation) -> String {
        match (mv.point, notation) {
            (None, _) => "pass".to_owned(),
            (Some(point), Notation::Sgf) => point.to_sgf(),
            (Some(point), _) => self.size().label(point),
        }
    }

    fn turned_move(mv: Move, shape: Shape, turn: Symmetry) -> Move {
        Move { point: mv.point.map(|point| point.turned(shape, turn)), ..mv }
    }

    fn pieces(&self) -> String {
        let size = self.size();
        let letter = |point| self.stone_at(point).map_or('.', |side| ['X', 'O'][side]);
        let row = |y| String::from_iter((0..size.columns()).map(|x| letter(Point { x, y })));
        Vec::from_iter((0..size.rows()).map(row)).join("/")
    }

    fn fen(&self) -> Option<String> {
        None
    }
}
