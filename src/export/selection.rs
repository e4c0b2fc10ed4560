//! Some rows of an index, as a sweep of their files will meet them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::library::{Index, Part, Row};
use crate::source::{Origin, Source};

pub struct Selection {
    /// Only the files that hold a selected record are read.
    origins: Vec<Arc<Origin>>,
    /// Each record's place in the output, by its stream and its number there.
    places: HashMap<Arc<Source>, HashMap<usize, usize>>,
    /// The streams of which the index could not read all, and which may hide records that match.
    pub(super) faulty: Vec<Arc<Source>>,
    is_reordered: bool,
}

impl Selection {
    pub fn new<'a>(index: &Index, rows: impl Iterator<Item = Row<'a>>) -> Self {
        let (mut places, mut origins) = (HashMap::<_, HashMap<_, _>>::new(), HashSet::new());
        let (mut last, mut is_reordered) = (None, false);
        for (place, row) in rows.enumerate() {
            places.entry(row.source().clone()).or_default().insert(row.ordinal(), place);
            origins.insert(Arc::as_ptr(&row.source().origin));
            is_reordered |= last.replace(row.id()) > Some(row.id());
        }
        let origins = index
            .origins()
            .filter(|origin| origins.contains(&Arc::as_ptr(origin)))
            .cloned()
            .collect();
        let faulty = index.problems().iter().map(|problem| problem.source.clone()).collect();
        Self { origins, places, faulty, is_reordered }
    }

    /// Whether the order differs from that of the files.
    pub fn is_reordered(&self) -> bool {
        self.is_reordered
    }

    pub fn parts(&self) -> Vec<Part> {
        self.origins
            .iter()
            .map(|origin| Part::whole(origin.clone(), origin.verify().err()))
            .collect()
    }

    pub fn place_of(&self, source: &Source, ordinal: usize) -> Option<usize> {
        self.places.get(source)?.get(&ordinal).copied()
    }
}
