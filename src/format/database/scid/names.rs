//! Scid's four lists of names: players, events, sites and rounds.

use std::ops::Range;

use crate::format::bytes::{Bytes, big_endian};
use crate::record::Fault;

/// The list that each of a row's names is in.
const LISTS: [usize; 5] = [0, 0, 1, 2, 3];
/// A name may be as short as a byte, or repeat 255 bytes of the one before it.
const MAX_NAMES: usize = 8_000_000;
const MAX_TEXT_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct Names {
    text: Vec<u8>,
    /// By id.
    lists: [Vec<Range<u32>>; 4],
}

impl Names {
    /// What comes before a fault is kept.
    pub fn read_4(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        let mut bytes = Bytes::new(bytes);
        let head = bytes.array::<36>("the head")?;
        let number = |at: usize| big_endian(&head[at..at + 3]) as usize;
        let width = |most: usize, least: usize| least.max(1 + most.max(1).ilog(256) as usize);
        for list in 0..4 {
            let (count, most_frequent) = (number(12 + 3 * list), number(24 + 3 * list));
            if !head.starts_with(b"Scid.sn\0") || count > bytes.rest().len().max(1 << 20) {
                return Err(bytes.cut_short("the names"));
            }
            self.check_limits(count)?;
            self.lists[list] = vec![0..0; count];
            let mut last = 0..0;
            for place in 0..count {
                let id = big_endian(bytes.take(width(count, 2), "a name")?.rest());
                bytes.take(width(most_frequent, 1), "a name")?;
                let length = usize::from(bytes.u8("a name")?);
                let shared = if place == 0 { 0 } else { usize::from(bytes.u8("a name")?) };
                let own = length.checked_sub(shared).filter(|_| shared <= last.len());
                let own = bytes.take(own.unwrap_or(usize::MAX), "a name")?.rest();
                let start = self.text.len();
                self.text.extend_from_within(last.start..last.start + shared);
                self.text.extend_from_slice(own);
                last = start..self.text.len();
                self.check_limits(0)?;
                let slot = self.lists[list].get_mut(id as usize);
                *slot.ok_or_else(|| bytes.cut_short("a name"))? =
                    last.start as u32..last.end as u32;
            }
        }
        Ok(())
    }

    pub fn read_5(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        let mut bytes = Bytes::new(bytes);
        while !bytes.rest().is_empty() {
            // Seven bits a byte, the lowest first.
            let mut number = 0;
            for shift in [0, 7, 14, 21] {
                let byte = bytes.u8("a name")?;
                number |= usize::from(byte & 127) << shift;
                if byte < 128 {
                    break;
                }
            }
            let (start, name) = (self.text.len() as u32, bytes.take(number / 8, "a name")?.rest());
            self.check_limits(1)?;
            if let Some(list) = self.lists.get_mut(number % 8) {
                self.text.extend_from_slice(name);
                list.push(start..self.text.len() as u32);
            }
        }
        Ok(())
    }

    fn check_limits(&self, more: usize) -> Result<(), Fault> {
        let count = self.lists.iter().map(Vec::len).sum::<usize>() + more;
        if count > MAX_NAMES || self.text.len() > MAX_TEXT_BYTES {
            return Err(Fault::over("8,000,000 names or 256 MiB of them in a database"));
        }
        Ok(())
    }

    pub fn all(&self) -> impl Iterator<Item = &[u8]> {
        self.lists.iter().flatten().map(|it| &self.text[it.start as usize..it.end as usize])
    }

    /// A row's ids, of which any that names nothing becomes the one after the last.
    #[inline(always)]
    pub fn numbers(&self, ids: [u32; 5]) -> [u32; 5] {
        std::array::from_fn(|place| ids[place].min(self.lists[LISTS[place]].len() as u32))
    }

    /// If all the names are missing, that has been said once and for all.
    pub fn are_known(&self, ids: [u32; 5]) -> bool {
        let is_known = |(id, list): (u32, usize)| (id as usize) < self.lists[list].len();
        self.lists[0].is_empty() || ids.into_iter().zip(LISTS).all(is_known)
    }

    /// `place` is among a row's names.
    pub fn get(&self, place: usize, id: u32) -> &[u8] {
        let range = self.lists[LISTS[place]].get(id as usize).cloned().unwrap_or_default();
        &self.text[range.start as usize..range.end as usize]
    }
}
