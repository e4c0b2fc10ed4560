//! A stretch of a stream that holds whole records, which any thread can cut up and read where they lie.

use std::cell::OnceCell;
use std::ops::Range;

use encoding_rs::UTF_8;

use super::declared::declared_encoding;
use super::limits::{MAX_RECORD_BYTES, too_many_bytes};
use super::pgn::{self, Glance};
use super::window::Window;
use super::{Format, Location, Overrides, Raw, Reader};
use crate::record::Fault;
use crate::text::encoding::{self, Encoding, Hints};
use crate::text::line_feeds;

/// Some of a stream, in memory.
pub(super) struct Chunk {
    pub bytes: Vec<u8>,
    /// What [`Window::bytes`] holds, if that differs.
    pub mask: Option<Vec<u8>>,
    pub is_ascii: bool,
    /// That of `bytes` in the stream.
    pub offset: u64,
    /// The best guess for the stream as a whole. Each record may differ.
    pub encoding: &'static Encoding,
    /// The encoding from which the whole stream is being turned into UTF-8.
    pub wide: Option<&'static Encoding>,
    pub charset: Option<&'static Encoding>,
}

impl Chunk {
    pub fn window(&self, start: usize) -> Window<'_> {
        let raw = &self.bytes[start..];
        let bytes = self.mask.as_ref().map_or(raw, |mask| &mask[start..]);
        Window { bytes, raw, encoding: self.encoding }
    }

    /// One that has other bytes of the same stream.
    pub fn with(&self, bytes: Vec<u8>, start: usize) -> Self {
        Self { bytes, mask: None, offset: self.offset + start as u64, ..*self }
    }

    pub fn guess(&self, bytes: &[u8], likely: Option<&'static Encoding>) -> &'static Encoding {
        if bytes.is_ascii() {
            return UTF_8;
        }
        encoding::detect(
            bytes,
            Hints { declared: declared_encoding(bytes).or(self.charset), likely },
        )
    }
}

/// How much of a stream comes before some place in it.
#[derive(Clone, Copy)]
pub struct Progress {
    pub records: usize,
    /// The number of the line there, if the stream was read from its start.
    pub line: Option<u64>,
}

pub struct Stretch {
    pub(super) format: &'static Format,
    pub(super) overrides: Overrides,
    pub(super) heading: Vec<u8>,
    /// It goes on beyond the last record, so that a splitter sees what it would in the whole stream.
    pub(super) chunk: Chunk,
    /// The records that the scanner had to find in order to end the stretch, or else those that
    /// [`Self::cut`] finds.
    pub(super) records: Vec<Cut>,
    /// The part of the chunk that is its own, and the part of that which is still to be cut.
    pub(super) own: Range<usize>,
    pub(super) uncut: usize,
    /// How many line breaks come before each record. Only a fault needs that.
    pub(super) lines_before: OnceCell<Vec<u64>>,
    pub(super) is_last: bool,
    /// Why the stream ends here.
    pub(super) failure: Option<Fault>,
}

pub(super) struct Cut {
    range: Range<u32>,
    glance: Glance,
}

impl From<Range<usize>> for Cut {
    fn from(range: Range<usize>) -> Self {
        Self { range: range.start as u32..range.end as u32, glance: Glance::default() }
    }
}

impl Stretch {
    pub fn bytes(&self) -> usize {
        self.own.len()
    }

    pub fn is_last(&self) -> bool {
        self.is_last
    }

    /// Finds its records, and gives their number and that of its line breaks.
    pub fn cut(&mut self) -> (usize, u64) {
        let Reader::Text(reader) = &self.format.reader else { return (self.records.len(), 0) };
        // Going straight through the bytes first also brings them into the processor's cache.
        let mut lines =
            memchr::memchr_iter(b'\n', &self.chunk.bytes[self.own.clone()]).count() as u64;
        let is_pgn = std::ptr::eq(self.format, &pgn::PGN);
        self.records.reserve(if is_pgn { (self.own.end - self.uncut) / 600 } else { 0 });
        while self.uncut < self.own.end {
            let window = self.chunk.window(self.uncut);
            // A glance is filled where it stays, as copying it at once would stall the processor.
            let cut = self.records.push_mut(Cut::from(0..0));
            let found = is_pgn.then(|| cut.glance.take(&window)).flatten();
            match found.or_else(|| (reader.split)(&window)) {
                Some(range) if !range.is_empty() && self.uncut + range.start < self.own.end => {
                    cut.range = (self.uncut + range.start) as u32..(self.uncut + range.end) as u32;
                    self.uncut += range.end;
                }
                _ => (_, self.uncut) = (self.records.pop(), self.own.end),
            }
        }
        if let Some(huge) = self.records.iter().position(|it| it.range.len() > MAX_RECORD_BYTES) {
            let start = self.records[huge].range.start as usize;
            (lines, self.failure) =
                (line_feeds(&self.chunk.bytes[self.own.start..start]), Some(too_many_bytes()));
            self.records.truncate(huge);
        }
        (self.records.len(), lines)
    }

    /// One of those that have been cut. `start` is where the stretch starts.
    #[inline(always)]
    pub fn record(&self, number: usize, start: Progress) -> Raw<'_> {
        let Cut { range, glance } = &self.records[number];
        let range = range.start as usize..range.end as usize;
        let (offset, length) = (self.chunk.offset + range.start as u64, range.len() as u32);
        let (line, encoding) = match self.format.reader {
            Reader::Text(_) => {
                let own =
                    || self.overrides.encoding.unwrap_or_else(|| self.encoding_of(range.clone()));
                (
                    start.line.map(|first| FirstLine { stretch: self, first, number }),
                    self.chunk.wide.unwrap_or_else(own),
                )
            }
            _ => (None, UTF_8),
        };
        Raw {
            location: Location { format: self.format, encoding, offset, length },
            bytes: &self.chunk.bytes[range],
            glance: glance.winner.is_some().then_some(glance),
            line,
            heading: &self.heading,
            database: None,
            overrides: &self.overrides,
        }
    }

    /// What is wrong with the stream, which is told after its records. `end` is where the stretch ends.
    pub fn failure(&self, end: Progress) -> Option<Fault> {
        match self.failure.clone() {
            Some(fault) if fault == too_many_bytes() => Some(Fault { line: end.line, ..fault }),
            failure => failure,
        }
    }

    pub fn format(&self) -> &'static Format {
        self.format
    }

    /// Hundreds of an archive's members may wait for a thread, each in room for a whole block.
    pub fn shrink_if_small(&mut self) {
        if self.chunk.bytes.len() < self.chunk.bytes.capacity() / 2 {
            self.chunk.bytes = self.chunk.bytes.clone();
        }
    }

    /// Its memory, for the next, unless a huge record has swollen it.
    pub fn into_spare(self) -> Option<Vec<u8>> {
        Some(self.chunk.bytes).filter(|bytes| (256 << 10..1 << 20).contains(&bytes.capacity()))
    }

    #[inline]
    fn encoding_of(&self, record: Range<usize>) -> &'static Encoding {
        let Chunk { bytes, is_ascii, offset, encoding, .. } = &self.chunk;
        let is_alone = || {
            let is_whole_stream = *offset == 0 && self.is_last;
            is_whole_stream && bytes[..record.start].is_ascii() && bytes[record.end..].is_ascii()
        };
        match () {
            _ if *is_ascii => UTF_8,
            _ if self.records.len() == 1 && is_alone() => encoding,
            _ => self.chunk.guess(&bytes[record], Some(encoding)),
        }
    }
}

/// Where a record starts, as a line that is counted only when it is asked for.
#[derive(Clone, Copy)]
pub(super) struct FirstLine<'a> {
    stretch: &'a Stretch,
    /// The stretch's own, and the record's number in it.
    first: u64,
    number: usize,
}

impl FirstLine<'_> {
    pub fn counted(self) -> u64 {
        let Stretch { chunk, records, own, lines_before, .. } = self.stretch;
        let count = || {
            let starts = records.iter().map(|record| record.range.start as usize);
            let add = |(counted, lines): &mut (usize, u64), start| {
                *lines += line_feeds(&chunk.bytes[std::mem::replace(counted, start)..start]);
                Some(*lines)
            };
            starts.scan((own.start, 0), add).collect()
        };
        self.first + lines_before.get_or_init(count)[self.number]
    }
}

impl Progress {
    /// `cut` is what [`Stretch::cut`] gave.
    pub fn after(self, (records, lines): (usize, u64)) -> Self {
        Self { records: self.records + records, line: self.line.map(|line| line + lines) }
    }
}

impl Default for Progress {
    fn default() -> Self {
        Self { records: 0, line: Some(1) }
    }
}
