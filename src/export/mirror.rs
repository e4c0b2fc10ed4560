//! A folder of converted files, laid out like the input.

use std::collections::HashMap;
use std::path::{Path, PathBuf, absolute};
use std::sync::Arc;

use super::destination::OutputFile;
use super::{Console, Converted};
use crate::source::Source;
use crate::text::count;

#[derive(Default)]
pub struct Mirror {
    pub folder: PathBuf,
    pub force: bool,
    roots: Vec<PathBuf>,
    /// The stream being converted, and its file in each format. One that failed is `None`.
    source: Option<Arc<Source>>,
    open: Vec<(&'static str, Option<OutputFile>)>,
    /// Each path by its [`caseless`] name, with the number of other names tried in its stead.
    taken: HashMap<Vec<u8>, usize>,
    records: usize,
    files: usize,
    failures: usize,
}

impl Mirror {
    pub fn new(folder: PathBuf, roots: Vec<PathBuf>, force: bool) -> Self {
        Self { folder, force, roots, ..Self::default() }
    }

    pub fn inside_input(&self) -> Option<PathBuf> {
        let folder = absolute(&self.folder).ok()?;
        self.roots.iter().find_map(|root| {
            let inner = folder.strip_prefix(absolute(root).ok()?).ok()?;
            (!inner.as_os_str().is_empty()).then(|| root.join(inner))
        })
    }

    /// A file that cannot be written is reported, and the rest go on.
    pub fn write(&mut self, record: &Converted, console: &mut impl Console) {
        let id = record.target.id();
        if record.target.separator().is_none()
            || !self.source.as_ref().is_some_and(|source| Arc::ptr_eq(source, &record.source))
        {
            self.close(console);
            self.source = Some(record.source.clone());
        }
        let failure = match self.open.iter_mut().find(|open| open.0 == id) {
            Some((_, slot)) => {
                slot.as_mut().and_then(|file| file.add(record).err()).inspect(|_| *slot = None)
            }
            None => {
                let created = OutputFile::create(&self.free_path(record), record, self.force);
                let failure = created.as_ref().err().cloned();
                self.open.push((id, created.ok()));
                failure
            }
        };
        if let Some(message) = failure {
            self.fail(&message, console);
        }
    }

    pub fn finish(mut self, console: &mut impl Console) -> String {
        self.close(console);
        let failures = if self.failures > 0 {
            format!("; {} not written", count(self.failures, "file"))
        } else {
            String::new()
        };
        format!(
            "{} to {} in {}{failures}",
            count(self.records, "record"),
            count(self.files, "file"),
            self.folder.display()
        )
    }

    fn close(&mut self, console: &mut impl Console) {
        for file in std::mem::take(&mut self.open).into_iter().filter_map(|open| open.1) {
            match file.commit() {
                Ok(records) => {
                    (self.records, self.files) = (self.records + records, self.files + 1)
                }
                Err(message) => self.fail(&message, console),
            }
        }
    }

    fn fail(&mut self, message: &str, console: &mut impl Console) {
        self.failures += 1;
        console.fail(message);
    }

    /// `a.sgf` for `a.gib`, but `a.ngf.sgf` for an `a.ngf` beside it. In a format of one record a
    /// file, the second record is `a-2.kif`.
    fn free_path(&mut self, record: &Converted) -> PathBuf {
        let root = self
            .roots
            .iter()
            .find(|root| record.source.origin.path.starts_with(root))
            .map_or(Path::new(""), PathBuf::as_path);
        let root = root
            .parent()
            .filter(|_| self.roots.len() > 1 && root.file_name().is_some())
            .unwrap_or(root);
        let path = self.folder.join(record.source.path_within(root));
        let is_later = record.target.separator().is_none() && record.ordinal > 1;
        let number = if is_later { format!("-{}", record.ordinal) } else { String::new() };
        let candidate = |attempt: usize| {
            let name = if attempt == 0 { path.file_stem() } else { path.file_name() };
            let mut name = name.unwrap_or_default().to_owned();
            let copy = if attempt > 1 { format!(".{attempt}") } else { String::new() };
            name.push(format!("{number}{copy}.{}", record.target.extension()));
            path.with_file_name(name)
        };
        let mut free = candidate(0);
        let wanted = caseless(&free);
        while self.taken.contains_key(&caseless(&free)) {
            let attempts = self.taken.entry(wanted.clone()).or_default();
            *attempts += 1;
            free = candidate(*attempts);
        }
        self.taken.insert(caseless(&free), 0);
        free
    }
}

/// The file system may not tell cases apart.
fn caseless(path: &Path) -> Vec<u8> {
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    chunks
        .flat_map(|chunk| [chunk.valid().to_lowercase().as_bytes(), chunk.invalid()].concat())
        .collect()
}
