//! The move cache: the main line and the comments of every row of an index, in a file of its own.
//! It is as disposable as the index, and is read from disk for each search.

mod block;
mod code;
mod digest;
mod encoded;
mod facts;
mod files;
mod scan;
pub(super) mod signature;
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
pub(super) use facts::Facts;
use files::KnownFile;
use scan::Buffers;

pub(super) use encoded::EncodedLine;
use serde::{Deserialize, Serialize};
pub use update::{MovesError, read_moves};

use super::container::{self, Section};
use super::{Cache, Index};
use crate::source::Root;

pub struct Moves {
    file: File,
    directory: Directory,
    facts: OnceLock<Facts>,
    is_damaged: AtomicBool,
}

#[derive(Serialize, Deserialize)]
struct Directory {
    files: Vec<KnownFile>,
    blocks: Vec<Block>,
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
        Self { file, directory, facts: OnceLock::new(), is_damaged: AtomicBool::new(false) }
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

    fn check(&self, read: Option<()>) -> Option<()> {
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

    fn comments(&self, block: &Block) -> Option<String> {
        let mut packed = Vec::new();
        self.read(block.comments, &mut packed)?;
        io::read_to_string(zstd::Decoder::new(&packed[..]).ok()?).ok()
    }

    /// For each row, whether its comments hold the folded text.
    pub(super) fn comments_containing(&self, text: &str) -> Vec<bool> {
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        let finder = memchr::memmem::Finder::new(&text);
        let mut has_it = vec![false; self.rows()];
        for (rows, block) in self.blocks() {
            let comments = self.comments(block).unwrap_or_default();
            for (has_it, line) in has_it[rows].iter_mut().zip(comments.split('\n')) {
                *has_it = finder.find(line.as_bytes()).is_some();
            }
        }
        has_it
    }

    /// The rows of a block, as they were written.
    fn lines(&self, block: &Block, first_row: usize) -> Option<Vec<EncodedLine>> {
        let (facts, comments) = (self.facts(), self.comments(block)?);
        let (mut comments, mut lines) = (comments.split('\n'), Vec::new());
        self.scan_block(block, first_row, &mut Buffers::default(), |line| {
            lines.push(EncodedLine {
                shape: line.shape,
                signature: line.signature.to_vec(),
                codes: line.codes.collect(),
                digest: facts.digests.get(line.row),
                plies: facts.plies_of(line.row),
                has_variations: facts.has_variations.get(line.row) > 0,
                comments: comments.next().unwrap_or_default().to_owned(),
            });
        })?;
        Some(lines)
    }
}
