//! The public keys that a member logs in with.

use rusqlite::Connection;
use ssh_key::public::KeyData;
use ssh_key::{HashAlg, PublicKey};

use super::database::Sql;
use super::error::require;
use super::presence::Effort;
use super::{ClubError, Member, MemberId, Result};
use crate::text::{self, excerpt};

const MOST_KEYS: usize = 20;
const LEAST_RSA_BITS: u32 = 2048;
const LONGEST_COMMENT: usize = 80;

#[derive(Clone, serde::Serialize)]
pub struct Key {
    /// As `ssh-keygen -l` prints it: `SHA256:…`.
    pub fingerprint: String,
    pub algorithm: String,
    pub comment: String,
    /// As in a `.pub` file.
    #[serde(skip)]
    line: String,
}

impl Key {
    pub fn of(key: &PublicKey) -> Result<Self> {
        let is_sound = match key.key_data() {
            KeyData::Rsa(rsa) => rsa.key_size() >= LEAST_RSA_BITS,
            data => {
                data.is_ed25519()
                    || data.is_ecdsa()
                    || data.is_sk_ed25519()
                    || data.is_sk_ecdsa_p256()
            }
        };
        require(is_sound, || {
            format!("a key is Ed25519, ECDSA, or RSA of {LEAST_RSA_BITS} bits or more")
        })?;
        let comment = text::fit(key.comment().as_str_lossy(), LONGEST_COMMENT, "");
        let line = PublicKey::new(key.key_data().clone(), comment.as_str()).to_openssh();
        Ok(Self {
            fingerprint: key.fingerprint(HashAlg::Sha256).to_string(),
            algorithm: key.algorithm().to_string(),
            line: line.map_err(|error| ClubError::Refused(error.to_string()))?,
            comment,
        })
    }

    /// One on each line. The text is never quoted back, since it may be a secret.
    fn read_all(text: &str) -> Result<Vec<Self>> {
        require(!text.contains("PRIVATE KEY") && !text.contains("PuTTY-User-Key"), || {
            "that is a private key: keep it, and give the file that ends in .pub".to_owned()
        })?;
        require(!text.contains("BEGIN SSH2 PUBLIC KEY"), || {
            "that key is in PuTTY's format, which `ssh-keygen -i` converts".to_owned()
        })?;
        let read = |(line, number): (&str, usize)| {
            let unreadable = format!("line {number} is no public key, such as ssh-ed25519 AAAA…");
            let words = Vec::from_iter(line.split_whitespace()).join(" ");
            Self::of(&PublicKey::from_openssh(&words).map_err(|_| ClubError::Refused(unreadable))?)
        };
        let lines = text.lines().map(str::trim).zip(1..);
        lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')).map(read).collect()
    }
}

impl Member {
    pub fn keys(&self) -> Result<Vec<Key>> {
        let sql = "SELECT line FROM keys WHERE member = ? ORDER BY rowid";
        let lines: Vec<(String,)> = self.club.read(|db| db.all(sql, [self.id]))?;
        Ok(lines.iter().flat_map(|(line,)| Key::read_all(line)).flatten().collect())
    }

    /// Takes the text of a `.pub` file, or of several.
    pub fn add_keys(&self, text: &str) -> Result<Vec<Key>> {
        let keys = Key::read_all(text)?;
        require(!keys.is_empty(), || "no public key was given".to_owned())?;
        self.spend(Effort::Change)?;
        self.write(|db| keys.iter().try_for_each(|key| enrol(db, self.id, key))).map(|()| keys)
    }

    pub fn remove_key(&self, fingerprint: &str) -> Result<()> {
        let sql = "DELETE FROM keys WHERE member = ?1 AND fingerprint IN (?2, 'SHA256:' || ?2)";
        let removed = self.write(|db| db.run(sql, (self.id, fingerprint)))?;
        require(removed > 0, || format!("you have no key {}", excerpt(fingerprint)))
    }
}

pub(super) fn enrol(db: &Connection, member: MemberId, key: &Key) -> Result<()> {
    db.run("REPLACE INTO keys VALUES (?, ?, ?)", (member, &key.fingerprint, &key.line))?;
    let sql = "SELECT 1 FROM keys WHERE member = ? LIMIT 1 OFFSET ?";
    let is_over = db.has(sql, (member, MOST_KEYS as i64))?;
    require(!is_over, || format!("a member has at most {MOST_KEYS} keys"))
}
