//! Builds a record's tree, token by token.

use std::ops::Range;

use super::comment::take_commands;
use super::forfeit;
use super::head::outcome;
use super::movetext::{MoveReader, Movetext, Reading};
use super::tags::TagSection;
use super::tokens::{Token, Tokens};
use crate::format::limits::{MAX_TOKENS, too_many_tokens};
use crate::record::{Builder, Fault, FaultKind, Field, Header, NodeId, Record, Step, Tags, key};
use crate::text::excerpt;

const USUAL_TAGS: usize = 14;

/// Without a reader, moves are kept as text.
pub fn read<R: MoveReader>(
    source: &Movetext,
    start: R::Game,
    reader: Option<&R>,
) -> Result<Record<R::Game>, Fault> {
    let mut walk = Walk {
        source,
        reader,
        builder: Builder::new(start),
        line: OpenLine::default(),
        outer: Vec::new(),
        waiting: Tags::default(),
        stray: None,
        has_ended: false,
    };
    let tags = walk.read_tags();
    let mut tokens = source.tokens(R::LEXICON);
    for _ in 0..=MAX_TOKENS {
        walk.play_plain_words(&mut tokens);
        let Some((offset, token)) = tokens.next() else { return Ok(walk.finish(tags)) };
        match walk.forfeit_at(offset, token) {
            Some(end) => {
                walk.take(offset, Token::End(&source.text[offset..end]), &tokens)?;
                tokens = Tokens::new(source.text, end, R::LEXICON).with(source.extra);
            }
            None => walk.take(offset, token, &tokens)?,
        }
    }
    Err(too_many_tokens().at(tokens.offset()))
}

/// The main line or a variation, as far as it has been read.
#[derive(Default)]
struct OpenLine {
    first: Option<NodeId>,
    /// The offset of its `(`.
    offset: usize,
}

struct Walk<'a, R: MoveReader> {
    source: &'a Movetext<'a>,
    reader: Option<&'a R>,
    builder: Builder<R::Game>,
    line: OpenLine,
    /// The lines that variations have interrupted, each with the node to go back to.
    outer: Vec<(OpenLine, NodeId)>,
    /// The notes for the next move.
    waiting: Tags,
    /// The run of words being met that are neither moves nor comments.
    stray: Option<Range<usize>>,
    has_ended: bool,
}

impl<R: MoveReader> Walk<'_, R> {
    /// Comments among the tags open the record.
    fn read_tags(&mut self) -> Tags {
        let section = &self.source.text.as_bytes()[..self.source.start];
        if !self.source.needs_tags && memchr::memchr2(b'{', b';', section).is_none() {
            return Tags::default();
        }
        let (text, mut tags, mut end) =
            (&self.source.text[..self.source.start], Tags::with_capacity(USUAL_TAGS), 0);
        for tag in TagSection::new(text.as_bytes(), 0) {
            for (at, token) in Tokens::new(&text[..tag.start], end, R::LEXICON) {
                match token {
                    Token::Comment(comment) | Token::OpenComment(comment) => self.comment(comment),
                    Token::Remark(line) => self.builder.notes().extra.push(key::REMARK, line),
                    Token::Stray(word) | Token::Move(word)
                        if word.contains(char::is_alphabetic) =>
                    {
                        self.stray =
                            Some(self.stray.as_ref().map_or(at, |run| run.start)..at + word.len());
                    }
                    _ => {}
                }
            }
            self.keep_stray();
            if tag.is_broken {
                self.builder.offset = tag.start;
                self.warn(format!("the {} tag lacks a quote or a bracket", tag.name(text)));
            }
            tags.push(tag.name(text), tag.value(text));
            end = tag.end;
        }
        tags
    }

    /// Runs through the moves that need no thought, which are most of a game.
    fn play_plain_words(&mut self, tokens: &mut Tokens) {
        let is_quiet = !self.has_ended && self.stray.is_none() && self.waiting.is_empty();
        if is_quiet && !self.builder.is_lost() && self.reader.is_some_and(R::plays_plain_words) {
            tokens.take_words_while(|word| {
                let node = self.builder.add_legal(|position| R::play_plain(position, word));
                self.line.first = self.line.first.or(node);
                node.is_some()
            });
        }
    }

    /// The end of a marker that starts with this token, and was cut as something else.
    fn forfeit_at(&self, offset: usize, token: Token) -> Option<usize> {
        let is_doubtful =
            matches!(token, Token::Move(_) | Token::Glyph(_) | Token::Stray(_) | Token::Number(_));
        (is_doubtful && !self.has_ended && self.outer.is_empty()).then_some(())?;
        let result = self.source.header.get(Field::Result);
        Some(
            offset
                + forfeit::marker_length(
                    self.source.text,
                    offset,
                    result,
                    self.line.first.is_some(),
                )?,
        )
    }

    fn take(&mut self, offset: usize, token: Token, later: &Tokens) -> Result<(), Fault> {
        let is_over = self.has_ended && self.outer.is_empty();
        let is_stray = match token {
            Token::Stray(_) => true,
            Token::Move(_) | Token::Number(_) => is_over,
            _ => false,
        };
        if is_stray {
            self.stray = Some(self.stray.as_ref().map_or(offset, |run| run.start)..later.offset());
            return Ok(());
        }
        if self.stray.is_some() {
            self.keep_stray();
        }
        self.builder.offset = offset;
        match token {
            Token::Number(_) | Token::Stray(_) => {}
            Token::Move(text) => self.play(text, later)?,
            Token::Glyph(glyph) if !self.awaits_move() => {
                self.builder.notes().extra.push(key::GLYPH, glyph.to_string());
            }
            Token::Glyph(glyph) | Token::Prefix(glyph) => {
                self.waiting.push(key::GLYPH, glyph.to_string());
            }
            Token::Comment(text) => self.comment(text),
            Token::Remark(text) => self.builder.notes().extra.push(key::REMARK, text),
            Token::OpenComment(text) => {
                self.warn("this comment is never closed");
                self.comment(text);
            }
            Token::Open => self.open(),
            Token::Close => self.close(),
            Token::End(marker) if self.outer.is_empty() => self.end(marker),
            Token::End(marker) => self.comment(marker),
        }
        Ok(())
    }

    /// Whether a variation has been opened and has no move yet.
    fn awaits_move(&self) -> bool {
        self.line.first.is_none() && !self.outer.is_empty()
    }

    fn play(&mut self, text: &str, later: &Tokens) -> Result<(), Fault> {
        let mut is_guess = false;
        let node = match self.reader {
            None => self.builder.add(Step::Unread(text.into()))?,
            Some(reader) => self.builder.add_written(text, |position| {
                let reading = reader.read(position, text, later)?;
                is_guess = matches!(reading, Reading::Guess(_));
                let (Reading::Sure(mv) | Reading::Guess(mv)) = reading;
                Ok(mv)
            })?,
        };
        if is_guess {
            let message = format!("more than one piece can make {text}; the first was taken");
            self.builder.warn(FaultKind::AmbiguousMove, message);
        }
        self.line.first.get_or_insert(node);
        self.attach_waiting(true);
        Ok(())
    }

    /// Gives the waiting notes to the current node. If it is not the move that they waited for,
    /// a preface becomes a comment.
    fn attach_waiting(&mut self, is_their_move: bool) {
        if self.waiting.is_empty() {
            return;
        }
        let notes = self.builder.notes();
        for (name, values) in std::mem::take(&mut self.waiting).iter() {
            for value in values {
                match name {
                    key::PREFACE if !is_their_move => notes.add_comment(value),
                    _ => notes.extra.push(name, value),
                }
            }
        }
    }

    fn comment(&mut self, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        let is_preface = self.awaits_move();
        let extra = if is_preface { &mut self.waiting } else { &mut self.builder.notes().extra };
        match take_commands(text, extra) {
            prose if prose.is_empty() => {}
            prose if is_preface => self.waiting.push(key::PREFACE, prose),
            prose => self.builder.notes().add_comment(&prose),
        }
    }

    fn keep_stray(&mut self) {
        let Some(run) = self.stray.take() else { return };
        self.builder.offset = run.start;
        let text = &self.source.text[run];
        let shown = excerpt(text);
        let cause = if self.has_ended { "follows the result" } else { "is not a move" };
        self.warn(format!("`{shown}` {cause}, and is kept as a comment"));
        self.comment(text);
    }

    /// A variation replaces the move before it or, where there is none, the one after it.
    fn open(&mut self) {
        let node = self.builder.node();
        let fork = self.line.first.and(self.builder.tree().parent(node)).unwrap_or(node);
        let variation = OpenLine { first: None, offset: self.builder.offset };
        self.outer.push((std::mem::replace(&mut self.line, variation), node));
        self.builder.go_to(fork);
    }

    fn close(&mut self) {
        let Some((line, node)) = self.outer.pop() else {
            return self.warn("this `)` closes no variation");
        };
        self.line = line;
        self.builder.go_to(node);
        if !self.awaits_move() {
            self.attach_waiting(false);
        }
    }

    fn end(&mut self, marker: &str) {
        self.has_ended = true;
        let header = self.source.header;
        if outcome(marker).is_some_and(|outcome| Some(outcome) != header.winner) {
            let result = header.get(Field::Result).unwrap_or_default();
            self.warn(format!("the result is given as {result}, but the moves end in {marker}"));
        }
    }

    fn warn(&mut self, message: impl Into<String>) {
        self.builder.warn(FaultKind::Syntax, message);
    }

    fn finish(mut self, tags: Tags) -> Record<R::Game> {
        self.keep_stray();
        if !self.outer.is_empty() {
            self.builder.offset = self.line.offset;
            self.warn("this variation is never closed");
        }
        self.attach_waiting(false);
        let main = self.outer.first().map_or(&self.line, |(line, _)| line).first;
        let Movetext { header, needs_tags, .. } = *self.source;
        let header = if needs_tags { header.clone() } else { Header::new(header.game) };
        let mut record = self.builder.finish(header, tags);
        // Variations may have come before it.
        main.into_iter().for_each(|first| record.tree.promote(first));
        record
    }
}
