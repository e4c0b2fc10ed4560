//! Deletes the copies of a game that add nothing to one that stays.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow::{self, Continue};

use super::{Chosen, Edit, Follow, edit_records};
use crate::export::{Changes, Selection, Storage, line_facts, require_writable, tree_facts};
use crate::format::Overrides;
use crate::library::{Collection, Index, Row};
use crate::record::{Fault, Field, FileError, NodeHashes, with_record};
use crate::source::{FileId, UNWATCHED};

/// What a copy holds besides its game.
struct Holdings {
    /// Its lines, comments and marks.
    facts: HashSet<u64>,
    tags: usize,
}

/// Among these rows of an index that has its moves. Of copies that are as good, the first stays.
pub fn delete_copies<'a>(
    index: &'a Index,
    rows: impl Iterator<Item = Row<'a>>,
    collection: &Collection,
    storage: &dyn Storage,
    follow: Follow,
) -> ControlFlow<(), Changes> {
    let rows = Vec::from_iter(rows.filter(|row| row.copies().next().is_some()));
    let mut places =
        HashMap::<_, _>::from_iter(rows.iter().enumerate().map(|(at, row)| (row.id(), at)));
    let (mut unwanted, mut left_alone) = (Vec::new(), Vec::new());
    for (done, row) in rows.iter().enumerate() {
        follow(done)?;
        let Some(first) = places.remove(&row.id()) else { continue };
        let mut copies =
            Vec::from_iter(row.copies().filter_map(|it| places.remove(&it.id())).chain([first]));
        copies.sort_unstable();
        let mut copies = Vec::from_iter(copies.into_iter().map(|place| rows[place]));
        // One record may have been found under two names.
        let mut found = HashSet::new();
        copies.retain(|it| {
            found.insert((FileId::at(&it.source().origin.path), &it.source().member, it.ordinal()))
        });
        if copies.len() > 1 {
            sort_out(copies, collection.overrides, &mut unwanted, |row, why| {
                let message = format!("record {} left alone: {why}", row.ordinal());
                left_alone.push(FileError::saying(&*row.source().name(), message));
            });
        }
    }
    let chosen =
        Chosen { selection: Some(Selection::new(index, unwanted.into_iter())), ordinal: None };
    let mut changes = edit_records(&Edit::Delete, collection, &chosen, storage, follow)?;
    changes.left_alone.append(&mut left_alone);
    Continue(changes)
}

/// A copy that cannot be rewritten neither goes nor stands in for another.
fn sort_out<'a>(
    copies: Vec<Row<'a>>,
    overrides: Overrides,
    unwanted: &mut Vec<Row<'a>>,
    mut leave: impl FnMut(Row, &str),
) {
    let read = |row| {
        holdings(row, overrides).map_err(|why| leave(row, &why.message)).ok().map(|it| (row, it))
    };
    let mut copies = Vec::from_iter(copies.into_iter().filter_map(read));
    copies.sort_by_key(|(_, held)| Reverse((held.facts.len(), held.tags)));
    let mut kept: Vec<Holdings> = Vec::new();
    for (row, held) in copies {
        if kept.iter().any(|other| held.facts.is_subset(&other.facts)) {
            unwanted.push(row);
            continue;
        }
        if !kept.is_empty() {
            leave(row, "it has a comment, a mark or a variation that its copy lacks");
        }
        kept.push(held);
    }
}

fn holdings(row: Row, overrides: Overrides) -> Result<Holdings, Fault> {
    let entry = row.entry();
    require_writable(&entry.source, entry.location)?;
    let record = entry.read(overrides, UNWATCHED)?;
    if !record.is_understood() {
        return Err(Fault::unreadable("kifu could not read all of it"));
    }
    Ok(with_record!(record, record => {
        let fields = Field::ALL.into_iter().filter_map(|field| record.header.get(field));
        let hashes = NodeHashes::of(&record);
        let facts = [tree_facts(&record, &hashes), line_facts(&record, &hashes)];
        Holdings {
            facts: facts.into_iter().flatten().collect(),
            tags: fields.count() + record.other_tags().count(),
        }
    }))
}
