//! A column of texts on its way from a worker to the index.

use std::iter::repeat_n;
use std::ops::Range;

use encoding_rs::UTF_8;

use super::key::Key;
use super::strings::Interner;
use super::{Column, Common, Strings};
use crate::text::same_bytes;

const FEW_RUNS: usize = 8;
const USUAL_RUNS: usize = 1024;
/// Marks the place of a text among the keys, where others have their numbers in the index.
const UNKNOWN: u32 = 1 << 31;

/// Neighbouring rows often share a text, which is then stored, and later looked up, only once.
/// Rows have the empty text until the first run, and the text of the last run until the next.
#[derive(Default)]
pub struct Runs {
    /// The first row that has each text, and that text.
    starts: Vec<u32>,
    keys: Vec<Key>,
    /// Those texts once they have been looked up, after which only the unknown ones have keys.
    ids: Vec<u32>,
    last: Key,
    last_length: usize,
    /// The texts that are too long for a key, which has their number.
    long: Strings,
}

impl Runs {
    #[inline(always)]
    pub fn push(&mut self, row: usize, text: &str) {
        self.push_bytes(row, text.as_bytes());
    }

    /// They are UTF-8, which is checked only once for each distinct text.
    #[inline(always)]
    pub fn push_bytes(&mut self, row: usize, text: &[u8]) {
        self.push_start_of(row, text, text.len());
    }

    /// What [`Header::opening_name`](crate::record::Header::opening_name) would give.
    pub fn push_opening(&mut self, row: usize, name: &[u8], variation: &[u8]) {
        let has_it = |part: &[u8]| part[0] == variation[0] && same_bytes(part, variation);
        match name {
            [] => self.push_bytes(row, variation),
            _ if variation.is_empty() || name.windows(variation.len()).any(has_it) => {
                self.push_bytes(row, name)
            }
            _ => self.push_bytes(row, &[name, b": ", variation].concat()),
        }
    }

    /// The text is `length` of these bytes. It is quicker if there are more.
    #[inline(always)]
    pub fn push_start_of(&mut self, row: usize, bytes: &[u8], length: usize) {
        if length | self.last_length == 0 {
            return;
        }
        self.last_length = length;
        match Key::of(bytes, length) {
            Some(key) => self.push_key(row, key),
            None => self.push_long(row, &bytes[..length]),
        }
    }

    #[inline(always)]
    fn push_key(&mut self, row: usize, key: Key) {
        if key != self.last {
            self.last = key;
            if self.keys.len() == self.keys.capacity() {
                self.make_room();
            }
            self.keys.push(key);
            self.starts.push(row as u32);
        }
    }

    #[cold]
    fn make_room(&mut self) {
        let more = if self.keys.is_empty() { FEW_RUNS } else { USUAL_RUNS };
        self.keys.reserve(more);
        self.starts.reserve(more);
    }

    #[inline(never)]
    fn push_long(&mut self, row: usize, text: &[u8]) {
        if !same_bytes(self.long.bytes(self.long.len() - 1), text) {
            self.long.push(&UTF_8.decode_without_bom_handling(text).0);
        }
        self.push_key(row, Key::numbered(self.long.len() - 1));
    }

    /// Comes after the last row, and before [`Self::store`].
    pub fn look_up(&mut self, common: &Common) {
        let keys = std::mem::take(&mut self.keys);
        self.ids = common.numbers(&keys, |key| {
            self.keys.push(*key);
            UNKNOWN | (self.keys.len() - 1) as u32
        });
    }

    /// Adds some rows to `column`, as the numbers of their texts among the `strings`.
    pub fn store(
        &self,
        rows: Range<usize>,
        column: &mut Column,
        interner: &mut Interner,
        strings: &mut Strings,
    ) {
        // Mostly it is all the rows, and each step of a search would wait for another core's memory.
        let begun_by = |row| match self.starts[..] {
            [first, ..] if row == 0 => usize::from(first == 0),
            [.., last] if last as usize <= row => self.starts.len(),
            _ => self.starts.partition_point(|&start| start as usize <= row),
        };
        let (first, end) = (begun_by(rows.start), begun_by(rows.end - 1));
        let number = |&id: &u32| {
            let Some(key) = id.checked_sub(UNKNOWN).map(|at| &self.keys[at as usize]) else {
                return id;
            };
            let short = || String::from_utf8_lossy(key.text());
            interner
                .intern(strings, &key.number().map_or_else(short, |it| self.long.get(it).into()))
                as u32
        };
        let known = Vec::from_iter(self.ids[first.saturating_sub(1)..end].iter().map(number));
        let (earlier, later) = known.split_at(first.min(1));
        let mut last = earlier.first().copied().unwrap_or(0);
        if first == end {
            return column.extend(repeat_n(last.into(), rows.len()));
        }
        // Each run notes how its number differs from the last, so that no row needs a branch.
        let mut ids = vec![0; rows.len()];
        ids[0] = last;
        for (start, &id) in self.starts[first..end].iter().zip(later) {
            ids[*start as usize - rows.start] = id ^ std::mem::replace(&mut last, id);
        }
        ids.iter_mut().fold(0, |before, id| {
            *id ^= before;
            *id
        });
        column.extend(ids.iter().map(|&id| id.into()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_stretch_of_rows_is_stored_whole() {
        let (fits, long) = ("é".repeat(15) + "a", "é".repeat(16));
        let texts = ["", "1", "1", "", "", "1\0", &fits, &long, &long, "3", &long, "1"];
        let mut runs = Runs::default();
        texts.iter().enumerate().for_each(|(row, text)| runs.push(row, text));
        runs.look_up(&Common::default());
        for cut in 1..texts.len() {
            let (mut column, mut interner, mut strings) = Default::default();
            for rows in [0..cut, cut..texts.len()] {
                runs.store(rows, &mut column, &mut interner, &mut strings);
            }
            let stored = (0..column.len()).map(|row| strings.get(column.get(row) as usize));
            assert_eq!((Vec::from_iter(stored), strings.len()), (texts.into(), 6));
        }
    }
}
