//! A board as a picture in a terminal: the SVG drawing, cut into sprites that fit its pixels.

mod fonts;
mod painter;

use std::sync::Arc;

pub use painter::{Painter, Raster};
use ratatui::layout::{Position, Rect, Size};

use super::svg::{self, Extent, Layer, STEP, Sheet, Stamp, Xy};
use super::{Board, Draw, Site};

/// In pixels: the least distance between lines that is worth a picture, and the longest side.
const LEAST_STEP: u16 = 14;
const LONGEST_SIDE: f32 = 2400.0;

/// What a terminal that shows pictures is drawn for.
#[derive(Clone, Debug)]
pub struct Pixels {
    pub cell: Size,
    pub painter: Arc<Painter>,
}

/// Equal sprites have equal pixels.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sprite {
    pub layer: Layer,
    svg: String,
    /// The pixels from one line of its board to the next.
    step: u16,
}

/// A pixel, from the top left of the picture.
pub type Pixel = (i32, i32);

pub struct Picture {
    pub area: Rect,
    pub pixels: Pixels,
    /// In order, from the back. The first is the ground, which covers the area.
    pub placed: Vec<(Sprite, Pixel)>,
    /// What later moves may need.
    pub stock: Vec<Sprite>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.area, it.pixels.cell);
        key(self) == key(other) && self.placed == other.placed && self.stock == other.stock
    }
}

/// How a drawing lies on the cells.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    extent: Extent,
    step: u16,
    cell: Size,
    /// The cells that it covers.
    pub size: Size,
}

impl Placement {
    fn scale(self) -> f32 {
        f32::from(self.step) / STEP
    }

    /// The drawing is in the middle of its cells.
    fn pixel(self, (x, y): Xy) -> Pixel {
        let along = |place: f32, origin: f32, length: f32, cells: u16, cell: u16| {
            let spare = f32::from(cells) * f32::from(cell) - length * self.scale();
            (spare / 2.0 + origin * self.scale()) as i32 + (place * self.scale()).round() as i32
        };
        let (origin, size) = (self.extent.origin(), self.extent.size());
        (
            along(x, origin.0, size.0, self.size.width, self.cell.width),
            along(y, origin.1, size.1, self.size.height, self.cell.height),
        )
    }
}

impl<G: Draw> Board<'_, G> {
    /// `None` where the board is text.
    pub(super) fn placement(&self, room: Size) -> Option<Placement> {
        let Pixels { cell, ref painter } = *self.look.pictures.as_ref()?;
        let (extent, cell_height) = (G::extent(self), f32::from(cell.height));
        let (width, height) = extent.size();
        let step_in = |pixels: f32, length: f32| (STEP * pixels.min(LONGEST_SIDE) / length) as u16;
        let across = step_in(f32::from(room.width) * f32::from(cell.width), width);
        // The mouse names a cell, so a board that is played on needs a row for each line.
        let least = LEAST_STEP.max(if self.coordinates { cell.height } else { 0 });
        let wanted = step_in(f32::from(self.size.most_rows()) * cell_height, height).max(least);
        let step = step_in(f32::from(room.height) * cell_height, height).min(across).min(wanted);
        let cells = |length: f32, cell: u16| {
            (length * f32::from(step) / STEP / f32::from(cell)).ceil() as u16
        };
        let size = Size::new(cells(width, cell.width), cells(height, cell.height));
        let is_legible = self.look.uses_letters() || painter.can_write(G::CHARACTERS);
        let size = super::overlap(size, room);
        (step >= least && is_legible).then_some(Placement { extent, step, cell, size })
    }

    pub fn is_picture(&self, room: Size) -> bool {
        self.placement(room).is_some()
    }

    fn on_sheet<T>(&self, placement: Placement, read: impl FnOnce(Sheet) -> T) -> T {
        let look = &super::Look { pictures: self.look.pictures.clone(), ..self.look.on_paper() };
        let pixel = Some(placement.scale().recip());
        let mut sheet = Sheet { pixel, ..Sheet::new(look, placement.extent) };
        svg::draw(&Board { look, ..*self }, &mut sheet);
        read(sheet)
    }

    /// The board at the top left of the area. `None` where it is text.
    pub fn picture(&self, area: Rect) -> Option<Picture> {
        let (placement, pixels) = (self.placement(area.as_size())?, self.look.pictures.clone()?);
        let sprite = |Stamp { layer, svg }| Sprite { layer, svg, step: placement.step };
        Some(self.on_sheet(placement, |mut sheet| {
            let lines = std::mem::take(&mut sheet.ground);
            // The wood runs on past the edges of the cells.
            let (Size { width, height }, (columns, rows)) = (placement.cell, sheet.extent.lines);
            let spare = (f32::from(width.max(height)) + 4.0) / placement.scale();
            let (size, middle) = (sheet.extent.size(), |it: u8| f32::from(it - 1) * STEP / 2.0);
            let paint = sheet.wood.map(|wood| sheet.fill(wood)).unwrap_or_default();
            sheet.rectangle(
                (middle(columns), middle(rows)),
                (size.0 + spare, size.1 + spare),
                &paint,
            );
            let ground = ((0.0, 0.0), Stamp { layer: Layer::Ground, svg: sheet.ground + &lines });
            let stamps = sheet.stamps.into_iter().chain([ground]);
            let mut placed =
                Vec::from_iter(stamps.map(|(at, it)| (sprite(it), placement.pixel(at))));
            placed.sort();
            placed.dedup();
            // A preview has no next move.
            let stock = sheet.stock.into_iter().filter(|_| self.coordinates).map(sprite).collect();
            Picture {
                area: Rect::from((area.as_position(), placement.size)),
                pixels,
                placed,
                stock,
            }
        }))
    }

    /// Each site of the picture, at its middle pixel.
    pub(super) fn picture_sites(&self, placement: Placement) -> Vec<(Site, Pixel)> {
        let sites = self.on_sheet(placement, |sheet| sheet.sites);
        sites.into_iter().map(|(site, at)| (site, placement.pixel(at))).collect()
    }

    /// The site nearest the middle of a cell of the picture, unless that is far off the board.
    pub(super) fn picture_site_at(&self, at: Position, placement: Placement) -> Option<Site> {
        let middle = |cells: u16, cell: u16| (2 * i32::from(cells) + 1) * i32::from(cell) / 2;
        let (x, y) = (middle(at.x, placement.cell.width), middle(at.y, placement.cell.height));
        let sites = self.picture_sites(placement).into_iter();
        let sites = sites.map(|(site, middle)| (site, (middle.0 - x).abs(), (middle.1 - y).abs()));
        let (site, across, down) = sites.min_by_key(|&(_, across, down)| across + down)?;
        (across.max(down) <= i32::from(placement.step) * 2 / 3).then_some(site)
    }
}
