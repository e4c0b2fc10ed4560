//! Passwords, which are kept as Argon2id in the standard PHC text.

use argon2::password_hash::phc::{self, Output, ParamsString, Salt};
use argon2::{Algorithm, Argon2, Block, Params, Version};
use unicode_normalization::UnicodeNormalization;

use super::error::require;
use super::{Club, ClubError, Result};
use crate::source::locked;

const SHORTEST: usize = 8;
const LONGEST: usize = 256;
const HASH_BYTES: usize = 32;
/// Without `l`, `o`, `0` and `1`, which are mistaken for one another.
const CODE_LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";

/// One that is long enough, in a form that does not depend on the keyboard that typed it.
#[derive(PartialEq)]
pub struct Password(String);

pub struct PasswordHash(pub(super) String);

/// Hashes one password at a time in the same 19 MiB, which an allocator would keep for each thread.
#[derive(Default)]
pub struct Hasher(Vec<Block>);

impl Password {
    pub fn new(typed: &str) -> Result<Self> {
        let password = normal(typed);
        let length = password.chars().count();
        require(length >= SHORTEST, || format!("a password has {SHORTEST} characters or more"))?;
        require(length <= LONGEST, || format!("a password has at most {LONGEST} characters"))?;
        Ok(Self(password))
    }
}

fn normal(typed: &str) -> String {
    typed.nfkc().take(LONGEST + 1).collect()
}

impl Hasher {
    fn hash(&mut self, password: &str, salt: &[u8], params: Params) -> Result<Output> {
        let mut hash = [0; HASH_BYTES];
        self.0.resize(params.block_count(), Block::new());
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
            .hash_password_into_with_memory(password.as_bytes(), salt, &mut hash, &mut self.0)
            .map_err(fault)?;
        Output::new(&hash).map_err(fault)
    }
}

impl Club {
    pub fn hash(&self, Password(password): &Password) -> Result<PasswordHash> {
        let salt = random::<16>()?;
        let hash = phc::PasswordHash {
            algorithm: Algorithm::Argon2id.ident(),
            version: Some(Version::V0x13.into()),
            params: ParamsString::try_from(&Params::DEFAULT).map_err(fault)?,
            salt: Some(Salt::new(&salt).map_err(fault)?),
            hash: Some(locked(&self.0.hasher).hash(password, &salt, Params::DEFAULT)?),
        };
        Ok(PasswordHash(hash.to_string()))
    }

    /// It takes as long to find that there is nothing to match.
    pub(super) fn matches(&self, typed: &str, kept: Option<&str>) -> Result<bool> {
        let kept = kept.and_then(|kept| phc::PasswordHash::new(kept).ok());
        let params = kept.as_ref().map_or(Ok(Params::DEFAULT), Params::try_from).map_err(fault)?;
        let salt = kept.as_ref().and_then(|kept| kept.salt.as_deref()).unwrap_or(&[0; 16]);
        let hash = locked(&self.0.hasher).hash(&normal(typed), salt, params)?;
        // `Output` compares in constant time.
        Ok(kept.is_some_and(|kept| kept.hash == Some(hash)))
    }
}

/// A secret that can be read out: `h7qk-x2mf-9dtw-c4nb`.
pub fn new_code() -> Result<String> {
    let letters = random::<16>()?.map(|byte| char::from(CODE_LETTERS[usize::from(byte % 32)]));
    Ok(Vec::from_iter(letters.chunks(4).map(String::from_iter)).join("-"))
}

fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(fault).map(|()| bytes)
}

fn fault(error: impl ToString) -> ClubError {
    ClubError::Fault(error.to_string())
}
