//! The server is killed at random moments while many games are played.

use std::collections::BTreeMap;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::client::Client;
use super::server::Server;

const KILLS: usize = 12;
/// Each pair plays one game again and again, and the side that is to move after it resigns.
const GAMES: [(&str, &[&str]); 4] = [
    ("chess", &["e2e4", "e7e5", "g1f3", "b8c6", "f1b5", "a7a6"]),
    ("xiangqi", &["h2e2", "h9g7", "h0g2", "i9h9", "i0h0"]),
    ("shogi", &["7g7f", "3c3d", "2g2f", "8c8d", "2f2e", "8d8e"]),
    ("go", &["pd", "dp", "pp", "dd", "fq", "cn", "jp"]),
];

struct Pair {
    names: [String; 2],
    game: &'static str,
    moves: &'static [&'static str],
    /// For each game, how many of its moves have been acknowledged, counting the resignation as one.
    acknowledged: BTreeMap<u64, usize>,
}

impl Pair {
    /// Gives its number, and how far it has come.
    fn note(&mut self, game: &Value) -> (u64, usize) {
        let (id, moves) = (game["id"].as_u64().unwrap(), game["moves"].as_array().unwrap());
        assert_eq!(game["moves"], json!(self.moves[..moves.len()]));
        let (steps, known) =
            (moves.len() + usize::from(!game["ending"].is_null()), self.acknowledged.get(&id));
        // The step that was under way at the kill may have been stored.
        assert!(
            (0..=1).contains(&(steps as isize - *known.unwrap_or(&0) as isize)),
            "{known:?} of {game}"
        );
        assert!(self.acknowledged.keys().all(|&known| known <= id));
        self.acknowledged.insert(id, steps);
        (id, steps)
    }

    /// Plays until the connection is lost, or to the end of the game if it `finishes`.
    fn play(&mut self, players: &[Client; 2], finishes: bool) -> Option<()> {
        let mut last = players[0].tries("game --json")?;
        loop {
            let steps = match last.code {
                0 => Some(self.note(&last.json()[0]).1),
                _ => self.acknowledged.keys().next().map(|id| panic!("game {id}: {}", last.stderr)),
            };
            last = match steps {
                Some(steps) if steps < self.moves.len() => {
                    players[steps % 2].tries(&format!("move {} --json", self.moves[steps]))?
                }
                Some(steps) if steps == self.moves.len() => {
                    players[steps % 2].tries("resign --json")?
                }
                _ if finishes => return Some(()),
                _ => {
                    let challenge =
                        format!("challenge {} {} --side first", self.names[1], self.game);
                    assert_eq!(players[0].tries(&challenge)?.stderr, "");
                    players[1].tries(&format!("accept {} --json", self.names[0]))?
                }
            };
        }
    }

    fn check(&self, reader: &Client) {
        let (games, winner) = (self.acknowledged.len(), 1 - self.moves.len() % 2);
        assert!(
            games > 1 && self.acknowledged.values().all(|&steps| steps == self.moves.len() + 1)
        );
        let files =
            reader.run(&format!("list games -q player:{} --json", self.names[0])).column("/path");
        assert_eq!(files.len(), games);
        for (path, id) in
            files.iter().map(|path| path.as_str().unwrap()).zip(self.acknowledged.keys())
        {
            assert!(path.starts_with(&format!("games/{id:06}-")));
            assert_eq!(reader.asks(&format!("show {path}"))["plies"], self.moves.len());
        }
        let ranking = reader.run(&format!("ranking {} --min-games 1 --json", self.game)).json();
        let standing =
            |side: usize| ranking.iter().find(|it| it["name"] == *self.names[side]).unwrap();
        assert_eq!([&standing(winner)["wins"], &standing(1 - winner)["losses"]], [games; 2]);
        assert_eq!(standing(winner)["rating"], rating_after(games));
    }
}

/// Of a newcomer who has beaten another so many times, within a moment.
fn rating_after(wins: usize) -> i64 {
    use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

    let newcomer = Glicko2Rating { rating: 1500.0, deviation: 500.0, volatility: 0.09 };
    let config = Glicko2Config { tau: 0.75, ..Glicko2Config::new() };
    let win = |(winner, loser), _| glicko2(&winner, &loser, &skillratings::Outcomes::WIN, &config);
    (0..wins).fold((newcomer, newcomer), win).0.rating.round() as i64
}

#[test]
fn every_acknowledged_move_result_and_rating_is_there_once_and_the_games_go_on() {
    let (mut server, mut random) = (Server::start(), fastrand::Rng::with_seed(9));
    let invitation = server.invitation();
    let mut pairs =
        Vec::from_iter(GAMES.repeat(3).into_iter().zip('a'..).map(|((game, moves), letter)| {
            let names = ["first", "second"].map(|side| format!("{side}{letter}"));
            names.iter().for_each(|name| _ = server.join_by(&invitation, name));
            Pair { names, game, moves, acknowledged: BTreeMap::new() }
        }));
    let is_enough = |pairs: &[Pair]| pairs.iter().all(|pair| pair.acknowledged.len() > 1);
    for kills in 0.. {
        let is_last = kills >= KILLS && is_enough(&pairs);
        let clients = Vec::from_iter(
            pairs.iter().map(|pair| pair.names.each_ref().map(|it| server.log_in(it))),
        );
        thread::scope(|scope| {
            for (pair, players) in pairs.iter_mut().zip(&clients) {
                scope.spawn(move || pair.play(players, is_last));
            }
            if !is_last {
                thread::sleep(Duration::from_millis(random.u64(20..600)));
                server.kill();
            }
        });
        server.restart("games");
        if is_last {
            break;
        }
    }
    let reader = server.log_in("firsta");
    pairs.iter().for_each(|pair| pair.check(&reader));
}
