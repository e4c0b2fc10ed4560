//! The Go diagram.

use super::Illustrate;
use super::sheet::{Sheet, Xy};
use crate::board::go::marks::{self, Mark};
use crate::board::go::{Part, STONES, last_point};
use crate::board::{Board, Ink};
use crate::game::Side;
use crate::game::go::{Go, Point, Size, column_label};
use crate::text::{fit, width};

const MARGIN: f32 = 30.0;
const STONE: f32 = 21.0;

impl Illustrate for Go {
    fn illustrate<'a>(board: &Board<'a, Self>) -> Sheet<'a> {
        let (position, size) = (board.position, board.position.size());
        let part = board.view.crop.unwrap_or(Part::whole(size));
        let mut sheet = Sheet::new(board.look, part.lines(), (MARGIN, MARGIN))
            .starting_at((part.first.x, part.first.y));
        // Outlined stones need no dark wood, and the pale one prints better.
        sheet.paint_ground(Ink::Wood);
        draw_lines(size, part, &mut sheet);
        let marks = marks::collect(board);
        for point in size.points().filter(|&point| part.contains(point)) {
            let (at, stone) = (sheet.at((point.x, point.y)), position.stone_at(point));
            if let Some(side) = stone {
                sheet.circle(at, STONE, &sheet.outlined(STONES[side], 1.2));
            }
            let is_last = last_point(position) == Some(point);
            let ink = match stone {
                Some(side) if is_last => [Ink::RedOnDark, Ink::RedOnLight][side],
                Some(side) => STONES[!side],
                None => Ink::Black,
            };
            let is_shown = |mark: &&Mark| stone.is_none_or(|side| **mark != Mark::Territory(side));
            if let Some(mark) = marks.get(&point).filter(is_shown) {
                draw_mark(at, mark, stone, ink, &mut sheet);
            } else if is_last {
                sheet.circle(at, 7.0, &sheet.fill(ink));
            }
        }
        sheet
    }
}

fn draw_lines(size: Size, part: Part, sheet: &mut Sheet) {
    let (Part { first, last }, edge) = (part, Part::whole(size).last);
    let weight = |line: u8, edge: u8| if line == 0 || line == edge { 2.2 } else { 1.0 };
    let beyond = |by: f32, from: u8, to: u8| [f32::from(from) - by, f32::from(to) + by];
    // Where the board goes on, so do its lines.
    let ends = |from, to, edge: u8| beyond(0.45, from, to).map(|end| end.clamp(0.0, edge.into()));
    let ([left, right], [top, bottom]) =
        (ends(first.x, last.x, edge.x), ends(first.y, last.y, edge.y));
    for column in first.x..=last.x {
        let x = f32::from(column);
        sheet.line((x, top), (x, bottom), Ink::Label, weight(column, edge.x));
        for y in beyond(0.8, first.y, last.y) {
            sheet.write(sheet.between((x, y)), &column_label(column), 16.0, Ink::Label);
        }
    }
    for row in first.y..=last.y {
        let (y, number) = (f32::from(row), (size.rows() - row).to_string());
        sheet.line((left, y), (right, y), Ink::Label, weight(row, edge.y));
        for x in beyond(0.8, first.x, last.x) {
            sheet.write(sheet.between((x, y)), &number, 16.0, Ink::Label);
        }
    }
    for Point { x, y } in size.star_points().into_iter().filter(|&star| part.contains(star)) {
        sheet.circle(sheet.at((x, y)), 4.0, &sheet.fill(Ink::Label));
    }
}

fn draw_mark(at: Xy, mark: &Mark, stone: Option<Side>, ink: Ink, sheet: &mut Sheet) {
    if stone.is_none() && !matches!(mark, Mark::Territory(_)) {
        // The lines would run through it.
        sheet.circle(at, 16.0, &sheet.fill(Ink::Wood));
    }
    match mark {
        Mark::Territory(owner) => {
            sheet.rectangle(at, (14.0, 14.0), &sheet.outlined(STONES[*owner], 1.0));
        }
        Mark::Shape(shape) => sheet.place(at, 1.0, 0.0, |sheet| {
            sheet.path(outline(shape.outline), &sheet.stroke(ink, 2.4));
        }),
        Mark::Label(text) => draw_label(at, text, ink, sheet),
        Mark::Number(number) => draw_label(at, &number.to_string(), ink, sheet),
    }
}

/// The longer the label, the smaller its type.
fn draw_label(at: Xy, text: &str, ink: Ink, sheet: &mut Sheet) {
    let text = fit(text, 8, "…");
    sheet.write_bold(at, &text, (52.0 / width(&text) as f32).clamp(9.0, 23.0), ink);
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
