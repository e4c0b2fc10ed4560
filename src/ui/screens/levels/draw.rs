//! Draws the list of levels beside the selected one's board.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::Levels;
use crate::board::Ink;
use crate::game::GameKind;
use crate::study::{Level, Standing};
use crate::text::{count, grouped};
use crate::ui::canvas::inset;
use crate::ui::prelude::*;

pub struct Areas {
    board: Rect,
    rule: Rect,
    pub rows: Rect,
    /// What the selected level asks.
    foot: Rect,
}

impl Levels {
    pub(super) fn areas(&self, view: Viewport) -> Areas {
        let body = frame(view.screen)[1];
        let selected = self.course.puzzles.get(self.scroll.selected);
        let (board, panel) =
            selected.map_or((Rect::ZERO, inset(body)), |it| it.board.share(view, body));
        let foot = if panel.height >= 12 { 4 } else { 0 };
        let heights = [Length((panel.height > 1).into()), Fill(1), Length(foot)];
        let [rule, rows, foot] = Layout::vertical(heights).areas(panel);
        Areas { board, rule, rows, foot }
    }

    pub(super) fn draw_screen(&self, canvas: &mut Canvas, view: Viewport) {
        let areas = self.areas(view);
        self.draw_title(canvas, frame(view.screen)[0]);
        let selected = self.course.puzzles.get(self.scroll.selected);
        let Some((puzzle, &state)) = selected.zip(self.states.get(self.scroll.selected)) else {
            let words = match self.is_growing {
                true => "Reading the problems…",
                false if self.course.player.is_some() => {
                    "The listed records have no mistake of this player's with a better move. `kifu review` finds them."
                }
                false => "None of the listed records is a problem with an answer.",
            };
            return canvas.prose(areas.rows, words);
        };
        puzzle.board.draw(canvas, view, areas.board);
        let place = format!("{}/{}", grouped(self.scroll.selected + 1), self.total());
        canvas.rule(areas.rule, "Levels", &place);
        for (place, row) in self.scroll.rows(areas.rows, self.states.len()) {
            self.draw_row(canvas, row, place);
        }
        let [rule, task, rest] =
            Layout::vertical([Length(1), Length(1), Fill(1)]).areas(areas.foot);
        canvas.rule(rule, "", "");
        canvas.line(task, puzzle.task.as_str().bold());
        let words = match self.standings[self.scroll.selected] {
            Some(standing) => Some(describe(standing)),
            None => advice(state).map(str::to_owned).or_else(|| puzzle.statement.clone()),
        };
        canvas.prose(rest, &words.unwrap_or_default());
    }

    fn draw_title(&self, canvas: &mut Canvas, area: Rect) {
        let mut title = Line::from("Training ".bold());
        for game in GameKind::ALL.into_iter().filter(|_| self.course.ladder.is_some()) {
            let (tab, lit) = (format!(" {} ", game.name()), canvas.ink(Ink::Accent).reversed());
            let style = if self.course.ladder == Some(game) { lit } else { Style::new().dim() };
            title.extend([" ".into(), Span::styled(tab, style)]);
        }
        title.extend(
            self.course.player.iter().map(|name| Span::from(format!(" the mistakes of {name}"))),
        );
        let solved = self.states.iter().filter(|it| matches!(it, Level::Solved | Level::Due));
        let tally = format!("{} of {} solved", grouped(solved.count()), self.total());
        canvas.ends(area, title, if self.states.is_empty() { "" } else { &tally }.dim(), 3);
    }

    fn draw_row(&self, canvas: &mut Canvas, row: Rect, place: usize) {
        let (puzzle, state) = (&self.course.puzzles[place], self.states[place]);
        let [good, bad] = [Ink::Accent, Ink::Warning].map(|ink| canvas.ink(ink));
        let (sign, word, style) = match state {
            Level::Solved => ("✓", "solved", good),
            Level::Due => ("✓", "again", bad),
            Level::Missed => ("✗", "missed", bad),
            Level::Skipped => ("–", "skipped", Style::new().dim()),
            Level::Open => ("▸", "", good),
            Level::Locked => (" ", "locked", Style::new().dim()),
        };
        let word = match self.standings[place] {
            Some(Standing { due: due @ 1.., .. }) => format!("{} due", grouped(due)),
            Some(Standing { new: new @ 1.., .. }) => format!("{} new", grouped(new)),
            Some(_) => "learnt".to_owned(),
            None => word.to_owned(),
        };
        let name = Span::from(puzzle.title.as_ref().unwrap_or(&puzzle.task));
        let digits = self.states.len().to_string().len();
        let line = vec![
            Span::styled(sign, style.bold()),
            format!(" {:>digits$} ", place + 1).dim(),
            if state == Level::Locked { name.dim() } else { name },
        ];
        canvas.ends(row, line, Span::styled(word, style), 3);
        if place == self.scroll.selected {
            canvas.select(row);
        }
    }
}

fn advice(state: Level) -> Option<&'static str> {
    match state {
        Level::Locked => Some("Solving or skipping the level before it opens this one."),
        Level::Due => Some("You missed this one once. Can you solve it unaided?"),
        _ => None,
    }
}

fn describe(Standing { positions, new, due, wait }: Standing) -> String {
    let all = count(positions, "position");
    let wait =
        wait.filter(|_| new + due == 0).map(|wait| match wait.as_secs().div_ceil(60) as usize {
            minutes @ ..120 => count(minutes, "minute"),
            minutes @ ..2880 => count(minutes.div_ceil(60), "hour"),
            minutes => count(minutes.div_ceil(1440), "day"),
        });
    match wait {
        Some(wait) => format!("{all}. The next is due in {wait}."),
        None => format!("{all}: {} new, {} due.", grouped(new), grouped(due)),
    }
}
