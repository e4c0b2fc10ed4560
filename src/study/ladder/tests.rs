//! Proves each level: its answer works, and no other would.

use super::capture::captures;
use super::*;
use crate::engine::{find_mate, mating_moves};
use crate::game::go::{Go, Point};
use crate::game::{Game, Refereed, SearchNode, chess, shogi, xiangqi};
use crate::record::{Goal, NodeId, Problem, Record};
use crate::study::attempt::tests::hints_solve;

/// `prove` returns the level's length, which must not fall.
fn check<G: Refereed>(prove: impl Fn(&Problem<G>) -> usize)
where
    Record<G>: TryFrom<AnyRecord>,
{
    let lengths = Vec::from_iter(ladder(G::KIND).unwrap().into_iter().map(|level| {
        let record: Record<G> = level.try_into().ok().unwrap();
        assert!(record.warnings.is_empty() && record.header.headline().is_some());
        let problem = Problem::new(record).unwrap();
        let length = prove(&problem);
        assert!(hints_solve(problem));
        length
    }));
    assert!(lengths.len() >= 8 && lengths.is_sorted() && lengths[0] < lengths[7], "{lengths:?}");
}

/// The last move need not be the only one, since any mate counts.
fn prove_mate<N: SearchNode>(problem: &Problem<N::Game>) -> usize {
    let (mut position, solution) = (problem.record.start.clone(), problem.solution());
    assert_eq!(problem.goal, Goal::Line { mate: Some(solution.len()) });
    for (&mv, plies) in solution.iter().zip((1..=solution.len() as u32).rev()) {
        if plies % 2 == 1 && plies > 1 {
            assert_eq!(mating_moves::<N>(&position, plies), [mv], "{:?}", position.fen());
            assert_eq!(find_mate::<N>(&position, plies - 2), None);
        }
        position.play(mv);
    }
    solution.len()
}

#[test]
fn chess() {
    check(prove_mate::<chess::Node>);
}

#[test]
fn xiangqi() {
    check(prove_mate::<xiangqi::Node>);
}

#[test]
fn shogi() {
    check(prove_mate::<shogi::Node>);
}

/// A level asks for the marked stones in a number of moves, and holds every move that takes them.
#[test]
fn go() {
    check(|Problem::<Go> { record, .. }| {
        let tree = &record.tree;
        let stone = Point::from_sgf(&tree.extra(NodeId::ROOT, "TR")[0]).unwrap();
        let turns = tree
            .comment(NodeId::ROOT)
            .unwrap()
            .split(' ')
            .find_map(|word| word.parse().ok())
            .unwrap();
        for node in
            tree.ids().filter(|&node| tree.ply(node).is_multiple_of(2) && tree.next(node).is_some())
        {
            let position = record.position_at(node);
            let proved = Vec::from_iter(captures(&position, stone, turns - tree.ply(node) / 2));
            let given = Vec::from_iter(tree.children(node).filter_map(|child| tree.move_at(child)));
            assert!(
                proved.len() == given.len() && proved.iter().all(|mv| given.contains(mv)),
                "{proved:?} {given:?}"
            );
        }
        for leaf in tree.ids().filter(|&node| tree.next(node).is_none()) {
            assert!(tree.comment(leaf).unwrap().starts_with("Correct"));
        }
        turns
    });
}
