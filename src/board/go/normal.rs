//! The Go board at one glyph a point, in colour or plain.

use std::collections::BTreeMap;

use deunicode::deunicode;
use ratatui::style::Style;

use super::marks::{self, Mark};
use super::{PLAIN_STONES, STONES, frame, last_point, stars, stone_pen};
use crate::board::canvas::Canvas;
use crate::board::grid::At;
use crate::board::{Board, Ink, Look, brackets};
use crate::game::Side;
use crate::game::go::{Go, Point};
use crate::text::{fit, width};

pub fn draw(board: &Board<Go>, canvas: &mut Canvas) {
    let (grid, frame, is_plain) = (canvas.grid, frame(board), board.look.is_plain());
    if is_plain {
        grid.spots().for_each(|spot| canvas.put(grid.at(spot), ".", Style::new().dim()));
    } else {
        let lines = (grid.columns.into(), grid.rows.into());
        canvas.rule_part(grid.origin, lines, frame.open_sides(grid), Ink::GoLine);
    }
    for at in stars(board, grid) {
        canvas.write(at, if is_plain { "+" } else { "╋" }, Ink::Label);
    }
    for (point, at) in frame.points(grid) {
        if let Some(side) = board.position.stone_at(point) {
            canvas.write(at, if is_plain { PLAIN_STONES[side] } else { "●" }, STONES[side]);
        }
    }
    let marks = marks::collect(board);
    // A mark's text matters more than the brackets, so it may cover them.
    let last = last_point(board.position)
        .filter(|point| !matches!(marks.get(point), Some(Mark::Number(_))));
    if let Some(at) = last.and_then(|point| frame.at(point, grid)) {
        canvas.bracket(at, brackets::MOVED, board.look.pen(Ink::GoLast));
    }
    let draw_mark = if is_plain { draw_plain_mark } else { draw_mark };
    let placed =
        marks.iter().filter_map(|(&point, mark)| Some((frame.at(point, grid)?, (point, mark))));
    let placed = BTreeMap::from_iter(placed);
    for (&(x, y), &(point, mark)) in &placed {
        let crowded = placed.contains_key(&(x.wrapping_sub(grid.step), y));
        draw_mark(
            board,
            point,
            (x, y),
            &shorten(mark, if crowded { 2 } else { 3 }, board.look),
            canvas,
        );
    }
    let is_hidden = |it: &(Point, At)| board.view.visible.is_some_and(|part| !part.contains(it.0));
    for (_, at) in frame.points(grid).filter(is_hidden) {
        canvas.put(at, &" ".repeat(grid.step.into()), board.look.pen_on(Ink::GoWood, Ink::GoWood));
    }
}

/// A label may fill the gap after its point, and the gap before if no other mark needs it.
fn shorten(mark: &Mark, room: usize, look: &Look) -> Mark {
    match mark {
        Mark::Label(text) if look.ascii => Mark::Label(fit(&deunicode(text), room, "")),
        Mark::Label(text) => Mark::Label(fit(text, room, "")),
        _ => mark.clone(),
    }
}

/// A marked stone takes the mark's shape and keeps its colour.
fn draw_mark(board: &Board<Go>, point: Point, at: At, mark: &Mark, canvas: &mut Canvas) {
    let look = canvas.look;
    match (mark, board.position.stone_at(point)) {
        (Mark::Shape(shape), None) => canvas.put(at, shape.outline, look.pen(Ink::Mark).bold()),
        (Mark::Shape(shape), Some(side)) => canvas.write(at, shape.solid, STONES[side]),
        (Mark::Territory(owner), None) => canvas.write(at, "•", STONES[*owner]),
        (Mark::Territory(owner), Some(side)) if side == *owner => {}
        (Mark::Territory(_), Some(dead)) => canvas.write(at, "○", STONES[dead]),
        (Mark::Label(text), None) => draw_label(at, text, look.pen(Ink::Mark), canvas),
        (Mark::Label(text), Some(side)) => {
            draw_label(at, text, stone_pen(board, point, side), canvas);
        }
        (Mark::Number(_), None) => {}
        (Mark::Number(number), Some(side)) => {
            // Without a gap, every other stone of a row is shaded.
            let (pen, shade) = (stone_pen(board, point, side), [Ink::Label, Ink::SmallDarkSquare]);
            let is_shaded = is_parted(at, canvas) && has_numbered_neighbour(board, point);
            draw_number(
                at,
                *number,
                if is_shaded { pen.bg(look.theme[shade[side]]) } else { pen },
                canvas,
            )
        }
    }
}

/// A stone keeps its letter, and its mark goes in the gap after it.
fn draw_plain_mark(board: &Board<Go>, point: Point, (x, y): At, mark: &Mark, canvas: &mut Canvas) {
    let stone = board.position.stone_at(point);
    let text = match mark {
        Mark::Shape(shape) => shape.ascii,
        Mark::Territory(owner) if stone == Some(*owner) => return,
        Mark::Territory(owner) => ["x", "o"][*owner],
        Mark::Label(text) => text,
        Mark::Number(number) => {
            let style =
                if stone == Some(Side::First) { Style::new().reversed() } else { Style::new() };
            return draw_number((x, y), *number, style, canvas);
        }
    };
    match stone {
        Some(_) => canvas.put((x + 1, y), &fit(text, 1, "~"), Style::new().bold()),
        None => draw_label((x, y), text, Style::new(), canvas),
    }
}

/// Whether a number here must differ from those beside it, since no gap parts them.
fn is_parted((x, _): At, canvas: &Canvas) -> bool {
    canvas.grid.step == 2 && x / 2 % 2 == 1
}

fn has_numbered_neighbour(board: &Board<Go>, Point { x, y }: Point) -> bool {
    board.numbers.iter().any(|&((column, row), _)| column.abs_diff(x) + row.abs_diff(y) == 1)
}

/// The last two digits, or where there is room three.
fn draw_number((x, y): At, number: u32, style: Style, canvas: &mut Canvas) {
    let digits = match number {
        ..100 => format!("{number:<2}"),
        _ if canvas.grid.step > 3 => format!("{:03}", number % 1000),
        _ => format!("{:02}", number % 100),
    };
    let style = if is_parted((x, y), canvas) { style.underlined() } else { style.bold() };
    canvas.put((x, y), &digits, style);
}

fn draw_label((x, y): At, text: &str, style: Style, canvas: &mut Canvas) {
    canvas.put((x - u16::from(width(text) == 3), y), text, style.bold());
}
