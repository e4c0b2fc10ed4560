//! The chess board: its layout, coordinates and pockets, and the plain board.

mod painted;
mod pixels;
mod pocket;
mod sprites;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::canvas::Canvas;
use super::grid::{Grid, Spot};
use super::{Board, Draw, Ink, Look, Route, Site, brackets, counted};
use crate::game::chess::{Chess, Move, Role, Square};
use crate::game::{Content, Game, Side, owner, role_of};

const PIECES: [Ink; 2] = [Ink::White, Ink::Black];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Plain,
    Small,
    Normal,
    /// So many rows a rank.
    Large(u16),
}

impl Scale {
    fn has_sprites(self) -> bool {
        !matches!(self, Self::Plain | Self::Small)
    }
}

impl Draw for Chess {
    type Scale = Scale;

    const SCALES: &'static [Scale] = &[
        Scale::Large(6),
        Scale::Large(5),
        Scale::Large(4),
        Scale::Large(3),
        Scale::Normal,
        Scale::Small,
    ];
    const PLAIN: &'static [Scale] = &[Scale::Plain];

    fn emblem(side: Side, look: &Look) -> Vec<Span<'static>> {
        let king = if look.is_plain() { [" K ", " k "][side] } else { " ♚ " };
        let ground = [Ink::DarkSquare, Ink::LightSquare][side];
        vec![Span::styled(king, look.pen_on(PIECES[side], ground))]
    }

    fn token(piece: Content, look: &Look) -> Vec<Span<'static>> {
        let (side, role) = (owner(piece), Role::ALL[role_of(piece).unwrap_or(0)]);
        // Black's figurines are solid, and so take either colour.
        let shape = if look.is_plain() || look.uses_letters() { side } else { Side::Second };
        let ground = [Ink::DarkSquare, Ink::LightSquare][side];
        vec![Span::styled(
            format!(" {} ", symbol((shape, role), look)),
            look.pen_on(PIECES[side], ground),
        )]
    }

    /// The pieces that the side has more of, and its lead in pawns.
    fn gains(&self, _: &Self, side: Side, look: &Look) -> Option<String> {
        let count = |piece| self.placed().filter(|&(_, found)| found == piece).count();
        let (mut text, mut worth) = (String::new(), [0, 0]);
        for (role, value) in Role::ALL.into_iter().zip([1, 3, 3, 5, 9]).rev() {
            let [own, other] = [side, !side].map(|side| count((side, role)));
            text += &counted(&symbol((Side::First, role), look), own.saturating_sub(other));
            worth = [worth[0] + own * value, worth[1] + other * value];
        }
        if worth[0] > worth[1] {
            text += &format!(" +{}", worth[0] - worth[1]);
        }
        // In Crazyhouse the pockets say it.
        Some(text).filter(|text| !text.is_empty() && self.pocket(side).is_none())
    }

    fn shows_check(&self) -> bool {
        self.checked_king().is_some()
    }

    fn grid(board: &Board<Self>, scale: Scale, coordinates: bool) -> Grid {
        let mut grid = match scale {
            Scale::Plain => Grid::new((8, 8), (2, 1)).pad_sides(1, 0),
            Scale::Small => Grid::new((8, 8), (3, 1)),
            // Two ranks share five rows.
            Scale::Normal => Grid { half_rows: 5, ..Grid::new((8, 8), (5, 2)).pad_ends(0, 4) },
            Scale::Large(rise) => Grid::new((8, 8), (2 * rise, rise)),
        };
        if coordinates {
            grid = grid.pad_sides(2, 0).pad_ends(0, 1);
        }
        match board.position.pocket(Side::First) {
            None => grid,
            Some(_) if scale.has_sprites() => grid.pad_sides(0, pocket::TRAY),
            Some(_) => grid.pad_ends(1, 1),
        }
    }

    fn focus(board: &Board<Self>) -> Option<Spot> {
        board.position.last_move_squares().map(|(_, to)| spot(to))
    }

    fn draw(board: &Board<Self>, scale: Scale, canvas: &mut Canvas) {
        if canvas.grid.coordinates {
            draw_coordinates(canvas);
        }
        match scale {
            Scale::Plain => draw_plain(board, canvas),
            Scale::Small => painted::draw_small(board, canvas),
            Scale::Normal | Scale::Large(_) => painted::draw_sprites(board, canvas),
        }
        let grid = canvas.grid;
        board.draw_forks(canvas, |at| {
            let (x, y) = grid.at(at);
            let (middle, top) = (x + (grid.step - 1) / 2, y + grid.seen(at).1 * grid.half_rows % 2);
            match (scale, board.position.placed().any(|(square, _)| spot(square) == at)) {
                (Scale::Plain, true) => vec![(x + 1, y)],
                (Scale::Plain | Scale::Small, false) => vec![(middle, y), (middle + 1, y)],
                (Scale::Small, true) => vec![(x, y), (x + 2, y)],
                (_, true) => [top, top + 1].map(|y| [(x, y), (x + grid.step - 1, y)]).concat(),
                (_, false) => [middle, middle + 1, middle - 1]
                    .map(|x| (x, y + (grid.half_rows - 1) / 4))
                    .into(),
            }
        });
        for side in Side::BOTH.into_iter().filter(|&side| board.position.pocket(side).is_some()) {
            pocket::draw(board, side, scale, canvas);
        }
        if scale == Scale::Plain {
            return board.draw_highlights(scale, &[], false, canvas);
        }
        // The squares have been painted in their highlights.
        for (site, cells, highlight) in board.highlighted(scale, grid) {
            if let Site::Hand(_) = site {
                let padded = Rect::new(cells.x - 1, cells.y, cells.width + 2, 1);
                canvas.tint(padded, &[Ink::Wood, Ink::Cursor], highlight.ink());
            }
        }
    }

    fn sites(board: &Board<Self>, scale: Scale, grid: Grid) -> Vec<(Site, Rect)> {
        let cells = |(x, y)| match scale {
            Scale::Plain => grid.slot((x, y), true),
            _ => Rect::new(x, y, grid.step, grid.half_rows.div_ceil(2)),
        };
        let squares = grid.spots().map(|spot| (Site::Board(spot), cells(grid.at(spot))));
        let turn = board.position.turn();
        let pocket = board.position.pocket(turn).map(|_| pocket::entries(board, turn, scale, grid));
        let held =
            pocket.into_iter().flatten().map(|(role, _, cells)| (Site::Hand(role as u8), cells));
        squares.chain(held).collect()
    }

    /// The king castles by going where it will stand, or onto its rook.
    fn routes(mv: Move) -> Vec<Route> {
        let between = |from, to| Route::new(Site::Board(spot(from)), to);
        match mv {
            Move::Normal { from, to, .. } => vec![between(from, spot(to))],
            Move::Castle { king, rook } => {
                let end = (if rook > king { 6 } else { 2 }, spot(king).1);
                let ends = [end, spot(rook)].into_iter().filter(|&end| end != spot(king));
                ends.map(|end| between(king, end)).collect()
            }
            Move::Drop { role, to } => vec![Route::new(Site::Hand(role as u8), spot(to))],
            Move::Null => Vec::new(),
        }
    }

    fn promotion(mv: Move) -> u8 {
        match mv {
            Move::Normal { promotion: Some(role), .. } if role != Role::King => role as u8,
            _ => 0,
        }
    }
}

pub(super) fn spot(square: Square) -> Spot {
    (square.file() as u8, 7 - square.rank() as u8)
}

/// The piece in one cell.
fn symbol((side, role): (Side, Role), look: &Look) -> String {
    // The selector keeps Black's pawn from becoming an emoji.
    const FIGURINES: [[&str; 6]; 2] =
        [["♙", "♘", "♗", "♖", "♕", "♔"], ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"]];
    match look.is_plain() || look.uses_letters() {
        true => [role.upper_char(), role.char()][side].into(),
        false => FIGURINES[side][role as usize - 1].into(),
    }
}

fn draw_coordinates(canvas: &mut Canvas) {
    let (grid, dim) = (canvas.grid, Style::new().dim());
    for line in 0..8 {
        let (x, y) = grid.at((line, line));
        let (file, rank) = (char::from(b'a' + line).to_string(), (8 - line).to_string());
        canvas.put((x + (grid.step - 1) / 2, grid.origin.1 + 4 * grid.half_rows), &file, dim);
        canvas.put((0, y + (grid.half_rows - 1) / 4), &rank, dim);
    }
}

fn draw_plain(board: &Board<Chess>, canvas: &mut Canvas) {
    let (grid, position) = (canvas.grid, board.position);
    grid.spots().for_each(|spot| canvas.put(grid.at(spot), ".", Style::new().dim()));
    for (square, piece) in position.placed() {
        canvas.put(grid.at(spot(square)), &symbol(piece, board.look), Style::new());
    }
    let arrows = board.arrows();
    let heads = arrows.iter().filter(|it| it.from != it.to).map(|it| (it.to, brackets::AIMED_AT));
    let ends = arrows.iter().map(|arrow| (arrow.from, brackets::MARKED)).chain(heads);
    let checked = position.checked_king().map(|king| (spot(king), brackets::CHECKED));
    let moved = position.last_move_squares().map(|(_, to)| (spot(to), brackets::MOVED));
    for (at, brackets) in ends.chain(checked).chain(moved) {
        canvas.bracket(grid.at(at), brackets, Style::new());
    }
}
