//! A record as the bytes of a file.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use encoding_rs::{SHIFT_JIS, UTF_8};

use super::{Original, Target};
use crate::format::{Format, Writing};
use crate::record::AnyRecord;
use crate::source::AtomicFile;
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
    pub fn of(record: &AnyRecord, target: Target, mut writing: Writing) -> Result<Self, String> {
        let Target::Format(format, writer) = target else {
            return Err(format!("a record cannot be saved as {}", target.name()));
        };
        let bytes = format.write(record, &mut writing).map_err(|fault| fault.message)?;
        let (extension, encoding) = (writer.extension, writing.encoding.unwrap_or(UTF_8));
        Ok(Self { format, extension, encoding, bytes, losses: writing.losses, caution: None })
    }

    /// In UTF-8 and the game's standard format.
    pub fn standard(record: &AnyRecord) -> Result<Self, String> {
        Self::of(record, Target::standard(record.header().game), Writing::default())
    }

    /// In the encoding that other programs expect of the file: `.kif` and `.ki2` are Shift_JIS,
    /// unless the file is there already in UTF-8, and all else is UTF-8.
    pub fn for_file(record: &AnyRecord, target: Target, path: &Path) -> Result<Self, String> {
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

    /// Never replaces anything.
    pub fn create(&self, path: &Path) -> io::Result<Original> {
        if path.symlink_metadata().is_ok() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        let mut file = AtomicFile::create(path, false)?;
        file.write_all(&self.bytes)?;
        file.sync()?;
        file.commit()?;
        Original::of_whole_file(path, self)
    }
}
