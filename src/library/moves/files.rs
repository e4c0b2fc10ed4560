//! The files behind a move cache, and how many of their rows still hold.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;
use std::path::MAIN_SEPARATOR_STR;

use serde::{Deserialize, Serialize};

use crate::library::Index;
use crate::library::index::{IndexedFile, Reuse};
use crate::library::sweep::Resume;
use crate::source::{Root, Stamp};

#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownFile {
    /// A hash of its root and its path from there. With the stamp, that tells it from any other file.
    name: u64,
    stamp: Option<Stamp>,
    checksum: Option<u32>,
    rows: usize,
}

/// What to do about one file of the index.
pub struct FilePlan {
    /// Its rows in the index.
    pub rows: Range<usize>,
    /// The rows of the old cache that are its first ones.
    pub kept: Range<usize>,
    pub resume: Option<Resume>,
}

pub fn known_files(index: &Index, roots: &[Root]) -> Vec<KnownFile> {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let name = |file: &IndexedFile| {
        let path = file.origin.path.as_os_str().as_encoded_bytes();
        let rest = path.strip_prefix(roots[file.origin.root].path.as_os_str().as_encoded_bytes());
        rest.map(|rest| {
            let rest = rest.strip_prefix(MAIN_SEPARATOR_STR.as_bytes()).unwrap_or(rest);
            hasher.hash_one((file.origin.root, rest))
        })
    };
    let known = |(number, file): (usize, &IndexedFile)| KnownFile {
        name: name(file).unwrap_or(0),
        stamp: file.origin.stamp,
        checksum: file.origin.checksum.get().copied(),
        rows: index.rows_of(number).len(),
    };
    index.files().iter().enumerate().map(known).collect()
}

pub fn plan(index: &Index, new: &[KnownFile], old: &[KnownFile]) -> Vec<FilePlan> {
    let starts = old.iter().scan(0, |next, file| Some(std::mem::replace(next, *next + file.rows)));
    let old: HashMap<_, _> =
        old.iter().zip(starts).map(|(file, start)| (file.name, (file, start))).collect();
    let plan_file = |(number, new): (usize, &KnownFile)| {
        let rows = index.rows_of(number);
        let reuse = old.get(&new.name).and_then(|&(old, start)| {
            let last = || index.resume_at(rows.clone().nth(old.rows.checked_sub(1)?)?);
            let now = &index.files()[number].origin;
            let Reuse { resume, .. } = Reuse::of(number, (old.stamp, old.checksum), now, last)?;
            let kept = old.rows - usize::from(resume.is_some());
            (resume.is_some() || old == new).then_some((start..start + kept, resume))
        });
        let (kept, resume) = reuse.unwrap_or_default();
        FilePlan { rows, kept, resume }
    };
    new.iter().enumerate().map(plan_file).collect()
}
