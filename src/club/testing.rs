//! A club for tests, whose clock moves only when it is told to.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::{Club, Member, PasswordHash, Place, Result, Surroundings};

pub const GAME: &str = "(;PB[Teacher]PW[学生];B[cc];W[gg])";
/// 19:00 on 28 May 2019.
const START: i64 = 1_559_070_000;

/// The milliseconds that have passed.
pub type Passed = Arc<AtomicI64>;

pub fn club_in(folder: &Path) -> Club {
    timed_club_in(folder, Passed::default())
}

pub fn timed_club_in(folder: &Path, passed: Passed) -> Club {
    let steady_clock = Box::new(move || passed.load(Ordering::SeqCst));
    let passed = steady_clock.clone();
    let clock = Box::new(move || Timestamp::from_millisecond(START * 1000 + passed()).unwrap());
    let zone = TimeZone::UTC;
    let club =
        Club::open(folder, Surroundings { clock, steady_clock, zone, ..Surroundings::default() })
            .unwrap();
    club.read(|db| Ok(db.execute_batch("PRAGMA synchronous = OFF")?)).unwrap();
    club
}

/// No password opens the account.
pub fn join(club: &Club, name: &str) -> Member {
    club.join(name, &PasswordHash(String::new()), None).unwrap()
}

pub fn at(path: &str) -> Place {
    Place::parse(path).unwrap()
}

pub fn upload(member: &Member, path: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut upload = member.upload(&at(path), false)?;
    upload.write(0, bytes.as_ref()).and_then(|()| upload.finish())
}

#[track_caller]
pub fn refused<T>(result: Result<T>, why: &str) {
    let error = result.err().expect("a refusal").to_string();
    assert!(error.contains(why), "{error}");
}
