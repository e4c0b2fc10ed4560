//! What a player, and the passing of time, can do to a game. Nothing here stores or tells.

use std::collections::BTreeSet;

use super::clock::{MINUTE, Millis, SECOND, Stopwatch};
use super::game::Counting;
use super::{Game, TimeControl};
use crate::club::error::require;
use crate::club::{ClubError, Result};
use crate::game::go::Point;
use crate::game::{Outcome, Reason, Ruling, Side};
use crate::text::count;

const MOST_PLIES: usize = 2000;
/// For each player.
const MOST_RESUMPTIONS: u8 = 2;
/// Without a clock, a player who takes longer than this over a move counts as away.
const LONGEST_THOUGHT: Millis = 30 * MINUTE;
/// How long the clocks stand still after a fault of the server's.
const GRACE: Millis = MINUTE;

#[derive(Clone, Debug)]
pub enum Act {
    /// In any notation.
    Move(String),
    Resign,
    /// Offers a draw, accepts one, or claims one that the rules give.
    Draw,
    /// Asks to take a move back, or allows it.
    TakeBack,
    /// Claims the win against a player who is away.
    Claim,
    /// Makes the groups on these points dead, or alive again.
    Toggle(Vec<Point>),
    Agree,
    Resume,
}

/// What the club knows of the players' connections.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub now: Millis,
    /// The time that a message takes to each player and back.
    pub lags: [Millis; 2],
    /// When each one's last connection closed, if none is open.
    pub left: [Option<Millis>; 2],
}

impl Game {
    pub(super) fn act(&mut self, side: Side, act: &Act, moment: Moment) -> Result<()> {
        let now = moment.now;
        match act {
            Act::Move(typed) => self.play(side, typed, moment)?,
            Act::Resign => self.award(!side, Reason::Resignation, now),
            Act::Draw => match self.claim {
                Some(claim) => self.finish(claim, now),
                None if self.dealings.offers_draw[!side] => {
                    self.finish(Ruling::new(Outcome::Draw, Reason::Agreement), now)
                }
                None => self.dealings.offers_draw[side] = true,
            },
            Act::TakeBack => self.take_back(side, now)?,
            Act::Claim => {
                let other = &self.players[!side].name;
                match self.wait_to_claim(side, moment) {
                    Some(0) => self.award(side, Reason::Absence, now),
                    wait => return Err(ClubError::Refused(no_claim(other, wait))),
                }
            }
            Act::Toggle(points) => points.iter().try_for_each(|&point| self.toggle(point))?,
            Act::Agree => {
                let agrees = &mut self.counting()?.agrees;
                agrees[side] = true;
                if agrees[!side] {
                    self.settle(now);
                }
            }
            Act::Resume => self.resume(side, now)?,
        }
        Ok(())
    }

    fn play(&mut self, side: Side, typed: &str, Moment { now, lags, .. }: Moment) -> Result<()> {
        require(!self.is_counting(), || "the game is being counted: agree, or resume".to_owned())?;
        require(self.board.turn() == side, || "it is not your turn".to_owned())?;
        let (board, control) = (self.board.after(typed)?, self.terms.clock);
        let taken = self.on_clock().map_or(0, |_| self.stopwatch.read(now));
        let (repaid, quota) = control.repay(lags[side].min(taken), self.lag_quotas[side]);
        self.times.push((taken - repaid, control.after(self.clock(side), taken - repaid)));
        (self.board, self.lag_quotas[side]) = (board, quota);
        self.dealings.offers_draw[!side] = false;
        self.begin_turn(now);
        let ruling = self.board.ruling();
        match ruling {
            // Nobody would decline to declare a win.
            Some(ruling) if ruling.reason == Reason::Declaration => self.finish(ruling, now),
            Some(ruling) if !ruling.needs_claim && ruling.reason != Reason::TwoPasses => {
                self.finish(ruling, now)
            }
            _ if self.plies() >= MOST_PLIES => {
                self.finish(Ruling::new(Outcome::Draw, Reason::MoveLimit), now)
            }
            Some(Ruling { reason: Reason::TwoPasses, .. }) => {
                let are_new = self.plies() >= self.dealings.resumed_at + 2;
                self.dealings.counting = are_new.then(Counting::default);
            }
            claim => self.claim = claim,
        }
        Ok(())
    }

    fn begin_turn(&mut self, now: Millis) {
        (self.stopwatch, self.claim, self.count) = (Stopwatch::started(now), None, None);
        (self.dealings.asks_take_back, self.dealings.counting) = Default::default();
    }

    pub(super) fn find_claim(&mut self) {
        self.claim = self.board.ruling().filter(|ruling| ruling.needs_claim);
    }

    fn take_back(&mut self, side: Side, now: Millis) -> Result<()> {
        require(self.terms.is_casual, || "moves are taken back only in a casual game".to_owned())?;
        require(!self.is_counting(), || "the game is being counted: resume it first".to_owned())?;
        let asker = if self.dealings.asks_take_back[!side] { !side } else { side };
        let plies = self.plies().checked_sub(if self.board.turn() == asker { 2 } else { 1 });
        let plies = plies.ok_or(ClubError::refused("you have no move to take back"))?;
        if asker == side {
            self.dealings.asks_take_back[side] = true;
            return Ok(());
        }
        self.board = self.board.truncated(plies);
        self.times.truncate(plies);
        self.dealings.resumed_at = self.dealings.resumed_at.min(plies);
        self.dealings.offers_draw = [false; 2];
        self.begin_turn(now);
        self.find_claim();
        Ok(())
    }

    /// How long the side has still to wait for the other, who is to move and is away.
    pub fn wait_to_claim(&self, side: Side, Moment { now, left, .. }: Moment) -> Option<Millis> {
        let since = self.stopwatch.since.filter(|_| self.on_clock() == Some(!side))?;
        let is_stalling = self.stopwatch.read(now) >= LONGEST_THOUGHT && now >= since;
        match left[!side] {
            _ if self.terms.clock == TimeControl::None && is_stalling => Some(0),
            left => Some((left?.max(since) + self.terms.clock.absence() - now).max(0)),
        }
    }

    fn counting(&mut self) -> Result<&mut Counting> {
        let counting = self.dealings.counting.as_mut().filter(|it| it.suggested.is_some());
        counting.ok_or(ClubError::refused("a game of Go is counted after two passes"))
    }

    /// Gives the players kifu's count to start from, unless they have it.
    pub(super) fn suggest(&mut self, dead: BTreeSet<Point>) {
        if let Some(counting @ Counting { suggested: None, .. }) = &mut self.dealings.counting {
            (counting.suggested, counting.dead) = (Some(dead.clone()), dead);
            self.recount();
        }
    }

    fn toggle(&mut self, point: Point) -> Result<()> {
        self.counting()?;
        let count = self.count.as_ref().and_then(|count| count.toggled(point));
        let count = count.ok_or_else(|| {
            let label = self.board.as_go().map(|go| go.size().label(point));
            ClubError::Refused(format!("no stone is on {}", label.unwrap_or_default()))
        })?;
        let counting = self.counting()?;
        (counting.dead, counting.agrees) = (count.dead().clone(), [false; 2]);
        self.count = Some(count.into());
        Ok(())
    }

    fn resume(&mut self, side: Side, now: Millis) -> Result<()> {
        self.counting()?;
        require(self.dealings.resumptions[side] < MOST_RESUMPTIONS, || {
            "you have resumed twice: unless you both agree in time, kifu's count stands".to_owned()
        })?;
        self.dealings.resumptions[side] += 1;
        self.dealings.resumed_at = self.plies();
        self.begin_turn(now);
        Ok(())
    }

    fn settle(&mut self, now: Millis) {
        if let Some(count) = &self.count {
            self.finish(Ruling::new(count.outcome(), Reason::TwoPasses), now);
        }
    }

    /// Whether [`Self::expire`] may have anything to do.
    pub(super) fn is_overdue(&self, now: Millis) -> bool {
        self.deadline(now) == Some(0) || self.flagged(Moment { now, ..Moment::default() }).is_some()
    }

    /// A move may still be on its way for as long as its lag would be repaid.
    fn flagged(&self, Moment { now, lags, .. }: Moment) -> Option<Side> {
        let (side, control) = (self.on_clock()?, self.terms.clock);
        let (repaid, _) = control.repay(lags[side], self.lag_quotas[side]);
        (self.stopwatch.read(now) - repaid >= control.allowed(self.clock(side))?).then_some(side)
    }

    /// Ends the game if its time is up.
    pub(super) fn expire(&mut self, moment: Moment) {
        let now = moment.now;
        match (self.deadline(now), self.flagged(moment), &mut self.dealings.counting) {
            (Some(0), _, None) => self.finish(Ruling::undecided(Reason::Cancelled), now),
            (Some(0), _, Some(Counting { suggested: Some(suggested), dead, .. })) => {
                dead.clone_from(suggested);
                self.recount();
                self.settle(now);
            }
            (_, Some(side), _) if self.board.can_win(!side) => self.award(!side, Reason::Time, now),
            (_, Some(_), _) => self.finish(Ruling::new(Outcome::Draw, Reason::Time), now),
            _ => {}
        }
    }

    /// Nobody loses time through a fault of the server's.
    pub(super) fn pause(&mut self, now: Millis) {
        self.stopwatch = self.stopwatch.stopped(now, Some(now + GRACE));
    }

    pub(super) fn award(&mut self, winner: Side, reason: Reason, now: Millis) {
        self.finish(Ruling::new(Outcome::Win(winner), reason), now);
    }

    fn finish(&mut self, ruling: Ruling, now: Millis) {
        if self.is_counting() && ruling.reason != Reason::TwoPasses {
            self.begin_turn(now);
        }
        (self.dealings.offers_draw, self.dealings.asks_take_back) = Default::default();
        (self.end, self.claim) = (Some(Ruling { needs_claim: false, ..ruling }), None);
        self.stopwatch = self.stopwatch.stopped(now, None);
    }
}

fn no_claim(other: &str, wait: Option<Millis>) -> String {
    match wait.map(|wait| count((wait as usize).div_ceil(SECOND as usize), "second")) {
        Some(wait) => format!("{other} has {wait} more to come back"),
        None => format!("a win is claimed only when {other} is to move, and is away"),
    }
}
