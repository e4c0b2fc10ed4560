//! The room, private talks, and what is said at a game.

use jiff::Timestamp;
use rusqlite::Connection;

use super::database::{Sql, time_of};
use super::error::require;
use super::name::{self, LONGEST_NAME};
use super::presence::Effort;
use super::{GameId, Member, MemberId, News, NoticeKind, Result};
use crate::text::{grouped, is_east_asian, narrow, printable};

/// In characters.
pub const LONGEST_MESSAGE: usize = 1000;
const MOST_MENTIONS: usize = 20;
const PAGE: i64 = 500;

#[derive(Clone, Default)]
pub enum Talk {
    #[default]
    Room,
    With(Member),
    /// Until the game is over, its players do not see what the others say.
    At(GameId),
}

#[derive(Debug, serde::Serialize)]
pub struct Message {
    /// A later message has a larger one.
    #[serde(skip)]
    pub id: i64,
    pub from: String,
    pub to: Option<String>,
    pub text: String,
    #[serde(serialize_with = "super::inbox::to_the_second")]
    pub time: Timestamp,
}

/// The messages of a talk, ?2, that a member, ?1, may see.
macro_rules! select {
    ($rest:literal) => {
        select!(
            "recipient IS NULL AND game IS NULL AND ?2 IS NULL
            AND sender NOT IN (SELECT other FROM blocks WHERE member = ?1)",
            "recipient IN (?1, ?2) AND game IS NULL AND sender IN (?1, ?2)",
            "recipient IS NULL AND game = ?2 AND sender NOT IN (SELECT other FROM walls WHERE member = ?1)
            AND NOT EXISTS (SELECT 1 FROM games WHERE games.id = ?2 AND ending IS NULL
                AND ?1 IN (first, second) AND sender NOT IN (first, second))";
            $rest
        )
    };
    ($($talk:literal),*; $rest:literal) => {
        [$(concat!(
            "SELECT id, (SELECT name FROM members WHERE members.id = sender),
            (SELECT name FROM members WHERE members.id = recipient), text, time
            FROM messages WHERE ", $talk, " AND ", $rest
        )),*]
    };
}

impl Talk {
    pub fn other(&self) -> Option<&Member> {
        match self {
            Self::With(other) => Some(other),
            Self::Room | Self::At(_) => None,
        }
    }

    pub fn news(&self) -> News {
        match *self {
            Self::At(game) => News::GameChat(game),
            Self::Room | Self::With(_) => News::Messages,
        }
    }
}

impl Member {
    /// The text is kept as one printable line.
    pub fn say(&self, talk: &Talk, text: &str) -> Result<Message> {
        let text = printable(text).trim().to_owned();
        require(!text.is_empty(), || "the message is empty".to_owned())?;
        require(text.chars().count() <= LONGEST_MESSAGE, || {
            format!("too long: a message has at most {} characters", grouped(LONGEST_MESSAGE))
        })?;
        self.spend(Effort::Speech)?;
        let (id, notified) = self.write(|db| {
            let (kind, notified) = match talk {
                Talk::Room => (NoticeKind::Mention, mentioned(db, &text)?),
                // A mention would carry a spectator's words to a player.
                Talk::At(_) => (NoticeKind::Mention, Vec::new()),
                Talk::With(other) => {
                    self.check_reach(db, other).map(|()| (NoticeKind::Message, vec![other.id]))?
                }
            };
            let id = self.post(db, talk, &text)?;
            notified.iter().try_for_each(|&it| self.notify(db, Some(it), kind, Some(id)))?;
            Ok((id, notified))
        })?;
        match talk {
            Talk::Room | Talk::At(_) => self.club.tell_all(&[talk.news()]),
            Talk::With(other) => self.club.tell(&[self.id, other.id], &[News::Messages]),
        }
        self.club.tell(&notified, &[News::Inbox]);
        let (from, to) = (self.name.to_string(), talk.other().map(|other| other.name.to_string()));
        Ok(Message { id, from, to, text, time: self.club.now() })
    }

    pub(super) fn post(&self, db: &Connection, talk: &Talk, text: &str) -> Result<i64> {
        let sql =
            "INSERT INTO messages (sender, recipient, game, text, time) VALUES (?, ?, ?, ?, ?)";
        let recipient = talk.other().map(|other| other.id);
        let game = if let Talk::At(game) = talk { Some(game) } else { None };
        db.run(sql, (self.id, recipient, game, text, self.club.now().as_millisecond()))?;
        Ok(db.last_insert_rowid())
    }

    /// The next few hundred messages after this one.
    pub fn messages_after(&self, talk: &Talk, id: i64) -> Result<Vec<Message>> {
        self.messages(select!("id > ?3 ORDER BY id LIMIT ?4"), talk, id, PAGE)
    }

    /// The last so many up to this one, the newest first.
    pub fn messages_until(&self, talk: &Talk, id: i64, most: usize) -> Result<Vec<Message>> {
        self.messages(select!("id <= ?3 ORDER BY id DESC LIMIT ?4"), talk, id, most as i64)
    }

    fn messages(
        &self,
        [room, private, at_game]: [&'static str; 3],
        talk: &Talk,
        id: i64,
        most: i64,
    ) -> Result<Vec<Message>> {
        let (sql, which) = match talk {
            Talk::Room => (room, None),
            Talk::With(other) => (private, Some(other.id)),
            Talk::At(game) => (at_game, Some(*game)),
        };
        let rows = self.club.read(|db| db.all(sql, (self.id, which, id, most)))?;
        let message =
            |(id, from, to, text, time)| Message { id, from, to, text, time: time_of(time) };
        Ok(rows.into_iter().map(message).collect())
    }
}

/// The members named after an `@`. In a script without spaces, it is the longest name that fits.
fn mentioned(db: &Connection, text: &str) -> Result<Vec<MemberId>> {
    let (text, mut members) = (narrow(text), Vec::new());
    let is_address = |at: usize| text[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
    for (at, _) in text.match_indices('@').filter(|it| !is_address(it.0)).take(MOST_MENTIONS) {
        let rest = &text[at + 1..];
        let ends = rest.char_indices().take_while(|it| name::is_in_name(it.1)).take(LONGEST_NAME);
        for (end, last) in
            Vec::from_iter(ends.map(|(at, c)| (at + c.len_utf8(), c))).into_iter().rev()
        {
            let goes_on =
                |next: char| name::is_in_name(next) && !is_east_asian(next) && !is_east_asian(last);
            let sql = "SELECT id FROM members WHERE folded = ?";
            if !rest[end..].starts_with(goes_on)
                && let Some((id,)) = db.first(sql, [name::folded(&rest[..end])])?
            {
                members.extend((!members.contains(&id)).then_some(id));
                break;
            }
        }
    }
    Ok(members)
}
