//! The chess boards in colour.

use super::pixels::{Layer, Pixels};
use super::sprites::Sprites;
use super::{PIECES, spot, symbol};
use crate::board::arrows::Arrow;
use crate::board::canvas::Canvas;
use crate::board::grid::Grid;
use crate::board::{Board, Highlight, Ink, Site};
use crate::game::Arrange;
use crate::game::chess::{Chess, Square};

/// Both sides are in black ink, as in print, so the squares are pale.
pub fn draw_small(board: &Board<Chess>, canvas: &mut Canvas) {
    let grounds = grounds(board, [Ink::SmallLightSquare, Ink::SmallDarkSquare]);
    for (square, ground) in Square::ALL.into_iter().zip(grounds) {
        let piece = board.position.piece_at(square);
        let text = format!(" {} ", piece.map_or(" ".into(), |piece| symbol(piece, board.look)));
        canvas.put(canvas.grid.at(spot(square)), &text, board.look.pen_on(Ink::Black, ground));
    }
    for arrow in board.arrows().iter().filter(|arrow| !arrow.is_square()) {
        for end in [arrow.from, arrow.to] {
            let sign = if end == arrow.to { "•" } else { arrow.heading(canvas.grid) };
            let (x, y) = canvas.grid.at(end);
            canvas.write((x + 2, y), sign, Ink::Black);
        }
    }
}

pub fn draw_sprites(board: &Board<Chess>, canvas: &mut Canvas) {
    let (grid, sprites) = (canvas.grid, Sprites::of_height(canvas.grid.half_rows));
    let mut pixels = Pixels::new(8 * grid.step, 4 * grid.half_rows);
    let grounds = grounds(board, [Ink::LightSquare, Ink::DarkSquare]);
    for (square, ground) in Square::ALL.into_iter().zip(grounds) {
        let (left, top) = corner(grid, square);
        for y in top..top + grid.half_rows {
            (left..left + 2 * grid.step).for_each(|x| pixels.set((x, y), Layer::Square, ground));
        }
    }
    for arrow in board.arrows().iter().filter(|arrow| !arrow.is_square()) {
        draw_arrow(arrow, grid, &mut pixels);
    }
    for (square, (side, role)) in board.position.placed() {
        let (left, top) = corner(grid, square);
        for (x, y) in sprites.pixels(role) {
            pixels.set((left + x, top + y), Layer::Piece, PIECES[side]);
        }
    }
    pixels.draw(grid.origin, canvas);
}

/// Each square's colour, given those of an ordinary light and dark one.
fn grounds(board: &Board<Chess>, ordinary: [Ink; 2]) -> [Ink; 64] {
    let shade = |inks: [Ink; 2], square: Square| inks[usize::from(square.is_dark())];
    let mut grounds = Square::ALL.map(|square| shade(ordinary, square));
    for square in board.position.last_move_squares().into_iter().flat_map(<[_; 2]>::from) {
        grounds[square as usize] = shade([Ink::MovedLight, Ink::MovedDark], square);
    }
    for Arrow { from, to, ink } in board.arrows() {
        // A drawn arrow's head would be lost on its own colour.
        if from == to || ordinary[0] == Ink::SmallLightSquare {
            grounds[board.position.cell_at(from)] = ink;
            grounds[board.position.cell_at(to)] = ink;
        }
    }
    if let Some(king) = board.position.checked_king() {
        grounds[king as usize] = Ink::Check;
    }
    for &(site, highlight) in board.highlights {
        let Some(square) =
            Square::ALL.into_iter().find(|&square| site == Site::Board(spot(square)))
        else {
            continue;
        };
        let is_shaded = highlight == Highlight::Target && square.is_dark();
        grounds[square as usize] = if is_shaded { Ink::TargetDark } else { highlight.ink() };
    }
    grounds
}

/// The square's top left pixel.
fn corner(grid: Grid, square: Square) -> (u16, u16) {
    let (column, row) = grid.seen(spot(square));
    (2 * column * grid.step, row * grid.half_rows)
}

/// Its head is a triangle that ends near the middle of its square. Lengths are in squares.
fn draw_arrow(arrow: &Arrow, grid: Grid, pixels: &mut Pixels) {
    let head = (2.9 / f32::from(grid.half_rows)).max(0.4);
    let ((across, down), (column, row)) = (arrow.course(grid), grid.seen(arrow.from));
    let (length, shaft) = (across.hypot(down), (0.52 / f32::from(grid.half_rows)).max(0.09));
    let offset = |pixel: u16, pixels: u16, line: u16| {
        (f32::from(pixel) + 0.5) / f32::from(pixels) - f32::from(line) - 0.5
    };
    for (x, y) in (0..8 * grid.half_rows).flat_map(|y| (0..16 * grid.step).map(move |x| (x, y))) {
        let from_start = (offset(x, 2 * grid.step, column), offset(y, grid.half_rows, row));
        let along = (from_start.0 * across + from_start.1 * down) / length;
        let aside = ((from_start.0 * down - from_start.1 * across) / length).abs();
        let to_tip = length - 0.1 - along;
        if along > 0.0 && aside <= if to_tip < head { 0.68 * to_tip } else { shaft } {
            pixels.set((x, y), if to_tip < head { Layer::Head } else { Layer::Arrow }, arrow.ink);
        }
    }
}
