//! The shogi diagram. As in print, a piece points at its owner's opponent.

use super::Illustrate;
use super::sheet::{Extent, Layer, MIDDLE, STEP, Sheet};
use crate::board::shogi::{has_moved, is_checked, labels, spot, tile};
use crate::board::{Board, Ink, Site};
use crate::game::shogi::{Piece, Role, Shogi, Square};
use crate::game::{Game, Side};

const WEDGE: &str = "M0-19.5L13.5-14L17.5 19H-17.5L-13.5-14Z";
/// The size of a piece in hand.
const HELD: f32 = 0.8;

impl Illustrate for Shogi {
    const CHARACTERS: &str = "歩香桂銀金角飛玉と杏圭全馬龍先後手一九１９";

    fn extent(board: &Board<Self>) -> Extent {
        Extent {
            lines: (9, 9),
            margins: if board.coordinates { (22.0, 56.0) } else { (6.0, 40.0) },
        }
    }

    fn illustrate(&Board { position, coordinates, .. }: &Board<Self>, sheet: &mut Sheet) {
        sheet.wood = Some(Ink::Wood);
        Square::all().for_each(|square| sheet.add_site(spot(square)));
        draw_lines(coordinates, sheet);
        if let Some(from) = position.last_move().and_then(|mv| mv.origin()) {
            sheet.stamp(sheet.at(spot(from)), Layer::Tint, |sheet| tint(Ink::MovedLight, sheet));
        }
        for (square, piece) in position.placed() {
            let at = sheet.at(spot(square));
            let checked = is_checked(position, piece).then_some(Ink::Check);
            if let Some(ink) = checked.or(has_moved(position, square).then_some(Ink::MovedDark)) {
                sheet.stamp(at, Layer::Tint, |sheet| tint(ink, sheet));
            }
            sheet.stamp(at, Layer::Piece, |sheet| draw_piece(1.0, piece, sheet));
        }
        for side in Side::BOTH {
            draw_hand(position, side, sheet);
            for piece in Role::ALL.map(|role| Piece { side, role }) {
                sheet.keep_ready(Layer::Piece, |sheet| draw_piece(1.0, piece, sheet));
                if !piece.role.is_promoted() && piece.role != Role::King {
                    sheet.keep_ready(Layer::Piece, |sheet| draw_piece(HELD, piece, sheet));
                }
            }
        }
        for ink in [Ink::MovedLight, Ink::MovedDark, Ink::Check] {
            sheet.keep_ready(Layer::Tint, |sheet| tint(ink, sheet));
        }
    }
}

/// The lines stay in view.
fn tint(ink: Ink, sheet: &mut Sheet) {
    sheet.square(MIDDLE, STEP - 2.0 * sheet.pixel.unwrap_or(0.5), ink);
}

fn draw_lines(coordinates: bool, sheet: &mut Sheet) {
    for line in 0..9 {
        let (middle, (file, rank)) = (f32::from(line), labels(line, sheet.look));
        let edge = middle - 0.5;
        sheet.line((edge, -0.5), (edge, 8.5), 1.0);
        sheet.line((-0.5, edge), (8.5, edge), 1.0);
        if coordinates {
            sheet.write(sheet.between((middle, -0.72)), file.trim(), 13.0, Ink::Label);
            sheet.write(sheet.between((8.76, middle)), rank.trim(), 13.0, Ink::Label);
        }
    }
    sheet.rectangle(sheet.at((4, 4)), (9.0 * STEP, 9.0 * STEP), &sheet.ruled(Ink::Label, 2.2));
    for star in [(2.5, 2.5), (2.5, 5.5), (5.5, 2.5), (5.5, 5.5)] {
        sheet.circle(sheet.between(star), 2.8, &sheet.fill(Ink::Label));
    }
}

fn draw_piece(scale: f32, piece: Piece, sheet: &mut Sheet) {
    let mut tile = tile(piece, sheet.look);
    tile.dark = false;
    let size = if sheet.look.uses_letters() && piece.role.is_promoted() { 17.0 } else { 24.0 };
    let degrees = if (piece.side == Side::Second) != sheet.is_flipped { 180.0 } else { 0.0 };
    sheet.shadow(|sheet, paint| sheet.place(MIDDLE, scale, degrees, |it| it.path(WEDGE, paint)));
    sheet.place(MIDDLE, scale, degrees, |sheet| {
        let paint = format!("{} {}", sheet.fill(tile.face()), sheet.stroke(Ink::Label, 0.9));
        sheet.path(WEDGE, &paint);
        sheet.write_bold((0.0, 2.5), tile.name.trim(), size, tile.ink());
    });
}

/// It is read from the left, however the board is turned.
fn draw_hand(position: &Shogi, side: Side, sheet: &mut Sheet) {
    let beyond = (sheet.extent.margins.1 + 2.5) / STEP;
    let (_, y) = sheet.between((0.0, [8.0 + beyond.min(1.15), -beyond][side]));
    let names = if sheet.look.uses_letters() { ["Sente", "Gote"] } else { ["先手", "後手"] };
    sheet.place((-0.4 * STEP, y), 0.36, 0.0, |sheet| {
        sheet.path(WEDGE, &sheet.outlined([Ink::Black, Ink::White][side], 2.5));
    });
    sheet.write((0.3 * STEP, y), names[side], 13.0, Ink::Label);
    for (slot, (role, count)) in (0u8..).zip(position.hand(side)) {
        // On a screen each kind has its own place, so that a capture does not shift the others.
        let own =
            (0u8..).zip(Role::IN_HAND).find(|it| it.1 == role).filter(|_| sheet.is_on_screen());
        let slot = own.map_or(slot, |it| it.0);
        let x = (1.3 + 1.08 * f32::from(slot)) * STEP;
        sheet.stamp((x, y), Layer::Piece, |sheet| draw_piece(HELD, Piece { side, role }, sheet));
        sheet.sites.extend((side == position.turn()).then_some((Site::Hand(role as u8), (x, y))));
        if count > 1 {
            sheet.stamp((x + 23.0, y + 9.0), Layer::Label, |sheet| {
                sheet.write_bold(MIDDLE, &count.to_string(), 14.0, Ink::Black);
            });
        }
    }
}
