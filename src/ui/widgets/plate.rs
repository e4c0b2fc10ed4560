//! The players' names beside a board.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::board::{Draw, Ink};
use crate::game::{GameKind, Side};
use crate::ui::canvas::Canvas;

/// In the order in which they sit at the board. Go has no sides, so Black comes first.
pub fn seats(game: GameKind, is_flipped: bool) -> [Side; 2] {
    let top = if is_flipped || game.places_stones() { Side::First } else { Side::Second };
    [top, !top]
}

pub fn name_plate<G: Draw>(
    canvas: &Canvas,
    position: &G,
    side: Side,
    (name, standing): (String, String),
) -> Line<'static> {
    let turn = if position.turn() == side { "▸ " } else { "  " };
    let mut plate = Line::from(Span::styled(turn, canvas.ink(Ink::Accent)));
    plate.extend(G::emblem(side, canvas.look));
    plate.extend([" ".into(), name.bold(), format!(" {standing}").dim()]);
    plate
}
