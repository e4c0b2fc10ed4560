//! A player's figures, in sections, and the sections in columns.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::Stylize;

use crate::game::{GameKind, Side};
use crate::library::{Aspect, Facet, ProfileLine, Ranking};
use crate::text::{self, grouped};
use crate::ui::action::Action::{Down, Up};
use crate::ui::canvas::inset;
use crate::ui::prelude::*;
use crate::ui::widgets::bar;
use crate::ui::widgets::scroll::ScrollState;

/// A row's figures. The first two are always shown, and the others if the labels leave room.
const FIGURES: [(&str, Ranking); 4] = [
    ("Games", Ranking::Games),
    ("Score", Ranking::Score),
    ("Rate", Ranking::WinRate),
    ("Perf", Ranking::Performance),
];
const LEAST_FIGURES: usize = 2;
/// A label keeps this many cells before a figure or the bar gets any.
const AMPLE_LABEL: usize = 36;
const LEAST_BAR: u16 = 6;
const COLUMN_WIDTH: u16 = 40;
/// The rows that a section keeps above another.
const LEAST_ROWS: usize = 6;

/// The sections in each of two, three or four columns.
const ARRANGEMENTS: [&[&[Section]]; 3] = {
    use Section::*;
    [
        &[&[Results, Openings(Side::First), Openings(Side::Second)], &[Opponents, Years]],
        &[&[Results, Years], &[Openings(Side::First), Openings(Side::Second)], &[Opponents]],
        &[&[Results, Years], &[Openings(Side::First)], &[Openings(Side::Second)], &[Opponents]],
    ]
};

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Results,
    Openings(Side),
    Opponents,
    Years,
}

impl Section {
    fn of(aspect: &Aspect) -> Self {
        match *aspect {
            Aspect::All | Aspect::Colour(_) => Self::Results,
            Aspect::Opening(side, _) => Self::Openings(side),
            Aspect::Opponent(_) => Self::Opponents,
            Aspect::Year(_) => Self::Years,
        }
    }

    fn heading(self, game: GameKind) -> String {
        match self {
            Self::Results => "Results".to_owned(),
            Self::Openings(side) => format!("Openings as {}", game.side_name(side)),
            Self::Opponents => "Opponents".to_owned(),
            Self::Years => "Years".to_owned(),
        }
    }
}

#[derive(Default)]
pub struct Column {
    pub items: Vec<Item>,
    pub scroll: ScrollState,
}

pub enum Item {
    Heading(String),
    /// Stands for so many more lines of the section.
    Fold(Section, usize),
    Line(ProfileLine),
}

impl Column {
    pub fn line(&self, place: usize) -> Option<&ProfileLine> {
        match self.items.get(place)? {
            Item::Line(line) => Some(line),
            _ => None,
        }
    }

    pub fn is_heading(&self, place: usize) -> bool {
        matches!(self.items.get(place), Some(Item::Heading(_)))
    }

    /// The section whose fold is selected.
    pub fn folded_section(&self) -> Option<Section> {
        match self.items.get(self.scroll.selected)? {
            Item::Fold(section, _) => Some(*section),
            _ => None,
        }
    }

    /// Says whether the column has a line for these games.
    pub fn select(&mut self, facet: &Facet) -> bool {
        let place =
            (0..self.items.len()).find(|&it| self.line(it).is_some_and(|it| it.facet == *facet));
        place.map(|place| self.scroll.selected = place).is_some()
    }

    /// A heading is passed over.
    pub fn step(&mut self, action: Action, area: Rect) {
        self.scroll.step(action, area, self.items.len());
        if self.is_heading(self.scroll.selected) {
            let goes_up = action == Up && self.scroll.selected > 0;
            self.scroll.step(if goes_up { Up } else { Down }, area, self.items.len());
        }
    }

    /// The figures that fit in a row with their widths, and the width of the bar.
    fn figures(&self, width: u16) -> (Vec<(&'static str, Ranking, u16)>, u16) {
        let label = |item: &Item| match item {
            Item::Heading(title) => text::width(title) + 3,
            Item::Fold(..) => 0,
            Item::Line(line) => text::width(&line.label),
        };
        let longest = self.items.iter().map(label).max().unwrap_or(0).min(AMPLE_LABEL);
        let (mut room, mut figures) = (width.saturating_sub(longest as u16), Vec::new());
        for (title, ranking) in FIGURES {
            let tallies = (0..self.items.len()).filter_map(|it| Some(self.line(it)?.tally));
            let numbers = tallies.filter_map(|tally| Some((ranking.number(&tally)?, tally)));
            let highest = numbers.max_by(|one, other| one.0.total_cmp(&other.0));
            let Some((_, highest)) = highest else { continue };
            let width = title.len().max(ranking.figure(&highest, 0).len()) as u16 + 1;
            if figures.len() >= LEAST_FIGURES && width > room {
                return (figures, 0);
            }
            room = room.saturating_sub(width);
            figures.push((title, ranking, width));
        }
        (figures, if room > LEAST_BAR { room - 1 } else { 0 })
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, is_active: bool) {
        let (figures, bar) = self.figures(inset(area).width);
        let numbers = figures.iter().map(|it| it.2).sum::<u16>();
        for (place, row) in self.scroll.rows(area, self.items.len()) {
            let widths = [Fill(1), Length(numbers), Length(bar.min(1)), Length(bar)];
            let [label, numbers, _, bar] = Layout::horizontal(widths).areas(inset(row));
            let cells = Layout::horizontal(figures.iter().map(|it| Length(it.2))).split(numbers);
            let cells = figures.iter().zip(cells.iter().copied());
            match &self.items[place] {
                Item::Heading(title) => {
                    canvas.rule(label, title, "");
                    cells.for_each(|(figure, cell)| canvas.right(cell, figure.0.dim()));
                    canvas.rule(bar, "", "");
                }
                Item::Fold(_, lines) => {
                    _ = canvas.line(inset(row), format!("{} more…", grouped(*lines)).dim())
                }
                Item::Line(ProfileLine { label: text, tally, .. }) => {
                    canvas.line(label, text.as_str());
                    cells.for_each(|(figure, cell)| canvas.right(cell, figure.1.figure(tally, 0)));
                    bar::draw_for_player(canvas, bar, *tally);
                }
            }
            if is_active && place == self.scroll.selected {
                canvas
                    .select(Rect { width: (numbers.right() + 1).min(row.right()) - row.x, ..row });
            }
        }
    }
}

/// At least one column. A section is folded where it would push those under it out of sight.
pub fn arrange(lines: &[ProfileLine], unfolded: &[Section], room: Size) -> Vec<Column> {
    let of = |section| {
        Vec::from_iter(lines.iter().filter(|it| Section::of(&it.facet.aspect) == section))
    };
    let column = |sections: &&[Section]| {
        let sections = sections.iter().map(|&it| (it, of(it))).filter(|it| !it.1.is_empty());
        let (sections, mut column) = (Vec::from_iter(sections), Column::default());
        for (place, (section, lines)) in sections.iter().enumerate() {
            let later: usize = sections[place + 1..].iter().map(|it| it.1.len() + 1).sum();
            let left = usize::from(room.height).saturating_sub(column.items.len() + 1);
            let most = (left - (left / 2).min(later)).max(LEAST_ROWS);
            let is_folded = later > 0 && lines.len() > most && !unfolded.contains(section);
            let shown = if is_folded { most - 1 } else { lines.len() };
            column.items.push(Item::Heading(section.heading(lines[0].facet.game)));
            column.items.extend(lines[..shown].iter().map(|&line| Item::Line(line.clone())));
            column.items.extend(is_folded.then(|| Item::Fold(*section, lines.len() - shown)));
        }
        // It starts under its first heading.
        column.scroll.selected = 1;
        column
    };
    let arrangement = ARRANGEMENTS[usize::from(room.width / COLUMN_WIDTH).clamp(2, 4) - 2];
    let mut columns =
        Vec::from_iter(arrangement.iter().map(column).filter(|it| !it.items.is_empty()));
    columns.resize_with(columns.len().max(1), Column::default);
    columns
}
