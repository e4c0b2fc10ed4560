//! A shogi player's pieces in hand, on one row at that player's edge of the board.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::{Scale, tile};
use crate::board::canvas::Canvas;
use crate::board::grid::Grid;
use crate::board::{Board, Ink, Site};
use crate::game::shogi::{Piece, Role, Shogi};
use crate::game::{Game, Side};

/// Part of the row, and the piece that it shows.
type Part = (Option<Role>, Vec<Span<'static>>);

pub fn draw(board: &Board<Shogi>, side: Side, scale: Scale, canvas: &mut Canvas) {
    let parts = row(board, side, scale, canvas.grid);
    let spans = Vec::from_iter(parts.into_iter().flat_map(|(_, spans)| spans));
    canvas.put_spans((0, canvas.grid.edge_row(side)), &spans);
}

/// The pieces of the side to move.
pub fn sites(board: &Board<Shogi>, scale: Scale, grid: Grid) -> Vec<(Site, Rect)> {
    let (side, mut x) = (board.position.turn(), 0);
    let parts = row(board, side, scale, grid).into_iter().filter_map(|part| {
        let cells = Rect::new(x, grid.edge_row(side), width(&part), 1);
        x = cells.right();
        Some((Site::Hand(part.0? as u8), cells))
    });
    parts.collect()
}

fn width((_, spans): &Part) -> u16 {
    spans.iter().map(|span| span.width() as u16).sum()
}

/// A full hand gives up its owner's name and the space between its pieces.
fn row(
    &Board { position, look, .. }: &Board<Shogi>,
    side: Side,
    scale: Scale,
    grid: Grid,
) -> Vec<Part> {
    let text = |text: String| Span::styled(text, look.pen(Ink::DarkTile));
    let sign = if look.is_plain() { "" } else { ["☗ ", "☖ "][side] };
    let name = if look.uses_letters() { ["Sente ", "Gote  "] } else { ["先手 ", "後手 "] }[side];
    let row = |name: &str, gap: &str| {
        let mut parts = vec![(None, vec![text(format!(" {sign}{name}"))])];
        for (role, count) in position.hand(side) {
            let tile = tile(Piece { side, role }, look);
            let mut spans = match scale {
                Scale::Normal | Scale::Large(_) => tile.spans(Ink::Wood, look),
                // Without a line between them, tiles in hand would join those on the board.
                _ => {
                    parts.push((None, vec![text(gap.to_owned())]));
                    vec![text(tile.name.trim().to_owned())]
                }
            };
            spans.extend((count > 1).then(|| text(count.to_string())));
            parts.push((Some(role), spans));
        }
        parts
    };
    let parts = row(name, " ");
    if parts.iter().map(width).sum::<u16>() > grid.size.width { row("", "") } else { parts }
}
