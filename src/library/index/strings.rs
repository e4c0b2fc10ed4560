//! Tables of distinct strings. A million games have some fifty thousand, so a search matches
//! these once and then only compares their numbers.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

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
}

impl Interner {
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
}
