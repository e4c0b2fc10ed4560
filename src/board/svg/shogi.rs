//! The shogi diagram. As in print, a piece points at its owner's opponent.

use super::Illustrate;
use super::sheet::{STEP, Sheet, Xy};
use crate::board::shogi::{has_moved, is_checked, labels, spot, tile};
use crate::board::{Board, Ink, Look};
use crate::game::Side;
use crate::game::shogi::{Piece, Shogi};

const WEDGE: &str = "M0-19.5L13.5-14L17.5 19H-17.5L-13.5-14Z";

impl Illustrate for Shogi {
    fn illustrate<'a>(&Board { position, look, .. }: &Board<'a, Self>) -> Sheet<'a> {
        let mut sheet = Sheet::new(look, (9, 9), (26.0, 68.0));
        sheet.paint_ground(Ink::Wood);
        if let Some(from) = position.last_move().and_then(|mv| mv.origin()) {
            sheet.tint(spot(from), Ink::MovedLight);
        }
        for (square, piece) in position.placed() {
            if is_checked(position, piece) {
                sheet.tint(spot(square), Ink::Check);
            } else if has_moved(position, square) {
                sheet.tint(spot(square), Ink::MovedDark);
            }
            draw_piece(sheet.at(spot(square)), 1.0, piece, look, &mut sheet);
        }
        draw_lines(look, &mut sheet);
        Side::BOTH.into_iter().for_each(|side| draw_hand(position, side, look, &mut sheet));
        sheet
    }
}

fn draw_lines(look: &Look, sheet: &mut Sheet) {
    for line in 0..9 {
        let (middle, (file, rank)) = (f32::from(line), labels(line, look));
        let edge = middle - 0.5;
        sheet.line((edge, -0.5), (edge, 8.5), Ink::Label, 1.0);
        sheet.line((-0.5, edge), (8.5, edge), Ink::Label, 1.0);
        sheet.write(sheet.between((middle, -0.76)), file.trim(), 14.0, Ink::Label);
        sheet.write(sheet.between((8.8, middle)), rank.trim(), 14.0, Ink::Label);
    }
    sheet.rectangle(sheet.at((4, 4)), (9.0 * STEP, 9.0 * STEP), &sheet.stroke(Ink::Label, 2.2));
    for star in [(2.5, 2.5), (2.5, 5.5), (5.5, 2.5), (5.5, 5.5)] {
        sheet.circle(sheet.between(star), 2.8, &sheet.fill(Ink::Label));
    }
}

fn draw_piece(at: Xy, scale: f32, piece: Piece, look: &Look, sheet: &mut Sheet) {
    let mut tile = tile(piece, look);
    tile.dark = false;
    let size = if look.uses_letters() && piece.role.is_promoted() { 17.0 } else { 24.0 };
    sheet.place(at, scale, [0.0, 180.0][piece.side], |sheet| {
        sheet.path(WEDGE, &sheet.outlined(tile.face(), 1.0));
        sheet.write_bold((0.0, 2.5), tile.name.trim(), size, tile.ink());
    });
}

fn draw_hand(position: &Shogi, side: Side, look: &Look, sheet: &mut Sheet) {
    let y = [9.28, -1.5][side];
    let name = if look.uses_letters() { ["Sente", "Gote"] } else { ["先手", "後手"] }[side];
    sheet.place(sheet.between((-0.65, y)), 0.4, 0.0, |sheet| {
        sheet.path(WEDGE, &sheet.outlined([Ink::Black, Ink::White][side], 2.5));
    });
    sheet.write(sheet.between((0.1, y)), name, 15.0, Ink::Black);
    for (slot, (role, count)) in (0u8..).zip(position.hand(side)) {
        let (x, y) = sheet.between((1.2 + 1.14 * f32::from(slot), y));
        draw_piece((x, y), 0.8, Piece { side, role }, look, sheet);
        if count > 1 {
            sheet.write_bold((x + 24.0, y + 9.0), &count.to_string(), 13.0, Ink::Black);
        }
    }
}
