//! A game between two members as of one moment, and what can be read off it.

use std::any::Any;
use std::collections::BTreeSet;
use std::sync::Arc;

use jiff::Timestamp;

use super::Terms;
use super::board::Board;
use super::clock::{Clock, MINUTE, Millis, Stopwatch};
use crate::club::MemberId;
use crate::game::go::{Count, Point};
use crate::game::referee::verdict;
use crate::game::{History, Refereed, Ruling, Side};

/// For each player's first move.
const FIRST_MOVE: Millis = MINUTE;
const COUNTING: Millis = 3 * MINUTE;

pub type GameId = i64;

#[derive(Clone)]
pub struct Game {
    pub id: GameId,
    pub terms: Terms,
    pub players: [Player; 2],
    pub began: Timestamp,
    pub board: Arc<dyn Board>,
    /// The end that either player may claim now.
    pub claim: Option<Ruling>,
    pub end: Option<Ruling>,
    /// With the dead stones of [`Counting`], once there are any to show.
    pub count: Option<Arc<Count>>,
    pub dealings: Dealings,
    /// For each move, what it took and the clock that it left.
    pub(super) times: Vec<(Millis, Clock)>,
    /// Times the turn, or the counting.
    pub(super) stopwatch: Stopwatch,
    pub(super) lag_quotas: [Millis; 2],
}

#[derive(Clone)]
pub struct Player {
    pub id: MemberId,
    pub name: Arc<str>,
    /// Before the game, and what its result added.
    pub rating: f64,
    pub gain: Option<f64>,
}

/// What passes between the players besides moves. It is stored as JSON.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Dealings {
    pub offers_draw: [bool; 2],
    pub asks_take_back: [bool; 2],
    pub counting: Option<Counting>,
    pub resumptions: [u8; 2],
    /// Passes before this move end nothing.
    pub resumed_at: usize,
}

#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Counting {
    /// The dead stones by kifu's count, once that has been made, and as the players have them.
    pub suggested: Option<BTreeSet<Point>>,
    pub dead: BTreeSet<Point>,
    pub agrees: [bool; 2],
}

impl Game {
    pub fn history<G: Refereed>(&self) -> Option<&History<G>> {
        (&*self.board as &dyn Any).downcast_ref()
    }

    pub fn plies(&self) -> usize {
        self.times.len()
    }

    pub fn side_of(&self, member: MemberId) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.players[side].id == member)
    }

    pub fn is_counting(&self) -> bool {
        self.end.is_none() && self.dealings.counting.is_some()
    }

    /// Whether it is the side's turn to move, or to answer the count.
    pub fn awaits(&self, side: Side) -> bool {
        self.end.is_none()
            && match &self.dealings.counting {
                Some(counting) => counting.suggested.is_some() && !counting.agrees[side],
                None => self.board.turn() == side,
            }
    }

    /// Whose time the stopwatch takes. The first move starts the clocks.
    pub fn on_clock(&self) -> Option<Side> {
        (self.plies() > 0 && self.dealings.counting.is_none()).then(|| self.board.turn())
    }

    pub(super) fn clock(&self, side: Side) -> Clock {
        let last = self.times.iter().rev().nth((self.board.turn() == side).into());
        last.map_or(self.terms.clock.start(), |&(_, clock)| clock)
    }

    /// The time that the side's clock shows, and its periods of byoyomi.
    pub fn face(&self, side: Side, now: Millis) -> Option<(Millis, i64)> {
        let (control, clock) = (self.terms.clock, self.clock(side));
        let spent = if self.on_clock() == Some(side) { self.stopwatch.read(now) } else { 0 };
        control.allowed(clock).map(|_| control.face(clock, spent))
    }

    /// How long the clocks will yet stand still, after a fault of the server's.
    pub fn grace(&self, now: Millis) -> Option<Millis> {
        self.stopwatch.since.map(|since| since - now).filter(|&left| left > 0)
    }

    /// The time that is left for a first move, or for agreeing on the count.
    pub fn deadline(&self, now: Millis) -> Option<Millis> {
        let allowed = match self.plies() {
            _ if self.end.is_some() => return None,
            _ if self.is_counting() => COUNTING,
            ..2 => FIRST_MOVE,
            _ => return None,
        };
        Some((allowed - self.stopwatch.read(now)).max(0))
    }

    /// In a sentence, once it is over.
    pub fn result(&self) -> Option<String> {
        let end = self.end?;
        Some(self.count.as_ref().map_or_else(|| verdict(end, self.terms.game), |it| it.verdict()))
    }

    /// `ana – bo`
    pub fn pairing(&self) -> String {
        format!("{} – {}", self.players[0].name, self.players[1].name)
    }

    pub(super) fn recount(&mut self) {
        let counting = self.dealings.counting.as_ref().filter(|it| it.suggested.is_some());
        let board = self.board.as_go().zip(counting);
        self.count = board.map(|(go, counting)| Count::new(go, counting.dead.clone()).into());
    }
}
