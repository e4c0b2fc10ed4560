//! The slow work behind the screen, and the threads that do it.

use std::cell::Cell;
use std::io;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Sender, unbounded};

use super::event::{Event, Opened, Progress, Reading};
use super::list::Chosen;
use super::viewer;
use crate::export::{Console, Export};
use crate::format::Overrides;
use crate::home;
use crate::library::{Cache, Collection, Entry, Index, MovesError, read_moves, update_index};
use crate::record::{Landmarks, with_record};

/// Long enough for a small folder to appear whole, and too short to notice.
const FIRST_ROWS_AFTER: Duration = Duration::from_millis(20);
const REPORT_EVERY: Duration = Duration::from_millis(150);

/// A worker's link to the browser.
pub struct Line<'a> {
    pub send: &'a dyn Fn(Event),
    /// Whether a newer request has made this one pointless.
    pub is_superseded: &'a dyn Fn() -> bool,
}

impl Line<'_> {
    fn flow(&self) -> ControlFlow<()> {
        if (self.is_superseded)() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Starts a thread that skips to the newest of its requests, so it never falls behind the keys.
pub fn newest_only<R: Send + 'static>(
    events: &Sender<Event>,
    mut work: impl FnMut(R, &Line) + Send + 'static,
) -> Sender<R> {
    let ((ask, requests), events) = (unbounded(), events.clone());
    thread::spawn(move || {
        let line =
            Line { send: &|event| _ = events.send(event), is_superseded: &|| !requests.is_empty() };
        requests
            .iter()
            .for_each(|request| work(requests.try_iter().last().unwrap_or(request), &line));
    });
    ask
}

pub fn read(reading: Reading, overrides: Overrides, line: &Line) {
    let due = Cell::new(Instant::now() + REPORT_EVERY);
    let open = |entry: &Entry, overrides| {
        let watch = |share| {
            if Instant::now() >= due.get() {
                due.set(Instant::now() + REPORT_EVERY);
                (line.send)(Event::Unpacking(entry.clone(), share));
            }
            line.flow()
        };
        entry.read(overrides, &watch).map(viewer::open)
    };
    let event = match reading {
        Reading::Nothing => return,
        Reading::Record(entry) => Event::Read(Opened { replay: open(&entry, overrides), entry }),
        Reading::Decoded { entry, ply } => {
            let encoding = entry.location.encoding;
            match open(&entry, Overrides { encoding: Some(encoding), ..overrides }) {
                Err(_) => Event::Notice(format!("It cannot be read as {}.", encoding.name())),
                Ok(mut replay) => {
                    replay.go_to_ply(ply);
                    replay.notify(&format!("Read as {}.", encoding.name()));
                    Event::Read(Opened { entry, replay: Ok(replay) })
                }
            }
        }
    };
    // A read that was stopped has failed, but there is nothing wrong with its record.
    if !(line.is_superseded)() || matches!(event, Event::Read(Opened { replay: Ok(_), .. })) {
        (line.send)(event);
    }
}

pub fn identify(entries: Vec<Entry>, overrides: Overrides, line: &Line) {
    for entry in entries {
        let record = entry.read(overrides, &|_| line.flow());
        if record.is_err() && (line.is_superseded)() {
            return;
        }
        let identity = |record| with_record!(&record, record => Landmarks::of(record).identity);
        (line.send)(Event::Identified(entry, record.ok().map(identity)));
    }
}

/// Keeps the index up to date, each time that it is asked to.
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
        let (mut index, mut due) = (Index::clone(&shown), Instant::now() + REPORT_EVERY);
        let report = |share| {
            if Instant::now() >= due {
                due = Instant::now() + REPORT_EVERY;
                (line.send)(Event::Indexed(shown.clone(), Progress::ReadingMoves(share)));
            }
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

pub fn export(collection: &Collection, chosen: Chosen, path: &str) -> Event {
    let export = Export {
        out: Some(home::expanded(path)),
        selection: Some(chosen.selection()),
        ..Export::default()
    };
    let mut messages = Messages(Vec::new());
    let summary = export
        .run(collection, &mut messages)
        .map_or_else(|error| error.to_string(), |report| report.summary());
    Event::Exported(summary, messages.0)
}

struct Messages(Vec<String>);

impl Console for Messages {
    fn print(&mut self, _: &[u8], _: bool) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn warn(&mut self, message: &str) {
        self.0.push(message.to_owned());
    }

    fn fail(&mut self, message: &str) {
        self.warn(message);
    }
}
