//! The shogi boards in colour. Where there is room, a tile has a point that faces the opponent.

use ratatui::layout::Rect;

use super::{Scale, has_moved, is_checked, spot, tile};
use crate::board::Ink;
use crate::board::canvas::Canvas;
use crate::board::grid::{At, Grid};
use crate::board::tile::Tile;
use crate::game::shogi::{Move, Piece, Shogi, Square};

pub fn draw_small(position: &Shogi, canvas: &mut Canvas) {
    let (grid, look) = (canvas.grid, canvas.look);
    let empty = if look.uses_letters() { " ·" } else { "・" };
    grid.spots().for_each(|spot| canvas.write(grid.at(spot), empty, Ink::Line));
    draw_origin(position, 0, canvas);
    for (square, piece) in position.placed() {
        let highlight = highlight(position, square, piece, Ink::MovedTile);
        tile(piece, look).draw_small(grid.at(spot(square)), highlight, canvas);
    }
}

/// `▏` rules the files, and underlining the ranks.
pub fn draw_compact(position: &Shogi, canvas: &mut Canvas) {
    let (grid, look) = (canvas.grid, canvas.look);
    let ((left, top), pen) = (grid.origin, look.pen(Ink::Label));
    for y in top..top + 18 {
        let style = if (y - top) % 2 == 1 { pen.underlined() } else { pen };
        canvas.put((left, y), &"▏   ".repeat(9), style);
        canvas.put((left + 36, y), "▏", pen);
    }
    for x in left..left + 36 {
        if let Some(cell) = canvas.cells.cell_mut((x, top - 1)).filter(|it| it.symbol() == " ") {
            cell.set_style(pen.underlined());
        }
    }
    for square in Square::all() {
        let ((x, y), piece) = (grid.at(spot(square)), position.piece_at(square));
        let lit = piece.and_then(|piece| highlight(position, square, piece, Ink::MovedDark));
        if let Some(ink) = lit.or((origin(position) == Some(square)).then_some(Ink::MovedLight)) {
            canvas.cells.set_style(Rect::new(x, y, 4, 2), look.pen_on(Ink::Label, ink));
        }
        let Some(piece) = piece else { continue };
        let (tile, points_up) = (tile(piece, look), piece.side == grid.near_side());
        canvas.put((x + 1, y + u16::from(points_up)), &tile.name, tile.style(look));
        canvas.write(
            (x + 1, y + u16::from(!points_up)),
            if points_up { "▗▖" } else { "▝▘" },
            tile.face(),
        );
    }
}

pub fn draw_lined(position: &Shogi, scale: Scale, canvas: &mut Canvas) {
    let (grid, look) = (canvas.grid, canvas.look);
    canvas.rule((grid.origin.0 - 1, grid.origin.1 - 1), (10, 10), Ink::Line);
    draw_origin(position, grid.step / 2 - 1, canvas);
    for (square, piece) in position.placed() {
        if let Some(ink) = highlight(position, square, piece, Ink::Mark) {
            draw_frame(grid.at(spot(square)), ink, canvas);
        }
    }
    for (square, piece) in position.placed() {
        let (at, tile) = (grid.at(spot(square)), tile(piece, look));
        let points_up = piece.side == grid.near_side();
        match scale {
            Scale::Large(rise) => draw_large_tile(at, rise - 1, &tile, points_up, canvas),
            _ => draw_tile(at, &tile, points_up, canvas),
        }
    }
}

/// The ink that picks a piece out: `moved` if it has just moved.
fn highlight(position: &Shogi, square: Square, piece: Piece, moved: Ink) -> Option<Ink> {
    let checked = is_checked(position, piece).then_some(Ink::Check);
    checked.or(has_moved(position, square).then_some(moved))
}

fn origin(position: &Shogi) -> Option<Square> {
    position.last_move().and_then(Move::origin)
}

fn draw_origin(position: &Shogi, indent: u16, canvas: &mut Canvas) {
    if let Some((x, y)) = origin(position).map(|square| canvas.grid.at(spot(square))) {
        canvas.put((x + indent, y), "○ ", canvas.look.pen(Ink::Mark).bold());
    }
}

/// Thickens the lines around a square.
fn draw_frame((x, y): At, ink: Ink, canvas: &mut Canvas) {
    let Grid { step, half_rows, .. } = canvas.grid;
    let (across, bottom) = ("━".repeat(usize::from(step - 1)), y + half_rows / 2 - 1);
    canvas.write((x - 1, y - 1), &format!("┏{across}┓"), ink);
    for y in y..bottom {
        canvas.write((x - 1, y), "┃", ink);
        canvas.write((x + step - 1, y), "┃", ink);
    }
    canvas.write((x - 1, bottom), &format!("┗{across}┛"), ink);
}

/// The point takes half of the row above or below, which two facing tiles can share.
fn draw_tile((x, y): At, tile: &Tile, points_up: bool, canvas: &mut Canvas) {
    canvas.put_spans((x, y), &tile.spans(Ink::Wood, canvas.look));
    for x in [x + 1, x + 2] {
        canvas.ink_half((x, if points_up { y - 1 } else { y + 1 }), !points_up, tile.face());
    }
}

/// One of its rows is the point.
fn draw_large_tile((x, y): At, rows: u16, tile: &Tile, points_up: bool, canvas: &mut Canvas) {
    const POINTS: [[&str; 2]; 3] =
        [["▃▆▆▃", "▅▂▂▅"], ["▂▄▆▆▄▂", "▆▄▂▂▄▆"], ["▁▃▅▇▇▅▃▁", "▇▅▃▁▁▃▅▇"]];
    let (style, [up, down]) = (tile.style(canvas.look), POINTS[usize::from(rows - 2)]);
    for y in (y..y + rows - 1).map(|y| y + u16::from(points_up)) {
        canvas.put((x + 1, y), &"  ".repeat(rows.into()), style);
    }
    canvas.put((x + rows, y + (rows - u16::from(!points_up)) / 2), &tile.name, style);
    if points_up {
        canvas.write((x + 1, y), up, tile.face());
    } else {
        canvas.write_around((x + 1, y + rows - 1), down, tile.face());
    }
}
