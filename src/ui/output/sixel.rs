//! Pictures as sixels. The terminal keeps no sprites, so the cells that change are painted again.

use std::collections::HashSet;
use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use ratatui::layout::{Position, Rect};
use resvg::tiny_skia::{IntRect, Pixmap, PixmapPaint, Transform};

use super::palette::{self, Indexed};
use super::patch::{bounds, cell_of, pixels_in, rectangles};
use crate::board::{Picture, Pixel, Sprite};

/// In pixels. xterm cuts a picture off at a thousand.
const LONGEST_SIDE: u16 = 960;
/// The bytes for a move, which leave room for the text that changes with it.
const STEP_BYTES: usize = 8000;
/// How far a colour may be from its own, and how many rows are painted together, which spares a
/// slanting arrow a patch for each. A move takes the first that it can afford.
const QUALITIES: [(u8, u16); 5] = [(7, 1), (20, 1), (48, 1), (COARSEST, 1), (COARSEST, 3)];
const COARSEST: u8 = 110;
/// More sprites than this change in a jump, which has no reason to be cheap.
const MOST_IN_A_STEP: usize = 40;

/// Paints those of the open cells that are blank, or in which the picture differs from `old`.
pub fn show(
    out: &mut impl Write,
    (old, new): (Option<&Picture>, &Picture),
    registers: usize,
    [is_open, is_blank]: [&dyn Fn(Position) -> bool; 2],
) -> io::Result<()> {
    let frame = |it: &Picture| (it.area, it.pixels.cell);
    let old =
        old.filter(|old| frame(old) == frame(new) && old.placed.first() == new.placed.first());
    let only_in = |one: &'_ Picture, other: &'_ Picture| -> Vec<(Sprite, Pixel)> {
        one.placed.iter().filter(|it| other.placed.binary_search(it).is_err()).cloned().collect()
    };
    let moved = old.map(|old| [only_in(old, new), only_in(new, old)].concat());
    let touched = moved.as_ref().map(|moved| cells_under(moved, new));
    let is_stale = |at| {
        is_open(at) && is_blank(at) || touched.as_ref().is_none_or(|cells| cells.contains(&at))
    };
    let paint = |(tolerance, rows): (u8, u16)| {
        let is_near_stale = |at: Position| {
            (0..rows).any(|row| is_stale(Position::new(at.x, at.y / rows * rows + row)))
        };
        let stale = rectangles(new.area, |at| is_open(at) && is_near_stale(at));
        let mut bytes = Vec::new();
        for cells in stale.into_iter().flat_map(|cells| pieces(cells, new)) {
            let Some(pixmap) = compose(cells, new) else { continue };
            queue!(bytes, MoveTo(cells.x, cells.y))?;
            let (pixels, width) = (pixmap.data().as_chunks().0, pixmap.width() as usize);
            let mut indexed = palette::reduce(pixels, tolerance, registers);
            if tolerance == COARSEST {
                indexed.sharpen(pixels, width);
            }
            encode(&mut bytes, &indexed, width)?;
        }
        io::Result::Ok(bytes)
    };
    let is_step = moved.is_some_and(|moved| (1..=MOST_IN_A_STEP).contains(&moved.len()));
    let mut bytes = paint(QUALITIES[0])?;
    for &quality in &QUALITIES[1..] {
        if is_step && bytes.len() > STEP_BYTES {
            bytes = std::cmp::min_by_key(bytes, paint(quality)?, Vec::len);
        }
    }
    out.write_all(&bytes)
}

/// The cells in which the sprites show. A slanting arrow leaves most of its bounds alone.
fn cells_under(sprites: &[(Sprite, Pixel)], picture: &Picture) -> HashSet<Position> {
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

/// Each band of six rows is painted once for each of its colours.
fn encode(
    out: &mut Vec<u8>,
    Indexed { colours, pixels }: &Indexed,
    width: usize,
) -> io::Result<()> {
    // What is left unpainted under the last row stays as it is.
    write!(out, "\x1bP0;1q\"1;1;{width};{}", pixels.len() / width)?;
    for (number, colour) in colours.iter().enumerate() {
        let [red, green, blue, _] = colour.map(|part| (u32::from(part) * 100 + 127) / 255);
        write!(out, "#{number};2;{red};{green};{blue}")?;
    }
    for (place, band) in pixels.chunks(6 * width).enumerate() {
        out.extend((place > 0).then_some(b'-'));
        let mut passes = vec![Vec::new(); colours.len()];
        for (at, &colour) in band.iter().enumerate() {
            let pass = &mut passes[usize::from(colour)];
            pass.resize(width, 0u8);
            pass[at % width] |= 1 << (at / width);
        }
        let mut order = Vec::from_iter((0..colours.len()).filter(|&it| !passes[it].is_empty()));
        let by_use = write_band(&passes, &order, band.len() / width)?;
        // An outline is cheapest as a solid shape, with its filling painted over it.
        order[1..].sort_by_key(|&it| colours[it][1]);
        out.extend(std::cmp::min_by_key(
            by_use,
            write_band(&passes, &order, band.len() / width)?,
            Vec::len,
        ));
    }
    out.write_all(b"\x1b\\")
}

/// A pass may spill over the pixels of later ones, which makes its runs longer.
fn write_band(passes: &[Vec<u8>], order: &[usize], rows: usize) -> io::Result<Vec<u8>> {
    let (mut out, mut unpainted) = (Vec::new(), vec![(1u8 << rows) - 1; passes[order[0]].len()]);
    for &number in order {
        out.extend((number != order[0]).then_some(b'$'));
        write!(out, "#{number}")?;
        write_pass(&mut out, &passes[number], &unpainted)?;
        unpainted.iter_mut().zip(&passes[number]).for_each(|(rest, own)| *rest &= !own);
    }
    Ok(out)
}

/// Paints all of `needed` and nothing outside `allowed`, in as few runs as it can.
fn write_pass(out: &mut Vec<u8>, needed: &[u8], allowed: &[u8]) -> io::Result<()> {
    let (mut start, end) = (0, needed.iter().rposition(|&bits| bits != 0).map_or(0, |it| it + 1));
    while start < end {
        let (mut bits, mut room) = (0, u8::MAX);
        let fits = |&x: &usize| {
            let (more, less) = (bits | needed[x], room & allowed[x]);
            (more & !less == 0).then(|| (bits, room) = (more, less)).is_some()
        };
        let length = (start..end).take_while(fits).count();
        match (length, b'?' + bits) {
            (..4, sixel) => out.resize(out.len() + length, sixel),
            (_, sixel) => write!(out, "!{length}{}", char::from(sixel))?,
        }
        start += length;
    }
    Ok(())
}
