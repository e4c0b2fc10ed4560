//! `kifu index`

use std::ops::ControlFlow;
use std::path::PathBuf;

use super::{Common, Failure, Output};
use crate::library::{Cache, Passes, index_with_moves, read_moves, update_index};
use crate::record::Fault;
use crate::text::count;

#[derive(clap::Args)]
pub struct Index {
    /// Folders, files or archives [default: this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Index the moves too, for searching positions and comments
    #[arg(long)]
    moves: bool,
    /// Read every file again
    #[arg(long)]
    rebuild: bool,
}

impl Index {
    pub fn run(self, common: &Common, output: &mut Output) -> Result<(), Failure> {
        let collection = common.collection(&self.paths, Passes::One);
        let cache = collection.cache(true);
        let old =
            cache.as_ref().filter(|_| !self.rebuild).and_then(Cache::load).unwrap_or_default();
        cache.iter().filter(|_| self.rebuild).for_each(Cache::forget_moves);
        output.start_progress(&collection, "Indexing");
        let new = match cache.as_ref().filter(|_| self.moves && old.origins().len() == 0) {
            Some(cache) => index_with_moves(&collection, cache),
            None => update_index(&collection, &old, |_| ControlFlow::Continue(())),
        };
        output.end_progress();
        let is_new = new.is_some();
        let mut index = new.unwrap_or(old);
        index.problems().iter().for_each(|problem| output.problem(problem));
        let cache = cache.ok_or_else(|| {
            Failure::Failed("an index can be kept only of files on disk".to_owned())
        })?;
        match is_new {
            true => cache.save(&index).map_err(|error| {
                Failure::Failed(Fault::from(error).report(cache.path().display()))
            })?,
            false => cache.prune(),
        }
        let mut has_read_moves = false;
        if self.moves {
            output.start_progress(&collection, "Reading moves");
            let read = read_moves(&collection, &mut index, Some(&cache), |_| {
                has_read_moves = true;
                ControlFlow::Continue(())
            });
            output.end_progress();
            read.map_err(|error| Failure::Failed(error.to_string()))?;
        }
        let state = if is_new || has_read_moves { "Indexed" } else { "Up to date:" };
        Ok(output.line(&format!(
            "{state} {} in {}.",
            count(index.len(), "record"),
            count(index.origins().len(), "file")
        ))?)
    }
}
