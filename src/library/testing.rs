//! A collection on disk, for the tests of what is asked of its moves.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use tempfile::TempDir;

use super::{Cache, Collection, Index, Listing, Passes, Query, Request, read_moves, update_index};
use crate::format::Overrides;
use crate::source::UNWATCHED;

pub struct Folder {
    home: TempDir,
    pub collection: Collection,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let home = tempfile::tempdir().unwrap();
        let records = home.path().join("records");
        std::fs::create_dir(&records).unwrap();
        let collection = Collection::new(&[records], Overrides::default(), Passes::One);
        let folder = Self { home, collection };
        files.iter().for_each(|(name, text)| std::fs::write(folder.path(name), text).unwrap());
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.collection.roots[0].path.join(name)
    }

    pub fn cache(&self) -> Cache {
        Cache::of(&self.collection, &self.home.path().join("cache")).unwrap()
    }

    pub fn headers(&self) -> Index {
        update_index(&self.collection, &Index::default(), |_| ControlFlow::Continue(())).unwrap()
    }

    /// With its moves, by way of the cache.
    pub fn index(&self) -> Arc<Index> {
        let mut index = self.headers();
        read_moves(&self.collection, &mut index, Some(&self.cache()), UNWATCHED).unwrap();
        Arc::new(index)
    }
}

pub fn search(index: &Arc<Index>, query: &str) -> Listing {
    Listing::search(index.clone(), Request { query: Query::parse(query), ..Request::default() })
}

/// `a.pgn#1 b.sgf#3`
pub fn places(listing: &Listing) -> String {
    let places =
        listing.rows().map(|row| format!("{}#{}", row.source().file_name(), row.ordinal()));
    Vec::from_iter(places).join(" ")
}

pub fn pgn(white: &str, black: &str, date: &str, moves: &str) -> String {
    let result = moves.rsplit(' ').next().unwrap();
    format!(
        "[White \"{white}\"]\n[Black \"{black}\"]\n[Date \"{date}\"]\n[Result \"{result}\"]\n\n{moves}\n\n"
    )
}
