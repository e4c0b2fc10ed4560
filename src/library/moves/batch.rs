//! Encoded records on their way from a worker to the move cache.

use std::collections::HashMap;
use std::mem::take;
use std::sync::Arc;

use super::code::Code;
use super::encoded::Bulk;
use super::{EncodedLine, tags};
use crate::format::Raw;
use crate::game::chess::{Chess, Move};
use crate::game::{Cells, Content, GameKind, Shape};
use crate::library::Found;
use crate::record::with_record;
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
    /// Memory for those of the game at hand.
    moves: Vec<Move>,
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
        let line = self.encode(&raw).map(|mut line| {
            self.signatures.extend(take(&mut line.signature));
            self.codes.extend(take(&mut line.codes));
            self.comments += &take(&mut line.comments);
            line
        });
        let ends = [self.signatures.len(), self.codes.len(), self.comments.len(), self.tags.len()];
        self.entries.push(Entry { source: self.sources.len() - 1, ordinal, line, ends });
    }

    /// Also adds its tags.
    fn encode(&mut self, raw: &Raw) -> Option<EncodedLine> {
        let Self { tags, usual_starts, moves, .. } = self;
        let before = tags.len();
        if raw.read_bare_moves(moves, |name, value| tags::push(tags, name, value)).is_some() {
            let usual = usual_start(usual_starts, Shape::usual(GameKind::Chess));
            return Some(EncodedLine::of_moves(Chess::default(), moves, usual));
        }
        tags.truncate(before);
        let read = raw.read_moves(|name, value| tags::push(tags, name, value));
        Some(with_record!(read.as_ref().ok()?, record => {
            EncodedLine::of(record, usual_start(usual_starts, record.start.shape()), |_| {})
        }))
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

fn usual_start(known: &mut HashMap<Shape, Vec<Content>>, shape: Shape) -> &[Content] {
    known.entry(shape).or_insert_with(|| shape.usual_contents())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{Clues, Overrides, Scanner};

    #[test]
    fn a_bare_game_is_encoded_as_its_record_would_be() {
        let games = [
            ("1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Be6 5. gxh8=Q Qd7 6. Nf3 O-O-O 1-0", true),
            ("1.e4 e5 2.Qh5 Nc6 3.Bc4 Nf6 4.Qxf7# 1-0", true),
            ("1. e4 e5 2. Ke3 1-0", false),
            ("1. e4 e5 (1... c5) 1-0", false),
            ("1. e4 e5 2. Sf3 1-0", false),
            ("1. e4 e5 ; a remark\n1-0", false),
            ("1. e4 e5 0-1", false),
            ("1. e4 e5 0-0", false),
        ];
        let game = |(moves, _)| format!("[Event \"e\"]\n[Result \"1-0\"]\n\n{moves}\n\n");
        // A glance needs much text after its game.
        let text = games.map(game).concat().repeat(4);
        let scanner = Scanner::open(text.as_bytes(), Clues::default(), Overrides::default());
        let mut scanner = scanner.unwrap().unwrap();
        for (moves, is_bare) in games {
            let (raw, mut batch) = (scanner.next().unwrap().unwrap(), Batch::default());
            assert_eq!(
                raw.read_bare_moves(&mut Vec::new(), |_, _| {}).is_some(),
                is_bare,
                "{moves}"
            );
            let long = with_record!(raw.read().unwrap(), record => {
                EncodedLine::of(&record, &record.start.shape().usual_contents(), |_| {})
            });
            let [short, long] = [batch.encode(&raw).unwrap(), long].map(|it| {
                (
                    it.codes,
                    it.signature,
                    it.digest,
                    it.plies,
                    it.scarcity.pack(),
                    it.opening,
                    it.comments,
                )
            });
            assert_eq!((short, &*batch.tags), (long, "\tevent=e\tresult=1-0"));
        }
    }
}
