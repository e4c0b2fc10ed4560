//! One record cut out of its stream, ready to be read.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::io::{self, Read};
use std::sync::Arc;

use encoding_rs::UTF_8;
use foldhash::quality::FixedState;

use super::block::transcoded;
use super::database::{Database, Layout, Listed};
use super::limits::{MAX_PARTS, check_parts};
use super::scan::{HEADING_BYTES, heading};
use super::stretch::FirstLine;
use super::window::{has_bom, mend_line_ends};
use super::{BinaryReader, Format, Glance, Overrides, Reader, Spool, Text, TextReader};
use crate::game::chess::Move;
use crate::record::{AnyRecord, Fault, FaultKind, Header, with_record};
use crate::text::encoding::{Encoding, UTF_8_BOM};
use crate::text::line_feeds;

/// All that is needed to read a record again without scanning its stream.
#[derive(Clone, Copy)]
pub struct Location {
    pub format: &'static Format,
    pub encoding: &'static Encoding,
    /// Counted after unpacking a compressed format, or turning UTF-16 into UTF-8. In a database,
    /// it is that of the game's row in the index.
    pub offset: u64,
    pub length: u32,
}

#[derive(Clone, Copy)]
pub struct Raw<'a> {
    pub location: Location,
    pub(super) bytes: &'a [u8],
    pub(super) glance: Option<&'a Glance>,
    /// Known when the stream was read from its start.
    pub(super) line: Option<FirstLine<'a>>,
    /// The first line of its file or, in a database, its row of the index.
    pub(super) heading: &'a [u8],
    pub(super) database: Option<&'a Database>,
    pub(super) overrides: &'a Overrides,
}

impl<'a> Raw<'a> {
    #[inline]
    pub(super) fn in_database(
        location: Location,
        (heading, bytes): (&'a [u8], &'a [u8]),
        database: &'a Database,
        overrides: &'a Overrides,
    ) -> Self {
        let database = Some(database);
        Self { location, bytes, glance: None, line: None, heading, database, overrides }
    }

    /// Its header as places in its bytes, if that was noted in finding its end.
    #[inline]
    pub fn glance(&self) -> Option<&'a Glance> {
        self.glance
    }

    /// What its row says, if it is in a database, and what can put that into words.
    #[inline]
    pub fn listed(&self) -> Option<(Listed, &'a Arc<dyn Layout>)> {
        let layout = &self.database?.layout;
        Some((layout.list(self.heading, self.bytes), layout))
    }

    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// That of its bytes, in which UTF-16 has become UTF-8.
    pub fn encoding(&self) -> &'static Encoding {
        Some(self.location.encoding).filter(|it| it.is_ascii_compatible()).unwrap_or(UTF_8)
    }

    /// All its bytes as characters. A binary record has none.
    pub fn as_text(&self) -> Cow<'a, str> {
        match self.location.format.reader {
            Reader::Text(_) => self.encoding().decode_without_bom_handling(self.bytes).0,
            _ => Cow::default(),
        }
    }

    /// A record in the same place with other bytes.
    pub fn holding(self, bytes: &'a [u8], encoding: &'static Encoding) -> Self {
        Self { bytes, glance: None, location: Location { encoding, ..self.location }, ..self }
    }

    /// Lends the header, which is read without the moves where the format allows.
    pub fn with_header<T>(&self, visit: impl FnOnce(&Header, Location) -> T) -> Result<T, Fault> {
        let visit = |header: &Header| visit(header, self.location.as_found_in(header));
        let Reader::Text(TextReader { header: Some(read_header), .. }) =
            self.location.format.reader
        else {
            return match self.listed() {
                Some((listed, layout)) => Ok(visit(&listed.header(&**layout, self.bytes))),
                None => self.read().map(|record| visit(record.header())),
            };
        };
        let (text, _) = self.text()?;
        read_header(&text).map(|header| visit(&header)).map_err(|fault| self.placed(fault, &text))
    }

    /// Fills `moves`, if it is a game of chess from the usual start and has nothing else after its
    /// tags. `visit_tag` may hear those even if it is not.
    pub fn read_bare_moves(
        &self,
        moves: &mut Vec<Move>,
        visit_tag: impl FnMut(&str, &str),
    ) -> Option<()> {
        let winner = self.glance()?.winner;
        memchr::memchr2(b'{', b'$', self.bytes).is_none().then_some(())?;
        let text = self.text().ok()?.0.body;
        moves.clear();
        super::pgn::bare_moves(&text, super::pgn::visit_tags(&text, visit_tag), winner, moves)
    }

    /// The record, perhaps without its header, tags and warnings. `visit_tag` hears each tag's name and value.
    pub fn read_moves(&self, mut visit_tag: impl FnMut(&str, &str)) -> Result<AnyRecord, Fault> {
        let record = match &self.location.format.reader {
            Reader::Binary(_) | Reader::Database => self.read()?,
            Reader::Text(reader) => {
                let text = Text { needs_tags: false, ..self.text()?.0 };
                // PGN comes by the million, so its tags are not gathered first.
                if std::ptr::eq(self.location.format, &super::pgn::PGN) {
                    super::pgn::visit_tags(&text.body, visit_tag);
                    return (reader.read)(&text);
                }
                (reader.read)(&text)?
            }
        };
        for (name, values) in with_record!(&record, record => record.tags.iter()) {
            values.iter().for_each(|value| visit_tag(name, value));
        }
        Ok(record)
    }

    pub fn read(&self) -> Result<AnyRecord, Fault> {
        let mut record = match &self.location.format.reader {
            Reader::Text(reader) => self.read_text(reader)?,
            Reader::Binary(reader) => self.read_binary(reader)?,
            Reader::Database => self.read_in_database()?,
        };
        with_record!(&mut record, record => record.lift_commands());
        Ok(record)
    }

    /// The blanks around it do not count, since they change when a neighbour is added.
    #[inline(always)]
    pub fn checksum(&self) -> u32 {
        match self.listed() {
            Some((listed, _)) => listed.checksum(self.bytes),
            None => FixedState::default().hash_one(self.bytes.trim_ascii()) as u32,
        }
    }

    /// Places a fault of the record as a whole.
    pub fn at_its_start(&self, fault: Fault) -> Fault {
        let byte = self.location.encoding.is_ascii_compatible().then_some(self.location.offset);
        Fault { line: self.line.map(FirstLine::counted), byte, ..fault }
    }

    fn read_text(&self, reader: &TextReader) -> Result<AnyRecord, Fault> {
        let (text, damaged) = self.text()?;
        let mut record = (reader.read)(&text).map_err(|fault| self.placed(fault, &text))?;
        let warnings = record.warnings_mut();
        if damaged {
            let message = format!("some bytes are not valid {}", self.location.encoding.name());
            let offset = text.body.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            warnings.push(Fault::new(FaultKind::Encoding, message).at(offset));
        }
        self.place(warnings, &text);
        Ok(record)
    }

    fn read_binary(&self, reader: &BinaryReader) -> Result<AnyRecord, Fault> {
        let byte = |fault: &Fault| Some(self.location.offset + fault.offset.unwrap_or(0) as u64);
        let read = (reader.read)(self.bytes, self.overrides.encoding);
        let mut record = read.map_err(|fault| Fault { byte: byte(&fault), ..fault })?;
        record.warnings_mut().iter_mut().for_each(|fault| fault.byte = byte(fault));
        Ok(record)
    }

    /// A fault has the byte of the game's row.
    fn read_in_database(&self) -> Result<AnyRecord, Fault> {
        let (database, byte) =
            (self.database.ok_or_else(Fault::stale)?, Some(self.location.offset));
        let read = database.layout.read(self.location.offset, self.heading, self.bytes, database);
        let mut record = read.map_err(|fault| Fault { byte, ..fault })?;
        record.warnings_mut().iter_mut().for_each(|fault| fault.byte = byte);
        Ok(record)
    }

    /// The decoded record, and whether any bytes were invalid.
    #[inline]
    fn text(&self) -> Result<(Text<'_>, bool), Fault> {
        if self.bytes.len() > MAX_PARTS {
            self.check_parts()?;
        }
        let (body, damaged) = self.decoded();
        let forced = self.overrides.format.map(|format| format.id);
        let rules = self.overrides.rules;
        Ok((Text { body, heading: self.heading, forced, rules, needs_tags: true }, damaged))
    }

    #[cold]
    fn check_parts(&self) -> Result<(), Fault> {
        let parts = self.bytes.iter().filter(|byte| matches!(byte, b'\n' | b'[' | b'(' | b','));
        check_parts(self.bytes.len(), parts, "lines, brackets and commas")
            .map_err(|over| Fault { line: self.line.map(FirstLine::counted), ..over })
    }

    fn decoded(&self) -> (Cow<'_, str>, bool) {
        let encoding = self.encoding();
        // A mark here belongs to the next of several joined files.
        let bytes = self.bytes.strip_suffix(UTF_8_BOM).unwrap_or(self.bytes);
        let (mut body, damaged) = encoding.decode_without_bom_handling(bytes);
        if has_bom(body.as_bytes()) {
            body = body.replace('\u{feff}', "").into();
        }
        (body, damaged)
    }

    fn placed(&self, fault: Fault, text: &Text) -> Fault {
        let mut faults = [fault];
        self.place(&mut faults, text);
        let [fault] = faults;
        fault
    }

    /// Sorts the faults by offset, and turns each offset into a line and a byte of the file.
    fn place(&self, faults: &mut [Fault], text: &Text) {
        let bytes_match =
            matches!(text.body, Cow::Borrowed(_)) && self.location.encoding.is_ascii_compatible();
        let first_line = self.line.filter(|_| !faults.is_empty()).map(FirstLine::counted);
        let (mut counted, mut line) = (0, first_line);
        faults.sort_by_key(|fault| fault.offset);
        for fault in faults {
            let offset = fault.offset.unwrap_or(0).min(text.body.len());
            line = line.map(|line| line + line_feeds(&text.body.as_bytes()[counted..offset]));
            counted = offset;
            fault.line = line;
            fault.byte = bytes_match.then(|| self.location.offset + offset as u64);
        }
    }
}

impl Location {
    /// With the format and encoding that reading the header revealed.
    pub fn as_found_in(self, header: &Header) -> Self {
        let format = header.dialect.and_then(Format::by_id).unwrap_or(self.format);
        Self { format, encoding: header.encoding.unwrap_or(self.encoding), ..self }
    }

    /// Reads the record here. `open_at` gives the stream from a byte offset on.
    pub fn read<R: Read>(
        self,
        open_at: impl Fn(u64) -> io::Result<R>,
        overrides: Overrides,
    ) -> Result<AnyRecord, Fault> {
        let mut first_bytes = Vec::new();
        let mut bytes = match &self.format.reader {
            Reader::Binary(reader @ BinaryReader { library: Some(library), .. }) => {
                open_at(0)?.take(HEADING_BYTES as u64).read_to_end(&mut first_bytes)?;
                if (library.is_packed)(&first_bytes) {
                    let start = self.offset as usize;
                    Spool::read(open_at(0)?, reader)?.get(start..start + self.length as usize)?
                } else {
                    self.cut(open_at(self.offset)?, 0)?
                }
            }
            Reader::Text(_) if !self.encoding.is_ascii_compatible() => {
                transcoded(open_at(0)?, self.encoding)
                    .take(HEADING_BYTES as u64)
                    .read_to_end(&mut first_bytes)?;
                self.cut(transcoded(open_at(0)?, self.encoding), self.offset)?
            }
            // Opening a member of a compressed archive is slow, so once must do.
            _ if self.offset < HEADING_BYTES as u64 => {
                let mut stream = open_at(0)?;
                stream.by_ref().take(HEADING_BYTES as u64).read_to_end(&mut first_bytes)?;
                self.cut(first_bytes.as_slice().chain(stream), self.offset)?
            }
            _ => {
                open_at(0)?.take(HEADING_BYTES as u64).read_to_end(&mut first_bytes)?;
                self.cut(open_at(self.offset)?, 0)?
            }
        };
        if matches!(self.format.reader, Reader::Text(_)) {
            mend_line_ends(&mut bytes);
        }
        Raw {
            location: self,
            bytes: &bytes,
            glance: None,
            line: None,
            heading: heading(&first_bytes),
            database: None,
            overrides: &overrides,
        }
        .read()
    }

    fn cut(self, mut stream: impl Read, skip: u64) -> Result<Vec<u8>, Fault> {
        io::copy(&mut stream.by_ref().take(skip), &mut io::sink())?;
        let mut bytes = vec![0; self.length as usize];
        stream.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
