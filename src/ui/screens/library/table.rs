//! Draws the rows of the library.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::List;
use crate::board::Ink;
use crate::game::{GameKind, Outcome, Side};
use crate::library::Row;
use crate::record::Field;
use crate::text;
use crate::ui::canvas::inset;
use crate::ui::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Game,
    Star,
    Copies,
    Player(Side),
    Rating(Side),
    Result,
    Event,
    Opening,
    File,
    Year,
    Date,
}

impl Column {
    /// The columns that fit in a table this wide.
    fn for_width(width: u16, has_stars: bool, is_folded: bool) -> Vec<Self> {
        let from_width = [
            (Self::Game, 0),
            (Self::Star, if has_stars { 0 } else { u16::MAX }),
            (Self::Player(Side::First), 0),
            (Self::Rating(Side::First), 78),
            (Self::Player(Side::Second), 0),
            (Self::Rating(Side::Second), 78),
            (Self::Result, 60),
            (Self::Event, 68),
            (Self::Opening, 100),
            (if width >= 120 { Self::Date } else { Self::Year }, 0),
            (Self::Copies, if is_folded { 0 } else { u16::MAX }),
            (Self::File, 115),
        ];
        from_width
            .into_iter()
            .filter(|&(_, needed)| width >= needed)
            .map(|(column, _)| column)
            .collect()
    }

    fn heading_and_width(self) -> (&'static str, Constraint) {
        match self {
            Self::Game => ("", Constraint::Length(2)),
            Self::Copies => ("", Constraint::Length(3)),
            Self::Star => ("", Constraint::Length(1)),
            Self::Player(side) => (["First", "Second"][side], Constraint::Fill(4)),
            Self::Result => ("Result", Constraint::Length(7)),
            Self::Event => ("Event", Constraint::Fill(5)),
            Self::Rating(_) => ("", Constraint::Length(4)),
            Self::Opening => ("Opening", Constraint::Fill(3)),
            Self::File => ("File", Constraint::Fill(4)),
            Self::Year => ("Year", Constraint::Length(4)),
            Self::Date => ("Date", Constraint::Length(10)),
        }
    }
}

impl List {
    pub(super) fn draw_table(&self, canvas: &mut Canvas, area: Rect) {
        let columns =
            Column::for_width(area.width, !self.starred.stars.is_empty(), self.listing.is_folded());
        let layout = Layout::horizontal(columns.iter().map(|column| column.heading_and_width().1))
            .spacing(1);
        let cells = layout.split(inset(area));
        let cells_of = |line: Rect| {
            columns
                .iter()
                .zip(&*cells)
                .map(move |(&column, &cell)| (column, Rect { y: line.y, height: 1, ..cell }))
        };
        let second = columns.iter().position(|&column| column == Column::Player(Side::Second));
        let names_end = second.map_or(0, |second| cells[second].right());
        let mut lines = area.rows();
        for (column, cell) in lines.next().into_iter().flat_map(cells_of) {
            canvas.line(cell, column.heading_and_width().0.dim());
        }
        for (place, line) in (self.first_visible(area.height.saturating_sub(1).into())..).zip(lines)
        {
            let Some(row) = self.listing.get(place) else { break };
            let is_nameless = Side::BOTH.iter().all(|&side| row.get(Field::Player(side)).is_none());
            for (column, cell) in cells_of(line) {
                match column {
                    // A problem or a study has a title where a game has its players.
                    Column::Player(Side::First) if is_nameless => {
                        let title = row
                            .get(Field::Title)
                            .or(row.get(Field::Event))
                            .map_or_else(|| row.source().file_name(), Into::into);
                        canvas.line(
                            Rect { width: names_end.saturating_sub(cell.x), ..cell },
                            self.highlighted(&title),
                        )
                    }
                    _ => canvas.line(cell, self.cell(canvas, row, column)),
                };
            }
            if self.marks.contains(row) {
                canvas.line(line, Span::styled("*", canvas.ink(Ink::Accent).bold()));
            }
            if place == self.selected {
                canvas.select(line);
            }
        }
    }

    fn cell(&self, canvas: &Canvas, row: Row, column: Column) -> Line<'static> {
        let field = |field| self.highlighted(row.get(field).unwrap_or_default());
        match column {
            Column::Game => Line::styled(abbreviation(row.game()), canvas.ink(Ink::of(row.game()))),
            Column::Star if self.starred.contains(row) => {
                Line::styled("★", canvas.ink(Ink::Warning))
            }
            Column::Star => Line::default(),
            Column::Copies => match row.copies().take(99).count() {
                0 => Line::default(),
                copies => Line::styled(format!("+{copies}"), canvas.ink(Ink::Accent)),
            },
            Column::Player(side) if row.winner() == Some(Outcome::Win(side)) => {
                field(Field::Player(side)).bold()
            }
            Column::Player(side) => field(Field::Player(side)),
            Column::Result => row.header().score().unwrap_or_default().to_owned().dim().into(),
            Column::Event => {
                field(if row.get(Field::Event).is_some() { Field::Event } else { Field::Title })
                    .dim()
            }
            Column::Rating(side) => row
                .rating(side)
                .map_or_else(|| field(Field::Rank(side)), |rating| rating.to_string().into())
                .dim(),
            Column::Opening => {
                let parts = [Field::OpeningCode, Field::Opening]
                    .into_iter()
                    .filter_map(|field| row.get(field));
                self.highlighted(&Vec::from_iter(parts).join(" ")).dim()
            }
            Column::File => self.highlighted(&row.source().file_name()).dim(),
            Column::Year => self
                .highlighted(&row.date().map(|date| date.year.to_string()).unwrap_or_default())
                .dim(),
            Column::Date => {
                self.highlighted(&row.date().map(|date| date.to_string()).unwrap_or_default()).dim()
            }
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

pub fn abbreviation(game: GameKind) -> &'static str {
    match game {
        GameKind::Go => "go",
        GameKind::Xiangqi => "xq",
        GameKind::Shogi => "sh",
        GameKind::Chess => "ch",
    }
}
