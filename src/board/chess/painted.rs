//! The chess boards in colour.

use super::marks::{Arrow, arrows};
use super::pixels::{Layer, Pixels};
use super::sprites::Sprites;
use super::{PIECES, spot, symbol};
use crate::board::canvas::Canvas;
use crate::board::grid::Grid;
use crate::board::{Board, Highlight, Ink, Site};
use crate::game::chess::{Chess, Square};

/// Both sides are in black ink, as in print, so the squares are pale.
pub fn draw_small(board: &Board<Chess>, canvas: &mut Canvas) {
    let grounds = grounds(board, [Ink::SmallLightSquare, Ink::SmallDarkSquare]);
    for (square, ground) in Square::ALL.into_iter().zip(grounds) {
        let piece = board.position.piece_at(square);
        let text = format!(" {} ", piece.map_or(" ".into(), |piece| symbol(piece, board.look)));
        canvas.put(canvas.grid.at(spot(square)), &text, board.look.pen_on(Ink::Black, ground));
    }
}

pub fn draw_sprites(board: &Board<Chess>, sprites: &Sprites, canvas: &mut Canvas) {
    let grid = canvas.grid;
    let mut pixels = Pixels::new(8 * grid.step, 4 * grid.half_rows);
    let grounds = grounds(board, [Ink::LightSquare, Ink::DarkSquare]);
    for (square, ground) in Square::ALL.into_iter().zip(grounds) {
        let (left, top) = corner(grid, square);
        for y in top..top + grid.half_rows {
            (left..left + 2 * grid.step).for_each(|x| pixels.set((x, y), Layer::Square, ground));
        }
    }
    for arrow in arrows(board) {
        draw_shaft(&arrow, grid, &mut pixels);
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
    for Arrow { from, to, ink } in arrows(board) {
        grounds[from as usize] = ink;
        grounds[to as usize] = ink;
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

/// A line from middle to middle. Two pixels side by side make a square dot.
fn draw_shaft(arrow: &Arrow, grid: Grid, pixels: &mut Pixels) {
    let [from, to] = [arrow.from, arrow.to].map(|square| {
        let (left, top) = corner(grid, square);
        ((left + grid.step) / 2, top + grid.half_rows / 2)
    });
    let length = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
    for gone in 1..length {
        let along = |from: u16, to: u16| (from * (length - gone) + to * gone + length / 2) / length;
        let (x, y) = (2 * along(from.0, to.0), along(from.1, to.1));
        pixels.set((x, y), Layer::Arrow, arrow.ink);
        pixels.set((x + 1, y), Layer::Arrow, arrow.ink);
    }
}
