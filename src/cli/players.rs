//! `kifu players`

use std::path::PathBuf;

use super::select::Select;
use super::table::Table;
use super::{Common, Failure, Output};
use crate::export::json;
use crate::library::Standing;
use crate::text::grouped;

#[derive(clap::Args)]
pub struct Players {
    /// Folders, files, archives, URLs, or - for standard input [default: this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    select: Select,
    /// Leave out players with fewer games [default: 10, or less if that leaves under ten players]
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
}

impl Players {
    pub fn run(self, common: &Common, output: &mut Output) -> Result<(), Failure> {
        let listing = self.select.search_in(common, &self.paths)?.listing(output)?;
        let standings = Standing::all_of(&listing);
        let minimum = self.min_games.unwrap_or_else(|| Standing::usual_minimum(&standings));
        let lines = standings.iter().filter(|it| it.tally.games >= minimum).map(|standing| {
            let Standing { name, game, tally } = standing;
            let (games, [wins, losses], draws) = (tally.games, tally.wins, tally.draws);
            PlayerJson {
                name,
                game: game.id(),
                games,
                wins,
                draws,
                losses,
                win_rate: standing.win_rate(),
            }
        });
        if self.json {
            return lines.into_iter().try_for_each(|line| Ok(output.write(&json::line(&line)?)?));
        }
        let mut table =
            Table::new(["Player", "Game"], ["Games", "Won", "Drawn", "Lost", "Win rate"]);
        for PlayerJson { name, game, games, wins, draws, losses, win_rate } in lines {
            let counts = [games, wins, draws, losses].map(grouped);
            let rate = format!("{:.1}%", 100.0 * win_rate);
            table.push([name.into(), game.into()].into_iter().chain(counts).chain([rate]));
        }
        table.print(output)?;
        let (minimum, records) = (crate::text::count(minimum, "game"), listing.describe());
        Ok(output.line(&format!("Players with at least {minimum} in {records}."))?)
    }
}
