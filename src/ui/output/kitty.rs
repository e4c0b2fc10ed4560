//! Pictures by kitty's graphics protocol: each sprite is sent once, and then placed and moved.

use std::collections::HashMap;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use crossterm::cursor::MoveTo;
use crossterm::queue;
use ratatui::layout::{Position, Rect};
use resvg::tiny_skia::{IntRect, Pixmap};

use super::palette::{self, Indexed};
use super::patch::{bounds, cell_of, pixels_in};
use crate::board::svg::Layer;
use crate::board::{Picture, Pixel, Sprite};

/// Takes every picture off the screen, and out of the terminal's memory.
pub const WIPE: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";
const CHUNK: usize = 4096;
/// Past this many pixels or images the terminal is wiped, long before it would drop some itself.
const MOST_PIXELS: u32 = 16 << 20;
const MOST_IMAGES: usize = 1000;

#[derive(Default)]
pub struct Kitty {
    /// Each one's number, and its pixels when placed at the origin. `None` if it shows nothing.
    images: HashMap<Sprite, Option<(usize, IntRect)>>,
    pixels: u32,
    /// Each has its number among the placements of its image.
    shown: Vec<(Placement, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Placement {
    image: usize,
    layer: Layer,
    cell: Position,
    offset: Pixel,
    /// The part of the image, if not all of it.
    part: Option<IntRect>,
}

impl Kitty {
    pub fn wipe(&mut self, out: &mut impl Write) -> io::Result<()> {
        let was_used = !std::mem::take(self).images.is_empty();
        out.write_all(if was_used { WIPE.as_bytes() } else { &[] })
    }

    /// Shows the parts of the picture that lie in `open`, and nothing else.
    pub fn show(
        &mut self,
        out: &mut impl Write,
        picture: Option<&Picture>,
        open: &[Rect],
    ) -> io::Result<()> {
        if self.pixels > MOST_PIXELS || self.images.len() > MOST_IMAGES {
            self.wipe(out)?;
        }
        let mut wanted = picture.map_or(Ok(Vec::new()), |it| self.placements(out, it, open))?;
        let mut spare = Vec::new();
        for (placement, number) in std::mem::take(&mut self.shown) {
            match wanted.iter().position(|&it| it == placement) {
                Some(place) => self.shown.push((wanted.swap_remove(place), number)),
                None => spare.push((placement.image, number)),
            }
        }
        for placement in wanted {
            let image = placement.image;
            let is_taken =
                |number| self.shown.iter().any(|it| (it.0.image, it.1) == (image, number));
            // To place it under a number that is in use moves that one.
            let number = match spare.iter().position(|it| it.0 == image) {
                Some(place) => spare.swap_remove(place).1,
                None => (1..).find(|&number| !is_taken(number)).unwrap_or(1),
            };
            placement.write(out, number)?;
            self.shown.push((placement, number));
        }
        spare
            .iter()
            .try_for_each(|(image, number)| write!(out, "\x1b_Ga=d,d=i,i={image},p={number}\x1b\\"))
    }

    /// Sends the sprites that the terminal lacks.
    fn placements(
        &mut self,
        out: &mut impl Write,
        picture: &Picture,
        open: &[Rect],
    ) -> io::Result<Vec<Placement>> {
        for sprite in picture.placed.iter().map(|it| &it.0).chain(&picture.stock) {
            if !self.images.contains_key(sprite) {
                let image = self.send(out, sprite, picture)?;
                self.images.insert(sprite.clone(), image);
            }
        }
        let open = Vec::from_iter(open.iter().filter_map(|&cells| pixels_in(cells, picture)));
        let mut placements = Vec::new();
        for (sprite, (x, y)) in &picture.placed {
            let Some(&Some((image, whole))) = self.images.get(sprite) else { continue };
            let Some(whole) = whole.translate(*x, *y) else { continue };
            placements.extend(open.iter().filter_map(|open| open.intersect(&whole)).map(|seen| {
                let (cell, offset) = cell_of((seen.x(), seen.y()), picture);
                let part = seen.translate(-whole.x(), -whole.y()).filter(|_| seen != whole);
                Placement { image, layer: sprite.layer, cell, offset, part }
            }));
        }
        Ok(placements)
    }

    fn send(
        &mut self,
        out: &mut impl Write,
        sprite: &Sprite,
        picture: &Picture,
    ) -> io::Result<Option<(usize, IntRect)>> {
        let Some(raster) = picture.pixels.painter.paint(sprite) else { return Ok(None) };
        // Arrows and labels come in the middle of a game, and need only a few shades for their edges.
        let tolerance = if sprite.layer >= Layer::Sign { 40 } else { 3 };
        let data = BASE64_STANDARD.encode(png(&raster.pixmap, tolerance)?);
        let (image, chunks) = (self.images.len() + 1, data.len().div_ceil(CHUNK));
        for (place, chunk) in data.as_bytes().chunks(CHUNK).enumerate() {
            let opening = if place == 0 { format!("a=t,f=100,i={image},") } else { String::new() };
            write!(out, "\x1b_G{opening}q=2,m={};", u8::from(place + 1 < chunks))?;
            out.write_all(chunk).and_then(|()| out.write_all(b"\x1b\\"))?;
        }
        self.pixels += raster.pixmap.width() * raster.pixmap.height();
        Ok(bounds(&raster, (0, 0)).map(|whole| (image, whole)))
    }
}

impl Placement {
    fn write(self, out: &mut impl Write, number: usize) -> io::Result<()> {
        let Self { image, layer, cell, offset: (x, y), part } = self;
        // Over the text, since dialogs are cut out. Some drivers garble a picture that is under it.
        let z = layer as u8;
        queue!(out, MoveTo(cell.x, cell.y))?;
        write!(out, "\x1b_Ga=p,i={image},p={number},X={x},Y={y},z={z},C=1,q=2")?;
        if let Some(part) = part {
            write!(out, ",x={},y={},w={},h={}", part.x(), part.y(), part.width(), part.height())?;
        }
        out.write_all(b"\x1b\\")
    }
}

/// With a palette, which takes a fraction of the bytes.
fn png(pixmap: &Pixmap, tolerance: u8) -> io::Result<Vec<u8>> {
    let Indexed { colours, pixels } = palette::reduce(pixmap, tolerance, 256);
    let straight = |&[red, green, blue, opacity]: &palette::Colour| {
        [red, green, blue].map(|it| (255 * u32::from(it) / u32::from(opacity.max(1))) as u8)
    };
    let (depth, bits) = match colours.len() {
        ..=4 => (png::BitDepth::Two, 2),
        5..=16 => (png::BitDepth::Four, 4),
        _ => (png::BitDepth::Eight, 8),
    };
    let byte =
        |pixels: &[u8]| (1..).zip(pixels).fold(0, |byte, (n, it)| byte | it << (8 - n * bits));
    let rows = pixels.chunks(pixmap.width() as usize);
    let packed = Vec::from_iter(rows.flat_map(|row| row.chunks(8 / bits).map(byte)));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_palette(Vec::from_iter(colours.iter().flat_map(straight)));
    encoder.set_trns(Vec::from_iter(colours.iter().map(|colour| colour[3])));
    encoder.write_header()?.write_image_data(&packed)?;
    Ok(file)
}
