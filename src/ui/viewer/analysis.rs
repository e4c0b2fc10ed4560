//! What the engine thinks of the position on the board, as it thinks.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::Viewer;
use crate::board::{Draw, Highlight, Ink, Site};
use crate::engine::{self, Analysis, EngineError, History, Limit, Playable};
use crate::game::Game;
use crate::record::NodeId;
use crate::text::{self, sentence};
use crate::ui::canvas::Canvas;
use crate::ui::choices::Choices;
use crate::ui::work::errand::{Errands, Pending};

const LINES: usize = 3;
/// A position that is left on the screen does not keep the processor busy for longer.
const LONGEST_THOUGHT: u64 = 60_000;

pub struct Analyst<G: Game> {
    /// The node, the record's revision, and whether that is mirrored.
    subject: (NodeId, u64, bool),
    pending: Pending<Thought<G>>,
    thought: Thought<G>,
}

struct Thought<G: Game> {
    found: Result<Analysis<G>, EngineError>,
    is_final: bool,
}

impl<G: Draw + Playable> Viewer<G> {
    /// An engine that has failed is not started again at every step.
    pub(super) fn analyse(&mut self, errands: &mut Errands) {
        let subject = (self.cursor.node(), self.history.revision(), self.is_mirrored);
        if let Some(analyst) = &mut self.analyst {
            if let Some(thought) = analyst.pending.news() {
                analyst.thought = thought;
            }
            let is_broken = analyst.thought.found.as_ref().is_err_and(EngineError::is_lasting);
            if analyst.subject == subject || is_broken {
                return;
            }
        }
        let history = History::at(&self.record, subject.0);
        let pending = errands.start(move |workshop, stop, tell| {
            let report =
                |found: &Analysis<G>| tell(Thought { found: Ok(found.clone()), is_final: false });
            let limit = Limit { lines: LINES, ..Limit::millis(LONGEST_THOUGHT) };
            let found = workshop
                .with_engine(limit, |engine, limit| engine.think(&history, limit, stop, report));
            Thought { found, is_final: true }
        });
        let thought = Thought { found: Ok(Analysis::default()), is_final: false };
        self.analyst = Some(Analyst { subject, pending, thought });
    }
}

impl<G: Draw> Viewer<G> {
    pub(super) fn best_move_highlights(&self) -> Vec<(Site, Highlight)> {
        let best = self.analyst.as_ref().and_then(|it| it.thought.found.as_ref().ok()?.best_move());
        best.map(G::suggestion).unwrap_or_default()
    }

    /// The rows that the analysis would like, with its rule.
    pub(super) fn analysis_height(&self, width: u16) -> u16 {
        match self.analyst.as_ref().map(|analyst| &analyst.thought.found) {
            None => 0,
            Some(Ok(_)) => 1 + LINES as u16,
            Some(Err(error)) => {
                1 + text::wrap(&sentence(error), width.into()).len().clamp(LINES, 8) as u16
            }
        }
    }

    pub(super) fn draw_analysis(&self, canvas: &mut Canvas, area: Rect, choices: &Choices) {
        let Some(Analyst { thought, .. }) = &self.analyst else { return };
        let depth = thought.found.as_ref().ok().and_then(|found| found.lines.first()?.depth);
        let note = depth.map(|depth| format!("depth {depth}")).unwrap_or_default();
        let mut rows = area.rows();
        if let Some(rule) = rows.next() {
            canvas.rule(rule, "Analysis", &note);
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
        let lines = match self.analyst.as_ref().map(|analyst| &analyst.thought) {
            None => return Vec::new(),
            Some(Thought { found: Err(error), .. }) => {
                let rows = text::wrap(&sentence(error), width.into()).into_iter();
                return rows.map(|row| Span::styled(row, warning).into()).collect();
            }
            Some(Thought { found: Ok(found), .. }) if !found.lines.is_empty() => &found.lines,
            Some(Thought { is_final: false, .. }) => return vec!["Thinking…".dim().into()],
            Some(_) if position.outcome().is_some() => {
                return vec!["The game is over.".dim().into()];
            }
            Some(_) => return vec!["The engine would resign.".dim().into()],
        };
        let scores = lines.iter().map(|line| Some(line.score?.evaluation(position).text(G::KIND)));
        let scores = Vec::from_iter(scores.map(Option::unwrap_or_default));
        let width = scores.iter().map(String::len).max().unwrap_or(0).max(5);
        let row = |(rank, (line, score)): (usize, (&engine::Line<G>, String))| {
            let mut moves = line.written(position, choices.notation::<G>()).into_iter();
            let (score, first) = (format!("{score:>width$}  "), moves.next().unwrap_or_default());
            let rest = String::from_iter(moves.map(|mv| format!(" {mv}"))).dim();
            Line::from(match rank {
                0 => vec![score.bold(), Span::styled(first, canvas.ink(Ink::Accent).bold()), rest],
                _ => vec![score.into(), first.into(), rest],
            })
        };
        lines.iter().zip(scores).enumerate().map(row).collect()
    }
}
