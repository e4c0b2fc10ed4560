//! The walk through `docs/positions.md`, in the real browser.

use crate::explore::club;
use crate::pty::Session;

const ESC: &str = "\x1b";

#[test]
fn a_coach_prepares_for_an_opponent() {
    let club = club();
    let mut kifu = Session::start(&club, &[]);
    kifu.wait_for("8 records").press("/black:ames date:2015..").wait_for("5 of 8");
    kifu.press(ESC).wait_for("O explore").press("u").wait_for("folded");

    kifu.press("O").wait_for("4 records, duplicates folded").wait_for("4 games");
    kifu.press("\r")
        .wait_for("1.e4")
        .wait_for("3 games")
        .wait_for("Black 100%")
        .wait_for("latest 2018-03-01");
    kifu.press("\rj\r\r").wait_for("1.e4 c5 2.Nf3 d6").wait_for("2 games");

    // One of the two began with the knight.
    kifu.press("F")
        .wait_for("position")
        .wait_for("2 of 8")
        .press("j\r")
        .wait_for("2/3")
        .wait_for("Cole, Al");
    kifu.press("qg30 ").wait_for("2 marked").press("wames.pgn\r").wait_for("2 records");
    kifu.press("q").finish();
    assert_eq!(club.run("list ames.pgn --json").column("/date"), ["2016-03-01", "2017-03-01"]);
}
