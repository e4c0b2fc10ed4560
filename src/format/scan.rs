//! Cuts a stream of any length into stretches of whole records, holding only a block of it at a time.

use std::io::Read;
use std::ops::Range;

use encoding_rs::UTF_8;

use super::block::{BLOCK_BYTES, Block, LOOKAHEAD_BYTES};
use super::database::SetKind;
use super::detect::{self, SAMPLE_BYTES};
use super::limits::{MAX_RECORD_BYTES, too_many_bytes};
use super::mail::mail_header_length;
use super::stretch::{Chunk, Progress, Stretch};
use super::{Format, Overrides, Raw, Reader, Spool, TextReader, pgn};
use crate::record::Fault;
use crate::text::encoding::{self, Encoding};

/// How much of a stream is searched for its [`heading`].
pub const HEADING_BYTES: usize = 1024;

/// What is known of a stream from outside. Its content has the last word.
#[derive(Clone, Copy, Default)]
pub struct Clues<'a> {
    pub extension: &'a str,
    pub charset: Option<&'static Encoding>,
}

pub struct Scanner<'a> {
    format: &'static Format,
    overrides: Overrides,
    block: Block<'a>,
    /// In a binary format, the file and the records of it that remain.
    spool: Spool,
    ranges: std::vec::IntoIter<Range<usize>>,
    heading: Vec<u8>,
    has_ended: bool,
    at_hand: Option<AtHand>,
}

/// The stretch that [`Scanner::next`] is going through.
struct AtHand {
    stretch: Stretch,
    start: Progress,
    end: Progress,
    given: usize,
}

impl<'a> Scanner<'a> {
    /// Detects the format. `None` means that the stream does not claim to hold records.
    pub fn open(
        stream: impl Read + 'a,
        clues: Clues,
        overrides: Overrides,
    ) -> Result<Option<Self>, Fault> {
        let extension = &clues.extension.to_ascii_lowercase();
        let (encoding, charset, bytes) = (UTF_8, clues.charset, Vec::new());
        let chunk =
            Chunk { bytes, mask: None, is_ascii: false, offset: 0, encoding, wide: None, charset };
        let mut block = Block::new(Box::new(stream), chunk);
        block.read(SAMPLE_BYTES);
        if let Some(remark) = SetKind::remark_on(extension, &block.chunk.bytes) {
            return remark.map_or(Ok(None), Err);
        }
        let format = match overrides.format.or_else(|| detect::binary_format(&block.chunk.bytes)) {
            Some(Format { reader: Reader::Database, .. }) => return Ok(None),
            Some(format @ Format { reader: Reader::Binary(_), .. }) => Some(format),
            _ if !block.start_text(overrides.encoding) => None,
            forced => forced
                .or_else(|| {
                    detect::text_format(
                        &detect::sample(&block.chunk.bytes[block.used..], block.chunk.encoding),
                        extension,
                    )
                })
                .or_else(|| block.format_further_down(overrides.encoding)),
        };
        let Some(format) = format else {
            return block
                .failure
                .or_else(|| detect::complaint(&block.chunk.bytes, extension))
                .map_or(Ok(None), Err);
        };
        let (mut spool, mut ranges) = (Spool::default(), Vec::new());
        if let Reader::Binary(reader) = &format.reader {
            spool = Spool::read(block.take_stream(), reader)?;
            match &reader.library {
                Some(library) => ranges = (library.split)(&mut spool)?,
                None => ranges.push(0..spool.length()),
            }
        }
        let heading = heading(&block.chunk.bytes).to_vec();
        let (ranges, has_ended, at_hand) = (ranges.into_iter(), false, None);
        Ok(Some(Self { format, overrides, block, spool, ranges, heading, has_ended, at_hand }))
    }

    /// Goes on from the start of a later record in a text format.
    pub fn jump(&mut self, stream: impl Read + 'a, offset: u64) {
        let chunk = Chunk { offset, wide: None, ..self.block.chunk.with(Vec::new(), 0) };
        self.block = Block::new(Box::new(stream), chunk);
    }

    /// The next record. An error ends the stream.
    pub fn next(&mut self) -> Result<Option<Raw<'_>>, Fault> {
        while self.at_hand.as_ref().is_none_or(|it| it.start.records + it.given == it.end.records) {
            let last = self.at_hand.take();
            let start = last.as_ref().map_or_else(Progress::default, |it| it.end);
            if let Some(fault) = last.as_ref().and_then(|it| it.stretch.failure(start)) {
                self.has_ended = true;
                return Err(fault);
            }
            let spare = || last.and_then(|it| it.stretch.into_spare());
            let Some(mut stretch) = self.next_stretch(spare) else { return Ok(None) };
            let end = start.after(stretch.cut());
            self.at_hand = Some(AtHand { stretch, start, end, given: 0 });
        }
        Ok(self.at_hand.as_mut().map(|it| {
            it.given += 1;
            it.stretch.record(it.given - 1, it.start)
        }))
    }

    /// The next records, for a thread to cut and read. `spare` may have memory for those after them.
    pub fn next_stretch(&mut self, spare: impl FnOnce() -> Option<Vec<u8>>) -> Option<Stretch> {
        (!self.has_ended).then_some(())?;
        let stretch = match &self.format.reader {
            Reader::Text(reader) => self.next_text(reader, spare),
            _ => self.next_binary(),
        };
        self.has_ended = stretch.is_last;
        Some(stretch)
    }

    /// A stretch of all these bytes, with no record yet.
    fn stretch(&self, chunk: Chunk) -> Stretch {
        let (format, overrides, heading) = (self.format, self.overrides, self.heading.clone());
        let (own, records) = (0..chunk.bytes.len(), Vec::new());
        Stretch {
            format,
            overrides,
            heading,
            chunk,
            records,
            own,
            uncut: 0,
            lines_before: Default::default(),
            is_last: false,
            failure: None,
        }
    }

    fn next_binary(&mut self) -> Stretch {
        let range = self.ranges.next();
        let read = match range.clone().unwrap_or_default() {
            range if range.len() > MAX_RECORD_BYTES => Err(too_many_bytes()),
            range => self.spool.get(range).map_err(Fault::from),
        };
        let failure = read.as_ref().err().cloned();
        let is_last = self.ranges.len() == 0 || failure.is_some();
        let start = range.as_ref().map_or(0, |range| range.start);
        let mut stretch = self.stretch(self.block.chunk.with(read.unwrap_or_default(), start));
        stretch
            .records
            .extend(range.filter(|_| failure.is_none()).map(|_| stretch.own.clone().into()));
        Stretch { failure: failure.or(self.block.failure.take_if(|_| is_last)), is_last, ..stretch }
    }

    fn next_text(
        &mut self,
        reader: &TextReader,
        spare: impl FnOnce() -> Option<Vec<u8>>,
    ) -> Stretch {
        let block = &mut self.block;
        let (records, uncut) = loop {
            let (start, rest) = (block.used, block.chunk.bytes.len() - block.used);
            if block.stream.is_none() && rest <= 2 * BLOCK_BYTES {
                block.used += rest;
                break (Vec::new(), start);
            } else if std::ptr::eq(self.format, &pgn::PGN)
                && let Some(end) = pgn::sure_end(
                    &block.chunk.window(start),
                    rest.saturating_sub(LOOKAHEAD_BYTES).min(2 * BLOCK_BYTES),
                )
            {
                block.used += end;
                break (Vec::new(), start);
            }
            let records = block.whole_records(reader);
            if !records.is_empty() {
                break (records, block.used);
            } else if block.stream.is_none() {
                block.used += rest;
                break (records, block.used);
            } else if rest > MAX_RECORD_BYTES + LOOKAHEAD_BYTES {
                block.chunk.bytes.truncate(start);
                (block.stream, block.failure) = (None, Some(too_many_bytes()));
            } else {
                block.read_on(self.overrides.encoding);
            }
        };
        let is_last = block.stream.is_none() && block.used == block.chunk.bytes.len();
        let (failure, own) = (block.failure.take_if(|_| is_last), block.given..block.used);
        let (chunk, shift) = block.give(spare);
        let records =
            records.into_iter().map(|it| (it.start - shift..it.end - shift).into()).collect();
        let (own, uncut) = (own.start - shift..own.end - shift, uncut - shift);
        Stretch { records, own, uncut, is_last, failure, ..self.stretch(chunk) }
    }
}

/// The first line that is not blank.
pub fn heading(head: &[u8]) -> &[u8] {
    let head = &head[..head.len().min(HEADING_BYTES)];
    let head = &head[mail_header_length(head)..];
    let head = head.strip_prefix(encoding::UTF_8_BOM).unwrap_or(head).trim_ascii_start();
    let end = memchr::memchr2(b'\n', b'\r', head).unwrap_or(head.len());
    &head[..end]
}
