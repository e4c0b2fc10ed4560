//! Finding members, making friends, and blocking.

use std::collections::HashSet;
use std::sync::Arc;

use jiff::Timestamp;
use rusqlite::Connection;

use super::accounts::nobody;
use super::database::{Sql, time_of};
use super::error::require;
use super::presence::Effort;
use super::{Club, Member, MemberId, News, NoticeKind, Result, name};
use crate::source::locked;
use crate::text::sound;

/// Everyone who has joined, by name. While people come and go, each screen holds another roster, so
/// they share those who have not changed.
pub type Roster = Arc<[Arc<Person>]>;

#[derive(PartialEq)]
pub struct Person {
    pub id: MemberId,
    pub name: String,
    folded: String,
    pub is_online: bool,
    pub is_playing: bool,
    pub is_banned: bool,
    /// In the kind of game that they last played.
    pub rating: Option<f64>,
    pub joined: Timestamp,
    pub seen: Timestamp,
}

/// How one member stands with the others.
#[derive(Default)]
pub struct Relations {
    /// Those whom they have added, and those who have added them.
    pub added: HashSet<MemberId>,
    pub added_by: HashSet<MemberId>,
    pub blocked: HashSet<MemberId>,
}

impl Person {
    pub fn status(&self) -> &'static str {
        match self {
            Self { is_playing: true, .. } => "playing",
            Self { is_online: true, .. } => "idle",
            _ => "offline",
        }
    }

    /// Tells the members whose names hold every word of a search.
    pub fn finder(typed: &str) -> impl Fn(&Self) -> bool + use<> {
        let words = Vec::from_iter(typed.split_whitespace().map(name::folded));
        move |person| {
            let sounds_so = |typed: String| sound::has_words(&person.name, &typed);
            let is_in = |word: &String| {
                person.folded.contains(word) || sound::typed(word).is_some_and(sounds_so)
            };
            !person.is_banned && words.iter().all(is_in)
        }
    }
}

impl Relations {
    pub fn is_friend(&self, other: MemberId) -> bool {
        self.added.contains(&other) && self.added_by.contains(&other)
    }
}

impl Club {
    pub fn roster(&self) -> Result<Roster> {
        let mut presence = locked(&self.0.presence);
        if presence.is_roster_current {
            return Ok(presence.roster.clone());
        }
        let sql = "SELECT id, name, folded, is_banned, joined, seen,
            (SELECT rating FROM ratings WHERE member = id ORDER BY time DESC LIMIT 1)
            FROM members ORDER BY folded";
        let person = |(id, name, folded, is_banned, joined, seen, rating)| {
            let is_playing = self.game_of(id).is_some();
            let (is_online, joined, seen) =
                (presence.connections.contains_key(&id), time_of(joined), time_of(seen));
            Person { id, name, folded, is_online, is_playing, is_banned, rating, joined, seen }
        };
        let mut old = presence.roster.iter().peekable();
        let shared = |new: Person| {
            let same = old.next_if(|old| old.id == new.id).filter(|old| ***old == new);
            same.cloned().unwrap_or_else(|| new.into())
        };
        let roster = self.read(|db| db.all(sql, []))?.into_iter().map(person).map(shared).collect();
        (presence.roster, presence.is_roster_current) = (roster, true);
        Ok(presence.roster.clone())
    }

    /// The member of this name, however it is typed.
    pub fn find(&self, typed: &str) -> Result<Member> {
        let sql = "SELECT id, name FROM members WHERE folded = ? AND NOT is_banned";
        let found = self.read(|db| db.first(sql, [name::folded(typed)]))?;
        found.map(|found| self.member(found)).ok_or_else(|| nobody(typed))
    }
}

impl Member {
    /// Any member but this one.
    pub fn other(&self, typed: &str) -> Result<Member> {
        let other = self.club.find(typed)?;
        require(other.id != self.id, || format!("you are {} yourself", self.name)).map(|()| other)
    }

    pub fn relations(&self) -> Result<Relations> {
        self.club.read(|db| {
            let ids = |sql| -> Result<_> {
                Ok(db.all(sql, [self.id])?.into_iter().map(|(id,)| id).collect())
            };
            Ok(Relations {
                added: ids("SELECT other FROM friends WHERE member = ?")?,
                added_by: ids("SELECT member FROM friends WHERE other = ?")?,
                blocked: ids("SELECT other FROM blocks WHERE member = ?")?,
            })
        })
    }

    /// Says whether they are now friends, or the other has still to agree.
    pub fn add_friend(&self, other: &Member) -> Result<bool> {
        self.spend(Effort::Speech)?;
        let is_mutual = self.write(|db| {
            self.check_reach(db, other)?;
            let pair = (self.id, other.id);
            let is_mutual = db.has("SELECT 1 FROM friends WHERE other = ? AND member = ?", pair)?;
            if db.run("INSERT OR IGNORE INTO friends VALUES (?, ?)", pair)? > 0 {
                let kind = if is_mutual { NoticeKind::Friend } else { NoticeKind::Request };
                self.notify(db, Some(other.id), kind, None)?;
                let answered = "UPDATE notices SET kind = 'friend', is_read = 1
                    WHERE member = ? AND sender = ? AND kind = 'request'";
                db.run(answered, pair)?;
            }
            Ok(is_mutual)
        })?;
        self.club.tell(&[self.id, other.id], &[News::People, News::Inbox]);
        Ok(is_mutual)
    }

    /// Ends a friendship, takes back a request, or declines one.
    pub fn remove_friend(&self, other: &Member) -> Result<()> {
        self.change_relations(other, |db| self.part_from(db, other))
    }

    pub fn block(&self, other: &Member) -> Result<()> {
        self.spend(Effort::Change)?;
        self.change_relations(other, |db| {
            db.run("INSERT OR IGNORE INTO blocks VALUES (?, ?)", (self.id, other.id))?;
            self.part_from(db, other)
        })?;
        self.club.drop_challenges(|it| it.concerns(self.id) && it.concerns(other.id));
        self.club.end_calls(|call| call.is_between(self.id, other.id));
        self.club.tell_all(&[News::Lesson(self.id), News::Lesson(other.id)]);
        Ok(())
    }

    pub fn unblock(&self, other: &Member) -> Result<()> {
        let sql = "DELETE FROM blocks WHERE member = ? AND other = ?";
        self.change_relations(other, |db| db.run(sql, (self.id, other.id)).map(drop))
    }

    fn change_relations(
        &self,
        other: &Member,
        change: impl FnOnce(&Connection) -> Result<()>,
    ) -> Result<()> {
        let has_changed = self.write(|db| {
            let before = db.total_changes();
            change(db).map(|()| db.total_changes() != before)
        })?;
        if has_changed {
            let all = [News::People, News::Messages, News::Inbox, News::Shares];
            self.club.tell(&[self.id, other.id], &all);
        }
        Ok(())
    }

    fn part_from(&self, db: &Connection, other: &Member) -> Result<()> {
        let pair = (self.id, other.id);
        db.run("DELETE FROM friends WHERE member IN (?1, ?2) AND other IN (?1, ?2)", pair)?;
        let sql = "DELETE FROM notices
            WHERE member IN (?1, ?2) AND sender IN (?1, ?2) AND kind IN ('request', 'friend')";
        db.run(sql, pair).map(drop)
    }

    /// Fails if either has blocked the other.
    pub(super) fn check_reach(&self, db: &Connection, other: &Member) -> Result<()> {
        let blocks = |pair| db.has("SELECT 1 FROM blocks WHERE member = ? AND other = ?", pair);
        require(!blocks((self.id, other.id))?, || format!("you have blocked {}", other.name))?;
        require(!blocks((other.id, self.id))?, || {
            format!("nothing of yours reaches {}", other.name)
        })
    }
}
