//! Games in the database.

use std::sync::Arc;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row};

use super::clock::{Clock, Millis, Stopwatch};
use super::game::Player;
use super::{Game, GameId, Terms, board, ratings};
use crate::club::database::{Sql, time_of};
use crate::club::{Club, ClubError, Member, Result};
use crate::game::{GameKind, Outcome, Ruling, Side};

pub fn game_named(id: &str) -> Option<GameKind> {
    GameKind::ALL.into_iter().find(|game| game.id() == id)
}

/// Gives its number.
pub fn insert(
    db: &Connection,
    terms: Terms,
    start: &str,
    players: [&Member; 2],
    now: Timestamp,
) -> Result<GameId> {
    let sql = "INSERT INTO games (game, is_endgame, is_casual, clock, start, first, second,
        first_rating, second_rating, began) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    let Terms { game, is_endgame, is_casual, clock, .. } = terms;
    let [first, second] = players.map(|player| player.id);
    let rating = |id| ratings::of(db, id, terms).map(|it| it.glicko.rating);
    let (clock, now) = (clock.to_string(), now.as_millisecond());
    let (one, other) = (rating(first)?, rating(second)?);
    db.run(sql, (game.id(), is_endgame, is_casual, clock, start, first, second, one, other, now))?;
    Ok(db.last_insert_rowid())
}

/// Stores what has changed. If the game has ended, that includes the ratings, and it gets its gains.
pub fn update(db: &Connection, old: &Game, new: &mut Game, now: Timestamp) -> Result<()> {
    if new.plies() < old.plies() {
        db.run("DELETE FROM moves WHERE game = ? AND ply >= ?", (new.id, new.plies() as i64))?;
    } else if new.plies() > old.plies() {
        for (ply, text) in (old.plies()..).zip(new.board.coordinates(old.plies())) {
            let (spent, Clock { main, periods }) = new.times[ply];
            let row = (new.id, ply as i64, text, spent, main, periods);
            db.run("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)", row)?;
        }
    }
    let outcome = new.end.and_then(|end| end.outcome);
    if let Some(outcome) = outcome.filter(|_| !new.terms.is_casual) {
        ratings::rate(db, new, outcome, now)?;
    }
    let sql = "UPDATE games SET dealings = ?, used = ?, score = ?, ending = ?, first_gain = ?,
        second_gain = ? WHERE id = ?";
    let dealings = serde_json::to_string(&new.dealings).map_err(std::io::Error::from)?;
    let (score, ending) = (outcome.map(Outcome::score), new.end.map(|it| <&str>::from(it.reason)));
    let [first, second] = new.players.each_ref().map(|player| player.gain);
    db.run(sql, (dealings, new.stopwatch.used, score, ending, first, second, new.id)).map(drop)
}

/// A row of `games`, with the players' names.
struct Stored {
    game: String,
    is_endgame: bool,
    is_casual: bool,
    clock: String,
    start: String,
    players: [Player; 2],
    began: i64,
    dealings: String,
    used: Millis,
    score: Option<String>,
    ending: Option<String>,
}

impl Stored {
    fn of(row: &Row) -> rusqlite::Result<Self> {
        let player = |seat: &str| -> rusqlite::Result<_> {
            let column = |name| format!("{seat}_{name}");
            Ok(Player {
                id: row.get(seat)?,
                name: row.get(&*column("name"))?,
                rating: row.get(&*column("rating"))?,
                gain: row.get(&*column("gain"))?,
            })
        };
        Ok(Self {
            game: row.get("game")?,
            is_endgame: row.get("is_endgame")?,
            is_casual: row.get("is_casual")?,
            clock: row.get("clock")?,
            start: row.get("start")?,
            players: [player("first")?, player("second")?],
            began: row.get("began")?,
            dealings: row.get("dealings")?,
            used: row.get("used")?,
            score: row.get("score")?,
            ending: row.get("ending")?,
        })
    }

    fn with(self, id: GameId, moves: Vec<(String, Millis, Millis, i64)>) -> Option<Game> {
        let (moves, times): (Vec<_>, _) = (moves.into_iter())
            .map(|(text, spent, main, periods)| (text, (spent, Clock { main, periods })))
            .unzip();
        let Self { is_endgame, is_casual, players, .. } = self;
        let (game, clock) = (game_named(&self.game)?, self.clock.parse().ok()?);
        let board = board::replay(game, &self.start, &moves)?;
        let go = board.as_go().filter(|_| !is_endgame);
        let (size, rules) = go.map(|go| (go.size().rows(), go.conditions.rules())).unzip();
        let outcome = self.score.as_deref().and_then(Outcome::from_score);
        let reason = self.ending.map(|ending| ending.parse()).transpose().ok()?;
        let mut game = Game {
            id,
            terms: Terms { game, clock, is_endgame, is_casual, size, rules },
            players,
            began: time_of(self.began),
            board,
            claim: None,
            end: reason.map(|reason| Ruling { outcome, reason, needs_claim: false }),
            count: None,
            dealings: serde_json::from_str(&self.dealings).ok()?,
            times,
            stopwatch: Stopwatch { used: self.used, since: None },
            lag_quotas: Side::BOTH.map(|_| clock.first_quota()),
        };
        game.recount();
        Some(game)
    }
}

impl Club {
    /// Its clock stands still.
    pub(super) fn stored_game(&self, id: GameId) -> Result<Arc<Game>> {
        let (stored, moves) = self.read(|db| {
            let sql = "SELECT *, (SELECT name FROM members WHERE id = first) AS first_name,
                (SELECT name FROM members WHERE id = second) AS second_name FROM games WHERE id = ?";
            let stored = db.prepare_cached(sql)?.query_row([id], Stored::of).optional()?;
            let sql = "SELECT move, spent, main, periods FROM moves WHERE game = ? ORDER BY ply";
            Ok((stored, db.all(sql, [id])?))
        })?;
        let stored = stored.ok_or_else(|| ClubError::Refused(format!("there is no game {id}")))?;
        let damaged = || ClubError::Fault(format!("game {id} is damaged in the database"));
        self.logged(stored.with(id, moves).map(Arc::new).ok_or_else(damaged))
    }
}
