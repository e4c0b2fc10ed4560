//! Keeps the index and its moves up to date behind the screen.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use super::{Line, Pace, REPORT_EVERY};
use crate::library::{Cache, Collection, Index, MovesError, read_moves, update_index};
use crate::ui::event::{Event, Progress};

/// Long enough for a small folder to appear whole, and too short to notice.
const FIRST_ROWS_AFTER: Duration = Duration::from_millis(20);

pub struct Indexer {
    collection: Collection,
    cache: Option<Cache>,
    index: Option<Arc<Index>>,
    has_mended_moves: bool,
}

#[derive(Clone, Copy)]
pub enum Indexing {
    Headers,
    Moves,
}

impl Indexer {
    pub fn new(collection: Collection, cache: Option<Cache>) -> Self {
        Self { collection, cache, index: None, has_mended_moves: false }
    }

    pub fn run(&mut self, indexing: Indexing, line: &Line) {
        match indexing {
            Indexing::Headers => self.scan(line),
            Indexing::Moves => self.read_moves(line),
        }
    }

    fn read_moves(&mut self, line: &Line) {
        let Some(shown) = self.index.clone() else { return };
        let (mut index, pace) = (Index::clone(&shown), Pace::new());
        let report = |share| {
            pace.report(|| {
                (line.send)(Event::Indexed(shown.clone(), Progress::ReadingMoves(share)))
            });
        };
        let read = match index.has_damaged_moves()
            && std::mem::replace(&mut self.has_mended_moves, true)
        {
            true => Err(MovesError::Damaged),
            false => read_moves(&self.collection, &mut index, self.cache.as_ref(), report),
        };
        if let (Err(error), None) = (read, index.moves()) {
            (line.send)(Event::MovesFailed(error.to_string()));
        }
        let progress =
            if (line.is_superseded)() { Progress::Indexing(None) } else { Progress::Done };
        (line.send)(Event::Indexed(self.index.insert(index.into()).clone(), progress));
    }

    /// Shows the cache first, and checks it behind the screen.
    fn scan(&mut self, line: &Line) {
        let old = self.index.take().unwrap_or_else(|| {
            Arc::new(self.cache.as_ref().and_then(Cache::load).unwrap_or_default())
        });
        let mut shown = old.clone();
        if old.len() > 1 {
            (line.send)(Event::Indexed(old.clone(), Progress::Indexing(None)));
        }
        let (size, mut is_measuring) = (Arc::new(OnceLock::new()), false);
        let mut due = Instant::now() + FIRST_ROWS_AFTER;
        let new = update_index(&self.collection, &old, |growing| {
            let now = Instant::now();
            if now >= due {
                if !std::mem::replace(&mut is_measuring, true) {
                    let (size, collection) = (size.clone(), self.collection.clone());
                    thread::spawn(move || size.set(collection.size()));
                }
                if growing.len() > shown.len().max(1) {
                    shown = Arc::new(growing.clone());
                }
                let share = size
                    .get()
                    .copied()
                    .flatten()
                    .map(|size| self.collection.bytes_read() as f64 / size.max(1) as f64);
                (line.send)(Event::Indexed(shown.clone(), Progress::Indexing(share)));
                // However large the index grows, copying it takes a small share of the time.
                due = Instant::now() + REPORT_EVERY.max(20 * now.elapsed());
            }
            ControlFlow::Continue(())
        });
        let is_new = new.is_some();
        let index = self.index.insert(new.map_or(old, Arc::new));
        // Saved first, so that quitting as soon as the indexing ends does not waste it.
        if is_new && let Some(cache) = &self.cache {
            let _ = cache.save(index);
        }
        (line.send)(Event::Indexed(index.clone(), Progress::Done));
    }
}
