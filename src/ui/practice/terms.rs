//! The terms of a new game, and the dialog's rows that change them.

use super::endgame::Search;
use super::game;
use crate::engine::{History, Programs, Strength};
use crate::game::go::{Go, Placement, Setup, Size};
use crate::game::{Game, GameKind, Side, with_game};
use crate::study::Player;
use crate::ui::cover::Cover;
use crate::ui::stepping::cycled;
use crate::ui::widgets::dialog::Row;

const SIZES: [u8; 3] = [9, 13, 19];
const HANDICAPS: [u8; 9] = [0, 2, 3, 4, 5, 6, 7, 8, 9];
const KOMIS: [f64; 5] = [0.0, 0.5, 5.5, 6.5, 7.5];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms {
    pub game: GameKind,
    pub start: Start,
    pub seat: Seat,
    pub strength: Strength,
    /// These three are for a new game of Go. The usual komi depends on the handicap.
    pub size: u8,
    pub handicap: u8,
    pub komi: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    Usual,
    /// Late in one of the listed records.
    Endgame,
    /// The position in the viewer.
    Shown,
}

/// What the people play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seat {
    ToMove,
    Side(Side),
    Both,
}

impl Terms {
    pub fn new(game: GameKind) -> Self {
        let (start, seat, strength) = (Start::Usual, Seat::Side(Side::First), Strength::Casual);
        Self { game, start, seat, strength, size: 19, handicap: 0, komi: None }
    }

    pub(super) fn players(&self, turn: Side) -> [Player; 2] {
        Side::BOTH.map(|side| match self.seat {
            Seat::ToMove if side != turn => Player::Computer(self.strength),
            Seat::Side(own) if side != own => Player::Computer(self.strength),
            _ => Player::Person,
        })
    }

    fn komi(&self) -> f64 {
        self.komi.unwrap_or(if self.handicap > 0 { 0.5 } else { 6.5 })
    }

    /// Why the computer cannot play, if it is to and cannot.
    pub fn check(&self, engines: &Programs) -> Result<(), String> {
        match self.seat {
            Seat::Both => Ok(()),
            _ => engines.check(self.game).map_err(|error| error.to_string()),
        }
    }

    /// A game that does not start from the viewer.
    pub fn open(&self) -> Result<Box<dyn Cover>, String> {
        Ok(match (self.start, self.game) {
            (Start::Endgame, _) => Box::new(Search::new(*self)),
            (_, GameKind::Go) => game::open(self.go_board()?, self, None, self.handicap),
            (_, game) => with_game!(game, G => game::open(History::<G>::default(), self, None, 0)),
        })
    }

    pub fn go_board(&self) -> Result<History<Go>, String> {
        let Self { size: lines, handicap, .. } = *self;
        let size = Size::new(lines, lines).ok_or("there is no board of that size")?;
        let mut board = Go::new(size);
        if handicap > 0 {
            let points = size.handicap_points(handicap.into(), Placement::Japanese);
            let points = points
                .ok_or(format!("a board of {lines} lines has no handicap of {handicap} stones"))?;
            let points = points.into_iter().map(|point| (point, Some(Side::First))).collect();
            board.set_up(&Setup { points, turn: Some(Side::Second) });
        }
        let mut history = History::new(board);
        history.komi = self.komi();
        Ok(history)
    }

    /// `turned` makes the answer that changes the terms, and `start` is the one that takes them.
    pub fn rows<A: Clone>(self, has_records: bool, turned: fn(Self) -> A, start: A) -> Vec<Row<A>> {
        let mut rows = Vec::new();
        let mut add = |label: &str, value: &str, others: [Self; 2]| {
            rows.push(Row::new(start.clone(), label, value).turning(others.map(turned)));
        };
        if self.start != Start::Shown {
            let games = beside(&GameKind::ALL, self.game).map(|game| Self { game, ..self });
            add("Game", self.game.name(), games);
        }
        if self.start != Start::Shown && has_records {
            let (from, start, seat) = match self.start {
                Start::Endgame => (
                    "a random endgame of the listed records",
                    Start::Usual,
                    Seat::Side(Side::First),
                ),
                _ => ("the start", Start::Endgame, Seat::ToMove),
            };
            let seat = if self.seat == Seat::Both { Seat::Both } else { seat };
            add("From", from, [Self { start, seat, ..self }; 2]);
        }
        let seats = [Seat::ToMove, Seat::Side(Side::First), Seat::Side(Side::Second), Seat::Both];
        let seats = &seats[usize::from(self.start == Start::Usual)..];
        let seat = match self.seat {
            Seat::ToMove => "the side to move".to_owned(),
            Seat::Side(side) => self.game.side_name(side),
            Seat::Both => "both sides, with a friend".to_owned(),
        };
        add("You play", &seat, beside(seats, self.seat).map(|seat| Self { seat, ..self }));
        if self.seat != Seat::Both {
            let Self { strength, .. } = self;
            let place = format!("{} of {}", strength as usize + 1, Strength::ALL.len());
            let others = beside(&Strength::ALL, strength).map(|strength| Self { strength, ..self });
            add("Strength", &format!("{} ({place})", strength.name()), others);
        }
        if (self.game, self.start) == (GameKind::Go, Start::Usual) {
            let Self { size, handicap, .. } = self;
            let sizes = beside(&SIZES, size).map(|size| Self { size, ..self });
            add("Board", &format!("{size} x {size}"), sizes);
            let stones =
                if handicap > 0 { format!("{handicap} stones") } else { "none".to_owned() };
            let handicaps = beside(&HANDICAPS, handicap).map(|handicap| Self { handicap, ..self });
            add("Handicap", &stones, handicaps);
            let komis = beside(&KOMIS, self.komi()).map(|komi| Self { komi: Some(komi), ..self });
            add("Komi", &self.komi().to_string(), komis);
        }
        rows.push(Row::new(start, "Start", ""));
        rows
    }
}

/// The items before and after one, going round.
fn beside<T: Copy + PartialEq>(all: &[T], item: T) -> [T; 2] {
    [-1, 1].map(|steps| cycled(all, item, steps))
}
