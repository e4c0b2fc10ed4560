//! The chess diagram.

use super::sheet::{STEP, Sheet};
use super::{Illustrate, chessmen};
use crate::board::chess::marks::{Arrow, arrows};
use crate::board::chess::spot;
use crate::board::{Board, Ink};
use crate::game::Side;
use crate::game::chess::{Chess, Role, Square};

impl Illustrate for Chess {
    fn illustrate<'a>(board: &Board<'a, Self>) -> Sheet<'a> {
        let position = board.position;
        let above = if position.pocket(Side::First).is_some() { 62.0 } else { 20.0 };
        let mut sheet = Sheet::new(board.look, (8, 8), (20.0, above));
        let (squares, arrows): (Vec<_>, Vec<_>) =
            arrows(board).into_iter().partition(|arrow| arrow.from == arrow.to);
        draw_squares(position, &squares, &mut sheet);
        draw_frame(&mut sheet);
        for (square, piece) in position.placed() {
            chessmen::draw(sheet.at(spot(square)), piece, &mut sheet);
        }
        arrows.iter().for_each(|arrow| draw_arrow(arrow, &mut sheet));
        for side in Side::BOTH {
            draw_pocket(side, &position.pocket(side).unwrap_or_default(), &mut sheet);
        }
        sheet
    }
}

fn draw_squares(position: &Chess, coloured: &[Arrow], sheet: &mut Sheet) {
    let moved = position.last_move_squares().map(<[_; 2]>::from);
    for square in Square::ALL {
        let shades = match coloured.iter().rfind(|mark| mark.to == square) {
            _ if position.checked_king() == Some(square) => [Ink::Check; 2],
            Some(mark) => [mark.ink; 2],
            None if moved.is_some_and(|ends| ends.contains(&square)) => {
                [Ink::MovedLight, Ink::MovedDark]
            }
            // Outlined pieces need no dark ground, and pale squares print better.
            None => [Ink::SmallLightSquare, Ink::SmallDarkSquare],
        };
        sheet.tint(spot(square), shades[usize::from(square.is_dark())]);
    }
}

fn draw_frame(sheet: &mut Sheet) {
    let paint = sheet.stroke(Ink::Black, 1.5);
    sheet.rectangle(sheet.between((3.5, 3.5)), (8.0 * STEP, 8.0 * STEP), &paint);
    for (line, file) in (0..8u8).zip('a'..) {
        let (middle, rank) = (f32::from(line), (8 - line).to_string());
        sheet.write(sheet.between((middle, 7.74)), &file.to_string(), 13.0, Ink::Black);
        sheet.write(sheet.between((-0.76, middle)), &rank, 13.0, Ink::Black);
    }
}

fn draw_arrow(arrow: &Arrow, sheet: &mut Sheet) {
    let (from, to) = (sheet.at(spot(arrow.from)), sheet.at(spot(arrow.to)));
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    // It starts clear of the middle, so that its piece stays in view.
    let shaft = across.hypot(down) - 19.0;
    let outline = format!("M13-4H{shaft:.1}v-7l17 11l-17 11v-7H13Z");
    let paint = format!(r#"{} opacity="0.85""#, sheet.outlined(arrow.ink, 0.6));
    sheet.place(from, 1.0, down.atan2(across).to_degrees(), |sheet| sheet.path(&outline, &paint));
}

fn draw_pocket(side: Side, pocket: &[(Role, u8)], sheet: &mut Sheet) {
    for (slot, &(role, count)) in (0u8..).zip(pocket) {
        let (x, y) = sheet.between((1.3 * f32::from(slot), [8.42, -1.1][side]));
        chessmen::draw((x, y), (side, role), sheet);
        if count > 1 {
            sheet.write_bold((x + 23.0, y + 11.0), &count.to_string(), 14.0, Ink::Black);
        }
    }
}
