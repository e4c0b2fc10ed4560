//! The part of the board that a pattern search looks for, and how the user chooses it.

use super::Explorer;
use super::area::Area;
use super::picks::{self, Picks};
use crate::board::{Draw, Highlight, Site};
use crate::game::Spot;
use crate::game::go::Point;
use crate::library::{Branch, NextMoves, PositionQuery};
use crate::ui::prelude::*;
use crate::ui::screens::Browsable;

pub enum Pattern {
    Area(Area),
    Picks(Picks),
}

impl Pattern {
    /// The mode in which it is being chosen, or the explorer's own once it is.
    pub fn mode(&self) -> Mode {
        match self {
            Self::Area(area) if !area.is_settled => Mode::Selecting,
            Self::Picks(picks) if !picks.is_settled => Mode::Picking,
            _ => Mode::Explorer,
        }
    }

    /// `None` until it is chosen.
    pub fn sought<G: Draw>(&self, position: &G) -> Option<PositionQuery> {
        (self.mode() == Mode::Explorer).then(|| match self {
            Self::Area(area) => PositionQuery::area(position, area.corners()),
            Self::Picks(picks) => PositionQuery::squares(position, &picks.spots),
        })
    }

    pub fn advice(&self) -> &'static str {
        match self {
            Self::Area(area) => area.advice(),
            Self::Picks(_) => picks::ADVICE,
        }
    }

    pub fn highlights(&self) -> Vec<(Site, Highlight)> {
        match self {
            Self::Area(area) => area.highlights(),
            Self::Picks(picks) => picks.highlights(),
        }
    }

    pub fn branches<G: Draw>(&self, position: &G, next_moves: &NextMoves) -> Vec<Branch<G>> {
        match self {
            Self::Area(area) => area.branches(position, next_moves),
            Self::Picks(_) => next_moves.branches_of_pattern(),
        }
    }

    fn cursor(&self) -> Spot {
        match self {
            Self::Area(area) => (area.cursor.x, area.cursor.y),
            Self::Picks(picks) => picks.cursor,
        }
    }

    fn point_at(&mut self, (x, y): Spot) {
        match self {
            Self::Area(area) => area.cursor = Point { x, y },
            Self::Picks(picks) => picks.cursor = (x, y),
        }
    }
}

impl<G: Browsable> Explorer<G> {
    /// Squares that were picked before stay picked.
    pub(super) fn start_choosing(&mut self, view: Viewport) {
        let last = self.route.behind.last().and_then(|it| Some(G::routes(it.1).first()?.to));
        let Some(Site::Board(cursor)) =
            self.board(view).site_or_middle(last, self.areas(view).board)
        else {
            return;
        };
        if self.pattern.is_some() {
            self.forget_counts();
        }
        self.pattern = Some(match self.pattern.take() {
            Some(Pattern::Picks(picks)) => Pattern::Picks(Picks { is_settled: false, ..picks }),
            _ if G::PLACES_STONES => Pattern::Area(Area::at(cursor)),
            _ => Pattern::Picks(Picks::at(cursor)),
        });
    }

    pub(super) fn choose(&mut self, action: Action, view: Viewport) {
        let Some(mut pattern) = self.pattern.take() else { return };
        let next = action.direction().and_then(|direction| {
            let here = Site::Board(pattern.cursor());
            self.board(view).neighbour(here, direction, self.areas(view).board)
        });
        if let Some(Site::Board(spot)) = next {
            pattern.point_at(spot);
        }
        let is_kept = match &mut pattern {
            Pattern::Area(area) => area.act(action, self.route.position.shape()),
            Pattern::Picks(picks) => picks.act(action),
        };
        if pattern.mode() == Mode::Explorer {
            self.forget_counts();
        }
        self.pattern = is_kept.then_some(pattern);
    }

    pub(super) fn choose_at(&mut self, spot: Spot, view: Viewport) {
        self.pattern.iter_mut().for_each(|pattern| pattern.point_at(spot));
        self.choose(if G::PLACES_STONES { Action::Open } else { Action::Mark }, view);
    }
}
