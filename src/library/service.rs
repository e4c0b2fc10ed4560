//! A collection that keeps itself indexed for any number of sessions.
//!
//! A session takes a [`Snapshot`] whenever its listener is called, and so shares the index and the
//! moves with all the others. Scans run on the pool, one at a time. A [`Library`] holds no thread,
//! and dropping its last clone cancels the scan that is under way.

use std::io;
use std::mem::{replace, take};
use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::{Duration, Instant};

use super::moves::Moves;
use super::{Cache, Collection, Index, Lane, MovesError, Pool, Watcher, read_moves, update_index};
use crate::record::Fault;
use crate::source::locked;

/// Long enough for a small folder to appear whole, and too short to notice.
const FIRST_ROWS_AFTER: Duration = Duration::from_millis(20);
/// The moves of so many records are read unasked, for the names of their openings. It takes a moment.
const FEW_RECORDS: usize = 20_000;
const REPORT_EVERY: Duration = Duration::from_millis(150);

/// What the libraries of a process share.
#[derive(Clone, Default)]
pub struct Service {
    pub pool: Pool,
    /// Without one, every start indexes afresh.
    pub cache_folder: Option<PathBuf>,
    /// Without one, changes are found only by [`Library::rescan`].
    pub watcher: Option<Watcher>,
}

#[derive(Clone, Default)]
pub struct Snapshot {
    pub index: Arc<Index>,
    pub scan: Scan,
    /// Why the moves could not be read. They are not tried again until the next scan.
    pub moves_fault: Option<String>,
}

/// What is under way, with the share that is done if that is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Scan {
    Headers(Option<f64>),
    Moves(f64),
    #[default]
    Done,
}

pub type Listener = Arc<dyn Fn() + Send + Sync>;

/// The default has no records.
#[derive(Clone, Default)]
pub struct Library(pub(super) Arc<Shared>);

#[derive(Default)]
pub struct Shared {
    collection: Collection,
    service: Service,
    cache: Option<Cache>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    snapshot: Snapshot,
    listeners: Vec<Weak<dyn Fn() + Send + Sync>>,
    /// The work that is still to be begun. A check is a scan that nobody has asked for.
    wants_scan: bool,
    wants_check: bool,
    wants_moves: bool,
    is_working: bool,
    is_loaded: bool,
    has_mended_moves: bool,
}

impl Service {
    /// The first scan begins at once.
    pub fn open(&self, collection: Collection) -> Library {
        let folder = self.cache_folder.as_ref().filter(|_| collection.is_large());
        let cache = folder.and_then(|folder| Cache::of(&collection, folder));
        let shared = Shared { collection, service: self.clone(), cache, state: Mutex::default() };
        let library = Library(Arc::new(shared));
        library.rescan();
        library
    }
}

impl Scan {
    /// Whether rows may still come or go.
    pub fn is_indexing(self) -> bool {
        matches!(self, Self::Headers(_))
    }
}

impl Library {
    pub fn collection(&self) -> &Collection {
        &self.0.collection
    }

    pub fn service(&self) -> &Service {
        &self.0.service
    }

    pub fn snapshot(&self) -> Snapshot {
        locked(&self.0.state).snapshot.clone()
    }

    /// `tell` is called after each change, for as long as the listener is kept. It must not wait.
    pub fn subscribe(&self, tell: impl Fn() + Send + Sync + 'static) -> Listener {
        let listener: Listener = Arc::new(tell);
        locked(&self.0.state).listeners.push(Arc::downgrade(&listener));
        listener
    }

    /// Even a scan that is under way may have passed a file, so another follows it.
    pub fn rescan(&self) {
        self.change(|state| (state.wants_scan, state.snapshot.moves_fault) = (true, None));
    }

    /// A scan that nobody sees unless it is slow, and that keeps the moves.
    pub fn check(&self) {
        self.change(|state| state.wants_check = true);
    }

    /// Has the moves read, unless they are there, are on their way, or have failed.
    pub fn need_moves(&self) {
        let Snapshot { index, scan, moves_fault } = self.snapshot();
        if index.moves().is_none() && scan == Scan::Done && moves_fault.is_none() {
            self.change(|state| state.wants_moves = true);
        }
    }

    /// Waits for a whole index, with its moves if they are needed.
    pub fn settled(&self, needs_moves: bool) -> Result<Arc<Index>, String> {
        let (tell, changes) = crossbeam_channel::bounded(1);
        let _listener = self.subscribe(move || _ = tell.try_send(()));
        loop {
            let Snapshot { index, scan, moves_fault } = self.snapshot();
            match moves_fault {
                _ if scan.is_indexing() => {}
                _ if !needs_moves || index.moves().is_some() => return Ok(index),
                Some(fault) => return Err(fault),
                None => self.need_moves(),
            }
            let _ = changes.recv();
        }
    }

    /// Every change goes through here, which starts the work that is wanted and tells of it.
    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = locked(&self.0.state);
        change(&mut state);
        match state.snapshot.scan {
            Scan::Done | Scan::Moves(_) if state.wants_scan => {
                state.snapshot.scan = Scan::Headers(None)
            }
            Scan::Done if state.wants_moves => state.snapshot.scan = Scan::Moves(0.0),
            _ => {}
        }
        let is_wanted = state.wants_scan || state.wants_check || state.wants_moves;
        if is_wanted && !replace(&mut state.is_working, true) {
            let library = self.clone();
            self.0.service.pool.run(Lane::Slow, move || library.work());
        }
        state.listeners.retain(|listener| listener.upgrade().inspect(|tell| tell()).is_some());
    }

    /// Breaks once the worker's own clone is the last.
    fn flow(&self) -> ControlFlow<()> {
        if Arc::strong_count(&self.0) > 1 { Continue(()) } else { Break(()) }
    }

    fn work(self) {
        let (began, mut state) = (Instant::now(), locked(&self.0.state));
        let (is_asked, is_check) = (take(&mut state.wants_scan), take(&mut state.wants_check));
        state.wants_moves &= is_asked || is_check;
        drop(state);
        let work = || match () {
            _ if self.flow().is_break() => {}
            _ if is_asked || is_check => self.scan(is_asked),
            _ => self.publish(self.with_moves(Index::clone(&self.snapshot().index)).into()),
        };
        let has_failed = catch_unwind(AssertUnwindSafe(work)).is_err();
        let watcher = self.0.service.watcher.as_ref().filter(|_| self.flow().is_continue());
        let cost = if is_asked { Duration::ZERO } else { began.elapsed() };
        let wants_moves = (is_asked || is_check) && !has_failed && self.are_moves_cheap();
        self.change(|state| {
            (state.is_working, state.snapshot.scan) = (false, Scan::Done);
            state.wants_moves |= wants_moves;
            if has_failed {
                state.snapshot.moves_fault = Some("the scan has failed".to_owned());
            }
        });
        if let Some(watcher) = watcher.filter(|_| is_asked || is_check) {
            watcher.follow(&self, cost);
        }
    }

    /// Whether the index lacks its moves, and they are few or in the cache.
    fn are_moves_cheap(&self) -> bool {
        let Snapshot { index, moves_fault, .. } = self.snapshot();
        let cached = || self.0.cache.as_ref().and_then(Moves::cached);
        let is_cached = || cached().is_some_and(|it| it.are_of(&index, &self.0.collection.roots));
        index.moves().is_none()
            && moves_fault.is_none()
            && ((1..=FEW_RECORDS).contains(&index.len()) || is_cached())
    }

    fn publish(&self, index: Arc<Index>) {
        self.change(|state| state.snapshot.index = index);
    }

    /// Shows the cache first, and new rows as they come. A check stays unseen unless it is slow.
    fn scan(&self, is_asked: bool) {
        let Shared { collection, cache, service, state } = &*self.0;
        let mut old = self.snapshot().index;
        if !replace(&mut locked(state).is_loaded, true) {
            old = Arc::new(cache.as_ref().and_then(Cache::load).unwrap_or_default());
            // A lone record opens by itself, so it must wait until it is known to be alone.
            if old.len() > 1 {
                self.publish(old.clone());
            }
        }
        let (size, mut is_measuring) = (Arc::new(OnceLock::new()), false);
        let mut due = Instant::now() + if is_asked { FIRST_ROWS_AFTER } else { REPORT_EVERY };
        let new = update_index(collection, &old, |growing| {
            let now = Instant::now();
            if now >= due {
                if !replace(&mut is_measuring, true) {
                    let (size, collection) = (size.clone(), collection.clone());
                    service.pool.run(Lane::Slow, move || _ = size.set(collection.size()));
                }
                if growing.len() > self.snapshot().index.len().max(1) && old.moves().is_none() {
                    self.publish(Arc::new(growing.clone()));
                }
                let size = size.get().copied().flatten();
                let share = size.map(|size| collection.bytes_read() as f64 / size.max(1) as f64);
                self.change(|state| state.snapshot.scan = Scan::Headers(share));
                // However large the index grows, copying it takes a small share of the time.
                due = Instant::now() + REPORT_EVERY.max(20 * now.elapsed());
            }
            self.flow()
        });
        let Some(new) = new else { return self.publish(old) };
        // Saved first, so that quitting as soon as the indexing ends does not waste it.
        _ = cache.as_ref().map(|cache| cache.save(&new));
        // Whoever is searching positions must not have the list go blank for a stranger's file.
        let keeps_moves = (!is_asked || new.len() <= FEW_RECORDS / 20) && old.moves().is_some();
        self.publish(Arc::new(if keeps_moves { self.with_moves(new) } else { new }));
    }

    fn with_moves(&self, mut index: Index) -> Index {
        let Shared { collection, cache, state, .. } = &*self.0;
        let mut due = Instant::now() + REPORT_EVERY;
        let report = |share| {
            if Instant::now() >= due {
                due = Instant::now() + REPORT_EVERY;
                self.change(|state| state.snapshot.scan = Scan::Moves(share));
            }
            self.flow()
        };
        let is_hopeless =
            index.has_damaged_moves() && replace(&mut locked(state).has_mended_moves, true);
        let read = match is_hopeless {
            true => Err(MovesError::Damaged),
            false => read_moves(collection, &mut index, cache.as_ref(), report),
        };
        // The list draws them, and must not wait for the disk to do so.
        _ = index.moves().map(Moves::openings);
        let fault = read.err().filter(|_| index.moves().is_none());
        locked(state).snapshot.moves_fault =
            fault.map(|error| Fault::from(io::Error::other(error)).message);
        index
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::testing::Folder;

    #[test]
    fn a_scan_stops_when_nobody_holds_the_library() {
        let folder = Folder::with(&[("a.sgf", &"(;B[aa])".repeat(200_000))]);
        for is_let_go in [true, false] {
            let (pool, queue) = Pool::manual();
            let service =
                Service { pool, cache_folder: Some(folder.path(".cache")), watcher: None };
            let held = Arc::new(Mutex::new(Some(service.open(folder.collection.clone()))));
            let holder = held.clone();
            let at_first_rows = move || _ = locked(&holder).take_if(|_| is_let_go);
            let _listener = locked(&held).as_ref().unwrap().subscribe(at_first_rows);
            queue.recv().unwrap()();
            assert_eq!(folder.path(".cache").exists(), !is_let_go);
        }
    }
}
