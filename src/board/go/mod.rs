//! The Go board: its layout and coordinates.

mod large;
pub(super) mod marks;
mod normal;
mod view;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use view::Frame;
pub use view::{Orientation, Part, View};

use super::canvas::Canvas;
use super::grid::{At, Grid, Spot};
use super::{Board, Draw, Ink, Look, Route, Site};
use crate::game::go::{Go, Move, Point, column_label};
use crate::game::{Game, Side};
use crate::record::{NodeId, Record};

pub(super) const STONES: [Ink; 2] = [Ink::Black, Ink::White];
const PLAIN_STONES: [&str; 2] = ["X", "O"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// A point is one glyph and a gap.
    Normal,
    /// As normal, but with a gap between numbers when every stone has one.
    Spread,
    /// Two rows a line, with none to spare at the edges.
    Tight,
    /// So many rows a line.
    Large(u16),
}

impl Draw for Go {
    type Scale = Scale;

    const SCALES: &'static [Scale] = &[
        Scale::Large(5),
        Scale::Large(3),
        Scale::Large(2),
        Scale::Tight,
        Scale::Spread,
        Scale::Normal,
    ];
    const PLAIN: &'static [Scale] = &[Scale::Spread, Scale::Normal];

    fn emblem(side: Side, look: &Look) -> Vec<Span<'static>> {
        let stone = if look.is_plain() { PLAIN_STONES[side] } else { "●" };
        vec![Span::styled(format!(" {stone} "), look.pen_on(STONES[side], Ink::GoWood))]
    }

    fn tally(&self, side: Side, look: &Look) -> Option<String> {
        Some(format!("{}{}", if look.avoids_signs() { 'x' } else { '×' }, self.prisoners(side)))
    }

    fn holds(&self, mv: Move) -> bool {
        mv.point.is_some_and(|point| self.stone_at(point) == Some(mv.side))
    }

    fn crop(record: &Record<Self>) -> Option<Part> {
        Part::of_record(record)
    }

    fn visible(record: &Record<Self>, node: NodeId) -> Option<Part> {
        Part::visible_at(&record.tree, node, record.start.size())
    }

    fn grid(board: &Board<Self>, scale: Scale, coordinates: bool) -> Grid {
        let (frame, columns) = (frame(board), board.position.size().columns());
        let (lines, label_rows) = (frame.lines(), column_label(columns - 1).len() as u16);
        let grid = match scale {
            Scale::Large(rise) => return large::grid(lines, rise, false, coordinates),
            Scale::Tight => return large::grid(lines, 2, true, coordinates),
            Scale::Spread if board.is_crowded => {
                Grid::new(lines, (3 + u16::from(board.has_long_numbers), 1)).pad_sides(1, 0)
            }
            _ => Grid::new(lines, (2, 1)).pad_sides(1, coordinates.into()),
        };
        let beside = (5 - grid.step).max(2);
        match coordinates {
            false => grid,
            // Numbers take two rows, so they stand at the top alone.
            true if frame.is_transposed() => grid.pad_sides(beside, 0).pad_ends(2, 0),
            true => grid.pad_sides(beside, 0).pad_ends(label_rows, label_rows),
        }
    }

    /// With no last move, the middle of the stones: a problem lies in one corner.
    fn focus(board: &Board<Self>) -> Option<Spot> {
        let (position, frame) = (board.position, frame(board));
        last_point(position).and_then(|point| frame.spot(point)).or_else(|| {
            let stones = position.size().points().filter(|&at| position.stone_at(at).is_some());
            let (mut columns, mut rows): (Vec<_>, Vec<_>) =
                stones.filter_map(|point| frame.spot(point)).unzip();
            columns.sort_unstable();
            rows.sort_unstable();
            columns.get(columns.len() / 2).copied().zip(rows.get(rows.len() / 2).copied())
        })
    }

    fn draw(board: &Board<Self>, scale: Scale, canvas: &mut Canvas) {
        canvas.paint_ground(Ink::GoWood);
        if canvas.grid.coordinates {
            draw_coordinates(board, scale, canvas);
        }
        match scale {
            Scale::Normal | Scale::Spread => normal::draw(board, canvas),
            Scale::Large(_) | Scale::Tight => large::draw(board, canvas),
        }
        board.draw_highlights(scale, &[Ink::GoWood], false, canvas);
    }

    fn sites(board: &Board<Self>, scale: Scale, grid: Grid) -> Vec<(Site, Rect)> {
        let cells = |(x, y)| match scale {
            Scale::Normal | Scale::Spread => grid.slot((x, y), board.look.is_plain()),
            Scale::Large(_) | Scale::Tight => large::cells((x, y), grid),
        };
        let points = frame(board).points(grid);
        points.map(|(Point { x, y }, at)| (Site::Board((x, y)), cells(at))).collect()
    }

    fn routes(mv: Move) -> Vec<Route> {
        Vec::from_iter(Self::point(mv).map(|point| Route { from: None, to: Site::Board(point) }))
    }

    fn placing(&self, site: Site) -> Option<Move> {
        let Site::Board((x, y)) = site else { return None };
        Some(Move { side: self.turn(), point: Some(Point { x, y }) })
    }
}

pub(super) fn frame(board: &Board<Go>) -> Frame {
    Frame::new(board.position.size(), board.view)
}

pub(super) fn last_point(position: &Go) -> Option<Point> {
    position.last_move()?.point.filter(|&point| position.size().contains(point))
}

fn stars(board: &Board<Go>, grid: Grid) -> impl Iterator<Item = At> {
    let stars = board.position.size().star_points();
    stars.into_iter().filter_map(move |star| frame(board).at(star, grid))
}

/// Text on a stone. The last move's is red.
fn stone_pen(board: &Board<Go>, point: Point, side: Side) -> Style {
    let is_last = last_point(board.position) == Some(point);
    let ink = if is_last { [Ink::RedOnDark, Ink::RedOnLight][side] } else { STONES[!side] };
    board.look.pen_on(ink, STONES[side])
}

fn draw_coordinates(board: &Board<Go>, scale: Scale, canvas: &mut Canvas) {
    let (grid, frame, rows) = (canvas.grid, frame(board), board.position.size().rows());
    let (is_large, label_rows) = (grid.half_rows > 2, grid.origin.1);
    let below = if is_large { grid.size.height - 1 } else { label_rows + u16::from(grid.rows) };
    let tops = if scale == Scale::Tight { &[0][..] } else { &[0, below] };
    for (point, (x, y)) in frame.points(grid) {
        let (letter, number) = (column_label(point.x), (rows - point.y).to_string());
        let (above, beside) =
            if frame.is_transposed() { (number, letter) } else { (letter, number) };
        if x == grid.origin.0 {
            canvas.write(
                (u16::from(is_large || grid.step == 2), y),
                &format!("{beside:>2}"),
                Ink::Label,
            );
        }
        for &top in tops.iter().filter(|_| y == grid.origin.1) {
            if is_large {
                canvas.write((x, top), &above, Ink::Label);
                continue;
            }
            // Two characters side by side would run into the next label.
            for (y, character) in (top..top + label_rows).rev().zip(above.chars().rev()) {
                canvas.write((x, y), &character.to_string(), Ink::Label);
            }
        }
    }
}
