//! A picture of four pixels a cell, drawn in quadrant blocks.

use crate::board::Ink;
use crate::board::canvas::Canvas;
use crate::board::grid::At;

/// A cell shows only two colours, and the highest layer in it is sure to be one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Square,
    Arrow,
    Piece,
    Head,
}

type Pixel = (Layer, Ink);

pub struct Pixels {
    width: usize,
    /// Each cell's pixels, in reading order.
    cells: Vec<[Pixel; 4]>,
}

impl Pixels {
    /// The size is in cells.
    pub fn new(width: u16, height: u16) -> Self {
        let (width, blank) = (usize::from(width), [(Layer::Square, Ink::LightSquare); 4]);
        Self { width, cells: vec![blank; width * usize::from(height)] }
    }

    pub fn set(&mut self, (x, y): (u16, u16), layer: Layer, ink: Ink) {
        let (x, y) = (usize::from(x), usize::from(y));
        if let Some(cell) = self.cells.get_mut(y / 2 * self.width + x / 2) {
            let pixel = &mut cell[y % 2 * 2 + x % 2];
            *pixel = if layer >= pixel.0 { (layer, ink) } else { *pixel };
        }
    }

    pub fn draw(&self, (left, top): At, canvas: &mut Canvas) {
        for (y, row) in (top..).zip(self.cells.chunks(self.width)) {
            for (x, &cell) in (left..).zip(row) {
                let (glyph, ink, ground) = quadrants(cell);
                canvas.put((x, y), glyph, canvas.look.pen_on(ink, ground));
            }
        }
    }
}

/// A cell's glyph, ink and ground. The top left pixel is always ground, because glyphs that fill
/// the top of a cell leave hairlines in some terminals.
fn quadrants(cell: [Pixel; 4]) -> (&'static str, Ink, Ink) {
    const GLYPHS: [&str; 8] = [" ", "▝", "▖", "▞", "▗", "▐", "▄", "▟"];
    let (_, front) = cell.into_iter().max().unwrap_or(cell[0]);
    let behind = cell.into_iter().filter(|&(_, ink)| ink != front);
    let back = behind.min().map_or(front, |(_, ink)| ink);
    let [corner, rest @ ..] = cell.map(|(_, ink)| ink == front);
    let glyph = rest.iter().rev().fold(0, |bits, &pixel| bits << 1 | usize::from(pixel != corner));
    if corner { (GLYPHS[glyph], back, front) } else { (GLYPHS[glyph], front, back) }
}
