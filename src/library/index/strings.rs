//! Tables of distinct strings. A million games have some fifty thousand, so a search matches
//! these once and then only compares their numbers.

use std::hash::BuildHasher;
use std::hint::black_box;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::key::Key;

/// The most keys whose numbers are remembered.
const MOST_RECENT: usize = 1 << 17;
const SMALL_TABLE: usize = 2048;
const PLACES: usize = 4;

/// Strings by number, stored end to end. Number 0 is the empty string.
#[derive(Clone, Debug)]
pub struct Strings {
    text: String,
    ends: Vec<usize>,
}

impl Default for Strings {
    fn default() -> Self {
        Self { text: String::new(), ends: vec![0] }
    }
}

impl Strings {
    /// Cuts the text into strings, none of them empty.
    pub fn from_lengths(text: String, lengths: &super::Column) -> Option<Self> {
        let mut ends = vec![0usize];
        for id in 0..lengths.len() {
            let end = ends[id].checked_add(lengths.get(id) as usize)?;
            ends.push(Some(end).filter(|&end| end > ends[id] && text.is_char_boundary(end))?);
        }
        Some(Self { text, ends })
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// As [`Self::get`], without checking that they are whole characters.
    #[inline]
    pub fn bytes(&self, id: usize) -> &[u8] {
        match self.ends.get(id.wrapping_sub(1)..=id) {
            Some(&[start, end]) => &self.text.as_bytes()[start..end],
            _ => &[],
        }
    }

    #[inline]
    pub fn get(&self, id: usize) -> &str {
        let text = || self.text.get(*self.ends.get(id.checked_sub(1)?)?..*self.ends.get(id)?);
        text().unwrap_or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|id| self.get(id))
    }

    #[inline]
    pub fn push(&mut self, text: &str) -> usize {
        self.text.push_str(text);
        self.ends.push(self.text.len());
        self.ends.len() - 1
    }
}

/// Finds the numbers of the strings in one table while it grows.
#[derive(Default)]
pub struct Interner {
    ids: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// Most keys are found here by one look at memory. Each has a few places, in a row.
    recent: Vec<(Key, u32)>,
}

impl Interner {
    /// A large table is seldom in the processor's cache. This fetches the keys' places all at
    /// once, so that the waits for memory overlap.
    pub fn expect<'a>(&self, keys: impl Iterator<Item = &'a Key>) {
        if self.recent.len() > SMALL_TABLE {
            black_box(
                keys.map(|key| self.recent[self.place(key, 0)].1).fold(0, |all, id| all ^ id),
            );
        }
    }

    #[inline(always)]
    fn place(&self, key: &Key, attempt: usize) -> usize {
        (key.hash() + attempt) & self.recent.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub fn intern_key(&mut self, strings: &mut Strings, key: &Key) -> u32 {
        match self.recent.get(self.place(key, 0)) {
            Some((known, id)) if known == key => *id,
            _ => self.intern_rarer_key(strings, key),
        }
    }

    #[inline(never)]
    fn intern_rarer_key(&mut self, strings: &mut Strings, key: &Key) -> u32 {
        if self.recent.len() < MOST_RECENT.min(3 * strings.len()) {
            self.recent = vec![Default::default(); (4 * self.recent.len()).max(128)];
        }
        // The empty text has the number 0, so that marks a free place.
        let places = (0..PLACES).map(|attempt| self.place(key, attempt));
        let mut open = places.filter(|&it| self.recent[it].1 == 0 || self.recent[it].0 == *key);
        let place = open.next().unwrap_or(self.place(key, 0));
        if self.recent[place].0 != *key {
            let id = self.intern(strings, &String::from_utf8_lossy(key.text()));
            self.recent[place] = (*key, id as u32);
        }
        self.recent[place].1
    }

    #[inline]
    pub fn intern(&mut self, strings: &mut Strings, text: &str) -> usize {
        if text.is_empty() {
            return 0;
        }
        let hash = self.hasher.hash_one(text.as_bytes());
        let is_it = |&id: &u32| strings.bytes(id as usize) == text.as_bytes();
        let rehash = |&id: &u32| self.hasher.hash_one(strings.bytes(id as usize));
        *self.ids.entry(hash, is_it, rehash).or_insert_with(|| strings.push(text) as u32).get()
            as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_strings_share_a_number() {
        let (mut strings, mut interner) = (Strings::default(), Interner::default());
        let ids = ["Tal", "", "吴清源", "Tal"].map(|text| interner.intern(&mut strings, text));
        assert_eq!(ids, [1, 0, 2, 1]);
        assert_eq!(Vec::from_iter(strings.iter()), ["", "Tal", "吴清源"]);
    }

    #[test]
    fn keys_get_the_numbers_of_their_texts() {
        let (mut by_key, mut by_text) = <((_, Interner), (_, Interner))>::default();
        for number in 0..9000usize {
            let name = (number * number % 701).to_string().repeat(number % 11);
            let key = Key::of((name.clone() + &"?".repeat(number % 40)).as_bytes(), name.len());
            let id = by_key.1.intern_key(&mut by_key.0, &key.unwrap());
            assert_eq!(id as usize, by_text.1.intern(&mut by_text.0, &name));
        }
    }
}
