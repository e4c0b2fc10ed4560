//! Lays out and draws the explorer.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::Explorer;
use crate::board::{self, Board, Draw, Highlight, Ink, Site, View};
use crate::game::Side;
use crate::library::{Branch, Tally};
use crate::record::Caption;
use crate::text::{self, count, grouped};
use crate::ui::prelude::*;
use crate::ui::viewport::share;
use crate::ui::widgets::bar;
use crate::ui::widgets::entry;

const HINTS: Hints = hints![
    Up Down "select", Back Forward "move", FindPosition "games", TryMoves "try",
    FoldDuplicates "fold", Leave "back", NextGame "other game"
];
const GO_HINTS: Hints = hints![
    Up Down "select", Back Forward "move", FindPosition "games", SelectArea "pattern",
    TryMoves "try", Leave "back", FoldDuplicates "fold", NextGame "other game"
];
const SELECTING_HINTS: Hints = hints![
    Left Right Up Down "point", Open "fix the corner", NextCorner "corner of the board",
    Cancel "back"
];
/// Go letters this many points on the board.
const MOST_LETTERS: usize = 10;

pub struct Areas {
    pub board: Rect,
    /// The moves so far.
    line: Rect,
    rule: Rect,
    pub rows: Rect,
    pub games: Rect,
    /// The selected move's figures, or move entry.
    pub foot: Rect,
}

impl<G: Draw> Explorer<G> {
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
        let heights = [
            Length(2 * u16::from(is_tall)),
            Length((panel.height > 1).into()),
            Fill(1),
            Length(foot),
        ];
        let [line, rule, rows, foot] = Layout::vertical(heights).areas(panel);
        let games = Length(self.games.height(rows.height, self.branches.len()));
        let [rows, games] = Layout::vertical([Fill(1), games]).areas(rows);
        Areas { board, line, rule, rows, games, foot }
    }

    pub(super) fn key_hints(&self) -> Hints {
        match self.mode() {
            Mode::Moving => entry::HINTS,
            Mode::Selecting => SELECTING_HINTS,
            _ if G::PLACES_STONES => GO_HINTS,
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
        let noun = if self.sought().is_pattern { "hit" } else { "game" };
        let total = self.total.map(|total| count(total.games, noun)).unwrap_or_default();
        canvas.rule(
            areas.rule,
            if noun == "hit" { "Next in the pattern" } else { "Next move" },
            &total,
        );
        match self.advice(cx) {
            Some(advice) => canvas.prose(areas.rows, advice),
            None => self.draw_rows(canvas, &areas, &lettered, view),
        }
        self.games.draw(canvas, areas.games);
        if let Some(entry) = &self.entry {
            entry.draw(canvas, areas.foot);
        }
    }

    /// What stands in place of the moves.
    fn advice(&self, cx: &Context) -> Option<&'static str> {
        match (&self.area, self.total) {
            (Some(area), _) if area.settled().is_none() => Some(area.advice()),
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
        let mut highlights = self.area.as_ref().map(|area| area.highlights()).unwrap_or_default();
        if let Some(entry) = &self.entry {
            highlights.extend(entry.highlights());
        } else if let Some(branch) = self.branches.get(self.scroll.selected)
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

    fn draw_rows(&self, canvas: &mut Canvas, areas: &Areas, lettered: &[G::Move], view: Viewport) {
        let names =
            Vec::from_iter(self.branches.iter().map(|it| self.name(canvas, it, lettered, view)));
        let widest = names.iter().map(Line::width).max().unwrap_or(0) as u16;
        let digits =
            self.branches.first().map_or(0, |it| grouped(it.figures.tally.games).len()) as u16;
        let date = match areas.rows.width.saturating_sub(widest + digits) {
            ..15 => 0,
            15..36 => 4,
            _ => 10,
        };
        for (place, row) in self.scroll.rows(areas.rows, self.branches.len()) {
            let widths = [Length(widest), Length(digits), Fill(1), Length(date)];
            let [name, games, bar, latest] = Layout::horizontal(widths).spacing(1).areas(row);
            let tally = self.branches[place].figures.tally;
            canvas.line(name, names[place].clone());
            canvas.right(games, grouped(tally.games));
            let day = tally.latest.map(|date| date.to_string()).unwrap_or_default();
            canvas.line(latest, day[..day.len().min(date.into())].dim());
            if place == self.scroll.selected && !self.games.is_active {
                let text = names[place].spans.last().map_or(0, Span::width) as u16;
                let x = name.x + (names[place].width() as u16).saturating_sub(text);
                canvas.select(Rect { x, width: games.right().saturating_sub(x), ..row });
            }
            bar::draw_by_side(canvas, bar, tally, G::KIND);
        }
        let selected = self.branches.get(self.scroll.selected).filter(|_| self.entry.is_none());
        if let Some(branch) = selected {
            draw_figures::<G>(canvas, areas.foot, branch.figures.tally);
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
        if self.area.is_some() {
            name.extend(
                G::emblem(branch.before.turn(), canvas.look).into_iter().chain([" ".into()]),
            );
        }
        name.push_span(branch.before.write_move(branch.mv, view.choices.notation::<G>()));
        name
    }
}

fn draw_figures<G: Draw>(canvas: &mut Canvas, area: Rect, tally: Tally) {
    let [rule, wins, rest] = Layout::vertical([Length(1); 3]).areas(area);
    let [first, second] = Side::BOTH
        .map(|side| format!("{} {}", G::KIND.side_name(side), tally.percent(tally.wins[side])));
    canvas.rule(rule, "", "");
    canvas.ends(wins, first, second, 5);
    let latest = tally.latest.map(|date| format!("latest {date}")).unwrap_or_default();
    canvas.ends(rest, format!("drawn {}", tally.percent(tally.draws)).dim(), latest.dim(), 7);
}
