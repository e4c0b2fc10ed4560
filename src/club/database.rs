//! Opens the club's SQLite database and brings it to this version.

use std::path::Path;
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Params, Row, TransactionBehavior};

use super::error::require;
use super::{ClubError, Result};

/// A database's version is the number of these that it has had. One that has been released never changes.
const MIGRATIONS: [&str; 2] = [include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];

/// How long to wait while another process writes.
const PATIENCE: Duration = Duration::from_secs(10);

pub fn open(path: &Path) -> Result<Connection> {
    let mut database = Connection::open(path)?;
    database.busy_timeout(PATIENCE)?;
    database.set_prepared_statement_cache_capacity(128);
    // With less than FULL, a power cut may take back what has been acknowledged.
    database.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON",
    )?;
    let change = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version: u32 = change.pragma_query_value(None, "user_version", |row| row.get(0))?;
    require(version as usize <= MIGRATIONS.len(), || "it is from a later version of kifu".into())?;
    for (migration, version) in MIGRATIONS.iter().zip(1u32..).skip(version as usize) {
        change.execute_batch(migration)?;
        change.pragma_update(None, "user_version", version)?;
    }
    change.commit()?;
    Ok(database)
}

/// A statement is `'static`, so what members write can reach it only as a parameter.
pub trait Sql {
    /// Gives the number of rows that it changed.
    fn run(&self, sql: &'static str, with: impl Params) -> Result<usize>;
    fn first<T>(&self, sql: &'static str, with: impl Params) -> Result<Option<T>>
    where
        T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>;
    fn all<T>(&self, sql: &'static str, with: impl Params) -> Result<Vec<T>>
    where
        T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>;

    /// Whether the query, of one number, has any row.
    fn has(&self, sql: &'static str, with: impl Params) -> Result<bool> {
        Ok(self.first::<(i64,)>(sql, with)?.is_some())
    }
}

impl Sql for Connection {
    fn run(&self, sql: &'static str, with: impl Params) -> Result<usize> {
        Ok(self.prepare_cached(sql)?.execute(with)?)
    }

    fn first<T>(&self, sql: &'static str, with: impl Params) -> Result<Option<T>>
    where
        T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
    {
        Ok(self.prepare_cached(sql)?.query_row(with, |row| row.try_into()).optional()?)
    }

    fn all<T>(&self, sql: &'static str, with: impl Params) -> Result<Vec<T>>
    where
        T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
    {
        let mut statement = self.prepare_cached(sql)?;
        statement
            .query_map(with, |row| row.try_into())?
            .map(|row| row.map_err(ClubError::from))
            .collect()
    }
}

pub fn time_of(stored: i64) -> Timestamp {
    Timestamp::from_millisecond(stored).unwrap_or_default()
}
