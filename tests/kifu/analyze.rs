//! `kifu analyze`, with the built-in engine, with mocks and with real engines.

use serde_json::json;

use crate::harness::{CHESS, GO, Sandbox};

const TSUME: &str = "sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G2r2b3g4s4n4l17p 1\n";
const XIANGQI: &str =
    "[Game \"Chinese Chess\"]\n[FEN \"4k4/R8/9/9/9/9/9/9/9/3K3R1 b\"]\n\n1... e9f9 *\n";

fn sandbox() -> Sandbox {
    Sandbox::new(&[("a.pgn", CHESS), ("a.sgf", GO), ("a.sfen", TSUME), ("x.pgn", XIANGQI)])
}

#[test]
fn a_mate_is_given_in_plies() {
    let (sandbox, options) = (sandbox(), "--index 1 --move 3 --time 60000");
    let verdict = json!({"path": "a.pgn", "index": 1, "move": "d8h4", "text": "Qh4#", "score": null,
        "mate": 1, "depth": 4, "line": ["d8h4"]});
    assert_eq!(sandbox.run(&format!("analyze a.pgn {options} --json")).json(), [verdict]);
    let text = sandbox.run(&format!("analyze a.pgn {options}")).stdout;
    assert_eq!(text, "a.pgn#1  Black mates in 1 ply  depth 4  Qh4#\n");
}

#[test]
fn every_record_is_taken_at_its_end() {
    let run = sandbox().run("analyze a.pgn --time 1 --json");
    assert_eq!(run.column("/mate"), [json!(0), json!(null)]);
    assert_eq!(Vec::from_iter(run.column("/move").iter().map(|mv| mv.is_string())), [false, true]);
}

#[test]
fn a_position_that_is_refused_costs_only_itself() {
    let sandbox = Sandbox::new(&[(
        "a.epd",
        "8/8/8/3q4/8/8/3R4/8 w - - id \"a\";\nk7/8/8/8/8/8/8/K6R w - - id \"b\";\n",
    )]);
    let run = sandbox.run("analyze a.epd --time 1");
    assert!(
        run.stderr.ends_with("a.epd: record 1: cannot analyse the position: a king is missing\n")
    );
    assert!(run.code == 1 && run.stdout.starts_with("a.epd#2 "));
}

#[test]
fn an_engine_that_cannot_start_is_reported_once() {
    let run = sandbox().run("analyze a.pgn --move 0 --engine no-such-engine");
    let message = "kifu: the engine \"no-such-engine\" cannot be started: it was not found\n";
    assert_eq!((run.code, &*run.stdout, &*run.stderr), (1, "", message));
    let run = sandbox().run("analyze a.sgf --engine sh --protocol uci");
    assert!(run.code == 1 && run.stderr.contains("cannot play go over uci, only over gtp"));
}

/// The engine and its child hold a pipe open, so reading it ends only when both are gone.
#[cfg(unix)]
#[test]
fn no_engine_outlives_a_killed_kifu() {
    use std::io::Read;
    use std::process::Command;

    let sandbox = sandbox();
    sandbox.write("engine.sh", "exec >pipe; trap '' HUP TERM; sleep 600 & echo; wait");
    assert!(Command::new("mkfifo").arg(sandbox.path("pipe")).status().unwrap().success());
    let mut kifu = Command::new(crate::harness::KIFU);
    kifu.current_dir(sandbox.path("")).envs(sandbox.environment());
    let engine = "sh -c 'sh engine.sh; sleep 600'";
    let mut kifu =
        kifu.args(["analyze", "a.pgn", "--index", "2", "--engine", engine]).spawn().unwrap();
    let mut pipe = std::fs::File::open(sandbox.path("pipe")).unwrap();
    pipe.read_exact(&mut [0]).unwrap();
    kifu.kill().unwrap();
    kifu.wait().unwrap();
    let (closed, heard) = std::sync::mpsc::channel();
    std::thread::spawn(move || closed.send(pipe.read(&mut [0]).unwrap()));
    assert_eq!(heard.recv_timeout(std::time::Duration::from_secs(60)), Ok(0));
}

mod real_engines {
    use super::*;

    #[test]
    #[ignore = "needs stockfish"]
    fn stockfish() {
        let run = sandbox().run("analyze a.pgn --index 1 --move 3 --engine stockfish --json");
        assert_eq!([run.column("/text"), run.column("/mate")], [[json!("Qh4#")], [json!(1)]]);
    }

    #[test]
    #[ignore = "needs fairy-stockfish"]
    fn fairy_stockfish() {
        let sandbox = sandbox();
        sandbox.write(
            "zh.pgn",
            "[Variant \"Crazyhouse\"]\n[FEN \"6k1/5ppp/8/8/8/8/8/K7[R] w - - 0 1\"]\n\n*\n",
        );
        for arguments in ["a.sfen", "x.pgn", "x.pgn --protocol uci", "zh.pgn"] {
            let run = sandbox.run(&format!("analyze {arguments} --engine fairy-stockfish --json"));
            assert_eq!(run.column("/mate"), [1], "{arguments}");
        }
    }

    #[test]
    #[ignore = "needs gnugo"]
    fn gnu_go_is_found_unasked() {
        let sandbox = sandbox();
        sandbox.write("won.sgf", "(;SZ[5]KM[0.5]AB[ba:be][da:de][cc][ac][ec])");
        let verdict = &sandbox.run("analyze a.sgf --move 2 --json").json()[0];
        assert!(verdict["move"].as_str().unwrap().len() == 2 && verdict["score"].is_i64());
        assert!(sandbox.run("analyze won.sgf --json").column("/score")[0].as_i64() > Some(0));
    }
}
