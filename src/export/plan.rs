//! Which files an export reads, and which it may replace. Files are known by identity, so that no
//! link or other spelling of a path gets round these rules:
//!
//! - Nothing is replaced without `--force`, or with records whose input could not all be read.
//! - A file that is converted onto itself must come out with all that it held.
//! - Any other output that lies among the inputs is not read as one. It is replaced only by a
//!   result that holds all that it does.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::contents::Contents;
use super::handout::Handout;
use super::journal::{Journal, JournalEntry};
use super::replacement::Replacement;
use super::written::Written;
use super::{Console, Conversion, Converted, OwnStorage, Target, explained};
use crate::format::Overrides;
use crate::home::Home;
use crate::library::Collection;
use crate::record::{Fault, FileError};
use crate::source::{AtomicFile, FileId, Source, Stamp, is_in_database};
use crate::text::count;

const ADVICE: &str = "Only `kifu convert --force` replaces it.";

/// The default writes to the console.
#[derive(Default)]
pub struct Plan {
    /// A file or a folder.
    pub(super) out: Option<PathBuf>,
    force: bool,
    /// Keeps the backups of the files that are replaced.
    home: Home,
    overrides: Overrides,
    /// Each file among the inputs as it was before any was read, if files may be replaced.
    inputs: HashMap<FileId, Stamp>,
    /// The inputs that this export has replaced.
    replaced: HashSet<FileId>,
    /// Begun with the first file that is replaced.
    entry: Option<JournalEntry>,
}

/// A file that records are being added to.
pub struct OutputFile {
    path: PathBuf,
    target: Target,
    pub records: usize,
    /// What the first record to lose anything has lost.
    loss: Option<String>,
    file: Sink,
    handout: Option<Box<Handout>>,
}

enum Sink {
    New(AtomicFile),
    Over(Replacement, Role),
}

/// What a file that is to be replaced is to the export.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Unrelated,
    /// The records that replace it are its own.
    Source,
    AmongInputs,
}

impl Plan {
    /// One that replaces nothing.
    pub fn creating(out: PathBuf) -> Self {
        Self { out: Some(out), ..Self::default() }
    }

    /// Takes the output out of the collection, unless it is what the user asked to convert.
    pub fn new(collection: &mut Collection, out: Option<PathBuf>, force: bool, home: Home) -> Self {
        let mut plan =
            Self { out, force, home, overrides: collection.overrides, ..Self::default() };
        let Some(out) = &plan.out else {
            collection.left_out = FileId::behind(io::stdout());
            return plan;
        };
        let Some(id) = FileId::at(out) else { return plan };
        for (origin, _) in collection.walk().filter(|_| force) {
            let stamp = origin.stamp.or_else(|| Stamp::at(out).ok());
            plan.inputs.extend(origin.file_id().zip(stamp));
        }
        let is_out = |root: Option<FileId>| root.as_ref() == Some(&id);
        let is_input = match out.is_dir() {
            true => collection.roots.iter().any(|root| is_out(FileId::at(&root.path))),
            false => collection.walk().all(|(origin, _)| is_out(origin.file_id())),
        };
        collection.left_out = (!is_input).then_some(id);
        plan
    }

    /// Whether the stream is from the file at this path.
    pub(super) fn is_source(source: &Source, path: &Path) -> bool {
        FileId::at(path).is_some_and(|id| source.origin.file_id() == Some(id))
    }

    /// Whether the stream's file has given way to a result that holds its records.
    pub(super) fn has_replaced(&self, source: &Source) -> bool {
        !self.replaced.is_empty()
            && source.origin.file_id().is_some_and(|id| self.replaced.contains(&id))
    }

    pub(super) fn open(
        &self,
        path: &Path,
        first: &Converted,
        console: &mut impl Console,
    ) -> Result<OutputFile, FileError> {
        let file =
            self.sink(path, &first.source).map_err(|error| explained(path, error, ADVICE))?;
        let mut file = OutputFile {
            path: path.to_owned(),
            target: first.target,
            records: 0,
            loss: None,
            file,
            handout: None,
        };
        let Some(record) = &first.record else { return file.add(first).map(|()| file) };
        let written = Written::for_file(record, first.target, path)?;
        written.caution.iter().for_each(|it| console.warn(&format!("{}: {it}", path.display())));
        file.add_as(first, &written.bytes).map(|()| file)
    }

    fn sink(&self, path: &Path, source: &Source) -> io::Result<Sink> {
        let Some(id) = FileId::at(path).filter(|_| self.force && path.is_file()) else {
            return AtomicFile::create(path, false).map(Sink::New);
        };
        if is_in_database(path) {
            return Err(io::Error::other("it belongs to a database, which kifu only reads"));
        }
        let (stamp, role) = match self.inputs.get(&id) {
            Some(&stamp) if Self::is_source(source, path) => (stamp, Role::Source),
            Some(&stamp) => (stamp, Role::AmongInputs),
            None => (Stamp::at(path)?, Role::Unrelated),
        };
        Ok(Sink::Over(Replacement::begin(path, stamp, &self.home)?, role))
    }

    /// `is_read` says whether all was read of the inputs that the file's records came from.
    pub(super) fn commit(
        &mut self,
        mut output: OutputFile,
        is_read: bool,
        conversion: &Conversion,
    ) -> Result<(), FileError> {
        output.end_handout()?;
        let OutputFile { path, target, records, loss, file, .. } = output;
        let explain = |error| explained(&path, error, ADVICE);
        let (mut file, role) = match file {
            Sink::New(file) => return file.commit().map_err(explain),
            Sink::Over(file, role) => (file, role),
        };
        let draft = file.draft().map_err(explain)?;
        let verdict = match role {
            _ if !is_read => Err(Fault::unreadable("not all of the input could be read")),
            Role::Unrelated => Ok(()),
            Role::Source => self.check_own(&path, records, loss),
            Role::AmongInputs => self.check_held(&path, draft, target, conversion),
        };
        let standing = if role == Role::Unrelated { "" } else { "is an input, and " };
        verdict.map_err(|cause| {
            FileError::saying(&path, format!("it {standing}was not replaced: {}", cause.message))
        })?;
        // `--force` has answered whatever the journal could ask.
        let begin = || Journal::of(&self.home).begin("convert --force").unwrap_or_default();
        let (entry, storage) =
            (self.entry.get_or_insert_with(begin), OwnStorage(self.home.clone()));
        entry.replace(file, false, &storage).map_err(explain)?;
        let now = FileId::at(&path).zip(Stamp::at(&path).ok()).filter(|_| role != Role::Unrelated);
        self.replaced.extend(now.iter().map(|it| it.0.clone()));
        self.inputs.extend(now);
        Ok(())
    }

    fn check_own(&self, path: &Path, written: usize, loss: Option<String>) -> Result<(), Fault> {
        match Contents::of(path, self.overrides, |_| {}).count()? {
            held if held != written => Err(Fault::unreadable(format!(
                "it holds {}, and the result {written}",
                count(held, "record")
            ))),
            _ => loss.map(Fault::unreadable).map_or(Ok(()), Err),
        }
    }

    /// Tags that the user sets are meant to differ, so they are set on both sides.
    fn check_held(
        &self,
        path: &Path,
        draft: &Path,
        target: Target,
        conversion: &Conversion,
    ) -> Result<(), Fault> {
        let read = |path, format| {
            let overrides = Overrides {
                format,
                encoding: conversion.encoding.filter(|_| format.is_some()),
                rules: None,
            };
            Contents::of(path, overrides, |record| conversion.set_tags(record))
        };
        let old = read(path, None);
        if old.count()? == 0 {
            return Ok(());
        }
        match old.first_missing_from(&read(draft, target.format())) {
            Some(ordinal) => Err(Fault::unreadable(format!(
                "the result lacks its record {ordinal}, or a tag, comment or variation of that"
            ))),
            None => Ok(()),
        }
    }
}

impl OutputFile {
    pub fn target(&self) -> Target {
        self.target
    }

    pub fn is_replacing(&self) -> bool {
        matches!(self.file, Sink::Over(..))
    }

    pub fn add(&mut self, record: &Converted) -> Result<(), FileError> {
        let page = record.part.as_ref().map(|it| self.handout.get_or_insert_default().add(it));
        self.add_as(record, page.as_ref().map_or(&record.bytes, |page| page.as_bytes()))
    }

    fn add_as(&mut self, record: &Converted, bytes: &[u8]) -> Result<(), FileError> {
        let separator = self.target.separator().filter(|_| self.records > 0).unwrap_or_default();
        self.records += 1;
        self.loss = self.loss.take().or_else(|| record.loss.clone());
        self.write(separator.as_bytes()).and_then(|()| self.write(bytes))
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let file: &mut dyn Write = match &mut self.file {
            Sink::New(file) => file,
            Sink::Over(file, _) => file,
        };
        file.write_all(bytes).map_err(|error| explained(&self.path, error, ADVICE))
    }

    fn end_handout(&mut self) -> Result<(), FileError> {
        self.handout.take().map_or(Ok(()), |handout| self.write(handout.finish().as_bytes()))
    }

    /// Gives up its file descriptor while it waits to replace a file.
    pub fn close(&mut self) -> Result<(), FileError> {
        self.end_handout()?;
        let Sink::Over(file, _) = &mut self.file else { return Ok(()) };
        file.close().map_err(|error| explained(&self.path, error, ADVICE))
    }
}
