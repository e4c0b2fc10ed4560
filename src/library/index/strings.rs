//! Tables of distinct strings. A million games have some fifty thousand, so a search matches
//! these once and then only compares their numbers.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::key::Key;

const MOST_KEYS: usize = 1 << 16;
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
    /// The first strings as keys, by their numbers. The common ones come early, and so lie together.
    keys: Vec<Key>,
    /// Their numbers by their hashes, or 0. Each has a few places, in a row.
    by_hash: Vec<u32>,
}

impl Interner {
    /// The number of each key's text, which is among the `long` ones if it has a number there.
    ///
    /// A large table is seldom in the processor's cache, so every step is taken for all the keys
    /// before the next, and their waits for memory overlap.
    pub fn intern_keys(&mut self, strings: &mut Strings, keys: &[Key], long: &Strings) -> Vec<u32> {
        self.make_room(strings);
        let (by_hash, mask) = (&self.by_hash, self.by_hash.len() - 1);
        let mut ids = Vec::from_iter(keys.iter().map(|key| by_hash[key.hash() & mask]));
        let is_wrong = |(key, &id): (&Key, &u32)| self.keys[id as usize] != *key;
        let wrong = Vec::from_iter(keys.iter().zip(&ids).map(is_wrong));
        for at in (0..keys.len()).filter(|&at| wrong[at]) {
            ids[at] = match keys[at].number() {
                Some(number) => self.intern(strings, long.get(number)) as u32,
                None => self.intern_key(strings, &keys[at]),
            };
        }
        ids
    }

    /// Takes in the strings that have come since the last time.
    fn make_room(&mut self, strings: &Strings) {
        let (mut first, wanted) = (self.keys.len(), strings.len().min(MOST_KEYS));
        let key = |id| Key::of(strings.bytes(id), strings.bytes(id).len()).unwrap_or_default();
        self.keys.extend((first..wanted).map(key));
        if self.by_hash.len() < 3 * wanted {
            (self.by_hash, first) = (vec![0; (4 * wanted).next_power_of_two()], 0);
        }
        for id in (first..wanted).filter(|&id| self.keys[id] != Key::default()) {
            let mut places = places(&self.keys[id], self.by_hash.len());
            if let Some(free) = places.find(|&place| self.by_hash[place] == 0) {
                self.by_hash[free] = id as u32;
            }
        }
    }

    fn intern_key(&mut self, strings: &mut Strings, key: &Key) -> u32 {
        let mut ids = places(key, self.by_hash.len()).map(|place| self.by_hash[place]);
        let known = ids.find(|&id| self.keys[id as usize] == *key);
        known.unwrap_or_else(|| self.intern(strings, &String::from_utf8_lossy(key.text())) as u32)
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

fn places(key: &Key, table: usize) -> impl Iterator<Item = usize> + use<> {
    (key.hash()..).take(PLACES).map(move |place| place & (table - 1))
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
            let id = by_key.1.intern_keys(&mut by_key.0, &[key.unwrap()], &Strings::default())[0];
            assert_eq!(id as usize, by_text.1.intern(&mut by_text.0, &name));
        }
    }
}
