//! The tables of players, events, annotators, sources and teams, whose rows have fields of fixed width.

use crate::format::bytes::little_endian;
use crate::format::database::SetFiles;
use crate::record::Fault;

/// An offset and a width.
type Field = (usize, usize);

pub const SURNAME: Field = (0, 30);
pub const GIVEN_NAME: Field = (30, 20);
pub const EVENT: Field = (0, 40);
pub const SITE: Field = (40, 30);
pub const EVENT_DATE: Field = (70, 3);
pub const ANNOTATOR: Field = (0, 45);
pub const TEAM: Field = (0, 45);
pub const TITLE: Field = (0, 25);
pub const PUBLISHER: Field = (25, 16);

const HEAD_BYTES: usize = 28;
/// Each row starts with its links in a search tree.
const LINK_BYTES: usize = 9;

#[derive(Default)]
pub struct Table {
    bytes: Vec<u8>,
    start: usize,
    row_bytes: usize,
    pub rows: u32,
}

pub fn is_table(head: &[u8]) -> bool {
    head.len() >= HEAD_BYTES && head[8..].starts_with(b"\xd2\x02\x96\x49")
}

impl Table {
    /// `what` is in its rows, as in "players".
    pub fn read(files: &mut SetFiles, extension: &str, what: &str) -> Result<Self, Fault> {
        let bytes = files.names(extension, what)?;
        let number = |at: usize| little_endian(&bytes[at..at + 4]) as usize;
        if !is_table(&bytes) {
            if !files.lacks(extension) {
                files.note_damaged_names(extension, what);
            }
            return Ok(Self::default());
        }
        let (start, row_bytes) = (HEAD_BYTES + number(24), LINK_BYTES + number(12));
        let rows = bytes.len().saturating_sub(start) / row_bytes;
        if rows < number(0) {
            files.note_damaged_names(extension, what);
        }
        Ok(Self { start, row_bytes, rows: rows as u32, bytes })
    }

    /// Nothing if there is no such row.
    pub fn field(&self, row: u32, (offset, width): Field) -> &[u8] {
        if row >= self.rows {
            return &[];
        }
        let row = &self.bytes[self.start + row as usize * self.row_bytes..][..self.row_bytes];
        row[LINK_BYTES..].get(offset..offset + width).unwrap_or_default()
    }

    /// Rubbish may follow its NUL.
    pub fn text(&self, row: u32, field: Field) -> &[u8] {
        let bytes = self.field(row, field);
        match memchr::memchr(0, bytes).map_or(bytes, |end| &bytes[..end]) {
            // The first half of a Latin letter in UTF-8, for which there was no more room.
            [text @ .., 0xc3..=0xc5] if text.len() + 2 >= field.1 && text.is_ascii() => text,
            text => text,
        }
    }

    pub fn column(&self, field: Field) -> impl Iterator<Item = &[u8]> {
        (0..self.rows).map(move |row| self.text(row, field))
    }
}
