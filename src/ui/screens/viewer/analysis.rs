//! What the engine thinks of the position on the board, as it thinks.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::{Browsable, Viewer};
use crate::board::{Highlight, Ink, Site};
use crate::engine::{self, Analysis, EngineError, Limit};
use crate::game::{Game, History};
use crate::record::{Caption, NodeId};
use crate::text::{self, sentence};
use crate::ui::choices::Choices;
use crate::ui::jobs::{Job, finished};
use crate::ui::prelude::*;

const LINES: usize = 3;
/// A position that is left on the screen does not keep the processor busy for longer.
const LONGEST_THOUGHT: u64 = 60_000;

type Found<G> = Result<Analysis<G>, EngineError>;

pub struct Analyst<G: Game> {
    /// The node, the record's revision, and whether that is mirrored.
    subject: (NodeId, u64, bool),
    /// `None` once the engine has said all that it will.
    job: Option<Job<Found<G>, Analysis<G>>>,
    found: Found<G>,
}

impl<G: Browsable> Viewer<G> {
    /// An engine that has failed is not started again at every step.
    pub(super) fn analyse(&mut self, cx: &Context) {
        let subject = (self.cursor.node(), self.history.revision(), self.is_mirrored);
        if let Some(Analyst { subject: old, job, found }) = &mut self.analyst {
            if let Some(news) = finished(job).or_else(|| job.as_ref()?.progress().map(Ok)) {
                *found = news;
            }
            if *old == subject || found.as_ref().is_err_and(EngineError::is_lasting) {
                return;
            }
        }
        let history = History::at(&self.record, subject.0);
        let limit = Limit { lines: LINES, ..Limit::millis(LONGEST_THOUGHT) };
        let job = cx.think(move |engine, task| {
            engine.think(&history, &limit, &task.stop, |found| task.report(found.clone()))
        });
        self.analyst = Some(Analyst { subject, job: Some(job), found: Ok(Analysis::default()) });
    }

    /// Only if it is about the position on the board.
    pub(super) fn best_line(&self) -> Option<Vec<G::Move>> {
        let subject = (self.cursor.node(), self.history.revision(), self.is_mirrored);
        let found =
            self.analyst.as_ref().filter(|it| it.subject == subject)?.found.as_ref().ok()?;
        Some(found.lines.first()?.moves.clone()).filter(|moves| !moves.is_empty())
    }

    pub(super) fn best_move_highlights(&self) -> Vec<(Site, Highlight)> {
        let best = self.analyst.as_ref().and_then(|it| it.found.as_ref().ok()?.best_move());
        best.map(G::suggestion).unwrap_or_default()
    }

    /// The rows that the analysis would like, with its rule.
    pub(super) fn analysis_height(&self, width: u16) -> u16 {
        match self.analyst.as_ref().map(|analyst| &analyst.found) {
            None if self.losses.rows.is_empty() => 0,
            None => 1 + self.losses.rows.len() as u16,
            Some(Ok(_)) => 1 + LINES as u16,
            Some(Err(error)) => {
                1 + text::wrap(&sentence(error), width.into()).len().clamp(LINES, 8) as u16
            }
        }
    }

    pub(super) fn draw_analysis(&self, canvas: &mut Canvas, area: Rect, choices: &Choices) {
        let Some(Analyst { found, .. }) = &self.analyst else {
            return self.draw_losses(canvas, area);
        };
        let effort = |found: &Analysis<G>| {
            let depth = found.lines.first()?.depth.map(|depth| format!("depth {depth}"));
            depth.or(found.playouts.map(|playouts| text::count(playouts as usize, "playout")))
        };
        let found = found.as_ref().ok().filter(|found| !found.engine.is_empty());
        let (title, note) =
            (found.map_or("Analysis", |it| &it.engine), found.and_then(effort).unwrap_or_default());
        let title = text::fit(title, usize::from(area.width).saturating_sub(note.len() + 3), "…");
        let mut rows = area.rows();
        if let Some(rule) = rows.next() {
            canvas.rule(rule, &title, &note);
        }
        let lines = self.analysis_lines(canvas, area.width, choices);
        rows.zip(lines).for_each(|(row, line)| _ = canvas.line(row, line));
    }

    pub(super) fn analysis_lines(
        &self,
        canvas: &Canvas,
        width: u16,
        choices: &Choices,
    ) -> Vec<Line<'static>> {
        let (position, warning) = (self.cursor.position(), canvas.ink(Ink::Warning));
        let lines = match &self.analyst {
            None => return Vec::new(),
            Some(Analyst { found: Err(error), .. }) => {
                let rows = text::wrap(&sentence(error), width.into()).into_iter();
                return rows.map(|row| Span::styled(row, warning).into()).collect();
            }
            Some(Analyst { found: Ok(found), .. }) if !found.lines.is_empty() => &found.lines,
            Some(Analyst { job: Some(_), .. }) => return vec!["Thinking…".dim().into()],
            Some(_) if position.outcome().is_some() => {
                return vec!["The game is over.".dim().into()];
            }
            Some(_) => return vec!["The engine would resign.".dim().into()],
        };
        let scores = lines.iter().map(|line| {
            let for_first =
                |rate: f32| format!(" {:3.0}%", 100.0 * [rate, 1.0 - rate][position.turn()]);
            Some(
                line.score?.evaluation(position).text(G::KIND)
                    + &line.win_rate.map(for_first).unwrap_or_default(),
            )
        });
        let scores = Vec::from_iter(scores.map(Option::unwrap_or_default));
        let width = scores.iter().map(String::len).max().unwrap_or(0).max(5);
        let row = |(rank, (line, score)): (usize, (&engine::EngineLine<G>, String))| {
            let mut moves =
                Caption::line(position, &line.moves, choices.notation::<G>()).into_iter();
            let (score, [number, first]) =
                (format!("{score:>width$}  "), moves.next().unwrap_or_default());
            let rest = String::from_iter(moves.map(|mv| format!(" {}", mv.concat()))).dim();
            Line::from(match rank {
                0 => vec![
                    score.bold(),
                    number.dim(),
                    Span::styled(first, canvas.ink(Ink::Accent).bold()),
                    rest,
                ],
                _ => vec![score.into(), number.dim(), first.into(), rest],
            })
        };
        lines.iter().zip(scores).enumerate().map(row).collect()
    }
}
