//! The latest or the top games of a position or a player, in the room that the figures above them leave.

use ratatui::layout::{Position, Rect};

use crate::library::Listing;
use crate::ui::prelude::*;
use crate::ui::screens::library::{Survey, Table};
use crate::ui::widgets::scroll::ScrollState;

/// The rows that make the games worth showing, with their rule and headings.
const LEAST_HEIGHT: u16 = 5;
const AMPLE_HEIGHT: u16 = 22;

#[derive(Default)]
pub struct LatestGames {
    listing: Listing,
    survey: Survey,
    scroll: ScrollState,
    /// Whether the selection is here, and not among the figures.
    pub is_active: bool,
    /// Whether the user has asked for them.
    pub is_wanted: bool,
}

/// Under the rule and the headings.
fn rows(area: Rect) -> Rect {
    Rect { y: area.y + 2, height: area.height.saturating_sub(2), ..area }
}

impl LatestGames {
    pub fn show(&mut self, listing: Listing) {
        self.scroll.selected = self.scroll.selected.min(listing.len().saturating_sub(1));
        (self.survey, self.listing) = (Survey::of(&listing, "".as_ref()), listing);
    }

    /// The rows that it takes of those that so many rows of figures leave free.
    pub fn spare_height(&self, room: u16, figures: usize) -> u16 {
        let spare = room.saturating_sub(figures.clamp(1, 999) as u16 + 1);
        if spare >= LEAST_HEIGHT && self.listing.len() > 0 { spare } else { 0 }
    }

    /// The same, but in a high window, or if it is wanted, it has a share however long they are.
    pub fn height(&self, room: u16, figures: usize) -> u16 {
        let share = (room * 2 / 5).min(self.listing.len() as u16 + 2).max(LEAST_HEIGHT);
        let is_due = room > AMPLE_HEIGHT || self.is_wanted && room > LEAST_HEIGHT;
        let has_share = is_due && self.listing.len() > 0;
        self.spare_height(room, figures).max(if has_share { share } else { 0 })
    }

    /// Follows the narrowing of the library by opening the game that is selected here, if any.
    pub fn open_after(&self, narrowing: Transition) -> Transition {
        let game =
            self.listing.get(self.scroll.selected).filter(|_| self.is_active).map(|it| it.entry());
        narrowing.then(Transition::run(|stack, cx| {
            cx.list.awaited = game.filter(|_| stack.mode() == Mode::Library);
            Transition::Stay
        }))
    }

    /// A step up from the first game goes back to the figures.
    pub fn step(&mut self, action: Action, area: Rect) {
        self.is_active = self.scroll.selected > 0 || !matches!(action, Action::Up | Action::PageUp);
        self.scroll.step(action, rows(area), self.listing.len());
    }

    /// `None` off the games, and else whether the game was selected already.
    pub fn click(&mut self, at: Position, area: Rect) -> Option<bool> {
        let place = self.scroll.place_at(at, rows(area), self.listing.len())?;
        Some(self.scroll.click(place) & std::mem::replace(&mut self.is_active, true))
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, title: &str) {
        let Some((top, _)) = self.scroll.rows(rows(area), self.listing.len()).next() else {
            return;
        };
        canvas.rule(Rect { height: 1, ..area }, title, "");
        let selected = Some(self.scroll.selected).filter(|_| self.is_active);
        let table =
            Table { listing: &self.listing, survey: &self.survey, list: None, top, selected };
        let margins =
            Rect::new(area.x.saturating_sub(1), area.y + 1, area.width + 2, area.height - 1);
        table.draw(canvas, margins);
    }
}
