//! `kifu review`

use std::fs;

use serde_json::json;

use crate::harness::{CHESS, GO, Sandbox};

const QUICK: &str = "--engine builtin --time 30";

#[test]
fn mistakes_are_printed_and_written_but_never_over_the_input() {
    let sandbox = Sandbox::new(&[("in/games.pgn", CHESS), ("in/go.sgf", GO)]);
    let found = sandbox.run(&format!("review in/games.pgn {QUICK} --json -o out.pgn")).json();
    let blunder = found[0]["mistakes"].as_array().unwrap().last().unwrap();
    let said = ["ply", "side", "move", "kind"].map(|key| blunder[key].clone());
    assert_eq!(said, [json!(3), json!("white"), json!("g2g4"), json!("blunder")]);
    assert!(
        blunder["loss"].as_i64() > Some(800)
            && found[0]["average_loss"]["white"].as_i64() > Some(400)
    );
    assert_eq!(found[1]["index"], 2);
    let written = fs::read_to_string(sandbox.path("out.pgn")).unwrap();
    assert!(
        written.contains("[%eval #-1")
            && written.contains("Opens the diagonal.")
            && written.contains("1. Nf3")
    );
    for out in ["in/games.pgn", "in", "./in/../in/", "out.pgn"] {
        let refused = sandbox.run(&format!("review in/games.pgn {QUICK} -o {out}"));
        assert!(refused.code == 1 && refused.stdout.is_empty(), "{out}: {}", refused.stderr);
    }
    assert_eq!(fs::read_to_string(sandbox.path("in/games.pgn")).unwrap(), CHESS);
    let all = sandbox.run(&format!("review in {QUICK} -o reviewed/"));
    for part in [
        "  White: 1 blunder",
        "    2. g4??  ",
        "in/go.sgf#1  Teacher 5d",
        "Équipe noire, 2 games: 0 blunders",
    ] {
        assert!(all.stdout.contains(part), "{part} in {}", all.stdout);
    }
    assert!(fs::read_to_string(sandbox.path("reviewed/go.sgf")).unwrap().contains("V["));
}

#[test]
fn what_cannot_work_is_said_once_and_before_the_work() {
    let sandbox = Sandbox::new(&[
        ("games.pgn", CHESS),
        ("a.usi", "position startpos moves 7g7f\nposition startpos moves 2g2f\n"),
    ]);
    let missing = sandbox.run("review games.pgn --engine no-such-engine -o out.pgn");
    assert!(
        missing.code == 1
            && missing.stderr.lines().count() == 1
            && !sandbox.path("out.pgn").exists()
    );
    let crowded = sandbox.run(&format!("review a.usi {QUICK} -o out.kif"));
    assert!(
        crowded.stdout.is_empty() && crowded.stderr.contains("holds one record: name a folder")
    );
}

/// Each of its runs leaves a line in `started`, and it never answers about 1. d4.
#[cfg(unix)]
const ENGINE: &str = r#"echo >> started
while read -r line; do case $line in
  uci) echo uciok;; isready) echo readyok;; position*) last=$line;;
  go*) case $last in *d2d4*) continue;; *moves*) move=a7a6;; *) move=a2a3;; esac
    echo "info depth 1 score cp 0 pv $move"; echo "bestmove $move";;
esac; done"#;

#[cfg(unix)]
#[test]
fn several_engines_share_the_work_and_an_interruption_keeps_the_finished_games() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    let games = String::from_iter(
        ["e4", "c4", "d4", "g3"].map(|mv| format!("[Event \"{mv}\"]\n\n1. {mv} *\n\n")),
    );
    for signal in [Signal::INT, Signal::TERM] {
        let sandbox = Sandbox::new(&[("games.pgn", &games), ("engine.sh", ENGINE)]);
        let mut kifu = Command::new(crate::harness::KIFU);
        kifu.current_dir(sandbox.path("")).envs(sandbox.environment());
        kifu.args([
            "review",
            "games.pgn",
            "--engine",
            "sh engine.sh",
            "--jobs",
            "2",
            "--json",
            "-o",
            "out.pgn",
        ]);
        let mut kifu = kifu.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(kifu.stdout.take().unwrap()).lines();
        assert_eq!(lines.by_ref().take(2).count(), 2);
        kill_process(Pid::from_child(&kifu), signal).unwrap();
        let ended = kifu.wait_with_output().unwrap();
        assert_eq!(ended.status.signal(), Some(signal.as_raw()));
        assert!(
            String::from_utf8_lossy(&ended.stderr).starts_with("Interrupted after 2 of 4 games.")
        );
        assert_eq!(sandbox.run("list out.pgn --json").column("/event"), ["e4", "c4"]);
        assert_eq!(fs::read_to_string(sandbox.path("started")).unwrap().lines().count(), 2);
    }
}

#[test]
fn the_file_is_finished_when_nobody_reads_the_report() {
    let sandbox = Sandbox::new(&[("games.pgn", CHESS)]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut kifu = std::process::Command::new(crate::harness::KIFU);
    kifu.current_dir(sandbox.path("")).envs(sandbox.environment()).stdout(writer);
    assert!(
        kifu.args(format!("review games.pgn {QUICK} -o out.pgn").split(' '))
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(sandbox.run("list out.pgn --count").stdout, "2\n");
}
