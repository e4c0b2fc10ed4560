//! The built-in engine on positions whose answers are known, and in whole games.

use std::collections::HashSet;
use std::sync::atomic::Ordering;

use super::*;
use crate::engine::Strength;
use crate::game::{Game, Outcome, PieceGame, Refereed, Side, Unsearchable, chess, shogi, xiangqi};

const CHESS_MATE: &str = "r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 0 1";
const XIANGQI_MATE: &str = "4k4/9/9/9/9/9/9/9/R8/R2K5 w";
const TSUME: &str = "3sks3/9/4S4/9/9/B8/9/9/9 b S2rb4g4n4l18p 1";

fn think<N: SearchNode>(history: &History<N::Game>, limit: Limit) -> Analysis<N::Game> {
    BuiltIn::<N>::default().think(history, &limit, &AtomicBool::new(false), &mut |_| {}).unwrap()
}

fn at<G: PieceGame + Refereed>(fen: &str, moves: &str) -> History<G> {
    let mut history = History::new(G::from_fen(fen).unwrap());
    for text in moves.split_whitespace() {
        history.play(history.position().read_move(text).unwrap());
    }
    history
}

fn best<N: SearchNode<Game: PieceGame>>(fen: &str, moves: &str, depth: u32) -> (String, Score) {
    let history = at(fen, moves);
    let found = think::<N>(&history, Limit::depth(depth));
    let text = history.position().write_move(found.best_move().unwrap(), N::Game::COORDINATES);
    (text, found.score().unwrap())
}

#[test]
fn known_mates_are_found() {
    assert_eq!(best::<chess::Node>(CHESS_MATE, "", 4), ("d5d8".into(), Score::Mate(3)));
    assert_eq!(best::<chess::Node>(CHESS_MATE, "Qd8", 4).1, Score::Mate(-2));
    assert_eq!(best::<xiangqi::Node>(XIANGQI_MATE, "", 4).1, Score::Mate(3));
    assert_eq!(best::<shogi::Node>(TSUME, "", 3), ("9f5b+".into(), Score::Mate(3)));
    let with_king = TSUME.replace("9/9/9 b", "9/9/8K b");
    assert_eq!(best::<shogi::Node>(&with_king, "", 3), ("9f5b+".into(), Score::Mate(3)));
}

#[test]
fn the_mate_search_is_exact() {
    fn length<N: SearchNode<Game: PieceGame>>(fen: &str, plies: u32) -> Option<usize> {
        find_mate::<N>(&N::Game::from_fen(fen).unwrap(), plies).map(|line| line.len())
    }
    assert_eq!([1, 5].map(|plies| length::<chess::Node>(CHESS_MATE, plies)), [None, Some(3)]);
    assert_eq!([1, 5].map(|plies| length::<shogi::Node>(TSUME, plies)), [None, Some(3)]);
    // Stalemate is no mate in chess, but wins in xiangqi. A pawn may not be dropped to mate.
    assert_eq!(length::<chess::Node>("k7/8/1K6/8/8/8/8/6B1 w", 3), None);
    assert_eq!(length::<xiangqi::Node>("3k5/9/2P6/9/9/9/9/9/9/4K4 w", 1), Some(1));
    assert_eq!(length::<shogi::Node>("7nk/7l1/8G/9/9/9/9/9/9 b P 1", 1), None);
}

#[test]
fn only_an_interposition_that_helps_counts_in_a_tsume() {
    let length = |board: &str| {
        let position = shogi::Shogi::from_fen(&format!("{board} b r2b4g4s4n4l16p")).unwrap();
        find_mate::<shogi::Node>(&position, 3).map(|line| line.len())
    };
    // The rook checks along the edge and takes whatever is dropped, but beside the king it needs
    // the bishop's guard.
    assert_eq!(length("8k/7pp/9/9/9/2B6/9/9/R8"), Some(1));
    assert_eq!(length("8k/7pp/9/9/9/9/9/9/R8"), None);
}

/// In random games, the node's moves are the game's, and its key is that of a fresh node.
fn agrees_with_the_rules<N: SearchNode>() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut position = N::Game::default();
    let mut node = N::of(&position).unwrap();
    for _ in 0..250 {
        let (children, legal) = (Vec::from_iter(children(&node)), position.legal_moves());
        let codes: HashSet<_> = children.iter().map(|child| N::code(child.0)).collect();
        assert_eq!((children.len(), codes.len()), (legal.len(), legal.len()), "{position:?}");
        assert!(children.iter().all(|child| legal.contains(&N::game_move(child.0))));
        assert_eq!(
            (node.key(), node.in_check()),
            (N::of(&position).unwrap().key(), position.is_check())
        );
        let Some((mv, child)) = random.choice(children) else { break };
        position.play(N::game_move(mv));
        node = child;
    }
}

#[test]
fn each_node_agrees_with_its_game() {
    agrees_with_the_rules::<chess::Node>();
    agrees_with_the_rules::<xiangqi::Node>();
    agrees_with_the_rules::<shogi::Node>();
}

#[test]
fn a_lost_game_is_saved_by_repeating_but_not_by_perpetual_check_in_xiangqi() {
    let shuffle = best::<chess::Node>("1q4k1/8/8/8/8/8/8/N6K w", "Nc2 Kf8 Na1 Kg8", 3);
    assert_eq!(shuffle, ("a1c2".into(), Score::Points(0)));
    let (fen, checks) = ("4k4/R8/9/9/9/7rr/9/9/9/3K5 w", "a8a9 e9e8 a9a8 e8e9");
    assert_ne!(best::<xiangqi::Node>(fen, checks, 2).0, "a8a9");
}

#[test]
fn several_lines_differ_and_come_best_first() {
    let found = think::<chess::Node>(&at(CHESS_MATE, ""), Limit { lines: 3, ..Limit::depth(3) });
    assert_eq!(found.lines.iter().map(|line| line.moves[0]).collect::<HashSet<_>>().len(), 3);
    assert_eq!((found.score(), found.lines[0].moves.len()), (Some(Score::Mate(3)), 3));
}

#[test]
fn the_stop_flag_ends_a_search_without_a_limit() {
    let stop = AtomicBool::new(false);
    let report =
        &mut |found: &Analysis<_>| stop.store(found.lines[0].depth == Some(2), Ordering::Relaxed);
    let mut engine = BuiltIn::<shogi::Node>::default();
    let found = engine.think(&History::default(), &Limit::default(), &stop, report).unwrap();
    assert_eq!(found.lines[0].depth, Some(2));
}

#[test]
fn unsound_positions_are_refused() {
    fn refusal<N: SearchNode<Game: PieceGame>>(fen: &str) -> Option<Unsearchable> {
        N::of(&N::Game::from_fen(fen).unwrap()).err()
    }
    use Unsearchable::*;
    assert_eq!(refusal::<chess::Node>("8/8/8/3q4/8/8/3R4/8 w"), Some(NoKing));
    assert_eq!(refusal::<chess::Node>("k7/8/8/8/8/8/8/R3K3 w"), Some(KingCanBeTaken));
    assert_eq!(refusal::<chess::Node>("k7/8/8/8/8/8/8/4K3[Q] w"), Some(Variant("Crazyhouse")));
    assert_eq!(refusal::<xiangqi::Node>("4k4/9/9/9/9/9/9/9/9/R8 w"), Some(NoKing));
    assert_eq!(refusal::<xiangqi::Node>("4k4/9/9/9/9/9/9/9/9/4K4 w"), Some(KingCanBeTaken));
    assert_eq!(refusal::<shogi::Node>("9/9/9/9/4G4/9/9/9/9 b - 1"), Some(NoKing));
}

/// The best moves second, and has only a few nodes a move, so that the test is quick.
fn the_best_beats_a_beginner<N: SearchNode>() {
    fastrand::seed(1);
    let best = Limit { nodes: Some(600), ..Strength::Best.limit() };
    let limits = [Strength::Beginner.limit(), best].map(|limit| Limit { time: None, ..limit });
    let mut history = History::<N::Game>::default();
    while history.position().ruling().is_none() && history.moves().len() < 300 {
        let found = think::<N>(&history, limits[history.position().turn()]);
        history.play(found.best_move().unwrap());
    }
    assert_eq!(history.position().outcome(), Some(Outcome::Win(Side::Second)));
}

#[test]
fn the_best_beats_a_beginner_at_chess() {
    the_best_beats_a_beginner::<chess::Node>();
}

#[test]
fn the_best_beats_a_beginner_at_xiangqi() {
    the_best_beats_a_beginner::<xiangqi::Node>();
}

#[test]
fn the_best_beats_a_beginner_at_shogi() {
    the_best_beats_a_beginner::<shogi::Node>();
}

#[test]
fn it_does_not_chase_a_third_time() {
    use crate::game::{Game, History, PieceGame, xiangqi::Xiangqi};

    let mut history = History::new(Xiangqi::from_fen("4k4/9/9/c8/9/9/9/R8/9/3K5 b").unwrap());
    for text in "a6b6 a2b2 b6a6 b2a2 a6b6 a2b2 b6a6".split(' ') {
        history.play(history.position().read_move(text).unwrap());
    }
    let forfeits = |text| super::forfeits(&history, history.position().read_move(text).unwrap());
    assert_eq!(["b2a2", "b2c2"].map(forfeits), [true, false]);
}
