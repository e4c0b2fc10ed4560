//! The built-in engine: one search for chess, xiangqi and shogi, deepened a ply at a time.

mod alpha_beta;
mod budget;
mod mate;
mod order;
mod path;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::marker::PhantomData;
use std::sync::atomic::AtomicBool;

use alpha_beta::{AlphaBeta, Frame};
use budget::Budget;
use mate::{MateSearch, children};
use path::Path;
use table::Transpositions;

use super::{Analysis, BUILT_IN, EngineError, EngineLine, Limit, Report, RunningEngine, Score};
use crate::game::{History, Outcome, Refereed, SearchNode, referee};

const MAX_PLY: usize = 100;
const MAX_DEPTH: u32 = 64;
/// The score of a mate on the board. Each ply before it takes one off.
const MATE: i32 = 32_000;
const MATE_BOUND: i32 = MATE - 1000;
const MAX_EVALUATION: i32 = 30_000;
/// What a mating problem may take of a search that has no limit.
const TSUME_NODES: u64 = 100_000_000;

pub struct BuiltIn<N> {
    table: Transpositions,
    /// Whether the table holds the errors of a limited strength.
    has_errors: bool,
    game: PhantomData<N>,
}

/// A move of the root, with what the last search of it found.
struct Candidate<N: SearchNode> {
    child: N,
    moves: Vec<N::Move>,
    score: i32,
    depth: u32,
}

impl<N> Default for BuiltIn<N> {
    fn default() -> Self {
        Self { table: Transpositions::default(), has_errors: false, game: PhantomData }
    }
}

impl<N: SearchNode> RunningEngine<N::Game> for BuiltIn<N> {
    fn name(&self) -> &str {
        BUILT_IN
    }

    fn think(
        &mut self,
        history: &History<N::Game>,
        limit: &Limit,
        stop: &AtomicBool,
        report: Report<N::Game>,
    ) -> Result<Analysis<N::Game>, EngineError> {
        let (root, budget) = (N::of(history.position())?, Budget::new(limit, stop));
        if let Some(solution) = root.is_tsume().then(|| solve_tsume(&root, limit, stop)).flatten() {
            report(&solution);
            return Ok(solution);
        }
        let had_errors = std::mem::replace(&mut self.has_errors, limit.strength.is_some());
        if had_errors || self.has_errors {
            self.table = Transpositions::default();
        }
        let mut path = Path::default();
        for earlier in history.positions().take(history.moves().len()) {
            path.push(N::of(&earlier).ok().as_ref());
        }
        let mut search = AlphaBeta {
            table: &mut self.table,
            budget,
            path,
            order: Default::default(),
            lines: vec![Vec::new(); MAX_PLY],
            error: (limit.strength.map_or(0, |strength| strength.error()), fastrand::u64(..)),
        };
        let mut moves = Vec::from_iter(children(&root));
        let seen = HashSet::<u64>::from_iter(
            history.positions().filter_map(|it| Some(N::of(&it).ok()?.key())),
        );
        let is_safe = |(mv, child): &(N::Move, N)| {
            !seen.contains(&child.key()) || !forfeits(history, N::game_move(*mv))
        };
        if moves.iter().any(is_safe) {
            moves.retain(is_safe);
        }
        Ok(deepen(&mut search, &root, moves, limit, report))
    }
}

/// Whether the move, or a reply, completes a repetition that the mover loses. The search knows
/// perpetual check, but only the referee knows a chase.
fn forfeits<G: Refereed>(history: &History<G>, mv: G::Move) -> bool {
    let loss = Some(Outcome::Win(!history.position().turn()));
    let mut after = history.clone();
    after.play(mv);
    let key = after.position().repetition_key();
    let mut earlier = history.positions().zip(history.moves());
    let Some((_, &reply)) = earlier.find(|(position, _)| position.repetition_key() == key) else {
        return false;
    };
    let is_lost =
        |history: &History<G>| referee::rule(history).is_some_and(|it| it.outcome == loss);
    is_lost(&after) || {
        after.play(reply);
        is_lost(&after)
    }
}

fn deepen<N: SearchNode>(
    search: &mut AlphaBeta<N>,
    root: &N,
    moves: Vec<(N::Move, N)>,
    limit: &Limit,
    report: Report<N::Game>,
) -> Analysis<N::Game> {
    let untried = |(mv, child)| Candidate { child, moves: vec![mv], score: 0, depth: 0 };
    let mut candidates = Vec::from_iter(moves.into_iter().map(untried));
    let wanted = limit.lines.max(1).min(candidates.len());
    let is_forced = candidates.is_empty() || candidates.len() == 1 && limit.strength.is_some();
    for depth in 1..=limit.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
        let mut ranks = 0..wanted;
        if !ranks
            .all(|rank| bring_best_forward(search, root, &mut candidates[rank..], depth).is_some())
        {
            break;
        }
        candidates[..wanted].sort_by_key(|candidate| -candidate.score);
        report(&analysis(&candidates[..wanted]));
        // Pruning may hide a shorter mate for a few plies more.
        let is_proved = |found: &Candidate<N>| 2 * (MATE - found.score.abs()) + 2 <= depth as i32;
        if is_forced || candidates[..wanted].iter().all(is_proved) {
            break;
        }
    }
    analysis(&candidates[..wanted])
}

/// A move goes to the front as soon as it proves better, so an unfinished search is of use too.
fn bring_best_forward<N: SearchNode>(
    search: &mut AlphaBeta<N>,
    root: &N,
    candidates: &mut [Candidate<N>],
    depth: u32,
) -> Option<()> {
    let mut at = Frame { ply: 0, depth: depth as i32, alpha: -MATE, beta: MATE };
    for index in 0..candidates.len() {
        let candidate = &mut candidates[index];
        let score = search.try_move(root, &candidate.child, at, (index > 0).then_some(0))?;
        if score > at.alpha {
            (at.alpha, candidate.score, candidate.depth) = (score, score, depth);
            candidate.moves.splice(1.., search.lines[1].iter().copied());
            candidates[..=index].rotate_right(1);
        }
    }
    Some(())
}

fn analysis<N: SearchNode>(candidates: &[Candidate<N>]) -> Analysis<N::Game> {
    let line = |&Candidate { ref moves, score, depth, .. }: &Candidate<N>| EngineLine {
        moves: moves.iter().copied().map(N::game_move).collect(),
        score: (depth > 0).then_some(match score.abs() {
            MATE_BOUND.. => Score::Mate(score.signum() * (MATE - score.abs())),
            _ => Score::Points(score),
        }),
        win_rate: None,
        depth: Some(depth),
    };
    Analysis::of(candidates.iter().map(line).collect())
}

/// It leaves some of the time to the ordinary search, in case there is no mate by checks.
fn solve_tsume<N: SearchNode>(
    root: &N,
    limit: &Limit,
    stop: &AtomicBool,
) -> Option<Analysis<N::Game>> {
    let time = limit.time.map(|time| time / 4 * 3);
    let share = Limit { time, nodes: limit.nodes.or(Some(TSUME_NODES)), ..*limit };
    let plies = limit.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH);
    let moves = MateSearch::new(&mut Budget::new(&share, stop), true).line(root, plies)?;
    let (score, depth) = (Score::Mate(moves.len() as i32), moves.len() as u32);
    let moves = moves.into_iter().map(N::game_move).collect();
    Some(Analysis::of(vec![EngineLine {
        moves,
        score: Some(score),
        win_rate: None,
        depth: Some(depth),
    }]))
}

/// The shortest forced mate of at most so many plies. Without a king, the attacker must check.
#[cfg(test)]
pub fn find_mate<N: SearchNode>(
    position: &N::Game,
    plies: u32,
) -> Option<Vec<<N::Game as crate::game::Game>::Move>> {
    let (root, stop) = (N::of(position).unwrap(), AtomicBool::new(false));
    let mut budget = Budget::new(&Limit::default(), &stop);
    let line = MateSearch::new(&mut budget, root.is_tsume()).line(&root, plies)?;
    Some(line.into_iter().map(N::game_move).collect())
}

/// Every move that mates within so many plies.
#[cfg(test)]
pub fn mating_moves<N: SearchNode>(
    position: &N::Game,
    plies: u32,
) -> Vec<<N::Game as crate::game::Game>::Move> {
    let (root, stop) = (N::of(position).unwrap(), AtomicBool::new(false));
    let mut budget = Budget::new(&Limit::default(), &stop);
    let mut search = MateSearch::new(&mut budget, root.is_tsume());
    let attacks = children(&root).filter(|(_, next)| next.in_check() || !root.is_tsume());
    let mates = attacks.filter(|(_, next)| search.is_lost(next, plies - 1) == Some(true));
    mates.map(|(mv, _)| N::game_move(mv)).collect()
}
