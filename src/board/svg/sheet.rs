//! The elements of one SVG document, and the strokes that the games share.

use quick_xml::escape::escape;
use ratatui::style::Color;

use crate::board::grid::Spot;
use crate::board::{Ink, Look};
use crate::text;

/// A place on the sheet, from the top left of the board.
pub type Xy = (f32, f32);

/// The distance between lines, or the side of a square.
pub const STEP: f32 = 44.0;

const PAPER_MARGIN: f32 = 12.0;
const CAPTION_SIZE: f32 = 14.0;
/// A caption needs this width even under the smallest Go board.
const NARROWEST: f32 = 320.0;
const LONGEST_CAPTION: usize = 300;
const FONTS: &str = "'Noto Serif', 'DejaVu Serif', 'Times New Roman', 'Noto Serif CJK JP', \
    'Hiragino Mincho ProN', 'Songti TC', 'Yu Mincho', serif";

pub struct Sheet<'a> {
    look: &'a Look,
    size: Xy,
    /// The middle of the whole board's top left spot.
    origin: Xy,
    elements: Vec<String>,
}

impl<'a> Sheet<'a> {
    /// A sheet for so many spots, with room at the sides and at the top and bottom.
    pub fn new(look: &'a Look, (columns, rows): (u8, u8), (beside, above): Xy) -> Self {
        let length = |spots: u8, margin: f32| f32::from(spots) * STEP + 2.0 * margin;
        Self {
            look,
            size: (length(columns, beside), length(rows, above)),
            origin: (beside + STEP / 2.0, above + STEP / 2.0),
            elements: Vec::new(),
        }
    }

    /// Makes this spot the top left one.
    pub fn starting_at(self, (column, row): Spot) -> Self {
        Self { origin: self.between((-f32::from(column), -f32::from(row))), ..self }
    }

    pub fn at(&self, (column, row): Spot) -> Xy {
        self.between((column.into(), row.into()))
    }

    /// A place in steps from the top left spot.
    pub fn between(&self, (column, row): Xy) -> Xy {
        (self.origin.0 + column * STEP, self.origin.1 + row * STEP)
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

    /// The attributes of a filled shape with a black edge.
    pub fn outlined(&self, ink: Ink, width: f32) -> String {
        format!("{} {}", self.fill(ink), self.stroke(Ink::Black, width))
    }

    pub fn paint_ground(&mut self, ground: Ink) {
        self.rectangle((self.size.0 / 2.0, self.size.1 / 2.0), self.size, &self.fill(ground));
    }

    pub fn rectangle(&mut self, (x, y): Xy, (width, height): Xy, paint: &str) {
        let (x, y) = (x - width / 2.0, y - height / 2.0);
        self.elements.push(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {paint}/>"#
        ));
    }

    pub fn tint(&mut self, spot: Spot, ink: Ink) {
        self.rectangle(self.at(spot), (STEP, STEP), &self.fill(ink));
    }

    pub fn circle(&mut self, (x, y): Xy, radius: f32, paint: &str) {
        self.elements.push(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" {paint}/>"#));
    }

    /// Its ends are given in steps, as for [`Self::between`].
    pub fn line(&mut self, from: Xy, to: Xy, ink: Ink, width: f32) {
        let ((x1, y1), (x2, y2)) = (self.between(from), self.between(to));
        let paint = self.stroke(ink, width);
        self.path(&format!("M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}"), &paint);
    }

    pub fn path(&mut self, outline: &str, paint: &str) {
        self.elements.push(format!(r#"<path d="{outline}" {paint}/>"#));
    }

    /// Whatever `draw` puts around (0, 0) is scaled, turned by `degrees`, and moved to the place.
    pub fn place(&mut self, (x, y): Xy, scale: f32, degrees: f32, draw: impl FnOnce(&mut Self)) {
        self.elements.push(format!(
            r#"<g transform="translate({x:.1} {y:.1}) rotate({degrees:.1}) scale({scale})">"#
        ));
        draw(self);
        self.elements.push("</g>".to_owned());
    }

    /// Centres the text on the place.
    pub fn write(&mut self, at: Xy, text: &str, size: f32, ink: Ink) {
        self.write_with(at, text, size, &self.fill(ink));
    }

    pub fn write_bold(&mut self, at: Xy, text: &str, size: f32, ink: Ink) {
        self.write_with(at, text, size, &format!(r#"{} font-weight="bold""#, self.fill(ink)));
    }

    /// Many renderers ignore `dominant-baseline`, so the baseline is lowered here.
    fn write_with(&mut self, (x, y): Xy, text: &str, size: f32, paint: &str) {
        let (y, text) = (y + 0.36 * size, escaped(text));
        self.elements.push(format!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" {paint}>{text}</text>"#
        ));
    }

    /// Adds lines under all else. On a large board the type grows, as the diagram will be shrunk.
    pub fn caption(&mut self, text: &str, is_title: bool) {
        let size = CAPTION_SIZE.max(self.size.0 / 40.0);
        let column = size * if is_title { 0.68 } else { 0.6 };
        let text = text::fit(text, LONGEST_CAPTION, "…");
        for line in text::wrap(&text, (self.size.0.max(NARROWEST) / column) as usize) {
            let write = if is_title { Self::write_bold } else { Self::write };
            write(self, (self.size.0 / 2.0, self.size.1 + 1.05 * size), &line, size, Ink::Black);
            self.size.1 += 1.5 * size;
        }
    }

    pub fn finish(self, title: &str) -> String {
        let width = self.size.0.max(NARROWEST) + 2.0 * PAPER_MARGIN;
        let height = (self.size.1 + 2.0 * PAPER_MARGIN).ceil();
        let (left, title, elements) =
            ((width - self.size.0) / 2.0, escaped(title), self.elements.join("\n"));
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="white"/>
<g transform="translate({left} {PAPER_MARGIN})" fill="none" stroke-linecap="round" stroke-linejoin="round" text-anchor="middle" font-family="{FONTS}">
{elements}
</g>
</svg>
"#
        )
    }
}

/// XML forbids control characters and these two, even as references.
fn escaped(text: &str) -> String {
    escape(text::printable(text).replace(['\u{fffe}', '\u{ffff}'], "")).into_owned()
}
