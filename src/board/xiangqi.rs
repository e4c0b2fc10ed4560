//! The xiangqi board.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::canvas::Canvas;
use super::grid::{At, Grid, Spot};
use super::tile::{Tile, flank};
use super::{Board, Draw, Ink, Look, Route, Site, brackets, counted};
use crate::game::shogi::{KANJI_NUMERALS, WIDE_DIGITS};
use crate::game::xiangqi::{Move, Piece, Role, Square, Xiangqi};
use crate::game::{Arrange, Content, Game, Side, owner, role_of};
use crate::text::width;

pub(super) const LINES: (u8, u8) = (Square::FILES, Square::RANKS);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// One row a rank and no lines, in colour or plain.
    Small,
    Normal,
    /// So many rows a rank.
    Large(u16),
}

impl Draw for Xiangqi {
    type Scale = Scale;

    const SCALES: &'static [Scale] =
        &[Scale::Large(5), Scale::Large(4), Scale::Large(3), Scale::Normal, Scale::Small];
    const PLAIN: &'static [Scale] = &[Scale::Small];

    fn emblem(side: Side, look: &Look) -> Vec<Span<'static>> {
        Self::pieces_of(side).take(1).flat_map(|king| Self::token(king, look)).collect()
    }

    fn token(piece: Content, look: &Look) -> Vec<Span<'static>> {
        let role =
            role_of(piece).and_then(|role| Role::from_letter(Self::LETTERS.chars().nth(role)?));
        let (side, role) = (owner(piece), role.unwrap_or(Role::King));
        let tile = tile(Piece { side, role }, look);
        let style = if look.is_plain() { plain_style(side, look) } else { tile.style(look) };
        vec![Span::styled(format!(" {} ", tile.name), style)]
    }

    /// The pieces that the side has captured.
    fn gains(&self, start: &Self, side: Side, look: &Look) -> Option<String> {
        use Role::*;
        let captured = [Chariot, Cannon, Horse, Elephant, Advisor, Pawn].map(|role| {
            let piece = Piece { side: !side, role };
            let count =
                |position: &Self| position.placed().filter(|&(_, found)| found == piece).count();
            counted(&tile(piece, look).name, count(start).saturating_sub(count(self)))
        });
        Some(captured.concat()).filter(|text| !text.is_empty())
    }

    fn shows_check(&self) -> bool {
        self.in_check()
    }

    fn grid(&Board { look, .. }: &Board<Self>, scale: Scale, coordinates: bool) -> Grid {
        let mut grid = match scale {
            Scale::Small => {
                let step = if look.is_plain() && look.uses_letters() { 2 } else { 3 };
                // The river takes a row.
                Grid::new(LINES, (step, 1)).pad_sides(1, 0).pad_ends(0, 1)
            }
            Scale::Normal => Grid::new(LINES, (4, 2)).pad_sides(2, 0),
            Scale::Large(rise) => {
                Grid::new(LINES, (2 * rise, rise)).pad_sides(rise, 0).pad_ends((rise - 1) / 2, 0)
            }
        };
        // No line leaves the last point.
        grid.size.height -= grid.half_rows / 4;
        if let Scale::Large(rise) = scale {
            grid.size.width -= rise - 2;
        }
        grid.pad_ends(coordinates.into(), coordinates.into())
    }

    fn focus(board: &Board<Self>) -> Option<Spot> {
        board.position.last_move().map(|mv| spot(mv.to))
    }

    fn draw(board: &Board<Self>, scale: Scale, canvas: &mut Canvas) {
        canvas.paint_ground(Ink::Wood);
        if canvas.grid.coordinates {
            draw_coordinates(canvas);
        }
        match scale {
            _ if board.look.is_plain() => draw_plain(board.position, canvas),
            Scale::Small => draw_small(board.position, canvas),
            Scale::Normal | Scale::Large(_) => draw_lined(board.position, scale, canvas),
        }
        let grounds = [Ink::Wood, Ink::MovedTile];
        board.draw_arrows(scale, &grounds, scale == Scale::Normal, canvas);
        board.draw_highlights(scale, &grounds, scale == Scale::Normal, canvas);
        let grid = canvas.grid;
        board.draw_forks(canvas, |at| {
            let square = Square::all().find(|&square| spot(square) == at);
            let piece = square.and_then(|square| board.position.piece_at(square));
            let (x, y) = square
                .filter(|_| scale == Scale::Small)
                .map_or(grid.at(at), |it| small_at(grid, it));
            let name = piece.map(|piece| width(&tile(piece, board.look).name) as u16);
            match (scale, name) {
                (Scale::Small, None) => vec![(x, y), (x + 1, y)],
                (Scale::Small, Some(name)) => vec![(x + name, y)],
                (_, None) => vec![(x, y), (x + 1, y), (x - 1, y)],
                (_, Some(name)) => {
                    let row = if grid.seen(at).1 == 0 { y + 1 } else { y - 1 };
                    vec![(x + name, y), (x + name, row), (x + name - 1, row), (x - 1, row)]
                }
            }
        });
    }

    fn sites(board: &Board<Self>, scale: Scale, grid: Grid) -> Vec<(Site, Rect)> {
        let width = if board.look.uses_letters() { 3 } else { 4 };
        let cells = |square| match (scale, grid.at(spot(square))) {
            (Scale::Small, _) => grid.slot(small_at(grid, square), board.look.is_plain()),
            (Scale::Normal, (x, y)) => Rect::new(x - 1, y, width, 1),
            (Scale::Large(rise), (x, y)) => {
                let rim = (rise - 1) / 2;
                Rect::new(x + 1 - rise, y - rim, width + 2 * (rise - 2), 2 * rim + 1)
            }
        };
        Square::all().map(|square| (Site::Board(spot(square)), cells(square))).collect()
    }

    fn routes(mv: Move) -> Vec<Route> {
        vec![Route::new(Site::Board(spot(mv.from)), spot(mv.to))]
    }
}

pub(super) fn spot(square: Square) -> Spot {
    (square.x(), square.rank_for(Side::Second))
}

/// Every role has a different character for each side.
pub(super) fn tile(piece: Piece, look: &Look) -> Tile {
    const NAMES: [[char; 7]; 2] =
        [['帥', '仕', '相', '傌', '俥', '炮', '兵'], ['將', '士', '象', '馬', '車', '砲', '卒']];
    let name = match look.uses_letters() {
        true if look.is_plain() => piece.fen_letter(),
        true => piece.role.letter(),
        false => NAMES[piece.side][piece.role as usize],
    };
    Tile { name: name.into(), dark: piece.side == Side::Second, red: piece.side == Side::First }
}

fn plain_style(side: Side, look: &Look) -> Style {
    let reversed = side == Side::Second && !look.uses_letters();
    if reversed { Style::new().reversed() } else { Style::new() }
}

fn checked_king(position: &Xiangqi) -> Option<Square> {
    position.king(position.turn()).filter(|_| position.in_check())
}

/// The ink that picks out the piece on `square`.
pub(super) fn highlight(position: &Xiangqi, square: Square) -> Option<Ink> {
    if checked_king(position) == Some(square) {
        return Some(Ink::Check);
    }
    position.last_move().filter(|mv| mv.to == square).map(|_| Ink::MovedTile)
}

/// Each side numbers the files from its own right, and Red does so in characters.
pub(super) fn file_label(square: Square, side: Side, look: &Look) -> String {
    let file = square.file_for(side);
    match look.uses_letters() {
        true => file.to_string(),
        false => [KANJI_NUMERALS, WIDE_DIGITS][side][usize::from(file - 1)].to_string(),
    }
}

fn draw_coordinates(canvas: &mut Canvas) {
    let grid = canvas.grid;
    for side in Side::BOTH {
        for square in Square::all().take(Square::FILES.into()) {
            let label = file_label(square, side, canvas.look);
            canvas.write((grid.at(spot(square)).0, grid.edge_row(side)), &label, Ink::Label);
        }
    }
}

/// Where a point falls when the river takes a row of its own.
fn small_at(grid: Grid, square: Square) -> At {
    let (x, y) = grid.at(spot(square));
    (x, y + grid.seen(spot(square)).1 / 5)
}

fn draw_plain(position: &Xiangqi, canvas: &mut Canvas) {
    let (grid, look) = (canvas.grid, canvas.look);
    let (point, dim) = (if look.uses_letters() { "." } else { "＋" }, Style::new().dim());
    Square::all().for_each(|square| canvas.put(small_at(grid, square), point, dim));
    canvas.put((1, grid.origin.1 + 5), &"~".repeat(usize::from(grid.size.width - 2)), dim);
    for (square, piece) in position.placed() {
        canvas.put(small_at(grid, square), &tile(piece, look).name, plain_style(piece.side, look));
    }
    let moved = position.last_move().map(|mv| (mv.to, brackets::MOVED));
    let checked = checked_king(position).map(|king| (king, brackets::CHECKED));
    for (square, brackets) in checked.into_iter().chain(moved) {
        canvas.bracket(small_at(grid, square), brackets, Style::new());
    }
}

fn draw_small(position: &Xiangqi, canvas: &mut Canvas) {
    let (grid, look) = (canvas.grid, canvas.look);
    let point = if look.uses_letters() { "+" } else { "＋" };
    for square in Square::all() {
        let in_palace = Side::BOTH.iter().any(|&side| square.in_palace(side));
        canvas.write(small_at(grid, square), point, if in_palace { Ink::Label } else { Ink::Line });
    }
    draw_river_names(grid.origin.1 + 5, canvas);
    if let Some(mv) = position.last_move() {
        canvas.write(small_at(grid, mv.from), "○", Ink::Mark);
    }
    for (square, piece) in position.placed() {
        let mut tile = tile(piece, look);
        tile.name += &" ".repeat(2 - width(&tile.name));
        tile.draw_small(small_at(grid, square), highlight(position, square), canvas);
    }
}

fn draw_lined(position: &Xiangqi, scale: Scale, canvas: &mut Canvas) {
    let (grid, look) = (canvas.grid, canvas.look);
    draw_lines(canvas);
    if let Some(mv) = position.last_move() {
        canvas.put(grid.at(spot(mv.from)), "○", look.pen(Ink::Mark).bold());
    }
    for (square, piece) in position.placed() {
        let ((x, y), tile) = (grid.at(spot(square)), tile(piece, look));
        let highlight = highlight(position, square);
        match scale {
            Scale::Large(rise) => draw_disc((x, y), rise - 2, &tile, highlight, canvas),
            _ => canvas.put_spans((x - 1, y), &tile.spans(highlight.unwrap_or(Ink::Wood), look)),
        }
    }
}

/// `rim` is the cells at each side of the name.
fn draw_disc((x, y): At, rim: u16, tile: &Tile, highlight: Option<Ink>, canvas: &mut Canvas) {
    let width = width(&tile.name) as u16 + 2 * rim;
    canvas.disc((x - rim, y), width, tile.face());
    canvas.put((x, y), &tile.name, tile.style(canvas.look));
    flank((x - rim, y), width, highlight, canvas);
}

/// The two halves, the banks that join them, and the palaces.
fn draw_lines(canvas: &mut Canvas) {
    let Grid { origin: (left, top), step, half_rows, .. } = canvas.grid;
    let rise = half_rows / 2;
    for half in [top, top + 5 * rise] {
        canvas.rule((left, half), (9, 5), Ink::Line);
    }
    for (x, joint) in [(left, "├"), (left + 8 * step, "┤")] {
        for down in 0..=rise {
            let glyph = if down % rise == 0 { joint } else { "│" };
            canvas.write((x, top + 4 * rise + down), glyph, Ink::Line);
        }
    }
    for palace in [top, top + 7 * rise] {
        for down in (0..2 * rise).filter(|down| down % rise != 0) {
            canvas.write((left + 3 * step + 2 * down, palace + down), "╲", Ink::Line);
            canvas.write((left + 5 * step - 2 * down, palace + down), "╱", Ink::Line);
        }
    }
    draw_river_names(top + 4 * rise + rise / 2, canvas);
}

/// The characters stand between the files, clear of the pieces on the banks.
fn draw_river_names(y: u16, canvas: &mut Canvas) {
    let Grid { origin: (left, _), step, .. } = canvas.grid;
    for (file, name) in [(1, "楚"), (2, "河"), (5, "漢"), (6, "界")] {
        let name = if canvas.look.uses_letters() { "~" } else { name };
        canvas.write((left + file * step + step / 2, y), name, Ink::Label);
    }
}
