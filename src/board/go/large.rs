//! The Go board at two or more rows a line. A point is the cell in which its lines cross.

use std::collections::HashMap;

use ratatui::layout::Rect;

use super::marks::{self, Mark};
use super::{STONES, frame, last_point, stars, stone_pen};
use crate::board::canvas::Canvas;
use crate::board::grid::{At, Grid};
use crate::board::{Board, Ink};
use crate::game::Side;
use crate::game::go::{Go, Point};
use crate::text::{fit, width};

/// A board that `is_tight` has no row beyond its first and last lines, and letters at the top alone.
pub fn grid(lines: (u8, u8), rise: u16, is_tight: bool, coordinates: bool) -> Grid {
    let mut grid = Grid::new(lines, (2 * rise, rise));
    // No line leaves the last point.
    grid.size = (grid.size.width + 1 - 2 * rise, grid.size.height + 1 - rise).into();
    let (rim, label) = (if is_tight { 0 } else { rise / 2 }, u16::from(coordinates));
    grid.pad_sides(rise + 3 * label, rise).pad_ends(rim + label, rim + label * u16::from(!is_tight))
}

/// The cells that a stone on the point may cover.
pub fn cells((x, y): At, grid: Grid) -> Rect {
    let (rise, top) = (grid.step / 2, y.saturating_sub(grid.step / 4));
    let reach = (rise - 1).max(2);
    Rect::new(x - reach, top, 2 * reach + 1, y + rise / 2 + 1 - top)
}

pub fn draw(board: &Board<Go>, canvas: &mut Canvas) {
    let (grid, position, frame) = (canvas.grid, board.position, frame(board));
    let lines = (grid.columns.into(), grid.rows.into());
    canvas.rule_part(grid.origin, lines, frame.open_sides(grid), Ink::GoLine);
    stars(board, grid).for_each(|at| canvas.write(at, "╋", Ink::Label));
    let is_visible = |it: &(Point, At)| board.view.visible.is_none_or(|part| part.contains(it.0));
    let (points, hidden): (Vec<_>, Vec<_>) = frame.points(grid).partition(is_visible);
    for (_, (x, y)) in hidden {
        let bare = Rect { x: x - grid.step / 2, width: grid.step + 1, ..cells((x, y), grid) };
        bare.positions().for_each(|at| canvas.write(at.into(), " ", Ink::GoWood));
    }
    let stones = points.iter().filter_map(|&(point, at)| Some((at, position.stone_at(point)?)));
    let stones = HashMap::from_iter(stones);
    for (&(x, y), &side) in &stones {
        match grid.step {
            4 => draw_touching_stone((x, y), side, &stones, canvas),
            step => canvas.disc((x + 1 - step / 2, y), step - 1, STONES[side]),
        }
    }
    let marks = marks::collect(board);
    for (point, at) in points {
        let stone = position.stone_at(point);
        match (marks.get(&point), stone) {
            (Some(mark), _) if stone.is_none_or(|side| *mark != Mark::Territory(side)) => {
                draw_mark(board, point, at, mark, canvas)
            }
            (_, Some(side)) if last_point(position) == Some(point) => {
                canvas.put(at, "●", stone_pen(board, point, side))
            }
            _ => {}
        }
    }
}

/// At two rows a line, a stone shares the cells at its rim with its neighbours. A cell has only
/// two colours, so a line of wood parts two stones of one side.
fn draw_touching_stone((x, y): At, side: Side, stones: &HashMap<At, Side>, canvas: &mut Canvas) {
    let (look, ink) = (canvas.look, STONES[side]);
    let pen = |neighbour: Side| match neighbour == side {
        true => look.pen_on(Ink::GoWood, ink),
        false => look.pen_on(STONES[neighbour], ink),
    };
    canvas.put((x - 1, y), "   ", look.pen_on(ink, ink));
    if !stones.contains_key(&(x.wrapping_sub(4), y)) {
        canvas.write((x - 2, y), "▐", ink);
    }
    match stones.get(&(x + 4, y)) {
        Some(&right) => canvas.put((x + 2, y), if right == side { "┃" } else { "▐" }, pen(right)),
        None => canvas.write((x + 2, y), "▌", ink),
    }
    let is_letters_row = canvas.grid.coordinates && y == 1;
    if !stones.contains_key(&(x, y.wrapping_sub(2))) && !is_letters_row {
        canvas.write((x - 1, y.wrapping_sub(1)), "▃▄▃", ink);
    }
    match stones.get(&(x, y + 2)) {
        Some(&below) => {
            canvas.put((x - 1, y + 1), if below == side { "━━━" } else { "▄▄▄" }, pen(below))
        }
        None => canvas.write_around((x - 1, y + 1), "▅▄▅", ink),
    }
}

fn draw_mark(board: &Board<Go>, point: Point, (x, y): At, mark: &Mark, canvas: &mut Canvas) {
    let (look, stone) = (canvas.look, board.position.stone_at(point));
    let text = match mark {
        Mark::Territory(owner) => return canvas.write((x, y), "■", STONES[*owner]),
        Mark::Shape(shape) => shape.outline,
        Mark::Label(text) => &fit(text, usize::from(canvas.grid.step - 1), ""),
        Mark::Number(number) => &(number % 1000).to_string(),
    };
    let style = stone.map_or(look.pen(Ink::Mark), |side| stone_pen(board, point, side));
    canvas.put((x - 1, y), "   ", style);
    canvas.put((x - width(text).saturating_sub(1) as u16 / 2, y), text, style.bold());
}
