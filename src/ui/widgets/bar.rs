//! A bar that shows the shares of wins, draws and losses.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::board::Ink;
use crate::game::{GameKind, Side};
use crate::library::Tally;
use crate::ui::canvas::Canvas;

/// A part's ground and its text.
type Paint = (Ink, Ink);
const DRAWS: Paint = (Ink::WoodShade, Ink::Black);
const WINS_AND_LOSSES: [Paint; 3] =
    [(Ink::GreenMark, Ink::Black), DRAWS, (Ink::RedMark, Ink::Black)];
const PLAIN_PARTS: [char; 3] = ['#', '=', '.'];

/// In the colours of the game's sides, with percentages where they fit.
pub fn draw_by_side(canvas: &mut Canvas, area: Rect, tally: Tally, game: GameKind) {
    let [first, second] = Side::BOTH.map(|side| match game.colour(side) {
        "white" => (Ink::LightTile, Ink::Black),
        "red" => (Ink::RedOnLight, Ink::White),
        _ => (Ink::DarkTile, Ink::White),
    });
    draw(canvas, area, tally, [first, DRAWS, second], |games| Some(tally.percent(games)));
}

/// A player's wins, draws and losses, with their numbers where they fit.
pub fn draw_for_player(canvas: &mut Canvas, area: Rect, tally: Tally) {
    draw(canvas, area, tally, WINS_AND_LOSSES, |games| Some(games.to_string()));
}

/// The same as a thin line, for a row that gives the numbers itself.
pub fn draw_thin(canvas: &mut Canvas, area: Rect, tally: Tally) {
    draw(canvas, area, tally, WINS_AND_LOSSES, |_| None);
}

fn draw(
    canvas: &mut Canvas,
    area: Rect,
    tally: Tally,
    paints: [Paint; 3],
    label: impl Fn(usize) -> Option<String>,
) {
    let counts = [tally.wins[0], tally.draws, tally.wins[1]];
    let widths = widths(counts, area.width.into());
    let look = canvas.look;
    let part = |part: usize| {
        let (width, (ground, ink)) = (widths[part], paints[part]);
        match label(counts[part]) {
            _ if look.is_plain() => Span::from(PLAIN_PARTS[part].to_string().repeat(width)),
            None => Span::styled("━".repeat(width), look.theme[ground]),
            Some(label) => {
                let label = if label.len() <= width { &label } else { "" };
                let style = Style::new().fg(look.theme[ink]).bg(look.theme[ground]);
                Span::styled(format!("{label:^width$}"), style)
            }
        }
    };
    canvas.line(area, Vec::from([0, 1, 2].map(part)));
}

/// The parts' widths, which fill the bar unless no game is finished.
fn widths(counts: [usize; 3], width: usize) -> [usize; 3] {
    let all = counts.iter().sum::<usize>().max(1);
    let end = |parts: usize| (counts[..parts].iter().sum::<usize>() * width + all / 2) / all;
    [end(1), end(2) - end(1), end(3) - end(2)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_neither_gains_nor_loses_a_cell() {
        assert_eq!(widths([1, 1, 1], 10), [3, 4, 3]);
        assert_eq!(widths([7, 0, 0], 10), [10, 0, 0]);
        assert_eq!(widths([0, 0, 0], 10), [0, 0, 0]);
    }
}
