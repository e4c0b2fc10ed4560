//! Draws the explorer's table of moves, and the figures of the selected one.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::Explorer;
use super::draw::Areas;
use crate::board::{self, Ink};
use crate::game::Side;
use crate::library::Branch;
use crate::text::grouped;
use crate::ui::prelude::*;
use crate::ui::screens::Browsable;
use crate::ui::widgets::bar;

const HEADINGS: [&str; 4] = ["Move", "Games", "Score", "Rating"];
/// The bar keeps this many cells from the columns that can be spared.
const LEAST_BAR: u16 = 8;
const AMPLE_BAR: u16 = 16;

impl<G: Browsable> Explorer<G> {
    /// The widths of the move, its games, score and rating, the bar, and the latest date.
    fn cells(&self, row: Rect, widest_name: u16) -> [Rect; 6] {
        let most = self.branches.first().map_or(0, |it| grouped(it.figures.tally.games).len());
        let (name, games) = (widest_name.max(4), most.max(5) as u16);
        let mut room = row.width.saturating_sub(name + games + 2);
        let mut take = |width: u16, kept: u16| {
            let fits = room >= width + 1 + kept;
            room -= (width + 1) * u16::from(fits);
            Some(width).filter(|_| fits)
        };
        let score = take(5, 0);
        let is_rated = self.branches.iter().any(|it| it.figures.rating().is_some());
        let rating = is_rated.then(|| take(6, LEAST_BAR)).flatten();
        let date = take(10, 2 * AMPLE_BAR).or_else(|| take(4, AMPLE_BAR));
        let spaced = |width: Option<u16>| Length(width.map_or(0, |it| it + 1));
        let [name, games, score, rating, _, bar, date] = Layout::horizontal([
            Length(name),
            Length(games + 1),
            spaced(score),
            spaced(rating),
            Length(1),
            Fill(1),
            spaced(date),
        ])
        .areas(row);
        [name, games, score, rating, bar, date]
    }

    pub(super) fn draw_moves(
        &self,
        canvas: &mut Canvas,
        areas: &Areas,
        lettered: &[G::Move],
        view: Viewport,
    ) {
        let names =
            Vec::from_iter(self.branches.iter().map(|it| self.name(canvas, it, lettered, view)));
        let widest = names.iter().map(Line::width).max().unwrap_or(0) as u16;
        let headings = self.cells(areas.heading, widest);
        canvas.line(headings[0], HEADINGS[0].dim());
        (1..4).for_each(|column| canvas.right(headings[column], HEADINGS[column].dim()));
        for (place, row) in self.scroll.rows(areas.rows, self.branches.len()) {
            let [name, games, score, rating, bar, latest] = self.cells(row, widest);
            let Branch { before, figures, .. } = &self.branches[place];
            canvas.line(name, names[place].clone());
            canvas.right(games, grouped(figures.tally.games));
            canvas.right(score, figures.percent(before.turn()).unwrap_or_default());
            canvas.right(rating, figures.rating().map(|it| it.to_string()).unwrap_or_default());
            let mut day = figures.tally.latest.map(|date| date.to_string()).unwrap_or_default();
            day.truncate(latest.width.saturating_sub(1).into());
            canvas.right(latest, day.dim());
            if place == self.scroll.selected && !self.games.is_active {
                let text = names[place].spans.last().map_or(0, Span::width) as u16;
                let x = name.x + (names[place].width() as u16).saturating_sub(text);
                canvas.select(Rect { x, width: rating.right().saturating_sub(x), ..row });
            }
            bar::draw_by_side(canvas, bar, figures.tally, G::KIND);
        }
        let selected = self.branches.get(self.scroll.selected).filter(|_| self.entry.is_none());
        if let Some(branch) = selected {
            self.draw_figures(canvas, areas.foot, branch);
        }
    }

    /// With its letter on the board and, in a pattern, its colour.
    fn name(
        &self,
        canvas: &Canvas,
        branch: &Branch<G>,
        lettered: &[G::Move],
        view: Viewport,
    ) -> Line<'static> {
        let mut name = Line::default();
        if !lettered.is_empty() {
            let place = lettered.iter().position(|&mv| G::point(mv) == G::point(branch.mv));
            let letter = place.and_then(board::fork_letter);
            let pen = board::fork_pen(Ink::Mark, canvas.look);
            name.extend([
                letter.map_or(" ".into(), |it| Span::styled(it.to_string(), pen)),
                " ".into(),
            ]);
        }
        if self.pattern.is_some() {
            name.extend(
                G::emblem(branch.before.turn(), canvas.look).into_iter().chain([" ".into()]),
            );
        }
        name.push_span(branch.before.write_move(branch.mv, view.choices.notation::<G>()));
        name
    }

    /// Under the name of the opening that the move leads to.
    fn draw_figures(&self, canvas: &mut Canvas, area: Rect, branch: &Branch<G>) {
        let [rule, wins, rest] = Layout::vertical([Length(1); 3]).areas(area);
        let tally = branch.figures.tally;
        let [first, second] = Side::BOTH
            .map(|side| format!("{} {}", G::KIND.side_name(side), tally.percent(tally.wins[side])));
        let opening = self.pattern.is_none().then(|| self.route.opening(Some(branch))).flatten();
        canvas.rule(rule, &opening.map(|it| it.short()).unwrap_or_default(), "");
        canvas.ends(wins, first, second, 5);
        let latest = tally.latest.map(|date| format!("latest {date}")).unwrap_or_default();
        canvas.ends(rest, format!("drawn {}", tally.percent(tally.draws)).dim(), latest.dim(), 7);
    }
}
