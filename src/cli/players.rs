//! `kifu players`

use std::path::PathBuf;

use super::select::Select;
use super::table::Table;
use super::{Common, Failure, Output};
use crate::export::json;
use crate::library::{Ranking, Standing};
use crate::text::count;

const COLUMNS: [(&str, Ranking); 9] = [
    ("Games", Ranking::Games),
    ("Won", Ranking::Wins),
    ("Drawn", Ranking::Draws),
    ("Lost", Ranking::Losses),
    ("Win rate", Ranking::WinRate),
    ("Points", Ranking::Points),
    ("Score", Ranking::Score),
    ("Opposition", Ranking::Opposition),
    ("Performance", Ranking::Performance),
];

#[derive(clap::Args)]
pub struct Players {
    /// Folders, files, archives, URLs, or - for standard input [default: this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    select: Select,
    /// Leave out players with fewer finished games [default: 10, or less if that leaves under ten players]
    #[arg(long, value_name = "N")]
    min_games: Option<usize>,
    /// Print one JSON object for each player
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct PlayerJson<'a> {
    name: &'a str,
    game: &'static str,
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    win_rate: f64,
    points: f64,
    score: Option<f64>,
    opposition: Option<i64>,
    performance: Option<i64>,
}

impl<'a> PlayerJson<'a> {
    fn of(standing @ Standing { name, game, tally }: &'a Standing) -> Self {
        Self {
            name,
            game: game.id(),
            games: tally.games,
            wins: tally.wins[0],
            draws: tally.draws,
            losses: tally.wins[1],
            win_rate: standing.win_rate(),
            points: tally.points(),
            score: tally.score(),
            opposition: tally.opposition(),
            performance: tally.performance(),
        }
    }
}

impl Players {
    pub fn run(self, common: &Common, output: &mut Output) -> Result<(), Failure> {
        let listing = self.select.search_in(common, &self.paths)?.listing(output)?;
        let mut standings = Standing::all_of(&listing);
        let minimum = self.min_games.unwrap_or_else(|| Standing::usual_minimum(&standings));
        standings.retain(|standing| standing.has_finished(minimum));
        if self.json {
            let mut lines = standings.iter().map(PlayerJson::of);
            return lines.try_for_each(|line| Ok(output.write(&json::line(&line)?)?));
        }
        let ranking = Ranking::usual(&standings);
        standings.sort_by(|one, other| ranking.compare(one, other));
        let columns = Vec::from_iter(COLUMNS.iter().filter(|it| !it.1.is_empty(standings.iter())));
        let mut table = Table::new(["Player", "Game"], columns.iter().map(|it| it.0));
        for Standing { name, game, tally } in standings {
            let figures = columns.iter().map(|it| it.1.figure(&tally, 1));
            table.push([name, game.id().into()].into_iter().chain(figures));
        }
        table.print(output)?;
        let (minimum, records) = (count(minimum, "finished game"), listing.describe());
        Ok(output.line(&format!("Players with at least {minimum} in {records}."))?)
    }
}
