//! Parts of a picture, as rectangles of cells and of pixels.

use ratatui::layout::{Position, Rect};
use resvg::tiny_skia::IntRect;

use crate::board::{Picture, Pixel, Raster};

/// Rectangles that together hold just the wanted cells of the area.
pub fn rectangles(area: Rect, is_wanted: impl Fn(Position) -> bool) -> Vec<Rect> {
    let mut found: Vec<Rect> = Vec::new();
    for row in area.rows() {
        let cells = Vec::from_iter(row.positions().filter(|&at| is_wanted(at)));
        for run in cells.chunk_by(|left, right| left.x + 1 == right.x) {
            let run = Rect { x: run[0].x, width: run.len() as u16, ..row };
            let is_above =
                |it: &&mut Rect| (it.x, it.width, it.bottom()) == (run.x, run.width, run.y);
            match found.iter_mut().rev().find(is_above) {
                Some(above) => above.height += 1,
                None => found.push(run),
            }
        }
    }
    found
}

/// The picture's pixels that lie in these cells.
pub fn pixels_in(cells: Rect, picture: &Picture) -> Option<IntRect> {
    let (width, height) =
        (u32::from(picture.pixels.cell.width), u32::from(picture.pixels.cell.height));
    IntRect::from_xywh(
        i32::from(cells.x - picture.area.x) * width as i32,
        i32::from(cells.y - picture.area.y) * height as i32,
        u32::from(cells.width) * width,
        u32::from(cells.height) * height,
    )
}

/// The cell that holds a pixel of the picture, and where in it.
pub fn cell_of((x, y): Pixel, picture: &Picture) -> (Position, Pixel) {
    let (width, height) =
        (i32::from(picture.pixels.cell.width), i32::from(picture.pixels.cell.height));
    let cell = (picture.area.x + (x / width) as u16, picture.area.y + (y / height) as u16);
    (cell.into(), (x % width, y % height))
}

/// The pixels that a raster covers when its sprite is placed there.
pub fn bounds(Raster { corner, pixmap }: &Raster, (x, y): Pixel) -> Option<IntRect> {
    IntRect::from_xywh(x + corner.0, y + corner.1, pixmap.width(), pixmap.height())
}
