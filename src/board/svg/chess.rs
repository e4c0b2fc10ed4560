//! The chess diagram.

use super::sheet::{Extent, Layer, MIDDLE, STEP, Sheet};
use super::{Illustrate, chessmen};
use crate::board::chess::marks::{Arrow, arrows};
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
        for arrow in arrows(&Board { marks: board.later_marks, ..*board }) {
            let layer = if arrow.from == arrow.to { Layer::Tint } else { Layer::Sign };
            sheet.keep_ready(layer, |sheet| draw_arrow(&arrow, sheet));
        }
        let (squares, arrows): (Vec<_>, Vec<_>) =
            arrows(board).into_iter().partition(|arrow| arrow.from == arrow.to);
        draw_squares(position, &squares, sheet);
        if board.coordinates {
            draw_coordinates(sheet);
        }
        for (square, piece) in position.placed() {
            sheet.stamp(sheet.at(spot(square)), Layer::Piece, |it| chessmen::draw(piece, it));
        }
        for arrow in arrows {
            sheet.stamp(sheet.at(spot(arrow.from)), Layer::Sign, |sheet| draw_arrow(&arrow, sheet));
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

fn draw_squares(position: &Chess, coloured: &[Arrow], sheet: &mut Sheet) {
    // Outlined pieces need no dark ground, and pale squares print better.
    let dark = if sheet.is_on_screen() { Ink::DarkSquare } else { Ink::SmallDarkSquare };
    sheet.wood = sheet.is_on_screen().then_some(Ink::SmallDarkSquare);
    let moved = position.last_move_squares().map(<[_; 2]>::from);
    for square in Square::ALL {
        let (at, shade) = (sheet.at(spot(square)), usize::from(square.is_dark()));
        sheet.add_site(spot(square));
        sheet.square(at, STEP, [Ink::SmallLightSquare, dark][shade]);
        let tint = match coloured.iter().rfind(|mark| mark.to == square) {
            _ if position.checked_king() == Some(square) => Ink::Check,
            Some(mark) => mark.ink,
            None if moved.is_some_and(|ends| ends.contains(&square)) => MOVED[shade],
            None => continue,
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

/// From the middle of its first square.
fn draw_arrow(arrow: &Arrow, sheet: &mut Sheet) {
    if arrow.from == arrow.to {
        return sheet.square(MIDDLE, STEP, arrow.ink);
    }
    let (from, to) = (sheet.at(spot(arrow.from)), sheet.at(spot(arrow.to)));
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    // It keeps clear of the middles, so that the pieces stay in view.
    let shaft = across.hypot(down) - 21.0;
    let outline = format!("M17-3.2H{shaft:.1}v-6l14 9.2l-14 9.2v-6H17Z");
    let paint = format!(r#"{} opacity="0.85""#, sheet.fill(arrow.ink));
    let degrees = down.atan2(across).to_degrees();
    sheet.place(MIDDLE, 1.0, degrees, |sheet| sheet.path(&outline, &paint));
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
