//! Visits the stored lines of some rows, reading no more of each than the visitor asks for.

use std::ops::Range;

use super::block::{Block, HEAD_CODES, Outline, PAGE_ROWS, read_outline};
use super::code::Code;
use super::{Moves, signature};
use crate::game::Shape;
use crate::library::container::Section;

pub struct StoredLine<'a> {
    pub row: usize,
    pub shape: Shape,
    pub signature: &'a [u64],
    pub codes: Codes<'a>,
}

/// Reads the line's head, and then its tail, when each is reached.
pub struct Codes<'a> {
    at_hand: std::slice::Iter<'a, Code>,
    head: Option<(&'a mut Window, Range<usize>)>,
    tail: Option<(&'a mut Window, Range<usize>)>,
    moves: &'a Moves,
}

/// A section of codes, which is read at most once.
#[derive(Default)]
struct Window {
    section: Section,
    is_read: bool,
    codes: Vec<Code>,
}

/// Reused from block to block, since fresh memory costs more than the reading.
#[derive(Default)]
pub(super) struct Buffers {
    outlines: Vec<Outline>,
    signatures: Vec<u64>,
    pages: Vec<[u64; 2]>,
    heads: Window,
    tails: Window,
}

impl Window {
    fn aim(&mut self, section: Section) {
        (self.section, self.is_read) = (section, false);
    }

    #[inline]
    fn get(&mut self, moves: &Moves, range: Range<usize>) -> Option<&[Code]> {
        if !self.is_read && !range.is_empty() {
            moves.read(self.section, &mut self.codes)?;
            self.is_read = true;
        }
        self.codes.get(range)
    }
}

impl Iterator for Codes<'_> {
    type Item = Code;

    #[inline]
    fn next(&mut self) -> Option<Code> {
        if self.at_hand.len() == 0 {
            let (window, range) = self.head.take().or_else(|| self.tail.take())?;
            self.at_hand = window.get(self.moves, range)?.iter();
        }
        self.at_hand.next().copied()
    }
}

impl Moves {
    /// In the order of the index.
    #[inline]
    pub fn scan(&self, is_wanted: &[bool], mut visit: impl FnMut(StoredLine)) {
        let mut buffers = Buffers::default();
        for (rows, block) in self.blocks() {
            if is_wanted[rows.clone()].contains(&true) {
                self.scan_block(block, rows.start, &mut buffers, |line| {
                    if is_wanted[line.row] {
                        visit(line);
                    }
                });
            }
        }
    }

    #[inline]
    pub(super) fn scan_block(
        &self,
        block: &Block,
        mut row: usize,
        Buffers { outlines, signatures, pages, heads, tails }: &mut Buffers,
        mut visit: impl FnMut(StoredLine),
    ) -> Option<()> {
        self.read(block.outlines, outlines)?;
        self.read(block.signatures, signatures)?;
        self.read(block.pages, pages)?;
        heads.aim(block.heads);
        let (mut signatures, mut head) = (&signatures[..], 0..0);
        for (outlines, &page) in outlines.chunks(PAGE_ROWS).zip(&*pages) {
            tails.aim(Section::unpack(page));
            let mut tail = 0..0;
            for &outline in outlines {
                let (shape, length) = read_outline(outline);
                let signature = signatures.split_off(..signature::words(shape.game))?;
                head = head.end..head.end + length.min(HEAD_CODES);
                tail = tail.end..tail.end + length.saturating_sub(HEAD_CODES);
                let codes = Codes {
                    at_hand: [].iter(),
                    head: Some((heads, head.clone())),
                    tail: Some((tails, tail.clone())),
                    moves: self,
                };
                visit(StoredLine { row, shape, signature, codes });
                row += 1;
            }
        }
        Some(())
    }
}
