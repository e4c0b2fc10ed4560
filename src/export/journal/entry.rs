//! Takes the steps of one change, each after the journal has the way back from it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{About, HEADING, Journal, PATCHES, STEPS, Step, StoredPath, claim, discard};
use crate::export::Storage;
use crate::export::patch::{self, Digest, HUNK_BYTES, Hunk, buffered, pass_all};
use crate::export::replacement::Replacement;
use crate::source::make_private_folder;

/// The default keeps nothing, and takes the steps all the same.
#[derive(Default)]
pub struct JournalEntry {
    files: Option<Files>,
}

struct Files {
    journal: Journal,
    folder: PathBuf,
    steps: File,
    patches: BufWriter<File>,
    /// The lengths of the two after the last step that was taken.
    ends: Option<[u64; 2]>,
    _lock: File,
}

impl Journal {
    pub fn begin(&self, summary: &str) -> io::Result<JournalEntry> {
        let top = self.folder.as_ref().ok_or(io::Error::other("there is no home folder"))?;
        make_private_folder(top)?;
        let mut number = self.folders().first().map_or(0, |newest| newest.0);
        let folder = loop {
            number += 1;
            let folder = top.join(format!("{number:08}"));
            match fs::create_dir(&folder) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                made => break made.map(|()| folder)?,
            }
        };
        let (_lock, create) = (claim(&folder)?, |name| File::create_new(folder.join(name)));
        let (steps, patches) = (create(STEPS)?, BufWriter::new(create(PATCHES)?));
        let mut files = Files { journal: self.clone(), folder, steps, patches, ends: None, _lock };
        let about = About { time: jiff::Timestamp::now().as_second(), summary: summary.to_owned() };
        writeln!(files.steps, "{HEADING}\n{}", serde_json::to_string(&about)?)?;
        Ok(JournalEntry { files: Some(files) })
    }
}

impl JournalEntry {
    /// Keeps no way back. The journal then only knows that the change was made.
    pub fn forget(&mut self) -> io::Result<()> {
        if let Some(files) = &mut self.files {
            files.take(&Step::Forgotten, || Ok(()))?;
            files.patches.get_ref().set_len(0)?;
        }
        self.files = None;
        Ok(())
    }

    pub fn is_kept(&self) -> bool {
        self.files.is_some()
    }

    /// Writes the patched file as a draft. `check` sees that, and may refuse it.
    pub fn patch(
        &mut self,
        (mut file, patch): (Replacement, impl Read),
        is_edit: bool,
        storage: &dyn Storage,
        check: impl FnOnce(&Path) -> io::Result<()>,
    ) -> io::Result<()> {
        let old = buffered(file.path())?;
        let reverse = match &mut self.files {
            Some(files) => {
                files.add_patch(|reverse| patch::apply(old, patch, &mut file, reverse))?
            }
            None => patch::apply(old, patch, &mut file, &mut io::sink()).map(|()| 0..0)?,
        };
        check(file.draft()?)?;
        self.commit(file, reverse, is_edit, storage)
    }

    /// Commits a draft that is finished. The change is forgotten if this makes it too large.
    pub fn replace(
        &mut self,
        mut file: Replacement,
        is_edit: bool,
        storage: &dyn Storage,
    ) -> io::Result<()> {
        let Some(files) = &mut self.files else { return self.commit(file, 0..0, is_edit, storage) };
        let path = file.path().to_owned();
        let hunk = Hunk::between(file.draft()?, &path)?;
        let kept: u64 = files.ends.into_iter().flatten().sum();
        if kept + HUNK_BYTES + hunk.added > files.journal.limit {
            return put(file, storage).and_then(|()| self.forget());
        }
        let reverse = files.add_hunk(hunk, &path)?;
        self.commit(file, reverse, is_edit, storage)
    }

    fn commit(
        &mut self,
        mut file: Replacement,
        patch: Range<u64>,
        is_edit: bool,
        storage: &dyn Storage,
    ) -> io::Result<()> {
        let Some(files) = &mut self.files else { return put(file, storage) };
        let (before, after) = (Digest::of(file.path())?, Digest::of(file.draft()?)?);
        let path = StoredPath::of(file.path())?;
        files.take(&Step::Replaced { path, before, after, patch, is_edit }, || put(file, storage))
    }

    /// `verify` has the last word, once the file's bytes are kept.
    pub fn remove(
        &mut self,
        path: &Path,
        storage: &dyn Storage,
        verify: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<()> {
        let remove = || verify().and_then(|()| storage.remove(path));
        let Some(files) = &mut self.files else { return remove() };
        let (found, before) = (path.metadata()?, Digest::of(path)?);
        let patch = files.add_hunk(Hunk { kept: 0, dropped: 0, added: before.size }, path)?;
        #[cfg(unix)]
        let mode = Some(std::os::unix::fs::MetadataExt::mode(&found));
        #[cfg(not(unix))]
        let mode = None;
        let (path, modified) = (StoredPath::of(path)?, found.modified().ok());
        files.take(&Step::Removed { path, before, patch, modified, mode }, remove)
    }

    pub fn rename(&mut self, from: &Path, to: &Path, storage: &dyn Storage) -> io::Result<()> {
        let rename = || storage.rename(from, to);
        let Some(files) = &mut self.files else { return rename() };
        let (digest, from, to) = (Digest::of(from)?, StoredPath::of(from)?, StoredPath::of(to)?);
        let new_folders = to.path().ancestors().skip(1).take_while(|it| !it.exists()).count();
        files.take(&Step::Moved { from, to, digest, new_folders }, rename)
    }
}

pub(super) fn put(mut file: Replacement, storage: &dyn Storage) -> io::Result<()> {
    let (path, draft) = (file.path().to_owned(), file.draft()?.to_owned());
    storage.put(&path, &draft, Box::new(|| file.commit()))
}

impl Files {
    /// It takes the place of any patch whose step was not taken.
    fn add_patch(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Range<u64>> {
        let start = self.patches.seek(SeekFrom::Start(self.ends.map_or(0, |ends| ends[1])))?;
        write(&mut self.patches)?;
        Ok(start..self.patches.stream_position()?)
    }

    /// With the bytes that the file has there.
    fn add_hunk(&mut self, hunk: Hunk, path: &Path) -> io::Result<Range<u64>> {
        let mut old = buffered(path)?;
        old.seek(SeekFrom::Start(hunk.kept))?;
        self.add_patch(|patch| {
            hunk.write(patch).and_then(|()| pass_all(&mut old, hunk.added, patch))
        })
    }

    /// A step that fails is struck out again.
    fn take(&mut self, step: &Step, work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let (start, patched) = (self.steps.stream_position()?, self.patches.stream_position()?);
        let line = [serde_json::to_vec(step)?, b"\n".into()].concat();
        let taken = (self.patches.get_ref().sync_data())
            .and_then(|()| self.steps.write_all(&line))
            .and_then(|()| self.steps.sync_data())
            .and_then(|()| work());
        match taken {
            Ok(()) => self.ends = Some([start + line.len() as u64, patched]),
            Err(_) => _ = self.steps.set_len(start).and(self.steps.seek(SeekFrom::Start(start))),
        }
        taken
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        let Some([_, patched]) = self.ends else { return discard(&self.folder).unwrap_or(()) };
        let patches = self.patches.flush().and(self.patches.get_ref().metadata());
        if patches.is_ok_and(|found| found.len() > patched) {
            _ = self.patches.get_ref().set_len(patched);
        }
        self.journal.prune();
    }
}
