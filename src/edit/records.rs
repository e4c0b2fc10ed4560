//! Works out an [`Edit`] in one sweep of the files, holding only a few records at a time.

use std::collections::HashSet;
use std::io;
use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use indexmap::IndexMap;

use super::deletion::Deletion;
use super::retag::Retagger;
use super::splicing::Retagged;
use super::{Chosen, Edit, Follow};
use crate::export::{Changes, Effect, How, Patching, Storage, require_writable};
use crate::format::{Location, Raw};
use crate::library::{Collection, Found, Part, sweep_parts};
use crate::record::{Fault, FileError};
use crate::source::{FileId, Source};
use crate::text::count;

/// What becomes of a record.
enum Fate {
    Kept,
    Retagged(Retagged),
    Deleted,
    LeftAlone(Fault),
}

/// A fault is that of a whole stream.
type Item = Result<(Location, Fate), Fault>;

#[derive(Default)]
struct Batch {
    seen: usize,
    items: Vec<(Arc<Source>, Item)>,
}

/// The change of the stream that is being read.
struct Current {
    source: Arc<Source>,
    /// Begun with the first record that changes.
    patching: Option<Patching>,
    deletion: Deletion,
    /// How many records are left alone for each reason.
    reasons: IndexMap<String, usize>,
    /// Why all of it is.
    failure: Option<Fault>,
}

/// Stops with `Break` if `follow` says so.
pub fn edit_records(
    edit: &Edit,
    collection: &Collection,
    chosen: &Chosen,
    storage: &dyn Storage,
    follow: Follow,
) -> ControlFlow<(), Changes> {
    let parts = match &chosen.selection {
        Some(selection) => selection.parts(),
        None => collection.walk().map(|(it, fault)| Part::whole(it.into(), fault)).collect(),
    };
    let retagger = Retagger::new(edit, collection.overrides);
    let visit = |batch: &mut Batch, source: &Arc<Source>, found: Found| {
        batch.seen += 1;
        let item = match found {
            Found::Fault(fault) => Err(fault),
            Found::Record(ordinal, raw) if chosen.holds(source, ordinal) => {
                Ok((raw.location, fate(&retagger, source, raw).unwrap_or_else(Fate::LeftAlone)))
            }
            Found::Record(_, raw) => Ok((raw.location, Fate::Kept)),
        };
        // A deletion must know its neighbours.
        if matches!(edit, Edit::Delete) || !matches!(item, Ok((_, Fate::Kept))) {
            batch.items.push((source.clone(), item));
        }
    };
    let mut changes = Changes::new(edit.verb(), collection.overrides, storage);
    let (mut current, mut seen) = (None::<Current>, 0);
    let consume = |batch: Batch| {
        for (source, item) in batch.items {
            if let Some(done) = current.take_if(|it| !Arc::ptr_eq(&it.source, &source)) {
                done.finish(&mut changes);
            }
            let current = current.get_or_insert_with(|| Current::new(source));
            if current.failure.is_none() {
                let added = item.and_then(|it| Ok(current.add(it, &mut changes, storage)?));
                current.failure = added.err();
            }
        }
        seen += batch.seen;
        follow(seen)
    };
    sweep_parts(collection, || parts.into_iter(), visit, consume)?;
    current.into_iter().for_each(|last| last.finish(&mut changes));
    // A file may have been named twice.
    let mut files = HashSet::new();
    changes.files.retain(|file| files.insert(FileId::at(&file.path)));
    let links =
        changes.files.extract_if(.., |it| matches!(it.how, How::Removed) && it.path.is_symlink());
    let links =
        Vec::from_iter(links.map(|it| FileError::saying(it.name, "left alone: it is a link")));
    changes.left_alone.extend(links);
    Continue(changes)
}

impl Chosen {
    fn holds(&self, source: &Source, ordinal: usize) -> bool {
        self.ordinal.is_none_or(|wanted| wanted == ordinal)
            && self.selection.as_ref().is_none_or(|it| it.place_of(source, ordinal).is_some())
    }
}

fn fate(retagger: &Retagger, source: &Source, raw: Raw) -> Result<Fate, Fault> {
    match retagger.edit {
        Edit::Delete => {
            let location = raw.with_header(|_, found| found).unwrap_or(raw.location);
            require_writable(source, location).and(Ok(Fate::Deleted))
        }
        _ => Ok(retagger.retag(source, raw)?.map_or(Fate::Kept, Fate::Retagged)),
    }
}

impl Current {
    fn new(source: Arc<Source>) -> Self {
        let (patching, deletion, reasons, failure) = Default::default();
        Self { source, patching, deletion, reasons, failure }
    }

    fn add(
        &mut self,
        (location, fate): (Location, Fate),
        changes: &mut Changes,
        storage: &dyn Storage,
    ) -> io::Result<()> {
        let effect = match &fate {
            Fate::Retagged(_) => Some(Effect::Edited),
            Fate::Deleted => Some(Effect::Deleted),
            Fate::Kept | Fate::LeftAlone(_) => None,
        };
        let origin = &self.source.origin;
        if let (None, Some(effect), Some(stamp)) = (&self.patching, effect, origin.stamp) {
            storage.allow(&origin.path)?;
            let file = (&*origin.path, &*self.source.name());
            self.patching = Some(Patching::begin(file, stamp, location, effect, changes)?);
        }
        let range = location.offset..location.offset + u64::from(location.length);
        match (fate, &mut self.patching) {
            (Fate::Retagged(Retagged { splices, differences }), Some(patching)) => {
                patching.count(differences);
                splices.into_iter().try_for_each(|(at, new)| {
                    let [start, end] = [at.start, at.end].map(|it| range.start + it as u64);
                    patching.splice(start..end, &new, changes)
                })
            }
            (Fate::Deleted, Some(patching)) => self.deletion.delete(range, patching, changes),
            (fate, patching) => {
                if let Fate::LeftAlone(why) = fate {
                    *self.reasons.entry(why.message).or_default() += 1;
                }
                self.deletion.keep(range, patching.as_mut(), changes)
            }
        }
    }

    fn finish(self, changes: &mut Changes) {
        let Self { source, patching, deletion, reasons, mut failure } = self;
        if let Some(mut patching) = patching.filter(|_| failure.is_none()) {
            match deletion.finish(&mut patching, changes) {
                Ok(is_emptied) => patching.finish(is_emptied, changes),
                Err(error) => failure = Some(error.into()),
            }
        }
        let reasons = reasons.into_iter().map(|(why, records)| {
            Fault::unreadable(format!("{} left alone: {why}", count(records, "record")))
        });
        let failure =
            failure.map(|it| Fault { message: format!("left alone: {}", it.message), ..it });
        changes
            .left_alone
            .extend(reasons.chain(failure).map(|it| FileError::new(&*source.name(), it)));
    }
}
