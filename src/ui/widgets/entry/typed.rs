//! Makes moves of what has been typed so far.

use super::MoveEntry;
use crate::board::{Draw, Site};
use crate::game::shogi::KANJI_NUMERALS;
use crate::game::{EMPTY, MoveError, Outcome};
use crate::record::judgement_signed;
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
    /// What has been typed, less a number before the move and a glyph after it. And that glyph.
    fn parts(&self) -> (&str, &str) {
        let typed = self.input.value().trim();
        if !self.is_score_sheet {
            return (typed, "");
        }
        let after_digits = typed.trim_start_matches(char::is_numeric);
        let after_dots = after_digits.trim_start_matches(['.', '…', '．']);
        let rest = if after_dots.len() < after_digits.len() { after_dots } else { typed };
        rest.split_at(rest.trim_end_matches(['!', '?', '！', '？']).len())
    }

    /// The number of the glyph that was typed with the move.
    pub fn glyph(&self) -> Option<u8> {
        judgement_signed(&text::narrow(self.parts().1))
    }

    /// A result counts as one too: it may end a pasted score.
    pub(super) fn is_move_number(&self) -> bool {
        let typed = self.parts().0;
        let is_bare =
            typed.chars().all(|c| c.is_ascii_digit() || c == '*') && self.reading().is_err();
        is_bare || Outcome::from_score(typed).is_some()
    }

    /// The legal moves that an ambiguous text would be, if their piece were alone of its kind.
    fn readings(&self) -> Vec<G::Move> {
        let (position, typed) = (&self.position, text::narrow(self.parts().0));
        let is_reading = |&mv: &G::Move| {
            let Some(Site::Board(from)) = G::routes(mv).first().and_then(|it| it.from) else {
                return false;
            };
            let (own, mut alone) = (position.cell_at(from), position.clone());
            let others = (0..position.shape().squares()).filter(|&cell| cell != own);
            others
                .filter(|&it| position.content(it) == position.content(own))
                .for_each(|it| alone.fill(it, EMPTY));
            [self.parts().0, &typed].iter().any(|text| alone.read_move(text) == Ok(mv))
        };
        self.legal.iter().copied().filter(is_reading).collect()
    }

    fn reading(&self) -> Result<G::Move, MoveError> {
        let typed = self.parts().0;
        self.position.read_move(typed).or_else(|_| self.position.read_move(&text::narrow(typed)))
    }

    /// The legal moves that start so, in the first notation that has any.
    fn completions(&self) -> Vec<G::Move> {
        let typed = simplified(self.parts().0);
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
        let is_ambiguous = self.reading() == Err(MoveError::Ambiguous);
        let readings = is_ambiguous.then(|| self.readings()).filter(|it| !it.is_empty());
        self.offers = readings.unwrap_or_else(|| self.completions());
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
            Err(MoveError::Ambiguous) if routes.len() > 1 => self.choose_among(self.offers.clone()),
            Ok(mv) => self.complaint = self.foul(mv),
            Err(MoveError::Syntax) if !self.offers.is_empty() => self.select_next(true),
            Err(error) => {
                self.complain(format!("Cannot play {}: {error}.", self.input.value().trim()))
            }
        }
    }
}
