//! Makes the patch of one file from stretches of its text, given in order.
//!
//! The offsets are those of a [`Location`](crate::format::Location), which in UTF-16 count the text
//! as UTF-8. New text is given so too, with line feeds, and is put in the file's own form.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::changes::{Changes, FileChange, How, Patch};
use super::patch::{HUNK_BYTES, Hunk};
use super::replacement::verify;
use super::reread::{Differences, Effect, scanner};
use crate::format::{Location, Overrides, Reader};
use crate::source::Stamp;
use crate::text::encoding::Encoding;

/// How much of a file shows its line ends, and the most that parts two records.
const GLANCE: u64 = 4096;

pub struct Patching {
    path: PathBuf,
    name: String,
    stamp: Stamp,
    text: Text,
    /// `None` in a binary file.
    line_end: Option<&'static [u8]>,
    /// Where the last stretch ended.
    at: u64,
    patch: Patch,
}

enum Text {
    Bytes(File),
    /// With the bytes of a byte order mark that no hunk has kept yet.
    Wide {
        text: String,
        encoding: &'static Encoding,
        mark: u64,
    },
}

pub fn is_utf16(encoding: &Encoding) -> bool {
    encoding == UTF_16LE || encoding == UTF_16BE
}

pub fn in_utf16(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let in_order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
    text.encode_utf16().flat_map(in_order).collect()
}

/// That of the file's first record that is not plain ASCII.
pub fn usual_encoding(path: &Path, overrides: Overrides) -> &'static Encoding {
    let mut records = scanner(path, path, overrides).ok().flatten();
    while let Some(Ok(Some(raw))) = records.as_mut().map(|records| records.next()) {
        if !raw.bytes().is_ascii() || raw.location.encoding != UTF_8 {
            return raw.location.encoding;
        }
    }
    UTF_8
}

impl Patching {
    /// `record` is any of the file's, and `name` is how the file is shown.
    pub fn begin(
        (path, name): (&Path, &str),
        stamp: Stamp,
        record: Location,
        effect: Effect,
        changes: &mut Changes,
    ) -> io::Result<Self> {
        verify(path, stamp)?;
        let (encoding, is_text) =
            (record.encoding, matches!(record.format.reader, Reader::Text(_)));
        let text = match is_text && is_utf16(encoding) {
            false => Text::Bytes(File::open(path)?),
            true => {
                let bytes = fs::read(path)?;
                let (text, false) = encoding.decode_with_bom_removal(&bytes) else {
                    return Err(io::Error::other("some bytes are not valid UTF-16"));
                };
                let mark = Encoding::for_bom(&bytes).map_or(0, |found| found.1 as u64);
                Text::Wide { text: text.into_owned(), encoding, mark }
            }
        };
        let start = changes.patches.seek(SeekFrom::End(0))?;
        let patch =
            Patch { range: start..start, reverse_bytes: 0, effect, meant: Differences::default() };
        let (path, name) = (path.to_owned(), name.to_owned());
        let mut patching = Self { path, name, stamp, text, line_end: None, at: 0, patch };
        let start = patching.glance(0..GLANCE)?;
        patching.line_end =
            is_text.then_some(match (start.contains(&b'\r'), start.contains(&b'\n')) {
                (true, true) => b"\r\n",
                (true, false) => b"\r",
                (false, _) => b"\n",
            });
        Ok(patching)
    }

    pub fn length(&self) -> u64 {
        match &self.text {
            Text::Bytes(_) => self.stamp.size,
            Text::Wide { text, .. } => text.len() as u64,
        }
    }

    /// The start of a stretch.
    pub fn glance(&mut self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let (length, mut bytes) = ((range.end - range.start).min(GLANCE), Vec::new());
        match &mut self.text {
            Text::Bytes(file) => {
                file.seek(SeekFrom::Start(range.start))?;
                file.take(length).read_to_end(&mut bytes)?
            }
            Text::Wide { text, .. } => {
                let rest = text.as_bytes().get(range.start as usize..).unwrap_or_default();
                rest.take(length).read_to_end(&mut bytes)?
            }
        };
        Ok(bytes)
    }

    /// Counts a record whose change is in the patch.
    pub fn count(&mut self, record: Differences) {
        self.patch.meant.add(record);
    }

    pub fn splice(
        &mut self,
        range: Range<u64>,
        new: &[u8],
        changes: &mut Changes,
    ) -> io::Result<()> {
        let lines = new.split(|&byte| byte == b'\n').map(|it| it.strip_suffix(b"\r").unwrap_or(it));
        let mut new =
            self.line_end.map_or_else(|| new.to_vec(), |end| Vec::from_iter(lines).join(end));
        let before = std::mem::replace(&mut self.at, range.end)..range.start;
        let [kept, dropped] = match &mut self.text {
            Text::Bytes(_) => [before, range].map(|it| it.end.saturating_sub(it.start)),
            Text::Wide { text, encoding, mark } => {
                new = in_utf16(&String::from_utf8_lossy(&new), encoding);
                let [kept, dropped] = [before, range].map(|it| {
                    let part = text.get(it.start as usize..it.end as usize).unwrap_or_default();
                    2 * part.encode_utf16().count() as u64
                });
                [kept + std::mem::take(mark), dropped]
            }
        };
        let mut hunk = Vec::new();
        Hunk { kept, dropped, added: new.len() as u64 }.write(&mut hunk)?;
        hunk.append(&mut new);
        self.patch.range.end += hunk.len() as u64;
        self.patch.reverse_bytes += HUNK_BYTES + dropped;
        match changes.quota.filter(|quota| self.patch.range.end > quota.bytes) {
            Some(quota) => Err(io::Error::other(quota.refusal().message)),
            None => changes.patches.write_all(&hunk),
        }
    }

    /// With `is_emptied`, the file is removed instead.
    pub fn finish(self, is_emptied: bool, changes: &mut Changes) {
        let Self { path, name, stamp, patch, .. } = self;
        let records = patch.meant.records;
        let how = if is_emptied { How::Removed } else { How::Patched(patch) };
        changes.files.extend((records > 0).then_some(FileChange {
            path,
            name,
            stamp,
            records,
            how,
        }));
    }
}
