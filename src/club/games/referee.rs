//! Makes each change to a game: judges it, stores it, and then tells of it.

use std::sync::Arc;

use super::clock::{Millis, SECOND, Stopwatch};
use super::game::Counting;
use super::rules::Moment;
use super::{Act, Game, GameId, TimeControl, store};
use crate::club::database::Sql;
use crate::club::error::require;
use crate::club::presence::Effort;
use crate::club::{Club, ClubError, Member, News, Result};
use crate::game::Reason;
use crate::source::locked;
use crate::study::Counted;

/// A killed server gives the player to move back at most so much time.
const STORING_GAP: Millis = 2 * SECOND;
/// How often the lobbies' counts of moves are brought up to date.
const TELLING_GAP: Millis = 5 * SECOND;

impl Member {
    /// It is on the disk when this succeeds. A screen gives the game as it showed it, so that no
    /// move or agreement is applied to a board that the player has not seen.
    pub fn act(&self, act: &Act, seen: Option<&Game>) -> Result<Arc<Game>> {
        let now = self.club.millis();
        let is_over = || ClubError::refused("the game is over");
        let game = self.game_in_play().ok_or_else(|| match self.latest_game() {
            Ok(Some(_)) => ClubError::refused("you are not in a game: your last one is over"),
            _ => ClubError::refused("you are not in a game"),
        })?;
        let side = game.side_of(self.id).filter(|_| seen.is_none_or(|seen| seen.id == game.id));
        let side = side.ok_or_else(is_over)?;
        if !matches!(act, Act::Move(_) | Act::Resign) {
            self.spend(Effort::Change)?;
        }
        self.club.suggest_count(&game)?;
        let (moment, mut is_late) = (self.club.moment(&game, now), false);
        let changed = self.club.change(game.id, Some(self), |game| {
            game.expire(moment);
            is_late = game.end.is_some();
            let is_as_seen = seen.is_none_or(|seen| match act {
                Act::Move(_) => Arc::ptr_eq(&seen.board, &game.board),
                Act::Agree => {
                    seen.count.as_ref().map(|it| it.dead())
                        == game.count.as_ref().map(|it| it.dead())
                }
                _ => true,
            });
            require(is_late || is_as_seen, || "the board has just changed".to_owned())?;
            if is_late { Ok(()) } else { game.act(side, act, moment) }
        })?;
        let game = changed.ok_or_else(is_over)?;
        require(!is_late, || format!("the game is over: {}", game.result().unwrap_or_default()))?;
        // The pass is stored, so a fault now is none of its.
        Ok(self.club.suggest_count(&game).ok().flatten().unwrap_or(game))
    }

    /// How long they have still to wait before they can claim the game, if the other is away.
    pub fn wait_to_claim(&self, game: &Game) -> Option<Millis> {
        game.wait_to_claim(game.side_of(self.id)?, self.club.moment(game, self.club.millis()))
    }
}

impl Club {
    fn moment(&self, game: &Game, now: Millis) -> Moment {
        let (presence, ids) = (locked(&self.0.presence), game.players.each_ref().map(|it| it.id));
        Moment { now, lags: ids.map(|id| presence.lag(id)), left: ids.map(|id| presence.left(id)) }
    }

    /// `None` if the game is over. With a member, it fails if they have been banned.
    fn change(
        &self,
        id: GameId,
        member: Option<&Member>,
        change: impl FnOnce(&mut Game) -> Result<()>,
    ) -> Result<Option<Arc<Game>>> {
        let _alone = locked(&self.0.refereeing);
        let Some(old) = self.hall().games.get(&id).cloned() else { return Ok(None) };
        let mut new = Game::clone(&old);
        change(&mut new)?;
        if new.end.is_none() && new.plies() == old.plies() && new.dealings == old.dealings {
            return Ok(Some(old));
        }
        let now = self.millis();
        new.stopwatch = new.stopwatch.stopped(now, new.stopwatch.since.map(|it| it.max(now)));
        let store = |db: &_| store::update(db, &old, &mut new, self.now());
        let stored = match member {
            Some(member) => member.write(store),
            None => self.write(store),
        };
        if let Err(ClubError::Fault(_)) = stored {
            self.pause(&old);
        }
        stored.map(|()| Some(self.publish(new)))
    }

    fn pause(&self, game: &Game) {
        let mut paused = game.clone();
        paused.pause(self.millis());
        self.publish(paused);
    }

    /// Whoever hears of the end finds the game's file there already.
    fn publish(&self, game: Game) -> Arc<Game> {
        let (game, players) = (Arc::new(game.clone()), game.players.map(|player| player.id));
        if game.end.is_some() {
            self.file(&game);
        }
        let mut hall = self.hall();
        let is_new = hall.games.insert(game.id, game.clone()).is_none();
        hall.has_moves_to_tell = true;
        if game.end.is_some() {
            hall.games.remove(&game.id);
            players.iter().for_each(|player| _ = hall.seats.remove(player));
        } else if is_new {
            hall.seats.extend(players.map(|player| (player, game.id)));
            hall.seeks.retain(|seek| !players.contains(&seek.member.id));
        }
        drop(hall);
        self.tell_all(&[News::Game(game.id)]);
        if is_new || game.end.is_some() {
            self.tell(&players, &[News::Own]);
            self.tell_all(&[News::Tables, News::GameChat(game.id)]);
            self.forget_roster();
        }
        game
    }

    /// Puts a stored game in play.
    pub(super) fn seat(&self, mut game: Game, is_resumed: bool) -> Arc<Game> {
        match is_resumed {
            true => game.pause(self.millis()),
            false => game.stopwatch = Stopwatch::started(self.millis()),
        }
        game.find_claim();
        self.publish(game)
    }

    /// Goes on with the games that the last server left.
    pub(in crate::club) fn resume_games(&self) -> Result<()> {
        for (id,) in self.read(|db| db.all("SELECT id FROM games WHERE ending IS NULL", []))? {
            // The host is told of a damaged one, and the others go on.
            if let Ok(game) = self.stored_game(id) {
                let _ = self.suggest_count(&self.seat(Game::clone(&game), true));
            }
        }
        self.file_missing_games()
    }

    /// Makes kifu's count of a game that waits for it. That is too slow to do under the lock.
    fn suggest_count(&self, game: &Game) -> Result<Option<Arc<Game>>> {
        let is_wanted = matches!(game.dealings.counting, Some(Counting { suggested: None, .. }));
        let Some(go) = game.board.as_go().filter(|_| is_wanted) else { return Ok(None) };
        let dead = Counted::of(go).count.dead().clone();
        self.change(game.id, None, |now| {
            Arc::ptr_eq(&now.board, &game.board).then(|| now.suggest(dead));
            Ok(())
        })
    }

    /// Does all that is due by now. The server calls it several times a second, and what fails is
    /// tried again.
    pub fn keep_time(&self) {
        let (games, now) = (self.games_in_play(), self.millis());
        let banned = self.banned().unwrap_or_default();
        for game in games.iter().filter(|game| game.grace(now).is_none()) {
            if game.is_overdue(now) {
                let (_, moment) = (self.suggest_count(game), self.moment(game, now));
                let _ = self.change(game.id, None, |game| {
                    game.expire(moment);
                    Ok(())
                });
            }
        }
        for (game, side) in banned.iter().filter_map(|&id| {
            let game = self.game_of(id)?;
            game.side_of(id).map(|side| (game, side))
        }) {
            let _ = self.change(game.id, None, |game| {
                game.award(!side, Reason::Forfeit, now);
                Ok(())
            });
        }
        self.pair_seeks();
        self.end_old_challenges(&banned);
        self.end_dead_calls(&banned);
        let mut hall = self.hall();
        let is_due = |last: &mut Millis, gap| (now - *last >= gap).then(|| *last = now).is_some();
        let stores = is_due(&mut hall.stored_at, STORING_GAP);
        let tells =
            is_due(&mut hall.told_at, TELLING_GAP) && std::mem::take(&mut hall.has_moves_to_tell);
        drop(hall);
        if tells {
            self.tell_all(&[News::Tables]);
        }
        if stores {
            self.store_clocks();
            self.file_unfiled_games();
        }
    }

    /// So that a killed server stops the clocks where they stood.
    fn store_clocks(&self) {
        let (_alone, now) = (locked(&self.0.refereeing), self.millis());
        let mut games = self.games_in_play();
        games.retain(|game| game.terms.clock != TimeControl::None && game.on_clock().is_some());
        // Storing a clock that stands still tells whether the disk works again.
        games.retain(|it| {
            it.grace(now).is_some() || it.stopwatch.read(now) >= it.stopwatch.used + SECOND
        });
        let sql = "UPDATE games SET used = ? WHERE id = ?";
        let store = |db: &rusqlite::Connection| {
            games.iter().try_for_each(|it| db.run(sql, (it.stopwatch.read(now), it.id)).map(drop))
        };
        if !games.is_empty() && self.write(store).is_err() {
            games.iter().for_each(|game| self.pause(game));
        }
    }
}
