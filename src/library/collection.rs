//! The paths that the user named, how to read them, and how far the reading has come.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::moves::Moves;
use super::{Cache, Index, Problem, Request, update_index};
use crate::format::Overrides;
use crate::home;
use crate::source::{FileId, Files, Label, Root, Source};

pub type Admits = Arc<dyn Fn(&Source) -> bool + Send + Sync>;

#[derive(Clone, Default)]
pub struct Collection {
    pub roots: Vec<Root>,
    pub overrides: Overrides,
    /// A file or a folder that is being written, and so is not read.
    pub left_out: Option<FileId>,
    /// A sweep passes over the other streams in silence, and over their faults.
    pub only: Option<Admits>,
    bytes_read: Arc<AtomicU64>,
}

/// Whether standard input and downloads will be needed again, and so must be kept on disk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passes {
    One,
    Many,
}

impl Collection {
    pub fn new(paths: &[PathBuf], overrides: Overrides, passes: Passes) -> Self {
        let roots = paths.iter().map(|path| Root::new(path, passes == Passes::Many));
        Self::of(roots.collect(), overrides)
    }

    pub fn of_samples(overrides: Overrides, passes: Passes) -> Self {
        Self::of(vec![Root::samples(passes == Passes::Many)], overrides)
    }

    pub fn of(roots: Vec<Root>, overrides: Overrides) -> Self {
        Self { roots, overrides, ..Self::default() }
    }

    /// Where its index is kept, if it can be. That is not worth doing for a few small files,
    /// and nothing of a club's belongs in its host's own cache.
    pub fn cache(&self, is_insisted_on: bool) -> Option<Cache> {
        self.roots.iter().all(|root| root.label.is_none()).then_some(())?;
        Cache::of(self, &home::cache_folder().filter(|_| is_insisted_on || self.is_large())?)
    }

    pub(super) fn is_large(&self) -> bool {
        let mut found = self.roots.iter().flat_map(|root| root.path.metadata());
        found.any(|found| found.is_dir() || found.len() >= 1 << 17)
    }

    /// Shows `name` in place of where the collection lies: `library/2019/a.sgf`.
    pub fn labelled(mut self, name: &str) -> Self {
        let is_alone = self.roots.len() == 1;
        for root in &mut self.roots {
            let is_folder = root.is_feed() || root.path.is_dir();
            let above = root.path.parent().filter(|_| !(is_alone && is_folder));
            let (name, hides) = (name.to_owned(), above.unwrap_or(&root.path).to_owned());
            root.label = Some(Arc::new(Label { name, hides }));
        }
        self
    }

    /// The index as of now, by way of the cache. One that cannot be saved is only slower.
    pub fn current_index(&self) -> Index {
        let cache = self.cache(false);
        let old = cache.as_ref().and_then(Cache::load).unwrap_or_default();
        let new = update_index(self, &old, |_| ControlFlow::Continue(()));
        if let Some((cache, index)) = cache.zip(new.as_ref()) {
            _ = cache.save(index);
        }
        new.unwrap_or(old)
    }

    /// How many records a request finds, and the files that could not be read, if it asks only for a
    /// position and both caches are up to date. Unlike a listing, this need not load the headers.
    pub fn count_reaching(&self, request: &Request) -> Option<(usize, Vec<Problem>)> {
        let sought = request.lone_position()?;
        let cache = self.cache(false)?;
        let files = cache.load_files()?;
        let moves = Moves::cached(&cache).filter(|moves| moves.are_of(&files, &self.roots))?;
        self.is_as_in(&files).then_some(())?;
        let hits = sought.hits(&moves, &vec![true; files.len()], request.lines)?;
        (!moves.is_damaged())
            .then(|| (hits.iter().filter(|&&is_hit| is_hit).count(), files.problems().to_vec()))
    }

    /// Gives the index its moves if the cache has them all, and reads none.
    pub fn lend_cached_moves(&self, index: &mut Index) {
        let cached = self.cache(true).as_ref().and_then(Moves::cached);
        if let Some(moves) = cached.filter(|moves| moves.are_of(index, &self.roots)) {
            index.give_moves(moves);
        }
    }

    pub(super) fn is_as_in(&self, index: &Index) -> bool {
        index.is_current(self.walk().map(|(origin, _)| origin))
    }

    pub fn walk(&self) -> Files<'_> {
        Files::new(&self.roots, self.left_out.as_ref())
    }

    /// The bytes that a sweep will read, unless some are still to arrive. It walks every folder.
    pub fn size(&self) -> Option<u64> {
        self.walk()
            .filter(|(_, fault)| fault.is_none())
            .map(|(origin, _)| Some(origin.stamp?.size))
            .sum()
    }

    /// How many of them the current sweep has read.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Ordering::Relaxed)
    }

    pub(super) fn count_read(&self, bytes: u64) {
        self.bytes_read.fetch_add(bytes, Ordering::Relaxed);
    }

    pub(super) fn start_counting(&self) {
        self.bytes_read.store(0, Ordering::Relaxed);
    }
}
