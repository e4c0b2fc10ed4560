//! The xiangqi diagram.

use super::Illustrate;
use super::sheet::{Extent, Layer, MIDDLE, STEP, Sheet};
use crate::board::xiangqi::{LINES, file_label, highlight, spot, tile};
use crate::board::{Board, Ink};
use crate::game::Side;
use crate::game::xiangqi::{Piece, Square, Xiangqi};

const DISC: f32 = 19.5;

impl Illustrate for Xiangqi {
    const CHARACTERS: &str = "帥仕相傌俥炮兵將士象馬車砲卒楚河漢界一九１９";

    fn extent(board: &Board<Self>) -> Extent {
        Extent { lines: LINES, margins: (6.0, if board.coordinates { 20.0 } else { 6.0 }) }
    }

    fn illustrate(&Board { position, coordinates, .. }: &Board<Self>, sheet: &mut Sheet) {
        sheet.wood = Some(Ink::Wood);
        Square::all().for_each(|square| sheet.add_site(spot(square)));
        draw_lines(sheet);
        draw_posts(sheet);
        draw_words(coordinates, sheet);
        if let Some(mv) = position.last_move() {
            sheet.stamp(sheet.at(spot(mv.from)), Layer::Tint, draw_origin);
        }
        for (square, piece) in position.placed() {
            let at = sheet.at(spot(square));
            if let Some(ink) = highlight(position, square) {
                sheet.stamp(at, Layer::Tint, |sheet| draw_halo(ink, sheet));
            }
            sheet.stamp(at, Layer::Piece, |sheet| draw_piece(piece, sheet));
        }
        sheet.keep_ready(Layer::Tint, draw_origin);
        for ink in [Ink::MovedTile, Ink::Check] {
            sheet.keep_ready(Layer::Tint, |sheet| draw_halo(ink, sheet));
        }
        for (_, piece) in Xiangqi::default().placed() {
            sheet.keep_ready(Layer::Piece, |sheet| draw_piece(piece, sheet));
        }
    }
}

fn draw_origin(sheet: &mut Sheet) {
    let paint = format!("{} {}", sheet.fill(Ink::Wood), sheet.stroke(Ink::MovedTile, 3.0));
    sheet.circle(MIDDLE, 7.0, &paint);
}

fn draw_halo(ink: Ink, sheet: &mut Sheet) {
    sheet.circle(MIDDLE, DISC + 3.5, &sheet.fill(ink));
}

fn draw_piece(piece: Piece, sheet: &mut Sheet) {
    let tile = tile(piece, sheet.look);
    sheet.shadow(|sheet, paint| sheet.circle(MIDDLE, DISC, paint));
    let paint = format!("{} {}", sheet.fill(tile.face()), sheet.stroke(Ink::Label, 0.9));
    sheet.circle(MIDDLE, DISC, &paint);
    sheet.circle(MIDDLE, DISC - 2.8, &sheet.stroke(tile.ink(), 0.9));
    sheet.write_bold((0.0, -0.3), &tile.name, 23.0, tile.ink());
}

fn draw_lines(sheet: &mut Sheet) {
    let mut rule = |from, to| sheet.line(from, to, 1.0);
    (0..10u8).map(f32::from).for_each(|y| rule((0.0, y), (8.0, y)));
    for (bank, palace) in [(0.0, 0.0), (5.0, 7.0)] {
        (1..8u8).map(f32::from).for_each(|x| rule((x, bank), (x, bank + 4.0)));
        rule((3.0, palace), (5.0, palace + 2.0));
        rule((5.0, palace), (3.0, palace + 2.0));
    }
    for (beyond, width) in [(0.0, 1.0), (9.0, 2.4)] {
        let size = (8.0 * STEP + beyond, 9.0 * STEP + beyond);
        sheet.rectangle(sheet.between((4.0, 4.5)), size, &sheet.ruled(Ink::Label, width));
    }
}

/// The corner marks where the cannons and pawns start.
fn draw_posts(sheet: &mut Sheet) {
    let posts = [(1u8, 2u8), (7, 2), (0, 3), (2, 3), (4, 3), (6, 3), (8, 3)];
    for (x, y) in posts.into_iter().flat_map(|(x, y)| [(x, y), (x, 9 - y)]) {
        for (degrees, edge) in [(0.0, 8), (180.0, 0)] {
            if x != edge {
                // Flipping does not move them.
                sheet.place((f32::from(x) * STEP, f32::from(y) * STEP), 1.0, degrees, |sheet| {
                    sheet.path("M3-9V-3H9M3 9V3H9", &sheet.stroke(Ink::Label, 1.0));
                });
            }
        }
    }
}

fn draw_words(coordinates: bool, sheet: &mut Sheet) {
    let look = sheet.look;
    for (side, y) in [(Side::First, 9.73), (Side::Second, -0.73)] {
        for square in Square::all().take(Square::FILES.into()).filter(|_| coordinates) {
            let at = sheet.between((square.x().into(), y));
            sheet.write(at, &file_label(square, side, look), 13.0, Ink::Label);
        }
    }
    for (x, name) in [(1.5, "楚"), (2.5, "河"), (5.5, "漢"), (6.5, "界")] {
        if !look.uses_letters() {
            sheet.write_bold((x * STEP, 4.5 * STEP), name, 19.0, Ink::Label);
        }
    }
}
