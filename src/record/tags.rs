//! Named lists of strings, in the order of the file.

use compact_str::CompactString;
use hashbrown::DefaultHashBuilder;
use indexmap::IndexMap;
use smallvec::SmallVec;

/// Nearly every name is short and has one value, and then only that value is allocated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(IndexMap<CompactString, SmallVec<[String; 1]>, DefaultHashBuilder>);

impl serde::Serialize for Tags {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl Tags {
    pub fn with_capacity(names: usize) -> Self {
        Self(IndexMap::with_capacity_and_hasher(names, DefaultHashBuilder::default()))
    }

    /// Adds a value. A repeated name keeps all its values.
    pub fn push(&mut self, name: &str, value: impl Into<String>) {
        self.0.entry(name.into()).or_default().push(value.into());
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.0.retain(|name, _| keep(name));
    }

    /// A name that is left with no value goes too.
    pub fn retain_values(&mut self, name: &str, keep: impl Fn(&str) -> bool) {
        self.0.get_mut(name).into_iter().for_each(|values| values.retain(|value| keep(value)));
        self.0.retain(|_, values| !values.is_empty());
    }

    pub fn all(&self, name: &str) -> &[String] {
        self.0.get(name).map_or(&[], SmallVec::as_slice)
    }

    pub fn first(&self, name: &str) -> Option<&str> {
        self.all(name).first().map(String::as_str)
    }

    pub fn first_in_any_case(&self, name: &str) -> Option<&str> {
        Some(self.iter().find(|tag| tag.0.eq_ignore_ascii_case(name))?.1.first()?)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[String])> {
        self.0.iter().map(|(name, values)| (name.as_str(), values.as_slice()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
