//! Has the engine go through the whole game, and writes what it finds into the record.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::{Browsable, Viewer};
use crate::engine::{EngineError, Limit};
use crate::game::{Game, Side};
use crate::record::{Caption, NodeHashes, NodeId};
use crate::study::{Review, Severity, USUAL_REVIEW_TIME};
use crate::text::{count, narrow, sentence};
use crate::ui::jobs::Job;
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row};

/// In milliseconds a move.
const TIMES: [u64; 5] = [100, 300, 1000, 3000, 10_000];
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
        let limit = Limit::millis(review_time(cx));
        let job = cx.think(move |engine, task| {
            Review::of(&record, node, engine, &limit, &task.stop, |progress| task.report(progress))
        });
        let (hashes, is_mirrored) = (NodeHashes::of(&self.record), self.is_mirrored);
        let progress = (0, self.record.tree.ply(self.record.tree.end_of_line(node)) + 1);
        self.reviewer = Some(Reviewer { job, progress, hashes, is_mirrored });
    }

    /// The time stays for later reviews.
    pub(super) fn ask_for_review_time(&self, cx: &Context) -> Transition {
        let plies = self.record.tree.ply(self.record.tree.end_of_line(self.cursor.node())) as u64;
        let start = |time, cx: &mut Context| {
            cx.choices.review_time = Some(time);
            Transition::Close.then(Transition::on(|viewer: &mut Self, cx| {
                viewer.start_review(cx);
                Transition::Stay
            }))
        };
        let row = |(key, time): (char, u64)| {
            let all = match (time * (plies + 1)).div_ceil(1000) as usize {
                seconds @ ..120 => count(seconds, "second"),
                seconds => count(seconds / 60, "minute"),
            };
            let label = format!("{} s a move", time as f64 / 1000.0);
            Row::new(label, format!("about {all} in all"), move |_, cx| start(time, cx)).key(key)
        };
        let typed = move |line: &str, cx: &mut Context| {
            let seconds =
                narrow(line).trim_end_matches([' ', 's']).replace(',', ".").parse::<f64>();
            match seconds.ok().filter(|seconds| (0.001..=3600.0).contains(seconds)) {
                Some(seconds) => start((seconds * 1000.0).round() as u64, cx),
                None => Transition::Warn("Give the seconds for each move, up to 3600.".to_owned()),
            }
        };
        let mut rows = Vec::from_iter(('1'..).zip(TIMES).map(row));
        rows.push(Row::new("Another time…", "in seconds", typed).key('o').asking(""));
        let mut dialog = Dialog::new("Review", rows);
        dialog.selected = TIMES.iter().position(|&it| it == review_time(cx)).unwrap_or(TIMES.len());
        Transition::open(dialog)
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
        let [blunders, mistakes, slips] = Severity::WORST_FIRST.map(|severity| {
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

    pub(super) fn review_progress(&self, cx: &Context) -> Option<Span<'static>> {
        let (done, all) = self.reviewer.as_ref()?.progress;
        let (filled, seconds) = (BAR_WIDTH * done / all.max(1), review_time(cx) as f64 / 1000.0);
        let [stop, time] = [Action::Cancel, Action::TimedReview].map(|it| cx.key(Mode::Viewer, it));
        let bar = "━".repeat(filled) + &"·".repeat(BAR_WIDTH.saturating_sub(filled));
        Some(
            format!("Reviewing {bar} {done}/{all}  {stop} stops  {time} {seconds} s a move").into(),
        )
    }
}

fn review_time(cx: &Context) -> u64 {
    cx.choices.review_time.unwrap_or(USUAL_REVIEW_TIME)
}
