//! `kifu explore`

use std::path::PathBuf;

use indexmap::IndexMap;

use super::select::Select;
use super::table::Table;
use super::{Common, Failure, Output};
use crate::export::json::{self, OpeningJson};
use crate::game::{Arrange, Cells, GameKind, Notation, Side, with_game};
use crate::library::{
    Branch, Figures, Listing, NextMoves, Passes, PositionQuery, Reply, Tally, opening_of,
    positions_along,
};
use crate::record::Opening;
use crate::text::{count, grouped};

/// So many of the best rated games follow the moves.
const TOP_GAMES: usize = 5;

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
    opening: Option<Opening<'static>>,
    total: Tally,
    top: Listing,
    moves: Vec<Played>,
}

struct Played {
    coordinates: String,
    text: String,
    side: Side,
    figures: Figures,
    /// The opening after it.
    opening: Option<Opening<'static>>,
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
    score: Option<f64>,
    rating: Option<u64>,
    opening: Option<OpeningJson<'a>>,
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
        let Select { position, after, pattern, .. } = &self.select;
        if let (Some(pattern), None, None) = (pattern, position, after) {
            return Vec::from_iter(match pattern.is_area() {
                true => Answer::in_area(listing, pattern),
                false => {
                    with_game!(pattern.game(), G => Answer::in_pattern::<G>(listing, pattern, notations))
                }
            });
        }
        let is_listed = |game| listing.rows().any(|row| row.game() == game);
        let is_wanted = |&game: &GameKind| match position {
            Some(text) => GameKind::of_position(text) == game,
            None => is_listed(game),
        };
        let answer = |game| {
            with_game!(game, G => {
                let start = G::start_on(listing.usual_size());
                let (line, has_turn) = match position {
                    Some(text) => G::read_position(text).ok().map(|it| (vec![it.0], it.1))?,
                    None => (positions_along(start, after.as_deref().unwrap_or_default()).ok()?, true),
                };
                Answer::after_line(listing, &line, has_turn, notations)
            })
        };
        GameKind::ALL.into_iter().filter(is_wanted).filter_map(answer).collect()
    }
}

impl Played {
    fn of<G: Arrange>(Branch { before, mv, figures }: Branch<G>, notations: &[Notation]) -> Self {
        Self {
            coordinates: before.write_move(mv, G::COORDINATES),
            text: before.write_move(mv, G::preferred_notation(notations)),
            side: before.turn(),
            figures,
            opening: None,
        }
    }
}

impl Answer {
    fn new(next_moves: NextMoves, moves: Vec<Played>) -> Self {
        let NextMoves { sought, total, mut top, .. } = next_moves;
        top.truncate(TOP_GAMES);
        Self { game: sought.game(), diagram: Vec::new(), opening: None, total, top, moves }
    }

    fn after_line<G: Arrange>(
        listing: &Listing,
        line: &[G],
        has_turn: bool,
        notations: &[Notation],
    ) -> Option<Self> {
        let position = line.last()?;
        let next_moves = NextMoves::of(listing, PositionQuery::position(position, has_turn))?;
        let played = |branch: Branch<G>| {
            let opening = opening_of(line.iter().cloned().chain([branch.after()]));
            Played { opening, ..Played::of(branch, notations) }
        };
        let moves = next_moves.branches(position).into_iter().map(played).collect();
        Some(Self { opening: opening_of(line.iter().cloned()), ..Self::new(next_moves, moves) })
    }

    fn in_pattern<G: Arrange>(
        listing: &Listing,
        pattern: &PositionQuery,
        notations: &[Notation],
    ) -> Option<Self> {
        let next_moves = NextMoves::of(listing, pattern.clone())?;
        let branches = next_moves.branches_of_pattern::<G>().into_iter();
        let played = |branch| {
            let played = Played::of(branch, notations);
            Played { text: format!("{} {}", G::KIND.side_name(played.side), played.text), ..played }
        };
        Some(Self::new(next_moves, branches.map(played).collect()))
    }

    fn in_area(listing: &Listing, pattern: &PositionQuery) -> Option<Self> {
        let next_moves = NextMoves::of(listing, pattern.clone())?;
        let (replies, game) = (next_moves.replies(), pattern.game());
        let moves = replies.iter().map(|&Reply { point, label, side, figures }| Played {
            coordinates: point.to_sgf(),
            text: format!(
                "{} {}",
                game.side_name(side),
                label.map_or(point.to_sgf(), String::from)
            ),
            side,
            figures,
            opening: None,
        });
        let diagram = pattern.diagram(|point| replies.iter().find(|it| it.point == point)?.label);
        Some(Self { diagram, ..Self::new(next_moves, moves.collect()) })
    }

    fn print_json(&self, output: &mut Output) -> Result<(), Failure> {
        for Played { coordinates, text, side, figures, opening } in &self.moves {
            let tally = figures.tally;
            output.write(&json::line(&MoveJson {
                game: self.game.id(),
                coordinates,
                text,
                side: self.game.colour(*side),
                games: tally.games,
                wins: Side::BOTH.map(|side| (self.game.colour(side), tally.wins[side])).into(),
                draws: tally.draws,
                latest: tally.latest.map(|date| date.to_string()),
                score: figures.score(*side),
                rating: figures.rating(),
                opening: opening.clone().map(OpeningJson::from),
            })?)?;
        }
        Ok(())
    }

    fn print(&self, output: &mut Output) -> Result<(), Failure> {
        let noun = if self.diagram.is_empty() { "game" } else { "hit" };
        let name = self.opening.as_ref().map(|it| format!(", {it}")).unwrap_or_default();
        output.line(&format!("{}: {}{name}", self.game.id(), count(self.total.games, noun)))?;
        self.diagram.iter().try_for_each(|line| output.line(line))?;
        let [first, second] = Side::BOTH.map(|side| self.game.side_name(side));
        let mut table =
            Table::new(["Move"], ["Games", &first, "Draw", &second, "Score", "Rating", "Latest"]);
        for Played { text, side, figures, .. } in &self.moves {
            let tally = figures.tally;
            let shares =
                [tally.wins[0], tally.draws, tally.wins[1]].map(|games| tally.percent(games));
            let known = [
                figures.percent(*side),
                figures.rating().map(|rating| rating.to_string()),
                tally.latest.map(|date| date.to_string()),
            ];
            let known = known.map(|cell| cell.unwrap_or_else(|| "-".to_owned()));
            table.push([text.clone(), grouped(tally.games)].into_iter().chain(shares).chain(known));
        }
        table.print(output)?;
        if self.top.len() > 0 {
            output.line("Top games:")?;
            super::list::print_table(&self.top, output)?;
        }
        Ok(output.line("")?)
    }
}
