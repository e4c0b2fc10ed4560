//! Edits records in the real browser, and finds them again in the next run.

use std::fs;

use crate::harness::{CHESS, GO, Sandbox};
use crate::pty::{DOWN, RIGHT, Session};

const SAVE: &str = "\x13";

fn files_in(sandbox: &Sandbox, folder: &str) -> usize {
    fs::read_dir(sandbox.path("../XDG_DATA_HOME").join(folder)).map_or(0, Iterator::count)
}

#[test]
fn add_a_variation_save_and_reopen() {
    let sandbox = Sandbox::new(&[("chess.pgn", CHESS)]);
    let mut kifu = Session::start(&sandbox, &["chess.pgn"]);
    kifu.wait_for("2 records").press("\r").wait_for("0/2");
    kifu.press("xd4\rNf6\r").wait_for("unsaved").press(SAVE).wait_for("Over its file");
    kifu.press("o").wait_for("Saved as chess.pgn").press("\x03");
    assert!(kifu.finish().success());
    let second_game = &CHESS[CHESS.rfind("\n\n[Event").unwrap()..];
    assert!(fs::read_to_string(sandbox.path("chess.pgn")).unwrap().ends_with(second_game));
    assert_eq!(files_in(&sandbox, "kifu/recovery"), 0);

    let mut kifu = Session::start(&sandbox, &["chess.pgn"]);
    kifu.wait_for("2 records").press("\rg").wait_for("0/2").wait_for("d4 b Nf6");
    kifu.press(DOWN).press(DOWN).press(RIGHT).wait_for("Variation").wait_for("1/1");
}

#[test]
fn hang_up_with_unsaved_work_and_recover_it() {
    let sandbox = Sandbox::new(&[("go.sgf", GO)]);
    let mut kifu = Session::start(&sandbox, &["go.sgf"]);
    kifu.wait_for("0/4").press("xe5\r").wait_for("unsaved").press("\x1b").wait_for("undo");
    kifu.press("E天元\rstill typing").wait_for("still typing");
    assert!(!kifu.hang_up().success());
    assert_eq!(fs::read_to_string(sandbox.path("go.sgf")).unwrap(), GO);

    let mut kifu = Session::start(&sandbox, &["go.sgf"]);
    kifu.wait_for("unsaved work").press("d").wait_for("cannot be undone").press("4\r");
    kifu.wait_for("recovered").wait_for("still typing");
    kifu.press("\x03").wait_for("Save your changes?").press("o");
    assert!(kifu.finish().success());
    assert!(
        fs::read_to_string(sandbox.path("go.sgf")).unwrap().contains("B[ee]C[天元\nstill typing]")
    );
    assert_eq!(files_in(&sandbox, "kifu/recovery"), 0);
}

#[test]
fn a_mark_follows_its_record_through_a_rescan() {
    let games =
        |points: &[&str]| String::from_iter(points.iter().map(|it| format!("(;PB[A];B[{it}])\n")));
    let sandbox = Sandbox::new(&[("a.sgf", &games(&["aa", "bb", "cc"]))]);
    let mut kifu = Session::start(&sandbox, &["a.sgf"]);
    kifu.wait_for("3 records").press("jx").wait_for("1 marked");
    sandbox.write("a.sgf", games(&["dd", "aa", "bb", "cc"]));
    kifu.press("r").wait_for("4 records").press("wout.sgf\r").wait_for("Wrote");
    assert_eq!(sandbox.run("show --json out.sgf").column("/moves/0/move"), ["bb"]);
}

#[test]
fn the_shelf_is_filled_listed_and_emptied_into_the_trash() {
    let sandbox = Sandbox::new(&[("go.sgf", GO)]);
    let mut kifu = Session::start(&sandbox, &["--shelf"]);
    kifu.wait_for("Your shelf is empty.").press("afgo.sgf\r").wait_for("Teacher");
    assert!(sandbox.run("--shelf").stdout.contains("Teacher"));
    kifu.press("d")
        .wait_for("Delete 1 file with 1 record.")
        .press("y")
        .wait_for("Your shelf is empty.");
    assert_eq!(["kifu/shelf", "Trash/files"].map(|folder| files_in(&sandbox, folder)), [0, 1]);
}
