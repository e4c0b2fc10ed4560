//! How boards of text point a spot out: by brackets in the gaps beside it.

use ratatui::style::Style;

use super::canvas::Canvas;
use super::grid::At;

pub type Brackets = [&'static str; 2];

pub const MOVED: Brackets = ["(", ")"];
pub const CHECKED: Brackets = ["!", "!"];
pub const MARKED: Brackets = ["[", "]"];
/// Where an arrow ends.
pub const AIMED_AT: Brackets = [">", "<"];

impl Canvas<'_> {
    /// Brackets the spot that starts at the given cell.
    pub fn bracket(&mut self, (x, y): At, [open, close]: Brackets, style: Style) {
        self.put((x - 1, y), open, style.bold());
        self.put((x + self.grid.step - 1, y), close, style.bold());
    }
}
