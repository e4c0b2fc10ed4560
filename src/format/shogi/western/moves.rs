//! Builds the tree from movetext, which is PGN's with times, a pass and words for endings.

use std::ops::Range;

use super::sheet::Sheet;
use super::words::{LEXICON, ending, is_pass, read_move, times};
use crate::format::limits::{MAX_TOKENS, too_many_tokens};
use crate::format::pgn_syntax::{Token, Tokens, take_commands};
use crate::format::shogi::keep_stray;
use crate::game::shogi::Shogi;
use crate::record::{Builder, Fault, FaultKind, NodeId, Step, key};

struct Reading<'a, 'b> {
    text: &'a str,
    tokens: Tokens<'a>,
    builder: &'b mut Builder<Shogi>,
    /// For each open variation, the node to go back to and the offset of its `(`.
    outer: Vec<(NodeId, usize)>,
    /// The comments that open a variation which has no move yet.
    preface: Option<Vec<&'a str>>,
    /// The run of words being met that are neither moves nor comments.
    stray: Option<Range<usize>>,
    follows_number: bool,
    result: Option<&'a str>,
}

/// Gives the result that ends the main line, such as `1-0`.
pub fn read<'a>(sheet: &'a Sheet, builder: &mut Builder<Shogi>) -> Result<Option<&'a str>, Fault> {
    let mut reading = Reading {
        text: &sheet.text,
        tokens: sheet.tokens(),
        builder,
        outer: Vec::new(),
        preface: None,
        stray: None,
        follows_number: false,
        result: None,
    };
    for _ in 0..=MAX_TOKENS {
        let Some((offset, token)) = reading.tokens.next() else { return Ok(reading.finish()) };
        reading.take(offset, token)?;
        reading.follows_number = matches!(token, Token::Number(_));
    }
    Err(too_many_tokens().at(reading.tokens.offset()))
}

impl<'a> Reading<'a, '_> {
    fn take(&mut self, offset: usize, token: Token<'a>) -> Result<(), Fault> {
        if self.is_stray(token) {
            let start = self.stray.as_ref().map_or(offset, |run| run.start);
            self.stray = Some(start..self.tokens.offset());
            return Ok(());
        }
        self.end_stray();
        self.builder.offset = offset;
        match token {
            Token::Number(_) => {}
            Token::Stray(word) if is_pass(word) => {}
            Token::Stray(word) => {
                self.builder.add(Step::End(ending(word).unwrap_or(word).into()))?;
                self.end_preface(true);
            }
            Token::Move(text) => {
                self.builder.add_written(text, |position| read_move(position, text))?;
                self.end_preface(true);
            }
            Token::Glyph(glyph) | Token::Prefix(glyph) => {
                self.builder.notes().extra.push(key::GLYPH, glyph.to_string());
            }
            Token::Comment(text) | Token::Remark(text) => self.comment(text),
            Token::OpenComment(text) => {
                self.builder.warn(FaultKind::Syntax, "this comment is never closed");
                self.comment(text);
            }
            Token::Open => self.open(offset),
            Token::Close => self.close(),
            Token::End(result) if self.outer.is_empty() => self.result = Some(result),
            Token::End(result) => self.comment(result),
        }
        Ok(())
    }

    /// A word is no stray if it is the opening pass, or if it ends its line of play.
    fn is_stray(&self, token: Token) -> bool {
        let node = self.builder.node();
        let has_ended = matches!(self.builder.tree().step(node), Step::End(_));
        match token {
            Token::Stray(word) if is_pass(word) => node != NodeId::ROOT,
            Token::Stray(word) => {
                let may_end = !has_ended
                    && self.stray.is_none()
                    && (ending(word).is_some() || self.follows_number);
                !may_end || self.tokens.clone().line().next().is_some()
            }
            Token::Move(_) | Token::Number(_) => has_ended,
            _ => false,
        }
    }

    fn end_stray(&mut self) {
        if let Some(run) = self.stray.take() {
            self.builder.offset = run.start;
            keep_stray(self.builder, &self.text[run]);
        }
    }

    fn comment(&mut self, text: &'a str) {
        if let Some(preface) = &mut self.preface {
            return preface.push(text);
        }
        let notes = self.builder.notes();
        let prose = take_commands(text, &mut notes.extra);
        if !prose.is_empty() {
            notes.add_comment(&prose);
        }
    }

    fn end_preface(&mut self, has_move: bool) {
        for text in self.preface.take().into_iter().flatten() {
            if has_move {
                self.builder.notes().extra.push(key::PREFACE, text.trim());
            } else {
                self.comment(text);
            }
        }
    }

    /// A bracket holds the times of the move before it, or a variation that replaces that move.
    fn open(&mut self, offset: usize) {
        if let Some((times, length)) = times(&self.text[offset..]) {
            for (name, seconds) in [key::SECONDS, key::TOTAL_SECONDS].into_iter().zip(times) {
                self.builder.notes().extra.push(name, seconds.to_string());
            }
            self.tokens = Tokens::new(self.text, offset + length, &LEXICON);
            return;
        }
        let node = self.builder.node();
        self.outer.push((node, offset));
        if self.preface.is_none() {
            self.preface = Some(Vec::new());
            self.builder.go_to(self.builder.tree().parent(node).unwrap_or(node));
        }
    }

    fn close(&mut self) {
        match self.outer.pop() {
            Some((node, _)) => self.builder.go_to(node),
            None => self.builder.warn(FaultKind::Syntax, "this `)` closes no variation"),
        }
        self.end_preface(false);
    }

    fn finish(mut self) -> Option<&'a str> {
        self.end_stray();
        self.end_preface(false);
        if let Some(&(_, offset)) = self.outer.last() {
            self.builder.offset = offset;
            self.builder.warn(FaultKind::Syntax, "this variation is never closed");
        }
        self.result
    }
}
