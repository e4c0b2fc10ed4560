//! Encoded records on their way from a worker to the move cache.

use std::collections::HashMap;
use std::mem::take;
use std::sync::Arc;

use super::code::Code;
use super::encoded::Bulk;
use super::{EncodedLine, tags};
use crate::game::{Cells, Content, Shape};
use crate::library::Found;
use crate::record::{Record, with_record};
use crate::source::Source;

/// The lines' bulk lies end to end, since freeing another thread's memory makes both threads wait.
#[derive(Default)]
pub struct Batch {
    entries: Vec<Entry>,
    sources: Vec<Arc<Source>>,
    signatures: Vec<u64>,
    codes: Vec<Code>,
    comments: String,
    tags: String,
    usual_starts: HashMap<Shape, Vec<Content>>,
}

struct Entry {
    /// Its place among the sources, and its number in that stream.
    source: usize,
    ordinal: usize,
    /// Without its bulk. `None` if the record could not be read.
    line: Option<EncodedLine>,
    /// Where each part of the bulk ends.
    ends: [usize; 4],
}

impl Batch {
    pub fn add(&mut self, source: &Arc<Source>, found: Found) {
        let Found::Record(ordinal, raw) = found else { return };
        if !self.sources.last().is_some_and(|last| Arc::ptr_eq(last, source)) {
            self.sources.push(source.clone());
        }
        let line = match &raw.read_moves(|name, value| tags::push(&mut self.tags, name, value)) {
            Ok(any) => Some(with_record!(any, record => self.encode(record))),
            Err(_) => None,
        };
        let ends = [self.signatures.len(), self.codes.len(), self.comments.len(), self.tags.len()];
        self.entries.push(Entry { source: self.sources.len() - 1, ordinal, line, ends });
    }

    fn encode<G: Cells>(&mut self, record: &Record<G>) -> EncodedLine {
        let shape = record.start.shape();
        let usual = self.usual_starts.entry(shape).or_insert_with(|| shape.usual_contents());
        let mut line = EncodedLine::of(record, usual, |_| {});
        self.signatures.extend(take(&mut line.signature));
        self.codes.extend(take(&mut line.codes));
        self.comments += &take(&mut line.comments);
        line
    }

    /// Each record's stream, its number there, and its line if it could be read.
    pub fn lines(
        &self,
    ) -> impl Iterator<Item = (&Arc<Source>, usize, Option<(&EncodedLine, Bulk<'_>)>)> {
        self.entries.iter().scan([0; 4], |last, Entry { source, ordinal, line, ends }| {
            let starts = std::mem::replace(last, *ends);
            let bulk = Bulk {
                signature: &self.signatures[starts[0]..ends[0]],
                codes: &self.codes[starts[1]..ends[1]],
                comments: &self.comments[starts[2]..ends[2]],
                tags: &self.tags[starts[3]..ends[3]],
            };
            Some((&self.sources[*source], *ordinal, line.as_ref().map(|line| (line, bulk))))
        })
    }
}
