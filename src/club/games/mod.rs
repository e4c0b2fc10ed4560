//! Games between members, of which the club is the referee.
//!
//! A [`Game`] is a value. A change is made to a copy, which is stored, and only then takes the old
//! one's place in the [`Hall`]. Changes are made one at a time, under the lock `refereeing`. The
//! hall has a lock of its own, so that nobody who only looks waits for the disk.

mod archive;
mod board;
mod clock;
mod endgames;
mod game;
mod pairing;
mod ratings;
mod referee;
mod rules;
mod store;
mod terms;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, MutexGuard};

pub use archive::{GAMES, Played};
pub use clock::{Millis, SECOND, TimeControl, clock_face};
pub use endgames::Endgames;
pub use game::{Game, GameId};
pub use pairing::{Challenge, Seek, Seeking};
pub use ratings::{RANKED_FROM, Standing};
pub use rules::Act;
pub use terms::Terms;

use super::database::Sql;
use super::{Club, Member, MemberId, Result};
use crate::source::locked;

/// The games in play, and who is waiting for one.
#[derive(Default)]
pub struct Hall {
    games: BTreeMap<GameId, Arc<Game>>,
    seats: HashMap<MemberId, GameId>,
    /// The oldest first.
    seeks: Vec<Seek>,
    challenges: Vec<Challenge>,
    /// Finished games whose files could not be written yet.
    unfiled: Vec<GameId>,
    /// When the turns' times were last stored, and when the lobbies last heard of moves.
    stored_at: Millis,
    told_at: Millis,
    has_moves_to_tell: bool,
}

impl Club {
    /// No other lock is taken while it is held.
    fn hall(&self) -> MutexGuard<'_, Hall> {
        locked(&self.0.hall)
    }

    pub fn game(&self, id: GameId) -> Result<Arc<Game>> {
        let in_play = self.hall().games.get(&id).cloned();
        in_play.map_or_else(|| self.stored_game(id), Ok)
    }

    /// The newest first.
    pub fn games_in_play(&self) -> Vec<Arc<Game>> {
        self.hall().games.values().rev().cloned().collect()
    }

    pub fn game_of(&self, member: MemberId) -> Option<Arc<Game>> {
        let hall = self.hall();
        hall.games.get(hall.seats.get(&member)?).cloned()
    }
}

impl Member {
    pub fn game_in_play(&self) -> Option<Arc<Game>> {
        self.club.game_of(self.id)
    }

    /// The one in play, or else the last.
    pub fn latest_game(&self) -> Result<Option<Arc<Game>>> {
        if let Some(game) = self.game_in_play() {
            return Ok(Some(game));
        }
        let sql = "SELECT max(id) FROM games WHERE first = ?1 OR second = ?1";
        let last: Option<(Option<GameId>,)> = self.club.read(|db| db.first(sql, [self.id]))?;
        last.and_then(|(id,)| id).map(|id| self.club.game(id)).transpose()
    }

    /// Fails during a game of theirs.
    pub fn check_help(&self) -> Result<()> {
        super::error::require(self.game_in_play().is_none(), || {
            "there is no engine, explorer or search for positions during your game".to_owned()
        })
    }
}
