//! The xiangqi diagram.

use super::Illustrate;
use super::sheet::{STEP, Sheet};
use crate::board::xiangqi::{LINES, file_label, highlight, spot, tile};
use crate::board::{Board, Ink, Look};
use crate::game::Side;
use crate::game::xiangqi::{Square, Xiangqi};

const DISC: f32 = 19.5;

impl Illustrate for Xiangqi {
    fn illustrate<'a>(&Board { position, look, .. }: &Board<'a, Self>) -> Sheet<'a> {
        let mut sheet = Sheet::new(look, LINES, (10.0, 28.0));
        sheet.paint_ground(Ink::Wood);
        draw_lines(&mut sheet);
        draw_posts(&mut sheet);
        draw_words(look, &mut sheet);
        if let Some(mv) = position.last_move() {
            let paint = format!("{} {}", sheet.fill(Ink::Wood), sheet.stroke(Ink::MovedTile, 3.0));
            sheet.circle(sheet.at(spot(mv.from)), 7.0, &paint);
        }
        for (square, piece) in position.placed() {
            let (at, tile) = (sheet.at(spot(square)), tile(piece, look));
            if let Some(ink) = highlight(position, square) {
                sheet.circle(at, DISC + 4.0, &sheet.fill(ink));
            }
            sheet.circle(at, DISC, &sheet.outlined(tile.face(), 1.0));
            sheet.circle(at, DISC - 2.8, &sheet.stroke(tile.ink(), 0.9));
            sheet.write_bold(at, &tile.name, 23.0, tile.ink());
        }
        sheet
    }
}

fn draw_lines(sheet: &mut Sheet) {
    let mut rule = |from, to| sheet.line(from, to, Ink::Label, 1.0);
    (0..10u8).map(f32::from).for_each(|y| rule((0.0, y), (8.0, y)));
    for (bank, palace) in [(0.0, 0.0), (5.0, 7.0)] {
        (1..8u8).map(f32::from).for_each(|x| rule((x, bank), (x, bank + 4.0)));
        rule((3.0, palace), (5.0, palace + 2.0));
        rule((5.0, palace), (3.0, palace + 2.0));
    }
    for (beyond, width) in [(0.0, 1.0), (9.0, 2.4)] {
        let size = (8.0 * STEP + beyond, 9.0 * STEP + beyond);
        sheet.rectangle(sheet.between((4.0, 4.5)), size, &sheet.stroke(Ink::Label, width));
    }
}

/// The corner marks where the cannons and pawns start.
fn draw_posts(sheet: &mut Sheet) {
    let posts = [(1, 2), (7, 2), (0, 3), (2, 3), (4, 3), (6, 3), (8, 3)];
    for (x, y) in posts.into_iter().flat_map(|(x, y)| [(x, y), (x, 9 - y)]) {
        for (degrees, edge) in [(0.0, 8), (180.0, 0)] {
            if x != edge {
                sheet.place(sheet.at((x, y)), 1.0, degrees, |sheet| {
                    sheet.path("M3-9V-3H9M3 9V3H9", &sheet.stroke(Ink::Label, 1.0));
                });
            }
        }
    }
}

fn draw_words(look: &Look, sheet: &mut Sheet) {
    for (side, y) in [(Side::First, 9.82), (Side::Second, -0.82)] {
        for square in Square::all().take(Square::FILES.into()) {
            let at = sheet.between((square.x().into(), y));
            sheet.write(at, &file_label(square, side, look), 14.0, Ink::Label);
        }
    }
    for (x, name) in [(1.5, "楚"), (2.5, "河"), (5.5, "漢"), (6.5, "界")] {
        if !look.uses_letters() {
            sheet.write(sheet.between((x, 4.5)), name, 19.0, Ink::Label);
        }
    }
}
