//! The built-in engine for Go: a [tree] search over [playout]s, which knows when to pass and resign.

mod ownership;
mod patterns;
mod playout;
mod prior;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

pub use ownership::Ownership;
use tree::{Goal, Node, Tree};

use super::{
    Analysis, BUILT_IN, Claim, EngineError, EngineLine, Limit, Report, RunningEngine, Score,
};
use crate::game::go::chains::{Chains, Vertex};
use crate::game::go::{Go, Move};
use crate::game::{Game, History, Side};

/// The playouts of each strength but the best, for every 81 points of the board.
const PLAYOUTS: [u64; 5] = [12, 50, 200, 1000, 5000];
const OWNERSHIP_PLAYOUTS: usize = 200;
/// What a move inside settled territory must gain. Less is the noise of the playouts.
const WORTHWHILE_POINTS: f32 = 1.5;
const HOPELESS: f32 = 0.04;

pub struct MonteCarlo;

/// One question.
struct Search<'a> {
    position: &'a Go,
    board: Chains,
    limit: &'a Limit,
    stop: &'a AtomicBool,
    began: Instant,
    playouts: u64,
}

impl RunningEngine<Go> for MonteCarlo {
    fn name(&self) -> &str {
        BUILT_IN
    }

    fn think(
        &mut self,
        history: &History<Go>,
        limit: &Limit,
        stop: &AtomicBool,
        report: Report<Go>,
    ) -> Result<Analysis<Go>, EngineError> {
        let (position, began) = (history.position(), Instant::now());
        let mut search =
            Search { position, board: Chains::of(position), limit, stop, began, playouts: 0 };
        let mut found = search.run(report);
        if limit.strength.is_some() && search.is_hopeless(&found) {
            found.claim = Some(Claim::Resignation);
        }
        report(&found);
        Ok(found)
    }
}

impl Search<'_> {
    /// By area, a move inside settled territory costs nothing, so the search alone would never stop.
    /// Near the end such a move must therefore prove better than the best other one, or than passing.
    fn run(&mut self, report: Report<Go>) -> Analysis<Go> {
        let mut tree = self.tree(|_| true);
        let Some(useful) = self.useful_moves() else {
            self.grow(&mut tree, 1.0, report);
            return self.analysis(&tree);
        };
        self.grow(&mut tree, 0.6, &mut |_| {});
        if useful.contains(&tree.ranking()[0].vertex()) {
            self.grow(&mut tree, 1.0, report);
            return self.analysis(&tree);
        }
        let mut quiet = self.tree(|at| useful.contains(&at));
        self.grow(&mut quiet, 1.0, &mut |_| {});
        let (best, other) = (tree.ranking()[0], quiet.ranking()[0]);
        let noise = 30.0 / (best.visits.min(other.visits) as f32).sqrt();
        let is_needed = best.lead - other.lead > WORTHWHILE_POINTS.max(noise);
        self.analysis(if is_needed { &tree } else { &quiet })
    }

    fn tree(&self, is_wanted: impl Fn(Vertex) -> bool) -> Tree {
        let is_allowed =
            |at| is_wanted(at) && self.position.judge(self.move_at(at, self.position)).is_ok();
        // A bounded search is a test's, and must repeat.
        let seed = self.limit.nodes.unwrap_or_else(|| fastrand::u64(..));
        Tree::new(&self.board, Goal::Win { komi: komi_by_area(self.position) }, is_allowed, seed)
    }

    /// Searches until this share of the limit is spent, and reports at ever longer gaps.
    fn grow(&mut self, tree: &mut Tree, share: f64, report: Report<Go>) {
        let by_strength = self.limit.strength.and_then(|strength| PLAYOUTS.get(strength as usize));
        let by_strength =
            by_strength.map(|playouts| playouts * self.board.size().area().max(81) as u64 / 81);
        let most = by_strength.into_iter().chain(self.limit.nodes).min().unwrap_or(u32::MAX.into());
        let mut next_report = 500;
        loop {
            tree.grow();
            self.playouts += 1;
            let is_late = || {
                self.limit.time.is_some_and(|time| {
                    self.began.elapsed().as_secs_f64() >= share * time.as_secs_f64()
                })
            };
            if self.playouts as f64 >= share * most as f64
                || self.stop.load(Ordering::Relaxed)
                || is_late()
            {
                return;
            }
            if tree.playouts() >= next_report {
                next_report += next_report.min(10_000);
                report(&self.analysis(tree));
            }
        }
    }

    /// The moves outside settled territory that throw no stones away. `None` early in the game.
    fn useful_moves(&self) -> Option<Vec<Vertex>> {
        let (position, board, side) = (self.position, &self.board, self.board.turn);
        (self.position.follows_pass() || 4 * board.vacant().len() <= 3 * board.size().area())
            .then_some(())?;
        let ownership = Ownership::sampled(position, OWNERSHIP_PLAYOUTS);
        let count = ownership.count(position);
        let is_settled = |point| {
            let is_held = |owner| {
                count.territory(owner).contains(&point) && ownership.is_clearly(point, owner)
            };
            Side::BOTH.into_iter().any(is_held)
        };
        // By territory the last neutral points are worth nothing, and one pass answers another.
        let is_over = self.position.follows_pass()
            && !count.rules().counts_area()
            && count.open_points() + ownership.doubts(&count) == 0;
        let useful = board.size().points().filter(|&point| {
            let at = board.vertex(point);

            let is_clearing =
                !count.rules().removes_dead_stones() && ownership.is_clearly(point, side);
            !is_over
                && !is_settled(point)
                && board.is_legal(at, side)
                && (board.is_safe(at, side) || is_clearing)
        });
        Some(useful.map(|point| board.vertex(point)).collect())
    }

    /// A person plays on while the board is open or the game close, and counts one that is over.
    fn is_hopeless(&self, found: &Analysis<Go>) -> bool {
        let (Some(best), area) = (found.lines.first(), self.board.size().area()) else {
            return false;
        };
        let margin = 100 * (5 + area as i32 / 20);
        let is_far_behind = matches!(best.score, Some(Score::Points(lead)) if lead < -margin);
        let is_late = 5 * self.board.vacant().len() <= 3 * area;
        is_far_behind
            && is_late
            && !self.position.follows_pass()
            && best.moves[0].point.is_some()
            && self.playouts >= 50
            && best.win_rate.is_some_and(|rate| rate < HOPELESS)
    }

    fn move_at(&self, at: Vertex, position: &Go) -> Move {
        Move { side: position.turn(), point: self.board.point(at) }
    }

    fn analysis(&self, tree: &Tree) -> Analysis<Go> {
        let line = |first: &Node| {
            let play = |position: &mut Go, at| {
                let mv =
                    Some(self.move_at(at, position)).filter(|&mv| position.judge(mv).is_ok())?;
                position.play(mv);
                Some(mv)
            };
            EngineLine {
                moves: tree.line(first).scan(self.position.clone(), play).collect(),
                score: Some(Score::of_lead(tree.lead(first).into())),
                win_rate: Some(first.win_rate),
                depth: None,
            }
        };
        let tried = tree.ranking().into_iter().filter(|node| node.visits > 0);
        let lines = tried.take(self.limit.lines.max(1)).map(line).collect();
        Analysis { playouts: Some(self.playouts), ..Analysis::of(lines) }
    }
}

/// What White must get for a count by area to agree with the game's own.
///
/// Territory is area less the stones that a side has played. From here on the sides play in turn, so
/// the side to move will play half a stone more.
fn komi_by_area(position: &Go) -> f32 {
    let conditions = position.conditions;
    let played = |side| {
        let standing = position.size().points().filter(|&at| position.stone_at(at) == Some(side));
        standing.count() as f32 + position.prisoners(!side) as f32
    };
    conditions.komi as f32
        + match conditions.rules().counts_area() {
            true => conditions.compensation().into(),
            false => played(Side::First) - played(Side::Second) + [0.5, -0.5][position.turn()],
        }
}
