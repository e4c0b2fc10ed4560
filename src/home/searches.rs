//! The library's earlier searches: a file with one on each line, the newest first.
//!
//! The browser works as well without the file, so no failure is reported.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;

use crate::source::{AtomicFile, locked};

const MOST_SEARCHES: usize = 100;

#[derive(Default)]
pub struct Searches {
    pub path: Option<PathBuf>,
    unsaved: Mutex<Vec<String>>,
}

impl Searches {
    pub fn at(path: PathBuf) -> Self {
        Self { path: Some(path), ..Self::default() }
    }

    pub fn load(&self) -> Vec<String> {
        let text = self.path.as_ref().and_then(|path| std::fs::read_to_string(path).ok());
        text.unwrap_or_default().lines().map(str::to_owned).collect()
    }

    /// Puts the query first in `all`, which the next save then writes.
    pub fn note(&self, all: &mut Vec<String>, query: &str) {
        if !query.is_empty() && all.first().is_none_or(|newest| newest != query) {
            all.retain(|old| old != query);
            all.insert(0, query.to_owned());
            all.truncate(MOST_SEARCHES);
            locked(&self.unsaved).clone_from(all);
        }
    }

    pub(super) fn save(&self) {
        let queries = std::mem::take(&mut *locked(&self.unsaved));
        let _ = self.path.as_ref().filter(|_| !queries.is_empty()).map(|path| {
            let mut file = AtomicFile::create(path, true)?;
            queries.iter().try_for_each(|query| writeln!(file, "{query}"))?;
            file.commit()
        });
    }
}
