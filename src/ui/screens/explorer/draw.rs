//! Lays out and draws the explorer.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::Explorer;
use crate::board::{Board, Highlight, Ink, Site, View};
use crate::library::Tally;
use crate::record::Caption;
use crate::text::{self, count};
use crate::ui::prelude::*;
use crate::ui::screens::Browsable;
use crate::ui::viewport::share;
use crate::ui::widgets::entry;

const HINTS: Hints = hints![
    Up Down "select", Back Forward "move", FindPosition "games", SelectArea "pattern",
    TryMoves "try", Leave "back", NextSort "top/latest", ToggleVariations "variations",
    AddToRepertoire "repertoire", FoldDuplicates "fold", NextGame "other game"
];
const SELECTING_HINTS: Hints = hints![
    Left Right Up Down "point", Open "fix the corner", NextCorner "corner of the board",
    Cancel "back"
];
const PICKING_HINTS: Hints =
    hints![Left Right Up Down "point", Mark "pick", Open "search", Cancel "back"];
/// Go letters this many points on the board.
const MOST_LETTERS: usize = 10;

pub struct Areas {
    pub board: Rect,
    opening: Rect,
    /// The moves so far.
    line: Rect,
    rule: Rect,
    pub heading: Rect,
    pub rows: Rect,
    pub games: Rect,
    /// The selected move's figures, or move entry.
    pub foot: Rect,
}

impl<G: Browsable> Explorer<G> {
    pub(super) fn board<'a>(&'a self, view: Viewport<'a>) -> Board<'a, G> {
        Board {
            flipped: self.route.is_flipped,
            view: View { orientation: self.route.orientation, ..View::default() },
            size: view.choices.size,
            ..Board::new(&self.route.position, view.look)
        }
    }

    pub(super) fn areas(&self, view: Viewport) -> Areas {
        let (board, panel) = share(&self.board(view), frame(view.screen)[1]);
        let is_tall = panel.height >= 12;
        let foot = match self.entry {
            Some(_) if is_tall => entry::HEIGHT,
            Some(_) => 1,
            None => 3 * u16::from(is_tall),
        };
        let name = self.route.opening(None).filter(|_| is_tall).map(|it| text::width(&it.short()));
        let heights = [
            Length(name.map_or(0, |width| 1 + u16::from(width > panel.width.into()))),
            Length(2 * u16::from(is_tall)),
            Length((panel.height > 1).into()),
            Length(is_tall.into()),
            Fill(1),
            Length(foot),
        ];
        let [opening, line, rule, heading, rows, foot] = Layout::vertical(heights).areas(panel);
        let is_choosing = matches!(self.mode(), Mode::Selecting | Mode::Picking);
        let games =
            if is_choosing { 0 } else { self.games.height(rows.height, self.branches.len()) };
        let [rows, games] = Layout::vertical([Fill(1), Length(games)]).areas(rows);
        Areas { board, opening, line, rule, heading, rows, games, foot }
    }

    pub(super) fn key_hints(&self) -> Hints {
        match self.mode() {
            Mode::Moving => entry::HINTS,
            Mode::Selecting => SELECTING_HINTS,
            Mode::Picking => PICKING_HINTS,
            _ => HINTS,
        }
    }

    pub(super) fn draw_screen(&self, canvas: &mut Canvas, cx: &Context) {
        let view = cx.viewport();
        let (areas, lettered) = (self.areas(view), self.lettered());
        self.stats.draw_frame(canvas, cx, "Explorer", self.mode(), self.key_hints());
        let highlights = self.highlights();
        canvas.board(
            &Board { highlights: &highlights, forks: &lettered, ..self.board(view) },
            areas.board,
        );
        self.draw_line(canvas, areas.line, view);
        if let Some(opening) = self.route.opening(None) {
            let ink = canvas.ink(Ink::Accent);
            let lines = text::wrap(&opening.short(), areas.opening.width.into());
            for (row, line) in areas.opening.rows().zip(lines) {
                canvas.line(row, Line::styled(line, ink));
            }
        }
        let sought = self.sought();
        let noun = if sought.is_area() { "hit" } else { "game" };
        let total = self.total.map(|total| count(total.games, noun)).unwrap_or_default();
        match &self.pattern {
            None => canvas.rule(areas.rule, "Next move", &total),
            Some(_) if sought.is_pattern => canvas.rule(areas.rule, "Next in the pattern", &total),
            Some(_) => canvas.rule(areas.rule, "Pattern", ""),
        }
        match self.advice(cx) {
            Some(advice) => canvas.prose(areas.heading.union(areas.rows), advice),
            None => self.draw_moves(canvas, &areas, &lettered, view),
        }
        let title = if self.shows_top() { "Top games" } else { "Latest games" };
        self.games.draw(canvas, areas.games, title);
        if let Some(entry) = &self.entry {
            entry.draw(canvas, areas.foot);
        }
    }

    /// What stands in place of the moves.
    fn advice(&self, cx: &Context) -> Option<&'static str> {
        match (&self.pattern, self.total) {
            (Some(pattern), _) if pattern.mode() != Mode::Explorer => Some(pattern.advice()),
            (_, None) if cx.list.describe_scan().is_some() => {
                Some("The moves are being read, which is needed only once.")
            }
            (_, Some(Tally { games: 0, .. })) => Some("None of the listed records has this."),
            (_, Some(_)) if self.branches.is_empty() => Some("No game goes on from here."),
            _ => None,
        }
    }

    /// The most played points of a Go board, each once.
    fn lettered(&self) -> Vec<G::Move> {
        let mut moves: Vec<G::Move> = Vec::new();
        for branch in self.branches.iter().filter(|_| self.mode() == Mode::Explorer) {
            let point = G::point(branch.mv);
            if point.is_some()
                && moves.len() < MOST_LETTERS
                && moves.iter().all(|&it| G::point(it) != point)
            {
                moves.push(branch.mv);
            }
        }
        moves
    }

    fn highlights(&self) -> Vec<(Site, Highlight)> {
        let mut highlights = self.pattern.as_ref().map(|it| it.highlights()).unwrap_or_default();
        if let Some(entry) = &self.entry {
            highlights.extend(entry.highlights());
        } else if let Some(branch) = self.branches.get(self.scroll.selected)
            && !self.has_picks()
            && let Some(route) =
                G::routes(branch.mv).first().filter(|_| self.mode() == Mode::Explorer)
        {
            highlights.push((route.to, Highlight::Cursor));
            highlights.extend(route.from.map(|from| (from, Highlight::Chosen)));
        }
        highlights
    }

    /// As many of the last moves as fit.
    fn draw_line(&self, canvas: &mut Canvas, area: Rect, view: Viewport) {
        let recent =
            &self.route.behind[self.route.behind.len().saturating_sub(area.area() as usize / 2)..];
        let words = recent.iter().map(|(before, mv)| {
            let Caption { number, is_reply, text, .. } =
                Caption::of_move(before, *mv, view.choices.notation::<G>());
            if G::KIND.numbers_pairs() && !is_reply { number + &text } else { text }
        });
        let mut lines: Vec<String> = Vec::new();
        for word in words {
            match lines.last_mut() {
                Some(line) if text::width(line) + text::width(&word) < area.width.into() => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word),
            }
        }
        if lines.is_empty() {
            canvas.line(area, format!("The start of a game of {}.", G::KIND.id()).dim());
        }
        let shown = &lines[lines.len().saturating_sub(area.height.into())..];
        area.rows().zip(shown).for_each(|(row, line)| _ = canvas.line(row, line.as_str()));
    }
}
