//! Prints games between members, challenges and rankings, as text or JSON.

use std::sync::Arc;

use indexmap::IndexMap;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;
use serde::Serialize;

use crate::board::{Board, Draw, to_ansi, to_text};
use crate::cli::table::Table;
use crate::cli::{Failure, Output, choice};
use crate::club::{Challenge, Game, GameId, Member, Millis, RANKED_FROM, Terms, clock_face};
use crate::export::json;
use crate::game::{GameKind, History, Refereed, Side, with_game};
use crate::record::Tags;
use crate::study::mark_territory;
use crate::ui::Settings;

pub struct Reporter<'a> {
    pub member: &'a Member,
    pub settings: &'a Settings,
    pub as_json: bool,
    pub output: &'a mut Output,
}

#[derive(clap::Args)]
pub struct Ranking {
    #[arg(value_parser = choice::<GameKind>(), ignore_case = true)]
    game: GameKind,
    /// The ranking of games from random endgames
    #[arg(long)]
    endgame: bool,
    /// Only members with so many rated games
    #[arg(long, value_name = "N", default_value_t = RANKED_FROM)]
    min_games: usize,
}

type BySide<T> = IndexMap<&'static str, T>;

#[derive(Serialize)]
struct GameJson<'a> {
    id: GameId,
    game: &'static str,
    players: BySide<&'a str>,
    start: String,
    position: String,
    fen: Option<String>,
    turn: &'static str,
    moves: Vec<String>,
    clocks: BySide<Option<Millis>>,
    periods: BySide<i64>,
    winner: Option<&'static str>,
    ending: Option<&'static str>,
    #[serde(flatten)]
    terms: TermsJson,
    komi: Option<f64>,
    draw_offer: Option<&'static str>,
    takeback_request: Option<&'static str>,
    count: Option<CountJson>,
}

#[derive(Serialize)]
struct TermsJson {
    clock: String,
    endgame: bool,
    casual: bool,
    size: Option<u8>,
    rules: Option<&'static str>,
}

#[derive(Serialize)]
struct CountJson {
    dead: Vec<String>,
    result: String,
    agreed: BySide<bool>,
}

#[derive(Serialize)]
struct ChallengeJson<'a> {
    from: &'a str,
    to: &'a str,
    game: &'static str,
    side: Option<&'static str>,
    #[serde(flatten)]
    terms: TermsJson,
}

#[derive(Serialize)]
struct StandingJson<'a> {
    name: &'a str,
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    win_rate: f64,
    rating: i64,
    provisional: bool,
}

impl From<Terms> for TermsJson {
    fn from(
        Terms { clock, is_endgame: endgame, is_casual: casual, size, rules, .. }: Terms,
    ) -> Self {
        Self { clock: clock.to_string(), endgame, casual, size, rules: rules.map(|it| it.id()) }
    }
}

impl<'a> GameJson<'a> {
    fn new<G: Refereed>(game: &'a Game, history: &History<G>, now: Millis) -> Self {
        fn by_side<T>(game: GameKind, value: impl Fn(Side) -> T) -> BySide<T> {
            Side::BOTH.map(|side| (game.colour(side), value(side))).into()
        }
        let (kind, position, dealings) = (G::KIND, history.position(), &game.dealings);
        let who =
            |has: [bool; 2]| Side::BOTH.into_iter().find(|&it| has[it]).map(|it| kind.colour(it));
        let conditions = position.as_go().map(|go| go.conditions);
        let (size, rules) =
            position.as_go().map(|go| (go.size().rows(), go.conditions.rules())).unzip();
        let count = game.count.as_ref().zip(dealings.counting.as_ref());
        Self {
            id: game.id,
            game: kind.id(),
            players: by_side(kind, |side| &*game.players[side].name),
            start: history.start().pieces(),
            position: position.pieces(),
            fen: position.fen(),
            turn: kind.colour(position.turn()),
            moves: game.board.coordinates(0),
            clocks: by_side(kind, |side| game.face(side, now).map(|face| face.0)),
            periods: by_side(kind, |side| game.face(side, now).map_or(0, |face| face.1)),
            winner: game.end.and_then(|end| end.outcome).map(|outcome| outcome.id(kind)),
            ending: game.end.map(|end| end.reason.into()),
            terms: Terms { size, rules, ..game.terms }.into(),
            komi: conditions.map(|it| it.komi),
            draw_offer: who(dealings.offers_draw),
            takeback_request: who(dealings.asks_take_back),
            count: count.map(|(count, counting)| CountJson {
                dead: count.dead().iter().map(|point| point.to_sgf()).collect(),
                result: count.result(),
                agreed: by_side(kind, |side| counting.agrees[side]),
            }),
        }
    }
}

impl Reporter<'_> {
    pub fn game(&mut self, game: &Game) -> Result<(), Failure> {
        with_game!(game.terms.game, G => game.history::<G>().map_or(Ok(()), |it| self.print(game, it)))?;
        Ok(self.output.flush()?)
    }

    fn print<G: Draw + Refereed>(
        &mut self,
        game: &Game,
        history: &History<G>,
    ) -> Result<(), Failure> {
        let now = self.member.club.millis();
        if self.as_json {
            return Ok(self.output.write(&json::line(&GameJson::new(game, history, now))?)?);
        }
        self.output.line(&format!("Game {}: {}", game.id, game.terms))?;
        for side in Side::BOTH {
            let clock = game.face(side, now).map(|(time, _)| format!("  {}", clock_face(time)));
            let (colour, name) = (G::KIND.side_name(side), &game.players[side].name);
            self.output.line(&format!("{colour}: {name}{}", clock.unwrap_or_default()))?;
        }
        let (look, mut marks) = (&self.settings.look, Tags::default());
        game.count.iter().for_each(|count| mark_territory(count, &mut marks));
        let flipped = !G::PLACES_STONES && game.side_of(self.member.id) == Some(Side::Second);
        let board = Board { flipped, marks: Some(&marks), ..Board::new(history.position(), look) };
        let mut buffer = Buffer::empty(Rect::from(board.fit(Size::new(80, 27))));
        board.render(buffer.area, &mut buffer);
        self.output
            .write(if look.is_plain() { to_text(&buffer) } else { to_ansi(&buffer) }.as_bytes())?;
        if let Some((before, &mv)) = history.positions().zip(history.moves()).last() {
            let notation = G::preferred_notation(&self.settings.notations);
            self.output.line(&format!("Last move: {}", before.write_move(mv, notation)))?;
        }
        Ok(state(game).iter().try_for_each(|line| self.output.line(line))?)
    }

    pub fn games(&mut self, games: &[Arc<Game>]) -> Result<(), Failure> {
        if self.as_json {
            return games.iter().try_for_each(|game| self.game(game));
        }
        let mut table = Table::new(["Players", "Terms"], ["Moves"]);
        games.iter().for_each(|it| {
            table.push([it.pairing(), it.terms.to_string(), it.plies().to_string()])
        });
        Ok(table.print(self.output)?)
    }

    pub fn challenge(
        &mut self,
        Challenge { from, to, terms, side, .. }: &Challenge,
    ) -> Result<(), Failure> {
        let (game, side) = (terms.game.id(), side.map(|side| terms.game.colour(side)));
        let challenge =
            ChallengeJson { from: &from.name, to: &to.name, game, side, terms: (*terms).into() };
        Ok(match self.as_json {
            true => self.output.write(&json::line(&challenge)?),
            false => self.output.line(&format!(
                "You have challenged {}: {terms}. `game --wait` waits for your turn.",
                to.name
            )),
        }?)
    }

    pub fn ranking(
        &mut self,
        Ranking { game, endgame, min_games }: Ranking,
    ) -> Result<(), Failure> {
        let mut table =
            Table::new(["Member"], ["Games", "Won", "Drawn", "Lost", "Win rate", "Rating "]);
        for standing in self.member.club.ranking(game, endgame, min_games)? {
            let (name, tally) = (standing.name.as_str(), standing.tally);
            let (games, [wins, losses], draws) = (tally.games, tally.wins, tally.draws);
            if self.as_json {
                let (win_rate, rating, provisional) =
                    (standing.win_rate(), standing.rating(), standing.is_provisional());
                let line = StandingJson {
                    name,
                    games,
                    wins,
                    draws,
                    losses,
                    win_rate,
                    rating,
                    provisional,
                };
                self.output.write(&json::line(&line)?)?;
            }
            let counts = [games, wins, draws, losses].map(|count| count.to_string());
            table.push(
                [name.to_owned()]
                    .into_iter()
                    .chain(counts)
                    .chain([tally.percent(wins), standing.rating_text()]),
            );
        }
        Ok(if self.as_json { Ok(()) } else { table.print(self.output) }?)
    }
}

/// What the game waits for, in sentences.
fn state(game: &Game) -> Vec<String> {
    let (name, dealings) = (|side: Side| &game.players[side].name, &game.dealings);
    let mut lines = vec![match (game.result(), &game.count) {
        (Some(result), _) => format!("{result}."),
        (None, Some(count)) => {
            format!("Counting: {}. Answer with dead, agree or resume.", count.verdict())
        }
        (None, None) => format!("{} is to move.", name(game.board.turn())),
    }];
    lines.extend(game.claim.map(|_| "Either player can claim a draw.".to_owned()));
    for side in Side::BOTH {
        let agrees =
            game.is_counting() && dealings.counting.as_ref().is_some_and(|it| it.agrees[side]);
        let news = [
            (dealings.offers_draw[side], "offers a draw"),
            (dealings.asks_take_back[side], "asks to take a move back"),
            (agrees, "agrees"),
        ];
        lines.extend(news.iter().filter(|it| it.0).map(|it| format!("{} {}.", name(side), it.1)));
    }
    lines
}
