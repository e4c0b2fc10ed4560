//! ChessBase's archive: a directory, and then each member as a run of packed blocks.

use std::io::{self, Cursor, Read};

use cbvault_format::archive::{huffman, lz};

use super::names;
use crate::record::Fault;

const HEAD_BYTES: usize = 8;
const ENTRY_BYTES: usize = 173;
const NAME_BYTES: usize = 128;
/// What each block of a member but the last unpacks to.
const BLOCK_BYTES: usize = 61_440;

pub struct Member {
    pub name: String,
    /// Of its blocks.
    pub offset: u64,
    pub packed_bytes: u64,
}

pub fn is_cbv(head: &[u8]) -> bool {
    matches!(head, [8, 0, _, _, 173, 0, 3, 0, ..])
}

/// The members in the order in which they lie, and how many bytes were taken to learn of them.
pub fn directory(stream: &mut impl Read) -> Result<(Vec<Member>, u64), Fault> {
    let cut = |_| Fault::unreadable("the archive is cut short in its directory");
    let (mut head, mut entry, mut likely) = ([0; HEAD_BYTES], [0; ENTRY_BYTES], None);
    stream.read_exact(&mut head).map_err(cut)?;
    let mut members = Vec::new();
    for _ in 0..u16::from_le_bytes([head[2], head[3]]) {
        stream.read_exact(&mut entry).map_err(cut)?;
        let name = entry[..NAME_BYTES].split(|&byte| byte == 0).next().unwrap_or_default();
        let numbers = entry[NAME_BYTES..].as_chunks().0;
        let [offset, packed_bytes] = [0, 1].map(|at| u32::from_le_bytes(numbers[at]).into());
        members.push(Member { name: names::decoded(name, &mut likely), offset, packed_bytes });
    }
    members.sort_by_key(|member| member.offset);
    let taken = (HEAD_BYTES + ENTRY_BYTES * members.len()) as u64;
    Ok((members, taken))
}

/// Reading can go on after this error. Zeros then stand for the block that was lost.
#[derive(Debug, thiserror::Error)]
#[error("a block of the archive is damaged")]
struct LostBlock;

pub fn is_lost_block(error: &io::Error) -> bool {
    error.get_ref().is_some_and(|cause| cause.is::<LostBlock>())
}

/// Unpacks a member.
pub struct Blocks<R> {
    stream: R,
    block: Cursor<Vec<u8>>,
    table: Box<huffman::Table>,
}

impl<R: Read> Blocks<R> {
    pub fn new(stream: R) -> Self {
        Self { stream, block: Cursor::default(), table: Box::default() }
    }

    /// False at the end.
    fn advance(&mut self) -> io::Result<bool> {
        let mut take = |length: usize| {
            let mut bytes = Vec::with_capacity(length);
            self.stream.by_ref().take(length as u64).read_to_end(&mut bytes).map(|_| bytes)
        };
        let cut = || io::Error::other("the archive is cut short");
        let [length, checksum] = match take(4)?[..] {
            [] => return Ok(false),
            [a, b, c, d] => [[a, b], [c, d]].map(u16::from_le_bytes),
            _ => return Err(cut()),
        };
        let payload = take(length.into())?;
        if payload.len() < length.into() {
            return Err(cut());
        }
        let words = payload.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
        let is_sound = words.fold(0, u16::wrapping_add) == checksum;
        let unpacked = is_sound.then(|| self.unpacked(&payload)).flatten();
        let is_lost = unpacked.is_none();
        self.block = Cursor::new(unpacked.unwrap_or_else(|| vec![0; BLOCK_BYTES]));
        if is_lost { Err(io::Error::other(LostBlock)) } else { Ok(true) }
    }

    fn unpacked(&mut self, payload: &[u8]) -> Option<Vec<u8>> {
        let (packing, body) = payload.split_first().filter(|(packing, _)| **packing < 4)?;
        let mut bytes = Vec::new();
        match packing & 2 {
            0 => bytes.extend_from_slice(body),
            _ => huffman::decode("", body, &mut bytes, &mut self.table, 0).ok()?,
        }
        if packing & 1 != 0 {
            lz::decode("", &std::mem::take(&mut bytes), &mut bytes, 0).ok()?;
        }
        Some(bytes).filter(|bytes| bytes.len() <= u16::MAX.into())
    }
}

impl<R: Read> Read for Blocks<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.block.read(buffer)?;
            if length > 0 || buffer.is_empty() || !self.advance()? {
                return Ok(length);
            }
        }
    }
}
