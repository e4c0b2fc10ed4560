//! Principal variation search. Every method gives `None` once the budget is spent.

use super::budget::Budget;
use super::order::Order;
use super::path::Path;
use super::table::{Bound, Transposition, Transpositions};
use super::{MATE, MATE_BOUND, MAX_EVALUATION, MAX_PLY};
use crate::game::{SearchNode, scatter};

/// How much a quiet move is taken to change an evaluation at most, for each ply.
const SWING: i32 = 120;
/// Captures are followed no further than this.
const QUIESCENCE_PLIES: i32 = 10;

pub struct AlphaBeta<'a, N: SearchNode> {
    pub table: &'a mut Transpositions,
    pub budget: Budget<'a>,
    pub path: Path,
    pub order: Order,
    /// The best line from the node at each ply.
    pub lines: Vec<Vec<N::Move>>,
    /// The most by which to misjudge a position, and the seed that decides by how much.
    pub error: (u32, u64),
}

/// Where a node lies, and the scores between which its own matters.
#[derive(Clone, Copy)]
pub struct Frame {
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
}

impl Frame {
    /// For the reply.
    fn next(self, plies_less: i32) -> Self {
        let Self { ply, depth, alpha, beta } = self;
        Self { ply: ply + 1, depth: depth - plies_less, alpha: -beta, beta: -alpha }
    }

    /// Asks only whether alpha can be beaten.
    fn narrow(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }

    fn is_narrow(self) -> bool {
        self.beta == self.alpha + 1
    }
}

impl<N: SearchNode> AlphaBeta<'_, N> {
    /// The score of the move from `node` to `child`. Any but the first is expected to fail, and
    /// so is tried cheaply, `reduction` plies shallower.
    pub fn try_move(
        &mut self,
        node: &N,
        child: &N,
        at: Frame,
        reduction: Option<i32>,
    ) -> Option<i32> {
        let plies = i32::from(!child.in_check());
        self.path.push(Some(node));
        let mut score = MATE;
        if let Some(reduction @ 1..) = reduction {
            score = -self.search(child, at.narrow().next(plies + reduction))?;
        }
        if reduction.is_some() && score > at.alpha && !at.is_narrow() {
            score = -self.search(child, at.narrow().next(plies))?;
        }
        if score > at.alpha {
            score = -self.search(child, at.next(plies))?;
        }
        self.path.pop();
        Some(score)
    }

    fn search(&mut self, node: &N, at: Frame) -> Option<i32> {
        self.lines[at.ply].clear();
        if let Some(score) = self.path.repetition(node).or(node.is_drawn().then_some(0)) {
            return Some(score);
        }
        if at.depth <= 0 || at.ply + 1 >= MAX_PLY {
            return self.quiesce(node, Frame { depth: 0, ..at });
        }
        self.budget.spend()?;
        // A mate that is already known is nearer than any from here.
        let nearest_mate = MATE - at.ply as i32 - 1;
        if at.alpha >= nearest_mate {
            return Some(nearest_mate);
        }
        let entry = self.table.get(node.key(), at.ply);
        let settles =
            |entry: &Transposition| at.is_narrow() && entry.settles(at.depth, at.alpha, at.beta);
        if let Some(entry) = entry.filter(settles) {
            return Some(entry.score);
        }
        let may_prune = at.is_narrow() && !node.in_check() && at.beta.abs() < MATE_BOUND;
        let standing = may_prune.then(|| self.evaluate(node));
        if let Some(standing) = standing
            && self.is_far_ahead(node, at, standing)?
        {
            return Some(at.beta);
        }
        self.search_moves(node, at, standing, entry.map_or(0, |entry| entry.best))
    }

    /// Whether the side to move would reach beta even after a setback, or without moving.
    fn is_far_ahead(&mut self, node: &N, at: Frame, standing: i32) -> Option<bool> {
        if at.depth <= 3 && standing - SWING * at.depth >= at.beta {
            return Some(true);
        }
        let passed = (at.depth >= 3 && standing >= at.beta).then(|| node.after_pass());
        let Some(passed) = passed.flatten() else { return Some(false) };
        self.path.push(None::<&N>);
        let score = -self.search(&passed, at.next(3 + at.depth / 5))?;
        self.path.pop();
        Some(score >= at.beta)
    }

    fn search_moves(
        &mut self,
        node: &N,
        mut at: Frame,
        standing: Option<i32>,
        remembered: u16,
    ) -> Option<i32> {
        let mut best =
            Transposition { best: remembered, score: -MATE, depth: at.depth, bound: Bound::AtMost };
        let (mut legal, mut failed) = (0, Vec::new());
        for mv in self.order.moves(node, at.ply, remembered) {
            let Some(child) = node.after(mv) else { continue };
            legal += 1;
            let is_quiet = node.gain(mv) == 0;
            let is_dull = is_quiet && !node.in_check() && !child.in_check();
            if is_dull
                && best.score > -MATE_BOUND
                && standing.is_some_and(|s| is_hopeless(at, s, legal))
            {
                continue;
            }
            let reduction = (legal > 1).then(|| if is_dull { reduction(at, legal) } else { 0 });
            let score = self.try_move(node, &child, at, reduction)?;
            best.score = best.score.max(score);
            if score >= at.beta {
                (best.best, best.bound) = (N::code(mv), Bound::AtLeast);
                if is_quiet {
                    self.order.reward(best.best, &failed, at.ply, at.depth);
                }
                self.extend_line(at.ply, mv);
                break;
            }
            if score > at.alpha {
                (at.alpha, best.best, best.bound) = (score, N::code(mv), Bound::Exact);
                self.extend_line(at.ply, mv);
            }
            failed.extend(is_quiet.then_some(N::code(mv)));
        }
        if legal == 0 {
            return Some(if node.in_check() || N::STALEMATE_LOSES {
                at.ply as i32 - MATE
            } else {
                0
            });
        }
        self.table.put(node.key(), at.ply, best);
        Some(best.score)
    }

    /// Plays out the captures and answers the checks, until the position can be evaluated.
    fn quiesce(&mut self, node: &N, mut at: Frame) -> Option<i32> {
        self.budget.spend()?;
        if at.depth <= -QUIESCENCE_PLIES || at.ply + 1 >= MAX_PLY {
            return Some(self.evaluate(node));
        }
        let mut best = if node.in_check() { at.ply as i32 - MATE } else { self.evaluate(node) };
        if best >= at.beta {
            return Some(best);
        }
        let moves = match node.in_check() {
            true => self.order.moves(node, at.ply, 0),
            false => Order::captures(node, at.alpha - best - 2 * SWING),
        };
        for mv in moves {
            // One quiet escape is enough to show that it is not mate.
            if best >= at.beta || best > -MATE_BOUND && node.gain(mv) == 0 {
                break;
            }
            let Some(child) = node.after(mv) else { continue };
            at.alpha = at.alpha.max(best);
            best = best.max(-self.quiesce(&child, at.next(1))?);
        }
        Some(best)
    }

    fn evaluate(&self, node: &N) -> i32 {
        let (most, seed) = self.error;
        let error = (scatter(node.key() ^ seed) as u32 % (2 * most + 1)) as i32 - most as i32;
        (node.evaluate() + error).clamp(1 - MAX_EVALUATION, MAX_EVALUATION - 1)
    }

    fn extend_line(&mut self, ply: usize, mv: N::Move) {
        if let [line, rest, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(rest);
        }
    }
}

/// Whether the nth move, a quiet one near the horizon, is not worth trying.
fn is_hopeless(at: Frame, standing: i32, nth: i32) -> bool {
    at.depth <= 3
        && (standing + SWING * at.depth + SWING / 2 <= at.alpha || nth > 8 * at.depth * at.depth)
}

/// How much shallower the nth move is tried, if it is a quiet one.
fn reduction(at: Frame, nth: i32) -> i32 {
    if at.depth < 3 || nth < 4 {
        return 0;
    }
    let plies = (at.depth.ilog2() * nth.ilog2()) as i32 / 4 + i32::from(at.is_narrow());
    plies.min(at.depth - 2)
}
