//! How the lines of a few thousand rows lie in the file, and how they are written.
//!
//! Most lines are ruled out by their signatures, and most of the rest by their first moves. So
//! those are kept together, and the tails of the lines lie in small pages that are seldom read.

use std::fs::File;
use std::io::{self, BufWriter};

use serde::{Deserialize, Serialize};

use super::code::Code;
use super::{EncodedLine, Facts};
use crate::game::{GameKind, Shape};
use crate::library::container::{Section, SectionWriter};
use crate::library::index::store::StoredColumn;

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
    /// A line for each row, compressed.
    pub comments: Section,
}

/// A row's shape and its number of codes.
pub type Outline = u32;

fn outline(shape: Shape, codes: usize) -> Outline {
    (codes as u32) << 14
        | u32::from(shape.rows) << 8
        | u32::from(shape.columns) << 2
        | shape.game as u32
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
    comments: String,
}

pub struct BlockWriter {
    sections: SectionWriter<BufWriter<File>>,
    blocks: Vec<Block>,
    draft: Draft,
    pub rows: usize,
}

impl BlockWriter {
    pub fn new(sections: SectionWriter<BufWriter<File>>) -> Self {
        Self { sections, blocks: Vec::new(), draft: Draft::default(), rows: 0 }
    }

    pub fn push(&mut self, encoded: &EncodedLine) -> io::Result<()> {
        let draft = &mut self.draft;
        let (head, tail) = encoded.codes.split_at(encoded.codes.len().min(HEAD_CODES));
        draft.outlines.push(outline(encoded.shape, encoded.codes.len()));
        draft.signatures.extend(&encoded.signature);
        draft.heads.extend(head);
        draft.page.extend(tail);
        draft.facts.push(encoded);
        draft.comments.extend([&encoded.comments, "\n"]);
        self.rows += 1;
        match draft.outlines.len() {
            rows if rows == MOST_ROWS || draft.comments.len() > MOST_BYTES => self.end_block(),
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
        let (mut draft, out) = (std::mem::take(&mut self.draft), &mut self.sections);
        self.blocks.push(Block {
            rows: draft.outlines.len(),
            outlines: out.write(&draft.outlines)?,
            signatures: out.write(&draft.signatures)?,
            heads: out.write(&draft.heads)?,
            pages: out.write(&draft.pages)?,
            facts: draft.facts.store(out)?,
            comments: out.write(&zstd::bulk::compress(draft.comments.as_bytes(), 1)?)?,
        });
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<(SectionWriter<BufWriter<File>>, Vec<Block>)> {
        self.end_block()?;
        Ok((self.sections, self.blocks))
    }
}
