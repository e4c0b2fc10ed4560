//! Puts rows in order.

use std::str::FromStr;

use strum::{Display, IntoStaticStr, VariantArray};

use super::Index;
use super::index::schema::Number;
use super::search::{Lexicon, zip_values};
use crate::game::Side;
use crate::record::Field;
use crate::text::Unknown;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum SortKey {
    #[default]
    Path,
    Date,
    First,
    Second,
    Event,
    Game,
    Rating,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sort {
    pub key: SortKey,
    pub descending: bool,
}

impl SortKey {
    /// The next in a cycle of all the keys.
    pub fn next(self) -> Self {
        Self::VARIANTS[(self as usize + 1) % Self::VARIANTS.len()]
    }
}

impl FromStr for Sort {
    type Err = Unknown;

    fn from_str(text: &str) -> Result<Self, Unknown> {
        let name = text.strip_prefix('-').unwrap_or(text);
        let keys = || SortKey::VARIANTS.iter().map(|&key| (key, <&str>::from(key)));
        let unknown = || Unknown::among("the keys are", keys().map(|known| known.1));
        let (key, _) = keys().find(|known| known.1 == name).ok_or_else(unknown)?;
        Ok(Self { key, descending: name != text })
    }
}

impl Sort {
    /// Takes rows in the order of their paths, which also breaks ties. Rows that lack the key
    /// come last in either direction.
    pub(super) fn apply(self, index: &Index, rows: &mut Vec<u32>) {
        let mut keys = match self.key {
            SortKey::Path if self.descending => return rows.reverse(),
            SortKey::Path => return,
            SortKey::First => alphabetical(index, rows, Field::Player(Side::First)),
            SortKey::Second => alphabetical(index, rows, Field::Player(Side::Second)),
            SortKey::Event => alphabetical(index, rows, Field::Event),
            SortKey::Date => highest(index, rows, &[Number::Date]),
            SortKey::Game => highest(index, rows, &[Number::Game]).iter().map(|n| n + 1).collect(),
            SortKey::Rating => highest(index, rows, &[Number::FirstRating, Number::SecondRating]),
        };
        // A key of 0 is unknown.
        let directed = |key: u32| if self.descending { !key } else { key.wrapping_sub(1) };
        keys.iter_mut().for_each(|key| *key = directed(*key));
        sort_by_key(rows, keys);
    }
}

impl Index {
    /// All the rows, by the names of their streams and then by their places there.
    pub(super) fn rows_by_path(&self) -> Vec<u32> {
        let order = self.derived().path_order.get_or_init(|| path_order(self));
        order.clone().unwrap_or_else(|| (0..self.len() as u32).collect())
    }
}

/// `None` if the rows are in order as they are.
fn path_order(index: &Index) -> Option<Vec<u32>> {
    let mut names = Vec::from_iter(index.sources().iter().map(|source| source.name()).zip(1..));
    if names.is_sorted_by(|a, b| a.0 < b.0) {
        return None;
    }
    names.sort();
    let mut places = vec![0; names.len() + 1];
    for (place, equal) in (0u32..).zip(names.chunk_by(|a, b| a.0 == b.0)) {
        equal.iter().for_each(|&(_, id)| places[id] = place);
    }
    let (sources, ordinals) = (index.source_of(), index.numbers(Number::Ordinal));
    let mut rows = Vec::from_iter(0..index.len() as u32);
    // The rows come in long runs that are in order, which a stable sort only has to merge.
    rows.sort_by_key(|&row| {
        (places[sources.get(row as usize) as usize], ordinals.get(row as usize))
    });
    Some(rows)
}

/// A stable sort. Each key is packed with its row's place into one number, which sorts fastest.
pub(super) fn sort_by_key(rows: &mut Vec<u32>, keys: Vec<u32>) {
    let packed = keys.into_iter().zip(0..).map(|(key, place)| u64::from(key) << 32 | place);
    let mut packed: Vec<u64> = packed.collect();
    packed.sort_unstable();
    *rows = packed.into_iter().map(|packed| rows[packed as u32 as usize]).collect();
}

/// The place of each row's text among the distinct ones, so that strings are compared only once.
fn alphabetical(index: &Index, rows: &[u32], field: Field) -> Vec<u32> {
    let mut keys = vec![0; rows.len()];
    if let Some((ids, table)) = index.text_column(field) {
        let places = Lexicon::StringTable(table).alphabetical(index);
        zip_values(ids, rows, &mut keys, |key, id| *key = places[id as usize]);
    }
    keys
}

fn highest(index: &Index, rows: &[u32], numbers: &[Number]) -> Vec<u32> {
    let mut keys = vec![0; rows.len()];
    for &number in numbers {
        zip_values(index.numbers(number), rows, &mut keys, |key, n| *key = (n as u32).max(*key));
    }
    keys
}
