//! A sheet as SVG: an element of a page, or a document of its own with captions under the board.

use super::DEFAULTS;
use super::sheet::{Sheet, escaped};
use crate::board::Ink;
use crate::board::figure::in_lines;
use crate::text;

const PAPER_MARGIN: f32 = 12.0;
const CAPTION_SIZE: f32 = 14.0;
/// A caption needs this width even under the smallest Go board.
const NARROWEST: f32 = 320.0;
const LONGEST_CAPTION: usize = 300;
const FONTS: &str = "'Noto Serif', 'DejaVu Serif', 'Times New Roman', 'Noto Serif CJK JP', \
    'Hiragino Mincho ProN', 'Songti TC', 'Yu Mincho', serif";
/// In a page, so many CSS pixels to a unit of the sheet.
const PAGE_SCALE: f32 = 0.62;

/// Puts the wood under the ground, and the stamps on it.
fn flatten(sheet: &mut Sheet) {
    let ((width, height), (left, top)) = (sheet.extent.size(), sheet.extent.origin());
    let ground = std::mem::take(&mut sheet.ground);
    if let Some(wood) = sheet.wood {
        sheet.rectangle(
            (width / 2.0 - left, height / 2.0 - top),
            (width, height),
            &sheet.fill(wood),
        );
    }
    sheet.ground += &ground;
    sheet.stamps.sort_by_key(|(_, stamp)| stamp.layer);
    for ((x, y), stamp) in std::mem::take(&mut sheet.stamps) {
        sheet.ground += &format!("<g transform=\"translate({x:.1} {y:.1})\">\n{}</g>\n", stamp.svg);
    }
}

pub fn element(mut sheet: Sheet) -> String {
    flatten(&mut sheet);
    let ((width, height), (left, top)) = (sheet.extent.size(), sheet.extent.origin());
    let [across, down] = [width, height].map(|length| (PAGE_SCALE * length).round());
    format!(
        "<svg width=\"{across}\" height=\"{down}\" viewBox=\"-{left} -{top} {width} {height}\" role=\"img\" {DEFAULTS}>\n{}</svg>",
        sheet.ground
    )
}

/// The first caption is the title. Any may be empty.
pub fn document(mut sheet: Sheet, name: &str, captions: &[String], notes: &[String]) -> String {
    flatten(&mut sheet);
    let ((width, mut height), (left, top)) = (sheet.extent.size(), sheet.extent.origin());
    let middle = width / 2.0 - left;
    // On a large board the type grows, as the diagram will be shrunk.
    let size = CAPTION_SIZE.max(width / 40.0);
    let columns = |column: f32| (width.max(NARROWEST) / (size * column)) as usize;
    let captions = captions.iter().map(|caption| text::fit(caption, LONGEST_CAPTION, "…"));
    for (place, caption) in captions.chain(in_lines(notes, columns(0.6))).enumerate() {
        for line in text::wrap(&caption, columns(if place == 0 { 0.68 } else { 0.6 })) {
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
