//! Which of the rows in view have a star.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use crate::home::Stars;
use crate::library::{Index, Listing, Row, starred_rows};
use crate::source::Source;
use crate::ui::jobs::{Jobs, Latest};

/// Records by their streams and numbers, which a rescan of other files leaves as they are.
type Records = HashSet<(Arc<Source>, usize)>;

#[derive(Default)]
pub struct Starred {
    pub stars: Stars,
    finding: Latest<(Arc<Index>, Vec<u32>, Stars), Records>,
    found: Records,
}

impl Starred {
    pub fn catch_up(&mut self, stars: &Stars) {
        self.stars.clone_from(stars);
        if let Some((_, found)) = self.finding.take() {
            self.found = found;
        }
    }

    pub fn ask(&mut self, listing: &Listing, places: Range<usize>, jobs: &Jobs) {
        let rows = places.map_while(|place| Some(listing.get(place)?.id() as u32));
        let question = (listing.index.clone(), rows.collect(), self.stars.clone());
        let question = (!self.stars.is_empty()).then_some(question);
        self.finding.ask(question, jobs, |(index, rows, stars), task| {
            let rows = starred_rows(&index, rows.into_iter(), &stars, &|_| task.flow());
            let found = rows.into_iter().map(|row| (row.source().clone(), row.ordinal()));
            task.flow().is_continue().then(|| found.collect())
        });
    }

    pub fn contains(&self, row: Row) -> bool {
        self.found.contains(&(row.source().clone(), row.ordinal()))
    }
}
