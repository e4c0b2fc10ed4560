//! A record's place in its file, and saving over it there.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{BIG5, UTF_8, UTF_16BE, UTF_16LE};

use super::explain::explained;
use super::save::Written;
use crate::format::{Clues, Format, Overrides, Reader, Scanner, Writing};
use crate::game::Notation;
use crate::library::Entry;
use crate::record::{AnyRecord, FaultKind, with_record};
use crate::source::{AtomicFile, Stamp};
use crate::text::encoding::{Encoding, UTF_8_BOM};

/// How much of a file is looked at for the encoding of a record that is all ASCII.
const SAMPLE_BYTES: u64 = 4 << 20;

/// Recovery copies keep it, so its fields must stay as they are.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Original {
    pub path: PathBuf,
    stamp: Stamp,
    format: String,
    encoding: String,
    offset: u64,
    length: u64,
    /// What was left out when kifu made the file, and so may be left out again.
    pub losses: Vec<String>,
}

impl Original {
    /// Or why the record cannot be saved where it came from.
    pub fn of(entry: &Entry, record: &AnyRecord) -> Result<Self, String> {
        let Entry { source, location, .. } = entry;
        let is_about_rules =
            |kind| matches!(kind, FaultKind::IllegalMove | FaultKind::AmbiguousMove);
        let is_understood = with_record!(record, record => record.warnings.iter().all(|fault| is_about_rules(fault.kind)));
        let stamp = source.origin.stamp.ok_or("it did not come from a file")?;
        let encoding = location.encoding;
        match () {
            _ if !source.is_plain() => Err("it is in an archive or a compressed file".to_owned()),
            _ if location.format.writer.is_none() => {
                Err(format!("kifu does not write {}", location.format.name))
            }
            _ if !encoding.is_ascii_compatible() && !is_utf16(encoding) => {
                Err(format!("kifu does not write {}", encoding.name()))
            }
            _ if !is_understood => Err("kifu could not read all of it".to_owned()),
            _ => Ok(Self {
                path: std::path::absolute(&source.origin.path)
                    .map_err(|error| error.to_string())?,
                stamp,
                format: location.format.id.to_owned(),
                encoding: encoding.name().to_owned(),
                offset: location.offset,
                length: location.length.into(),
                losses: Vec::new(),
            }),
        }
    }

    pub(super) fn of_whole_file(path: &Path, written: &Written) -> io::Result<Self> {
        Ok(Self {
            path: std::path::absolute(path)?,
            stamp: Stamp::of(&path.metadata()?),
            format: written.format.id.to_owned(),
            encoding: UTF_8.name().to_owned(),
            offset: 0,
            length: written.bytes.len() as u64,
            losses: written.losses.clone(),
        })
    }

    /// Every other byte of the file stays as it is.
    pub(super) fn replace(self, record: &AnyRecord) -> Result<Self, String> {
        self.splice(record).map_err(|error| explained(&self.path, error))
    }

    fn splice(&self, record: &AnyRecord) -> io::Result<Self> {
        self.verify()?;
        let (format, encoding) = Format::by_id(&self.format)
            .zip(Encoding::for_label(self.encoding.as_bytes()))
            .ok_or_else(|| io::Error::other("its format is unknown"))?;
        let mut source = self.open(encoding)?;
        let mut file = AtomicFile::create(&self.path, true)?;
        // Offsets in UTF-16 count the bytes of its text as UTF-8.
        let mut wide = Vec::new();
        let mut out: &mut dyn Write = if is_utf16(encoding) { &mut wide } else { &mut file };
        io::copy(&mut source.by_ref().take(self.offset), &mut out)?;
        let mut old = Vec::new();
        source.by_ref().take(self.length).read_to_end(&mut old)?;
        let chosen = match encoding {
            _ if is_utf16(encoding) => UTF_8,
            _ if encoding == UTF_8 && old.is_ascii() => self.encoding_of_neighbours()?,
            _ => encoding,
        };
        let new = self.rewritten(record, format, chosen, &old)?;
        out.write_all(&new)?;
        io::copy(&mut source, &mut out)?;
        if is_utf16(encoding) {
            let in_order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            let text = String::from_utf8_lossy(&wide);
            let mark = self.starts_with_mark()?.then_some(0xfeff);
            file.write_all(&Vec::from_iter(
                mark.into_iter().chain(text.encode_utf16()).flat_map(in_order),
            ))?;
        }
        drop(source);
        file.sync()?;
        self.verify()?;
        file.commit()?;
        let encoding = if is_utf16(encoding) { encoding } else { chosen }.name().to_owned();
        let stamp = Stamp::of(&self.path.metadata()?);
        Ok(Self { stamp, encoding, length: new.len() as u64, ..self.clone() })
    }

    fn verify(&self) -> io::Result<()> {
        let found = self.path.metadata()?;
        let stamp = Stamp::of(&found);
        Err(io::Error::other(match () {
            _ if (stamp.size, stamp.modified) != (self.stamp.size, self.stamp.modified) => {
                "the file has changed since it was read"
            }
            // `chmod` cannot be told from a copy that kept the file's size and date.
            _ if stamp != self.stamp => {
                "the file or its permissions have changed since it was read"
            }
            _ if found.permissions().readonly() => "the file is read-only",
            _ => return Ok(()),
        }))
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

    fn encoding_of_neighbours(&self) -> io::Result<&'static Encoding> {
        let sample = File::open(&self.path)?.take(SAMPLE_BYTES);
        if let Ok(Some(mut scanner)) = Scanner::open(sample, Clues::default(), Overrides::default())
        {
            while let Ok(Some(raw)) = scanner.next() {
                if raw.location.encoding != UTF_8 {
                    return Ok(raw.location.encoding);
                }
            }
        }
        Ok(UTF_8)
    }

    fn rewritten(
        &self,
        record: &AnyRecord,
        format: &Format,
        encoding: &'static Encoding,
        old: &[u8],
    ) -> io::Result<Vec<u8>> {
        let mut writing = Writing {
            encoding: Some(encoding),
            // Big5 has no simplified characters.
            notation: declared_notation(record)
                .or((encoding == BIG5).then_some(Notation::Traditional)),
            ..Writing::default()
        };
        let new =
            format.write(record, &mut writing).map_err(|fault| io::Error::other(fault.message))?;
        writing.losses.retain(|loss| !self.losses.contains(loss));
        if !writing.losses.is_empty() {
            return Err(io::Error::other(format!(
                "{} cannot hold {}",
                format.name,
                writing.losses.join(", ")
            )));
        }
        Ok(if let Reader::Text(_) = format.reader { laid_out_like(old, &new) } else { new })
    }
}

fn is_utf16(encoding: &Encoding) -> bool {
    encoding == UTF_16LE || encoding == UTF_16BE
}

/// Xiangqi's PGN says how its moves are written.
fn declared_notation(record: &AnyRecord) -> Option<Notation> {
    let AnyRecord::Xiangqi(record) = record else { return None };
    let declared = record.tags.first_in_any_case("Format")?;
    [Notation::Iccs, Notation::Wxf]
        .into_iter()
        .find(|known| known.name().eq_ignore_ascii_case(declared))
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
