//! Many members send random commands, while time passes, the disk fails and the server is killed.

use std::collections::{BTreeMap, HashMap, HashSet};

use fastrand::Rng;

use super::*;
use crate::club::database::Sql;
use crate::game::go::Point;
use crate::game::{Game as _, Outcome, Reason, Ruling, with_game};

const MEMBERS: usize = 9;

/// What has been seen of a game, and so must hold.
#[derive(Debug, PartialEq)]
struct Known {
    moves: Vec<String>,
    end: Option<Ruling>,
}

struct Crowd {
    evening: Evening,
    members: Vec<Member>,
    visits: Vec<Option<Visit>>,
    seeks: Vec<Seeking>,
    known: BTreeMap<GameId, Known>,
    random: Rng,
}

fn known(game: &Game) -> Known {
    Known { moves: game.board.coordinates(0), end: game.end }
}

impl Crowd {
    fn new(seed: u64) -> Self {
        fastrand::seed(seed);
        let evening = Evening::new();
        let members = Vec::from_iter((0..MEMBERS).map(|it| join(&evening.club, &format!("m{it}"))));
        let visits = members.iter().map(|member| member.visit().ok()).collect();
        Self {
            evening,
            members,
            visits,
            seeks: Vec::new(),
            known: BTreeMap::new(),
            random: Rng::with_seed(seed),
        }
    }

    fn terms(&mut self) -> Terms {
        let game = GameKind::ALL[self.random.usize(..4)];
        let terms = terms(game, ["0.5+1", "0.2+2x10", "5+0", "none"][self.random.usize(..4)]);
        Terms { is_casual: self.random.u8(..4) == 0, size: terms.size.and(Some(3)), ..terms }
    }

    fn act(&mut self, game: &Game) -> Act {
        match self.random.u8(..40) {
            0 => Act::Resign,
            1..3 => Act::Draw,
            3..7 => Act::TakeBack,
            7..9 => Act::Claim,
            _ if self.visits.iter().any(Option::is_none) && self.random.u8(..4) == 0 => Act::Claim,
            9..30 if game.is_counting() => Act::Agree,
            9..35 if game.is_counting() => {
                Act::Toggle(vec![Point { x: self.random.u8(..3), y: 1 }])
            }
            _ if game.is_counting() => Act::Resume,
            9..22 if game.terms.game.places_stones() => mv("pass"),
            _ => with_game!(game.terms.game, G => {
                let position = game.history::<G>().unwrap().position();
                let legal = self.random.choice(position.legal_moves());
                mv(&legal.map_or("pass".to_owned(), |it| position.write_move(it, G::COORDINATES)))
            }),
        }
    }

    fn step(&mut self) {
        let [one, other] = [(); 2].map(|()| self.random.usize(..MEMBERS));
        let (member, other, club) =
            (self.members[one].clone(), self.members[other].clone(), self.evening.club.clone());
        match (self.random.u8(..100), &member.game_in_play()) {
            (0..80, _) if self.visits[one].is_none() && self.random.u8(..5) > 0 => {}
            (0..76, _) if self.visits[one].is_none() => {}
            (0..70, Some(game)) => {
                let (act, before) = (self.act(game), known(game));
                match (member.act(&act, None), &act) {
                    (Ok(after), Act::TakeBack) => _ = self.known.insert(game.id, known(&after)),
                    (Ok(after), Act::Move(typed)) => {
                        assert_eq!(
                            known(&after).moves,
                            [before.moves, vec![typed.clone()]].concat()
                        );
                        self.known.insert(game.id, known(&after));
                    }
                    _ => {}
                }
            }
            (0..15 | 70, _) => {
                let terms = if self.random.bool() { chess("0.5+1") } else { self.terms() };
                self.seeks.extend(member.seek(terms));
            }
            (15..40 | 71..73, _) if member.id != other.id => {
                _ = member.challenge(&other, self.terms(), None)
            }
            (40..62 | 73..75, _) => {
                _ = self.random.choice(member.challenges()).map(|it| member.accept(&it))
            }
            (62..66, _) => _ = member.rematch(),
            (66..68, _) => _ = self.random.choice(club.seeks()).map(|it| member.join_seek(&it)),
            (68, _) => _ = member.decline(&other),
            (75, _) => self.seeks.clear(),
            (76..80, game)
                if self.visits[one].is_none() || game.is_some() && self.random.bool() =>
            {
                self.visits[one] = self.visits[one].is_none().then(|| member.visit().unwrap())
            }
            (80, _) if member.id != other.id => _ = (member.block(&other), member.unblock(&other)),
            (81, _) => _ = club.set_banned(&member.name, self.random.u8(..6) == 0),
            (82, _) if self.random.u8(..4) == 0 => self.evening.refuse_writes(true),
            (83, _) if self.random.u8(..6) == 0 => self.restart(),
            (84..86, _) => self.evening.skip(self.random.f64() * 20.0),
            _ => {
                self.evening.wait(self.random.f64() * 4.0);
                self.evening.refuse_writes(false);
            }
        }
    }

    fn restart(&mut self) {
        self.evening.restart(500.0);
        let club = &self.evening.club;
        self.members =
            self.members.iter().map(|it| club.member((it.id, it.name.to_string()))).collect();
        self.visits = self.members.iter().map(|member| member.visit().ok()).collect();
    }

    fn check_games(&mut self, all: bool) {
        let (club, mut seated) = (&self.evening.club, HashSet::new());
        let stored: Vec<(GameId, MemberId, MemberId, bool)> = club
            .read(|db| db.all("SELECT id, first, second, ending IS NULL FROM games", []))
            .unwrap();
        for (id, first, second, is_in_play) in stored {
            assert!(
                !is_in_play || seated.insert(first) && seated.insert(second),
                "two games at once"
            );
            assert_eq!(club.game_of(first).is_some_and(|game| game.id == id), is_in_play);
            let old = self.known.get(&id);
            if all || is_in_play || old.is_none_or(|old| old.end.is_none()) {
                let new = known(&club.game(id).unwrap());
                assert!(
                    old.is_none_or(|old| old.moves == new.moves
                        && old.end.is_none_or(|end| Some(end) == new.end))
                );
                self.known.insert(id, new);
            }
        }
    }

    /// The standings are the sum of the games, and each game that was played has its file.
    fn check_standings(&self) {
        let (mut sums, mut played) = (HashMap::<_, ([usize; 3], f64)>::new(), 0);
        for game in self.known.keys().map(|&id| self.evening.club.game(id).unwrap()) {
            played += usize::from(game.end.is_some_and(|end| end.reason != Reason::Cancelled));
            let Some(outcome) =
                game.end.and_then(|end| end.outcome).filter(|_| !game.terms.is_casual)
            else {
                continue;
            };
            for side in Side::BOTH {
                let (results, gains) =
                    sums.entry((game.players[side].id, game.terms.game)).or_default();
                let place = [Outcome::Win(side), Outcome::Draw, Outcome::Win(!side)]
                    .iter()
                    .position(|&it| it == outcome);
                results[place.unwrap()] += 1;
                *gains += game.players[side].gain.unwrap();
            }
        }
        for member in &self.members {
            for Standing { game, tally, glicko, .. } in member.standings().unwrap() {
                let (results, gains) = sums.remove(&(member.id, game)).unwrap();
                assert_eq!(results, [tally.wins[0], tally.draws, tally.wins[1]]);
                assert!((1500.0 + gains - glicko.rating).abs() < 1e-6);
            }
        }
        assert_eq!((sums.len(), self.evening.files().len()), (0, played));
    }
}

#[test]
fn nobody_is_in_two_games_a_result_is_final_and_the_rankings_equal_the_games() {
    let mut endings = Vec::new();
    for seed in 0..6 {
        println!("seed {seed}");
        let mut crowd = Crowd::new(seed);
        for step in 1..=2500 {
            crowd.step();
            crowd.check_games(step % 500 == 0);
            if step % 500 == 0 {
                crowd.check_standings();
            }
        }
        endings.extend(crowd.known.values().filter_map(|it| Some(<&str>::from(it.end?.reason))));
    }
    for ending in ["resignation", "time", "agreement", "count", "forfeit", "cancelled", "absence"] {
        let games = endings.iter().filter(|&&it| it == ending).count();
        println!("{ending} {games}");
        assert!(games > 0, "no game ended by {ending}");
    }
}
