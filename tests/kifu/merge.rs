//! `kifu merge`

use std::fs;

use serde_json::json;

use crate::harness::{CHESS, GO, Sandbox};

fn pgn(games: &[(&str, &str)]) -> String {
    let game = |(moves, result): &(_, _)| {
        format!("[White \"Ann\"]\n[Result \"{result}\"]\n\n{moves} {result}\n\n")
    };
    games.iter().map(game).collect()
}

fn flat(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
fn the_most_played_move_comes_first_with_its_counts_and_comments() {
    let games = [
        ("1. d4 {Closed.} d5", "1/2-1/2"),
        ("1. e4 {Open. [%clk 0:01:00]} e5!? (1... c6 {Solid.}) 2. Nf3", "1-0"),
        ("1. e4 {Open.} c5 2. Nf3", "0-1"),
        ("1. e4 c5 {Sharp.}", "*"),
    ];
    let sandbox = Sandbox::new(&[("games.pgn", &pgn(&games))]);
    let all = sandbox.run("merge games.pgn");
    let expected = "1. e4 {3 games: White won 1, Black won 1, no result 1. Open.} (1. d4 {1 game: drawn (Ann – Black). Closed.} 1... d5) \
        1... c5 {2 games: Black won 1, no result 1. Sharp.} (1... e5 $5 {1 game: White won (Ann – Black).} 2. Nf3) (1... c6 {Solid.}) \
        2. Nf3 {1 game: Black won (Ann – Black).} *";
    assert_eq!(flat(all.stdout.split_once("\n\n").unwrap().1), expected);
    assert!(
        all.stdout.contains("[White \"Ann\"]") && all.stderr == "Merged 4 games into 8 moves.\n"
    );
    let moves = |options| sandbox.run(&format!("merge games.pgn {options}")).stderr;
    assert!(
        moves("--min-games 2").ends_with(" 2 moves.\n")
            && moves("--plies 1 -q winner:draw").ends_with(" 1 move.\n")
    );
    // Merged again, the tree is one game, and its old counts go.
    sandbox.write("tree.pgn", all.stdout);
    let again = sandbox.run("merge tree.pgn").stdout;
    assert!(!again.contains("3 games") && again.contains("Solid."), "{again}");
}

#[test]
fn go_games_are_turned_onto_one_another_with_their_marks() {
    let games = "(;RE[B+R];B[qd]C[First.];W[dp];B[pq])(;RE[W+R];B[cp];W[pd]TR[cp]LB[qf:A]C[Not R14.];B[dd])(;B[dd])(;SZ[9];B[ee])";
    let sandbox = Sandbox::new(&[("games.sgf", games), ("chess.pgn", CHESS)]);
    let run = sandbox.run("merge . -o tree.sgf");
    assert!(
        run.stderr
            .ends_with("; 1 from other starting positions left out; 2 of other games left out.\n"),
        "{}",
        run.stderr
    );
    let tree = flat(&fs::read_to_string(sandbox.path("tree.sgf")).unwrap());
    for part in [
        "(;B[qd]C[2 games",
        ";W[dp]LB[cn:A]TR[qd]C[2 games",
        "Not R14. (The board is turned: R14 is C6.)",
        "(;B[pp]C[1",
        "(;B[pd]C[1",
    ] {
        assert!(tree.contains(part), "{part} in {tree}");
    }
    assert!(sandbox.run("merge . -o tree.pgn").stderr.starts_with("Merged 2 games"));
}

#[test]
fn shogi_and_xiangqi_read_back_and_no_file_is_replaced() {
    let shogi = "position startpos moves 2g2f 8c8d\nposition startpos moves 7g7f 3c3d\nposition startpos moves 7g7f 8c8d\n";
    let xiangqi = String::from_iter(
        ["c3c4", "h2e2", "h2e2"]
            .map(|mv| format!("[Game \"Chinese Chess\"]\n\n1. {mv} h9g7 *\n\n")),
    );
    let sandbox = Sandbox::new(&[("a.usi", shogi), ("b.pgn", &xiangqi), ("go.sgf", GO)]);
    for (input, out, first, moves) in [("a.usi", "a.kif", "7g7f", 5), ("b.pgn", "b.xqf", "h2e2", 4)]
    {
        assert_eq!(sandbox.run(&format!("merge {input} -o {out}")).code, 0);
        let read = sandbox.run(&format!("show {out} --json"));
        assert_eq!(
            [read.column("/moves/0/move"), read.column("/move_nodes")],
            [[json!(first)], [json!(moves)]]
        );
    }
    let refused = sandbox.run("merge go.sgf -o go.sgf");
    assert!(refused.code == 1 && fs::read_to_string(sandbox.path("go.sgf")).unwrap() == GO);
    assert_eq!(sandbox.run("merge go.sgf -q nobody").stderr, "kifu: there is no game to merge\n");
}

#[test]
fn the_introductions_of_many_games_go_to_where_each_is_alone() {
    let game = |(file, rank)| {
        format!("[Event \"a\"]\n\n{{About {file}{rank}.}} 1. Nf3 {file}{rank} *\n\n")
    };
    let games = String::from_iter(('a'..='h').flat_map(|file| [(file, 5), (file, 6)]).map(game));
    let sandbox = Sandbox::new(&[("games.pgn", &games)]);
    let all = flat(&sandbox.run("merge games.pgn").stdout);
    assert!(
        all.contains("] 1. Nf3 {16 games: no result 16.}")
            && all.contains("h6 {1 game: no result (a). About h6.}"),
        "{all}"
    );
    assert!(
        flat(&sandbox.run("merge games.pgn --limit 2").stdout)
            .contains("{About a5. About a6.} 1. Nf3")
    );
}

#[test]
fn a_game_that_cannot_be_followed_to_its_end_is_counted() {
    let sandbox =
        Sandbox::new(&[("games.pgn", &pgn(&[("1. e4 e5 2. Qz9 Nc6", "*"), ("1. e4", "*")]))]);
    assert!(
        sandbox
            .run("merge games.pgn")
            .stderr
            .starts_with("Merged 2 games into 2 moves; 1 cut short")
    );
    assert!(!sandbox.run("merge games.pgn --plies 2").stderr.contains("cut short"));
}
