//! The part of a stream that is in memory, made ready for splitting.

use std::io::{self, Cursor, Read};
use std::ops::Range;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::detect::{self, SAMPLE_BYTES};
use super::limits::MAX_RECORD_BYTES;
use super::mail::mail_header_length;
use super::stretch::Chunk;
use super::window::{masked, mend_line_ends};
use super::{Format, TextReader};
use crate::record::Fault;
use crate::text::encoding::{self, Encoding};

pub const BLOCK_BYTES: usize = 576 << 10;
/// A record's end is believed only with this much after it, so that no splitter has to think
/// about a window that stops in the middle of a line.
pub const LOOKAHEAD_BYTES: usize = 16 << 10;
const PAGE_BYTES: usize = 4 << 20;

pub(super) struct Block<'a> {
    /// `None` once it has ended.
    pub stream: Option<Box<dyn Read + 'a>>,
    pub chunk: Chunk,
    /// How many of the chunk's bytes have been given away in stretches, and where the next
    /// record is looked for.
    pub given: usize,
    pub used: usize,
    /// Memory for the next block. It is read over as it is, since clearing it takes time.
    spare: Option<Vec<u8>>,
    /// Why the stream ended early. It is reported after the records that came before it.
    pub failure: Option<Fault>,
}

impl<'a> Block<'a> {
    pub fn new(stream: Box<dyn Read + 'a>, chunk: Chunk) -> Self {
        Self { stream: Some(stream), chunk, given: 0, used: 0, spare: None, failure: None }
    }

    pub fn read(&mut self, amount: usize) {
        let Some(stream) = &mut self.stream else { return };
        let bytes = &mut self.chunk.bytes;
        let read = match self.spare.take() {
            Some(spare) => read_over(spare, stream, amount, bytes),
            None => {
                bytes.reserve_exact(amount);
                stream.take(amount as u64).read_to_end(bytes)
            }
        };
        if !matches!(read, Ok(length) if length == amount) {
            self.stream = None;
            self.failure = self.failure.take().or(read.err().map(Fault::from));
        }
    }

    /// The whole stream again, from its start.
    pub fn take_stream(&mut self) -> impl Read + use<'a> {
        let rest = self.stream.take().unwrap_or_else(|| Box::new(io::empty()));
        Cursor::new(std::mem::take(&mut self.chunk.bytes)).chain(rest)
    }

    /// Prepares the first block for splitting. False if it is not text.
    pub fn start_text(&mut self, forced: Option<&'static Encoding>) -> bool {
        self.chunk.wide = forced
            .or_else(|| encoding::detect_wide(&self.chunk.bytes))
            .filter(|e| !e.is_ascii_compatible());
        if let Some(wide) = self.chunk.wide {
            self.stream = Some(Box::new(transcoded(self.take_stream(), wide)));
            self.read(SAMPLE_BYTES);
        }
        let is_text = detect::is_text(&self.chunk.bytes);
        if is_text {
            self.prepare(forced);
            self.used = mail_header_length(&self.chunk.bytes);
        }
        is_text
    }

    /// A web page may hold a DhtmlXQ block after any amount of script.
    pub fn format_further_down(
        &mut self,
        forced: Option<&'static Encoding>,
    ) -> Option<&'static Format> {
        (self.stream.is_some() && detect::is_page(&self.chunk.bytes)).then_some(())?;
        self.read(PAGE_BYTES);
        self.prepare(forced);
        detect::embedded_format(
            &self.chunk.encoding.decode_without_bom_handling(&self.chunk.bytes).0,
        )
    }

    fn prepare(&mut self, forced: Option<&'static Encoding>) {
        mend_line_ends(&mut self.chunk.bytes);
        self.chunk.is_ascii = self.chunk.bytes.is_ascii();
        if self.chunk.wide.is_none() && self.chunk.encoding == UTF_8 && !self.chunk.is_ascii {
            self.chunk.encoding =
                forced.unwrap_or_else(|| self.chunk.guess(&self.chunk.bytes, None));
        }
        self.chunk.mask =
            if self.chunk.is_ascii { None } else { masked(&self.chunk.bytes, self.chunk.encoding) };
    }

    /// Those whose ends are in sight, up to a block of them.
    pub fn whole_records(&mut self, reader: &TextReader) -> Vec<Range<usize>> {
        let margin = if self.stream.is_some() { LOOKAHEAD_BYTES } else { 0 };
        let mut records = Vec::new();
        while (records.is_empty() || self.used < self.given + 2 * BLOCK_BYTES)
            && let window = self.chunk.window(self.used)
            && let Some(range) = (reader.split)(&window)
            && !range.is_empty()
            && range.end + margin <= window.raw.len()
        {
            records.push(self.used + range.start..self.used + range.end);
            self.used += range.end;
        }
        records
    }

    pub fn read_on(&mut self, forced: Option<&'static Encoding>) {
        self.chunk.bytes.drain(..self.given);
        self.chunk.offset += self.given as u64;
        self.used -= std::mem::take(&mut self.given);
        // Doubling keeps the splitting of one huge record linear.
        let length = self.chunk.bytes.len();
        let room = MAX_RECORD_BYTES + 2 * LOOKAHEAD_BYTES + self.used - length;
        self.read(length.max(BLOCK_BYTES).min(room));
        self.prepare(forced);
    }

    /// A chunk with the bytes that have been used since the last, and where it starts in this one.
    /// Of those and the rest, the shorter is copied.
    pub fn give(&mut self, spare: impl FnOnce() -> Option<Vec<u8>>) -> (Chunk, usize) {
        let (start, end) = (std::mem::replace(&mut self.given, self.used), self.used);
        let Chunk { bytes, mask, .. } = &self.chunk;
        let copy = |range: Range<usize>| {
            let mask = mask.as_ref().map(|mask| mask[range.clone()].to_vec());
            Chunk { mask, ..self.chunk.with(bytes[range.clone()].to_vec(), range.start) }
        };
        if bytes.len() - end > end - start {
            return (copy(start..bytes.len().min(end + LOOKAHEAD_BYTES)), start);
        }
        let rest = copy(end..bytes.len());
        self.spare = self.stream.as_ref().and_then(|_| spare());
        (self.given, self.used) = (0, 0);
        (std::mem::replace(&mut self.chunk, rest), 0)
    }
}

/// Adds up to `amount` to the bytes, which move into the spare memory. It keeps what came before an error.
fn read_over(
    mut spare: Vec<u8>,
    stream: &mut dyn Read,
    amount: usize,
    bytes: &mut Vec<u8>,
) -> io::Result<usize> {
    let (start, mut end, mut outcome) = (bytes.len(), bytes.len(), Ok(()));
    spare.reserve_exact((start + amount).saturating_sub(spare.len()));
    spare.resize(start + amount, 0);
    spare[..start].copy_from_slice(bytes);
    while end < spare.len() && outcome.is_ok() {
        match stream.read(&mut spare[end..]) {
            Ok(0) => break,
            Ok(length) => end += length,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => outcome = Err(error),
        }
    }
    spare.truncate(end);
    *bytes = spare;
    outcome.map(|()| end - start)
}

pub fn transcoded<'a>(stream: impl Read + 'a, encoding: &'static Encoding) -> impl Read + 'a {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding)).strip_bom(true).build(stream)
}
