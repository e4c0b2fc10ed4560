//! Reads the movetext of any game, in whichever of several ways suits it.

use super::tokens::{ExtraSyntax, Lexicon, Tokens};
use super::walk;
use crate::game::{Game, MoveError};
use crate::record::{Fault, FaultKind, Header, Record};

/// One way of reading a game's moves, such as with German piece letters.
pub trait MoveReader {
    type Game: Game;
    const LEXICON: &'static Lexicon;

    /// Reads a move. The tokens after it may help to tell which is meant.
    fn read(
        &self,
        position: &Self::Game,
        text: &str,
        later: &Tokens,
    ) -> Result<Reading<Self::Game>, MoveError>;

    /// Whether [`Self::play_plain`] reads as this reader does.
    fn plays_plain_words(&self) -> bool {
        false
    }

    /// A short cut: plays a word that is one move token, reads in one way and is legal.
    /// It may decline any word, and then changes nothing.
    fn play_plain(_position: &mut Self::Game, _word: &[u8]) -> Option<<Self::Game as Game>::Move> {
        None
    }
}

pub enum Reading<G: Game> {
    Sure(G::Move),
    /// The first of several moves that fit.
    Guess(G::Move),
}

/// A record's text, of which the header has been read.
pub struct Movetext<'a> {
    pub text: &'a str,
    /// Where the tags end.
    pub start: usize,
    pub header: &'a Header<'a>,
    pub extra: Option<ExtraSyntax>,
    pub needs_tags: bool,
}

impl<'a> Movetext<'a> {
    pub fn new(text: &'a str, start: usize, header: &'a Header<'a>) -> Self {
        Self { text, start, header, extra: None, needs_tags: true }
    }

    pub fn tokens(&self, lexicon: &'static Lexicon) -> Tokens<'_> {
        Tokens::new(self.text, self.start, lexicon).with(self.extra)
    }

    /// Reads the record in the first way under which it plays, or else in the one that goes best.
    pub fn read_best<R: MoveReader>(
        &self,
        first: (R::Game, R),
        others: impl IntoIterator<Item = (R::Game, R)>,
    ) -> Result<Record<R::Game>, Fault> {
        let mut best = walk::read(self, first.0, Some(&first.1))?;
        let mut others = others.into_iter();
        while misfit(&best) > 0
            && let Some((start, reader)) = others.next()
        {
            best = std::cmp::min_by_key(best, walk::read(self, start, Some(&reader))?, misfit);
        }
        Ok(best)
    }

    /// Keeps every move as text, because of a fault that leaves the rules or the start unknown.
    pub fn read_unplayed<R: MoveReader>(&self, cause: Fault) -> Result<Record<R::Game>, Fault> {
        let mut record = walk::read::<R>(self, R::Game::default(), None)?;
        record.warnings.push(cause);
        Ok(record)
    }
}

/// How many of the record's moves were illegal or not played, the latter counting double.
fn misfit<G: Game>(record: &Record<G>) -> usize {
    let tree = &record.tree;
    let is_played = |fault: &&Fault| fault.node.and_then(|node| tree.move_at(node)).is_some();
    let illegal = record
        .warnings
        .iter()
        .filter(|fault| fault.kind == FaultKind::IllegalMove)
        .filter(is_played);
    match record.warnings.len() {
        0 => 0,
        _ => 2 * (tree.node_count() - 1 - tree.move_count()) + illegal.count(),
    }
}
