//! Chooses few colours for a picture. A general quantiser would shift flat colours a little, and
//! then a patch of a board would not match the board around it.

use foldhash::{HashMap, HashSet};
use resvg::tiny_skia::Pixmap;

/// Red, green and blue, each already multiplied by the opacity, and the opacity.
pub type Colour = [u8; 4];

pub struct Indexed {
    /// From the commonest.
    pub colours: Vec<Colour>,
    pub pixels: Vec<u8>,
}

/// A colour that fills this part of a picture is kept as it is.
const FLAT: usize = 50;
/// One that runs on for so many pixels, across or down, is no blur, and gives way only to a colour this near.
const SOLID_RUN: usize = 6;
const NEAR: u8 = 40;

/// A rare colour gives way to a commoner one that is within `tolerance`.
pub fn reduce(pixmap: &Pixmap, mut tolerance: u8, most: usize) -> Indexed {
    let (mut counts, mut solid) = (HashMap::<Colour, usize>::default(), HashSet::default());
    let (pixels, width, mut at) = (pixmap.data().as_chunks().0, pixmap.width() as usize, 0);
    for run in pixels.chunk_by(|a: &Colour, b| a == b) {
        let runs_down = (1..SOLID_RUN).all(|row| pixels.get(at + row * width) == Some(&run[0]));
        at += run.len();
        *counts.entry(run[0]).or_default() += run.len();
        solid.extend((runs_down || run.len() >= SOLID_RUN).then_some(run[0]));
    }
    let mut common = Vec::from_iter(counts);
    common.sort_unstable_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));
    let mut colours: Vec<Colour> = Vec::new();
    while colours.is_empty() && !common.is_empty() {
        for &(colour, count) in &common {
            let is_flat = count * FLAT >= pixels.len() && colours.len() < most / 2;
            let is_solid = solid.contains(&colour) && colours.len() < most / 2;
            let tolerance = if is_solid { tolerance.min(NEAR) } else { tolerance };
            if is_flat || colours.iter().all(|&kept| distance(kept, colour) > tolerance) {
                colours.push(colour);
            }
        }
        if colours.len() > most {
            (colours, tolerance) = (Vec::new(), tolerance.saturating_add(tolerance / 2 + 1));
        }
    }
    let nearest = |colour| (0..colours.len()).min_by_key(|&it| distance(colours[it], colour));
    let places: HashMap<_, _> =
        common.iter().map(|&(colour, _)| (colour, nearest(colour).unwrap_or(0) as u8)).collect();
    let mut indexed = Vec::with_capacity(pixels.len());
    for run in pixels.chunk_by(|a, b| a == b) {
        indexed.resize(indexed.len() + run.len(), places[&run[0]]);
    }
    Indexed { colours, pixels: indexed }
}

impl Indexed {
    /// Gives each pixel of a blurred edge the colour of one side of it. Left alone, it may have
    /// taken a third colour that happens to lie between the two.
    pub fn sharpen(&mut self, pixels: &[Colour], width: usize) {
        let (rough, colours) = (self.pixels.clone(), &self.colours);
        let colour = |at: usize| colours[usize::from(rough[at])];
        for at in (0..pixels.len()).filter(|&at| colour(at) != pixels[at]) {
            let in_row =
                [at.wrapping_sub(1), at + 1].into_iter().filter(|it| it / width == at / width);
            let around = in_row.chain([at.wrapping_sub(width), at + width]);
            let sides = around.filter(|&it| pixels.get(it).is_some_and(|&own| own == colour(it)));
            let nearest = sides.min_by_key(|&it| distance(colour(it), pixels[at]));
            self.pixels[at] = rough[nearest.unwrap_or(at)];
        }
    }
}

fn distance(a: Colour, b: Colour) -> u8 {
    (0..4).map(|part| a[part].abs_diff(b[part])).max().unwrap_or(0)
}
