//! What the server knows and does not store: who is connected, and how busy each has been.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use super::database::Sql;
use super::error::require;
use super::inspection::Inspector;
use super::{Allowance, Club, Member, MemberId, Millis, News, Rate, Result, Roster};
use crate::source::locked;

const MOST_CONNECTIONS: usize = 16;
/// In milliseconds. A script's many short visits are not each worth a write.
const SEEN_PRECISION: i64 = 60_000;

#[derive(Default)]
pub struct Presence {
    /// How many each member has, if any.
    pub connections: HashMap<MemberId, usize>,
    /// When each one's last connection closed, and the round trip to them when it was last timed.
    departures: HashMap<MemberId, Millis>,
    lags: HashMap<MemberId, Millis>,
    /// All sessions share it, until it changes.
    pub roster: Roster,
    pub is_roster_current: bool,
    allowances: HashMap<(MemberId, Effort), Allowance>,
    file_locks: HashMap<MemberId, Arc<Mutex<Inspector>>>,
    large_jobs: HashMap<MemberId, Weak<()>>,
    /// SQLite's count of what other processes have changed.
    data_version: i64,
}

/// What a member may do only so often.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effort {
    /// What reaches other members: a message, a share or a request.
    Speech,
    Change,
    /// Of their own password, by whoever sits at their screen.
    Guess,
    /// Drawing one takes the engine.
    Endgame,
}

/// One connection. Its member is online until the last is dropped.
pub struct Visit(pub Member);

impl Presence {
    /// `None` while they are online.
    pub fn left(&self, member: MemberId) -> Option<Millis> {
        let left = || self.departures.get(&member).copied().unwrap_or(0);
        (!self.connections.contains_key(&member)).then(left)
    }

    pub fn lag(&self, member: MemberId) -> Millis {
        self.lags.get(&member).copied().unwrap_or(0)
    }
}

impl Member {
    pub fn is_online(&self) -> bool {
        locked(&self.club.0.presence).left(self.id).is_none()
    }

    pub fn note_lag(&self, round_trip: Millis) {
        locked(&self.club.0.presence).lags.insert(self.id, round_trip);
    }

    pub fn visit(&self) -> Result<Visit> {
        let mut presence = locked(&self.club.0.presence);
        let connections = presence.connections.entry(self.id).or_default();
        require(*connections < MOST_CONNECTIONS, || {
            format!("a member has at most {MOST_CONNECTIONS} connections at once")
        })?;
        *connections += 1;
        let is_first = *connections == 1;
        drop(presence);
        is_first.then(|| self.note_seen());
        Ok(Visit(self.clone()))
    }

    fn note_seen(&self) {
        let (sql, now) =
            ("UPDATE members SET seen = ?1 WHERE id = ?2 AND seen < ?1 - ?3", self.club.now());
        // A full disk is no reason to keep anyone out.
        let _ = self.club.write(|db| db.run(sql, (now.as_millisecond(), self.id, SEEN_PRECISION)));
        self.club.forget_roster();
        self.game_in_play().iter().for_each(|game| self.club.tell_all(&[News::Game(game.id)]));
    }

    pub(super) fn spend(&self, effort: Effort) -> Result<()> {
        let (burst, per_second, refusal) = match effort {
            Effort::Speech => (30.0, 1.0, "too fast: after 30 messages, the limit is one a second"),
            Effort::Change => {
                (100.0, 5.0, "too fast: after 100 changes, the limit is five a second")
            }
            Effort::Guess => (10.0, 0.1, "too many tries: wait a minute"),
            Effort::Endgame => (60.0, 0.2, "too many endgames have been drawn: wait a minute"),
        };
        let mut presence = locked(&self.club.0.presence);
        let allowance = presence.allowances.entry((self.id, effort)).or_default();
        require(allowance.take(1, Rate { burst, per_second }, self.club.now()), || {
            refusal.to_owned()
        })
    }

    /// For work that needs an index of the library to itself. It lasts until the result is dropped.
    pub fn begin_large_job(&self) -> Result<Arc<()>> {
        let mut presence = locked(&self.club.0.presence);
        let (last, job) = (presence.large_jobs.entry(self.id).or_default(), Arc::new(()));
        require(last.strong_count() == 0, || {
            "only one command of yours at a time may read the library afresh".to_owned()
        })?;
        *last = Arc::downgrade(&job);
        Ok(job)
    }

    pub(super) fn file_lock(&self) -> Arc<Mutex<Inspector>> {
        locked(&self.club.0.presence).file_locks.entry(self.id).or_default().clone()
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let Self(member) = self;
        let mut presence = locked(&member.club.0.presence);
        let connections = presence.connections.entry(member.id).or_insert(1);
        *connections -= 1;
        if *connections == 0 {
            presence.connections.remove(&member.id);
            presence.departures.insert(member.id, member.club.millis());
            drop(presence);
            member.note_seen();
        }
    }
}

impl Club {
    pub(super) fn forget_roster(&self) {
        locked(&self.0.presence).is_roster_current = false;
        self.tell_all(&[News::People]);
    }

    /// Takes in what `kifu club` has changed. If it has changed anything, gives all who are banned.
    pub fn catch_up(&self) -> Result<Option<Vec<MemberId>>> {
        let (version,) = self.read(|db| db.first("PRAGMA data_version", []))?.unwrap_or_default();
        if std::mem::replace(&mut locked(&self.0.presence).data_version, version) == version {
            return Ok(None);
        }
        self.forget_roster();
        self.tell_all(&[News::Inbox, News::Shares]);
        self.banned().map(Some)
    }

    pub(super) fn banned(&self) -> Result<Vec<MemberId>> {
        let banned = self.read(|db| db.all("SELECT id FROM members WHERE is_banned", []))?;
        Ok(banned.into_iter().map(|(id,)| id).collect())
    }
}
