//! Has the engine go through the whole game, and writes what it finds into the record.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::{Browsable, Viewer};
use crate::engine::{EngineError, Limit};
use crate::game::{Game, Side};
use crate::record::{Caption, NodeHashes, NodeId};
use crate::study::{Review, Severity};
use crate::text::sentence;
use crate::ui::jobs::Job;
use crate::ui::prelude::*;

const MILLISECONDS_A_MOVE: u64 = 300;
const LISTED_LOSSES: usize = 5;
const BAR_WIDTH: usize = 20;

pub struct Reviewer<G: Game> {
    job: Job<Result<Review<G>, EngineError>, (usize, usize)>,
    progress: (usize, usize),
    /// Finds the reviewed nodes again, if the record is edited meanwhile.
    hashes: NodeHashes,
    is_mirrored: bool,
}

#[derive(Default)]
pub struct Losses {
    engine: String,
    /// The move, the points that it loses, and a better one.
    pub rows: Vec<[String; 3]>,
}

impl<G: Browsable> Viewer<G> {
    pub(super) fn start_review(&mut self, cx: &Context) {
        let (record, node) = (self.record.clone(), self.cursor.node());
        let job = cx.think(move |engine, task| {
            Review::of(
                &record,
                node,
                engine,
                &Limit::millis(MILLISECONDS_A_MOVE),
                &task.stop,
                |review| task.report(review.progress),
            )
        });
        let (hashes, is_mirrored) = (NodeHashes::of(&self.record), self.is_mirrored);
        let progress = (0, self.record.tree.ply(self.record.tree.end_of_line(node)) + 1);
        self.reviewer = Some(Reviewer { job, progress, hashes, is_mirrored });
    }

    pub(super) fn follow_review(&mut self, cx: &mut Context) {
        let Some(mut reviewer) = self.reviewer.take() else { return };
        reviewer.progress = reviewer.job.progress().unwrap_or(reviewer.progress);
        match reviewer.job.result() {
            Some(ended) => {
                cx.notice = Some(ended.map_or_else(sentence, |it| self.annotate(it, &reviewer, cx)))
            }
            None => self.reviewer = Some(reviewer),
        }
    }

    /// Returns a summary.
    fn annotate(&mut self, mut review: Review<G>, reviewer: &Reviewer<G>, cx: &Context) -> String {
        let moved = |node: &mut NodeId| {
            let now = self.hashes.node(reviewer.hashes.place(*node));
            now.map(|now| *node = now).is_some()
        };
        review.evaluations.retain_mut(|(node, ..)| moved(node));
        review.mistakes.retain_mut(|mistake| moved(&mut mistake.node));
        if review.evaluations.is_empty() || reviewer.is_mirrored != self.is_mirrored {
            return "The review was stopped.".to_owned();
        }
        let here = self.cursor.node();
        self.edit(|record| {
            review.annotate(record);
            here
        });
        let (notation, mut cursor) = (cx.choices.notation::<G>(), self.record.cursor());
        let largest = review.largest_losses().into_iter().take(LISTED_LOSSES);
        self.losses.engine = review.engine.clone();
        self.losses.rows = Vec::from_iter(largest.map(|(mistake, points)| {
            let caption = Caption::new(&self.record.tree, &mut cursor, mistake.node, notation);
            let better = self.record.start.write_move(mistake.better[0], notation);
            [
                format!("{:>3} {}", caption.number, caption.with_mover()),
                format!("{points:.1} points"),
                better,
            ]
        }));
        let [first, second] = Side::BOTH.map(|side| G::KIND.side_name(side));
        let [blunders, mistakes, slips] =
            [Severity::Blunder, Severity::Mistake, Severity::Inaccuracy].map(|severity| {
                Side::BOTH.map(|side| review.count(side, severity).to_string()).join("–")
            });
        let counts = format!("blunders {blunders}, mistakes {mistakes}, inaccuracies {slips}");
        let extent = if review.is_partial() { " in part" } else { "" };
        format!("Reviewed{extent}. {first}–{second}: {counts}.")
    }

    pub(super) fn draw_losses(&self, canvas: &mut Canvas, area: Rect) {
        let mut rows = area.rows();
        if let Some(rule) = rows.next() {
            canvas.rule(rule, "Largest losses", &format!("by {}", self.losses.engine));
        }
        for (row, [played, points, better]) in rows.zip(&self.losses.rows) {
            let played = vec![format!("{played:11}").into(), format!(" try {better}").dim()];
            canvas.ends(row, played, points.as_str().bold(), 4);
        }
    }

    /// Ends the review with what it has found, and says whether one was under way.
    pub(super) fn stop_review(&self) -> bool {
        self.reviewer.as_ref().map(|reviewer| reviewer.job.stop()).is_some()
    }

    pub(super) fn review_progress(&self, canvas: &Canvas) -> Option<Span<'static>> {
        let (done, all) = self.reviewer.as_ref()?.progress;
        let (filled, key) =
            (BAR_WIDTH * done / all.max(1), canvas.keymap.label(Mode::Viewer, &[Action::Cancel]));
        let bar = "━".repeat(filled) + &"·".repeat(BAR_WIDTH.saturating_sub(filled));
        Some(format!("Reviewing {bar} {done}/{all}  {key} stops").into())
    }
}
