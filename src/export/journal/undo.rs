//! Takes back the last change, if each of its files is still as the change left it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::entry::put;
use super::{About, Journal, PATCHES, Step, claim, discard, read_steps};
use crate::export::Storage;
use crate::export::patch::{self, Digest, buffered};
use crate::export::replacement::Replacement;
use crate::export::reread::follow_edits;
use crate::export::storage::is_in_the_way;
use crate::record::{Fault, FileError};
use crate::source::{Stamp, draft_in};

pub struct Undoing {
    pub about: About,
    folder: PathBuf,
    /// Those that were taken and have not been undone, with their files as they were checked.
    steps: Vec<(Step, Option<Stamp>)>,
    _lock: File,
}

impl Journal {
    /// The last change, or why it cannot be undone.
    pub fn last(&self) -> Result<Undoing, FileError> {
        for (_, folder) in self.folders() {
            let refusal =
                |why| FileError::saying("", format!("the last change cannot be undone: {why}"));
            let _lock = claim(&folder).map_err(|error| refusal(error.to_string()))?;
            let Some((about, all)) = read_steps(&folder, usize::MAX)? else { continue };
            if all.iter().any(|step| matches!(step, Step::Forgotten)) {
                return Err(refusal(format!("it was too large to keep ({})", about.summary)));
            }
            let mut steps = Vec::new();
            for step in all {
                let stamp = Stamp::at(step.path()).ok();
                match step.stands() {
                    Ok(stands) => steps.extend(stands.then_some((step, stamp))),
                    Err(why) => {
                        let cause = format!("{why}, so nothing was undone ({})", about.summary);
                        return Err(FileError::saying(step.path(), cause));
                    }
                }
            }
            return Ok(Undoing { about, folder, steps, _lock });
        }
        Err(FileError::saying("", "there is no change to undo"))
    }
}

impl Step {
    /// Where it left its file, or took it from.
    fn path(&self) -> &Path {
        match self {
            Self::Replaced { path, .. } | Self::Removed { path, .. } => path.path(),
            Self::Moved { to, .. } => to.path(),
            Self::Forgotten => Path::new(""),
        }
    }

    /// False if all is as it was before the step, as it is when a change or an undo was cut off.
    fn stands(&self) -> Result<bool, String> {
        let found = |path: &Path| match Digest::of(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|error| Fault::from(error).message),
        };
        match (self, found(self.path())?) {
            (Self::Replaced { before, .. } | Self::Removed { before, .. }, Some(now))
                if now == *before =>
            {
                Ok(false)
            }
            (Self::Replaced { after, .. }, Some(now)) if now == *after => Ok(true),
            (Self::Removed { .. }, None) => Ok(true),
            (Self::Moved { from, digest, .. }, None) if found(from.path())? == Some(*digest) => {
                Ok(false)
            }
            (Self::Moved { from, to, digest, .. }, Some(now)) if now == *digest => {
                let is_free = !is_in_the_way(from.path(), to.path());
                is_free.then_some(true).ok_or("another file has taken its old name".to_owned())
            }
            (_, None) => Err("it is gone".to_owned()),
            _ => Err("it has changed since".to_owned()),
        }
    }
}

impl Undoing {
    pub fn file_count(&self) -> usize {
        self.steps.len()
    }

    /// If it fails half-way, the next undo goes on from there.
    pub fn run(self, storage: &dyn Storage) -> Result<About, FileError> {
        for (step, stamp) in self.steps.iter().rev() {
            self.revert(step, *stamp, storage).map_err(|it| FileError::new(step.path(), it))?;
        }
        discard(&self.folder).map_err(|error| FileError::new(&self.folder, error))?;
        Ok(self.about)
    }

    fn revert(&self, step: &Step, stamp: Option<Stamp>, storage: &dyn Storage) -> io::Result<()> {
        let path = step.path();
        match step {
            Step::Replaced { before, patch, is_edit, .. } => {
                storage.allow(path)?;
                let stamp = stamp.ok_or(ErrorKind::NotFound)?;
                let mut file = Replacement::begin(path, stamp, &storage.home())?;
                patch::apply(buffered(path)?, self.patch(patch)?, &mut file, &mut io::sink())?;
                require_digest(file.draft()?, *before)?;
                if *is_edit {
                    follow_edits(path, file.draft()?, &storage.home())?;
                }
                put(file, storage)
            }
            Step::Removed { before, patch, modified, mode, .. } => {
                let (mut file, draft) = draft_in(path.parent().unwrap_or(path), mode.is_some())?;
                patch::apply(io::empty(), self.patch(patch)?, &mut file, &mut io::sink())?;
                require_digest(&draft, *before)?;
                // A file system may keep neither.
                _ = modified.map(|time| file.set_modified(time));
                #[cfg(unix)]
                let _ = mode.map(|it| {
                    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(it))
                });
                file.sync_all()?;
                let name = draft.to_path_buf();
                storage.put(path, &name, Box::new(|| Ok(draft.persist_noclobber(path)?)))
            }
            Step::Moved { from, new_folders, .. } => {
                storage.rename(path, from.path())?;
                path.ancestors().skip(1).take(*new_folders).for_each(|it| _ = fs::remove_dir(it));
                Ok(())
            }
            Step::Forgotten => Ok(()),
        }
    }

    fn patch(&self, range: &Range<u64>) -> io::Result<impl Read> {
        let mut patches = File::open(self.folder.join(PATCHES))?;
        patches.seek(SeekFrom::Start(range.start))?;
        Ok(patches.take(range.end.saturating_sub(range.start)))
    }
}

fn require_digest(draft: &Path, wanted: Digest) -> io::Result<()> {
    let is_whole = Digest::of(draft)? == wanted;
    is_whole.then_some(()).ok_or(io::Error::other("what was kept to undo it is damaged"))
}
