//! Finds the streams in a file, through its compression and its archives. Both are known by content.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::ops::ControlFlow::{self, Continue};
use std::path::Path;
use std::sync::Arc;

use super::cbv::{self, Blocks};
use super::sets::{self, Gathered, Sorted};
use super::streams::{Failing, Metered, Rationed};
use super::zip::Zip;
use super::{Layer, Origin, Source, UNWATCHED, Watch, names};
use crate::format::database::{SetFiles, SetKind};
use crate::record::Fault;

const HEAD_BYTES: usize = 8 << 10;
const MAX_ARCHIVE_DEPTH: usize = 2;
const MAX_LAYERS: usize = 12;
const MAX_TAR_HEADER_BYTES: u64 = 1 << 20;
const MAX_INNER_ZIP_BYTES: u64 = 1 << 30;

pub enum Held<'a> {
    Stream(&'a mut dyn Read),
    /// The files of a database, whose source is its index.
    Set(SetFiles),
}

/// What a source holds, or why it cannot be read.
type Visit<'v> = dyn FnMut(Source, Result<Held, Fault>) -> ControlFlow<()> + 'v;

/// Visits each stream in turn, and an archive's databases after its other members. `on_read` hears
/// of the bytes that are taken from the origin.
pub fn unpack(origin: Arc<Origin>, on_read: &dyn Fn(u64), visit: &mut Visit) -> ControlFlow<()> {
    unpack_watched(origin, on_read, UNWATCHED, visit)
}

/// `watch` follows the unpacking of databases.
pub(super) fn unpack_watched(
    origin: Arc<Origin>,
    on_read: &dyn Fn(u64),
    watch: Watch,
    visit: &mut Visit,
) -> ControlFlow<()> {
    let (source, taken) = (Source::from(origin.clone()), Cell::new(0));
    let size = origin.stamp.map_or(u64::MAX, |stamp| stamp.size.max(1));
    let go_on = &|| watch((taken.get() as f64 / size as f64).min(1.0)).is_continue();
    let on_read = &|bytes| {
        taken.set(taken.get() + bytes);
        on_read(bytes)
    };
    let mut unpacker = Unpacker { on_read, go_on, visit, has_found: false, gathered: None };
    match origin.open_at(0) {
        Ok(stream) => {
            unpacker.stream(source.clone(), &mut Metered::new(stream, &origin, on_read))?;
        }
        Err(error) => unpacker.fault(source.clone(), error.into())?,
    }
    if unpacker.has_found || origin.wanted.as_os_str().is_empty() {
        return Continue(());
    }
    let member = origin.wanted.to_string_lossy().into_owned();
    unpacker.fault(Source { member, ..source }, Fault::unreadable("there is no such member"))
}

struct Unpacker<'a, 'v> {
    on_read: &'a dyn Fn(u64),
    go_on: &'a dyn Fn() -> bool,
    visit: &'a mut Visit<'v>,
    has_found: bool,
    /// Those of the innermost archive, while there is one.
    gathered: Option<Gathered>,
}

impl Unpacker<'_, '_> {
    fn fault(&mut self, source: Source, fault: Fault) -> ControlFlow<()> {
        self.has_found = true;
        (self.visit)(source, Err(fault))
    }

    fn stream(&mut self, source: Source, stream: &mut dyn Read) -> ControlFlow<()> {
        self.try_stream(&source, stream).unwrap_or_else(|fault| self.fault(source, fault))
    }

    fn try_stream(
        &mut self,
        source: &Source,
        stream: &mut dyn Read,
    ) -> Result<ControlFlow<()>, Fault> {
        let mut head = Vec::with_capacity(HEAD_BYTES);
        let read = stream.take(HEAD_BYTES as u64).read_to_end(&mut head);
        let compression = Layer::compression_of(&head);
        let (is_zip, is_tar, is_cbv) = (is_zip(&head), is_tar(&head), cbv::is_cbv(&head));
        let index_of = SetKind::of_file(source.extension(), &head);
        let mut stream: Box<dyn Read> = match read {
            Ok(HEAD_BYTES) => Box::new(Cursor::new(head).chain(stream)),
            Ok(_) => Box::new(Cursor::new(head)),
            Err(error) if cbv::is_lost_block(&error) => {
                Box::new(Cursor::new(head).chain(Failing(Some(error))).chain(stream))
            }
            Err(error) => Box::new(Cursor::new(head).chain(Failing(Some(error)))),
        };
        let depth =
            source.layers.iter().filter(|layer| matches!(layer, Layer::Slice { .. })).count();
        if (is_zip || is_tar || is_cbv) && depth >= MAX_ARCHIVE_DEPTH
            || source.layers.len() > MAX_LAYERS
        {
            return Err(Fault::over("archives nested two deep"));
        }
        match compression {
            Some(layer) => {
                Ok(self.stream(source.inside("", [layer]), &mut layer.remove(stream, UNWATCHED)?))
            }
            None if is_tar => self.archive(source, |it| it.tar(source, stream)),
            None if is_cbv => self.archive(source, |it| it.cbv(source, stream)),
            None if is_zip && source.layers.is_empty() && source.origin.feed.is_none() => {
                self.archive(source, |it| it.zip(source, File::open(&source.origin.path)?))
            }
            None if is_zip => self.archive(source, |it| it.zip(source, spooled(stream)?)),
            None if let Some(gathered) = &mut self.gathered
                && (index_of.is_some() || SetKind::of_part(source.extension()).is_some()) =>
            {
                gathered.add(source.clone(), stream, self.go_on).map(Continue)
            }
            None if !Path::new(&source.member).starts_with(&source.origin.wanted) => {
                Ok(Continue(()))
            }
            None if let Some(kind) = index_of => {
                Ok(self.found(source.clone(), Held::Set(sets::on_disk(kind, source, self.go_on)?)))
            }
            None => Ok(self.found(source.clone(), Held::Stream(&mut stream))),
        }
    }

    fn found(&mut self, source: Source, held: Held) -> ControlFlow<()> {
        self.has_found = true;
        (self.visit)(source, Ok(held))
    }

    /// Goes through the members, and then visits the databases among them, even after a fault.
    fn archive(
        &mut self,
        archive: &Source,
        go_through: impl FnOnce(&mut Self) -> Result<ControlFlow<()>, Fault>,
    ) -> Result<ControlFlow<()>, Fault> {
        let outer = self.gathered.replace(Gathered::default());
        let outcome = go_through(self);
        let gathered = std::mem::replace(&mut self.gathered, outer).unwrap_or_default();
        if outcome.as_ref().is_ok_and(ControlFlow::is_break) {
            return outcome;
        }
        let sorted = gathered.sorted();
        let is_alone = sorted.iter().filter(|it| matches!(it, Sorted::Set(..))).count() == 1;
        let flow = sorted.into_iter().try_for_each(|sorted| match sorted {
            // A ChessBase archive is its database, so that takes the archive's name.
            Sorted::Set(source, files) if is_alone && files.is_from_cbv => {
                self.found(Source { member: archive.member.clone(), ..source }, Held::Set(files))
            }
            Sorted::Set(source, files) => self.found(source, Held::Set(files)),
            Sorted::Stray(it) => self.found(it.source, Held::Stream(&mut it.file.stream())),
        });
        if flow.is_break() { Ok(flow) } else { outcome }
    }

    fn cbv(&mut self, source: &Source, mut stream: impl Read) -> Result<ControlFlow<()>, Fault> {
        let (members, mut taken) = cbv::directory(&mut stream)?;
        for cbv::Member { name, offset, packed_bytes } in members {
            let gap = offset.checked_sub(taken);
            let gap = gap.ok_or_else(|| Fault::unreadable("the archive's directory is damaged"))?;
            io::copy(&mut stream.by_ref().take(gap), &mut io::sink())?;
            let slice = Layer::Slice { offset, length: packed_bytes };
            let member = source.inside(&name, [slice, Layer::Cbv]);
            let mut packed = stream.by_ref().take(packed_bytes);
            if member.is_wanted() && self.stream(member, &mut Blocks::new(&mut packed)).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            io::copy(&mut packed, &mut io::sink())?;
            if packed.limit() > 0 {
                return Err(Fault::unreadable("the archive is cut short"));
            }
            taken = offset + packed_bytes;
        }
        Ok(Continue(()))
    }

    fn tar(&mut self, source: &Source, stream: impl Read) -> Result<ControlFlow<()>, Fault> {
        let mut likely = None;
        let ration = &Cell::new(MAX_TAR_HEADER_BYTES);
        for entry in tar::Archive::new(Rationed { stream, ration }).entries()? {
            let mut entry = entry?;
            let stored = if entry.header().entry_type().is_gnu_sparse() {
                entry.header().entry_size()?
            } else {
                entry.size()
            };
            ration.set(stored.saturating_add(MAX_TAR_HEADER_BYTES));
            let name = names::decoded(&entry.path_bytes(), &mut likely);
            let slice = Layer::Slice { offset: entry.raw_file_position(), length: entry.size() };
            let member = source.inside(&name, [slice]);
            if entry.header().entry_type().is_file()
                && member.is_wanted()
                && self.stream(member, &mut entry).is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(Continue(()))
    }

    fn zip(&mut self, source: &Source, file: File) -> Result<ControlFlow<()>, Fault> {
        let archive = Zip::open(file)?;
        let is_wanted = |name: &str| !name.ends_with('/') && source.inside(name, []).is_wanted();
        let mut members = Vec::from_iter(archive.members.iter().filter(|it| is_wanted(&it.name)));
        members.sort_by_key(|member| Path::new(&member.name));
        Ok(members.into_iter().try_for_each(|member| {
            let flow = match archive.read(member) {
                Ok((layers, mut file)) => {
                    self.stream(source.inside(&member.name, layers), &mut file)
                }
                Err(fault) => self.fault(source.inside(&member.name, []), fault),
            };
            (self.on_read)(if source.layers.is_empty() { member.packed_bytes } else { 0 });
            flow
        }))
    }
}

impl Source {
    fn inside(&self, name: &str, layers: impl IntoIterator<Item = Layer>) -> Self {
        let separator = if self.member.is_empty() || name.is_empty() { "" } else { "/" };
        let layers = self.layers.iter().copied().chain(layers).collect();
        Self {
            origin: self.origin.clone(),
            member: format!("{}{separator}{name}", self.member),
            layers,
        }
    }

    /// Whether the member is not hidden, and lies under the path that the user named or on the way to it.
    /// A database that is named needs its other files.
    fn is_wanted(&self) -> bool {
        let (member, wanted) = (Path::new(&self.member), &self.origin.wanted);
        let is_hidden = self.member.split('/').any(|part| part.starts_with('.') && part != "..");
        let is_companion = || {
            SetKind::of_part(self.extension()).is_some()
                && sets::stem_of(&self.member) == sets::stem_of(&wanted.to_string_lossy())
        };
        wanted.starts_with(member) || is_companion() || (member.starts_with(wanted) && !is_hidden)
    }
}

/// Whether a file that starts so is compressed or an archive.
pub fn is_packed(head: &[u8]) -> bool {
    Layer::compression_of(head).is_some() || is_zip(head) || is_tar(head) || cbv::is_cbv(head)
}

fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

/// Old tar files have no magic word, but every header has a checksum.
fn is_tar(head: &[u8]) -> bool {
    let Some(block) = head
        .first_chunk::<512>()
        .filter(|block| block[99] == 0 || block[257..].starts_with(b"ustar"))
    else {
        return false;
    };
    let mut header = tar::Header::from_byte_slice(block).clone();
    let stated = header.cksum().ok();
    header.set_cksum();
    stated.is_some() && stated == header.cksum().ok()
}

/// A zip file's directory is at its end, so one that only flows past must be stored first.
fn spooled(stream: impl Read) -> Result<File, Fault> {
    let mut file = tempfile::tempfile()?;
    if io::copy(&mut stream.take(MAX_INNER_ZIP_BYTES + 1), &mut file)? > MAX_INNER_ZIP_BYTES {
        return Err(Fault::over("1 GiB for a zip file that is packed or piped"));
    }
    Ok(file)
}
