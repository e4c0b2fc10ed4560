//! Draws an event's table. The names and totals stay in place, and the results scroll beside them.

use std::ops::Range;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::{EventScreen, Sheet};
use crate::board::Ink;
use crate::game::Side;
use crate::library::{Crosstable, Entrant, Grid, Meeting};
use crate::record::Field;
use crate::text::{count, width};
use crate::ui::canvas::{dotted, inset};
use crate::ui::prelude::*;

const ON_NAME: Hints = hints![Open "games", Left Right "results", Up Down "player", Leave "back"];
const ON_RESULT: Hints = hints![Open "open", Left Right "results", Up Down "player", Leave "back"];
/// A name's column gives way to the results, but only so far.
const NAME_WIDTHS: (usize, usize) = (16, 32);

pub struct Columns {
    pub rows: Rect,
    /// The rank, the name and each figure: where it starts, and its width.
    fixed: Vec<(u16, u16)>,
    /// Where the results start, and the width of each of their columns.
    start: u16,
    pitch: usize,
    shown: Range<usize>,
}

/// A gap if there is room for one, the headings, the rows, the rule and the selection's details.
pub fn areas(screen: Rect) -> [Rect; 5] {
    let gap = Length((screen.height >= 20).into());
    Layout::vertical([gap, Length(1), Fill(1), Length(1), Length(1)]).areas(inset(frame(screen)[1]))
}

/// A part of a row, cut to it.
fn part(row: Rect, (x, width): (u16, u16)) -> Rect {
    Rect { x, width: width.min(row.right().saturating_sub(x)), ..row }.intersection(row)
}

impl Columns {
    pub fn column_at(&self, x: u16) -> Option<usize> {
        let column = self.shown.start + usize::from(x.checked_sub(self.start)?) / self.pitch;
        self.shown.contains(&column).then_some(column)
    }

    /// Where a column ends, if it is in view.
    fn end_of(&self, column: usize) -> Option<u16> {
        let before = self.shown.contains(&column).then(|| column - self.shown.start)?;
        Some(self.start + ((before + 1) * self.pitch) as u16)
    }

    pub fn x_of(&self, grid: &Grid, (column, nth): (usize, usize)) -> Option<u16> {
        Some(self.end_of(column)? - grid.indent(nth) as u16)
    }
}

impl EventScreen {
    pub(super) fn layout(&self, Sheet { grid, name_width, .. }: &Sheet, screen: Rect) -> Columns {
        let (rows, columns) = (areas(screen)[2], grid.headings.len());
        let rank = self.len().to_string().len();
        let figures = || grid.figures.iter().map(|it| it.1);
        let taken = rank + 1 + figures().map(|width| width + 2).sum::<usize>() + 1;
        let room = usize::from(rows.width).saturating_sub(taken);
        let spare = room.saturating_sub(columns * grid.pitch).clamp(NAME_WIDTHS.0, NAME_WIDTHS.1);
        let name =
            (*name_width).max("Player".len()).min(spare).min(room.saturating_sub(grid.pitch));
        let room = room - name;
        let pitch = grid.pitch + usize::from(columns * (grid.pitch + 1) <= room);
        let (mut fixed, mut x) = (Vec::new(), rows.x);
        for (gap, width) in [(0, rank), (1, name)].into_iter().chain(figures().map(|it| (2, it))) {
            fixed.push((x + gap, width as u16));
            x += gap + width as u16;
        }
        let fitting = (room / pitch).min(columns);
        let (cells, chosen) = self.results();
        let wanted = chosen.map_or(0, |it| cells[it].at.0);
        let left = self.left.get().max((wanted + 1).saturating_sub(fitting)).min(wanted);
        let left = left.min(columns - fitting);
        self.left.set(left);
        Columns { rows, fixed, start: x + 1, pitch, shown: left..left + fitting }
    }

    pub(super) fn draw_all(&self, canvas: &mut Canvas, cx: &Context) {
        let [_, heading, rows, rule, details] = areas(cx.screen);
        let period = self.sheet.as_ref().and_then(|sheet| sheet.table.period());
        let note = cx.list.describe_scan().or(period).unwrap_or_default();
        canvas.ends(frame(cx.screen)[0], self.edition.event.as_str().bold(), note.dim(), 4);
        cx.draw_footer(
            canvas,
            Mode::Event,
            if self.cursor.is_some() { ON_RESULT } else { ON_NAME },
        );
        let Some(sheet @ Sheet { table, grid, .. }) = &self.sheet else {
            if self.stats.readiness(None) == Readiness::Now {
                canvas.prose(rows, "None of this event's games names a player.");
            }
            return;
        };
        let (layout, (cells, chosen)) = (self.layout(sheet, cx.screen), self.results());
        let chosen = chosen.map(|it| &cells[it]);
        draw_headings(canvas, heading, grid, &layout, chosen.map(|cell| cell.at.0));
        for (place, row) in self.scroll.rows(rows, self.len()) {
            let is_opponent = chosen.is_some_and(|cell| cell.meeting.opponent == Some(place));
            let is_selected = place == self.scroll.selected;
            draw_row(canvas, row, sheet, &layout, place, is_opponent || is_selected);
            let selection = match chosen {
                _ if !is_selected => None,
                Some(cell) => layout.x_of(grid, cell.at).map(|x| (x, width(&cell.text) as u16)),
                None => Some((row.x, layout.start - 1 - row.x)),
            };
            selection.into_iter().for_each(|it| canvas.select(part(row, it)));
        }
        let hidden = [(layout.shown.start > 0, "←"), (layout.shown.end < grid.headings.len(), "→")];
        let arrows = String::from_iter(hidden.iter().filter(|it| it.0).map(|it| it.1));
        let more = if arrows.is_empty() { arrows } else { format!("more {arrows}") };
        canvas.rule(rule, &dotted([Some(table.size()), Some(table.tiebreak_name().into())]), &more);
        match (chosen, table.entrants.get(self.scroll.selected)) {
            (Some(cell), _) => _ = canvas.line(details, describe_game(table, cell.meeting)),
            (None, Some(entrant)) => _ = canvas.line(details, describe_player(entrant)),
            (None, None) => {}
        }
    }
}

fn draw_headings(
    canvas: &mut Canvas,
    row: Rect,
    grid: &Grid,
    layout: &Columns,
    chosen: Option<usize>,
) {
    canvas.right(part(row, layout.fixed[0]), "#".dim());
    canvas.line(part(row, layout.fixed[1]), "Player".dim());
    for (&cell, (title, _)) in layout.fixed[2..].iter().zip(&grid.figures) {
        canvas.right(part(row, cell), title.dim());
    }
    for (column, end) in layout.shown.clone().filter_map(|it| Some((it, layout.end_of(it)?))) {
        let (title, accent) = (grid.headings[column].as_str(), canvas.ink(Ink::Accent).bold());
        let style = if chosen == Some(column) { accent } else { Style::new().dim() };
        let length = title.len() as u16;
        canvas.line(part(row, (end - length, length)), Span::styled(title, style));
    }
}

fn draw_row(
    canvas: &mut Canvas,
    row: Rect,
    Sheet { table, grid, .. }: &Sheet,
    layout: &Columns,
    place: usize,
    is_marked: bool,
) {
    let (entrant, plain) = (&table.entrants[place], Style::new());
    let style = if is_marked { canvas.ink(Ink::Accent).bold() } else { plain };
    canvas.right(part(row, layout.fixed[0]), entrant.rank.to_string().dim());
    canvas.line(part(row, layout.fixed[1]), Span::styled(&entrant.name, style));
    let figures =
        Grid::figures_of(table, place).into_iter().zip([plain.bold(), plain, plain.dim()]);
    for (&cell, (text, style)) in layout.fixed[2..].iter().zip(figures) {
        canvas.right(part(row, cell), Span::styled(text, style));
    }
    let ascii = canvas.look.avoids_signs();
    let (win, loss) = (canvas.ink(Ink::Accent).bold(), canvas.ink(Ink::Warning));
    let results = grid.cells(table, place, ascii).into_iter().map(|cell| {
        let style =
            cell.meeting.halves.map_or(plain.dim(), |it| [loss, plain, win][usize::from(it)]);
        (cell.at, Span::styled(cell.text, style))
    });
    let diagonal = grid.is_square().then(|| ((place, 0), grid.diagonal(ascii).dim()));
    for (at, text) in results.chain(diagonal) {
        if let Some(x) = layout.x_of(grid, at) {
            canvas.line(part(row, (x, width(&text.content) as u16)), text);
        }
    }
}

/// `Giri, Anish  ·  13 games  ·  4 won, 9 drawn, 0 lost`
fn describe_player(entrant: &Entrant) -> String {
    let games = |halves| entrant.meetings.iter().filter(|it| it.halves == halves).count();
    let [won, drawn, lost, unfinished] = [Some(2), Some(1), Some(0), None].map(games);
    dotted([
        Some(entrant.name.clone()),
        Some(count(entrant.games(), "game")),
        Some(format!("{won} won, {drawn} drawn, {lost} lost")),
        (unfinished > 0).then(|| format!("{unfinished} unfinished")),
    ])
}

/// `Round 4  ·  Giri, Anish – Carlsen, Magnus  ·  1-0  ·  2023-01-17`
fn describe_game(table: &Crosstable, meeting: &Meeting) -> String {
    let row = table.row(meeting);
    let round = row.get(Field::Round).filter(|&round| round != "-").map(|round| {
        let is_bare = round.chars().all(|c| c.is_ascii_digit() || c == '.');
        format!("{}{round}", if is_bare { "Round " } else { "" })
    });
    let players = Side::BOTH.map(|side| row.get(Field::Player(side)).unwrap_or("?")).join(" – ");
    let result = row.get(Field::Result).map(str::to_owned);
    dotted([round, Some(players), result, row.date().map(|date| date.to_string())])
}
