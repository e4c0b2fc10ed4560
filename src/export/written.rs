//! One record converted to the bytes of a file, with what its format could not hold.

use std::fs;
use std::path::Path;

use encoding_rs::{SHIFT_JIS, UTF_8};

use super::Target;
use crate::format::{Format, Writing};
use crate::home::Shelf;
use crate::record::{AnyRecord, FileError};
use crate::source::Original;
use crate::text::encoding::Encoding;

pub struct Written {
    pub format: &'static Format,
    pub extension: &'static str,
    pub encoding: &'static Encoding,
    pub bytes: Vec<u8>,
    pub losses: Vec<String>,
    /// Why other programs may not read it.
    pub caution: Option<&'static str>,
}

impl Written {
    pub fn of(record: &AnyRecord, target: Target, mut writing: Writing) -> Result<Self, FileError> {
        let Target::Format(format, writer) = target else {
            return Err(FileError::saying(
                "",
                format!("a record cannot be saved as {}", target.name()),
            ));
        };
        let bytes =
            format.write(record, &mut writing).map_err(|fault| FileError::new("", fault))?;
        let (extension, encoding) = (writer.extension, writing.encoding.unwrap_or(UTF_8));
        Ok(Self { format, extension, encoding, bytes, losses: writing.losses, caution: None })
    }

    /// In UTF-8 and the game's standard format.
    pub fn standard(record: &AnyRecord) -> Result<Self, FileError> {
        Self::of(record, Target::standard(record.header().game), Writing::default())
    }

    /// In the encoding that other programs expect of the file: `.kif` and `.ki2` are Shift_JIS,
    /// unless the file is there already in UTF-8, and all else is UTF-8.
    pub fn for_file(record: &AnyRecord, target: Target, path: &Path) -> Result<Self, FileError> {
        let plain = Self::of(record, target, Writing::default())?;
        let is_named = path.extension().is_some_and(|it| it.eq_ignore_ascii_case(plain.extension));
        let is_utf8 = || path.is_file() && fs::read_to_string(path).is_ok_and(|it| !it.is_ascii());
        if !target.prefers_shift_jis() || !is_named || is_utf8() {
            return Ok(plain);
        }
        let writing = Writing { encoding: Some(SHIFT_JIS), ..Writing::default() };
        let legacy = Self::of(record, target, writing)?;
        let caution = "Shift_JIS lacks some of its characters, so it is in UTF-8, which some programs read only from a .kifu or .ki2u file";
        Ok(if legacy.losses == plain.losses {
            legacy
        } else {
            Self { caution: Some(caution), ..plain }
        })
    }

    /// Also says whether the file is new.
    pub fn shelve(&self, shelf: &mut Shelf, name: &str) -> Result<(Original, bool), FileError> {
        let (path, is_new) = shelf.put(name, self.extension, &self.bytes)?;
        Ok((Original::of_whole_file(&path, self)?, is_new))
    }
}
