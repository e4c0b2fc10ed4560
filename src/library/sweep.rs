//! Visits every record of a collection on all cores, and gives back the results in order.

use std::cell::Cell;
use std::io::Read;
use std::ops::{ControlFlow, Range};

use std::sync::Arc;
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

use super::Collection;
use super::delivery::Delivery;
use crate::format::database::{Database, Rows};
use crate::format::{Clues, Raw, RawBuffer, Scanner};
use crate::record::Fault;
use crate::source::{Held, Origin, Source, UNWATCHED, address_space, unpack};

/// A larger file is split by one thread and read by all.
const SMALL_FILE_BYTES: u64 = 1 << 20;
/// Handing a job over and storing its rows have a fixed cost, but the first rows wait for it.
const JOB_BYTES: u64 = 512 << 10;

pub enum Found<'a> {
    /// A record, with its number in its stream, from 1.
    Record(usize, Raw<'a>),
    /// Why the stream, or the rest of it, cannot be read.
    Fault(Fault),
}

/// A file to read, or why it cannot be.
pub struct Part {
    pub origin: Arc<Origin>,
    pub fault: Option<Fault>,
    pub resume: Option<Resume>,
}

impl Part {
    pub fn whole(origin: Arc<Origin>, fault: Option<Fault>) -> Self {
        Self { origin, fault, resume: None }
    }
}

/// The record of a plain text file at which to start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resume {
    pub offset: u64,
    pub ordinal: usize,
}

enum Task {
    SmallFile(Arc<Origin>),
    /// The next records of the job's buffer, by their numbers.
    Records(Arc<Source>, Range<usize>),
    /// Games of a database, and the number of the first.
    Rows(Arc<Source>, usize, Rows),
    Fault(Arc<Source>, Fault),
}

/// What a scan comes upon.
enum Piece<'a> {
    Found(Found<'a>),
    Rows(usize, Rows),
}

#[derive(Default)]
struct Job {
    tasks: Vec<Task>,
    records: RawBuffer,
    bytes: u64,
}

/// Calls `visit` on worker threads, which each fill a batch at a time, and `consume` on this
/// thread, with the batches in the collection's order. Memory stays bounded.
pub fn sweep<B: Default + Send, Stop>(
    collection: &Collection,
    visit: impl Fn(&mut B, &Arc<Source>, Found) + Sync,
    consume: impl FnMut(B) -> ControlFlow<Stop>,
) -> ControlFlow<Stop> {
    let parts = || collection.walk().map(|(origin, fault)| Part::whole(origin.into(), fault));
    sweep_parts(collection, parts, visit, consume)
}

/// A [`sweep`] of some files only. `parts` runs on a thread of its own.
pub fn sweep_parts<B: Default + Send, Stop, Parts: Iterator<Item = Part>>(
    collection: &Collection,
    parts: impl FnOnce() -> Parts + Send,
    visit: impl Fn(&mut B, &Arc<Source>, Found) + Sync,
    mut consume: impl FnMut(B) -> ControlFlow<Stop>,
) -> ControlFlow<Stop> {
    collection.start_counting();
    let workers = workers();
    // In a longer queue, a job would leave the processor's cache before its turn.
    let (send_job, jobs) = bounded::<(Job, Sender<B>)>(workers / 2);
    let (send_receipt, receipts) = bounded(4 * workers);
    // Fresh memory costs page faults, so the buffers go round.
    let (recycle, spare) = unbounded();
    thread::scope(|scope| {
        scope.spawn(move || {
            plan(collection, parts(), &spare, |job| {
                let (send_batch, receipt) = bounded(1);
                let sent =
                    send_receipt.send(receipt).is_ok() && send_job.send((job, send_batch)).is_ok();
                if sent { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        for _ in 0..workers {
            scope.spawn(|| {
                for (job, outlet) in &jobs {
                    let mut delivery = Delivery::new(outlet);
                    let _ = recycle.send(job.run(collection, |source, found| {
                        if collection.only.as_ref().is_none_or(|admits| admits(source)) {
                            delivery.make_room_for(&found)?;
                            visit(&mut delivery.batch, source, found);
                        }
                        ControlFlow::Continue(())
                    }));
                    let _ = delivery.hand_over();
                }
            });
        }
        receipts.into_iter().flatten().try_for_each(&mut consume)
    })
}

fn workers() -> usize {
    // With few cores, more workers than that keep a cold disk busy.
    let wanted = thread::available_parallelism().map_or(0, usize::from).max(4);
    // Under `ulimit -v`, each thread's stack, allocator arena and buffers count, used or not.
    address_space().map_or(wanted, |bytes| wanted.min((bytes >> 30) as usize + 1))
}

/// Cuts the work into jobs of about the same size.
fn plan(
    collection: &Collection,
    parts: impl Iterator<Item = Part>,
    spare: &Receiver<RawBuffer>,
    mut submit: impl FnMut(Job) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut job = Job::default();
    let mut submit_if_full = |job: &mut Job| {
        if job.bytes < JOB_BYTES {
            return ControlFlow::Continue(());
        }
        let next = Job { records: spare.try_recv().unwrap_or_default(), ..Job::default() };
        submit(std::mem::replace(job, next))
    };
    for Part { origin, fault, resume } in parts {
        match (fault, origin.stamp.map(|stamp| stamp.size)) {
            (Some(fault), _) => job.tasks.push(Task::Fault(Arc::new(origin.into()), fault)),
            (None, Some(size @ ..SMALL_FILE_BYTES)) if resume.is_none() => {
                job.tasks.push(Task::SmallFile(origin));
                // Opening a file costs as much as reading a few kilobytes.
                job.bytes += size + 2048;
            }
            (None, _) => scan(collection, origin, resume, |source, piece| {
                job.add(source, piece);
                submit_if_full(&mut job)
            })?,
        }
        submit_if_full(&mut job)?;
    }
    submit(job)
}

impl Job {
    fn add(&mut self, source: &Arc<Source>, piece: Piece) {
        let (number, raw) = match piece {
            Piece::Found(Found::Record(number, raw)) => (number, raw),
            Piece::Found(Found::Fault(fault)) => {
                return self.tasks.push(Task::Fault(source.clone(), fault));
            }
            Piece::Rows(first, rows) => {
                self.bytes += JOB_BYTES;
                return self.tasks.push(Task::Rows(source.clone(), first, rows));
            }
        };
        match self.tasks.last_mut() {
            Some(Task::Records(last, numbers)) if Arc::ptr_eq(last, source) => numbers.end += 1,
            _ => self.tasks.push(Task::Records(source.clone(), number..number + 1)),
        }
        self.bytes += u64::from(raw.location.length);
        self.records.push(raw);
    }

    /// Gives back its buffer, emptied.
    fn run(
        self,
        collection: &Collection,
        mut visit: impl FnMut(&Arc<Source>, Found) -> ControlFlow<()>,
    ) -> RawBuffer {
        let mut records = self.records.iter();
        let _ = self.tasks.into_iter().try_for_each(|task| match task {
            Task::Fault(source, fault) => visit(&source, Found::Fault(fault)),
            Task::Records(source, numbers) => numbers
                .zip(records.by_ref())
                .try_for_each(|(number, raw)| visit(&source, Found::Record(number, raw))),
            Task::Rows(source, first, rows) => {
                visit_rows(collection, first, &rows, |found| visit(&source, found))
            }
            Task::SmallFile(origin) => {
                scan(collection, origin, None, |source, piece| match piece {
                    Piece::Found(found) => visit(source, found),
                    Piece::Rows(first, rows) => {
                        visit_rows(collection, first, &rows, |found| visit(source, found))
                    }
                })
            }
        });
        drop(records);
        self.records.emptied()
    }
}

fn visit_rows(
    collection: &Collection,
    first: usize,
    rows: &Rows,
    mut visit: impl FnMut(Found) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut next = first;
    let visited = rows.try_for_each(collection.overrides, |raw| {
        next += 1;
        visit(Found::Record(next - 1, raw))
    });
    visited.unwrap_or_else(|fault| visit(Found::Fault(fault)))
}

fn scan(
    collection: &Collection,
    origin: Arc<Origin>,
    resume: Option<Resume>,
    mut visit: impl FnMut(&Arc<Source>, Piece) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let unread = Cell::new(origin.stamp.map_or(u64::MAX, |stamp| stamp.size));
    let on_read = |bytes: u64| {
        collection.count_read(unread.replace(unread.get().saturating_sub(bytes)).min(bytes))
    };
    let is_sized = origin.stamp.is_some();
    let flow = unpack(origin, &on_read, &mut |source, held| {
        let source = Arc::new(source);
        let mut visit = |piece: Piece| visit(&source, piece);
        let scanned = held.and_then(|held| match held {
            Held::Stream(stream) => {
                scan_stream(collection, &source, stream, resume, |found| visit(Piece::Found(found)))
            }
            Held::Set(files) => {
                // An archive's bytes were counted as they were unpacked.
                let size = if source.is_plain() { unread.get() } else { 0 };
                let database = files.open(collection.overrides.encoding)?;
                scan_database(&database, |blocks| on_read(size / blocks), &mut visit)
            }
        });
        scanned.unwrap_or_else(|fault| visit(Piece::Found(Found::Fault(fault))))
    });
    // A file that is no record is not read to its end.
    on_read(if is_sized { unread.get() } else { 0 });
    flow
}

/// `on_block` hears how many there are in all.
fn scan_database(
    database: &Arc<Database>,
    on_block: impl Fn(u64),
    mut visit: impl FnMut(Piece) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Fault> {
    let mut flaws = database.flaws.iter().cloned().map(Found::Fault).map(Piece::Found);
    if flaws.try_for_each(&mut visit).is_break() {
        return Ok(ControlFlow::Break(()));
    }
    let (blocks, mut games) = (database.blocks(), 0);
    let count = blocks.len() as u64;
    for rows in blocks {
        let (rows, first) = (rows?, games + 1);
        games += rows.count();
        on_block(count);
        if visit(Piece::Rows(first, rows)).is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    match games {
        0 => Err(Fault::unreadable("the database holds no game")),
        _ => Ok(ControlFlow::Continue(())),
    }
}

fn scan_stream(
    collection: &Collection,
    source: &Source,
    stream: &mut dyn Read,
    resume: Option<Resume>,
    mut visit: impl FnMut(Found) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Fault> {
    let clues = Clues { extension: source.extension(), charset: source.origin.charset() };
    let Some(mut scanner) = Scanner::open(stream, clues, collection.overrides)? else {
        let unwelcome = Fault::unreadable("not a game record in any known format");
        return if source.is_named() { Err(unwelcome) } else { Ok(ControlFlow::Continue(())) };
    };
    let mut number = 0;
    if let Some(Resume { offset, ordinal }) = resume {
        scanner.jump(source.open_at(offset, UNWATCHED)?, offset);
        number = ordinal - 1;
    }
    while let Some(raw) = scanner.next()? {
        number += 1;
        if visit(Found::Record(number, raw)).is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    match number {
        0 => Err(Fault::unreadable(format!("holds no {} record", scanner.format().name))),
        _ => Ok(ControlFlow::Continue(())),
    }
}
