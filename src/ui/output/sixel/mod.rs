//! Pictures as sixels. The terminal keeps no sprites, so the cells that change are painted again.

mod encode;

use std::collections::{BTreeSet, HashSet};
use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use encode::encode;
use ratatui::layout::{Position, Rect};
use resvg::tiny_skia::{IntRect, Pixmap, PixmapPaint, Transform};

use super::palette;
use super::patch::{bounds, cell_of, pixels_in, rectangles};
use crate::board::svg::Layer;
use crate::board::{Picture, Pixel, Sprite};

/// In pixels. xterm cuts a picture off at a thousand.
const LONGEST_SIDE: u16 = 960;
/// The bytes for a move, with the text that changes with it.
const STEP_BYTES: usize = 9500;
/// How far a colour may be from its own, and how many rows are painted together, which spares a
/// slanting arrow a patch for each. A move takes the first that it can afford.
const QUALITIES: [(u8, u16); 5] = [(7, 1), (FAIR, 1), (48, 1), (COARSEST, 1), (COARSEST, 3)];
const FAIR: u8 = 20;
const COARSEST: u8 = 110;
const MENDED_CELLS: usize = 12;
/// Castling puts down two pieces. More come in a jump, which has no reason to be cheap.
const MOST_IN_A_STEP: usize = 2;

#[derive(Default)]
pub struct Sixel {
    /// The cells that a dear move has left coarse. Cheaper ones mend them with what they have to spare.
    coarse: BTreeSet<(u16, u16)>,
}

impl Sixel {
    /// Paints those of the open cells that are blank, or in which the picture differs from `old`.
    /// The frame's text has taken `spent` bytes.
    pub fn show(
        &mut self,
        out: &mut impl Write,
        (old, new): (Option<&Picture>, &Picture),
        registers: usize,
        spent: usize,
        [is_open, is_blank]: [&dyn Fn(Position) -> bool; 2],
    ) -> io::Result<()> {
        let moved = old.and_then(|old| moved(old, new));
        let touched = moved.as_ref().map(|moved| cells_under(moved, new));
        let is_stale = |at| {
            is_open(at) && (is_blank(at) || touched.as_ref().is_none_or(|it| it.contains(&at)))
        };
        let attempt = |(tolerance, rows): (u8, u16)| {
            let is_near_stale = |at: Position| {
                (0..rows).any(|row| is_stale(Position::new(at.x, at.y / rows * rows + row)))
            };
            let stale = rectangles(new.area, |at| is_open(at) && is_near_stale(at));
            paint(&stale, new, tolerance, registers).map(|bytes| (bytes, stale, tolerance))
        };
        let is_put_down = |it: &&&(Sprite, Pixel)| {
            it.0.layer == Layer::Piece && new.placed.binary_search(it).is_ok()
        };
        let is_step = moved.is_some_and(|it| {
            !it.is_empty() && it.iter().filter(is_put_down).count() <= MOST_IN_A_STEP
        }) && !new.area.positions().any(|at| is_open(at) && is_blank(at));
        let mut best = attempt(QUALITIES[0])?;
        for &quality in &QUALITIES[1..] {
            if is_step && spent + best.0.len() > STEP_BYTES {
                best = std::cmp::min_by_key(best, attempt(quality)?, |it| it.0.len());
            }
        }
        let (mut bytes, painted, tolerance) = best;
        for Position { x, y } in painted.into_iter().flat_map(Rect::positions) {
            _ = if tolerance > FAIR {
                self.coarse.insert((y, x))
            } else {
                self.coarse.remove(&(y, x))
            };
        }
        self.coarse.retain(|&(y, x)| new.area.contains((x, y).into()) && is_open((x, y).into()));
        while let Some(&(y, x)) = self.coarse.first().filter(|_| is_step && tolerance <= FAIR) {
            let run = (x..).take_while(|&x| self.coarse.contains(&(y, x))).take(MENDED_CELLS);
            let cells = Rect::new(x, y, run.count() as u16, 1);
            let mended = paint(&[cells], new, FAIR, registers)?;
            if spent + bytes.len() + mended.len() > STEP_BYTES {
                break;
            }
            bytes.extend(mended);
            cells.positions().for_each(|at| _ = self.coarse.remove(&(at.y, at.x)));
        }
        out.write_all(&bytes)
    }
}

/// The sprites that only one of the pictures has. `None` if they have nothing in common.
fn moved<'a>(old: &'a Picture, new: &'a Picture) -> Option<Vec<&'a (Sprite, Pixel)>> {
    let ground = |it: &'a Picture| (it.area, it.pixels.cell, it.placed.first());
    let only_in = |one: &'a Picture, other: &'a Picture| {
        one.placed.iter().filter(move |it| other.placed.binary_search(it).is_err())
    };
    (ground(old) == ground(new)).then(|| only_in(old, new).chain(only_in(new, old)).collect())
}

fn paint(
    patches: &[Rect],
    picture: &Picture,
    tolerance: u8,
    registers: usize,
) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for cells in patches.iter().flat_map(|&cells| pieces(cells, picture)) {
        let Some(pixmap) = compose(cells, picture) else { continue };
        let (pixels, width) = (pixmap.data().as_chunks().0, pixmap.width() as usize);
        let mut indexed = palette::reduce(&pixmap, tolerance, registers);
        if tolerance == COARSEST {
            indexed.sharpen(pixels, width);
        }
        queue!(bytes, MoveTo(cells.x, cells.y))?;
        encode(&mut bytes, &indexed, width)?;
    }
    Ok(bytes)
}

/// The cells in which the sprites show. A slanting arrow leaves most of its bounds alone.
fn cells_under(sprites: &[&(Sprite, Pixel)], picture: &Picture) -> HashSet<Position> {
    let mut cells = HashSet::new();
    for (sprite, at) in sprites {
        let Some(raster) = picture.pixels.painter.paint(sprite) else { continue };
        let (left, top) = (at.0 + raster.corner.0, at.1 + raster.corner.1);
        for (y, row) in (top..).zip(raster.pixmap.pixels().chunks(raster.pixmap.width() as usize)) {
            let shown = (left..).zip(row).filter(|&(x, it)| it.alpha() > 0 && x >= 0 && y >= 0);
            let mut last = None;
            let in_row = shown.map(|(x, _)| cell_of((x, y), picture).0);
            cells.extend(in_row.filter(|&cell| last.replace(cell) != Some(cell)));
        }
    }
    cells
}

/// The cells, cut up so that no terminal finds a part too large.
fn pieces(cells: Rect, picture: &Picture) -> impl Iterator<Item = Rect> + use<> {
    let cell = picture.pixels.cell;
    let (width, height) = (LONGEST_SIDE / cell.width, LONGEST_SIDE / cell.height);
    (cells.top()..cells.bottom()).step_by(height.into()).flat_map(move |y| {
        let lefts = (cells.left()..cells.right()).step_by(width.into());
        lefts.map(move |x| Rect::new(x, y, width, height).intersection(cells))
    })
}

fn compose(cells: Rect, picture: &Picture) -> Option<Pixmap> {
    let patch: IntRect = pixels_in(cells, picture)?;
    let mut pixmap = Pixmap::new(patch.width(), patch.height())?;
    for run in picture.placed.chunk_by(|a, b| a.0 == b.0) {
        let Some(raster) = picture.pixels.painter.paint(&run[0].0) else { continue };
        let places = run.iter().filter_map(|&(_, at)| bounds(&raster, at));
        for at in places.filter(|it| it.intersect(&patch).is_some()) {
            let (x, y, paint) = (at.x() - patch.x(), at.y() - patch.y(), PixmapPaint::default());
            pixmap.draw_pixmap(x, y, raster.pixmap.as_ref(), &paint, Transform::identity(), None);
        }
    }
    Some(pixmap)
}
