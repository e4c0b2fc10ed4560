//! Draws the line that a move is typed on, and the moves on offer.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;
use ratatui::widgets::{Clear, Widget};

use super::MoveEntry;
use crate::board::{Draw, Ink};
use crate::text;
use crate::ui::canvas::{Canvas, Hints, hints};

/// The rows that the entry would like. It makes do with one.
pub const HEIGHT: u16 = 5;
pub const HINTS: Hints = hints![
    Left Right Up Down "point", Open "pick, play", Complete "complete", Back "back", Cancel "done",
    Help "help"
];
const LINE_WIDTH: u16 = 14;

/// The rule, the line being typed, and the offers.
fn areas(area: Rect) -> [Rect; 3] {
    if area.height < 3 {
        let [line, offers] = Layout::horizontal([Length(LINE_WIDTH), Fill(1)]).areas(area);
        return [Rect::ZERO, line, offers];
    }
    Layout::vertical([Length(1), Length(1), Fill(1)]).areas(area)
}

impl<G: Draw> MoveEntry<G> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let [rule, line, rest] = areas(area);
        Clear.render(area, canvas.buffer);
        let side = G::KIND.side_name(self.position.turn());
        let title = match &self.title {
            _ if self.is_choosing => "Which move?".to_owned(),
            Some(title) => title.clone(),
            None => format!("{side} to play"),
        };
        let shown = self.offers_in(rest);
        let is_cut = shown.len() < self.offers.len();
        canvas.rule(
            rule,
            &title,
            &if is_cut { self.offers.len().to_string() } else { String::new() },
        );
        canvas.input(line, "> ", &self.input);
        if let Some(complaint) =
            self.complaint.as_deref().or(self.offers.is_empty().then(|| self.dearth()))
        {
            for (row, words) in rest.rows().zip(text::wrap(complaint, rest.width.into())) {
                canvas.line(row, Span::styled(words, canvas.ink(Ink::Warning)));
            }
            return;
        }
        for (place, name, cells) in shown {
            canvas.line(cells, name.dim());
            if self.selected == Some(place) {
                canvas.select(cells);
            }
        }
    }

    fn dearth(&self) -> &'static str {
        if self.legal.is_empty() { "There is no legal move." } else { "No legal move starts so." }
    }

    pub(super) fn offer_at(&self, at: Position, area: Rect) -> Option<G::Move> {
        let [.., offers] = areas(area);
        let (place, ..) = self.offers_in(offers).into_iter().find(|offer| offer.2.contains(at))?;
        self.offers.get(place).copied()
    }

    /// The page of offers that holds the selected one: each with its place, its name and its cells.
    fn offers_in(&self, area: Rect) -> Vec<(usize, String, Rect)> {
        let (mut page, mut x, mut y) = (Vec::new(), area.x, area.y);
        for (place, &mv) in self.offers.iter().enumerate().filter(|_| !area.is_empty()) {
            let name = self.name(mv);
            let width = (text::width(&name) as u16).min(area.width);
            if x + width > area.right() {
                (x, y) = (area.x, y + 1);
            }
            if y == area.bottom() {
                if self.selected < Some(place) {
                    break;
                }
                (page, y) = (Vec::new(), area.y);
            }
            page.push((place, name, Rect::new(x, y, width, 1)));
            x += width + 2;
        }
        page
    }
}
