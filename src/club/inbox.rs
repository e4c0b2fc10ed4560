//! What waits for a member: requests, shares, mentions, private messages, challenges and calls.

use jiff::Timestamp;
use rusqlite::Connection;

use super::database::{Sql, time_of};
use super::{Club, Member, MemberId, Message, News, Result, Talk};

/// An inbox shows so many: the unread, and then the newest.
const SHOWN: i64 = 500;

/// The names, in lower case, are stored and printed.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::IntoStaticStr, strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum NoticeKind {
    Request,
    /// A request has been accepted.
    Friend,
    Share,
    Mention,
    Message,
    Challenge,
    /// A challenge has been declined.
    Refusal,
    Call,
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct Notice {
    #[serde(skip)]
    pub id: i64,
    pub kind: NoticeKind,
    pub from: String,
    /// For a share, the record's path in the member's tree.
    pub text: String,
    #[serde(serialize_with = "to_the_second")]
    pub time: Timestamp,
    #[serde(rename = "read")]
    pub is_read: bool,
}

pub(super) fn to_the_second<S: serde::Serializer>(
    time: &Timestamp,
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_str(&format_args!("{time:.0}"))
}

impl Member {
    /// The oldest first.
    pub fn inbox(&self) -> Result<Vec<Notice>> {
        self.notices(true)
    }

    pub fn unread(&self) -> Result<Vec<Notice>> {
        self.notices(false)
    }

    fn notices(&self, with_read: bool) -> Result<Vec<Notice>> {
        let sql = "SELECT notices.id, kind, name, coalesce(text, note, 'shared/' || name || '/' || path),
                notices.time, is_read
            FROM notices JOIN members ON members.id = notices.sender
            LEFT JOIN messages ON messages.id = message LEFT JOIN shares ON shares.id = share
            WHERE member = ?1 AND is_read <= ?2 AND NOT is_banned
                AND NOT EXISTS (SELECT 1 FROM walls WHERE walls.member = ?1 AND other = notices.sender)
            ORDER BY is_read, notices.id DESC LIMIT ?3";
        let notice =
            |(id, kind, from, text, time, is_read): (_, String, _, Option<String>, _, _)| {
                let kind = kind.parse().ok()?;
                let news = if kind == NoticeKind::Request {
                    "wants to be your friend"
                } else {
                    "is now your friend"
                };
                let text = text.unwrap_or_else(|| news.to_owned());
                Some(Notice { id, kind, from, text, time: time_of(time), is_read })
            };
        let rows = self.club.read(|db| db.all(sql, (self.id, with_read, SHOWN)))?;
        let mut notices = Vec::from_iter(rows.into_iter().filter_map(notice));
        notices.sort_by_key(|notice| notice.id);
        Ok(notices)
    }

    pub fn mark_read(&self, notices: &[Notice]) -> Result<()> {
        let sql = "UPDATE notices SET is_read = 1 WHERE id = ? AND member = ? AND NOT is_read";
        self.marking(|db| notices.iter().map(|notice| db.run(sql, (notice.id, self.id))).sum())
    }

    /// The member has seen a private talk up to this message. A mention stays unread, since the room
    /// goes by whether or not anyone looks.
    pub fn mark_seen(&self, talk: &Talk, last: &Message) -> Result<()> {
        let sql = "UPDATE notices SET is_read = 1
            WHERE member = ? AND is_read = 0 AND kind = 'message' AND sender = ? AND message <= ?";
        talk.other()
            .map_or(Ok(()), |other| self.marking(|db| db.run(sql, (self.id, other.id, last.id))))
    }

    fn marking(&self, mark: impl FnOnce(&Connection) -> Result<usize>) -> Result<()> {
        if self.write(mark)? > 0 {
            self.club.tell(&[self.id], &[News::Inbox]);
        }
        Ok(())
    }

    /// Leaves a notice that has a text of its own, in place of an unread one of that kind.
    pub(super) fn leave_note(&self, other: &Member, kind: NoticeKind, note: &str) -> Result<()> {
        self.write(|db| {
            self.check_reach(db, other)?;
            let (kind, now) = (<&str>::from(kind), self.club.now().as_millisecond());
            let sql =
                "DELETE FROM notices WHERE member = ? AND is_read = 0 AND kind = ? AND sender = ?";
            db.run(sql, (other.id, kind, self.id))?;
            let sql =
                "INSERT INTO notices (member, kind, sender, note, time) VALUES (?, ?, ?, ?, ?)";
            db.run(sql, (other.id, kind, self.id, note, now))
        })?;
        self.club.tell(&[other.id], &[News::Inbox]);
        Ok(())
    }

    /// Marks such a notice read, since it needs no answer any more.
    pub(super) fn retire_note(&self, other: &Member, kind: NoticeKind) {
        let sql = "UPDATE notices SET is_read = 1 WHERE member = ? AND is_read = 0 AND kind = ? AND sender = ?";
        let _ = other.marking(|db| db.run(sql, (other.id, <&str>::from(kind), self.id)));
    }

    /// Leaves a notice for one member, or for all, unless a block stands between. `about` is the
    /// number of a message or a share.
    pub(super) fn notify(
        &self,
        db: &Connection,
        whom: Option<MemberId>,
        kind: NoticeKind,
        about: Option<i64>,
    ) -> Result<()> {
        let sql = "INSERT INTO notices (member, kind, sender, message, share, time)
            SELECT id, ?2, ?1, ?3, ?4, ?5 FROM members
            WHERE id BETWEEN ?6 AND ?7 AND id != ?1 AND id NOT IN (SELECT other FROM walls WHERE member = ?1)";
        let (message, share) =
            if kind == NoticeKind::Share { (None, about) } else { (about, None) };
        let (now, [first, last]) =
            (self.club.now().as_millisecond(), whom.map_or([0, i64::MAX], |id| [id; 2]));
        db.run(sql, (self.id, <&str>::from(kind), message, share, now, first, last)).map(drop)
    }
}

impl Club {
    /// Challenges end with the server that took them.
    pub(super) fn retire_all_notes(&self) {
        let _ = self.write(|db| {
            db.run("UPDATE notices SET is_read = 1 WHERE kind = 'challenge' AND NOT is_read", [])
        });
    }
}
