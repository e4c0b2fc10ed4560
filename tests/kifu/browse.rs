//! The browser, as a person meets it.

use std::thread::sleep;
use std::time::Duration;

use crate::harness::{CHESS, GO, Sandbox};
use crate::pty::{DOWN, RIGHT, Session, UP, eventually};

fn library() -> Sandbox {
    Sandbox::new(&[("chess.pgn", CHESS), ("go.sgf", GO)])
}

fn with_mouse() -> Sandbox {
    let library = library();
    for folder in ["XDG_CONFIG_HOME", "HOME/Library/Application Support"] {
        library.write(format!("../{folder}/kifu/config.toml"), "mouse = true");
    }
    library
}

#[test]
fn search_open_step_take_a_variation_and_quit() {
    let library = library();
    let mut kifu = Session::start(&library, &[]);
    kifu.wait_for("3 records").wait_for("Novice");
    kifu.press("/teach").wait_for("1 of 3");
    kifu.press("\r").wait_for("0/4");
    kifu.press(RIGHT).press(RIGHT).wait_for("2/4");
    kifu.press(RIGHT).press(DOWN).press(RIGHT).wait_for("Variation").wait_for("4 W G7");
    kifu.press(UP).press(UP).wait_for("Moves").wait_for("3/4");
    kifu.press("q").wait_for("1 of 3").press("q");
    assert!(kifu.finish().success());
}

#[test]
fn a_single_record_opens_in_the_viewer() {
    let library = library();
    let mut kifu = Session::start(&library, &["go.sgf"]);
    kifu.wait_for("0/4").press("q");
    assert!(kifu.finish().success());
}

#[test]
fn a_wider_terminal_gets_more_columns() {
    let library = library();
    Session::start(&library, &["-q", "novice"])
        .wait_for("1 of 3")
        .resize(120, 30)
        .wait_for("Result");
}

#[test]
fn every_way_out_restores_the_terminal() {
    let library = with_mouse();
    assert!(Session::start(&library, &[]).wait_for("3 records").press("/\x03").finish().success());
    for signal in ["TERM", "INT", "HUP"] {
        assert!(
            !Session::start(&library, &[]).wait_for("3 records").signal(signal).finish().success()
        );
    }
}

#[test]
fn a_missing_path_is_said_without_taking_the_screen() {
    let library = library();
    assert_eq!(
        Session::start(&library, &["gone"]).wait_for("gone: No such file").finish().exit_code(),
        1
    );
}

#[test]
fn with_records_on_standard_input_keys_come_from_the_terminal() {
    let library = library();
    let mut kifu = Session::shell(&library, "cat chess.pgn | \"$0\" -");
    kifu.wait_for("2 records").press("j\r").wait_for("0/1").press("qq");
    assert!(kifu.finish().success());
}

#[test]
fn a_hang_up_ends_the_process_with_or_without_a_signal() {
    for start in [Session::start, Session::detached] {
        let library = library();
        let mut kifu = start(&library, &["go.sgf"]);
        kifu.wait_for("0/4").press("ll").wait_for("2/4");
        assert!(!kifu.hang_up().success());
        Session::start(&library, &["go.sgf"]).wait_for("2/4").wait_for("Resumed");
    }
}

#[test]
fn sigterm_ends_a_process_whose_output_nobody_reads() {
    let library = library();
    let mut kifu = Session::start(&library, &["go.sgf"]);
    kifu.wait_for("0/4").resize(250, 100);
    for _ in 0..30 {
        kifu.press("\x0c");
        sleep(Duration::from_millis(30));
    }
    assert!(!kifu.signal("TERM").finish_unread().success());
}

#[test]
fn the_place_is_saved_without_quitting() {
    let library = library();
    let mut first = Session::start(&library, &["go.sgf"]);
    first.wait_for("0/4").press("3l").wait_for("3/4");
    let files = || walkdir::WalkDir::new(library.path("..")).into_iter().flatten();
    eventually("the file", || files().find(|file| file.file_name() == "places.txt"));
    Session::start(&library, &["go.sgf"]).wait_for("3/4");
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_the_job_goes_on() {
    let library = with_mouse();
    let mut kifu = Session::shell(&library, "set -m; \"$0\" go.sgf; echo Paused; read line; fg");
    kifu.wait_for("0/4").press("\x1a").wait_for("Paused").is_restored();
    kifu.resize(100, 30).press("\n").wait_for("0/4").press("l").wait_for("1/4");
    assert!(kifu.screen().contents_between(29, 0, 29, 100).contains("help"));
    assert!(kifu.press("q").finish().success());
}

#[test]
fn a_job_that_was_stopped_from_outside_takes_the_terminal_again() {
    let library = library();
    let line = "set -m; sh -c 'echo $$ >pid; exec \"$0\" go.sgf' \"$0\"; \
        stty sane; printf '\\033[2JPaused'; read line; fg";
    let mut kifu = Session::shell(&library, line);
    kifu.wait_for("0/4");
    let mut stop = std::process::Command::new("sh");
    stop.args(["-c", "kill -STOP $(cat pid)"]).current_dir(library.path(""));
    assert!(stop.status().unwrap().success());
    kifu.wait_for("Paused").press("\n").wait_for("0/4").press("l").wait_for("1/4");
}

#[test]
fn an_idle_screen_is_sent_nothing_until_ctrl_l() {
    let library = library();
    let mut kifu = Session::start(&library, &["go.sgf"]);
    kifu.wait_for("0/4").press("l").wait_for("1/4");
    assert!(!kifu.press("~\x1b[15~").receive(Duration::from_millis(700)));
    let ink = |kifu: &Session| kifu.screen().contents().replace(' ', "");
    let (before, frames) = (ink(&kifu), kifu.frames());
    kifu.press("\x0c").wait_until("frame", |kifu| kifu.frames() > frames);
    assert_eq!((ink(&kifu), kifu.count("\x1b[2J")), (before, 2));
}

#[test]
fn a_new_file_is_listed_with_no_key_pressed() {
    let library = library();
    let mut kifu = Session::start(&library, &[]);
    kifu.wait_for(" records");
    std::fs::write(library.path("new.sgf"), "(;PB[Newcomer];B[aa])").unwrap();
    kifu.wait_for("Newcomer").press("m").wait_for("Your shelf is empty");
}

#[test]
fn a_split_arrow_key_is_an_arrow_key() {
    let library = library();
    let mut kifu = Session::start(&library, &["go.sgf"]);
    kifu.wait_for("0/4").press("\x1b");
    sleep(Duration::from_millis(20));
    kifu.press("[C").wait_for("1/4");
}

#[test]
fn a_held_key_is_drawn_in_few_frames() {
    let moves = ";B[];W[]".repeat(350);
    let library = Sandbox::new(&[("long.sgf", &format!("(;SZ[9]{moves})"))]);
    let mut kifu = Session::start(&library, &["long.sgf"]);
    let before = kifu.wait_for("0/700").frames();
    let frames = kifu.press(&RIGHT.repeat(200)).wait_for("200/700").frames() - before;
    assert!(frames <= 20, "{frames} frames");
    // This is more than crossterm reads at once.
    kifu.press(&RIGHT.repeat(499)).wait_for("699/700");
}

#[test]
fn autoplay_needs_no_keys() {
    let library = library();
    Session::start(&library, &["go.sgf"]).wait_for("0/4").press("a++++").wait_for("4/4");
}

#[test]
fn a_position_is_pasted_and_copied() {
    let library = library();
    let mut kifu = Session::start(&library, &[]);
    kifu.wait_for("3 records").press("\x1b[200~7k/8/8/8/8/8/8/KQ6 w - - 0 1\r\x1b[201~y");
    let copied = "\x1b]52;c;N2svOC84LzgvOC84LzgvS1E2IHcgLSAtIDAgMQ==";
    assert_eq!(kifu.wait_for("Copied the position").count(copied), 1);
}

#[test]
fn the_mouse_is_captured_only_with_its_setting() {
    let (plain, library) = (library(), with_mouse());
    assert_eq!(Session::start(&plain, &[]).wait_for("3 records").count("\x1b[?1000h"), 0);
    let mut kifu = Session::start(&library, &[]);
    let mode = kifu.wait_for("3 records").screen().mouse_protocol_mode();
    assert_eq!(mode, vt100::MouseProtocolMode::PressRelease);
    kifu.press(&"\x1b[<0;9;5M\x1b[<0;9;5m".repeat(2)).wait_for("0/4");
    kifu.press("\x1b[<65;9;5M").wait_for("1/4");
}
