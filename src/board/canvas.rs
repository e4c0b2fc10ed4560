//! The cells of one whole drawing, and the strokes that the games share.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use unicode_segmentation::UnicodeSegmentation;

use super::grid::{At, Grid};
use super::{Ink, Look};
use crate::text::width;

/// Whatever is drawn beyond its edges is dropped.
pub struct Canvas<'a> {
    pub grid: Grid,
    pub look: &'a Look,
    pub(super) cells: Buffer,
}

impl<'a> Canvas<'a> {
    pub fn new(grid: Grid, look: &'a Look) -> Self {
        Self { grid, look, cells: Buffer::empty(Rect::from((Position::ORIGIN, grid.size))) }
    }

    pub fn paint_ground(&mut self, ground: Ink) {
        self.fill(self.cells.area, ground);
    }

    pub fn fill(&mut self, area: Rect, ground: Ink) {
        self.cells.set_style(area, self.look.pen_on(ground, ground));
    }

    /// Writes text, keeping the ground unless the style has one.
    pub fn put(&mut self, (mut x, y): At, text: &str, style: Style) {
        if let Some(before) = x.checked_sub(1).and_then(|x| self.cells.cell_mut((x, y))) {
            blank_if_wide(before);
        }
        for grapheme in text.graphemes(true) {
            for symbol in [grapheme, " "].into_iter().take(width(grapheme)) {
                if let Some(cell) = self.cells.cell_mut((x, y)) {
                    let ground = cell.bg;
                    cell.reset();
                    cell.set_symbol(symbol).set_bg(ground).set_style(style);
                }
                x = x.saturating_add(1);
            }
        }
    }

    pub fn write(&mut self, at: At, text: &str, ink: Ink) {
        self.put(at, text, self.look.pen(ink));
    }

    pub fn put_spans(&mut self, (mut x, y): At, spans: &[Span]) {
        for span in spans {
            self.put((x, y), &span.content, span.style);
            x += span.width() as u16;
        }
    }

    /// Inks all of each cell but its block glyph. Unicode has few blocks that hang from the top
    /// of a cell, and those leave hairlines in some terminals.
    pub fn write_around(&mut self, (x, y): At, blocks: &str, ink: Ink) {
        for (x, block) in (x..).zip(blocks.graphemes(true)) {
            let ground = self.cells.cell((x, y)).map(|cell| cell.bg).unwrap_or_default();
            self.put((x, y), block, Style::new().fg(ground).bg(self.look.theme[ink]));
        }
    }

    /// Inks the upper or lower half of a cell. The other half keeps its colour.
    pub fn ink_half(&mut self, at: At, upper: bool, ink: Ink) {
        let Some(cell) = self.cells.cell_mut(at) else { return };
        if cell.symbol() != "▄" {
            let ground = cell.bg;
            cell.set_symbol("▄").set_fg(ground);
        }
        *(if upper { &mut cell.bg } else { &mut cell.fg }) = self.look.theme[ink];
    }

    /// A disc so many cells wide, whose middle row starts at the given cell.
    pub fn disc(&mut self, (left, y): At, width: u16, ink: Ink) {
        const EIGHTHS: [&str; 8] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"];
        let radius = f32::from(width) / 2.0;
        for column in 0..width {
            let (x, across) = (left + column, f32::from(column) + 0.5 - radius);
            // A cell is twice as high as it is wide.
            let eighths = (4.0 * (radius * radius - across * across).sqrt()).round() as u16;
            self.put((x, y), " ", self.look.pen_on(ink, ink));
            for row in (1..).take_while(|row| 8 * row - 4 < eighths) {
                let (above, below) = ((x, y.wrapping_sub(row)), (x, y + row));
                match usize::from(eighths + 4 - 8 * row) {
                    part @ ..8 => {
                        self.write(above, EIGHTHS[part], ink);
                        self.write_around(below, EIGHTHS[8 - part], ink);
                    }
                    _ => _ = [above, below].map(|at| self.put(at, " ", self.look.pen_on(ink, ink))),
                }
            }
        }
    }

    /// Rules a lattice of `columns` by `rows` crossings, spaced as the grid is.
    pub fn rule(&mut self, corner: At, lines: (u16, u16), ink: Ink) {
        self.rule_part(corner, lines, [[false; 2]; 2], ink);
    }

    /// Rules part of a lattice, whose lines run on at its open sides: left and right, top and bottom.
    pub fn rule_part(
        &mut self,
        (left, top): At,
        (columns, rows): (u16, u16),
        open: [[bool; 2]; 2],
        ink: Ink,
    ) {
        let (step, rise) = (self.grid.step, self.grid.half_rows / 2);
        let (right, bottom) = ((columns - 1) * step, (rows - 1) * rise);
        for (x, y) in (0..=bottom).flat_map(|y| (0..=right).map(move |x| (x, y))) {
            let glyph = match (x % step == 0, y % rise == 0) {
                (true, true) => crossing((x, y), (right, bottom), open),
                (true, false) => "│",
                (false, true) => "─",
                (false, false) => continue,
            };
            self.write((left + x, top + y), glyph, ink);
        }
    }

    /// Fills `area` with the part of the drawing that has `focus` nearest its middle.
    pub fn copy_around(&self, focus: At, area: Rect, buffer: &mut Buffer) {
        let (left, top) = self.grid.corner_around(focus, area.as_size());
        for to in area.positions() {
            let from = (left + (to.x - area.x), top + (to.y - area.y));
            if let (Some(drawn), Some(cell)) = (self.cells.cell(from), buffer.cell_mut(to)) {
                cell.clone_from(drawn);
                if to.x + 1 == area.right() {
                    blank_if_wide(cell);
                }
            }
        }
    }
}

/// Half of a wide character cannot be shown.
fn blank_if_wide(cell: &mut Cell) {
    if width(cell.symbol()) > 1 {
        cell.set_symbol(" ");
    }
}

fn crossing((x, y): At, (right, bottom): At, [across, down]: [[bool; 2]; 2]) -> &'static str {
    const GLYPHS: [[&str; 4]; 4] =
        [["·", "╶", "╴", "─"], ["╷", "┌", "┐", "┬"], ["╵", "└", "┘", "┴"], ["│", "├", "┤", "┼"]];
    let arms = |line, last, [before, after]: [bool; 2]| {
        usize::from(line < last || after) + 2 * usize::from(line > 0 || before)
    };
    GLYPHS[arms(y, bottom, down)][arms(x, right, across)]
}
