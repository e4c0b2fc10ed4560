//! Games in a club whose clock moves only when it is told to.

mod pairing;
mod playing;
mod races;
mod random;
mod records;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use tempfile::TempDir;

use crate::club::testing::{Passed, join, timed_club_in};
use crate::club::*;
use crate::game::{GameKind, Side};

/// ana, bo, cy and di, all online.
struct Evening {
    club: Club,
    members: [Member; 4],
    visits: [Option<Visit>; 4],
    passed: Passed,
    folder: TempDir,
}

fn terms(game: GameKind, clock: &str) -> Terms {
    let size = game.places_stones().then_some(9);
    Terms { clock: clock.parse().unwrap(), size, ..Terms::new(game) }
}

fn chess(clock: &str) -> Terms {
    terms(GameKind::Chess, clock)
}

fn mv(typed: &str) -> Act {
    Act::Move(typed.to_owned())
}

impl Evening {
    fn new() -> Self {
        let (folder, passed) = (tempfile::tempdir().unwrap(), Passed::default());
        let club = timed_club_in(folder.path(), passed.clone());
        let members = ["ana", "bo", "cy", "di"].map(|name| join(&club, name));
        let visits = members.each_ref().map(|member| member.visit().ok());
        Self { club, members, visits, passed, folder }
    }

    /// ana has the first move against bo.
    fn playing(terms: Terms, moves: &str) -> Self {
        let evening = Self::new();
        evening.begin(0, 1, terms);
        evening.play(moves);
        evening
    }

    fn begin(&self, first: usize, second: usize, terms: Terms) -> Arc<Game> {
        let [first, second] = [first, second].map(|it| &self.members[it]);
        second.accept(&first.challenge(second, terms, Some(Side::First)).unwrap()).unwrap()
    }

    /// ana's.
    fn game(&self) -> Arc<Game> {
        self.members[0].latest_game().unwrap().unwrap()
    }

    fn act(&self, member: usize, act: Act) -> Result<Arc<Game>> {
        self.members[member].act(&act, None)
    }

    fn play(&self, moves: &str) {
        for typed in moves.split_whitespace() {
            let game = self.game();
            let mover = self.club.find(&game.players[game.board.turn()].name).unwrap();
            mover.act(&mv(typed), None).unwrap();
        }
    }

    /// The server does not look at the clocks.
    fn skip(&self, seconds: f64) {
        self.passed.fetch_add((seconds * 1000.0).round() as i64, Ordering::SeqCst);
    }

    fn wait(&self, seconds: f64) {
        self.skip(seconds);
        self.club.keep_time();
    }

    /// In seconds.
    fn clocks(&self) -> [f64; 2] {
        Side::BOTH.map(|side| self.game().face(side, self.club.millis()).unwrap().0 as f64 / 1000.0)
    }

    fn result(&self) -> String {
        self.game().result().unwrap_or_default()
    }

    /// As after a kill: all that was not stored is gone.
    fn restart(&mut self, seconds_later: f64) {
        self.skip(seconds_later);
        self.club = timed_club_in(self.folder.path(), self.passed.clone());
        self.club.take_charge().unwrap();
        self.members =
            self.members.each_ref().map(|it| self.club.member((it.id, it.name.to_string())));
        self.visits = self.members.each_ref().map(|member| member.visit().ok());
    }

    fn refuse_writes(&self, refuses: bool) {
        self.club.read(|db| Ok(db.pragma_update(None, "query_only", refuses)?)).unwrap();
    }

    fn files(&self) -> Vec<String> {
        let items = self.members[0].items_in(&Place::Games(String::new())).unwrap();
        items.into_iter().map(|item| item.name).collect()
    }
}
