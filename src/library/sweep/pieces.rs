//! A file as pieces that different threads can read: stretches of a stream, and rows of a database.

use std::cell::Cell;
use std::io::Read;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, bounded};

use super::{Collection, Found, Resume};
use crate::format::database::{Database, Rows};
use crate::format::{Clues, Overrides, Progress, Scanner, Stretch};
use crate::record::Fault;
use crate::source::{Held, Origin, Source, UNWATCHED, unpack};

/// What a database's game counts as, in sharing out the work.
const ROW_BYTES: u64 = 256;

pub enum Piece {
    Stretch(Box<Relay>),
    /// With the number of games before them.
    Rows(Rows, usize),
    Fault(Fault),
}

/// Nobody knows how many records and lines come before a stretch until those before it are cut.
/// So each hears that from the last, and tells the next.
pub struct Relay {
    stretch: Stretch,
    from_last: Option<Receiver<Progress>>,
    to_next: Option<Sender<Progress>>,
    /// `None` if the sweep was stopped before the last was cut.
    start: Option<Progress>,
    end: Progress,
}

impl Piece {
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Stretch(relay) => relay.stretch.bytes() as u64,
            Self::Rows(rows, _) => ROW_BYTES * rows.games as u64,
            Self::Fault(_) => 0,
        }
    }

    /// Must come before [`Self::visit`]. It waits until the piece before has been cut.
    pub fn cut(&mut self) {
        let Self::Stretch(relay) = self else { return };
        let cut = relay.stretch.cut();
        relay.start = relay.from_last.take().map_or(relay.start, |last| last.recv().ok());
        let next = relay.to_next.take();
        if let Some(start) = relay.start {
            relay.end = start.after(cut);
            next.into_iter().for_each(|next| _ = next.send(relay.end));
        }
    }

    #[inline]
    pub fn visit(
        &self,
        overrides: Overrides,
        mut visit: impl FnMut(Found) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let fault = match self {
            Self::Fault(fault) => Some(fault.clone()),
            Self::Rows(rows, before) => {
                let mut number = *before;
                let visited = rows.try_for_each(
                    overrides,
                    #[inline(always)]
                    |raw| {
                        number += 1;
                        visit(Found::Record(number, raw))
                    },
                );
                match visited {
                    Ok(flow) => return flow,
                    Err(fault) => Some(fault),
                }
            }
            Self::Stretch(relay) => {
                let Relay { stretch, start: Some(start), end, .. } = &**relay else {
                    return Break(());
                };
                for number in 0..end.records - start.records {
                    visit(Found::Record(
                        start.records + number + 1,
                        stretch.record(number, *start),
                    ))?;
                }
                let empty =
                    || Fault::unreadable(format!("holds no {} record", stretch.format().name));
                stretch.failure(*end).or((stretch.is_last() && end.records == 0).then(empty))
            }
        };
        fault.map_or(Continue(()), |fault| visit(Found::Fault(fault)))
    }

    pub fn into_spare(self) -> Option<Vec<u8>> {
        if let Self::Stretch(relay) = self { relay.stretch.into_spare() } else { None }
    }
}

/// `spare` gets memory back, if the pieces go to other threads.
pub fn scan(
    collection: &Collection,
    origin: Arc<Origin>,
    resume: Option<Resume>,
    spare: Option<&Receiver<Vec<u8>>>,
    mut visit: impl FnMut(&Arc<Source>, Piece) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let unread = Cell::new(origin.stamp.map_or(u64::MAX, |stamp| stamp.size));
    let on_read = |bytes: u64| {
        collection.count_read(unread.replace(unread.get().saturating_sub(bytes)).min(bytes))
    };
    let (is_sized, overrides) = (origin.stamp.is_some(), collection.overrides);
    let flow = unpack(origin, &on_read, &mut |source, held| {
        let source = Arc::new(source);
        let mut visit = |piece| visit(&source, piece);
        let scanned = held.and_then(|held| match held {
            Held::Stream(stream) => {
                scan_stream(&source, stream, overrides, resume, spare, &mut visit)
            }
            Held::Set(files) => {
                // An archive's bytes were counted as they were unpacked.
                let size = if source.is_plain() { unread.get() } else { 0 };
                let on_block = |blocks| on_read(size / blocks);
                scan_database(&files.open(overrides.encoding)?, on_block, &mut visit)
            }
        });
        scanned.unwrap_or_else(|fault| visit(Piece::Fault(fault)))
    });
    // A file that is no record is not read to its end.
    on_read(if is_sized { unread.get() } else { 0 });
    flow
}

fn scan_stream(
    source: &Source,
    stream: &mut dyn Read,
    overrides: Overrides,
    resume: Option<Resume>,
    spare: Option<&Receiver<Vec<u8>>>,
    mut visit: impl FnMut(Piece) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Fault> {
    let clues = Clues { extension: source.extension(), charset: source.origin.charset() };
    let Some(mut scanner) = Scanner::open(stream, clues, overrides)? else {
        let unwelcome = Fault::unreadable("not a game record in any known format");
        return if source.is_named() { Err(unwelcome) } else { Ok(Continue(())) };
    };
    let (mut start, mut last) = (Progress::default(), None);
    if let Some(Resume { offset, ordinal }) = resume {
        scanner.jump(source.open_at(offset, UNWATCHED)?, offset);
        start = Progress { records: ordinal - 1, line: None };
    }
    while let Some(mut stretch) = scanner.next_stretch(|| spare?.try_recv().ok()) {
        if spare.is_some() {
            stretch.shrink_if_small();
        }
        let (to_next, next) = (!stretch.is_last()).then(|| bounded(1)).unzip();
        let from_last = std::mem::replace(&mut last, next);
        let relay = Relay { stretch, from_last, to_next, start: Some(start), end: start };
        if visit(Piece::Stretch(relay.into())).is_break() {
            return Ok(Break(()));
        }
    }
    Ok(Continue(()))
}

/// `on_block` hears how many there are in all.
fn scan_database(
    database: &Arc<Database>,
    on_block: impl Fn(u64),
    mut visit: impl FnMut(Piece) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Fault> {
    if database.flaws.iter().cloned().map(Piece::Fault).try_for_each(&mut visit).is_break() {
        return Ok(Break(()));
    }
    let (blocks, mut games) = (database.blocks(), 0);
    let count = blocks.len() as u64;
    for rows in blocks {
        let (rows, before) = (rows?, games);
        games += rows.games;
        on_block(count);
        if visit(Piece::Rows(rows, before)).is_break() {
            return Ok(Break(()));
        }
    }
    if games == 0 { Err(Fault::unreadable("the database holds no game")) } else { Ok(Continue(())) }
}
