//! Draws the games beside the position in which the selected one left the repertoire.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::{Departures, Game, node_of};
use crate::board::{Board, Ink};
use crate::game::Side;
use crate::record::Record;
use crate::study::Departure;
use crate::text::{self, grouped};
use crate::ui::canvas::dotted;
use crate::ui::prelude::*;
use crate::ui::screens::Browsable;
use crate::ui::viewport::share;

const HINTS: Hints =
    hints![Up Down "select", Open "open the game there", Flip "flip", Cancel "back"];

/// With fewer columns for each player, only the one who left it is named.
const LEAST_NAME: usize = 12;

impl<G: Browsable> Departures<G> {
    /// The board, the rule, the rows and what is said of the selected one.
    pub(super) fn areas(&self, view: Viewport) -> [Rect; 4] {
        let start = self.selected().map(|it| it.1.start.clone()).unwrap_or_default();
        let board = Board { size: view.choices.size, ..Board::new(&start, view.look) };
        let (board, panel) = share(&board, frame(view.screen)[1]);
        let foot = if panel.height >= 12 { 4 } else { 0 };
        let heights = [Length((panel.height > 1).into()), Fill(1), Length(foot)];
        let [rule, rows, foot] = Layout::vertical(heights).areas(panel);
        [board, rule, rows, foot]
    }

    fn draw_row(&self, canvas: &mut Canvas, row: Rect, Game { place, departure, played }: &Game) {
        let Some(header) = self.listing.get(*place).map(|row| row.header()) else { return };
        let who = match *departure {
            Departure::Left(_, side) if Some(side) == self.owner => {
                Span::styled(G::KIND.side_name(side), canvas.ink(Ink::Warning).bold())
            }
            Departure::Left(_, side) => G::KIND.side_name(side).into(),
            Departure::Outran(_) => "ended".dim(),
            Departure::Stayed(_) => "kept".dim(),
            Departure::Unrelated => "other".dim(),
        };
        let [side, mv, names] = Layout::horizontal([Length(6), Length(12), Fill(1)]).areas(row);
        canvas.line(side, who);
        canvas.line(mv, &**played);
        let width = usize::from(names.width).saturating_sub(3) / 2;
        let players = match *departure {
            Departure::Left(_, side) if width < LEAST_NAME => header.name(side),
            _ => Side::BOTH.map(|side| text::fit(&header.name(side), width, "…")).join(" – "),
        };
        canvas.line(names, players.dim());
    }

    fn explain(&self, (game, record): (&Game, &Record<G>), given: &str) -> String {
        let played = &game.played;
        match game.departure {
            Departure::Left(_, side) => {
                let (name, colour) = (record.header.name(side), G::KIND.side_name(side));
                let who = if name == colour { name } else { format!("{name} ({colour})") };
                format!("{who} left it with {played}. It has {given}.")
            }
            Departure::Outran(_) => format!("The repertoire ends before {played}."),
            Departure::Stayed(_) => "The game never left it.".to_owned(),
            Departure::Unrelated => "The game has none of its positions.".to_owned(),
        }
    }

    pub(super) fn draw_screen(&self, canvas: &mut Canvas, cx: &Context) {
        let (view, notation) = (cx.viewport(), cx.choices.notation::<G>());
        let [area, rule, rows, foot] = self.areas(view);
        let left = |side| {
            Some(format!(
                "{} left {}",
                G::KIND.side_name(side),
                grouped(self.totals[side as usize])
            ))
        };
        let totals = dotted([
            left(Side::First),
            left(Side::Second),
            Some(format!("neither {}", grouped(self.totals[2]))),
        ]);
        canvas.ends(frame(cx.screen)[0], self.name.as_str().bold(), totals.dim(), 6);
        let place = format!(
            "{}/{}",
            grouped(self.games.len().min(self.scroll.selected + 1)),
            grouped(self.games.len())
        );
        canvas.rule(rule, "Who left it", &place);
        for (place, row) in self.scroll.rows(rows, self.games.len()) {
            self.draw_row(canvas, row, &self.games[place]);
            if place == self.scroll.selected {
                canvas.select(row);
            }
        }
        if let Some(selected @ (game, record)) = self.selected() {
            let (tree, node) = (&record.tree, node_of(game.departure));
            let position = match game.departure {
                Departure::Left(..) | Departure::Outran(_) => {
                    record.cursor().position_before(tree, node)
                }
                _ => record.position_at(node),
            };
            let given = self.repertoire.moves_in(&position, self.owner);
            let highlights = Vec::from_iter(given.iter().flat_map(|&mv| G::suggestion(mv)));
            let board = Board::new(&position, canvas.look);
            canvas.board(
                &Board {
                    flipped: self.is_flipped,
                    size: view.choices.size,
                    highlights: &highlights,
                    ..board
                },
                area,
            );
            let names = Vec::from_iter(given.iter().map(|&mv| position.write_move(mv, notation)));
            let [rule, words] = Layout::vertical([Length(1), Fill(1)]).areas(foot);
            let date = record.header.date().map(|date| date.to_string());
            canvas.rule(rule, &dotted([date, record.header.score()]), "");
            let lines =
                text::wrap(&self.explain(selected, &names.join(" or ")), words.width.into());
            words.rows().zip(lines).for_each(|(row, line)| _ = canvas.line(row, Line::from(line)));
        }
        cx.draw_footer(canvas, Mode::Departures, HINTS);
    }
}
