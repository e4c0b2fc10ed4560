//! Looks through the listed records for an endgame, and gives way to the game.

use std::sync::atomic::AtomicBool;

use super::{Terms, play_on};
use crate::game::GameKind;
use crate::library::Listing;
use crate::record::{AnyRecord, NodeId, with_record};
use crate::study::endgame;
use crate::ui::action::Action::{self, Cancel, Leave};
use crate::ui::canvas::{Canvas, Hints, inset};
use crate::ui::cover::{Around, Cover, Next, frame};
use crate::ui::keymap::Mode;
use crate::ui::stage::Stage;
use crate::ui::survey::Scope;
use crate::ui::work::errand::{self, Pending, Workshop};

/// How many records are looked at.
const SAMPLE: usize = 40;

pub struct Search {
    terms: Terms,
    pending: Option<Pending<Option<(AnyRecord, NodeId)>>>,
    has_failed: bool,
}

impl Search {
    pub fn new(terms: Terms) -> Self {
        Self { terms, pending: None, has_failed: false }
    }
}

/// The first true endgame of a sample, or else what is nearest to one.
fn find(
    listing: &Listing,
    game: GameKind,
    workshop: &Workshop,
    stop: &AtomicBool,
) -> Option<(AnyRecord, NodeId)> {
    let mut rows = fastrand::choose_multiple(listing.rows().filter(|it| it.game() == game), SAMPLE);
    fastrand::shuffle(&mut rows);
    let mut nearest = None;
    for record in rows.into_iter().filter_map(|row| workshop.read(&row.entry(), stop).ok()) {
        match with_record!(&record, record => endgame(record)) {
            Some((node, true)) => return Some((record, node)),
            Some((node, false)) => nearest = Some((record, node)),
            None => {}
        }
    }
    nearest
}

impl Cover for Search {
    fn mode(&self) -> Mode {
        Mode::Playing
    }

    fn act(&mut self, action: Action, _: Stage) -> Next {
        if matches!(action, Cancel | Leave) { Next::Close } else { Next::Stay }
    }

    fn draw(&self, canvas: &mut Canvas, stage: Stage, _: &Scope) {
        let words = match self.has_failed {
            true => {
                format!("The listed records have no {} endgame to play.", self.terms.game.name())
            }
            false => "Looking for an endgame…".to_owned(),
        };
        canvas.prose(inset(frame(stage.screen)[1]), &words);
    }

    fn hints(&self) -> Hints {
        &[(&[Cancel], "back")]
    }

    fn attend(&mut self, around: Around) -> Next {
        match errand::result(&mut self.pending) {
            Some(Some((record, node))) => {
                return Next::Become(with_record!(record, it => play_on(&it, node, &self.terms)));
            }
            Some(None) => self.has_failed = true,
            None if self.pending.is_some() || self.has_failed => {}
            None => {
                let (listing, game) = (around.listing.clone(), self.terms.game);
                let errands = around.errands;
                self.pending =
                    Some(errands.start(move |shop, stop, _| find(&listing, game, shop, stop)));
            }
        }
        Next::Stay
    }

    fn delays(&self, action: Option<Action>) -> bool {
        !self.has_failed && action != Some(Cancel)
    }

    fn revision(&self) -> Option<u64> {
        Some(0)
    }
}
