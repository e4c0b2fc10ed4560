//! Wrappers that count, cut short or fail the streams being unpacked.

use std::cell::Cell;
use std::io::{self, Read};

use super::origin::{CHECKSUMMED_BYTES, Origin};
use crate::record::Fault;

/// Gives an error only after the bytes that came before it.
pub struct Failing(pub Option<io::Error>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// The tar crate holds a member's long name and attributes in memory, whatever size they claim.
pub struct Rationed<'a, R> {
    pub stream: R,
    /// What may be read before the next member must start.
    pub ration: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        let over = || {
            let Fault { message, .. } = Fault::over("1 MiB for the header of a tar member");
            io::Error::new(io::ErrorKind::FileTooLarge, message)
        };
        self.ration.set(self.ration.get().checked_sub(length as u64).ok_or_else(over)?);
        Ok(length)
    }
}

/// An origin's own bytes. It reports how many pass, and gives the origin its checksum.
pub struct Metered<'a, R> {
    stream: R,
    origin: &'a Origin,
    on_read: &'a dyn Fn(u64),
    /// How much more the file's stamp promises.
    unread: Option<u64>,
    hasher: Option<crc32fast::Hasher>,
    has_ended: bool,
}

impl<'a, R> Metered<'a, R> {
    pub fn new(stream: R, origin: &'a Origin, on_read: &'a dyn Fn(u64)) -> Self {
        let unread = origin.stamp.map(|stamp| stamp.size);
        let hasher = (unread >= Some(CHECKSUMMED_BYTES)).then(crc32fast::Hasher::new);
        Self { stream, origin, on_read, unread, hasher, has_ended: false }
    }
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = if self.has_ended { 0 } else { self.stream.read(buffer)? };
        (self.on_read)(length as u64);
        self.unread = self.unread.and_then(|unread| unread.checked_sub(length as u64));
        self.hasher.iter_mut().for_each(|hasher| hasher.update(&buffer[..length]));
        if self.unread == Some(0) {
            _ = self.hasher.take().map(|hasher| self.origin.checksum.set(hasher.finalize()));
            // A read that falls short just where the file should end spares a system call to confirm it.
            self.has_ended |= length < buffer.len();
        }
        Ok(length)
    }
}
