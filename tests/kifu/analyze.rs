//! `kifu analyze`, with the built-in engine, with mocks and with real engines.

use serde_json::json;

use crate::harness::{CHESS, GO, Run, Sandbox};

const TSUME: &str = "sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G2r2b3g4s4n4l17p 1\n";
const XIANGQI: &str =
    "[Game \"Chinese Chess\"]\n[FEN \"4k4/R8/9/9/9/9/9/9/9/3K3R1 b\"]\n\n1... e9f9 *\n";

fn sandbox() -> Sandbox {
    Sandbox::new(&[("a.pgn", CHESS), ("a.sgf", GO), ("a.sfen", TSUME), ("x.pgn", XIANGQI)])
}

#[test]
fn a_mate_is_given_in_plies() {
    let (sandbox, options) = (sandbox(), "--index 1 --move 3 --time 60000 --engine builtin");
    let verdict = json!({"path": "a.pgn", "index": 1, "move": "d8h4", "text": "Qh4#", "score": null,
        "mate": 1, "depth": 4, "line": ["d8h4"], "engine": "kifu", "win_rate": null, "playouts": null});
    assert_eq!(sandbox.run(&format!("analyze a.pgn {options} --json")).json(), [verdict]);
    let text = sandbox.run(&format!("analyze a.pgn {options}")).stdout;
    assert_eq!(text, "a.pgn#1  Black mates in 1 ply  depth 4  Qh4#\n");
}

#[test]
fn every_record_is_taken_at_its_end() {
    let run = sandbox().run("analyze a.pgn --time 1 --json --engine builtin");
    assert_eq!(run.column("/mate"), [json!(0), json!(null)]);
    assert_eq!(Vec::from_iter(run.column("/move").iter().map(|mv| mv.is_string())), [false, true]);
}

#[test]
fn a_position_that_is_refused_costs_only_itself() {
    let sandbox = Sandbox::new(&[(
        "a.epd",
        "8/8/8/3q4/8/8/3R4/8 w - - id \"a\";\nk7/8/8/8/8/8/8/K6R w - - id \"b\";\n",
    )]);
    let run = sandbox.run("analyze a.epd --time 1 --engine builtin");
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

#[test]
fn go_needs_nothing_installed() {
    let verdict =
        &sandbox().run("analyze a.sgf --move 2 --time 50 --engine builtin --json").json()[0];
    assert!(verdict["move"].as_str().unwrap().len() == 2 && verdict["score"].is_i64());
    assert!(verdict["win_rate"].is_f64() && verdict["playouts"].as_u64() > Some(0));
}

/// Its PATH has only these scripts.
#[cfg(unix)]
fn with_installed(sandbox: &Sandbox, scripts: &[(&str, &str)], arguments: &str) -> Run {
    use std::os::unix::fs::PermissionsExt;
    for (name, arms) in scripts {
        let path = sandbox.path(format!("bin/{name}"));
        sandbox.write(
            &path,
            format!("#!/bin/sh\nwhile read line; do case $line in {arms} esac; done\n"),
        );
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }
    Run::of(sandbox.command(&Vec::from_iter(arguments.split(' '))).env("PATH", sandbox.path("bin")))
}

#[cfg(unix)]
#[test]
fn the_strongest_engine_that_is_ready_is_found() {
    let sandbox = sandbox();
    let greeting = "isready) echo readyok;; ucci) echo Unknown command: ucci;; uci) echo id name ${0##*/}; echo uciok;;";
    let playing = |mv| format!("{greeting} go*) echo bestmove {mv};;");
    let chess = [("stockfish", &*playing("e2e4")), ("fairy-stockfish", &playing("d2d4"))];
    let run = with_installed(&sandbox, &chess, "analyze a.pgn#1 --move 0");
    assert_eq!(run.stdout, "a.pgn#1  e4  (stockfish)\n");

    let lacking = format!("{greeting} go*) echo no network; exit 1;;");
    let xiangqi = [("pikafish", &*lacking), ("fairy-stockfish", &playing("e9f9")), ("katago", "")];
    let run = with_installed(&sandbox, &xiangqi, "analyze x.pgn --move 0 --json");
    assert_eq!(run.column("/engine"), ["fairy-stockfish"]);
    let report = with_installed(&sandbox, &[], "doctor").stdout;
    for words in ["Pikafish is not ready", "no network", "KataGo: it has no model"] {
        assert!(report.contains(words), "{report}");
    }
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
    fn gnu_go_is_found_for_a_large_board_only() {
        let sandbox = sandbox();
        sandbox.write("go/large.sgf", "(;SZ[19];B[pd])");
        sandbox.write("go/small.sgf", GO);
        let mut command = sandbox.command(&["analyze", "go", "--time", "50", "--json"]);
        assert_eq!(Run::of(command.env("PATH", "/usr/bin")).column("/engine"), ["GNU Go", "kifu"]);
    }

    /// `KIFU_KATAGO` names a folder where conda has installed it, with its test files.
    #[cfg(unix)]
    #[test]
    #[ignore = "needs katago"]
    fn katago_is_found_and_read_right_whichever_side_it_speaks_for() {
        let prefix = std::path::PathBuf::from(std::env::var_os("KIFU_KATAGO").unwrap());
        let models = prefix.join("etc/conda/test-files/katago/0/cpp/tests/models");
        let model = std::fs::read(models.join("g170-b6c96-s175395328-d26788732.bin.gz")).unwrap();
        let config =
            std::fs::read_to_string(prefix.join("var/katago/configs/gtp_example.cfg")).unwrap();
        // By area Black leads by 1.5, and by territory White by 2.5. White is to move.
        let walls = "AB[ea:ei][bb][bh][db][dh]AW[fa:fi]KM[7.5]PL[W]";
        for side in ["BLACK", "WHITE", "SIDETOMOVE"] {
            let sandbox = Sandbox::new(&[(
                "a.sgf",
                &format!("(;SZ[9]RU[Chinese]{walls})(;SZ[9]RU[Japanese]{walls})"),
            )]);
            sandbox.write("../HOME/.katago/default_model.bin.gz", &model);
            sandbox.write(
                "../HOME/.katago/default_gtp.cfg",
                format!("{config}\nreportAnalysisWinratesAs = {side}\n"),
            );
            let run = Run::of(
                sandbox.command(&["analyze", "a.sgf", "--json"]).env("PATH", prefix.join("bin")),
            );
            assert_eq!(run.column("/engine"), ["KataGo"; 2]);
            let scores =
                Vec::from_iter(run.column("/score").iter().map(|it| it.as_i64().unwrap().signum()));
            assert_eq!(scores, [-1, 1], "{side}: {}", run.stdout);
            assert!(!sandbox.path("gtp_logs").exists());
        }
    }
}
