//! The first strings of each table, in which workers look up their own texts.
//!
//! Most of what a worker reads has been seen before. Handing the index a number for it, and not the
//! text, leaves far less memory to go from one core to another.

use std::sync::{PoisonError, RwLock};

use super::Strings;
use super::key::Key;

/// The common strings come early, and so lie together.
const MOST_KEYS: usize = 1 << 16;
const PLACES: usize = 4;

#[derive(Default)]
pub struct Common(RwLock<Keys>);

#[derive(Default)]
struct Keys {
    by_number: Vec<Key>,
    /// Their numbers by their hashes, or 0. Each has a few places, in a row.
    by_hash: Vec<u16>,
}

impl Common {
    /// The number of each key's string. `unknown` gives one for each that is not here.
    ///
    /// A large table is seldom in the processor's cache, so every step is taken for all the keys
    /// before the next, and their waits for memory overlap.
    pub fn numbers(&self, keys: &[Key], mut unknown: impl FnMut(&Key) -> u32) -> Vec<u32> {
        let Keys { by_number, by_hash } = &*self.0.read().unwrap_or_else(PoisonError::into_inner);
        let Some(mask) = by_hash.len().checked_sub(1) else {
            return keys.iter().map(unknown).collect();
        };
        let mut ids = Vec::from_iter(keys.iter().map(|key| u32::from(by_hash[key.hash() & mask])));
        let is_wrong = |(key, &id): (&Key, &u32)| by_number[id as usize] != *key;
        let wrong = Vec::from_iter(keys.iter().zip(&ids).map(is_wrong));
        for (at, key) in keys.iter().enumerate().filter(|it| wrong[it.0]) {
            let mut others =
                places(key, by_hash.len()).map(|place| by_hash[place].into()).chain([0]);
            ids[at] = others
                .find(|&id: &u32| by_number[id as usize] == *key)
                .unwrap_or_else(|| unknown(key));
        }
        ids
    }

    /// Takes in the table's strings from this one on.
    pub fn add(&self, strings: &Strings, first: usize) {
        let wanted = strings.len().min(MOST_KEYS);
        if first >= wanted {
            return;
        }
        let Keys { by_number, by_hash } =
            &mut *self.0.write().unwrap_or_else(PoisonError::into_inner);
        let mut first = by_number.len();
        let key = |id| Key::of(strings.bytes(id), strings.bytes(id).len()).unwrap_or_default();
        by_number.extend((first..wanted).map(key));
        if by_hash.len() < 3 * wanted {
            (*by_hash, first) = (vec![0; (4 * wanted).next_power_of_two()], 0);
        }
        for id in (first..wanted).filter(|&id| by_number[id] != Key::default()) {
            if let Some(free) = places(&by_number[id], by_hash.len()).find(|&it| by_hash[it] == 0) {
                by_hash[free] = id as u16;
            }
        }
    }
}

fn places(key: &Key, table: usize) -> impl Iterator<Item = usize> + use<> {
    (key.hash()..).take(PLACES).map(move |place| place & (table - 1))
}

#[cfg(test)]
mod tests {
    use super::super::strings::Interner;
    use super::*;

    #[test]
    fn a_key_gets_the_number_of_its_text_once_that_is_added() {
        let (common, mut interner, mut strings) = <(Common, Interner, Strings)>::default();
        let mut found = 0;
        for number in 0..9000usize {
            let name = (number * number % 701).to_string().repeat(number % 11);
            let key = Key::of((name.clone() + &"?".repeat(number % 40)).as_bytes(), name.len());
            let (before, id) = (strings.len(), interner.intern(&mut strings, &name) as u32);
            let known = common.numbers(&[key.unwrap()], |_| u32::MAX)[0];
            assert!([id, u32::MAX].contains(&known));
            found += usize::from(known == id);
            common.add(&strings, before);
        }
        assert!(found > (9000 - strings.len()) * 99 / 100);
    }
}
