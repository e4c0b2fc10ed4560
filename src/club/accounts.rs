//! Joining, logging in, and what the host does to accounts.

use rusqlite::Connection;
use subtle::ConstantTimeEq;

use super::database::Sql;
use super::error::require;
use super::password::new_code;
use super::presence::Effort;
use super::{Club, ClubError, Key, Member, MemberId, Password, PasswordHash, Result, keys, name};
use crate::text::{excerpt, fold};

impl Club {
    /// The code that a newcomer needs. It is made when it is first asked for.
    pub fn invitation(&self) -> Result<String> {
        let sql = "SELECT value FROM settings WHERE name = 'invitation'";
        self.write(|db| db.first(sql, [])?.map_or_else(|| invite(db), |(code,)| Ok(code)))
    }

    /// The old one stops working.
    pub fn new_invitation(&self) -> Result<String> {
        self.write(invite)
    }

    /// Case, width, spaces and hyphens do not matter.
    pub fn is_invitation(&self, typed: &str) -> Result<bool> {
        let bare = |code: &str| fold(code).replace(|c: char| !c.is_alphanumeric(), "").into_bytes();
        Ok(bare(typed).ct_eq(&bare(&self.invitation()?)).into())
    }

    /// The name as it would be kept, if a newcomer can have it.
    pub fn free_name(&self, typed: &str) -> Result<String> {
        self.read(|db| free_name(db, typed))
    }

    pub fn join(&self, name: &str, password: &PasswordHash, key: Option<&Key>) -> Result<Member> {
        let now = self.now().as_millisecond();
        let member = self.write(|db| {
            let name = free_name(db, name)?;
            db.run(
                "INSERT INTO members (name, folded, password, joined, seen) VALUES (?1, ?2, ?3, ?4, ?4)",
                (&name, name::folded(&name), &password.0, now),
            )?;
            let id = db.last_insert_rowid();
            key.map_or(Ok(()), |key| keys::enrol(db, id, key))?;
            Ok(self.member((id, name)))
        })?;
        self.forget_roster();
        Ok(member)
    }

    pub(super) fn member(&self, (id, name): (MemberId, String)) -> Member {
        Member { club: self.clone(), id, name: name.into() }
    }

    /// `None` alike for an unknown name, a wrong password and a member who is banned.
    pub fn by_password(&self, name: &str, password: &str) -> Result<Option<Member>> {
        let sql = "SELECT id, name, password FROM members WHERE folded = ? AND NOT is_banned";
        let found: Option<(_, _, String)> = self.read(|db| db.first(sql, [name::folded(name)]))?;
        let is_right = self.matches(password, found.as_ref().map(|it| it.2.as_str()))?;
        Ok(found.filter(|_| is_right).map(|(id, name, _)| self.member((id, name))))
    }

    /// The member of this name, if the key is one of theirs.
    pub fn by_key(&self, name: &str, key: &Key) -> Result<Option<Member>> {
        let sql = "SELECT id, name FROM members JOIN keys ON member = id
            WHERE folded = ? AND fingerprint = ? AND NOT is_banned";
        let found = self.read(|db| db.first(sql, (name::folded(name), &key.fingerprint)))?;
        Ok(found.map(|found| self.member(found)))
    }

    /// Without a password, one is made up. Gives the one that is now in force.
    pub fn reset_password(&self, name: &str, password: Option<&str>) -> Result<String> {
        let password = password.map_or_else(new_code, |typed| Ok(typed.to_owned()))?;
        let hash = self.hash(&Password::new(&password)?)?;
        self.write(|db| set_password(db, anyone(db, name)?, &hash)).map(|()| password)
    }

    /// A member who is banned keeps their name and their records, and the others see neither.
    pub fn set_banned(&self, name: &str, is_banned: bool) -> Result<()> {
        let sql = "UPDATE members SET is_banned = ? WHERE id = ?";
        self.write(|db| db.run(sql, (is_banned, anyone(db, name)?)).map(drop))
    }
}

impl Member {
    pub fn check_password(&self, typed: &str) -> Result<()> {
        self.spend(Effort::Guess)?;
        let is_right = self.club.by_password(&self.name, typed)?.is_some();
        require(is_right, || "that is not your password".to_owned())
    }

    pub fn change_password(&self, old: &str, new: &Password) -> Result<()> {
        let hash = self.check_password(old).and_then(|()| self.club.hash(new))?;
        self.write(|db| set_password(db, self.id, &hash))
    }

    /// Fails if they have been banned.
    pub fn check_standing(&self) -> Result<()> {
        self.club.read(|db| check_standing(db, self.id))
    }
}

pub(super) fn check_standing(db: &Connection, member: MemberId) -> Result<()> {
    let is_banned = db.has("SELECT 1 FROM members WHERE id = ? AND is_banned", [member])?;
    require(!is_banned, || "the host has banned you".to_owned())
}

pub(super) fn nobody(typed: &str) -> ClubError {
    ClubError::Refused(format!("no member is called {}", excerpt(typed)))
}

fn anyone(db: &Connection, typed: &str) -> Result<MemberId> {
    let found = db.first("SELECT id FROM members WHERE folded = ?", [name::folded(typed)])?;
    found.map(|(id,)| id).ok_or_else(|| nobody(typed))
}

fn free_name(db: &Connection, typed: &str) -> Result<String> {
    let name = name::checked(typed)?;
    let is_taken = db.has("SELECT 1 FROM members WHERE folded = ?", [name::folded(&name)])?;
    require(!is_taken, || "that name is taken".to_owned()).map(|()| name)
}

fn invite(db: &Connection) -> Result<String> {
    let code = new_code()?;
    db.run("REPLACE INTO settings VALUES ('invitation', ?)", [&code]).map(|_| code)
}

fn set_password(db: &Connection, member: MemberId, hash: &PasswordHash) -> Result<()> {
    db.run("UPDATE members SET password = ? WHERE id = ?", (&hash.0, member)).map(drop)
}
