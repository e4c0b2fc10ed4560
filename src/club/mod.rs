//! A club: its members, what they say, share and play, and the folder that keeps all that.
//!
//! A [`Club`] is the host's view, and a [`Member`] is all that one member can do. Both are cheap to
//! clone, and block while they work. Nothing here knows of SSH or of a terminal, and the time
//! comes from a clock that is given.

mod accounts;
mod allowance;
mod backup;
mod calls;
mod chat;
mod database;
mod error;
mod files;
mod games;
mod inbox;
mod inspection;
mod keys;
mod lessons;
mod name;
mod news;
mod password;
mod people;
mod presence;
mod shares;
mod storage;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod tree;
mod upload;

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

pub use allowance::{Allowance, Rate};
pub use calls::{CallState, Headset};
pub use chat::{LONGEST_MESSAGE, Message, Talk};
pub use error::{ClubError, Result};
pub use games::{
    Act, Challenge, GAMES, Game, GameId, Millis, Played, RANKED_FROM, SECOND, Seek, Seeking,
    Standing, Terms, TimeControl, clock_face,
};
pub use inbox::{Notice, NoticeKind};
use jiff::Timestamp;
use jiff::tz::TimeZone;
pub use keys::Key;
pub use lessons::{Lesson, Presenting};
pub use name::{JOIN, is_join};
pub use news::{News, Subscription};
pub use password::{Password, PasswordHash};
pub use people::{Person, Relations, Roster};
pub use presence::Visit;
use rusqlite::{Connection, TransactionBehavior};
pub use tree::{Item, Place};
pub use upload::Upload;

use crate::export::restore_backups;
use crate::home::{Home, Quota};
use crate::library::Library;
use crate::record::FileError;
use crate::source::{locked, make_private_folder};

/// What the club's folder holds besides.
pub const HOST_KEY: &str = "host_key";
const DATABASE: &str = "club.db";
const HOMES: &str = "homes";

const QUOTA: Quota = Quota { bytes: 100 << 20, files: 5000 };

pub type MemberId = i64;
pub type Log = Arc<dyn Fn(&str) + Send + Sync>;

/// What a club is told of the world around it.
pub struct Surroundings {
    /// Heads its screen.
    pub name: String,
    pub clock: Box<dyn Fn() -> Timestamp + Send + Sync>,
    /// Times the games. It counts from any moment, and nobody can set it.
    pub steady_clock: Box<dyn Fn() -> Millis + Send + Sync>,
    pub zone: TimeZone,
    pub log: Log,
}

#[derive(Clone)]
pub struct Club(Arc<Shared>);

struct Shared {
    folder: PathBuf,
    surroundings: Surroundings,
    /// No other lock is taken while this one is held.
    database: Mutex<Connection>,
    presence: Mutex<presence::Presence>,
    listeners: Mutex<news::Listeners>,
    hasher: Mutex<password::Hasher>,
    /// Held, before any other, while a game begins or changes.
    refereeing: Mutex<()>,
    hall: Mutex<games::Hall>,
    endgames: Mutex<games::Endgames>,
    archive: OnceLock<Library>,
    calls: Mutex<calls::Calls>,
    lessons: Mutex<lessons::Lessons>,
}

#[derive(Clone)]
pub struct Member {
    pub club: Club,
    pub id: MemberId,
    pub name: Arc<str>,
}

impl Default for Surroundings {
    fn default() -> Self {
        let (name, clock) = ("kifu club".to_owned(), Box::new(Timestamp::now));
        let start = Instant::now();
        let steady_clock = Box::new(move || start.elapsed().as_millis() as Millis);
        Self { name, clock, steady_clock, zone: TimeZone::system(), log: Arc::new(|_| {}) }
    }
}

impl Club {
    pub fn exists_in(folder: &Path) -> bool {
        folder.join(DATABASE).exists()
    }

    /// Founds the club if the folder has none. Any number of processes may have it open.
    pub fn open(folder: &Path, surroundings: Surroundings) -> Result<Self, FileError> {
        let made = make_private_folder(folder).and_then(|()| folder.canonicalize());
        let folder = made.map_err(|error| FileError::new(folder, error))?;
        let path = folder.join(DATABASE);
        let database = database::open(&path).map_err(|it| FileError::saying(path, it.cause()))?;
        Ok(Self(Arc::new(Shared {
            folder,
            surroundings,
            database: Mutex::new(database),
            presence: Mutex::default(),
            listeners: Mutex::default(),
            hasher: Mutex::default(),
            refereeing: Mutex::default(),
            hall: Mutex::default(),
            endgames: Mutex::default(),
            archive: OnceLock::new(),
            calls: Mutex::default(),
            lessons: Mutex::default(),
        })))
    }

    /// Makes this process the club's one server for as long as the file is kept, and tidies up
    /// after one that was killed.
    pub fn take_charge(&self) -> Result<File> {
        let lock = File::create(self.folder().join("serve.lock"))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(ClubError::refused("another `kifu serve` is serving this club"));
        }
        for member in self.roster()?.iter() {
            let restored = restore_backups(&self.home(member.id).backups_folder()?);
            restored.iter().for_each(|message| self.log(&format!("fault: {message}")));
        }
        self.drop_shares_of_missing_files()?;
        self.retire_all_notes();
        self.resume_games().map(|()| lock)
    }

    pub fn folder(&self) -> &Path {
        &self.0.folder
    }

    pub fn name(&self) -> &str {
        &self.0.surroundings.name
    }

    pub fn now(&self) -> Timestamp {
        (self.0.surroundings.clock)()
    }

    pub fn millis(&self) -> Millis {
        (self.0.surroundings.steady_clock)()
    }

    /// The time on the club's wall.
    pub fn local(&self, time: Timestamp) -> jiff::civil::DateTime {
        self.0.surroundings.zone.to_datetime(time)
    }

    pub fn log(&self, line: &str) {
        (self.0.surroundings.log)(line);
    }

    /// Tells the host of a fault.
    fn logged<T>(&self, result: Result<T>) -> Result<T> {
        if let Err(ClubError::Fault(cause)) = &result {
            self.log(&format!("fault: {cause}"));
        }
        result
    }

    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.logged(work(&locked(&self.0.database)))
    }

    /// All of it is on the disk when this succeeds, and none of it otherwise.
    fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let write = || {
            let mut database = locked(&self.0.database);
            let change = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let done = work(&change)?;
            change.commit()?;
            Ok(done)
        };
        self.logged(write())
    }

    /// Homes go by number, since file systems disagree about names.
    fn home_folder(&self, member: MemberId) -> PathBuf {
        self.folder().join(HOMES).join(member.to_string())
    }

    fn home(&self, member: MemberId) -> Home {
        Home::of_member(&self.home_folder(member), QUOTA)
    }

    fn shelf_folder(&self, member: MemberId) -> Result<PathBuf> {
        Ok(self.home(member).shelf()?.folder)
    }
}

impl Member {
    /// Each session has a `Home` of its own, in the same folder.
    pub fn home(&self) -> Home {
        self.club.home(self.id)
    }

    /// A ban holds from the moment that it is stored, before the server has heard of it.
    fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.club.write(|db| accounts::check_standing(db, self.id).and_then(|()| work(db)))
    }
}
