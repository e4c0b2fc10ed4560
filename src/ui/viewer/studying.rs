//! Leads from the record to the engine, to a game, and to guessing its moves.

use super::Viewer;
use crate::game::Side;
use crate::record::Header;
use crate::ui::choices::Choices;
use crate::ui::cover::Cover;
use crate::ui::practice::{self, Practised, Terms};
use crate::ui::work::errand::Errands;

pub trait Studying {
    fn header(&self) -> &Header<'static>;
    /// Follows every event while the viewer is shown: hears from the engine, and asks it more.
    fn attend(&mut self, choices: &Choices, errands: &mut Errands);
    /// Stops the engine.
    fn rest(&mut self);
    fn toggle_review(&mut self, errands: &mut Errands);
    fn play_on(&self, terms: &Terms) -> Box<dyn Cover>;
    /// `None` if the side has no move to guess.
    fn guess(&self, side: Option<Side>) -> Option<Box<dyn Cover>>;
}

impl<G: Practised> Studying for Viewer<G> {
    fn header(&self) -> &Header<'static> {
        &self.record.header
    }

    /// One engine does both, so analysis waits for a review.
    fn attend(&mut self, choices: &Choices, errands: &mut Errands) {
        self.follow_review();
        match choices.shows_analysis && self.reviewer.is_none() {
            true => self.analyse(errands),
            false => self.analyst = None,
        }
    }

    fn rest(&mut self) {
        (self.analyst, self.reviewer) = (None, None);
    }

    fn toggle_review(&mut self, errands: &mut Errands) {
        self.notice = None;
        if !self.stop_review() {
            self.start_review(errands);
        }
    }

    fn play_on(&self, terms: &Terms) -> Box<dyn Cover> {
        practice::play_on(&self.record, self.cursor.node(), terms)
    }

    fn guess(&self, side: Option<Side>) -> Option<Box<dyn Cover>> {
        practice::guess_on(&self.record, self.cursor.node(), side)
    }
}
