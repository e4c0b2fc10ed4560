//! Visits every record of a collection on all cores, and gives back the results in order.

mod delivery;
mod pieces;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use delivery::Delivery;
use pieces::{Piece, scan};

use super::Collection;
use crate::format::Raw;
use crate::record::Fault;
use crate::source::{Origin, Source, address_space};

/// A larger file is taken in by one thread, and its pieces are read by all.
const SMALL_FILE_BYTES: u64 = 1 << 20;
/// Handing a job over and storing its rows have a fixed cost, but the first rows wait for it.
const JOB_BYTES: u64 = 320 << 10;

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
    Piece(Arc<Source>, Piece),
}

#[derive(Default)]
struct Job {
    tasks: Vec<Task>,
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
    consume: impl FnMut(B) -> ControlFlow<Stop>,
) -> ControlFlow<Stop> {
    sweep_finishing(collection, parts, visit, |_| {}, consume)
}

/// The same, and a worker calls `finish` on each batch that it has filled.
pub(super) fn sweep_finishing<B: Default + Send, Stop, Parts: Iterator<Item = Part>>(
    collection: &Collection,
    parts: impl FnOnce() -> Parts + Send,
    visit: impl Fn(&mut B, &Arc<Source>, Found) + Sync,
    finish: impl Fn(&mut B) + Sync,
    mut consume: impl FnMut(B) -> ControlFlow<Stop>,
) -> ControlFlow<Stop> {
    collection.start_counting();
    // More workers than cores keep a cold disk busy with small files, but only slow a large one.
    let (workers, most) = (workers(2), workers(4));
    // In a longer queue, a job would leave the processor's cache before its turn.
    let (send_job, jobs) = bounded::<(Job, Sender<B>)>((workers / 2).max(4));
    let (send_receipt, receipts) = bounded(4 * most);
    // Fresh memory costs page faults, so the buffers go round.
    let (recycle, spare) = unbounded();
    let work = || {
        for (job, outlet) in &jobs {
            let mut delivery = Delivery::new(outlet, &finish);
            let _ = job.run(
                collection,
                &recycle,
                #[inline(always)]
                |source, found| {
                    if collection.only.as_ref().is_none_or(|admits| admits(source)) {
                        delivery.make_room_for(&found)?;
                        visit(&mut delivery.batch, source, found);
                    }
                    ControlFlow::Continue(())
                },
            );
            let _ = delivery.hand_over();
        }
    };
    thread::scope(|scope| {
        let hire = move |count| (0..count).for_each(|_| _ = scope.spawn(work));
        scope.spawn(move || {
            let mut in_reserve = most - workers;
            plan(collection, parts(), &spare, |job| {
                if job.tasks.iter().any(|task| matches!(task, Task::SmallFile(_))) {
                    hire(std::mem::take(&mut in_reserve));
                }
                let (send_batch, receipt) = bounded(1);
                let sent =
                    send_receipt.send(receipt).is_ok() && send_job.send((job, send_batch)).is_ok();
                if sent { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        hire(workers);
        receipts.into_iter().flatten().try_for_each(&mut consume)
    })
}

fn workers(least: usize) -> usize {
    let wanted = thread::available_parallelism().map_or(0, usize::from).max(least);
    // Under `ulimit -v`, each thread's stack, allocator arena and buffers count, used or not.
    address_space().map_or(wanted, |bytes| wanted.min((bytes >> 30) as usize + 1))
}

/// Cuts the work into jobs of about the same size.
fn plan(
    collection: &Collection,
    parts: impl Iterator<Item = Part>,
    spare: &Receiver<Vec<u8>>,
    mut submit: impl FnMut(Job) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut job = Job::default();
    let mut add = |task, bytes: u64| {
        job.tasks.push(task);
        // Opening a file costs as much as reading a few kilobytes.
        job.bytes += bytes + 2048;
        if job.bytes < JOB_BYTES {
            ControlFlow::Continue(())
        } else {
            submit(std::mem::take(&mut job))
        }
    };
    for Part { origin, fault, resume } in parts {
        match (fault, origin.stamp.map(|stamp| stamp.size)) {
            (Some(fault), _) => add(Task::Piece(Arc::new(origin.into()), Piece::Fault(fault)), 0),
            (None, Some(size @ ..SMALL_FILE_BYTES)) if resume.is_none() => {
                add(Task::SmallFile(origin), size)
            }
            (None, _) => scan(collection, origin, resume, Some(spare), |source, piece| {
                let bytes = piece.bytes();
                add(Task::Piece(source.clone(), piece), bytes)
            }),
        }?;
    }
    submit(job)
}

impl Job {
    fn run(
        mut self,
        collection: &Collection,
        recycle: &Sender<Vec<u8>>,
        mut visit: impl FnMut(&Arc<Source>, Found) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // The next job may be waiting to learn how many records come before its own.
        for task in &mut self.tasks {
            if let Task::Piece(_, piece) = task {
                piece.cut();
            }
        }
        let mut read = |source: &Arc<Source>, piece: &Piece| {
            piece.visit(
                collection.overrides,
                #[inline(always)]
                |found| visit(source, found),
            )
        };
        self.tasks.into_iter().try_for_each(|task| match task {
            Task::Piece(source, piece) => {
                read(&source, &piece)?;
                piece.into_spare().into_iter().for_each(|memory| _ = recycle.send(memory));
                ControlFlow::Continue(())
            }
            Task::SmallFile(origin) => scan(collection, origin, None, None, |source, mut piece| {
                piece.cut();
                read(source, &piece)
            }),
        })
    }
}
