//! The records of a text that is in memory, such as a paste.

use encoding_rs::UTF_8;

use super::{Clues, Location, Overrides, Scanner};
use crate::record::{AnyRecord, Fault};

/// The text is decoded already, whatever encoding a record in it declares.
const DECODED: Overrides = Overrides { format: None, encoding: Some(UTF_8), rules: None };

#[derive(Default)]
pub struct Snippet {
    text: String,
    records: Vec<Location>,
}

impl Snippet {
    pub fn new(text: String) -> Result<Self, Fault> {
        let mut records = Vec::new();
        if let Ok(Some(mut scanner)) = Scanner::open(text.as_bytes(), Clues::default(), DECODED) {
            while let Some(raw) = scanner.next()? {
                records.push(raw.location);
            }
        }
        Ok(Self { text, records })
    }

    pub fn record_count(&self) -> usize {
        self.records.len()
    }

    pub fn read(&self, index: usize) -> Result<(AnyRecord, Location), Fault> {
        let location =
            *self.records.get(index).ok_or_else(|| Fault::unreadable("it holds no record"))?;
        let from = |offset| Ok(self.text.as_bytes().get(offset as usize..).unwrap_or_default());
        let record = location.read(from, DECODED)?;
        let location = location.as_found_in(record.header());
        Ok((record, location))
    }
}
