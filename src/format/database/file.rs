//! A file of a database, which is read at any place and by any thread.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

const LEAST_AHEAD: usize = 1 << 10;
const MOST_AHEAD: usize = 128 << 10;

pub trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

/// The members of an archive are unpacked into one.
pub type SharedFile = Arc<Mutex<dyn Seekable>>;

/// The default is empty.
#[derive(Clone, Default)]
pub struct SetFile {
    file: Option<SharedFile>,
    start: u64,
    pub length: u64,
}

impl SetFile {
    pub fn new(file: SharedFile, start: u64, length: u64) -> Self {
        Self { file: Some(file), start, length }
    }

    /// As much of it as there is.
    pub fn read(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_into(offset, length, &mut bytes).map(|()| bytes)
    }

    fn read_into(&self, offset: u64, length: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
        bytes.resize(self.length.saturating_sub(offset).min(length as u64) as usize, 0);
        let Some(file) = self.file.as_ref().filter(|_| !bytes.is_empty()) else { return Ok(()) };
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.start + offset))?;
        file.read_exact(bytes)
    }

    pub fn stream(&self) -> impl Read {
        let mut offset = 0;
        let read = move |buffer: &mut [u8]| {
            let bytes = self.read(offset, buffer.len())?;
            buffer[..bytes.len()].copy_from_slice(&bytes);
            offset += bytes.len() as u64;
            Ok(bytes.len())
        };
        ReadWith(read)
    }
}

struct ReadWith<F>(F);

impl<F: FnMut(&mut [u8]) -> io::Result<usize>> Read for ReadWith<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0(buffer)
    }
}

/// Games mostly lie in the order of their rows, but one that is saved again goes to the end.
/// So this reads further ahead the longer that order holds.
pub struct ReadAhead<'a> {
    file: &'a SetFile,
    offset: u64,
    bytes: Vec<u8>,
    ahead: usize,
}

impl<'a> From<&'a SetFile> for ReadAhead<'a> {
    fn from(file: &'a SetFile) -> Self {
        Self { file, offset: 0, bytes: Vec::new(), ahead: LEAST_AHEAD }
    }
}

impl ReadAhead<'_> {
    /// As much of it as there is.
    #[inline]
    pub fn get(&mut self, offset: u64, length: usize) -> io::Result<&[u8]> {
        let length = self.file.length.saturating_sub(offset).min(length as u64) as usize;
        if offset < self.offset || offset + length as u64 > self.offset + self.bytes.len() as u64 {
            self.go_to(offset, length)?;
        }
        Ok(&self.bytes[(offset - self.offset) as usize..][..length])
    }

    #[cold]
    fn go_to(&mut self, offset: u64, length: usize) -> io::Result<()> {
        let near = self.offset..self.offset + (self.bytes.len() + self.ahead) as u64;
        self.ahead =
            if near.contains(&offset) { MOST_AHEAD.min(4 * self.ahead) } else { LEAST_AHEAD };
        self.offset = offset;
        self.file.read_into(offset, length.max(self.ahead), &mut self.bytes)
    }
}
