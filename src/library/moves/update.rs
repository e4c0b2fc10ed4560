//! Brings a move cache up to date with an index, reading only the records that it lacks.

use std::fs::File;
use std::io::{self, BufWriter, Seek};
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::Arc;

use super::batch::Batch;
use super::block::BlockWriter;
use super::encoded::Bulk;
use super::files::{self, FilePlan, KnownFile};
use super::{Directory, EncodedLine, Moves};
use crate::library::container::SectionWriter;
use crate::library::indexer::update_index_along;
use crate::library::{Cache, Collection, Index, Part, sweep_parts};
use crate::source::{AtomicFile, Source};

#[derive(Debug, thiserror::Error)]
pub enum MovesError {
    #[error("the moves could not be stored in a temporary file: {0}")]
    Unwritable(#[from] io::Error),
    #[error("the cache of moves does not read back as it was written")]
    Damaged,
    /// They can be used all the same, this once.
    #[error("{path}: {cause}")]
    Unsaved { path: String, cause: io::Error },
}

/// Gives the index the moves of its rows, from the cache as far as that holds them and is sound.
///
/// `progress` hears the share that is done, and can stop the work.
pub fn read_moves(
    collection: &Collection,
    index: &mut Index,
    cache: Option<&Cache>,
    mut progress: impl FnMut(f64) -> ControlFlow<()>,
) -> Result<(), MovesError> {
    let path = cache.map(Cache::moves_path);
    let is_damaged = index.has_damaged_moves();
    let old = cache.filter(|_| !is_damaged).and_then(Moves::cached);
    let files = || files::known_files(index, &collection.roots);
    let old = match old {
        Some(old) if old.are_of(index, &collection.roots) => {
            index.give_moves(old);
            return Ok(());
        }
        old => old,
    };
    let folder = path.as_deref().and_then(Path::parent);
    // The cache's disk may fill up while the temporary folder has room.
    let mut build = |old| match build(collection, index, files(), old, folder, &mut progress) {
        Err(error) if folder.is_some() && error.kind() != io::ErrorKind::Interrupted => {
            build(collection, index, files(), old, None, &mut progress)
        }
        built => built,
    };
    let mut new = build(old.as_ref())?;
    if old.as_ref().is_some_and(Moves::is_damaged) {
        new = build(None)?;
    }
    let saved = path.map_or(Ok(()), |path| {
        let unsaved = |cause| MovesError::Unsaved { path: path.display().to_string(), cause };
        save(&new.file, &path).map_err(unsaved)
    });
    index.give_moves(new);
    saved
}

/// Indexes a collection afresh and caches its moves, reading each file only once. If they cannot
/// be cached, [`read_moves`] will try again and say why.
pub fn index_with_moves(collection: &Collection, cache: &Cache) -> Option<Index> {
    let path = cache.moves_path();
    let folder = path.parent().filter(|folder| std::fs::create_dir_all(folder).is_ok());
    let mut writer = new_writer(folder).ok();
    let index =
        update_index_along(collection, &Index::default(), Batch::add, |index, batch: Batch| {
            writer = writer.take().and_then(|mut writer| {
                for (.., line) in batch.lines() {
                    let written = match line {
                        Some((line, bulk)) => writer.push_with(line, bulk),
                        None => {
                            writer.push(&EncodedLine::unread(index.row(writer.rows as u32).game()))
                        }
                    };
                    written.ok()?;
                }
                Some(writer)
            });
            ControlFlow::Continue(())
        })?;
    let files = files::known_files(&index, &collection.roots);
    _ = writer.map(|writer| save(&finish(writer, files)?.file, &path));
    Some(index)
}

/// Its file has no name, so a process that is killed leaves nothing behind.
fn new_writer(folder: Option<&Path>) -> io::Result<BlockWriter> {
    let file = folder.and_then(|folder| tempfile::tempfile_in(folder).ok());
    let file = file.map_or_else(tempfile::tempfile, Ok)?;
    Ok(BlockWriter::new(SectionWriter::new(BufWriter::with_capacity(1 << 18, file))))
}

fn finish(writer: BlockWriter, files: Vec<KnownFile>) -> io::Result<Moves> {
    let (sections, blocks, openings) = writer.finish()?;
    let directory = Directory { files, blocks, openings };
    let file = sections.finish(&directory)?.into_inner()?;
    Ok(Moves::new(file, directory))
}

fn save(mut file: &File, path: &Path) -> io::Result<()> {
    let mut out = AtomicFile::create(path, true)?;
    file.rewind()?;
    io::copy(&mut file, &mut out)?;
    out.commit_cache()
}

fn build(
    collection: &Collection,
    index: &Index,
    files: Vec<KnownFile>,
    old: Option<&Moves>,
    folder: Option<&Path>,
    progress: &mut impl FnMut(f64) -> ControlFlow<()>,
) -> io::Result<Moves> {
    let plans = files::plan(index, &files, old.map_or(&[], |old| &old.directory.files));
    let parts = || {
        let unread =
            plans.iter().zip(index.origins()).filter(|it| it.0.kept.len() < it.0.rows.len());
        unread.map(|(plan, origin)| Part {
            origin: origin.clone(),
            fault: None,
            resume: plan.resume,
        })
    };
    let writer = new_writer(folder)?;
    let mut builder =
        Builder { index, plans: &plans, begun: 0, old, at_hand: (0, Vec::new()), writer };
    let flow = sweep_parts(collection, parts, Batch::add, |batch: Batch| {
        let added = batch
            .lines()
            .try_for_each(|(source, ordinal, line)| builder.add(source, ordinal, line));
        progress(builder.writer.rows as f64 / index.len().max(1) as f64)
            .map_break(|()| io::ErrorKind::Interrupted.into())?;
        added.err().map_or(ControlFlow::Continue(()), ControlFlow::Break)
    });
    flow.break_value().map_or(Ok(()), Err)?;
    builder.begin_files_until(|_| false)?;
    builder.fill_to(index.len())?;
    finish(builder.writer, files)
}

/// Writes one line for each row of the index, whatever has become of the files since.
struct Builder<'a> {
    index: &'a Index,
    plans: &'a [FilePlan],
    /// How many files have been begun.
    begun: usize,
    old: Option<&'a Moves>,
    /// The block of the old cache that was last copied from: its first row, and its lines.
    at_hand: (usize, Vec<EncodedLine>),
    writer: BlockWriter,
}

impl Builder<'_> {
    fn add(
        &mut self,
        source: &Arc<Source>,
        ordinal: usize,
        line: Option<(&EncodedLine, Bulk)>,
    ) -> io::Result<()> {
        let files = self.index.files();
        self.begin_files_until(|file| Arc::ptr_eq(&files[file].origin, &source.origin))?;
        // A record whose header cannot be read has no row.
        let next =
            (self.writer.rows < self.index.len()).then(|| self.index.row(self.writer.rows as u32));
        let is_next = next.is_some_and(|row| row.ordinal() == ordinal && row.source() == source);
        match line {
            Some((line, bulk)) if is_next => self.writer.push_with(line, bulk),
            _ => self.fill_to(self.writer.rows + usize::from(is_next)),
        }
    }

    fn begin_files_until(&mut self, is_wanted: impl Fn(usize) -> bool) -> io::Result<()> {
        while !self.begun.checked_sub(1).is_some_and(&is_wanted)
            && let Some(plan) = self.plans.get(self.begun)
        {
            self.fill_to(plan.rows.start)?;
            self.copy(plan.kept.clone())?;
            self.begun += 1;
        }
        Ok(())
    }

    fn fill_to(&mut self, end: usize) -> io::Result<()> {
        (self.writer.rows..end).try_for_each(|row| {
            self.writer.push(&EncodedLine::unread(self.index.row(row as u32).game()))
        })
    }

    /// Stops short if the old cache is damaged.
    fn copy(&mut self, rows: Range<usize>) -> io::Result<()> {
        for row in rows {
            let (start, lines) = &self.at_hand;
            if !(*start..start + lines.len()).contains(&row) {
                let block = self.old.filter(|old| !old.is_damaged()).and_then(|old| {
                    let (rows, block) = old.blocks().find(|(rows, _)| rows.contains(&row))?;
                    Some((rows.start, old.lines(block, rows.start)?))
                });
                let Some(block) = block else { break };
                self.at_hand = block;
            }
            self.writer.push(&self.at_hand.1[row - self.at_hand.0])?;
        }
        Ok(())
    }
}
