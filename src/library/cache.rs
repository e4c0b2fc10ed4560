//! The index of a collection, kept between runs in a [container](super::container) under the cache
//! folder. It is disposable: whatever is wrong with it, it is simply not used.

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use super::container::{self, SectionWriter};
use super::index::store::StoredIndex;
use super::{Collection, Index};
use crate::format::Overrides;
use crate::source::{AtomicFile, Root};

const EXTENSION: &str = "index";
const MOVES_EXTENSION: &str = "moves";

/// The real paths of the roots, and where the parts of the index are.
type Directory = (Vec<OsString>, StoredIndex);

pub struct Cache {
    path: PathBuf,
    roots: Vec<Root>,
    real_roots: Vec<OsString>,
    overrides: Overrides,
}

impl Cache {
    /// `None` for standard input, a download or a missing path.
    pub fn of(collection: &Collection, folder: &Path) -> Option<Self> {
        let real_root = |root: &Root| root.real_path().map(PathBuf::into_os_string);
        let real_roots: Vec<_> = collection.roots.iter().map(real_root).collect::<Option<_>>()?;
        let overrides = collection.overrides;
        let members: Vec<_> = collection.roots.iter().map(|root| &root.wanted).collect();
        let mut key = DefaultHasher::new();
        (&real_roots, members, overrides.format.map(|format| format.id), overrides.encoding)
            .hash(&mut key);
        let path = folder.join(format!("{:016x}.{EXTENSION}", key.finish()));
        Some(Self { path, roots: collection.roots.clone(), real_roots, overrides })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn moves_path(&self) -> PathBuf {
        self.path.with_extension(MOVES_EXTENSION)
    }

    pub fn load(&self) -> Option<Index> {
        let (file, stored) = self.open()?;
        stored.load(&file, &self.roots, self.overrides)
    }

    /// The index without its columns, whose rows must not be looked at.
    pub(super) fn load_files(&self) -> Option<Index> {
        let (file, stored) = self.open()?;
        stored.load_files(&file, &self.roots, self.overrides)
    }

    fn open(&self) -> Option<(File, StoredIndex)> {
        let (file, (roots, stored)) = container::open::<Directory>(&self.path)?;
        (roots == self.real_roots).then_some((file, stored))
    }

    /// Two processes may save at once: each replaces the whole file.
    pub fn save(&self, index: &Index) -> io::Result<()> {
        let mut out = SectionWriter::new(AtomicFile::create(&self.path, true)?);
        let stored = index.store(&self.roots, &mut out)?;
        out.finish(&(&self.real_roots, stored))?.commit_cache()?;
        self.prune();
        Ok(())
    }

    pub fn forget_moves(&self) {
        _ = fs::remove_file(self.moves_path());
    }

    /// Deletes the caches of collections that are gone, and those that can no longer be read.
    pub fn prune(&self) {
        let is_gone = |root: &OsString| matches!(fs::exists(root), Ok(false));
        let is_useless = |path: &PathBuf| match path.extension() {
            Some(extension) if extension == EXTENSION || extension == MOVES_EXTENSION => {
                container::open::<Directory>(&path.with_extension(EXTENSION))
                    .is_none_or(|(_, (roots, _))| roots.iter().any(is_gone))
            }
            _ => false,
        };
        let entries = self.path.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
        entries
            .map(|entry| entry.path())
            .filter(is_useless)
            .for_each(|path| _ = fs::remove_file(path));
    }
}
