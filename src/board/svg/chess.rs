//! The chess diagram.

use super::sheet::{Extent, Layer, MIDDLE, STEP, Sheet};
use super::{Illustrate, chessmen};
use crate::board::chess::spot;
use crate::board::{Board, Ink, Site};
use crate::game::chess::{Chess, Role, Square};
use crate::game::{Game, Side};

const MOVED: [Ink; 2] = [Ink::MovedLight, Ink::MovedDark];

impl Illustrate for Chess {
    fn extent(board: &Board<Self>) -> Extent {
        let margin = if board.coordinates { 16.0 } else { 3.0 };
        let pockets = if board.position.pocket(Side::First).is_some() { STEP } else { 0.0 };
        Extent { lines: (8, 8), margins: (margin, margin + pockets) }
    }

    fn illustrate(board: &Board<Self>, sheet: &mut Sheet) {
        let position = board.position;
        draw_squares(position, sheet);
        if board.coordinates {
            draw_coordinates(sheet);
        }
        for (square, piece) in position.placed() {
            sheet.stamp(sheet.at(spot(square)), Layer::Piece, |it| chessmen::draw(piece, it));
        }
        for side in Side::BOTH {
            draw_pocket(position, side, sheet);
            for role in Role::ALL {
                sheet.keep_ready(Layer::Piece, |sheet| chessmen::draw((side, role), sheet));
            }
        }
        for ink in MOVED.into_iter().chain([Ink::Check]) {
            sheet.keep_ready(Layer::Tint, |sheet| sheet.square(MIDDLE, STEP, ink));
        }
    }
}

fn draw_squares(position: &Chess, sheet: &mut Sheet) {
    // Outlined pieces need no dark ground, and pale squares print better.
    let dark = if sheet.is_on_screen() { Ink::DarkSquare } else { Ink::SmallDarkSquare };
    sheet.wood = sheet.is_on_screen().then_some(Ink::SmallDarkSquare);
    let moved = position.last_move_squares().map(<[_; 2]>::from);
    for square in Square::ALL {
        let (at, shade) = (sheet.at(spot(square)), usize::from(square.is_dark()));
        sheet.add_site(spot(square));
        sheet.square(at, STEP, [Ink::SmallLightSquare, dark][shade]);
        let tint = match moved {
            _ if position.checked_king() == Some(square) => Ink::Check,
            Some(ends) if ends.contains(&square) => MOVED[shade],
            _ => continue,
        };
        sheet.stamp(at, Layer::Tint, |sheet| sheet.square(MIDDLE, STEP, tint));
    }
    let side = 8.0 * STEP + 1.5;
    sheet.rectangle(sheet.between((3.5, 3.5)), (side, side), &sheet.ruled(Ink::Label, 1.5));
}

/// At the left and the bottom, however the board is turned.
fn draw_coordinates(sheet: &mut Sheet) {
    for (line, file) in (0..8u8).zip('a'..) {
        let (x, y) = sheet.at((line, line));
        sheet.write((x, 7.69 * STEP), &file.to_string(), 11.0, Ink::Label);
        sheet.write((-0.7 * STEP, y), &(8 - line).to_string(), 11.0, Ink::Label);
    }
}

fn draw_pocket(position: &Chess, side: Side, sheet: &mut Sheet) {
    for (slot, (role, count)) in (0u8..).zip(position.pocket(side).unwrap_or_default()) {
        let slot = if sheet.is_on_screen() { role as u8 - 1 } else { slot };
        let beyond = sheet.extent.margins.1 / STEP;
        let (x, y) = sheet.between((1.3 * f32::from(slot), [7.0 + beyond, -beyond][side]));
        sheet.stamp((x, y), Layer::Piece, |sheet| chessmen::draw((side, role), sheet));
        sheet.sites.extend((side == position.turn()).then_some((Site::Hand(role as u8), (x, y))));
        if count > 1 {
            sheet.stamp((x + 19.0, y + 11.0), Layer::Label, |sheet| {
                sheet.write_bold(MIDDLE, &count.to_string(), 14.0, Ink::Black);
            });
        }
    }
}
