//! The layout of both cache files: sections, each with a checksum of its own so that a reader takes
//! only those it needs, and last of all a directory that says where they are.
//!
//! A file that is damaged, or that another build of kifu wrote, reads as `None` and is made again.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use bytemuck::Pod;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::source::Stamp;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    offset: u64,
    bytes: u32,
    checksum: u32,
}

impl Section {
    pub fn pack(self) -> [u64; 2] {
        [self.offset, u64::from(self.bytes) << 32 | u64::from(self.checksum)]
    }

    pub fn unpack([offset, rest]: [u64; 2]) -> Self {
        Self { offset, bytes: (rest >> 32) as u32, checksum: rest as u32 }
    }

    /// The section whose packed form ends the file.
    fn last(file: &File) -> Option<Self> {
        let mut packed = [0; 2];
        let end = file.metadata().ok()?.len().checked_sub(size_of_val(&packed) as u64)?;
        read_at(file, bytemuck::bytes_of_mut(&mut packed), end).ok()?;
        Some(Self::unpack(packed)).filter(|it| it.offset.checked_add(it.bytes.into()) == Some(end))
    }

    /// Reads what [`SectionWriter::store`] wrote.
    pub fn load<T: DeserializeOwned>(self, file: &File) -> Option<T> {
        postcard::from_bytes(&self.values(file)?).ok()
    }

    pub fn values<T: Pod>(self, file: &File) -> Option<Vec<T>> {
        let mut values = vec![T::zeroed(); self.bytes as usize / size_of::<T>()];
        self.read(file, &mut values).map(|()| values)
    }

    pub fn read<T: Pod>(self, file: &File, values: &mut Vec<T>) -> Option<()> {
        values.resize(self.bytes as usize / size_of::<T>(), T::zeroed());
        let bytes = bytemuck::cast_slice_mut(values);
        read_at(file, bytes, self.offset).ok()?;
        (crc32fast::hash(bytes) == self.checksum).then_some(())
    }
}

/// The file and its directory.
pub fn open<T: DeserializeOwned>(path: &Path) -> Option<(File, T)> {
    let file = File::open(path).ok()?;
    let (program, directory): (String, Section) = Section::last(&file)?.load(&file)?;
    let directory = (program == program_identity()).then(|| directory.load(&file))??;
    Some((file, directory))
}

/// Another build may read records differently, even under the same version number.
fn program_identity() -> String {
    let stamp = std::env::current_exe().and_then(|path| Stamp::at(&path));
    let binary = stamp.ok().map(|stamp| (stamp.size, stamp.modified));
    format!("kifu {} {} {binary:?}", env!("CARGO_PKG_VERSION"), std::env::consts::ARCH)
}

pub struct SectionWriter<W> {
    out: W,
    offset: u64,
}

impl<W: Write> SectionWriter<W> {
    pub fn new(out: W) -> Self {
        Self { out, offset: 0 }
    }

    pub fn store(&mut self, value: &impl Serialize) -> io::Result<Section> {
        self.write(&postcard::to_stdvec(value).map_err(io::Error::other)?)
    }

    pub fn write<T: Pod>(&mut self, values: &[T]) -> io::Result<Section> {
        let bytes: &[u8] = bytemuck::cast_slice(values);
        let section = Section {
            offset: self.offset,
            bytes: bytes.len().try_into().map_err(io::Error::other)?,
            checksum: crc32fast::hash(bytes),
        };
        self.out.write_all(bytes)?;
        self.offset += bytes.len() as u64;
        Ok(section)
    }

    /// Writes what [`open`] will find.
    pub fn finish(mut self, directory: &impl Serialize) -> io::Result<W> {
        let directory = self.store(directory)?;
        let last = self.store(&(program_identity(), directory))?;
        self.write(&last.pack()).map(|_| self.out)
    }
}

#[cfg(unix)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

#[cfg(windows)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    let length = std::os::windows::fs::FileExt::seek_read(file, bytes, offset)?;
    if length == bytes.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}
