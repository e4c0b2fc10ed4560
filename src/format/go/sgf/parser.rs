//! Turns the tokens of one game tree into an outline, repairing and noting any damage.

use std::ops::Range;

use super::lexer::{Lexer, Token};
use super::outline::{Link, Node, Outline};
use super::property::{Kind, Property};
use crate::record::{Fault, MAX_NODES};
use crate::text::excerpt;

const USUAL_MOVES: usize = 400;

#[derive(Default)]
struct Parser<'a> {
    outline: Outline<'a>,
    offset: usize,
    current: usize,
    /// For each open variation, the node that it follows.
    forks: Vec<usize>,
    /// A bracket has opened, and its first node has not.
    awaits_node: bool,
    /// The moves outside all variations, with their nodes.
    game: Vec<(usize, &'a str)>,
    replay: Option<Replay>,
}

/// The start of a Sina diagram, which repeats the game from its first move.
struct Replay {
    repeated: usize,
    /// How many moves come before the diagram's own.
    length: usize,
}

/// Parses text that starts at a tree's opening bracket.
pub fn parse(text: &str) -> Outline<'_> {
    let mut parser = Parser::default();
    let tail = bare_tail(text.as_bytes());
    // Room for a game with little but moves.
    let moves = (tail / 6).min(USUAL_MOVES);
    parser.outline.nodes.reserve(moves);
    parser.outline.properties.reserve(moves);
    parser.game.reserve(moves);
    let mut has_branched = false;
    let mut is_closed = false;
    for (token, place) in Lexer::new(text.as_bytes(), 1) {
        // The builder refuses a record this large, so the rest is not needed.
        if parser.outline.nodes.len() > MAX_NODES + 1 {
            break;
        }
        has_branched |= matches!(token, Token::Open | Token::Close);
        if place.start >= tail
            && token == Token::Semicolon
            && !has_branched
            && !parser.game.is_empty()
        {
            (parser.outline.tail, is_closed) = (Some(place.start), true);
            break;
        }
        parser.offset = place.start;
        is_closed = token == Token::Close && parser.forks.is_empty() && place.end == text.len();
        if !is_closed {
            parser.take(token, text, place);
        }
    }
    if !is_closed {
        parser.warn("the record is cut short: its closing bracket is missing");
    }
    parser.finish()
}

/// From where there are only bare moves and the closing bracket, as in most of most games.
fn bare_tail(text: &[u8]) -> usize {
    let Some(mut rest) = text.strip_suffix(b")") else { return text.len() };
    while let [before @ .., b';', b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z', b']'] =
        rest.trim_ascii_end()
    {
        rest = before;
    }
    rest.len()
}

impl<'a> Parser<'a> {
    fn take(&mut self, token: Token, text: &'a str, place: Range<usize>) {
        match token {
            Token::Open => {
                self.ensure_root();
                self.forks.push(self.current);
                self.awaits_node = true;
            }
            Token::Close => self.close(),
            Token::Semicolon if self.replay.is_some() => {}
            Token::Semicolon => self.add_node(),
            Token::Property => self.add_property(Property::new(&text[place], self.offset)),
            Token::Stray => self.warn(format!("skipped stray text: {}", excerpt(&text[place]))),
        }
    }

    fn close(&mut self) {
        (self.awaits_node, self.replay) = (false, None);
        match self.forks.pop() {
            Some(fork) => self.current = fork,
            None => self.warn("skipped a closing bracket that closes nothing"),
        }
    }

    fn ensure_root(&mut self) {
        if self.outline.nodes.is_empty() {
            self.add_node();
        }
    }

    fn add_node(&mut self) {
        let index = self.outline.nodes.len();
        let follows_variations = !std::mem::take(&mut self.awaits_node) && self.current + 1 < index;
        self.outline.nodes.push(Node {
            parent: std::mem::replace(&mut self.current, index),
            link: if follows_variations { Link::Continuation } else { Link::Standard },
            offset: self.offset,
            has_move: false,
            has_setup: false,
            next: None,
        });
    }

    fn node(&mut self) -> &mut Node {
        &mut self.outline.nodes[self.current]
    }

    fn add_property(&mut self, property: Property<'a>) {
        self.ensure_root();
        if self.awaits_node {
            if property.name != "RN" && property.name != "PT" {
                self.warn("a semicolon is missing at the start of a variation");
            }
            self.add_node();
        }
        match property.kind {
            Kind::Move(_) if self.replay.is_some() && self.repeats_game(property.raw_value()) => {
                return;
            }
            Kind::Move(_) => self.note_move(property.raw_value()),
            Kind::Setup => self.node().has_setup |= property.name != "PL",
            Kind::Other if self.heads_diagram(&property) => return,
            _ if property.has_bare_bracket() => {
                self.warn(format!("a ] in {} is not escaped, and was read as text", property.name));
            }
            _ => {}
        }
        self.outline.properties.push((self.current, property));
    }

    fn note_move(&mut self, point: &'a str) {
        if self.node().has_move {
            self.warn("two moves share a node, and were played in turn");
            self.add_node();
        }
        self.node().has_move = true;
        if self.forks.is_empty() {
            self.game.push((self.current, point));
        }
    }

    /// Takes `RN`, a diagram's serial number in a foreign encoding, and `PT`, its first move.
    fn heads_diagram(&mut self, property: &Property) -> bool {
        let parent = self.node().parent;
        if self.forks != [parent] || self.node().has_move {
            return false;
        }
        match (&*property.name, property.raw_value().parse::<usize>()) {
            ("RN", _) => {}
            ("PT", Ok(first_move)) => {
                self.node().link = Link::Diagram;
                self.replay = Some(Replay { repeated: 0, length: first_move.saturating_sub(1) });
            }
            _ => return false,
        }
        true
    }

    /// Passes over a move that a diagram shares with the game. The first that it does not share
    /// hangs the diagram where the two part.
    fn repeats_game(&mut self, point: &str) -> bool {
        let Some(Replay { repeated, length }) = self.replay.take() else { return false };
        if repeated < length && self.game.get(repeated).is_some_and(|played| played.1 == point) {
            self.replay = Some(Replay { repeated: repeated + 1, length });
            return true;
        }
        if repeated > 0 || length == 0 {
            self.node().parent = self.game[..repeated].last().map_or(0, |played| played.0);
        }
        false
    }

    fn warn(&mut self, message: impl Into<String>) {
        Fault::syntax(message).at(self.offset).add_to(&mut self.outline.damage);
    }

    fn finish(mut self) -> Outline<'a> {
        self.ensure_root();
        let last = self.forks.first().copied().unwrap_or(self.current);
        // An empty node ends the game, or a diagram after its last move would prolong it.
        if self.outline.nodes.iter().any(|node| node.link == Link::Diagram && node.parent == last) {
            (self.current, self.awaits_node) = (last, true);
            self.add_node();
        }
        self.outline.properties.sort_by_key(|(node, _)| *node);
        self.outline
    }
}
