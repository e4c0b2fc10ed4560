//! Draws records as the rows of a table.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::List;
use super::columns::{self, Column, Survey, TICK};
use crate::board::Ink;
use crate::game::{GameKind, Outcome, Side};
use crate::library::{Listing, Row};
use crate::text;
use crate::ui::canvas::inset;
use crate::ui::prelude::*;

pub struct Table<'a> {
    pub listing: &'a Listing,
    pub survey: &'a Survey,
    /// The library's own table also shows games, stars, marks and copies.
    pub list: Option<&'a List>,
    /// The place of the first row in view.
    pub top: usize,
    pub selected: Option<usize>,
}

impl Table<'_> {
    /// The first row has the headings, and a column at each side is left free.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let places = self.top..self.top + usize::from(area.height.saturating_sub(1));
        let rows = Vec::from_iter(places.map_while(|place| self.listing.get(place)));
        let survey = self.survey.with(rows.iter().copied());
        let mut x = inset(area).x;
        let columns = survey.columns(inset(area).width.into(), &self.signs()).into_iter();
        let columns = Vec::from_iter(columns.map(|(column, width)| {
            x += width as u16 + 1;
            (column, Rect::new(x - width as u16 - 1, 0, width as u16, 1))
        }));
        let cells = |line: Rect| {
            columns
                .iter()
                .map(move |&(column, cell)| (column, Rect { y: line.y, ..cell }.intersection(line)))
        };
        let mut lines = area.rows();
        for (column, cell) in lines.next().into_iter().flat_map(cells) {
            canvas.line(cell, survey.heading(column, !canvas.look.avoids_signs()).dim());
        }
        for ((place, row), line) in (self.top..).zip(rows).zip(lines) {
            for (column, cell) in cells(line) {
                canvas.line(cell, self.cell(canvas, row, column, cell.width.into()));
            }
            if columns::is_nameless(row) {
                let names = cells(line).filter(|it| matches!(it.0, Column::Player(_)));
                let names = names.map(|it| it.1).reduce(Rect::union).unwrap_or_default();
                self.draw_title(canvas, names, row, &survey);
            }
            if row.is_deleted() {
                canvas.buffer.set_style(inset(line), Style::new().dim().crossed_out());
            }
            if self.list.is_some_and(|list| list.marks.contains(row)) {
                canvas.line(line, Span::styled("*", canvas.ink(Ink::Accent).bold()));
            }
            if Some(place) == self.selected {
                canvas.select(line);
            }
        }
    }

    fn signs(&self) -> Vec<(Column, usize)> {
        let Some(list) = self.list else { return Vec::new() };
        let star = (!list.starred.stars.is_empty()).then_some((Column::Star, 1));
        let copies = self.listing.is_folded().then_some((Column::Copies, 3));
        [Some((Column::Game, 2)), star, copies].into_iter().flatten().collect()
    }

    /// Where a title does not tell the record from others, its file and number do.
    fn draw_title(&self, canvas: &mut Canvas, area: Rect, row: Row, survey: &Survey) {
        let whereabouts =
            |columns| self.highlighted(&text::tail(&survey.whereabouts(row), columns));
        match columns::title(row) {
            Some(title) if survey.is_shared(title) && row.has_siblings() => {
                canvas.ends(area, self.highlighted(title), format!("#{}", row.ordinal()).dim(), 5)
            }
            Some(title) if survey.is_shared(title) => canvas.ends(
                area,
                self.highlighted(title),
                whereabouts(usize::from(area.width) / 2).dim(),
                5,
            ),
            Some(title) => _ = canvas.line(area, self.highlighted(title)),
            None => _ = canvas.line(area, whereabouts(area.width.into())),
        }
    }

    fn cell(&self, canvas: &Canvas, row: Row, column: Column, width: usize) -> Line<'static> {
        let words = column.text(row);
        match column {
            Column::Game if row.is_deleted() => Line::styled("x", canvas.ink(Ink::Warning)),
            Column::Game => Line::styled(abbreviation(row.game()), canvas.ink(Ink::of(row.game()))),
            Column::Star if self.list.is_some_and(|list| list.starred.contains(row)) => {
                Line::styled("★", canvas.ink(Ink::Warning))
            }
            Column::Copies => match row.copies().take(99).count() {
                0 => Line::default(),
                copies => Line::styled(format!("+{copies}"), canvas.ink(Ink::Accent)),
            },
            Column::Player(side) if is_winner(row, side) && !words.is_empty() => {
                let mut name =
                    self.highlighted(&text::fit(&words, width.saturating_sub(TICK), "…"));
                name.push_span(Span::styled(" ✓", canvas.ink(Ink::Accent)));
                name.bold()
            }
            Column::Player(_) => self.highlighted(&words),
            _ => self.highlighted(&words).dim(),
        }
    }

    /// The text with the characters that the search matched underlined.
    fn highlighted(&self, text: &str) -> Line<'static> {
        let text = text::fit(text, 200, "…");
        let marked: Vec<_> = text.chars().zip(self.listing.highlights(&text)).collect();
        let span = |run: &[(char, bool)]| {
            let style = if run[0].1 { Style::new().underlined() } else { Style::new() };
            Span::styled(String::from_iter(run.iter().map(|&(c, _)| c)), style)
        };
        marked.chunk_by(|a, b| a.1 == b.1).map(span).collect()
    }
}

fn is_winner(row: Row, side: Side) -> bool {
    row.winner() == Some(Outcome::Win(side))
}

pub fn abbreviation(game: GameKind) -> &'static str {
    match game {
        GameKind::Go => "go",
        GameKind::Xiangqi => "xq",
        GameKind::Shogi => "sh",
        GameKind::Chess => "ch",
    }
}
