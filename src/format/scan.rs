//! Cuts a stream of any length into records, holding only a block of it at a time.

use std::io::{Cursor, Read};
use std::ops::Range;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::database::SetKind;
use super::declared::declared_encoding;
use super::detect::{self, SAMPLE_BYTES};
use super::limits::{MAX_RECORD_BYTES, too_many_bytes};
use super::mail::mail_header_length;
use super::window::{Window, masked, mend_line_ends};
use super::{Format, Location, Overrides, Raw, Reader, Spool, TextReader};
use crate::record::Fault;
use crate::text::encoding::{self, Encoding, Hints};
use crate::text::line_feeds;

const BLOCK_BYTES: usize = 256 << 10;
/// A record's end is believed only with this much after it, so that no splitter has to think
/// about a window that stops in the middle of a line.
const LOOKAHEAD_BYTES: usize = 16 << 10;
const PAGE_BYTES: usize = 4 << 20;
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
}

/// The part of the stream that is in memory.
struct Block<'a> {
    /// `None` once it has ended.
    stream: Option<Box<dyn Read + 'a>>,
    bytes: Vec<u8>,
    mask: Option<Vec<u8>>,
    is_ascii: bool,
    /// The offset of `bytes` in the stream.
    offset: u64,
    /// How many of `bytes` are done with, and the number of the line there.
    used: usize,
    line: Option<u64>,
    /// The best guess for the stream as a whole. Each record may differ.
    encoding: &'static Encoding,
    /// The encoding from which the whole stream is being turned into UTF-8.
    wide: Option<&'static Encoding>,
    charset: Option<&'static Encoding>,
    /// Why the stream ended early. It is reported after the records that came before it.
    failure: Option<Fault>,
}

impl<'a> Scanner<'a> {
    /// Detects the format. `None` means that the stream does not claim to hold records.
    pub fn open(
        stream: impl Read + 'a,
        clues: Clues,
        overrides: Overrides,
    ) -> Result<Option<Self>, Fault> {
        let extension = &clues.extension.to_ascii_lowercase();
        let mut block = Block { charset: clues.charset, ..Block::new(Box::new(stream)) };
        block.read(SAMPLE_BYTES);
        if let Some(remark) = SetKind::remark_on(extension, &block.bytes) {
            return remark.map_or(Ok(None), Err);
        }
        let format = match overrides.format.or_else(|| detect::binary_format(&block.bytes)) {
            Some(Format { reader: Reader::Database, .. }) => return Ok(None),
            Some(format @ Format { reader: Reader::Binary(_), .. }) => Some(format),
            _ if !block.start_text(overrides.encoding) => None,
            forced => forced
                .or_else(|| {
                    detect::text_format(
                        &detect::sample(&block.bytes[block.used..], block.encoding),
                        extension,
                    )
                })
                .or_else(|| block.format_further_down(overrides.encoding)),
        };
        let Some(format) = format else {
            return block
                .failure
                .or_else(|| detect::complaint(&block.bytes, extension))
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
        let heading = heading(&block.bytes).to_vec();
        Ok(Some(Self { format, overrides, block, spool, ranges: ranges.into_iter(), heading }))
    }

    pub fn format(&self) -> &'static Format {
        self.format
    }

    /// Goes on from the start of a later record in a text format. Lines can then not be numbered.
    pub fn jump(&mut self, stream: impl Read + 'a, offset: u64) {
        let Block { encoding, charset, .. } = self.block;
        self.block =
            Block { offset, line: None, encoding, charset, ..Block::new(Box::new(stream)) };
    }

    /// The next record. An error ends the stream.
    pub fn next(&mut self) -> Result<Option<Raw<'_>>, Fault> {
        let range = match &self.format.reader {
            Reader::Text(reader) => self.block.next_record(reader, self.overrides.encoding)?,
            _ => self.ranges.next(),
        };
        let Some(range) = range else { return self.block.failure.take().map_or(Ok(None), Err) };
        if range.len() > MAX_RECORD_BYTES {
            return Err(Fault { line: self.block.line, ..too_many_bytes() });
        }
        let (offset, length) = (self.block.offset + range.start as u64, range.len() as u32);
        let (line, encoding, bytes) = match self.format.reader {
            Reader::Text(_) => {
                let encoding = self
                    .overrides
                    .encoding
                    .unwrap_or_else(|| self.block.encoding_of(range.clone()));
                let line = self.block.consume(range.clone());
                (line, self.block.wide.unwrap_or(encoding), &self.block.bytes[range])
            }
            _ => {
                self.block.bytes = self.spool.get(range)?;
                (None, UTF_8, &self.block.bytes[..])
            }
        };
        let location = Location { format: self.format, encoding, offset, length };
        let (heading, overrides) = (&self.heading, self.overrides);
        Ok(Some(Raw { location, bytes, checked: None, line, heading, database: None, overrides }))
    }
}

impl<'a> Block<'a> {
    fn new(stream: Box<dyn Read + 'a>) -> Self {
        let bytes = Vec::with_capacity(SAMPLE_BYTES);
        Self {
            stream: Some(stream),
            bytes,
            mask: None,
            is_ascii: false,
            offset: 0,
            used: 0,
            line: Some(1),
            encoding: UTF_8,
            wide: None,
            charset: None,
            failure: None,
        }
    }

    fn read(&mut self, amount: usize) {
        let Some(stream) = &mut self.stream else { return };
        self.bytes.reserve_exact(amount);
        let read = stream.take(amount as u64).read_to_end(&mut self.bytes);
        if !matches!(read, Ok(length) if length == amount) {
            self.stream = None;
            self.failure = self.failure.take().or(read.err().map(Fault::from));
        }
    }

    /// The whole stream again, from its start.
    fn take_stream(&mut self) -> impl Read + use<'a> {
        let rest = self.stream.take().unwrap_or_else(|| Box::new(std::io::empty()));
        Cursor::new(std::mem::take(&mut self.bytes)).chain(rest)
    }

    /// Prepares the first block for splitting. False if it is not text.
    fn start_text(&mut self, forced: Option<&'static Encoding>) -> bool {
        self.wide = forced
            .or_else(|| encoding::detect_wide(&self.bytes))
            .filter(|e| !e.is_ascii_compatible());
        if let Some(wide) = self.wide {
            self.stream = Some(Box::new(transcoded(self.take_stream(), wide)));
            self.read(SAMPLE_BYTES);
        }
        let is_text = detect::is_text(&self.bytes);
        if is_text {
            self.prepare(forced);
            self.consume(0..mail_header_length(&self.bytes));
        }
        is_text
    }

    /// A web page may hold a DhtmlXQ block after any amount of script.
    fn format_further_down(
        &mut self,
        forced: Option<&'static Encoding>,
    ) -> Option<&'static Format> {
        (self.stream.is_some() && detect::is_page(&self.bytes)).then_some(())?;
        self.read(PAGE_BYTES);
        self.prepare(forced);
        detect::embedded_format(&self.encoding.decode_without_bom_handling(&self.bytes).0)
    }

    fn prepare(&mut self, forced: Option<&'static Encoding>) {
        mend_line_ends(&mut self.bytes);
        self.is_ascii = self.bytes.is_ascii();
        if self.wide.is_none() && self.encoding == UTF_8 && !self.is_ascii {
            self.encoding = forced.unwrap_or_else(|| self.guess(&self.bytes, None));
        }
        self.mask = if self.is_ascii { None } else { masked(&self.bytes, self.encoding) };
    }

    fn next_record(
        &mut self,
        reader: &TextReader,
        forced: Option<&'static Encoding>,
    ) -> Result<Option<Range<usize>>, Fault> {
        loop {
            let raw = &self.bytes[self.used..];
            let bytes = self.mask.as_ref().map_or(raw, |mask| &mask[self.used..]);
            let found = (reader.split)(&Window { bytes, raw, encoding: self.encoding })
                .filter(|range| !range.is_empty());
            let is_whole =
                found.as_ref().is_some_and(|range| range.end + LOOKAHEAD_BYTES <= raw.len());
            if is_whole || self.stream.is_none() {
                return Ok(found.map(|range| self.used + range.start..self.used + range.end));
            }
            if raw.len() > MAX_RECORD_BYTES + LOOKAHEAD_BYTES {
                return Err(Fault { line: self.line, ..too_many_bytes() });
            }
            self.bytes.drain(..self.used);
            self.offset += std::mem::take(&mut self.used) as u64;
            // Doubling keeps the splitting of one huge record linear.
            let room = MAX_RECORD_BYTES + 2 * LOOKAHEAD_BYTES - self.bytes.len();
            self.read(self.bytes.len().max(BLOCK_BYTES).min(room));
            self.prepare(forced);
        }
    }

    fn encoding_of(&self, record: Range<usize>) -> &'static Encoding {
        if self.is_ascii {
            return UTF_8;
        }
        let is_alone = || {
            let whole_stream = self.offset == 0 && self.used == 0 && self.stream.is_none();
            whole_stream
                && self.bytes[..record.start].is_ascii()
                && self.bytes[record.end..].is_ascii()
        };
        if self.wide.is_some() || is_alone() {
            self.encoding
        } else {
            self.guess(&self.bytes[record], Some(self.encoding))
        }
    }

    fn guess(&self, bytes: &[u8], likely: Option<&'static Encoding>) -> &'static Encoding {
        if bytes.is_ascii() {
            return UTF_8;
        }
        encoding::detect(
            bytes,
            Hints { declared: declared_encoding(bytes).or(self.charset), likely },
        )
    }

    /// Passes over the record, and gives the number of its first line.
    fn consume(&mut self, record: Range<usize>) -> Option<u64> {
        let skipped = std::mem::replace(&mut self.used, record.end)..record.start;
        let first_line =
            self.line? + self.bytes[skipped].iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.line = Some(first_line + line_feeds(&self.bytes[record]));
        Some(first_line)
    }
}

pub fn transcoded<'a>(stream: impl Read + 'a, encoding: &'static Encoding) -> impl Read + 'a {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding)).strip_bom(true).build(stream)
}

/// The first line that is not blank.
pub fn heading(head: &[u8]) -> &[u8] {
    let head = &head[..head.len().min(HEADING_BYTES)];
    let head = &head[mail_header_length(head)..];
    let head = head.strip_prefix(encoding::UTF_8_BOM).unwrap_or(head).trim_ascii_start();
    let end = memchr::memchr2(b'\n', b'\r', head).unwrap_or(head.len());
    &head[..end]
}
