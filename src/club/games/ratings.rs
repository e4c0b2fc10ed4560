//! Each member's results and Glicko-2 rating in each game, and the rankings that they make.

use jiff::Timestamp;
use rusqlite::Connection;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::store::game_named;
use super::{Game, Terms};
use crate::club::database::Sql;
use crate::club::{Club, Member, MemberId, Result};
use crate::game::{GameKind, Outcome, Side};
use crate::library::Tally;

/// The fewest games that put a member in a ranking, unless another number is asked for.
pub const RANKED_FROM: usize = 5;

// These are the figures that lichess has tuned.
const NEWCOMER: Glicko2Rating =
    Glicko2Rating { rating: 1500.0, deviation: 500.0, volatility: 0.09 };
const TAU: f64 = 0.75;
const PERIODS_A_DAY: f64 = 0.21436;
const LEAST_DEVIATION: f64 = 45.0;
const PROVISIONAL: f64 = 110.0;
/// Rating points in one unit of Glicko-2's own scale, which the volatility is on.
const SCALE: f64 = 173.7178;

/// A member's rated games of one kind.
#[derive(Clone)]
pub struct Standing {
    pub name: String,
    pub game: GameKind,
    pub is_endgame: bool,
    /// The member's wins come first.
    pub tally: Tally,
    pub(super) glicko: Glicko2Rating,
    /// Of the last game.
    time: i64,
}

macro_rules! select {
    ($rest:literal) => {
        concat!(
            "SELECT name, game, is_endgame, rating, deviation, volatility, wins, draws, losses, time
            FROM ratings JOIN members ON id = member WHERE ",
            $rest
        )
    };
}

fn standings(
    db: &Connection,
    sql: &'static str,
    with: impl rusqlite::Params,
) -> Result<Vec<Standing>> {
    type Stored = (String, String, bool, f64, f64, f64, u32, u32, u32, i64);
    let standing = |row: Stored| {
        let (name, game, is_endgame, rating, deviation, volatility, wins, draws, losses, time) =
            row;
        let [wins, draws, losses] = [wins, draws, losses].map(|games| games as usize);
        let tally =
            Tally { games: wins + draws + losses, wins: [wins, losses], draws, ..Tally::default() };
        let glicko = Glicko2Rating { rating, deviation, volatility };
        Some(Standing { name, game: game_named(&game)?, is_endgame, tally, glicko, time })
    };
    Ok(db.all(sql, with)?.into_iter().filter_map(standing).collect())
}

pub(super) fn of(db: &Connection, member: MemberId, terms: Terms) -> Result<Standing> {
    let Terms { game, is_endgame, .. } = terms;
    let sql = select!("member = ? AND game = ? AND is_endgame = ?");
    let (name, tally, time) = Default::default();
    let newcomer = Standing { name, game, is_endgame, tally, glicko: NEWCOMER, time };
    Ok(standings(db, sql, (member, game.id(), is_endgame))?.pop().unwrap_or(newcomer))
}

/// Counts a game that has just ended, and notes in it what each player gained.
pub(super) fn rate(
    db: &Connection,
    game: &mut Game,
    outcome: Outcome,
    now: Timestamp,
) -> Result<()> {
    let (terms, now) = (game.terms, now.as_millisecond());
    let old = [of(db, game.players[0].id, terms)?, of(db, game.players[1].id, terms)?];
    let result = match outcome {
        Outcome::Win(side) => [Outcomes::WIN, Outcomes::LOSS][side],
        Outcome::Draw => Outcomes::DRAW,
    };
    let [first, second] = old.each_ref().map(|standing| standing.as_of(now));
    let config = Glicko2Config { tau: TAU, ..Glicko2Config::new() };
    let new: [_; 2] = glicko2(&first, &second, &result, &config).into();
    for side in Side::BOTH {
        let (Tally { wins, draws, .. }, player) = (old[side].tally, &mut game.players[side]);
        let more = |games: usize, when| (games + usize::from(outcome == when)) as i64;
        let Glicko2Rating { rating, deviation, volatility } = new[side];
        let row = (
            player.id,
            terms.game.id(),
            terms.is_endgame,
            rating,
            deviation.max(LEAST_DEVIATION),
            volatility,
            more(wins[0], Outcome::Win(side)),
            more(draws, Outcome::Draw),
            more(wins[1], Outcome::Win(!side)),
            now,
        );
        db.run("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        player.gain = Some(rating - old[side].glicko.rating);
    }
    Ok(())
}

impl Standing {
    /// A rating grows less sure with each day without a game.
    fn as_of(&self, now: i64) -> Glicko2Rating {
        let periods = (now - self.time).max(0) as f64 / 86_400_000.0 * PERIODS_A_DAY;
        let drift = self.glicko.volatility * SCALE * periods.sqrt();
        let deviation = self.glicko.deviation.hypot(drift).min(NEWCOMER.deviation);
        Glicko2Rating { deviation, ..self.glicko }
    }

    pub fn rating(&self) -> i64 {
        self.glicko.rating.round() as i64
    }

    /// Whether too few games stand behind the rating.
    pub fn is_provisional(&self) -> bool {
        self.glicko.deviation >= PROVISIONAL
    }

    /// `1612`, or `1612?` while it is provisional.
    pub fn rating_text(&self) -> String {
        format!("{}{}", self.rating(), if self.is_provisional() { "?" } else { " " })
    }

    pub fn win_rate(&self) -> f64 {
        self.tally.win_rate(Side::First)
    }
}

impl Club {
    /// By win rate, and then by the number of games.
    pub fn ranking(&self, game: GameKind, is_endgame: bool, least: usize) -> Result<Vec<Standing>> {
        let sql = select!(
            "game = ? AND is_endgame = ? AND wins + draws + losses >= ? AND NOT is_banned
            ORDER BY 1.0 * wins / (wins + draws + losses) DESC, wins + draws + losses DESC,
                rating DESC, folded"
        );
        let least = i64::try_from(least).unwrap_or(i64::MAX);
        self.read(|db| standings(db, sql, (game.id(), is_endgame, least)))
    }
}

impl Member {
    /// In each kind of game that they have played, the most played first.
    pub fn standings(&self) -> Result<Vec<Standing>> {
        let sql = select!("member = ? ORDER BY wins + draws + losses DESC, game, is_endgame");
        self.club.read(|db| standings(db, sql, [self.id]))
    }
}
