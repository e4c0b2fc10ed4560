//! A folder of converted files, laid out like the input.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::destination::Context;
use super::plan::OutputFile;
use super::{Console, Converted, Plan};
use crate::record::FileError;
use crate::source::Source;
use crate::text::count;

/// A process may have only so many files open.
const MOST_OPEN_FILES: usize = 64;

#[derive(Default)]
pub struct Mirror {
    pub folder: PathBuf,
    roots: Vec<PathBuf>,
    /// The stream being converted, and its file in each format. One that failed is `None`.
    source: Option<Arc<Source>>,
    open: Vec<(&'static str, Option<OutputFile>)>,
    /// Its finished files that replace others, and so wait until all of it has been read.
    waiting: Vec<OutputFile>,
    /// Each path by its [`caseless`] name, with the number of other names tried in its stead.
    taken: HashMap<Vec<u8>, usize>,
    records: usize,
    files: usize,
    failures: usize,
}

impl Mirror {
    pub fn new(folder: PathBuf, roots: Vec<PathBuf>) -> Self {
        Self { folder, roots, ..Self::default() }
    }

    /// A file that cannot be written is reported, and the rest go on.
    pub fn write(&mut self, record: &Converted, context: &mut Context, console: &mut impl Console) {
        if !self.source.as_ref().is_some_and(|source| Arc::ptr_eq(source, &record.source)) {
            self.end_source(context, console);
            if context.plan.has_replaced(&record.source) {
                return;
            }
            self.source = Some(record.source.clone());
        } else if record.target.separator().is_none() {
            self.end_files(context, console);
        }
        let id = record.target.id();
        let failure = match self.open.iter_mut().find(|open| open.0 == id) {
            Some((_, slot)) => {
                slot.as_mut().and_then(|file| file.add(record).err()).inspect(|_| *slot = None)
            }
            None => {
                let created = context.plan.open(&self.free_path(record), record, console);
                let failure = created.as_ref().err().cloned();
                self.open.push((id, created.ok()));
                failure
            }
        };
        if let Some(error) = failure {
            self.fail(&error, console);
        }
    }

    pub fn finish(mut self, context: &mut Context, console: &mut impl Console) -> String {
        self.end_source(context, console);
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

    fn end_files(&mut self, context: &mut Context, console: &mut impl Console) {
        for mut file in std::mem::take(&mut self.open).into_iter().filter_map(|open| open.1) {
            if !file.is_replacing() {
                self.commit(file, context, console);
            } else if let Some(Err(error)) =
                (self.waiting.len() >= MOST_OPEN_FILES).then(|| file.close())
            {
                self.fail(&error, console);
            } else {
                self.waiting.push(file);
            }
        }
    }

    fn end_source(&mut self, context: &mut Context, console: &mut impl Console) {
        self.end_files(context, console);
        for file in std::mem::take(&mut self.waiting) {
            self.commit(file, context, console);
        }
        self.source = None;
    }

    fn commit(&mut self, file: OutputFile, context: &mut Context, console: &mut impl Console) {
        let is_read = !self.source.as_ref().is_some_and(|source| context.faulty.contains(source));
        let records = file.records;
        match context.plan.commit(file, is_read, context.conversion) {
            Ok(()) => (self.records, self.files) = (self.records + records, self.files + 1),
            Err(error) => self.fail(&error, console),
        }
    }

    fn fail(&mut self, error: &FileError, console: &mut impl Console) {
        self.failures += 1;
        console.fail(&error.to_string());
    }

    /// `a.sgf` for `a.gib`, but `a.ngf.sgf` for an `a.ngf` beside it. In a format of one record a
    /// file, the second record is `a-2.kif`, but a library becomes a folder of titles.
    fn free_path(&mut self, record: &Converted) -> PathBuf {
        let root = &self.roots[record.source.origin.root];
        let root = root
            .parent()
            .filter(|_| self.roots.len() > 1 && root.file_name().is_some())
            .unwrap_or(root);
        let path = self.folder.join(record.source.path_within(root));
        let is_later = record.target.separator().is_none() && record.ordinal > 1;
        let number = if is_later { format!("-{}", record.ordinal) } else { String::new() };
        let title = record.title.as_ref().filter(|_| record.target.separator().is_none());
        let is_alone = self.roots.len() == 1 && record.source.is_named();
        let library = if is_alone { self.folder.clone() } else { path.with_extension("") };
        let candidate = |attempt: usize| {
            if let Some(title) = title {
                let copy = if attempt > 0 { format!(" ({})", attempt + 1) } else { String::new() };
                return library.join(format!("{title}{copy}.{}", record.target.extension()));
            }
            let name = if attempt == 0 { path.file_stem() } else { path.file_name() };
            let mut name = name.unwrap_or_default().to_owned();
            let copy = if attempt > 1 { format!(".{attempt}") } else { String::new() };
            name.push(format!("{number}{copy}.{}", record.target.extension()));
            path.with_file_name(name)
        };
        let mut free = candidate(0);
        // A file that is converted onto itself may yet turn out to be another's copy.
        if Plan::is_source(&record.source, &free) {
            return free;
        }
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
