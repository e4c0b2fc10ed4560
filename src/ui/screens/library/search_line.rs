//! Draws the top row of the library: the search, and what is listed.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::List;
use super::bulk::BulkWrite;
use crate::board::Ink;
use crate::library::{Lines, Sort};
use crate::text::{self, count, grouped};
use crate::ui::canvas::{dotted, width_of};
use crate::ui::prelude::*;

/// The search keeps this many columns, however much there is to say.
const NARROWEST_SEARCH: usize = 12;

/// How much of the status is told.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    /// What is under way, and the number of rows.
    Least,
    /// And what narrows or marks them.
    Filters,
    /// And their order, and the size of the collection.
    Order,
    All,
}

impl List {
    pub(super) fn draw_search(&self, canvas: &mut Canvas, area: Rect, is_typing: bool) {
        let mut status = Line::default();
        if let Some(name) = self.focus_names(&self.listing.request).last() {
            let name = format!(" {} ", text::fit(name, usize::from(area.width) * 2 / 5, "…"));
            status.extend([Span::styled(name, canvas.ink(Ink::Accent).reversed()), "  ".into()]);
        }
        let typed = text::width(self.input.value()) + 3;
        let room = usize::from(area.width).saturating_sub(typed.max(NARROWEST_SEARCH));
        let fitting = [Detail::All, Detail::Order, Detail::Filters]
            .map(|detail| self.status(detail))
            .into_iter()
            .find(|it| width_of(&status) + text::width(it) <= room);
        status.push_span(fitting.unwrap_or_else(|| self.status(Detail::Least)).dim());
        let widths = [Constraint::Fill(1), Constraint::Length(width_of(&status).min(room) as u16)];
        let [line, right] = Layout::horizontal(widths).spacing(1).areas(area);
        canvas.line(right, status);
        let prompt = Span::styled("/ ", canvas.ink(Ink::Accent));
        match self.input.value() {
            "" => _ = canvas.line(line, vec![prompt, "player, event, year…".dim()]),
            typed if !is_typing => _ = canvas.line(line, vec![prompt, typed.into()]),
            _ => {}
        }
        if is_typing {
            canvas.input(line, "/ ", &self.input);
        }
    }

    fn status(&self, detail: Detail) -> String {
        let (listing, problems) = (&self.listing, self.problems().len());
        let Sort { key, descending } = self.sort;
        let records = match listing.index.len() {
            all if all == listing.len() || detail < Detail::Order => count(listing.len(), "record"),
            all => format!("{} of {}", grouped(listing.len()), grouped(all)),
        };
        let is_fuzzy = !listing.fuzzy_words.is_empty() && listing.len() > 0;
        let order = format!("{key} {}", if descending { "↓" } else { "↑" });
        let parts = [
            (
                Detail::Least,
                self.bulk_write.as_ref().map(BulkWrite::describe).or(self.describe_scan()),
            ),
            (Detail::Order, self.holdings.name().map(str::to_owned)),
            (
                Detail::Filters,
                (self.marks.len() > 0).then(|| format!("{} marked", grouped(self.marks.len()))),
            ),
            (Detail::Filters, is_fuzzy.then(|| "fuzzy".to_owned())),
            (Detail::Filters, listing.is_folded().then(|| "folded".to_owned())),
            (Detail::Filters, (self.lines == Lines::All).then(|| "variations".to_owned())),
            (Detail::Filters, self.game.map(|game| game.id().to_owned())),
            (Detail::Order, (self.sort != Sort::default()).then_some(order)),
            (
                if self.bulk_write.is_some() { Detail::Filters } else { Detail::Least },
                Some(records),
            ),
            (Detail::All, (problems > 0).then(|| format!("{} unreadable", grouped(problems)))),
        ];
        dotted(parts.map(|(needed, part)| part.filter(|_| detail >= needed)))
    }
}
