//! How the lines of a few thousand rows lie in the file, and how they are written.
//!
//! Most lines are ruled out by their signatures, and most of the rest by their first moves. So
//! those are kept together, and the tails of the lines lie in small pages that are seldom read.

use std::fs::File;
use std::io::{self, BufWriter};

use hashbrown::DefaultHashBuilder;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::code::Code;
use super::encoded::Bulk;
use super::{EncodedLine, Facts};
use crate::game::{GameKind, Shape};
use crate::library::container::{Section, SectionWriter};
use crate::library::index::store::StoredColumn;
use crate::record::Opening;

const MOST_ROWS: usize = 4096;
const MOST_BYTES: usize = 8 << 20;
pub const HEAD_CODES: usize = 16;
pub const PAGE_ROWS: usize = 8;

#[derive(Serialize, Deserialize)]
pub struct Block {
    pub rows: usize,
    pub outlines: Section,
    pub signatures: Section,
    pub heads: Section,
    /// The packed section of each page of tails.
    pub pages: Section,
    pub facts: Vec<StoredColumn>,
    pub scarcities: Section,
    /// Each row's number among the file's openings, or 0.
    pub openings: Section,
    /// These two have a line for each row, and are compressed.
    pub comments: Section,
    pub tags: Section,
}

/// A row's shape and its number of codes.
pub type Outline = u64;

fn outline(shape: Shape, codes: usize) -> Outline {
    (codes as u64) << 14
        | u64::from(shape.rows) << 8
        | u64::from(shape.columns) << 2
        | shape.game as u64
}

#[inline]
pub fn read_outline(outline: Outline) -> (Shape, usize) {
    let (columns, rows) = ((outline >> 2) as u8 & 63, (outline >> 8) as u8 & 63);
    (Shape { game: GameKind::ALL[outline as usize & 3], columns, rows }, outline as usize >> 14)
}

/// The rows that are not yet written, but for their full pages.
#[derive(Default)]
struct Draft {
    outlines: Vec<Outline>,
    signatures: Vec<u64>,
    heads: Vec<Code>,
    page: Vec<Code>,
    pages: Vec<[u64; 2]>,
    facts: Facts,
    scarcities: Vec<u64>,
    openings: Vec<u32>,
    comments: String,
    tags: String,
}

impl Draft {
    /// Keeps the memory, since fresh memory costs page faults.
    fn clear(&mut self) {
        self.outlines.clear();
        self.signatures.clear();
        self.scarcities.clear();
        self.comments.clear();
        self.tags.clear();
        self.heads.clear();
        self.pages.clear();
        self.openings.clear();
        self.facts = Facts::default();
    }
}

pub struct BlockWriter {
    sections: SectionWriter<BufWriter<File>>,
    blocks: Vec<Block>,
    draft: Draft,
    openings: IndexSet<Opening<'static>, DefaultHashBuilder>,
    pub rows: usize,
}

impl BlockWriter {
    pub fn new(sections: SectionWriter<BufWriter<File>>) -> Self {
        let (blocks, draft, openings) = Default::default();
        Self { sections, blocks, draft, openings, rows: 0 }
    }

    pub fn push(&mut self, encoded: &EncodedLine) -> io::Result<()> {
        self.push_with(encoded, encoded.bulk())
    }

    pub fn push_with(&mut self, encoded: &EncodedLine, bulk: Bulk) -> io::Result<()> {
        let draft = &mut self.draft;
        let (head, tail) = bulk.codes.split_at(bulk.codes.len().min(HEAD_CODES));
        draft.outlines.push(outline(encoded.shape, bulk.codes.len()));
        draft.signatures.extend(bulk.signature);
        draft.heads.extend(head);
        draft.page.extend(tail);
        draft.facts.push(encoded, !bulk.comments.is_empty());
        draft.comments.extend([bulk.comments, "\n"]);
        draft.tags.extend([bulk.tags, "\n"]);
        draft.scarcities.push(encoded.scarcity.pack());
        draft.openings.push(encoded.opening.as_ref().map_or(0, |opening| {
            let known = self.openings.get_index_of(opening);
            1 + known.unwrap_or_else(|| self.openings.insert_full(opening.clone()).0) as u32
        }));
        self.rows += 1;
        let is_bulky = draft.comments.len() + draft.tags.len() > MOST_BYTES;
        match draft.outlines.len() {
            rows if rows == MOST_ROWS || is_bulky => self.end_block(),
            rows if rows.is_multiple_of(PAGE_ROWS) => self.end_page(),
            _ => Ok(()),
        }
    }

    fn end_page(&mut self) -> io::Result<()> {
        self.draft.pages.push(self.sections.write(&self.draft.page)?.pack());
        self.draft.page.clear();
        Ok(())
    }

    fn end_block(&mut self) -> io::Result<()> {
        self.end_page()?;
        let (draft, out) = (&mut self.draft, &mut self.sections);
        self.blocks.push(Block {
            rows: draft.outlines.len(),
            outlines: out.write(&draft.outlines)?,
            signatures: out.write(&draft.signatures)?,
            heads: out.write(&draft.heads)?,
            pages: out.write(&draft.pages)?,
            facts: draft.facts.store(out)?,
            scarcities: out.write(&draft.scarcities)?,
            openings: out.write(&draft.openings)?,
            comments: out.write(&zstd::bulk::compress(draft.comments.as_bytes(), 1)?)?,
            tags: out.write(&zstd::bulk::compress(draft.tags.as_bytes(), -1)?)?,
        });
        draft.clear();
        Ok(())
    }

    /// Also gives the blocks, and where the openings lie.
    pub fn finish(mut self) -> io::Result<(SectionWriter<BufWriter<File>>, Vec<Block>, Section)> {
        self.end_block()?;
        let openings = self.sections.store(&Vec::from_iter(self.openings))?;
        Ok((self.sections, self.blocks, openings))
    }
}
