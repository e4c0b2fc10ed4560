//! Has engines look at every position of a line, and judges the moves between them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::{Losses, Mistake, Review, Severity};
use crate::engine::{EngineError, EnginePool, Limit, Playable};
use crate::game::{Game, GameKind, History, Outcome, Side};
use crate::record::{Evaluation, NodeId, Record, Step};
use crate::source::locked;

/// A move is acquitted by what the engine sees up to so many plies after it.
const HINDSIGHT: usize = 3;

/// A review under way. Any number of threads may [work](Self::work) on it, each with an engine.
pub struct Reviewing<'a, G: Game> {
    record: &'a Record<G>,
    line: Vec<NodeId>,
    limit: Limit,
    /// The place in the line of the next node that no thread has taken.
    next: AtomicUsize,
    /// By the place in the line.
    found: Mutex<Vec<Option<Answer<G>>>>,
    done: AtomicUsize,
    /// How many of the nodes have a position to look at.
    pub total: usize,
}

type Answer<G> = Result<Assessment<G>, EngineError>;

struct Assessment<G: Game> {
    /// `None` if the engine gives no score.
    value: Option<Evaluation>,
    depth: Option<u32>,
    best_line: Vec<G::Move>,
    engine: String,
    turn: Side,
    /// The move that led here, if it is legal and nothing else has changed the board.
    played: Option<G::Move>,
}

impl<G: Playable> Review<G> {
    /// Reviews the whole line that passes through `node`, on this thread. See [`Reviewing::work`].
    pub fn of(
        record: &Record<G>,
        node: NodeId,
        engine: &EnginePool,
        limit: &Limit,
        stop: &AtomicBool,
        mut report: impl FnMut((usize, usize)),
    ) -> Result<Self, EngineError> {
        let reviewing = Reviewing::new(record, node, limit);
        reviewing.work(engine, stop, |done| report((done, reviewing.total)));
        reviewing.finish()
    }
}

impl<'a, G: Playable> Reviewing<'a, G> {
    /// `limit` is for each position.
    pub fn new(record: &'a Record<G>, node: NodeId, limit: &Limit) -> Self {
        let tree = &record.tree;
        let mut line = Vec::from_iter(tree.ancestry(tree.end_of_line(node)));
        line.reverse();
        line.truncate(
            line.iter().take_while(|&&it| !matches!(tree.step(it), Step::Unread(_))).count(),
        );
        let (next, done) = Default::default();
        let found = Mutex::new(line.iter().map(|_| None).collect());
        let limit = Limit { is_for_review: true, ..*limit };
        let mut reviewing = Self { record, line, limit, next, found, done, total: 0 };
        reviewing.total = reviewing.line.iter().filter(|&&node| reviewing.is_new(node)).count();
        reviewing
    }

    fn is_new(&self, node: NodeId) -> bool {
        let tree = &self.record.tree;
        node == NodeId::ROOT || tree.move_at(node).is_some() || tree.setup(node).is_some()
    }

    /// Takes positions until none is left, an engine fails or `stop` is set. After each it reports how
    /// many are done in all.
    pub fn work(&self, engine: &EnginePool, stop: &AtomicBool, mut report: impl FnMut(usize)) {
        let (mut history, mut reached) = (History::at(self.record, NodeId::ROOT), 0);
        loop {
            let place = self.next.fetch_add(1, Ordering::Relaxed);
            let Some(&node) = self.line.get(place) else { return };
            self.line[reached + 1..place + 1]
                .iter()
                .for_each(|&it| history.follow(self.record, it));
            reached = place;
            if !self.is_new(node) {
                continue;
            }
            let found = self.assess(&history, node, engine, stop);
            if stop.load(Ordering::Relaxed) {
                return;
            }
            if found.as_ref().is_err_and(|error| !is_refusal(error)) {
                self.next.store(self.line.len(), Ordering::Relaxed);
            }
            locked(&self.found)[place] = Some(found);
            report(self.done.fetch_add(1, Ordering::Relaxed) + 1);
        }
    }

    /// What the first engine to answer calls itself.
    pub fn engine(&self) -> Option<String> {
        let found = locked(&self.found);
        found.iter().flatten().flatten().map(|it| it.engine.clone()).find(|name| !name.is_empty())
    }

    fn assess(
        &self,
        history: &History<G>,
        node: NodeId,
        engine: &EnginePool,
        stop: &AtomicBool,
    ) -> Answer<G> {
        let (position, tree) = (history.position(), &self.record.tree);
        let played = tree
            .move_at(node)
            .filter(|mv| history.moves().last() == Some(mv) && tree.setup(node).is_none());
        let (value, depth, best_line, name) = Default::default();
        let mut found =
            Assessment { value, depth, best_line, engine: name, turn: position.turn(), played };
        // Players need not claim a draw, so only an end on the board spares the engine.
        if let Some(outcome) = position.outcome() {
            return Ok(Assessment { value: Some(value_of(outcome)), ..found });
        }
        let analysis = engine.think(history, &self.limit, stop, |_| {})?;
        found.engine = analysis.engine;
        if let Some(line) = analysis.lines.into_iter().next() {
            found.value = line.score.map(|score| score.evaluation(position));
            (found.depth, found.best_line) = (line.depth, line.moves);
        }
        Ok(found)
    }

    pub fn is_cut_short(&self) -> bool {
        self.done.load(Ordering::Relaxed) < self.total
    }

    /// After a stop, it has what was found until then.
    pub fn finish(&self) -> Result<Review<G>, EngineError> {
        let (evaluations, mistakes, losses) = Default::default();
        let progress = (self.done.load(Ordering::Relaxed), self.total);
        let engine = self.engine().unwrap_or_default();
        let mut review = Review { evaluations, mistakes, progress, unjudged: 0, losses, engine };
        let (tree, mut refusal, mut steps) = (&self.record.tree, None, Vec::new());
        let found = std::mem::take(&mut *locked(&self.found));
        for (&node, found) in self.line.iter().zip(found).filter(|it| self.is_new(*it.0)) {
            let found = match found {
                Some(Err(error)) if !is_refusal(&error) => return Err(error),
                found => found.and_then(|it| it.map_err(|error| refusal = Some(error)).ok()),
            };
            review
                .evaluations
                .extend(found.as_ref().and_then(|it| Some((node, it.value?, it.depth))));
            steps.push((node, found));
        }
        for (place, &(node, _)) in steps.iter().enumerate().skip(1) {
            let line = steps[place - 1..].iter().take(2 + HINDSIGHT).map_while(|it| it.1.as_ref());
            if tree.move_at(node).is_some() && review.judge(node, &Vec::from_iter(line)).is_none() {
                review.unjudged += 1;
            }
        }
        if review.evaluations.is_empty() && !self.is_cut_short() {
            return Err(
                refusal.unwrap_or(EngineError::Unable("the engine gives no scores".to_owned()))
            );
        }
        Ok(review)
    }
}

impl<G: Game> Review<G> {
    /// Judges the move from the first of these positions to the second. `None` if the engine has said too little.
    ///
    /// The engine's own move loses nothing. Nor does a sacrifice that it understands only a little later, after
    /// the very replies that it has asked for.
    fn judge(&mut self, node: NodeId, line: &[&Assessment<G>]) -> Option<()> {
        let &[before, after, ..] = line else { return None };
        let (side, played, better) = (before.turn, after.played?, &before.best_line);
        let is_forced = |[from, to]: &&[&Assessment<G>; 2]| {
            to.played.is_some()
                && (from.turn == side || to.played.as_ref() == from.best_line.first())
        };
        let worth = |value: Evaluation| bounded(value.by(side), G::KIND);
        // The side's own later moves count only once they have been answered so too.
        let later =
            line[1..].array_windows().take_while(is_forced).filter(|[from, _]| from.turn != side);
        let best = |one, other| if worth(other) > worth(one) { other } else { one };
        let values = [before.value?, later.filter_map(|[_, to]| to.value).fold(after.value?, best)];
        let is_best = better.first().is_none_or(|&best| best == played);
        let loss = if is_best { 0.0 } else { (worth(values[0]) - worth(values[1])).max(0.0) };
        self.losses[side].add(Losses { total: loss.into(), moves: 1 });
        let severity = Severity::between(G::KIND, side, values, &self.engine).filter(|_| !is_best);
        self.mistakes.extend(severity.map(|severity| Mistake {
            node,
            side,
            severity,
            loss,
            better: better.clone(),
        }));
        Some(())
    }
}

pub fn value_of(outcome: Outcome) -> Evaluation {
    match outcome {
        Outcome::Win(winner) => Evaluation::Mate(winner, Some(0)),
        Outcome::Draw => Evaluation::Score(0.0),
    }
}

/// A score in which a mate, or a game that is long decided, does not drown all other moves.
fn bounded(value: Evaluation, game: GameKind) -> f32 {
    let bound = match game {
        GameKind::Go => 40_000.0,
        GameKind::Shogi => 3000.0,
        GameKind::Xiangqi | GameKind::Chess => 1000.0,
    };
    match value {
        Evaluation::Score(score) => score.clamp(-bound, bound),
        _ => bound * value.lead(game),
    }
}

/// Whether the engine is sound, and only declines this position.
fn is_refusal(error: &EngineError) -> bool {
    matches!(error, EngineError::Position(_) | EngineError::Unable(_))
}
