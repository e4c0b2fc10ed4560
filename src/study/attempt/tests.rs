//! Problems in each convention, solved and failed.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Status::*;
use super::*;
use crate::engine::{Engine, Limit, Playable, Programs};
use crate::format::testing::{format_of, read_all, read_one};
use crate::game::{chess::Chess, go::Go, shogi::Shogi};
use crate::record::{AnyRecord, NotAProblem, Record, with_record};

fn problem<G: Refereed>(text: &str) -> Arc<Problem<G>>
where
    Record<G>: TryFrom<AnyRecord>,
{
    Arc::new(Problem::new(read_one(text)).unwrap())
}

/// Plays the solver's moves, and lets the record or the engine reply.
fn status<G: Playable>(problem: &Arc<Problem<G>>, moves: &str) -> Status {
    let (mut attempt, mut engine) =
        (Attempt::new(problem.clone()), Engine::new(&Programs::default()));
    let mut respond = |attempt: &mut Attempt<G>| {
        if attempt.question().is_some() {
            let found =
                engine.think(attempt.history(), &Limit::depth(2), &AtomicBool::new(false), |_| {});
            attempt.answer(&found.unwrap()).unwrap();
        }
        attempt.reply();
    };
    respond(&mut attempt);
    for text in moves.split(' ') {
        attempt.play(attempt.position().read_move(text).unwrap()).unwrap();
        respond(&mut attempt);
    }
    attempt.status()
}

#[test]
fn each_tsumego_convention_is_understood() {
    // In each, bb is wrong, and cc is right if ee follows.
    for lines in [
        "(;B[bb];W[cc])(;B[cc];W[dd](;B[ff])(;B[ee]C[He lives. RIGHT]))",
        "(;B[bb];W[cc])(;B[cc](;W[ff])(;W[dd];B[ee]C[Correct];W[gg];B[hh]))",
        "(;B[bb]WV[];W[cc])(;B[cc];W[dd](;B[ff])(;B[ee]))",
        "(;B[bb];W[cc]C[失败图])(;B[cc];W[dd]BM[1];B[ee])",
        "(;B[bb])(;B[cc]TE[1];W[dd];B[ee])",
        "(;B[bb];W[cc]GW[1])(;B[cc];W[dd];B[ee]GB[1])",
        "(;N[变化];B[bb])(;N[正解];B[cc];W[dd];B[ee])",
        "(;B[bb])(;B[cc]C[Correct.];W[dd];B[ee])",
        ";AB[ii](;B[cc];W[dd];B[ee];W[ff])(;B[bb])",
    ] {
        let problem = problem::<Go>(&format!("(;SZ[9]AB[aa]C[Right!]{lines})"));
        let statuses = ["bb", "ia", "cc", "cc ia", "cc ee"].map(|moves| status(&problem, moves));
        assert_eq!(statuses, [Failed, Failed, Solving, Failed, Solved], "{lines}");
    }
}

#[test]
fn a_wrong_move_meets_its_refutation() {
    let mut attempt =
        Attempt::new(problem::<Go>("(;SZ[9]AB[aa](;B[cc]C[RIGHT])(;B[bb];W[cc]C[Dead.]))"));
    let read = |attempt: &Attempt<Go>, text| attempt.position().read_move(text).unwrap();
    assert!(attempt.play(read(&attempt, "aa")).is_err());
    assert_eq!(attempt.hint(), Some(read(&attempt, "cc")));
    assert_eq!(attempt.play(read(&attempt, "bb")), Ok(Failed));
    assert!(attempt.reply().is_some() && attempt.reply().is_none());
    assert_eq!(attempt.problem().record.tree.comment(attempt.node().unwrap()), Some("Dead."));
}

#[test]
fn a_statement_is_hidden_only_if_it_names_the_answer() {
    for (comment, answer, is_shown) in [
        ("Black to capture.", "ca", true),
        ("Do as you can.", "as", true),
        ("Try C19.", "ca", false),
    ] {
        let problem = problem::<Go>(&format!("(;SZ[19]AB[aa]C[{comment}];B[{answer}])"));
        assert_eq!(problem.statement().is_some(), is_shown, "{comment}");
    }
}

const TWO_ROOKS: &str = "7k/8/8/8/8/8/1R6/R3K3 w - -";

#[test]
fn a_variation_counts_if_it_mates_as_soon_and_so_does_any_mate_at_once() {
    let moves = "1. Ra7 (1. Rb7 Kg8 2. Ra8#) (1. Ra6 Kg8 2. Rb7 Kh8 3. Ra8#) Kg8 2. Rb8# *";
    let rooks = problem::<Chess>(&format!("[FEN \"{TWO_ROOKS} 0 1\"]\n\n{moves}"));
    assert_eq!(rooks.task(), "White to play and mate in 2");
    assert_eq!(
        ["Ra7 Rb8", "Rb7 Ra8", "Ra6"].map(|moves| status(&rooks, moves)),
        [Solved, Solved, Failed]
    );
    let back_rank = problem::<Chess>("[FEN \"7k/6pp/8/8/8/8/1R6/R3K3 w - - 0 1\"]\n\n1. Ra8# *");
    assert_eq!(status(&back_rank, "Rb8"), Solved);
}

#[test]
fn a_lichess_puzzle_opens_with_the_opponents_move() {
    let fork = problem::<Chess>(
        "a,r3k3/7p/8/3N4/8/8/8/4K3 b - - 0 60,h7h6 d5c7 e8d7 c7a8,600,80,90,12,fork,https://x.org/g,\n",
    );
    assert_eq!((fork.task(), status(&fork, "Nc7 Nxa8")), ("White to play".into(), Solved));
}

#[test]
fn epd_lists_moves_or_is_played_out() {
    for (operations, right, wrong) in
        [("bm Ra7 Rb7;", "Rb7", "Ra3"), ("am Ra4;", "Ra3", "Ra4"), ("dm 2;", "Rb7 Ra8", "Ra3 Ra4")]
    {
        let problem = problem::<Chess>(&format!("{TWO_ROOKS} {operations}"));
        assert_eq!(
            [right, wrong].map(|moves| status(&problem, moves)),
            [Solved, Failed],
            "{operations}"
        );
    }
}

#[test]
fn a_bare_position_is_played_to_its_result() {
    let bare = |result| {
        problem::<Chess>(&format!(
            "[FEN \"k7/8/1K6/8/8/8/8/2Q5 w - - 0 1\"]\n[Result \"{result}\"]\n\n{result}"
        ))
    };
    assert_eq!(
        ["Qc8", "Qc7", "Qd1"].map(|moves| status(&bare("*"), moves)),
        [Solved, Failed, Solving]
    );
    assert_eq!(status(&bare("1/2-1/2"), "Qc7"), Solved);
    let tsume = problem::<Shogi>("sfen 4k4/9/9/4P4/9/9/9/9/9 b G 1");
    let mut attempt = Attempt::new(tsume.clone());
    assert!(attempt.play(attempt.position().read_move("5d5c").unwrap()).is_err());
    assert_eq!(status(&tsume, "G*5b 5d5c+"), Failed);
    assert_eq!(Problem::new(read_one::<Go>("(;SZ[9]AB[aa])")).err(), Some(NotAProblem::NoAnswer));
}

#[test]
fn of_a_whole_game_the_winners_last_move_is_asked() {
    let game = problem::<Chess>(&format!(
        "[Result \"1-0\"]\n\n{}e4 e5 1-0",
        "Nf3 Nf6 Ng1 Ng8 ".repeat(10)
    ));
    assert_eq!((game.solution().len(), status(&game, "e4")), (2, Solved));
}

/// Whether following the hints solves it.
pub fn hints_solve<G: Refereed>(problem: Problem<G>) -> bool {
    let mut attempt = Attempt::new(Arc::new(problem));
    while attempt.reply().is_some() || attempt.hint().is_some_and(|mv| attempt.play(mv).is_ok()) {}
    attempt.status() == Solved
}

#[test]
#[ignore = "needs the reference material"]
fn real_collections_become_levels() {
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/corpus");
    let names = [
        "tsume", "problem0", "puzzle", "endgame", "mate", "残局", "ggg-", "easy.sgf", "gp4x4",
        "wacnew",
    ];
    let mut solved = 0;
    for entry in walkdir::WalkDir::new(corpus).sort_by_file_name().into_iter().flatten() {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let bytes =
            names.iter().any(|part| name.contains(part)).then(|| std::fs::read(entry.path()).ok());
        let Some(bytes) = bytes.flatten().filter(|bytes| format_of(bytes).is_some()) else {
            continue;
        };
        let mut tally = std::collections::BTreeMap::new();
        for record in read_all(bytes).into_iter().flatten() {
            let task = with_record!(record, record => Problem::new(*record).map(|problem| {
                let (task, length) = (problem.task(), problem.solution().len());
                assert!(length == 0 || hints_solve(problem), "{name}");
                solved += length.min(1);
                task
            }));
            *tally.entry(task.unwrap_or_else(|unfit| unfit.to_string())).or_insert(0) += 1;
        }
        println!("{name}: {tally:?}");
    }
    assert!(solved > 1000, "{solved}");
}
