//! Some rows of an index, as a sweep of their files will meet them.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::library::{Collection, Found, Index, Part, Row, sweep_parts};
use crate::record::AnyRecord;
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

    /// Reads the records on all cores, where `prepare` is given each with its place, and gives the
    /// results to `take` in the order of the files. A fault comes with the name of its file.
    pub fn read<T: Send, Stop>(
        &self,
        collection: &Collection,
        prepare: impl Fn(usize, AnyRecord) -> T + Sync,
        mut take: impl FnMut(Result<T, String>) -> ControlFlow<Stop>,
    ) -> ControlFlow<Stop> {
        let visit = |batch: &mut Vec<_>, source: &Arc<Source>, found: Found| {
            let read = match found {
                Found::Fault(fault) => Some(Err(fault)),
                Found::Record(ordinal, raw) => {
                    self.place_of(source, ordinal).map(|place| Ok(prepare(place, raw.read()?)))
                }
            };
            batch.extend(read.map(|read| read.map_err(|fault| fault.report(source.name()))));
        };
        let parts = self.parts();
        sweep_parts(
            collection,
            || parts.into_iter(),
            visit,
            |batch| batch.into_iter().try_for_each(&mut take),
        )
    }

    pub fn place_of(&self, source: &Source, ordinal: usize) -> Option<usize> {
        self.places.get(source)?.get(&ordinal).copied()
    }
}
