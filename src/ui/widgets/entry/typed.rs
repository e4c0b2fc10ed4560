//! Makes moves of what has been typed so far.

use super::MoveEntry;
use crate::board::Draw;
use crate::game::MoveError;
use crate::game::shogi::KANJI_NUMERALS;
use crate::text;

/// Case, width, the forms of characters and numerals, and capture signs make no difference.
fn simplified(written: &str) -> String {
    let as_digit = |c: char| {
        let place = KANJI_NUMERALS.iter().position(|&numeral| numeral == c);
        place.and_then(|place| char::from_digit(place as u32 + 1, 10)).unwrap_or(c)
    };
    let folded = text::fold(written);
    let kept = folded.chars().enumerate().filter(|&(at, c)| c != ' ' && (c != 'x' || at == 0));
    kept.map(|(_, c)| as_digit(c)).collect()
}

impl<G: Draw> MoveEntry<G> {
    fn reading(&self) -> Result<G::Move, MoveError> {
        let typed = self.input.value().trim();
        self.position.read_move(typed).or_else(|_| self.position.read_move(&text::narrow(typed)))
    }

    /// The legal moves that start so, in the first notation that has any.
    fn completions(&self) -> Vec<G::Move> {
        let typed = simplified(self.input.value());
        let matching = |notation| {
            let starts_so = |&mv: &G::Move| {
                simplified(&self.position.write_move(mv, notation)).starts_with(&typed)
            };
            Vec::from_iter(self.legal.iter().copied().filter(starts_so))
        };
        let mut found = [self.notation].into_iter().chain(G::NOTATIONS.iter().copied());
        found
            .find_map(|notation| Some(matching(notation)).filter(|moves| !moves.is_empty()))
            .unwrap_or_default()
    }

    /// Text that is a move already is never completed to a move that goes elsewhere.
    pub(super) fn offer_typed(&mut self) {
        self.offers = self.completions();
        let is_only = match (self.reading(), &self.offers[..]) {
            (Ok(mv), _) if self.position.judge(mv).is_ok() => {
                self.offers.retain(|&other| other != mv);
                self.offers.insert(0, mv);
                true
            }
            (Ok(mv), &[only]) => G::routes(mv) == G::routes(only),
            (_, offers) => offers.len() == 1,
        };
        self.selected = is_only.then_some(0);
    }

    /// Says why what was typed is not yet a move, or asks for its promotion.
    pub(super) fn explain_typed(&mut self) {
        let routes = Vec::from_iter(self.offers.iter().map(|&mv| G::routes(mv)));
        let is_one_route = routes.len() > 1 && routes.iter().all(|route| *route == routes[0]);
        match self.reading() {
            _ if is_one_route => self.choose_among(self.offers.clone()),
            Ok(mv) => self.complaint = self.foul(mv),
            Err(MoveError::Syntax) if !self.offers.is_empty() => self.select_next(true),
            Err(error) => {
                self.complain(format!("Cannot play {}: {error}.", self.input.value().trim()))
            }
        }
    }
}
