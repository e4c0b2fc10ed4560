//! A selection in a list of rows, which scrolls no further than it must.

use std::cell::Cell;

use ratatui::layout::{Position, Rect};

use crate::ui::action::Action;
use crate::ui::stepping::stepped;

#[derive(Default)]
pub struct ScrollState {
    pub selected: usize,
    /// Follows the selection whenever the rows are laid out.
    top: Cell<usize>,
}

impl ScrollState {
    pub fn step(&mut self, action: Action, area: Rect, length: usize) {
        let last = length.saturating_sub(1);
        self.selected = stepped(self.selected, action, area.height.into(), last);
    }

    /// The places of the rows that are in view, each with its cells.
    pub fn rows(&self, area: Rect, length: usize) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let height = usize::from(area.height);
        // The row above the selection stays in view, as it may be a heading.
        let highest = self.selected.saturating_sub(usize::from(height > 1));
        let top = self.top.get().min(length.saturating_sub(height)).min(highest);
        self.top.set(top.max((self.selected + 1).saturating_sub(height)));
        (self.top.get()..length).zip(area.rows())
    }

    pub fn place_at(&self, at: Position, area: Rect, length: usize) -> Option<usize> {
        self.rows(area, length).find(|row| row.1.contains(at)).map(|row| row.0)
    }

    /// Selects the row at a click, and says whether it was selected already.
    pub fn is_second_click(&mut self, at: Position, area: Rect, length: usize) -> bool {
        self.place_at(at, area, length).is_some_and(|place| self.click(place))
    }

    /// Selects the row, and says whether it was selected already.
    pub fn click(&mut self, place: usize) -> bool {
        std::mem::replace(&mut self.selected, place) == place
    }
}
