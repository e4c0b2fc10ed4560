//! Has the engine go through the whole game, and writes what it finds into the record.

use ratatui::text::Span;

use super::Viewer;
use crate::board::Draw;
use crate::engine::{EngineError, Limit, Playable};
use crate::game::{Game, Side};
use crate::record::{Landmarks, NodeId};
use crate::study::{Review, Severity};
use crate::text::sentence;
use crate::ui::action::Action;
use crate::ui::canvas::Canvas;
use crate::ui::keymap::Mode;
use crate::ui::work::errand::{Errands, Pending};

const MILLISECONDS_A_MOVE: u64 = 300;
const BAR_WIDTH: usize = 20;

pub struct Reviewer<G: Game> {
    pending: Pending<Step<G>>,
    progress: (usize, usize),
    /// Of the record as it was, which may be edited meanwhile.
    landmarks: Landmarks,
    is_mirrored: bool,
}

enum Step<G: Game> {
    Reached((usize, usize)),
    Ended(Result<Review<G>, EngineError>),
}

impl<G: Draw + Playable> Viewer<G> {
    pub(super) fn start_review(&mut self, errands: &mut Errands) {
        let (record, node) = (self.record.clone(), self.cursor.node());
        let pending = errands.start(move |workshop, stop, tell| {
            let report = |review: &Review<G>| tell(Step::Reached(review.progress));
            Step::Ended(
                workshop.with_engine(Limit::millis(MILLISECONDS_A_MOVE), |engine, limit| {
                    Review::of(&record, node, engine, limit, stop, report)
                }),
            )
        });
        let (landmarks, is_mirrored) = (Landmarks::of(&self.record), self.is_mirrored);
        let progress = (0, self.record.tree.ply(self.record.tree.end_of_line(node)) + 1);
        self.reviewer = Some(Reviewer { pending, progress, landmarks, is_mirrored });
    }

    pub(super) fn follow_review(&mut self) {
        let Some(mut reviewer) = self.reviewer.take() else { return };
        self.notice = Some(match reviewer.pending.news() {
            Some(Step::Ended(Ok(review))) => self.annotate(review, &reviewer),
            Some(Step::Ended(Err(error))) => sentence(error),
            news => {
                if let Some(Step::Reached(progress)) = news {
                    reviewer.progress = progress;
                }
                return self.reviewer = Some(reviewer);
            }
        });
    }

    /// Returns a summary.
    fn annotate(&mut self, mut review: Review<G>, reviewer: &Reviewer<G>) -> String {
        let moved = |node: &mut NodeId| {
            let now = self.landmarks.node(reviewer.landmarks.place(*node));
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
        let [first, second] = Side::BOTH.map(|side| G::KIND.side_name(side));
        let [blunders, mistakes, slips] =
            [Severity::Blunder, Severity::Mistake, Severity::Inaccuracy].map(|severity| {
                Side::BOTH.map(|side| review.count(side, severity).to_string()).join("–")
            });
        let counts = format!("blunders {blunders}, mistakes {mistakes}, inaccuracies {slips}");
        let extent = if review.progress.0 < review.progress.1 { " in part" } else { "" };
        format!("Reviewed{extent}. {first}–{second}: {counts}.")
    }
}

impl<G: Draw> Viewer<G> {
    /// It keeps what it has found. Says whether one was under way.
    pub(super) fn stop_review(&self) -> bool {
        self.reviewer.as_ref().map(|reviewer| reviewer.pending.stop()).is_some()
    }

    pub(super) fn review_progress(&self, canvas: &Canvas) -> Option<Span<'static>> {
        let (done, all) = self.reviewer.as_ref()?.progress;
        let (filled, key) =
            (BAR_WIDTH * done / all.max(1), canvas.keymap.label(Mode::Viewer, &[Action::Cancel]));
        let bar = "━".repeat(filled) + &"·".repeat(BAR_WIDTH.saturating_sub(filled));
        Some(format!("Reviewing {bar} {done}/{all}  {key} stops").into())
    }
}
