//! All that a file holds, in a form that tells whether another file holds it too.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::{self, BufReader, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use crate::format::{Location, Overrides, Reader, Tagged, transcoded};
use crate::game::Game;
use crate::library::{Collection, Found, Part, Passes, sweep_parts};
use crate::record::{AnyRecord, Fault, Field, NodeHashes, Record, Step, with_record};
use crate::source::{Origin, Source};
use crate::text::encoding::UTF_8_BOM;

#[derive(Default)]
pub struct Contents {
    records: Vec<Location>,
    /// A hash for each game, tag, variation and note, with the number of its record. Sorted.
    facts: Vec<(u64, usize)>,
    /// Why these are not all that the file holds.
    flaw: Option<Fault>,
}

impl Contents {
    /// `edit` changes each record first. A file that is no record holds nothing.
    pub fn of(path: &Path, overrides: Overrides, edit: impl Fn(&mut AnyRecord) + Sync) -> Self {
        let collection = Collection::new(&[path.to_owned()], overrides, Passes::One);
        let filled = collection.walk().filter(|it| it.0.stamp.is_none_or(|stamp| stamp.size > 0));
        let unnamed = |mut origin: Origin| {
            origin.is_named = false;
            origin
        };
        let parts = Vec::from_iter(
            filled.map(|(origin, fault)| Part::whole(unnamed(origin).into(), fault)),
        );
        let visit = |batch: &mut Self, source: &Arc<Source>, found: Found| {
            let flaw = batch.add(source, found, &edit).err();
            batch.flaw = batch.flaw.take().or(flaw);
        };
        let mut contents = Self::default();
        let ControlFlow::Continue(()) = sweep_parts(
            &collection,
            || parts.into_iter(),
            visit,
            |batch| {
                contents.records.extend(batch.records);
                contents.facts.extend(batch.facts);
                contents.flaw = contents.flaw.take().or(batch.flaw);
                ControlFlow::<std::convert::Infallible>::Continue(())
            },
        );
        contents.facts.sort_unstable();
        if contents.flaw.is_none() && has_other_text(path, &contents.records).unwrap_or(true) {
            contents.flaw = Some(Fault::unreadable("it has text outside its records"));
        }
        contents
    }

    fn add(
        &mut self,
        source: &Source,
        found: Found,
        edit: impl Fn(&mut AnyRecord),
    ) -> Result<(), Fault> {
        let (ordinal, raw) = match found {
            _ if !source.is_plain() => {
                return Err(Fault::unreadable("it is an archive or a compressed file"));
            }
            Found::Fault(fault) => return Err(fault),
            Found::Record(ordinal, raw) => (ordinal, raw),
        };
        let unread = || Fault::unreadable(format!("kifu cannot read all of its record {ordinal}"));
        let mut record = raw.read().ok().filter(AnyRecord::is_understood).ok_or_else(unread)?;
        edit(&mut record);
        self.records.push(raw.location);
        self.facts.extend(
            with_record!(&record, record => facts(record)).into_iter().map(|it| (it, ordinal)),
        );
        Ok(())
    }

    /// How many records there are, unless the file holds more than they do.
    pub fn count(&self) -> Result<usize, Fault> {
        self.flaw.clone().map_or(Ok(self.records.len()), Err)
    }

    /// The number of the first record of which `other` lacks anything.
    pub fn first_missing_from(&self, other: &Self) -> Option<usize> {
        let mut theirs = other.facts.iter().map(|fact| fact.0).peekable();
        let missing = self.facts.iter().filter(|&&(fact, _)| {
            while theirs.next_if(|&their| their < fact).is_some() {}
            theirs.next_if_eq(&fact).is_none()
        });
        missing.map(|&(_, ordinal)| ordinal).min()
    }
}

fn facts<G: Tagged>(record: &Record<G>) -> Vec<u64> {
    let hashes = NodeHashes::of(record);
    let mut facts = tree_facts(record, &hashes);
    // `*` and `????.??.??` say nothing, and a writer may add them.
    let says = |value: &&str| value.contains(char::is_alphanumeric);
    let fields =
        (1..).zip(Field::ALL).filter_map(|(at, it)| Some((at, "", record.header.get(it)?)));
    let tags = fields.chain(record.other_tags().map(|(name, value)| (0, name, value)));
    facts.extend(
        tags.filter(|tag| says(&tag.2)).map(|(at, name, value)| hash((at, name, value.trim()))),
    );
    facts.into_iter().map(|fact| hash((hashes.game_id, fact))).collect()
}

const LINE: &str = "line";

/// A hash for the record's start, and for each of its lines, comments and other notes.
pub fn tree_facts<G: Game>(record: &Record<G>, hashes: &NodeHashes) -> Vec<u64> {
    let (tree, mut facts) = (&record.tree, Vec::new());
    let mut add =
        |place: u64, name: &str, value: &str| facts.push(hash((place, name, value.trim())));
    add(0, "", &record.start.fen().unwrap_or_default());
    for node in tree.ids() {
        let place = hashes.moves_to(node);
        match tree.step(node) {
            Step::Unread(text) | Step::End(text) => add(place, "step", text),
            // The moves of a line are all in the hash of its last.
            _ if tree.next(node).is_none() => add(place, LINE, ""),
            _ => {}
        }
        for notes in tree.notes(node).into_iter() {
            notes.comment.lines().for_each(|line| add(place, "comment", line));
            for (name, values) in notes.extra.iter() {
                values.iter().for_each(|value| add(place, name, value));
            }
        }
    }
    facts
}

/// The facts of every line that the record has or goes on from.
pub fn line_facts<G: Game>(record: &Record<G>, hashes: &NodeHashes) -> Vec<u64> {
    record.tree.ids().map(|node| hash((hashes.moves_to(node), LINE, ""))).collect()
}

fn hash(fact: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(fact)
}

/// Whether there are words before, between or after the records of a text file.
fn has_other_text(path: &Path, records: &[Location]) -> io::Result<bool> {
    let Some(first) = records.first().filter(|it| matches!(it.format.reader, Reader::Text(_)))
    else {
        return Ok(false);
    };
    let mut file: Box<dyn Read> = Box::new(BufReader::new(File::open(path)?));
    if !first.encoding.is_ascii_compatible() {
        file = Box::new(transcoded(file, first.encoding));
    }
    let (mut at, mut gap) = (0, Vec::new());
    let spans = records.iter().map(|record| (record.offset, u64::from(record.length)));
    for (offset, length) in spans.chain([(u64::MAX, 0)]) {
        gap.clear();
        file.by_ref().take(offset - at).read_to_end(&mut gap)?;
        if gap
            .iter()
            .any(|it| it.is_ascii_alphanumeric() || !it.is_ascii() && !UTF_8_BOM.contains(it))
        {
            return Ok(true);
        }
        io::copy(&mut file.by_ref().take(length), &mut io::sink())?;
        at = offset + length;
    }
    Ok(false)
}
