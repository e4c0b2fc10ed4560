//! Adds records to the end of a file, in its own format, encoding and line ends.

use std::io::{self, Read};
use std::path::Path;

use encoding_rs::UTF_8;

use super::patching::{Patching, is_utf16, usual_encoding};
use super::reread::{Differences, Effect, scanner};
use super::{Changes, Storage, Target};
use crate::format::{Location, Overrides};
use crate::game::GameKind;
use crate::record::FileError;
use crate::source::{Stamp, is_packed};
use crate::text::encoding::Encoding;

pub struct Appending {
    /// The records must be written so.
    pub target: Target,
    pub encoding: &'static Encoding,
    patching: Patching,
    changes: Changes,
    /// What must come before the next record.
    separator: String,
}

impl Appending {
    /// An empty file takes the format that `empty` gives, or else its name.
    pub fn open(
        path: &Path,
        empty: Option<Target>,
        storage: &dyn Storage,
    ) -> Result<Self, FileError> {
        let name = storage.access().show(path);
        Self::begin(path, &name, empty, storage).map_err(|error| FileError::new(name, error))
    }

    fn begin(
        path: &Path,
        name: &str,
        empty: Option<Target>,
        storage: &dyn Storage,
    ) -> io::Result<Self> {
        let (stamp, overrides) = (Stamp::at(path)?, Overrides::default());
        storage.allow(path)?;
        let target = match stamp.size {
            _ if !path.is_file() => return Err(io::Error::other("it is not a file")),
            0 => empty.or(Target::named_by(path).ok().flatten()),
            _ => Some(target_of(path)?),
        };
        let (target, format) = (target.and_then(|target| Some((target, target.format()?))))
            .ok_or(io::Error::other("it is empty, and its name gives no format"))?;
        if let Some(reason) = target.cannot_take(target) {
            return Err(io::Error::other(reason));
        }
        let encoding = usual_encoding(path, overrides);
        if !encoding.is_ascii_compatible() && !is_utf16(encoding) {
            return Err(io::Error::other(format!("kifu does not write {}", encoding.name())));
        }
        let (mut changes, record) = (
            Changes::new("append", overrides, storage),
            Location { format, encoding, offset: 0, length: 0 },
        );
        let mut patching =
            Patching::begin((path, name), stamp, record, Effect::Appended, &mut changes)?;
        let length = patching.length();
        let end = patching.glance(length.saturating_sub(8)..length)?;
        let end = String::from_utf8_lossy(&end).replace("\r\n", "\n").replace('\r', "\n");
        let usual = format!("\n{}", target.separator().unwrap_or_default());
        let there = (0..=usual.len()).rfind(|&part| end.ends_with(&usual[..part])).unwrap_or(0);
        let separator = if length == 0 { String::new() } else { usual[there..].to_owned() };
        let encoding = if is_utf16(encoding) { UTF_8 } else { encoding };
        Ok(Self { target, encoding, patching, changes, separator })
    }

    pub fn check(&self, game: GameKind) -> Result<(), String> {
        let refusal =
            || format!("a {} record cannot go in a {} file", game.id(), self.target.name());
        self.target.serves(game).then_some(()).ok_or_else(refusal)
    }

    pub fn add(&mut self, record: &[u8]) -> io::Result<()> {
        let next = self.target.separator().unwrap_or_default().to_owned();
        let new = [std::mem::replace(&mut self.separator, next).as_bytes(), record].concat();
        let end = self.patching.length();
        self.patching.count(Differences::of(&self.encoding.decode_without_bom_handling(record).0));
        self.patching.splice(end..end, &new, &mut self.changes)
    }

    pub fn finish(mut self) -> Changes {
        self.patching.finish(false, &mut self.changes);
        self.changes
    }
}

/// The format of the file's first record.
fn target_of(path: &Path) -> io::Result<Target> {
    let mut start = Vec::new();
    std::fs::File::open(path)?.take(1024).read_to_end(&mut start)?;
    if is_packed(&start) {
        return Err(io::Error::other("it is an archive or a compressed file"));
    }
    let mut records = scanner(path, path, Overrides::default())?;
    let first = records.as_mut().and_then(|records| records.next().ok().flatten());
    let first = first.ok_or(io::Error::other("it holds no game record in any known format"))?;
    let format = first.with_header(|_, at| at.format).unwrap_or(first.location.format);
    let writer = format.writer.as_ref();
    writer
        .map(|writer| Target::Format(format, writer))
        .ok_or_else(|| io::Error::other(format!("kifu does not write {}", format.name)))
}
