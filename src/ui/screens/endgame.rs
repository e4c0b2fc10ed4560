//! The wait before a game from a random endgame, while the listed records are searched for one.

use super::game::play_on;
use super::new_game::{self, Terms};
use crate::format::Overrides;
use crate::game::GameKind;
use crate::library::{Lane, Listing};
use crate::record::{AnyRecord, NodeId, with_record};
use crate::source::Watch;
use crate::study::endgame;
use crate::ui::action::Action::{Cancel, Play};
use crate::ui::canvas::inset;
use crate::ui::jobs::{Job, finished};
use crate::ui::prelude::*;

/// How many records are looked at.
const SAMPLE: usize = 40;

pub struct EndgameSearch {
    terms: Terms,
    job: Option<Job<Option<(AnyRecord, NodeId)>>>,
    has_failed: bool,
}

impl EndgameSearch {
    pub fn new(terms: Terms) -> Self {
        Self { terms, job: None, has_failed: false }
    }
}

/// The first true endgame of a sample, or else what is nearest to one.
fn find(
    listing: &Listing,
    game: GameKind,
    overrides: Overrides,
    watch: Watch,
) -> Option<(AnyRecord, NodeId)> {
    let mut rows = fastrand::choose_multiple(listing.rows().filter(|it| it.game() == game), SAMPLE);
    fastrand::shuffle(&mut rows);
    let mut nearest = None;
    let rows = rows.into_iter().take_while(|_| watch(0.0).is_continue());
    for record in rows.flat_map(|row| row.entry().read(overrides, watch)) {
        match with_record!(&record, record => endgame(record, 0)) {
            Some((node, true)) => return Some((record, node)),
            Some((node, false)) => nearest = Some((record, node)),
            None => {}
        }
    }
    nearest
}

impl Screen for EndgameSearch {
    fn mode(&self) -> Mode {
        Mode::Playing
    }

    fn handle(&mut self, input: &Input, cx: &mut Context) -> Transition {
        match input {
            Input::Action(Cancel) => Transition::Close,
            Input::Action(Play) => new_game::again(cx),
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let words = match self.has_failed {
            true => {
                format!("The listed records have no {} endgame to play.", self.terms.game.name())
            }
            false => "Looking for an endgame…".to_owned(),
        };
        canvas.prose(inset(frame(cx.screen)[1]), &words);
        cx.draw_footer(canvas, Mode::Playing, hints![Cancel "back"]);
    }

    fn tick(&mut self, cx: &mut Context) -> Transition {
        match finished(&mut self.job) {
            Some(Some((record, node))) => {
                return Transition::Replace(
                    with_record!(record, it => play_on(&it, node, &self.terms)),
                );
            }
            Some(None) => self.has_failed = true,
            None if self.job.is_some() || self.has_failed => {}
            None => {
                let (listing, game) = (cx.list.listing.clone(), self.terms.game);
                let overrides = cx.list.library.collection().overrides;
                self.job = Some(cx.jobs.start(Lane::Slow, move |task| {
                    find(&listing, game, overrides, &|_| task.flow())
                }));
            }
        }
        Transition::Stay
    }

    fn readiness(&self, action: Option<Action>, _: &Context) -> Readiness {
        if action == Some(Cancel) {
            Readiness::Interrupt
        } else {
            Readiness::unless(!self.has_failed)
        }
    }
}
