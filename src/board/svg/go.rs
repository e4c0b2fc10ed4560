//! The Go diagram.

use super::Illustrate;
use super::sheet::{Extent, Layer, MIDDLE, STEP, Sheet, Xy};
use crate::board::go::marks::{self, Mark};
use crate::board::go::{STONES, frame, last_point};
use crate::board::grid::Grid;
use crate::board::{Board, Ink, Site};
use crate::game::Side;
use crate::game::go::{Go, Point, column_label};
use crate::text::{fit, width};

const STONE: f32 = 21.0;
/// The last move's mark on each side's stone.
const LAST: [Ink; 2] = [Ink::RedOnDark, Ink::RedOnLight];
/// The size of type for a number of up to two digits, and for one of three.
const FIGURES: [f32; 2] = [25.0, 19.5];
const USUAL_LABELS: &str = "a b c d e A B C D E 1 2 3";
const USUAL_SHAPES: [&str; 4] = ["△", "□", "○", "×"];

impl Illustrate for Go {
    fn extent(board: &Board<Self>) -> Extent {
        let margin = if board.coordinates { 28.0 } else { 4.0 };
        Extent { lines: frame(board).lines(), margins: (margin, margin) }
    }

    fn illustrate(board: &Board<Self>, sheet: &mut Sheet) {
        let (position, frame, marks) = (board.position, frame(board), marks::collect(board));
        sheet.wood = Some(wood(sheet));
        draw_lines(board, sheet);
        for point in position.size().points() {
            let Some(spot) = frame.spot(point) else { continue };
            let (at, stone) = (sheet.at(spot), position.stone_at(point));
            sheet.sites.push((Site::Board((point.x, point.y)), at));
            if board.view.visible.is_some_and(|visible| !visible.contains(point)) {
                sheet.stamp(at, Layer::Tint, |sheet| sheet.square(MIDDLE, STEP + 2.0, wood(sheet)));
                continue;
            }
            let is_shown = |mark: &&Mark| stone.is_none_or(|side| **mark != Mark::Territory(side));
            let mark = marks.get(&point).filter(is_shown);
            if let Some(side) = stone {
                sheet.stamp(at, Layer::Piece, |sheet| draw_stone(side, sheet));
            }
            if let Some(side) = stone.filter(|_| last_point(position) == Some(point)) {
                sheet.stamp(at, Layer::Sign, |sheet| draw_last(side, mark.is_some(), sheet));
            }
            if let Some(mark) = mark {
                draw_mark(at, mark, stone, sheet);
            }
        }
        keep_ready(board, sheet);
    }
}

/// On paper the stones are outlined, and pale wood prints better.
fn wood(sheet: &Sheet) -> Ink {
    if sheet.is_on_screen() { Ink::GoWood } else { Ink::Wood }
}

fn keep_ready(board: &Board<Go>, sheet: &mut Sheet) {
    for side in Side::BOTH {
        sheet.keep_ready(Layer::Piece, |sheet| draw_stone(side, sheet));
        sheet.keep_ready(Layer::Sign, |sheet| draw_last(side, false, sheet));
        sheet.keep_ready(Layer::Sign, |sheet| draw_last(side, true, sheet));
        for size in FIGURES.into_iter().filter(|_| board.is_numbered) {
            for digit in '0'..='9' {
                sheet.keep_ready(Layer::Label, |sheet| draw_digit(digit, size, side, sheet));
            }
        }
    }
    sheet.keep_ready(Layer::Tint, clear_lines);
    for label in USUAL_LABELS.split(' ') {
        sheet.keep_ready(Layer::Label, |sheet| draw_label(label, Ink::Mark, sheet));
    }
    for (shape, ink) in USUAL_SHAPES
        .into_iter()
        .flat_map(|it| [Ink::Mark, Ink::Black, Ink::White].map(|ink| (it, ink)))
    {
        sheet.keep_ready(Layer::Label, |sheet| draw_shape(shape, ink, sheet));
    }
}

fn draw_shape(glyph: &str, ink: Ink, sheet: &mut Sheet) {
    sheet.path(outline(glyph), &sheet.stroke(ink, 2.8));
}

fn draw_lines(board: &Board<Go>, sheet: &mut Sheet) {
    let (size, frame) = (board.position.size(), frame(board));
    let ([across, down], (columns, rows)) = (frame.open_sides(Grid::default()), frame.lines());
    // Where the board goes on, so do its lines.
    let ends = |lines: u8, [before, after]: [bool; 2]| {
        [-0.45 * f32::from(before), f32::from(lines - 1) + 0.45 * f32::from(after)]
    };
    let ([left, right], [top, bottom]) = (ends(columns, across), ends(rows, down));
    let weight = |line: f32, edges: [f32; 2]| if edges.contains(&line) { 2.2 } else { 1.0 };
    for x in (0..columns).map(f32::from) {
        sheet.line((x, top), (x, bottom), weight(x, [left, right]));
    }
    for y in (0..rows).map(f32::from) {
        sheet.line((left, y), (right, y), weight(y, [top, bottom]));
    }
    for spot in size.star_points().into_iter().filter_map(|star| frame.spot(star)) {
        sheet.circle(sheet.at(spot), 4.0, &sheet.fill(Ink::Label));
    }
    let spots = size.points().filter_map(|point| Some((point, frame.spot(point)?)));
    for (Point { x, y }, (column, row)) in spots.filter(|it| it.1.0 == 0 || it.1.1 == 0) {
        let (letter, number) = (column_label(x), (size.rows() - y).to_string());
        let (above, beside) =
            if frame.is_transposed() { (number, letter) } else { (letter, number) };
        let mut label = |at, text: &str| sheet.write(sheet.between(at), text, 16.0, Ink::Label);
        if board.coordinates && row == 0 {
            label((column.into(), -0.8), &above);
            label((column.into(), f32::from(rows) - 0.2), &above);
        }
        if board.coordinates && column == 0 {
            label((-0.8, row.into()), &beside);
            label((f32::from(columns) - 0.2, row.into()), &beside);
        }
    }
}

fn draw_stone(side: Side, sheet: &mut Sheet) {
    if !sheet.is_on_screen() {
        return sheet.circle(MIDDLE, STONE, &sheet.outlined(STONES[side], 1.2));
    }
    sheet.shadow(|sheet, paint| sheet.circle(MIDDLE, STONE, paint));
    sheet.circle(MIDDLE, STONE, &sheet.fill(STONES[side]));
    sheet.circle(MIDDLE, STONE, [r#"fill="url(#gleam)""#, r#"fill="url(#shade)""#][side]);
}

/// A dot, or a ring round the stone's mark.
fn draw_last(side: Side, is_marked: bool, sheet: &mut Sheet) {
    match is_marked {
        true => sheet.circle(MIDDLE, STONE - 1.0, &sheet.stroke(Ink::Check, 3.0)),
        false => sheet.circle(MIDDLE, 7.0, &sheet.fill(LAST[side])),
    }
}

/// They would run through a mark.
fn clear_lines(sheet: &mut Sheet) {
    sheet.circle(MIDDLE, 16.0, &sheet.fill(wood(sheet)));
}

fn draw_mark(at: Xy, mark: &Mark, stone: Option<Side>, sheet: &mut Sheet) {
    let on_wood = if sheet.is_on_screen() { Ink::Mark } else { Ink::Black };
    let ink = stone.map_or(on_wood, |side| STONES[!side]);
    if stone.is_none() && !matches!(mark, Mark::Territory(_)) {
        sheet.stamp(at, Layer::Tint, clear_lines);
    }
    if let (Mark::Number(number), Some(side)) = (mark, stone) {
        return draw_number(at, *number, side, sheet);
    }
    sheet.stamp(at, Layer::Label, |sheet| match mark {
        Mark::Territory(owner) => {
            sheet.rectangle(MIDDLE, (16.0, 16.0), &sheet.outlined(STONES[*owner], 1.0));
        }
        Mark::Shape(shape) => draw_shape(shape.outline, ink, sheet),
        Mark::Label(text) => draw_label(text, ink, sheet),
        Mark::Number(_) => {}
    });
}

/// On a screen it goes digit by digit, so that ten stamps make any number.
fn draw_number((x, y): Xy, number: u32, side: Side, sheet: &mut Sheet) {
    let digits = format!("{:01$}", number % 1000, if number < 1000 { 1 } else { 3 });
    let size = FIGURES[usize::from(digits.len() > 2)];
    if !sheet.is_on_screen() {
        let write = |sheet: &mut Sheet| sheet.write_bold(MIDDLE, &digits, size, STONES[!side]);
        return sheet.stamp((x, y), Layer::Label, write);
    }
    for (place, digit) in digits.chars().enumerate() {
        let across = 0.6 * size * (place as f32 - (digits.len() - 1) as f32 / 2.0);
        sheet.stamp((x + across, y), Layer::Label, |sheet| draw_digit(digit, size, side, sheet));
    }
}

fn draw_digit(digit: char, size: f32, side: Side, sheet: &mut Sheet) {
    sheet.write_bold(MIDDLE, &digit.to_string(), size, STONES[!side]);
}

/// The longer the label, the smaller its type.
fn draw_label(text: &str, ink: Ink, sheet: &mut Sheet) {
    let text = fit(&sheet.look.legible(text), 8, "…");
    sheet.write_bold(MIDDLE, &text, (56.0 / width(&text) as f32).clamp(9.0, 28.0), ink);
}

/// The path of the shape that has this glyph.
fn outline(glyph: &str) -> &'static str {
    match glyph {
        "△" => "M0-14L12 7H-12Z",
        "□" => "M-10-10H10V10H-10Z",
        "◇" => "M0-13L13 0L0 13L-13 0Z",
        "○" => "M-11 0a11 11 0 1 0 22 0a11 11 0 1 0-22 0",
        _ => "M-9-9L9 9M9-9L-9 9",
    }
}
