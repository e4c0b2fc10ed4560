//! The board of a game between members, whichever of the four it is, and how its start is stored.

use std::any::Any;
use std::sync::Arc;

use super::Terms;
use crate::club::{ClubError, Result};
use crate::game::go::{Conditions, Count, Go, Rules, Setup, Size};
use crate::game::referee::{allow, rule};
use crate::game::{Game, GameKind, History, PieceGame, Refereed, Ruling, Side, with_game};
use crate::game::{chess::Chess, shogi::Shogi, xiangqi::Xiangqi};
use crate::record::{AnyRecord, Record};
use crate::study::Match;
use crate::text::excerpt;

/// A [`History`] of any game. It never changes, so that all who watch can share it.
pub trait Board: Any + Send + Sync {
    fn turn(&self) -> Side;
    /// The move may be in any notation.
    fn after(&self, typed: &str) -> Result<Arc<dyn Board>>;
    fn truncated(&self, plies: usize) -> Arc<dyn Board>;
    fn ruling(&self) -> Option<Ruling>;
    fn can_win(&self, side: Side) -> bool;
    /// The moves from this one on.
    fn coordinates(&self, from: usize) -> Vec<String>;
    fn as_go(&self) -> Option<&Go>;
    fn record(&self, ruling: Ruling, count: Option<Count>) -> AnyRecord;
}

impl<G: Refereed> Board for History<G>
where
    AnyRecord: From<Record<G>>,
{
    fn turn(&self) -> Side {
        self.position().turn()
    }

    fn after(&self, typed: &str) -> Result<Arc<dyn Board>> {
        let refuse = |why: String| ClubError::Refused(format!("{}: {why}", excerpt(typed)));
        let mv = self.position().read_move(typed).map_err(|why| refuse(why.to_string()))?;
        allow(self.position(), mv).map_err(|why| refuse(why.to_string()))?;
        let mut history = self.clone();
        history.play(mv);
        Ok(Arc::new(history))
    }

    fn truncated(&self, plies: usize) -> Arc<dyn Board> {
        let mut history = self.clone();
        history.truncate(plies);
        Arc::new(history)
    }

    fn ruling(&self) -> Option<Ruling> {
        rule(self)
    }

    fn can_win(&self, side: Side) -> bool {
        self.position().can_win(side)
    }

    fn coordinates(&self, from: usize) -> Vec<String> {
        let moves = self.positions().zip(self.moves()).skip(from);
        moves.map(|(before, &mv)| before.write_move(mv, G::COORDINATES)).collect()
    }

    fn as_go(&self) -> Option<&Go> {
        self.position().as_go()
    }

    fn record(&self, ruling: Ruling, count: Option<Count>) -> AnyRecord {
        Match::ended(self.clone(), ruling, count).record("").into()
    }
}

pub fn usual_start(terms: Terms) -> String {
    match terms.size.and_then(|lines| Size::new(lines, lines)).zip(terms.rules) {
        Some((size, rules)) => {
            let (named_rules, komi) = (Some(rules), rules.usual_komi());
            start_of(&Go::new(size).under(Conditions { named_rules, komi, handicap: 0 }))
        }
        None => with_game!(terms.game, G => start_of(&G::default())),
    }
}

/// A game of Go starts without prisoners or a handicap, so what they are worth goes into the komi.
pub fn start_of<G: Game>(position: &G) -> String {
    let Some(go) = position.as_go() else { return position.fen().unwrap_or_default() };
    let (conditions, rules) = (go.conditions, go.conditions.rules());
    let [black, white] = Side::BOTH.map(|side| f64::from(go.prisoners(side)));
    let owed = if rules.counts_area() { conditions.compensation().into() } else { white - black };
    format!("{} {} {} {}", go.pieces(), ["b", "w"][go.turn()], conditions.komi + owed, rules.id())
}

/// `None` unless the moves can be read from that start.
pub fn replay(game: GameKind, start: &str, moves: &[String]) -> Option<Arc<dyn Board>> {
    fn play<G: Refereed>(start: G, moves: &[String]) -> Option<History<G>> {
        let mut history = History::new(start);
        for text in moves {
            history.play(history.position().read_move(text).ok()?);
        }
        Some(history)
    }
    Some(match game {
        GameKind::Go => Arc::new(play(read_go(start)?, moves)?),
        GameKind::Xiangqi => Arc::new(play(Xiangqi::from_fen(start).ok()?, moves)?),
        GameKind::Shogi => Arc::new(play(Shogi::from_fen(start).ok()?, moves)?),
        GameKind::Chess => Arc::new(play(Chess::from_fen(start).ok()?, moves)?),
    })
}

fn read_go(start: &str) -> Option<Go> {
    let [stones, turn, komi, rules] = Vec::from_iter(start.split(' '))[..] else { return None };
    let rows = Vec::from_iter(stones.split('/'));
    let size = Size::new(rows[0].len().try_into().ok()?, rows.len().try_into().ok()?)?;
    let side = |sign| Side::BOTH.into_iter().find(|&side| ['X', 'O'][side] == sign);
    let points = size.points().zip(rows.concat().chars().map(side)).collect();
    let conditions =
        Conditions { named_rules: Rules::named(rules), komi: komi.parse().ok()?, handicap: 0 };
    let mut go = Go::new(size).under(conditions);
    go.set_up(&Setup { points, turn: Some(if turn == "b" { Side::First } else { Side::Second }) });
    Some(go)
}
