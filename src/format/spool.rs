//! Holds a binary file, whose records cannot be cut off as it flows past.

use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use tempfile::SpooledTempFile;

use super::BinaryReader;
use super::detect::SAMPLE_BYTES;
use super::limits::MAX_RECORD_BYTES;
use crate::record::Fault;

/// Every thread may hold a library, so a larger one goes to a temporary file.
const MEMORY_BYTES: usize = 32 << 20;
const MAX_LIBRARY_BYTES: usize = 1 << 30;

pub struct Spool {
    file: SpooledTempFile,
    length: usize,
}

impl Default for Spool {
    fn default() -> Self {
        Self { file: SpooledTempFile::new(MEMORY_BYTES), length: 0 }
    }
}

impl Spool {
    /// The file, unpacked if it is a packed library. A lone record is cut just past its limit.
    pub fn read(mut stream: impl Read, reader: &BinaryReader) -> Result<Self, Fault> {
        let mut head = Vec::new();
        stream.by_ref().take(SAMPLE_BYTES as u64).read_to_end(&mut head)?;
        let (stream, mut spool) = (head.as_slice().chain(stream), Self::default());
        let limit = match &reader.library {
            Some(library) if (library.is_packed)(&head) => {
                (library.unpack)(&mut BufReader::new(stream), &mut spool)?;
                return Ok(spool);
            }
            Some(_) => MAX_LIBRARY_BYTES,
            None => MAX_RECORD_BYTES,
        };
        spool.length = io::copy(&mut stream.take(limit as u64 + 1), &mut spool.file)? as usize;
        if spool.length > MAX_LIBRARY_BYTES {
            return Err(Fault::over("1 GiB for a binary library"));
        }
        Ok(spool)
    }

    pub fn length(&self) -> usize {
        self.length
    }

    /// Adds to the end, until [`Self::get`] is first called.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.length += bytes.len();
        self.file.write_all(bytes)
    }

    /// As much of the range as there is.
    pub fn get(&mut self, range: Range<usize>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; range.end.min(self.length).saturating_sub(range.start)];
        self.file.seek(SeekFrom::Start(range.start as u64))?;
        self.file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_file_leaves_memory() {
        let mut spool = Spool::default();
        spool.append(&vec![1; MEMORY_BYTES]).unwrap();
        spool.append(&[2]).unwrap();
        assert!(spool.file.is_rolled());
        assert_eq!(spool.get(MEMORY_BYTES - 1..usize::MAX).unwrap(), [1, 2]);
    }
}
