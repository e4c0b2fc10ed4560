//! Reads a binary record whose stated lengths cannot be trusted.

use crate::record::Fault;

/// A place in some bytes. Integers are little-endian, and a fault names the byte.
#[derive(Clone, Copy)]
pub struct Bytes<'a> {
    rest: &'a [u8],
    offset: usize,
}

impl<'a> Bytes<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, offset: 0 }
    }

    pub fn offset(self) -> usize {
        self.offset
    }

    pub fn rest(self) -> &'a [u8] {
        self.rest
    }

    /// The place this many bytes on, or the end.
    pub fn after(mut self, length: usize) -> Self {
        self.take_up_to(length);
        self
    }

    #[inline]
    pub fn take_up_to(&mut self, length: usize) -> Self {
        let (taken, rest) = self.rest.split_at(length.min(self.rest.len()));
        let taken = Self { rest: taken, ..*self };
        *self = Self { rest, offset: self.offset + taken.rest.len() };
        taken
    }

    /// `what` names the part for the fault, as in "a move".
    #[inline]
    pub fn take(&mut self, length: usize, what: &str) -> Result<Self, Fault> {
        if length > self.rest.len() {
            return Err(self.cut_short(what));
        }
        Ok(self.take_up_to(length))
    }

    #[inline]
    pub fn array<const N: usize>(&mut self, what: &str) -> Result<[u8; N], Fault> {
        let array = *self.rest.first_chunk().ok_or_else(|| self.cut_short(what))?;
        self.take_up_to(N);
        Ok(array)
    }

    #[inline]
    pub fn u8(&mut self, what: &str) -> Result<u8, Fault> {
        self.array(what).map(u8::from_le_bytes)
    }

    pub fn u16(&mut self, what: &str) -> Result<u16, Fault> {
        self.array(what).map(u16::from_le_bytes)
    }

    pub fn u32(&mut self, what: &str) -> Result<usize, Fault> {
        self.array(what).map(|bytes| u32::from_le_bytes(bytes) as usize)
    }

    /// Bytes that follow their own length, given in four bytes.
    pub fn counted(&mut self, what: &str) -> Result<Self, Fault> {
        let length = self.u32(what)?;
        self.take(length, what)
    }

    /// What stands before the first NUL character, in text of `width` bytes a unit.
    pub fn before_nul(mut self, width: usize) -> Self {
        let units = self.rest.chunks(width).take_while(|unit| unit.iter().any(|&byte| byte != 0));
        self.take_up_to(units.count() * width)
    }

    /// What stands before the next NUL, which is passed too.
    pub fn until_nul(&mut self, what: &str) -> Result<&'a [u8], Fault> {
        let length = memchr::memchr(0, self.rest).ok_or_else(|| self.cut_short(what))?;
        Ok(&self.take_up_to(length + 1).rest[..length])
    }

    #[cold]
    pub fn cut_short(self, what: &str) -> Fault {
        Fault::unreadable(format!("the record is cut short in {what}")).at(self.offset)
    }
}

/// Of up to four bytes.
#[inline(always)]
pub fn big_endian(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |value, &byte| value << 8 | u32::from(byte))
}

#[inline(always)]
pub fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lying_length_is_a_fault_at_its_place() {
        let mut bytes = Bytes::new(b"\x01\0\0\0a\xff\xff\xff\xffb");
        assert_eq!(bytes.counted("a name").unwrap().rest(), b"a");
        let fault = bytes.counted("a name").err().unwrap();
        assert_eq!((&*fault.message, fault.offset), ("the record is cut short in a name", Some(9)));
    }
}
