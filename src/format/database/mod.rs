//! Chess databases: sets of files with one stem, of which one is an index with a row for each game.
//!
//! A row names its players and its event by number. So a [`Listed`] game has numbers too, and a million
//! can be indexed with each name decoded once.

mod chessbase;
mod file;
mod listed;
mod names;
mod scid;
mod set;
mod step;
#[cfg(any(test, fuzzing))]
pub mod testing;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::Arc;

pub use chessbase::{CBH, CBV};
use file::ReadAhead;
pub use file::SetFile;
pub use listed::{Listed, NUMBERED_FIELDS, TaggedFields};
use names::Decoder;
pub use scid::SCID;
pub use set::{SetFiles, SetKind};

use super::{Format, Location, Overrides, Raw};
use crate::record::{AnyRecord, Fault};

/// How many rows are handed to a worker at once.
const BLOCK_ROWS: u64 = 6144;

/// What one make of database knows of its rows and its names. It holds no file open.
pub trait Layout: Send + Sync {
    /// Where the index's rows start, and the bytes of each.
    fn rows(&self) -> (u64, usize);

    /// One that has seen the names.
    fn decoder(&self) -> Decoder;

    /// A row may stand for something else, such as an article.
    fn is_game(&self, _row: &[u8]) -> bool {
        true
    }

    /// The row's game, or at least its start, and the length of all that the game holds.
    fn stored<'a>(&self, row: &[u8], files: &'a mut GameFiles) -> Result<(&'a [u8], u32), Fault>;

    fn list(&self, row: &[u8], game: &[u8]) -> Listed;

    /// What a number stands for in one of the [`NUMBERED_FIELDS`].
    fn text(&self, place: usize, number: u32) -> String;

    fn tagged<'a>(&self, _game: &'a [u8]) -> TaggedFields<'a> {
        TaggedFields::default()
    }

    /// The row is at `offset` in the index. Damage costs the moves after it, and is a warning.
    fn read(
        &self,
        offset: u64,
        row: &[u8],
        game: &[u8],
        database: &Database,
    ) -> Result<AnyRecord, Fault>;
}

pub struct Database {
    format: &'static Format,
    pub layout: Arc<dyn Layout>,
    index: SetFile,
    games: SetFile,
    annotations: SetFile,
    /// More of each row, which later versions of ChessBase keep in a file of its own.
    extension: SetFile,
    /// What it lacks, and can be read without.
    pub flaws: Vec<Fault>,
}

/// The files that hold the games, for reading one game after another.
pub struct GameFiles<'a> {
    games: ReadAhead<'a>,
    annotations: ReadAhead<'a>,
}

/// Some rows of the index, whose games another thread can read.
pub struct Rows {
    database: Arc<Database>,
    offset: u64,
    bytes: Vec<u8>,
    /// How many of them are games.
    pub games: usize,
}

impl Database {
    /// All of the index, in order.
    pub fn blocks(self: &Arc<Self>) -> impl ExactSizeIterator<Item = Result<Rows, Fault>> {
        let (start, row_bytes) = self.layout.rows();
        let block_bytes = BLOCK_ROWS * row_bytes as u64;
        let blocks = self.index.length.saturating_sub(start).div_ceil(block_bytes) as usize;
        (0..blocks)
            .map(move |block| self.rows(start + block as u64 * block_bytes, block_bytes as usize))
    }

    fn rows(self: &Arc<Self>, offset: u64, length: usize) -> Result<Rows, Fault> {
        let bytes = self.index.read(offset, length)?;
        let games =
            bytes.chunks_exact(self.layout.rows().1).filter(|row| self.layout.is_game(row)).count();
        Ok(Rows { database: self.clone(), offset, bytes, games })
    }

    /// The game whose row is at this place in the index.
    pub fn read(self: &Arc<Self>, offset: u64, overrides: Overrides) -> Result<AnyRecord, Fault> {
        let rows = self.rows(offset, self.layout.rows().1)?;
        let first = rows.try_for_each(overrides, |raw| ControlFlow::Break(raw.read()));
        first?.break_value().unwrap_or_else(|| Err(Fault::stale()))
    }
}

impl Rows {
    /// Fails if a file cannot be read.
    pub fn try_for_each<Stop>(
        &self,
        overrides: Overrides,
        mut visit: impl FnMut(Raw) -> ControlFlow<Stop>,
    ) -> Result<ControlFlow<Stop>, Fault> {
        let database = &*self.database;
        let Database { format, layout, games, annotations, .. } = database;
        let mut files = GameFiles { games: games.into(), annotations: annotations.into() };
        let (encoding, length) = (layout.decoder().encoding(), layout.rows().1);
        let has_only_games = self.games * length == self.bytes.len();
        let rows = (self.offset..).step_by(length).zip(self.bytes.chunks_exact(length));
        for (offset, row) in rows.filter(|(_, row)| has_only_games || layout.is_game(row)) {
            let (game, length) = layout.stored(row, &mut files)?;
            let location = Location { format, encoding, offset, length };
            let flow = visit(Raw::in_database(location, (row, game), database, &overrides));
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
