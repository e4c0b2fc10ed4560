//! The browser on a member's terminal.

use base64::prelude::{BASE64_STANDARD, Engine};
use vt100::MouseProtocolMode;

use super::server::{LIBRARY, Server};
use crate::harness::{GO, Sandbox};
use crate::pty::{DOWN, eventually};

#[test]
fn a_member_browses_resizes_pastes_and_copies_and_gets_the_terminal_back() {
    let server = Server::start();
    let ana = server.join("ana");
    let mut screen = ana.screen();
    screen.wait_for("1 online").press("L").wait_for("3 records").press("y").wait_for("Copied");
    assert!(
        screen.has_sent(&format!("\x1b]52;c;{}", BASE64_STANDARD.encode("library/2019/go.sgf")))
    );
    // The network may split a key's sequence.
    screen
        .press("\x1b")
        .press("[B")
        .wait_for("chess.pgn")
        .press("p")
        .wait_for("Players")
        .press("qO")
        .wait_for("Nf3");
    screen.resize(120, 40).wait_until("the last row", |it| {
        it.text().lines().nth(39).is_some_and(|row| row.contains("help"))
    });
    screen
        .paste("(;PB[貼り付け];B[aa])")
        .wait_for("貼り付け")
        .press("\x13s")
        .wait_for("Saved to your shelf");
    assert!(ana.does("list mine").contains("貼り付け"));
    assert_eq!(screen.press("\x18").wait_for("Room").press("q").finish().code, 0);
    let terminal = screen.terminal.screen();
    assert!(!terminal.alternate_screen() && !terminal.hide_cursor() && !terminal.bracketed_paste());
}

#[test]
fn colours_and_size_are_the_members_and_not_the_servers() {
    let server = Server::start();
    let ana = server.join("ana");
    for (term, variables, colours) in [
        ("xterm-256color", &[][..], [true, false]),
        ("xterm-256color", &[("COLORTERM", "truecolor")], [false, true]),
        ("xterm-256color", &[("NO_COLOR", "1")], [false, false]),
        ("linux", &[], [false, false]),
    ] {
        let mut screen = ana.screen_on(term, (0, 0), variables);
        screen.press("L\r").wait_for("Moves").press("\x03").finish();
        assert_eq!(
            ["48;5;", "48;2;"].map(|ground| screen.has_sent(ground)),
            colours,
            "{term} {variables:?}"
        );
    }
    let mut vast = ana.screen_on("xterm", (u32::MAX, 65_536), &[]);
    vast.wait_until("a window of 150 rows", |it| it.has_sent("\x1b[150;"));
    assert!(!vast.press("q").finish().stdout.contains("\x1b[151;"));
}

#[test]
fn stars_choices_and_unsaved_work_are_each_members_own() {
    let server = Server::start();
    let (ana, bo) = (server.join("ana"), server.join("bo"));
    let mut screen = ana.screen();
    screen.press("am").wait_until("the mouse", |it| {
        it.terminal.screen().mouse_protocol_mode() != MouseProtocolMode::None
    });
    screen
        .press("qL")
        .wait_for("3 records")
        .press("\x1b[<0;5;4M")
        .wait_for("chess.pgn")
        .press("*")
        .wait_for("★");
    screen.press("t\ro").wait_for("otation").press("xd4\r").wait_for("Variation");
    drop((screen, ana));
    let recovery = server.data().join("homes/1/recovery");
    eventually("the recovery copy", || {
        let files = std::fs::read_dir(&recovery).ok()?.flatten().map(|it| it.path());
        let lock = files
            .filter(|it| it.extension().is_some_and(|it| it == "txt"))
            .map(|it| it.with_extension("lock"))
            .next()?;
        std::fs::File::open(lock).ok()?.try_lock().ok()
    });
    let ana = server.log_in("ana");
    assert_eq!([&ana, &bo].map(|it| it.does("list -q is:starred --count")), ["1\n", "0\n"]);
    assert_ne!(ana.does("show library/chess.pgn"), bo.does("show library/chess.pgn"));
    let (mut again, mut other) = (ana.screen(), bo.screen());
    again
        .wait_for("unsaved work")
        .press("r")
        .wait_for("Variation")
        .press("t")
        .wait_for("Theme: high-contrast");
    other.press("t").wait_for("Theme: light");
    assert_eq!([again, other].map(|it| it.has_sent("\x1b[?1000h")), [true, false]);
}

#[test]
fn two_members_talk_and_an_upload_appears_on_the_open_shelf() {
    let server = Server::start();
    let (ana, bo) = (server.join("ana"), server.join("bo"));
    let (mut anas, mut bos) = (ana.screen(), bo.screen());
    anas.wait_for("2 online").press("\r9路盤で？\r");
    bos.wait_for("9路盤で？").press("M").wait_for("Your shelf is empty");
    bo.sftp().put("mine/a.sgf", GO).unwrap();
    bos.wait_for("Teacher").press("hmana\r").wait_for("Shared with ana");
    anas.wait_for("bo shared a.sgf")
        .press("\x1b[18~")
        .wait_for("Inbox")
        .press("\r")
        .wait_for("Club night");
    drop((bos, bo));
    anas.press("\x18").wait_for("1 online");
}

#[test]
fn the_computer_plays_one_member_while_another_analyses() {
    let sandbox = Sandbox::new(&LIBRARY);
    sandbox.write("../XDG_CONFIG_HOME/kifu/config.toml", "[engines]\nchess = 'builtin'");
    let server = Server::serve(sandbox, "games");
    let (ana, bo) = (server.join("ana"), server.join("bo"));
    let (mut anas, mut bos) = (ana.screen(), bo.screen());
    for screen in [&mut anas, &mut bos] {
        screen.press("L").wait_for("3 records").press(DOWN).wait_for("chess.pgn");
    }
    anas.press("\rA").wait_for("depth");
    bos.press("C").wait_for("start").press("\r").wait_for("Your move").press("e4\r");
    bos.wait_until("a reply", |it| it.text().contains("1. e4") && it.text().contains("Your move"));
}
