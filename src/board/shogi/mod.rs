//! The shogi board: its layout and coordinates, and the plain board.

mod hand;
mod painted;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::canvas::Canvas;
use super::grid::{At, Grid, Spot};
use super::tile::Tile;
use super::{Board, Draw, Ink, Look, Route, Site, brackets};
use crate::game::shogi::{KANJI_NUMERALS, Move, Piece, Role, Shogi, Square, WIDE_DIGITS};
use crate::game::{Content, Side, owner, role_of};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// One row a rank, in colour or plain.
    Small,
    /// The lines run along the edges of cells, and so take no room.
    Compact,
    Normal,
    /// So many rows a rank.
    Large(u16),
}

impl Draw for Shogi {
    type Scale = Scale;

    const SCALES: &'static [Scale] = &[
        Scale::Large(5),
        Scale::Large(4),
        Scale::Large(3),
        Scale::Normal,
        Scale::Compact,
        Scale::Small,
    ];
    const PLAIN: &'static [Scale] = &[Scale::Small];

    fn emblem(side: Side, look: &Look) -> Vec<Span<'static>> {
        let text = match look.is_plain() {
            true if look.uses_letters() => [" K ", " k "][side],
            true => [" 玉", "v玉"][side],
            false => [" ☗ ", " ☖ "][side],
        };
        vec![Span::styled(text, look.pen_on(Ink::DarkTile, Ink::Wood))]
    }

    fn token(piece: Content, look: &Look) -> Vec<Span<'static>> {
        let (side, role) = (owner(piece), Role::ALL[role_of(piece).unwrap_or(0)]);
        let tile = tile(Piece { side, role }, look);
        let is_reversed = side == Side::Second && !look.uses_letters();
        let plain = if is_reversed { Style::new().reversed() } else { Style::new() };
        vec![Span::styled(
            tile.name.clone(),
            if look.is_plain() { plain } else { tile.style(look) },
        )]
    }

    fn shows_check(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.in_check(side))
    }

    fn grid(_: &Board<Self>, scale: Scale, coordinates: bool) -> Grid {
        let grid = match scale {
            Scale::Small => Grid::new((9, 9), (3, 1)).pad_sides(1, 0),
            Scale::Compact => Grid::new((9, 9), (4, 2)).pad_sides(1, 1),
            Scale::Normal => Grid::new((9, 9), (5, 2)).pad_sides(1, 0).pad_ends(1, 0),
            Scale::Large(rise) => {
                Grid::new((9, 9), (2 * rise + 1, rise)).pad_sides(1, 0).pad_ends(1, 0)
            }
        };
        let with_hands = grid.pad_ends(1, 1);
        if coordinates { with_hands.pad_sides(0, 3).pad_ends(1, 0) } else { with_hands }
    }

    fn focus(board: &Board<Self>) -> Option<Spot> {
        board.position.last_move().map(|mv| spot(mv.destination()))
    }

    fn draw(board: &Board<Self>, scale: Scale, canvas: &mut Canvas) {
        canvas.paint_ground(Ink::Wood);
        if canvas.grid.coordinates {
            draw_coordinates(scale, canvas);
        }
        for side in Side::BOTH {
            hand::draw(board, side, scale, canvas);
        }
        match scale {
            _ if board.look.is_plain() => draw_plain(board.position, canvas),
            Scale::Small => painted::draw_small(board.position, canvas),
            Scale::Compact => painted::draw_compact(board.position, canvas),
            Scale::Normal | Scale::Large(_) => painted::draw_lined(board.position, scale, canvas),
        }
        let grounds = [Ink::Wood, Ink::MovedLight, Ink::MovedDark, Ink::MovedTile];
        let is_ruled = matches!(scale, Scale::Normal | Scale::Large(_));
        board.draw_arrows(scale, &grounds, is_ruled, canvas);
        board.draw_highlights(scale, &grounds, is_ruled, canvas);
        let grid = canvas.grid;
        board.draw_forks(canvas, |at| {
            let ((x, y), end) = (grid.at(at), (grid.step - 2).max(3));
            match (scale, board.position.placed().any(|(square, _)| spot(square) == at)) {
                (_, false) => [0, 1].map(|next| (x + (grid.step - 2) / 2 + next, y)).into(),
                (Scale::Small, true) => vec![(x - 1, y)],
                (_, true) => vec![(x + end, y), (x + end, y + 1), (x, y), (x, y + 1)],
            }
        });
    }

    fn sites(board: &Board<Self>, scale: Scale, grid: Grid) -> Vec<(Site, Rect)> {
        let cells = |(x, y)| match scale {
            Scale::Small => grid.slot((x, y), board.look.is_plain()),
            Scale::Compact => Rect::new(x, y, 4, 2),
            Scale::Normal | Scale::Large(_) => {
                Rect::new(x, y, grid.step - 1, grid.half_rows / 2 - 1)
            }
        };
        let squares = grid.spots().map(|spot| (Site::Board(spot), cells(grid.at(spot))));
        squares.chain(hand::sites(board, scale, grid)).collect()
    }

    fn routes(mv: Move) -> Vec<Route> {
        let from = match mv {
            Move::Board { from, .. } => Site::Board(spot(from)),
            Move::Drop { piece, .. } => Site::Hand(piece.role as u8),
        };
        vec![Route::new(from, spot(mv.destination()))]
    }

    fn promotion(mv: Move) -> u8 {
        matches!(mv, Move::Board { promote: true, .. }).into()
    }
}

pub(super) fn spot(square: Square) -> Spot {
    (9 - square.file(), square.rank() - 1)
}

/// The name is two cells wide. On a plain board, Gote's letters are in lower case.
pub(super) fn tile(Piece { side, role }: Piece, look: &Look) -> Tile {
    let mut name = match look.uses_letters() {
        true => format!("{:>2}", role.letters()),
        false => role.kanji().into(),
    };
    if look.is_plain() && side == Side::Second {
        name.make_ascii_lowercase();
    }
    Tile { name, dark: side == Side::First, red: role.is_promoted() }
}

pub(super) fn is_checked(position: &Shogi, piece: Piece) -> bool {
    piece.role == Role::King && position.in_check(piece.side)
}

pub(super) fn has_moved(position: &Shogi, square: Square) -> bool {
    position.last_move().is_some_and(|mv| mv.destination() == square)
}

/// The names, two cells wide, of the file and the rank that are so far from the top left.
pub(super) fn labels(line: u8, look: &Look) -> (String, String) {
    let index = usize::from(line);
    match look.uses_letters() {
        true => (format!(" {}", 9 - line), format!(" {}", char::from(b'a' + line))),
        false => (WIDE_DIGITS[8 - index].into(), KANJI_NUMERALS[index].into()),
    }
}

fn draw_coordinates(scale: Scale, canvas: &mut Canvas) {
    let grid = canvas.grid;
    let indent = match scale {
        Scale::Small => 0,
        Scale::Compact | Scale::Normal => 1,
        Scale::Large(rise) => rise - 1,
    };
    for line in 0..9 {
        let (file, rank) = labels(line, canvas.look);
        let (x, y) = grid.at((line, line));
        canvas.write((x + indent, 1), &file, Ink::Label);
        canvas.write((grid.size.width - 3, y), &rank, Ink::Label);
    }
}

fn draw_plain(position: &Shogi, canvas: &mut Canvas) {
    let (grid, look) = (canvas.grid, canvas.look);
    let empty = if look.uses_letters() { " ." } else { "・" };
    grid.spots().for_each(|spot| canvas.put(grid.at(spot), empty, Style::new().dim()));
    for (square, piece) in position.placed() {
        let draw = if look.uses_letters() { draw_letters } else { draw_character };
        let state = (has_moved(position, square), is_checked(position, piece));
        draw(grid.at(spot(square)), piece, state, canvas);
    }
}

fn draw_letters((x, y): At, piece: Piece, (moved, checked): (bool, bool), canvas: &mut Canvas) {
    let name = tile(piece, canvas.look).name;
    canvas.put((x, y), &name, Style::new());
    if moved || checked {
        let [open, close] = if moved { brackets::MOVED } else { brackets::CHECKED };
        canvas.put((x - u16::from(piece.role.is_promoted()), y), open, Style::new().bold());
        canvas.put((x + 2, y), close, Style::new().bold());
    }
}

/// The gap before a character tells its side, so there is no room for brackets.
fn draw_character((x, y): At, piece: Piece, (moved, checked): (bool, bool), canvas: &mut Canvas) {
    let leads = match (moved, checked) {
        (true, _) => ["*", "V"],
        (_, true) => ["!", "v"],
        _ => [" ", "v"],
    };
    let style = [Style::new(), Style::new().reversed()][piece.side];
    let style = if moved || checked { style.bold().underlined() } else { style };
    canvas.put((x - 1, y), leads[piece.side], Style::new());
    canvas.put((x, y), &tile(piece, canvas.look).name, style);
}
