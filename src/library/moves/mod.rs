//! The move cache: the lines, opening, comments and tags of every row of an index, in a file of its own.
//! It is as disposable as the index, and is read from disk for each search.

mod batch;
mod block;
mod code;
mod digest;
mod encoded;
mod facts;
mod files;
mod openings;
mod scan;
mod scarcity;
pub(super) mod signature;
mod tags;
#[cfg(test)]
mod tests;
mod update;

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use block::Block;
use bytemuck::Pod;
pub(super) use code::{Code, Playback};
pub(super) use digest::{Digest, hash};
pub(super) use encoded::EncodedLine;
pub(super) use facts::Facts;
use files::KnownFile;
use openings::Openings;
use scan::Buffers;
pub(super) use scarcity::Scarcity;
use serde::{Deserialize, Serialize};
pub use update::{MovesError, index_with_moves, read_moves};

use super::container::{self, Section};
use super::query::Pattern;
use super::{Cache, Index};
use crate::game::GameKind;
use crate::source::Root;

pub struct Moves {
    file: File,
    directory: Directory,
    facts: OnceLock<Facts>,
    openings: OnceLock<Openings>,
    is_damaged: AtomicBool,
}

#[derive(Serialize, Deserialize)]
struct Directory {
    files: Vec<KnownFile>,
    blocks: Vec<Block>,
    openings: Section,
}

impl Moves {
    /// `None` unless this very program wrote the file.
    pub(super) fn cached(cache: &Cache) -> Option<Self> {
        container::open(&cache.moves_path()).map(|(file, directory)| Self::new(file, directory))
    }

    pub(super) fn are_of(&self, index: &Index, roots: &[Root]) -> bool {
        self.directory.files == files::known_files(index, roots)
    }

    /// For each row, whether it is one of these.
    pub(super) fn mask(&self, rows: &[u32]) -> Vec<bool> {
        let mut is_among = vec![false; self.rows()];
        rows.iter().for_each(|&row| is_among[row as usize] = true);
        is_among
    }

    fn new(file: File, directory: Directory) -> Self {
        let (facts, openings, is_damaged) = Default::default();
        Self { file, directory, facts, openings, is_damaged }
    }

    /// Whether a part of the file has proved unreadable. Then every answer drawn from it is void.
    pub fn is_damaged(&self) -> bool {
        self.is_damaged.load(Ordering::Relaxed)
    }

    pub(super) fn rows(&self) -> usize {
        self.directory.blocks.iter().map(|block| block.rows).sum()
    }

    fn blocks(&self) -> impl Iterator<Item = (Range<usize>, &Block)> {
        self.directory.blocks.iter().scan(0, |next, block| {
            let start = std::mem::replace(next, *next + block.rows);
            Some((start..*next, block))
        })
    }

    fn read<T: Pod>(&self, section: Section, values: &mut Vec<T>) -> Option<()> {
        self.check(section.read(&self.file, values))
    }

    fn check<T>(&self, read: Option<T>) -> Option<T> {
        if read.is_none() {
            self.is_damaged.store(true, Ordering::Relaxed);
        }
        read
    }

    pub(super) fn facts(&self) -> &Facts {
        self.facts.get_or_init(|| {
            let mut facts = Facts::default();
            for block in &self.directory.blocks {
                self.check(facts.append(&block.facts, &self.file));
            }
            facts
        })
    }

    pub(super) fn openings(&self) -> &Openings {
        self.openings.get_or_init(|| {
            let all = self.check(self.directory.openings.load(&self.file)).unwrap_or_default();
            let (mut openings, mut more) = (Openings { all, ..Openings::default() }, Vec::new());
            for block in &self.directory.blocks {
                self.read::<u32>(block.openings, &mut more);
                openings.numbers.extend(more.iter().map(|&number| number.into()));
            }
            openings
        })
    }

    /// Unwants the rows whose game and packed [`Scarcity`] fail the test.
    pub(super) fn keep_scarce(&self, is_wanted: &mut [bool], test: impl Fn(GameKind, u64) -> bool) {
        let (mut outlines, mut scarcities) = (Vec::new(), Vec::new());
        for (rows, block) in self.blocks() {
            self.read(block.outlines, &mut outlines);
            self.read(block.scarcities, &mut scarcities);
            for ((row, &outline), &it) in is_wanted[rows].iter_mut().zip(&outlines).zip(&scarcities)
            {
                *row &= test(block::read_outline(outline).0.game, it);
            }
        }
    }

    fn text(&self, section: Section) -> Option<String> {
        let mut packed = Vec::new();
        self.read(section, &mut packed)?;
        io::read_to_string(zstd::Decoder::new(&packed[..]).ok()?).ok()
    }

    /// For each row, whether it is wanted and its line of a text passes the test.
    fn lines_where(
        &self,
        mut is_wanted: Vec<bool>,
        section: fn(&Block) -> Section,
        mut test: impl FnMut(&str) -> bool,
    ) -> Vec<bool> {
        for (rows, block) in self.blocks() {
            let rows = &mut is_wanted[rows];
            let text = rows.contains(&true).then(|| self.text(section(block))).flatten();
            for (row, line) in rows.iter_mut().zip(text.unwrap_or_default().split('\n')) {
                *row = *row && test(line);
            }
        }
        is_wanted
    }

    /// For each row, whether it is among these and its comments hold the folded text.
    pub(super) fn comments_containing(&self, rows: &[u32], text: &str) -> Vec<bool> {
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        let finder = memchr::memmem::Finder::new(&text);
        self.lines_where(
            self.mask(rows),
            |it| it.comments,
            |it| finder.find(it.as_bytes()).is_some(),
        )
    }

    /// For each row, whether it is among these and has such a tag.
    pub(super) fn tagged(&self, rows: &[u32], name: &str, pattern: &Pattern) -> Vec<bool> {
        self.lines_where(self.mask(rows), |block| block.tags, tags::finder(name, pattern))
    }

    /// The rows of a block, as they were written.
    fn lines(&self, block: &Block, first_row: usize) -> Option<Vec<EncodedLine>> {
        let (facts, openings, mut lines) = (self.facts(), self.openings(), Vec::new());
        let (comments, tags) = (self.text(block.comments)?, self.text(block.tags)?);
        let (mut comments, mut tags) = (comments.split('\n'), tags.split('\n'));
        let scarcities: Vec<u64> = self.check(block.scarcities.values(&self.file))?;
        self.scan_block(block, first_row, &mut Buffers::default(), |line| {
            let opening = (openings.numbers.get(line.row) as usize).checked_sub(1);
            lines.push(EncodedLine {
                shape: line.shape,
                signature: line.signature.to_vec(),
                scarcity: Scarcity::unpack(scarcities[line.row - first_row]),
                codes: line.codes.collect(),
                digest: facts.digests.get(line.row),
                plies: facts.plies_of(line.row),
                has_variations: facts.has_variations.get(line.row) > 0,
                opening: opening.and_then(|number| openings.all.get(number)).cloned(),
                comments: comments.next().unwrap_or_default().to_owned(),
                tags: tags.next().unwrap_or_default().to_owned(),
            });
        })?;
        Some(lines)
    }
}
