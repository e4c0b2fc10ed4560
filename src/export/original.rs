//! Saves a record over the stretch of its file that it came from, and leaves every other byte alone.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{BIG5, UTF_8};

use super::layout::Layout;
use super::patching::{in_utf16, is_utf16};
use super::replacement::Replacement;
use super::reread::follow_edits;
use super::written::Written;
use super::{Journal, Storage};
use crate::format::{Format, Location, Reader, Writing};
use crate::game::Notation;
use crate::library::Entry;
use crate::record::{AnyRecord, Fault, FileError};
use crate::source::{Original, Source, Stamp};
use crate::text::encoding::{Encoding, UTF_8_BOM};

impl Original {
    /// Or why the record cannot be saved where it came from.
    pub fn of(entry: &Entry, record: &AnyRecord) -> Result<Self, Fault> {
        let Entry { source, location, .. } = entry;
        let stamp = require_writable(source, *location)?;
        if !record.is_understood() {
            return Err(Fault::unreadable("kifu could not read all of it"));
        }
        Ok(Self::at(std::path::absolute(&source.origin.path)?, stamp, *location))
    }

    pub(super) fn at(path: PathBuf, stamp: Stamp, location: Location) -> Self {
        Self {
            path,
            stamp,
            format: location.format.id.to_owned(),
            encoding: location.encoding.name().to_owned(),
            offset: location.offset,
            length: location.length.into(),
            losses: Vec::new(),
        }
    }

    pub(super) fn of_whole_file(path: &Path, written: &Written) -> Result<Self, FileError> {
        let named = |error| FileError::new(path, error);
        Ok(Self {
            path: std::path::absolute(path).map_err(named)?,
            stamp: Stamp::at(path).map_err(named)?,
            format: written.format.id.to_owned(),
            encoding: written.encoding.name().to_owned(),
            offset: 0,
            length: written.bytes.len() as u64,
            losses: written.losses.clone(),
        })
    }

    /// Also says whether that can be undone.
    pub(super) fn replace(
        &self,
        record: &AnyRecord,
        storage: &dyn Storage,
    ) -> io::Result<(Self, bool)> {
        let home = &storage.home();
        let mut file = Replacement::begin(&self.path, self.stamp, home)?;
        let (format, encoding) = Format::by_id(&self.format)
            .zip(Encoding::for_label(self.encoding.as_bytes()))
            .ok_or_else(|| io::Error::other("its format is unknown"))?;
        let layout = Layout::around(&self.path, format, self.offset)?;
        let mut source = self.open(encoding)?;
        // Offsets in UTF-16 count the bytes of its text as UTF-8.
        let mut wide = Vec::new();
        let mut out: &mut dyn Write = if is_utf16(encoding) { &mut wide } else { &mut file };
        io::copy(&mut source.by_ref().take(self.offset), &mut out)?;
        let mut old = Vec::new();
        source.by_ref().take(self.length).read_to_end(&mut old)?;
        let chosen = match encoding {
            _ if is_utf16(encoding) => UTF_8,
            _ if encoding == UTF_8 && old.is_ascii() => layout.legacy_encoding().unwrap_or(UTF_8),
            _ => encoding,
        };
        let new = rewritten(record, format, chosen, &old, &self.losses)?;
        out.write_all(&new)?;
        io::copy(&mut source, &mut out)?;
        if is_utf16(encoding) {
            let mark = if self.starts_with_mark()? { "\u{feff}" } else { "" };
            file.write_all(&in_utf16(
                &format!("{mark}{}", String::from_utf8_lossy(&wide)),
                encoding,
            ))?;
        }
        drop(source);
        // An encoding that the user had to choose will have to be chosen again.
        let is_detected = old.is_ascii() || layout.own_encoding() == encoding;
        let text = (is_detected && !is_utf16(encoding)).then_some((&new[..], chosen));
        layout.check_saved(file.draft()?, record, text)?;
        // Nobody's work stays unsaved for the sake of their stars, or of the journal.
        _ = follow_edits(&self.path, file.draft()?, home);
        let name = self.path.file_name().unwrap_or_default().display();
        let mut entry = Journal::of(home).begin(&format!("save over {name}")).unwrap_or_default();
        entry.replace(file, true, storage)?;
        let encoding = if is_utf16(encoding) { encoding } else { chosen }.name().to_owned();
        let stamp = Stamp::at(&self.path)?;
        Ok((Self { stamp, encoding, length: new.len() as u64, ..self.clone() }, entry.is_kept()))
    }

    fn open(&self, encoding: &'static Encoding) -> io::Result<Box<dyn Read>> {
        if !is_utf16(encoding) {
            return Ok(Box::new(File::open(&self.path)?));
        }
        match encoding.decode_with_bom_removal(&fs::read(&self.path)?) {
            (text, false) => Ok(Box::new(io::Cursor::new(text.into_owned()))),
            _ => Err(io::Error::other("some bytes are not valid UTF-16")),
        }
    }

    fn starts_with_mark(&self) -> io::Result<bool> {
        let mut start = [0; 2];
        File::open(&self.path)?.read_exact(&mut start)?;
        Ok(Encoding::for_bom(&start).is_some())
    }
}

/// Fails if a record there cannot be written back, and else gives its file as it was read.
pub fn require_writable(
    source: &Source,
    Location { format, encoding, .. }: Location,
) -> Result<Stamp, Fault> {
    let unwritten = |name| format!("kifu does not write {name}");
    Err(Fault::unreadable(match source.origin.stamp {
        None => "it did not come from a file".to_owned(),
        _ if !source.is_plain() => "it is in an archive or a compressed file".to_owned(),
        _ if format.writer.is_none() => unwritten(format.name),
        _ if !encoding.is_ascii_compatible() && !is_utf16(encoding) => unwritten(encoding.name()),
        Some(stamp) => return Ok(stamp),
    }))
}

/// The record in the manner of its `old` bytes. It fails if more than the `allowed` is lost.
pub fn rewritten(
    record: &AnyRecord,
    format: &Format,
    encoding: &'static Encoding,
    old: &[u8],
    allowed: &[String],
) -> io::Result<Vec<u8>> {
    let mut writing = Writing {
        encoding: Some(encoding),
        // Big5 has no simplified characters.
        notation: (encoding == BIG5).then_some(Notation::Traditional),
        model: Some(encoding.decode_without_bom_handling(old).0.into_owned()),
        ..Writing::default()
    };
    let new =
        format.write(record, &mut writing).map_err(|fault| io::Error::other(fault.message))?;
    writing.losses.retain(|loss| !allowed.contains(loss));
    if !writing.losses.is_empty() {
        return Err(io::Error::other(format!(
            "{} cannot hold {}",
            format.name,
            writing.losses.join(", ")
        )));
    }
    Ok(if let Reader::Text(_) = format.reader { laid_out_like(old, &new) } else { new })
}

/// The new text with the old one's line ends, and the blanks and byte order marks around it.
fn laid_out_like(old: &[u8], new: &[u8]) -> Vec<u8> {
    fn bare(text: &[u8]) -> std::ops::Range<usize> {
        let rest = text.strip_prefix(UTF_8_BOM).unwrap_or(text).trim_ascii_start();
        let start = text.len() - rest.len();
        start..start + rest.strip_suffix(UTF_8_BOM).unwrap_or(rest).trim_ascii_end().len()
    }
    let line_end: &[u8] = match (old.contains(&b'\r'), old.contains(&b'\n')) {
        (true, true) => b"\r\n",
        (true, false) => b"\r",
        (false, _) => b"\n",
    };
    let lines = new[bare(new)].split(|&byte| byte == b'\n');
    let lines = Vec::from_iter(lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line)));
    let kept = bare(old);
    [&old[..kept.start], &lines.join(line_end), &old[kept.end..]].concat()
}
