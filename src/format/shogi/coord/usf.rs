//! Universal Shogi Format: a main line, then lines that walk its tree and add to it.

use super::list::holds_moves;
use super::token::{self, tokens};
use crate::format::Window;
use crate::format::shogi::ending::Stated;
use crate::format::shogi::site::summary;
use crate::format::shogi::{finish, keep_stray};
use crate::game::shogi::Shogi;
use crate::game::{Outcome, PieceGame, Side};
use crate::record::{Builder, Fault, FaultKind, NodeId, Record, Tags};
use crate::text;

const SIGNATURE: &str = "USF:1.0";

#[derive(Clone, Copy)]
enum UsfLine<'a> {
    Signature,
    Game {
        result: char,
        sfen: &'a str,
        moves: &'a str,
    },
    /// What follows a `.`.
    Walk(&'a str),
    Comment(&'a str),
    /// A drawing or a program's own data, with its name in a node's `extra`.
    Extra(&'static str, &'a str),
    Tag(&'a str, &'a str),
    /// The rest of a line of moves that was wrapped.
    Moves(&'a str),
}

impl<'a> UsfLine<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let mut chars = line.chars();
        Some(match (chars.next()?, chars.as_str()) {
            _ if line.starts_with("USF:") => Self::Signature,
            ('^', _) => {
                let result = chars.next()?;
                let (sfen, moves) = chars.as_str().split_once(':')?;
                Self::Game { result, sfen, moves }
            }
            ('.', rest) => Self::Walk(rest),
            ('#', rest) => Self::Comment(rest),
            ('~', rest) => Self::Extra("drawing", rest),
            ('X', rest) if rest.starts_with(':') => Self::Extra("X", &rest[1..]),
            _ if holds_moves(line) => Self::Moves(line),
            _ => {
                let (name, value) = line.split_once(':')?;
                let is_name = name.len() == 2 && name.bytes().all(|byte| byte.is_ascii_uppercase());
                is_name.then_some(Self::Tag(name, value))?
            }
        })
    }
}

pub fn opens(line: &str) -> bool {
    line.trim_start().starts_with(['U', '^'])
        && matches!(UsfLine::parse(line), Some(UsfLine::Signature | UsfLine::Game { .. }))
}

pub fn detect(text: &str) -> bool {
    let mut lines = text.lines().filter_map(UsfLine::parse);
    lines.any(|line| matches!(line, UsfLine::Signature))
        && lines.any(|line| matches!(line, UsfLine::Game { .. }))
        && !text.contains("\n```")
}

/// A game ends with its last line that is USF.
pub fn end(window: &Window, start: usize) -> usize {
    let (mut end, mut has_game) = (start, false);
    for (offset, line) in window.lines().skip_while(|&(offset, _)| offset < start) {
        match UsfLine::parse(&line) {
            None => continue,
            Some(UsfLine::Signature | UsfLine::Game { .. }) if has_game => break,
            Some(line) => has_game |= matches!(line, UsfLine::Game { .. }),
        }
        let rest = &window.bytes[offset..];
        let bytes = rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())].trim_ascii_end();
        // A file with no last line break leaves the next one's signature on that line.
        if let Some(before) = bytes.strip_suffix(SIGNATURE.as_bytes()).filter(|_| has_game) {
            return offset + before.len();
        }
        end = offset + bytes.len();
    }
    end
}

pub fn read(text: &str) -> Result<Record<Shogi>, Fault> {
    let game = text::lines(text).find_map(|(offset, line)| match UsfLine::parse(line)? {
        UsfLine::Game { result, sfen, .. } => Some((offset, result, sfen.trim())),
        _ => None,
    });
    let (offset, result, sfen) =
        game.ok_or_else(|| Fault::unreadable("no `^` line gives a game").at(0))?;
    let start = if sfen.is_empty() { Ok(Shogi::default()) } else { Shogi::from_fen(sfen) };
    let start = start.map_err(|error| {
        Fault::syntax(format!("cannot read the start position: {error}")).at(offset)
    })?;
    let mut walk = Walk { builder: Builder::new(start), path: vec![NodeId::ROOT], depth: 0 };
    let mut tags = Tags::default();
    for (offset, line) in text::lines(text).filter(|(_, line)| !line.trim().is_empty()) {
        walk.builder.offset = offset;
        walk.builder.check_limits()?;
        match UsfLine::parse(line) {
            Some(UsfLine::Signature) => {}
            Some(UsfLine::Game { moves, .. } | UsfLine::Moves(moves)) => walk.extend(moves)?,
            Some(UsfLine::Walk(steps)) => walk.follow(steps)?,
            Some(UsfLine::Comment(comment)) => walk.builder.notes().add_comment(comment),
            Some(UsfLine::Extra(name, value)) => walk.builder.notes().extra.push(name, value),
            Some(UsfLine::Tag(name, value)) => tags.push(name, value),
            None => keep_stray(&mut walk.builder, line.trim()),
        }
    }
    let winner = match result.to_ascii_lowercase() {
        'b' | 's' => Some(Outcome::Win(Side::First)),
        'w' | 'g' => Some(Outcome::Win(Side::Second)),
        'd' => Some(Outcome::Draw),
        _ => None,
    };
    Ok(finish(walk.builder, tags, Stated { result: winner.map(summary), winner, marker: None }))
}

struct Walk {
    builder: Builder<Shogi>,
    /// The line added last, from the root. Nodes are numbered along it.
    path: Vec<NodeId>,
    depth: usize,
}

impl Walk {
    /// Adds to the end of the path, and stays where it is.
    fn extend(&mut self, moves: &str) -> Result<(), Fault> {
        let depth = self.depth;
        self.go_to(self.path.len() - 1);
        self.branch(moves)?;
        self.go_to(depth);
        Ok(())
    }

    /// Reads nothing, `N`, `moves` or `N:moves`.
    fn follow(&mut self, steps: &str) -> Result<(), Fault> {
        let (number, moves) = steps.split_once(':').unwrap_or((steps, ""));
        match number.parse() {
            _ if steps.is_empty() => self.go_to(self.depth + 1),
            Ok(depth) => self.go_to(depth),
            Err(_) => return self.branch(steps),
        }
        self.branch(moves)
    }

    fn go_to(&mut self, depth: usize) {
        let last = self.path.len() - 1;
        self.depth = depth.min(last);
        self.builder.go_to(self.path[self.depth]);
        if depth > last {
            let message = format!("there is no node {depth}: the line ends at node {last}");
            self.builder.warn(FaultKind::Syntax, message);
        }
    }

    fn branch(&mut self, moves: &str) -> Result<(), Fault> {
        for (_, token) in tokens(moves) {
            self.depth += 1;
            self.path.truncate(self.depth);
            self.path.push(token::add(&mut self.builder, token)?);
        }
        Ok(())
    }
}
