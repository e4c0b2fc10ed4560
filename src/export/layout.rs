//! Where a file's records lie and how each is decoded, to see that a save reads back.
//!
//! Formats and encodings are known by content, so an edit can change how its own record is read,
//! and even its neighbours.

use std::fs::File;
use std::io;
use std::path::Path;

use encoding_rs::UTF_8;

use crate::format::{Clues, Format, Location, Overrides, Raw, Reader, Scanner};
use crate::record::{AnyRecord, NodeHashes, with_record};
use crate::text::encoding::Encoding;

pub struct Layout {
    extension: String,
    overrides: Overrides,
    /// Each with the checksum of its bytes.
    records: Vec<(Location, u32)>,
    /// Which of them is being saved.
    own: usize,
}

impl Layout {
    /// The file as it is, in which a record of this format starts at the offset.
    pub fn around(path: &Path, format: &'static Format, offset: u64) -> io::Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().into_owned();
        let mut layout =
            Self { extension, overrides: Overrides::default(), records: Vec::new(), own: 0 };
        // The format may be one that the user had to choose.
        for forced in [None, Some(format)] {
            layout.overrides.format = forced;
            layout.records = layout.scan(path, |_, _| {})?;
            let is_own = |(it, _): &(Location, u32)| it.offset + u64::from(it.length) > offset;
            if let Some(own) = layout.records.iter().position(is_own) {
                return Ok(Self { own, ..layout });
            }
        }
        Err(io::Error::other("the record is no longer where it was"))
    }

    pub fn own_encoding(&self) -> &'static Encoding {
        self.records[self.own].0.encoding
    }

    /// The encoding of the first record that is not in UTF-8.
    pub fn legacy_encoding(&self) -> Option<&'static Encoding> {
        self.records.iter().map(|record| record.0.encoding).find(|&encoding| encoding != UTF_8)
    }

    /// Fails unless the draft reads as the file did, with `record` in the place of its own.
    /// `text` is that record's bytes, with the encoding in which they are meant.
    pub fn check_saved(
        &self,
        draft: &Path,
        record: &AnyRecord,
        text: Option<(&[u8], &'static Encoding)>,
    ) -> io::Result<()> {
        let mut read = None;
        let records = self.scan(draft, |at, raw| {
            if at == self.own {
                read = raw.read().ok();
            }
        })?;
        let refuse = |cause: &str| Err(io::Error::other(format!("{cause}. Save it as a new file")));
        if let Some(((bytes, meant), (found, _))) = text.zip(records.get(self.own))
            && let Reader::Text(_) = found.format.reader
            && meant.decode(bytes).0 != found.encoding.decode(bytes).0
        {
            let (meant, found) = (meant.name(), found.encoding.name());
            return refuse(&format!("in {meant}, its text would be taken for {found} next time"));
        }
        if read.as_ref().map(moves) != Some(moves(record)) {
            return refuse("the record would not read back as it is");
        }
        let others = |records: &[(Location, u32)]| {
            let others = records.iter().enumerate().filter(|&(at, _)| at != self.own);
            Vec::from_iter(others.map(|(_, &(location, checksum))| (location.encoding, checksum)))
        };
        match others(&records) == others(&self.records) {
            true => Ok(()),
            false => refuse("the file's other records would not read back as they do now"),
        }
    }

    /// What cannot be read of the file has no place in the list.
    fn scan(
        &self,
        path: &Path,
        mut visit: impl FnMut(usize, Raw),
    ) -> io::Result<Vec<(Location, u32)>> {
        let clues = Clues { extension: &self.extension, charset: None };
        let mut scanner = Scanner::open(File::open(path)?, clues, self.overrides).ok().flatten();
        let mut records = Vec::new();
        while let Some(Ok(Some(raw))) = scanner.as_mut().map(Scanner::next) {
            visit(records.len(), raw);
            records.push((raw.location, raw.checksum()));
        }
        Ok(records)
    }
}

/// How many there are, and a hash of the main line.
fn moves(record: &AnyRecord) -> (usize, u64) {
    with_record!(record, record => {
        let last = record.node_after(usize::MAX);
        (record.tree.move_count(), NodeHashes::of(record).moves_to(last))
    })
}
