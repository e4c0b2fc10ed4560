//! A sheet as a standalone SVG document, with captions under the board.

use super::DEFAULTS;
use super::sheet::{Sheet, escaped};
use crate::board::Ink;
use crate::text;

const PAPER_MARGIN: f32 = 12.0;
const CAPTION_SIZE: f32 = 14.0;
/// A caption needs this width even under the smallest Go board.
const NARROWEST: f32 = 320.0;
const LONGEST_CAPTION: usize = 300;
const FONTS: &str = "'Noto Serif', 'DejaVu Serif', 'Times New Roman', 'Noto Serif CJK JP', \
    'Hiragino Mincho ProN', 'Songti TC', 'Yu Mincho', serif";

/// The first caption is the title, and may be empty.
pub fn document(mut sheet: Sheet, name: &str, captions: &[&str]) -> String {
    let ((width, mut height), (left, top)) = (sheet.extent.size(), sheet.extent.origin());
    let (middle, ground) = (width / 2.0 - left, std::mem::take(&mut sheet.ground));
    if let Some(wood) = sheet.wood {
        sheet.rectangle((middle, height / 2.0 - top), (width, height), &sheet.fill(wood));
    }
    sheet.ground += &ground;
    sheet.stamps.sort_by_key(|(_, stamp)| stamp.layer);
    for ((x, y), stamp) in std::mem::take(&mut sheet.stamps) {
        sheet.ground += &format!("<g transform=\"translate({x:.1} {y:.1})\">\n{}</g>\n", stamp.svg);
    }
    // On a large board the type grows, as the diagram will be shrunk.
    let size = CAPTION_SIZE.max(width / 40.0);
    for (place, caption) in captions.iter().enumerate() {
        let column = size * if place == 0 { 0.68 } else { 0.6 };
        let caption = text::fit(caption, LONGEST_CAPTION, "…");
        for line in text::wrap(&caption, (width.max(NARROWEST) / column) as usize) {
            let write = if place == 0 { Sheet::write_bold } else { Sheet::write };
            write(&mut sheet, (middle, height - top + 1.05 * size), &line, size, Ink::Black);
            height += 1.5 * size;
        }
    }
    let width = width.max(NARROWEST) + 2.0 * PAPER_MARGIN;
    let height = (height + 2.0 * PAPER_MARGIN).ceil();
    let (left, top, name) = (width / 2.0 - middle, top + PAPER_MARGIN, escaped(name));
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{name}</title>
<rect width="{width}" height="{height}" fill="white"/>
<g transform="translate({left} {top})" {DEFAULTS} font-family="{FONTS}">
{}</g>
</svg>
"#,
        sheet.ground
    )
}
