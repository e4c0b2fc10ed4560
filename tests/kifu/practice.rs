//! Plays and trains in the real browser.

use std::fs;

use crate::harness::Sandbox;
use crate::pty::Session;

#[test]
fn solve_a_level_restart_and_find_the_next_unlocked() {
    let sandbox = Sandbox::new(&[]);
    let mut kifu = Session::start(&sandbox, &["train", "--game", "chess"]);
    kifu.wait_for("0 of").press("j\r").wait_for("the level before it first");
    kifu.press("k\r").wait_for("Level 1").press("Ra8\r").wait_for("Solved");
    kifu.press("\x1b").wait_for("1 of").wait_for("solved").press("q");
    assert!(kifu.finish().success());

    let mut kifu = Session::start(&sandbox, &["train", "--game", "chess"]);
    kifu.wait_for("1 of").press("\r").wait_for("Level 2").wait_for("The Arabian mate");
}

#[test]
fn play_the_computer_hang_up_and_recover_the_game() {
    let sandbox = Sandbox::new(&[]);
    let mut kifu = Session::start(&sandbox, &["play", "chess", "--strength", "beginner"]);
    kifu.wait_for("Your move").press("e4\r").wait_for("Black played");
    assert!(!kifu.hang_up().success());

    let mut kifu = Session::start(&sandbox, &["play", "shogi"]);
    kifu.wait_for("unsaved work").press("r").wait_for("recovered").wait_for("1/1");
    kifu.press("\x03").wait_for("Save your changes?").press("s");
    assert!(kifu.finish().success());
    let mut shelf = fs::read_dir(sandbox.path("../XDG_DATA_HOME/kifu/shelf")).unwrap();
    let game = fs::read_to_string(shelf.next().unwrap().unwrap().path()).unwrap();
    assert!(game.contains("1. e4") && game.contains("(beginner)"), "{game}");
}

#[test]
fn wrong_terms_are_refused_before_the_screen_opens() {
    let sandbox = Sandbox::new(&[]);
    for (arguments, code, message) in [
        ("play draughts", 2, "xiangqi"),
        ("play chess --side red", 2, "white"),
        ("play chess --komi 6.5", 2, "are for Go"),
        ("play go --handicap 12", 2, "no handicap of 12 stones"),
        ("play chess --engine ./missing", 1, "not found"),
        ("play chess", 2, "needs a terminal"),
        ("train missing.pgn", 1, "missing.pgn"),
        ("train shogi", 1, "kifu train --game shogi"),
    ] {
        let run = sandbox.run(arguments);
        assert!(run.code == code && run.stderr.contains(message), "{arguments}: {}", run.stderr);
    }
}
