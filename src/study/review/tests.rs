//! Reviews by the built-in engine, at a fixed depth.

use std::sync::atomic::AtomicBool;

use super::*;
use crate::engine::{EngineError, EnginePool, Limit, Playable};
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
    let moves = "1. f3 {[%eval 0.01,1]} e5 {[%eval -0.70]} 2. g4 $19 {[%eval -9.00,40]} Qh4# 0-1";
    let mut record = read_one::<Chess>(format!("[Event \"a\"]\n\n{moves}"));
    review(&record).unwrap().annotate(&mut record);
    let [first, second, third] =
        [1, 2, 3].map(|ply| record.tree.extra(record.node_after(ply), "eval"));
    assert!(first[0].ends_with(",2") && second == ["-0.70"] && third == ["-9.00,40"], "{first:?}");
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
            losses: Default::default(),
            engine: String::new(),
        };
        review.annotate(&mut record);
        let graph = Evaluations::of(&record).unwrap();
        assert!(review.evaluations.iter().all(|&(node, value, _)| graph.at(node) == Some(value)));
    }
    check(read_one::<Go>("(;SZ[9];B[ee])"), [Evaluation::Score(-350.0), Evaluation::Score(25.0)]);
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

#[cfg(unix)]
#[test]
fn a_sacrifice_that_the_engine_sees_only_after_its_own_reply_is_no_mistake() {
    use crate::engine::{Program, Programs};
    // It dislikes 2. f4 until that has been taken.
    let script = "while read -r line; do case $line in uci) echo uciok;; isready) echo readyok;; position*) last=$line;; \
        go*) case $last in *f2f4) set -- 500 e5f4;; *e2e4) set -- 0 e7e5;; *e5f4) set -- 0 g1f3;; *d7d6) set -- -500 g1f3;; \
        *) set -- 0 g1f3;; esac; echo info depth 1 score cp $1 pv $2; echo bestmove $2;; esac; done";
    let mut programs = Programs::default();
    programs.set(GameKind::Chess, Program::parse(&format!("sh -c '{script}'")).unwrap());
    let (engine, stop) = (EnginePool::shared(programs, 1), AtomicBool::new(false));
    let found = ["exf4", "d6"].map(|reply| {
        let record = read_one::<Chess>(format!("[Event \"a\"]\n\n1. e4 e5 2. f4 {reply} *"));
        let review =
            Review::of(&record, NodeId::ROOT, &engine, &Limit::depth(1), &stop, |_| {}).unwrap();
        (review.count(Side::First, Severity::Blunder), review.losses[0].average())
    });
    assert_eq!(found, [(0, Some(0.0)), (1, Some(250.0))]);
}
