//! Has an engine look at every position of a line, and finds the mistakes.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::engine::{BUILT_IN, EngineError, EnginePool, Limit, Playable};
use crate::game::{Game, GameKind, History, Outcome, Side};
use crate::record::{Evaluation, NodeId, Notes, Record, Step, key};

/// How much of the better line is put into the record.
const SHOWN_PLIES: usize = 6;
/// The built-in engine sees losses of so many points in good moves of Go too.
const ROUGHNESS: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    /// A loss of 0.1 is five points of winning chance.
    fn of(loss: f32) -> Option<Self> {
        let steps = [(0.3, Self::Blunder), (0.2, Self::Mistake), (0.1, Self::Inaccuracy)];
        Some(steps.into_iter().find(|&(least, _)| loss >= least)?.1)
    }

    /// In Go a lost game can still be played badly, so points count and not chances.
    fn of_points(points: f32) -> Option<Self> {
        let steps = [(12.0, Self::Blunder), (6.0, Self::Mistake), (3.0, Self::Inaccuracy)];
        Some(steps.into_iter().find(|&(least, _)| points >= least)?.1)
    }

    fn property(self, game: GameKind) -> (&'static str, &'static str) {
        let properties = match game {
            GameKind::Go => [("DO", ""), ("BM", "1"), ("BM", "2")],
            _ => [(key::GLYPH, "6"), (key::GLYPH, "2"), (key::GLYPH, "4")],
        };
        properties[self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Mistake<G: Game> {
    pub node: NodeId,
    pub side: Side,
    pub severity: Severity,
    /// What it loses, in Go.
    pub points: Option<f32>,
    /// The engine's line, in place of the move. It is never empty.
    pub better: Vec<G::Move>,
}

#[derive(Clone, Debug)]
pub struct Review<G: Game> {
    /// The value at each node, from the first player's side, with the depth of its search.
    pub evaluations: Vec<(NodeId, Evaluation, Option<u32>)>,
    pub mistakes: Vec<Mistake<G>>,
    /// How many positions have been looked at, and how many the line has.
    pub progress: (usize, usize),
    /// How many of their moves could not be judged.
    pub unjudged: usize,
    /// What the engine calls itself.
    pub engine: String,
}

impl<G: Playable> Review<G> {
    /// Reviews the whole line that passes through `node`, with `limit` for each position, and
    /// reports after each. If `stop` is set, it returns what it has.
    pub fn of(
        record: &Record<G>,
        node: NodeId,
        engine: &EnginePool,
        limit: &Limit,
        stop: &AtomicBool,
        mut report: impl FnMut(&Self),
    ) -> Result<Self, EngineError> {
        let (tree, mut history) = (&record.tree, History::at(record, NodeId::ROOT));
        let mut line = Vec::from_iter(tree.ancestry(tree.end_of_line(node)));
        line.reverse();
        line.truncate(
            line.iter().take_while(|&&node| !matches!(tree.step(node), Step::Unread(_))).count(),
        );
        let is_new = |node| node == NodeId::ROOT || tree.move_at(node).is_some();
        let total = line.iter().filter(|&&node| is_new(node)).count();
        let mut review = Self {
            evaluations: Vec::new(),
            mistakes: Vec::new(),
            progress: (0, total),
            unjudged: 0,
            engine: String::new(),
        };
        let limit = &Limit { is_for_review: true, ..*limit };
        let (mut before, mut refusal) = (None, None);
        for node in line {
            let side = history.position().turn();
            if node != NodeId::ROOT {
                history.follow(record, node);
            }
            if tree.setup(node).is_some() {
                before = None;
            }
            if !is_new(node) {
                continue;
            }
            let found = match review.assess(&history, engine, limit, stop) {
                _ if stop.load(Ordering::Relaxed) => return Ok(review),
                Err(error @ (EngineError::Position(_) | EngineError::Unable(_))) => {
                    refusal = Some(error);
                    None
                }
                found => found?,
            };
            review
                .evaluations
                .extend(found.as_ref().map(|&(value, depth, _)| (node, value, depth)));
            let played = tree.move_at(node).filter(|mv| history.moves().last() == Some(mv));
            match (before, played, &found) {
                (Some(before), Some(mv), &Some((after, ..))) => {
                    review.mistakes.extend(review.mistake(node, side, mv, before, after))
                }
                _ => review.unjudged += usize::from(node != NodeId::ROOT),
            }
            before = found;
            review.progress.0 += 1;
            report(&review);
        }
        let scoreless = || EngineError::Unable("the engine gives no scores".to_owned());
        if review.evaluations.is_empty() {
            Err(refusal.unwrap_or_else(scoreless))
        } else {
            Ok(review)
        }
    }

    /// Writes the evaluations, marks the mistakes that have no mark, and adds the better lines.
    pub fn annotate(&self, record: &mut Record<G>) {
        let tree = &mut record.tree;
        self.evaluations
            .iter()
            .for_each(|&(node, value, depth)| value.write(depth, tree.notes_mut(node)));
        for Mistake { node, severity, better, .. } in &self.mistakes {
            if !tree.notes(*node).is_some_and(Notes::judges_move) {
                let (name, value) = severity.property(G::KIND);
                tree.notes_mut(*node).extra.push(name, value);
            }
            let parent = tree.parent(*node).unwrap_or(NodeId::ROOT);
            if tree.children(parent).all(|child| tree.move_at(child) != better.first().copied()) {
                better
                    .iter()
                    .take(SHOWN_PLIES)
                    .fold(parent, |above, &mv| tree.add(above, Step::Move(mv)));
            }
        }
    }

    /// Whether moves are left that may be mistakes too.
    pub fn is_partial(&self) -> bool {
        self.progress.0 < self.progress.1 || self.unjudged > 0
    }

    /// The mistakes in a game of Go, each with the points that it loses, the largest first.
    pub fn largest_losses(&self) -> Vec<(&Mistake<G>, f32)> {
        let mut losses =
            Vec::from_iter(self.mistakes.iter().filter_map(|it| Some((it, it.points?))));
        losses.sort_by(|a, b| b.1.total_cmp(&a.1));
        losses
    }

    pub fn count(&self, side: Side, severity: Severity) -> usize {
        self.mistakes
            .iter()
            .filter(|found| (found.side, found.severity) == (side, severity))
            .count()
    }
}

/// A position's worth, the depth of the search, and its best line.
type Assessment<G> = (Evaluation, Option<u32>, Vec<<G as Game>::Move>);

impl<G: Playable> Review<G> {
    fn assess(
        &mut self,
        history: &History<G>,
        engine: &EnginePool,
        limit: &Limit,
        stop: &AtomicBool,
    ) -> Result<Option<Assessment<G>>, EngineError> {
        // Players need not claim a draw, so only an end on the board spares the engine.
        let position = history.position();
        if let Some(outcome) = position.outcome() {
            let value = match outcome {
                Outcome::Win(winner) => Evaluation::Mate(winner, Some(0)),
                Outcome::Draw => Evaluation::Score(0.0),
            };
            return Ok(Some((value, None, Vec::new())));
        }
        let found = engine.think(history, limit, stop, |_| {})?;
        self.engine = found.engine;
        let best = found.lines.into_iter().next();
        Ok(best.and_then(|line| Some((line.score?.evaluation(position), line.depth, line.moves))))
    }

    fn mistake(
        &self,
        node: NodeId,
        side: Side,
        played: G::Move,
        (before, _, better): Assessment<G>,
        after: Evaluation,
    ) -> Option<Mistake<G>> {
        let loss = (before.lead(G::KIND) - after.lead(G::KIND)) * [1.0, -1.0][side];
        let points = match (before, after) {
            (Evaluation::Score(before), Evaluation::Score(after)) if G::PLACES_STONES => {
                Some((before - after) / [100.0, -100.0][side])
            }
            _ => None,
        };
        let allowance = if self.engine == BUILT_IN { ROUGHNESS } else { 0.0 };
        let severity =
            points.map_or(Severity::of(loss), |points| Severity::of_points(points - allowance))?;
        (*better.first()? != played).then_some(Mistake { node, side, severity, points, better })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::testing::{outline, read_one};
    use crate::format::{Format, Writing};
    use crate::game::{chess::Chess, go::Go, shogi::Shogi, xiangqi::Xiangqi};
    use crate::record::{AnyRecord, Evaluations};

    fn review<G: Playable>(record: &Record<G>) -> Result<Review<G>, EngineError> {
        let (engine, stop) = (EnginePool::default(), AtomicBool::new(false));
        Review::of(record, NodeId::ROOT, &engine, &Limit::depth(2), &stop, |_| {})
    }

    #[test]
    fn a_blunder_is_marked_once_and_the_graph_is_filled() {
        let mut record = read_one::<Chess>("[Event \"a\"]\n\n1. f3 e5 2. g4 Qh4# 0-1");
        let found = review(&record).unwrap();
        assert_eq!(Side::BOTH.map(|side| found.count(side, Severity::Blunder)), [1, 0]);
        found.annotate(&mut record);
        let once = outline(&record);
        found.annotate(&mut record);
        assert!(once.contains("g2g4 (") && once == outline(&record), "{once}");
        let (graph, blunder) = (Evaluations::of(&record).unwrap(), record.node_after(3));
        assert_eq!(record.tree.extra(blunder, key::GLYPH), ["4"]);
        assert_eq!(graph.at(blunder), Some(Evaluation::Mate(Side::Second, Some(1))));
        assert!(
            found.progress == (5, 5)
                && found.evaluations.iter().all(|&(node, ..)| graph.at(node).is_some())
        );
    }

    #[test]
    fn only_a_shallower_evaluation_gives_way_and_only_a_verdict_is_a_mark() {
        let moves =
            "1. f3 {[%eval 0.01,1]} e5 {[%eval -0.70]} 2. g4 $19 {[%eval -9.00,40]} Qh4# 0-1";
        let mut record = read_one::<Chess>(format!("[Event \"a\"]\n\n{moves}"));
        review(&record).unwrap().annotate(&mut record);
        let [first, second, third] =
            [1, 2, 3].map(|ply| record.tree.extra(record.node_after(ply), "eval"));
        assert!(
            first[0].ends_with(",2") && second == ["-0.70"] && third == ["-9.00,40"],
            "{first:?}"
        );
        assert_eq!(record.tree.extra(record.node_after(3), key::GLYPH), ["19", "4"]);
    }

    #[test]
    fn a_reviewed_record_loses_nothing_in_a_format_without_glyphs() {
        fn check<G: Playable>(text: &str, format: &str, blunder: usize)
        where
            Record<G>: TryFrom<AnyRecord> + Into<AnyRecord>,
        {
            let mut record = read_one::<G>(text);
            for _ in 0..2 {
                review(&record).unwrap().annotate(&mut record);
                let mut writing = Writing::default();
                let bytes = Format::by_id(format).unwrap().write(&record.into(), &mut writing);
                assert_eq!(writing.losses, [""; 0]);
                record = read_one(bytes.unwrap());
            }
            let comment = record.tree.comment(record.node_after(blunder)).unwrap();
            assert!(
                comment.matches("悪手").count() == 1 && Evaluations::of(&record).is_some(),
                "{comment}"
            );
        }
        check::<Shogi>("position startpos moves 7g7f 3c3d 7i6h 2b8h+", "kif", 3);
        check::<Xiangqi>(
            "[Game \"Chinese Chess\"]\n\n1. a0a1 a9a8 2. a1d1 a8d8 3. h2e2 d8d1",
            "xqf",
            5,
        );
    }

    #[test]
    fn go_and_shogi_keep_evaluations_in_their_own_ways() {
        fn check<G: Playable>(mut record: Record<G>, values: [Evaluation; 2]) {
            let evaluations = Vec::from_iter(
                record.tree.ids().zip(values).map(|(node, value)| (node, value, Some(9))),
            );
            let review = Review {
                evaluations,
                mistakes: Vec::new(),
                progress: (2, 2),
                unjudged: 0,
                engine: String::new(),
            };
            review.annotate(&mut record);
            let graph = Evaluations::of(&record).unwrap();
            assert!(
                review.evaluations.iter().all(|&(node, value, _)| graph.at(node) == Some(value))
            );
        }
        check(
            read_one::<Go>("(;SZ[9];B[ee])"),
            [Evaluation::Score(-350.0), Evaluation::Score(25.0)],
        );
        let values = [Evaluation::Score(-35.0), Evaluation::Mate(Side::Second, Some(4))];
        check(read_one::<Shogi>("position startpos moves 7g7f"), values);
    }

    #[test]
    fn bad_moves_in_go_are_found_even_when_the_game_is_already_lost() {
        let record = read_one::<Go>("(;SZ[7]KM[60];B[aa];W[dd];B[ga];W[dc];B[gg];W[ce])");
        let (engine, stop) = (EnginePool::default(), AtomicBool::new(false));
        let limit = Limit { nodes: Some(500), ..Limit::default() };
        let found = Review::of(&record, NodeId::ROOT, &engine, &limit, &stop, |_| {}).unwrap();
        let losses = found.largest_losses();
        assert!(
            losses.len() >= 2
                && losses[..2].iter().all(|(it, points)| it.side == Side::First && *points > 3.0),
            "{losses:?}"
        );
        assert!(losses.is_sorted_by(|a, b| a.1 >= b.1) && !found.is_partial());
    }

    #[test]
    fn a_game_that_the_engine_refuses_is_an_error() {
        let record = read_one::<Chess>("[Variant \"Atomic\"]\n\n1. e4 *");
        assert!(review(&record).unwrap_err().to_string().contains("Atomic"));
    }
}
