//! The elements of one drawing, and the strokes that the games share.
//!
//! What stays from move to move is drawn on the ground. All else is a stamp, which a terminal is
//! sent once and can put anywhere.

use quick_xml::escape::escape;
use ratatui::style::Color;

use crate::board::grid::Spot;
use crate::board::{Ink, Look, Site};
use crate::text;

/// A place on the sheet, from the middle of the top left spot.
pub type Xy = (f32, f32);

/// The distance between lines, or the side of a square.
pub const STEP: f32 = 44.0;
/// The middle of a stamp.
pub const MIDDLE: Xy = (0.0, 0.0);
/// Keeps a level or upright edge from being blurred on a screen.
const CRISP: &str = r#"shape-rendering="crispEdges""#;
/// In pixels.
const LEAST_TYPE: f32 = 11.0;

/// The spots of a drawing, and the room beside them and above and below them.
#[derive(Clone, Copy)]
pub struct Extent {
    pub lines: (u8, u8),
    pub margins: Xy,
}

impl Extent {
    pub fn size(self) -> Xy {
        let length = |spots: u8, margin: f32| f32::from(spots) * STEP + 2.0 * margin;
        (length(self.lines.0, self.margins.0), length(self.lines.1, self.margins.1))
    }

    /// The middle of the top left spot, from the corner of the drawing.
    pub fn origin(self) -> Xy {
        (self.margins.0 + STEP / 2.0, self.margins.1 + STEP / 2.0)
    }
}

/// From the back to the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    Ground,
    Tint,
    /// One that the record colours.
    Square,
    Highlight,
    Piece,
    Sign,
    Label,
}

pub struct Stamp {
    pub layer: Layer,
    /// Drawn around [`MIDDLE`].
    pub svg: String,
}

pub struct Sheet<'a> {
    pub look: &'a Look,
    pub extent: Extent,
    pub is_flipped: bool,
    /// The size of a pixel. `None` on paper.
    pub pixel: Option<f32>,
    pub wood: Option<Ink>,
    pub ground: String,
    pub stamps: Vec<(Xy, Stamp)>,
    /// The stamps that a later move may need.
    pub stock: Vec<Stamp>,
    pub sites: Vec<(Site, Xy)>,
}

impl<'a> Sheet<'a> {
    pub fn new(look: &'a Look, extent: Extent) -> Self {
        let (pixel, wood, ground, stamps, stock, sites) = Default::default();
        Self { look, extent, is_flipped: false, pixel, wood, ground, stamps, stock, sites }
    }

    pub fn is_on_screen(&self) -> bool {
        self.pixel.is_some()
    }

    pub fn at(&self, (column, row): Spot) -> Xy {
        self.between((column.into(), row.into()))
    }

    /// A place in steps from the top left spot of the unflipped board.
    pub fn between(&self, (column, row): Xy) -> Xy {
        let seen = |line: f32, lines: u8| match self.is_flipped {
            true => (f32::from(lines - 1) - line) * STEP,
            false => line * STEP,
        };
        (seen(column, self.extent.lines.0), seen(row, self.extent.lines.1))
    }

    /// Makes the spot one that can be pointed at.
    pub fn add_site(&mut self, spot: Spot) {
        self.sites.push((Site::Board(spot), self.at(spot)));
    }

    fn drawn(&mut self, layer: Layer, draw: impl FnOnce(&mut Self)) -> Stamp {
        let ground = std::mem::take(&mut self.ground);
        draw(self);
        Stamp { layer, svg: std::mem::replace(&mut self.ground, ground) }
    }

    /// Puts at the place whatever `draw` puts around [`MIDDLE`].
    pub fn stamp(&mut self, at: Xy, layer: Layer, draw: impl FnOnce(&mut Self)) {
        let stamp = self.drawn(layer, draw);
        self.stamps.push((at, stamp));
    }

    /// Keeps a stamp ready, so that the move that first needs it costs no more than another.
    pub fn keep_ready(&mut self, layer: Layer, draw: impl FnOnce(&mut Self)) {
        let stamp = self.drawn(layer, draw);
        self.stock.push(stamp);
    }

    fn colour(&self, ink: Ink) -> String {
        match self.look.theme[ink] {
            Color::Reset => "black".to_owned(),
            // CSS lacks some of the terminal's light colours.
            colour => colour.to_string().to_lowercase().replace("light", ""),
        }
    }

    /// The attributes of a filled shape.
    pub fn fill(&self, ink: Ink) -> String {
        format!(r#"fill="{}""#, self.colour(ink))
    }

    /// The attributes of a line, or of a shape that is not filled.
    pub fn stroke(&self, ink: Ink, width: f32) -> String {
        format!(r#"stroke="{}" stroke-width="{width}""#, self.colour(ink))
    }

    /// The attributes of a level or upright line, which on a screen has whole pixels.
    pub fn ruled(&self, ink: Ink, width: f32) -> String {
        let Some(pixel) = self.pixel else { return self.stroke(ink, width) };
        format!("{} {CRISP}", self.stroke(ink, (0.8 * width / pixel).round().max(1.0) * pixel))
    }

    /// The attributes of a filled shape with a black edge.
    pub fn outlined(&self, ink: Ink, width: f32) -> String {
        format!("{} {}", self.fill(ink), self.stroke(Ink::Black, width))
    }

    pub fn rectangle(&mut self, (x, y): Xy, (width, height): Xy, paint: &str) {
        let (x, y) = (x - width / 2.0, y - height / 2.0);
        self.add(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {paint}/>"#
        ));
    }

    pub fn square(&mut self, at: Xy, side: f32, ink: Ink) {
        self.rectangle(at, (side, side), &format!("{} {CRISP}", self.fill(ink)));
    }

    pub fn circle(&mut self, (x, y): Xy, radius: f32, paint: &str) {
        self.add(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" {paint}/>"#));
    }

    /// A line of the board. Its ends are given in steps, as for [`Self::between`].
    pub fn line(&mut self, from: Xy, to: Xy, width: f32) {
        let ((x1, y1), (x2, y2)) = (self.between(from), self.between(to));
        let paint = if x1 == x2 || y1 == y2 { Self::ruled } else { Self::stroke };
        self.path(&format!("M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}"), &paint(self, Ink::Label, width));
    }

    pub fn path(&mut self, outline: &str, paint: &str) {
        self.add(format!(r#"<path d="{outline}" {paint}/>"#));
    }

    /// Whatever `draw` puts around [`MIDDLE`] is scaled, turned by `degrees`, and moved to the place.
    pub fn place(&mut self, (x, y): Xy, scale: f32, degrees: f32, draw: impl FnOnce(&mut Self)) {
        self.add(format!(
            r#"<g transform="translate({x:.1} {y:.1}) rotate({degrees:.1}) scale({scale})">"#
        ));
        draw(self);
        self.add("</g>".to_owned());
    }

    /// Lifts a piece off a screen's board. `shape` draws its outline in the given paint.
    pub fn shadow(&mut self, shape: impl FnOnce(&mut Self, &str)) {
        if self.is_on_screen() {
            self.place((0.8, 1.3), 1.0, 0.0, |it| shape(it, r#"fill="black" opacity="0.28""#));
        }
    }

    /// Centres the text on the place. On a small screen the type grows, as far as margins allow.
    pub fn write(&mut self, at: Xy, text: &str, size: f32, ink: Ink) {
        let size = self.pixel.map_or(size, |it| (LEAST_TYPE * it).clamp(0.8 * size, 1.25 * size));
        self.write_with(at, text, size, &self.fill(ink));
    }

    pub fn write_bold(&mut self, at: Xy, text: &str, size: f32, ink: Ink) {
        self.write_with(at, text, size, &format!(r#"{} font-weight="bold""#, self.fill(ink)));
    }

    /// Many renderers ignore `dominant-baseline`, so the baseline is lowered here.
    fn write_with(&mut self, (x, y): Xy, text: &str, size: f32, paint: &str) {
        let (y, text) = (y + 0.36 * size, escaped(text));
        self.add(format!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" {paint}>{text}</text>"#
        ));
    }

    fn add(&mut self, element: String) {
        self.ground.extend([&element, "\n"]);
    }
}

/// XML forbids control characters and these two, even as references.
pub fn escaped(text: &str) -> String {
    escape(text::printable(text).replace(['\u{fffe}', '\u{ffff}'], "")).into_owned()
}
