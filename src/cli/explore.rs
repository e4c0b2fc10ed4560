//! `kifu explore`

use std::path::PathBuf;

use indexmap::IndexMap;

use super::select::Select;
use super::table::Table;
use super::{Common, Failure, Output};
use crate::export::json;
use crate::game::{Cells, GameKind, Notation, Side, with_game};
use crate::library::{Branch, Listing, NextMoves, Passes, PositionQuery, Reply, Tally};
use crate::text::{count, grouped};

#[derive(clap::Args)]
pub struct Explore {
    /// Folders, files, archives, URLs, or - for standard input [default: this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    select: Select,
    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
}

/// The moves played from one position or pattern.
struct Answer {
    game: GameKind,
    diagram: Vec<String>,
    total: Tally,
    moves: Vec<Played>,
}

struct Played {
    coordinates: String,
    text: String,
    side: Side,
    tally: Tally,
}

#[derive(serde::Serialize)]
struct MoveJson<'a> {
    game: &'static str,
    #[serde(rename = "move")]
    coordinates: &'a str,
    text: &'a str,
    side: &'static str,
    games: usize,
    wins: IndexMap<&'static str, usize>,
    draws: usize,
    latest: Option<String>,
}

impl Explore {
    pub fn run(
        self,
        common: &Common,
        notations: &[Notation],
        output: &mut Output,
    ) -> Result<(), Failure> {
        let search =
            self.select.search(self.select.request()?, common.scope(&self.paths, Passes::Many)?)?;
        let (answers, records) = search.ask_of_moves(output, |listing| {
            (self.answers(&listing, notations), listing.describe())
        })?;
        for answer in answers {
            match self.json {
                true => answer.print_json(output)?,
                false => answer.print(output)?,
            }
        }
        if !self.json {
            output.line(&format!("Counted in {records}."))?;
        }
        Ok(())
    }

    /// Without a position, each of the listing's games has its usual start.
    fn answers(&self, listing: &Listing, notations: &[Notation]) -> Vec<Answer> {
        if let (Some(pattern), None) = (&self.select.pattern, &self.select.position) {
            return Vec::from_iter(Answer::in_pattern(listing, pattern));
        }
        let position = self.select.position.as_deref();
        let is_wanted = |&game: &GameKind| match position {
            Some(text) => GameKind::of_position(text) == game,
            None => listing.rows().any(|row| row.game() == game),
        };
        let answer =
            |game| with_game!(game, G => Answer::in_position::<G>(listing, position, notations));
        GameKind::ALL.into_iter().filter(is_wanted).filter_map(answer).collect()
    }
}

impl Answer {
    fn in_position<G: Cells>(
        listing: &Listing,
        text: Option<&str>,
        notations: &[Notation],
    ) -> Option<Self> {
        let start = || Ok((G::start_on(listing.usual_size()), true));
        let (position, has_turn) = text.map_or_else(start, G::read_position).ok()?;
        let next_moves = NextMoves::of(listing, PositionQuery::position(&position, has_turn))?;
        let moves =
            next_moves.branches(&position).into_iter().map(|Branch { before, mv, tally }| Played {
                coordinates: before.write_move(mv, G::COORDINATES),
                text: before.write_move(mv, G::preferred_notation(notations)),
                side: before.turn(),
                tally,
            });
        Some(Self {
            game: G::KIND,
            diagram: Vec::new(),
            total: next_moves.total,
            moves: moves.collect(),
        })
    }

    fn in_pattern(listing: &Listing, pattern: &PositionQuery) -> Option<Self> {
        let next_moves = NextMoves::of(listing, pattern.clone())?;
        let (replies, game) = (next_moves.replies(), pattern.game());
        let moves = replies.iter().map(|&Reply { point, label, side, tally }| Played {
            coordinates: point.to_sgf(),
            text: format!(
                "{} {}",
                game.side_name(side),
                label.map_or(point.to_sgf(), String::from)
            ),
            side,
            tally,
        });
        let diagram = pattern.diagram(|point| replies.iter().find(|it| it.point == point)?.label);
        Some(Self { game, diagram, total: next_moves.total, moves: moves.collect() })
    }

    fn print_json(&self, output: &mut Output) -> Result<(), Failure> {
        for Played { coordinates, text, side, tally } in &self.moves {
            output.write(&json::line(&MoveJson {
                game: self.game.id(),
                coordinates,
                text,
                side: self.game.colour(*side),
                games: tally.games,
                wins: Side::BOTH.map(|side| (self.game.colour(side), tally.wins[side])).into(),
                draws: tally.draws,
                latest: tally.latest.map(|date| date.to_string()),
            })?)?;
        }
        Ok(())
    }

    fn print(&self, output: &mut Output) -> Result<(), Failure> {
        let noun = if self.diagram.is_empty() { "game" } else { "hit" };
        output.line(&format!("{}: {}", self.game.id(), count(self.total.games, noun)))?;
        self.diagram.iter().try_for_each(|line| output.line(line))?;
        let [first, second] = Side::BOTH.map(|side| self.game.side_name(side));
        let mut table = Table::new(["Move"], ["Games", &first, "Draw", &second, "Latest"]);
        for Played { text, tally, .. } in &self.moves {
            let shares =
                [tally.wins[0], tally.draws, tally.wins[1]].map(|games| tally.percent(games));
            let latest = tally.latest.map_or("-".to_owned(), |date| date.to_string());
            table.push(
                [text.clone(), grouped(tally.games)].into_iter().chain(shares).chain([latest]),
            );
        }
        table.print(output)?;
        Ok(output.line("")?)
    }
}
