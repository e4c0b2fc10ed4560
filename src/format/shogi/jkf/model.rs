//! JKF's objects for a position, a move and a time, and what they mean.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::format::shogi::csa::{role, role_name};
use crate::game::shogi::{
    Action, Handicap, JapaneseMove, Motion, Move, Piece, Place, Relative, Role, Shogi, Square,
};
use crate::game::{FenError, Game, Side};

const PLACES: [(char, Place); 3] = [('L', Place::Left), ('C', Place::Behind), ('R', Place::Right)];
const MOTIONS: [(char, Motion); 3] =
    [('U', Motion::Forward), ('M', Motion::Sideways), ('D', Motion::Back)];
const FROM_HAND: char = 'H';

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(untagged)]
enum Colour {
    Number(u8),
    /// In the format's first version.
    IsBlack(bool),
}

impl Colour {
    fn of(side: Side) -> Self {
        Self::Number(side as u8)
    }

    fn side(self) -> Side {
        if matches!(self, Self::Number(0) | Self::IsBlack(true)) {
            Side::First
        } else {
            Side::Second
        }
    }
}

#[skip_serializing_none]
#[derive(Deserialize, Serialize)]
pub struct Initial<'a> {
    preset: Option<&'a str>,
    data: Option<Diagram<'a>>,
}

#[derive(Deserialize, Serialize)]
struct Diagram<'a> {
    color: Colour,
    /// By file and then by rank.
    #[serde(borrow)]
    board: [[Cell<'a>; 9]; 9],
    #[serde(default)]
    hands: [IndexMap<&'a str, u8>; 2],
}

#[skip_serializing_none]
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
struct Cell<'a> {
    color: Option<Colour>,
    kind: Option<&'a str>,
}

fn cell_of(square: Square) -> [usize; 2] {
    [square.file(), square.rank()].map(|line| usize::from(line) - 1)
}

impl Initial<'_> {
    pub fn of(position: &Shogi) -> Self {
        // Some programs refuse the presets for seven pieces.
        let has_preset = |named: &Handicap| !named.preset.is_empty() && named.pieces_given() != 7;
        if let Some(handicap) = Handicap::of(position).filter(has_preset) {
            return Self { preset: Some(handicap.preset), data: None };
        }
        let mut board = [[Cell::default(); 9]; 9];
        for square in Square::all() {
            if let Some(Piece { side, role }) = position.piece_at(square) {
                let [file, rank] = cell_of(square);
                board[file][rank] =
                    Cell { color: Some(Colour::of(side)), kind: Some(role_name(role)) };
            }
        }
        let hand =
            |side| Role::IN_HAND.map(|role| (role_name(role), position.in_hand(side, role))).into();
        let data =
            Diagram { color: Colour::of(position.turn()), board, hands: Side::BOTH.map(hand) };
        Self { preset: Some("OTHER"), data: Some(data) }
    }

    /// A diagram beats a preset.
    pub fn position(&self) -> Result<Shogi, FenError> {
        let Some(diagram) = &self.data else {
            let Some(preset) = self.preset else { return Ok(Shogi::default()) };
            let unknown = || FenError(format!("the preset {preset} is unknown and has no board"));
            return Handicap::from_name(preset).map(Handicap::position).ok_or_else(unknown);
        };
        let role = |name| role(name).ok_or_else(|| FenError(format!("{name} is not a piece")));
        let mut position = Shogi::empty();
        position.set_turn(diagram.color.side());
        for square in Square::all() {
            let [file, rank] = cell_of(square);
            if let Cell { color, kind: Some(kind) } = diagram.board[file][rank] {
                let side = color
                    .ok_or_else(|| FenError(format!("the piece on {square} has no color")))?
                    .side();
                position.put(square, Some(Piece { side, role: role(kind)? }));
            }
        }
        for side in Side::BOTH {
            for (name, &count) in &diagram.hands[side] {
                position.add_to_hand(side, role(name)?, count);
            }
        }
        Ok(position)
    }
}

#[derive(Clone, Copy, Deserialize, Serialize)]
struct Point {
    x: u8,
    y: u8,
}

impl Point {
    fn of(square: Square) -> Self {
        Self { x: square.file(), y: square.rank() }
    }

    fn square(self) -> Option<Square> {
        Square::new(self.x, self.y)
    }
}

#[skip_serializing_none]
#[derive(Deserialize, Serialize)]
pub struct WrittenMove<'a> {
    color: Option<Colour>,
    from: Option<Point>,
    to: Option<Point>,
    /// As it is before the move.
    piece: &'a str,
    same: Option<bool>,
    promote: Option<bool>,
    capture: Option<&'a str>,
    relative: Option<String>,
}

impl WrittenMove<'_> {
    pub fn of(position: &Shogi, mv: Move) -> Option<Self> {
        let JapaneseMove { to, role, relative, action, .. } = JapaneseMove::describe(position, mv)?;
        let letters = [
            PLACES.iter().find(|known| Some(known.1) == relative.place).map(|known| known.0),
            MOTIONS.iter().find(|known| Some(known.1) == relative.motion).map(|known| known.0),
            (action == Action::Drop).then_some(FROM_HAND),
        ];
        Some(Self {
            color: Some(Colour::of(position.mover(mv))),
            from: mv.origin().map(Point::of),
            to: Some(Point::of(mv.destination())),
            piece: role_name(role),
            same: to.is_none().then_some(true),
            promote: matches!(action, Action::Promote | Action::Decline)
                .then_some(action == Action::Promote),
            capture: position.piece_at(mv.destination()).map(|piece| role_name(piece.role)),
            relative: Some(String::from_iter(letters.into_iter().flatten()))
                .filter(|text| !text.is_empty()),
        })
    }

    /// A move without an origin is a drop, unless it is in KI2's manner and cannot be one.
    pub fn in_japanese(&self, position: &Shogi) -> Option<JapaneseMove> {
        let has =
            |letter: char| self.relative.as_ref().is_some_and(|letters| letters.contains(letter));
        let relative = Relative {
            place: PLACES.iter().find(|known| has(known.0)).map(|known| known.1),
            motion: MOTIONS.iter().find(|known| has(known.0)).map(|known| known.1),
        };
        let to = match self.to {
            Some(to) => Some(to.square()?),
            None => self.same.filter(|&same| same).and(Some(None))?,
        };
        let from = match self.from {
            None | Some(Point { x: 0, y: 0 }) => None,
            Some(from) => Some(from.square()?),
        };
        let side = self.color.map(Colour::side).filter(|&side| side != position.turn());
        let role = role(self.piece)?;
        let is_held = position.in_hand(side.unwrap_or(position.turn()), role) > 0;
        let may_be_dropped = has(FROM_HAND) || (is_held && relative == Relative::default());
        let action = match self.promote {
            Some(true) => Action::Promote,
            _ if from.is_none() && may_be_dropped => Action::Drop,
            _ => Action::Plain,
        };
        Some(JapaneseMove { side, to, role, relative, action, from })
    }
}

#[derive(Deserialize, Serialize)]
pub struct Time {
    now: Option<Span>,
    total: Option<Span>,
}

#[skip_serializing_none]
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Span {
    h: Option<u64>,
    m: u64,
    s: Option<serde_json::Number>,
}

impl Time {
    pub fn of([spent, total]: [u64; 2]) -> Self {
        let span = |h, m, seconds: u64| Some(Span { h, m, s: Some((seconds % 60).into()) });
        Self {
            now: span(None, spent / 60, spent),
            total: span(Some(total / 3600), total / 60 % 60, total),
        }
    }

    /// Of the move, and in total.
    pub fn seconds(self) -> [Option<f64>; 2] {
        [self.now, self.total].map(|span| {
            let Span { h, m, s } = span?;
            let minutes = h.unwrap_or(0) as f64 * 60.0 + m as f64;
            Some(minutes * 60.0 + s.and_then(|s| s.as_f64()).unwrap_or(0.0))
        })
    }
}
