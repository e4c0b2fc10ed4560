//! The explorer, patterns, players and duplicates.

use insta::assert_snapshot;

use super::{Browser, coloured};

const CHESS: &str = "\
[White \"Bell, Jo\"]\n[Black \"Ames, Ida\"]\n[Date \"2016.03.01\"]\n[Result \"0-1\"]\n\n1. e4 c5 2. Nf3 d6 3. d4 0-1\n
[White \"Cole, Al\"]\n[Black \"Ames,I\"]\n[Date \"2017.03.01\"]\n[Result \"1/2-1/2\"]\n\n1. Nf3 c5 2. e4 d6 3. c3 1/2-1/2\n
[White \"Ames, Ida\"]\n[Black \"Cole, Al\"]\n[Date \"2018.03.01\"]\n[Result \"1-0\"]\n\n1. e4 e5 1-0\n
[White \"Jo Bell\"]\n[Black \"Ida Ames\"]\n[Date \"2016\"]\n[Result \"0-1\"]\n\n1. e4 c5 2. Nf3 d6 3. d4 {Open.} 0-1\n";
const GO: &str =
    "(;PB[A]PW[B]RE[B+R];B[dd];W[pp];B[qc];W[fc])(;PB[C]PW[D]RE[B+R];B[jj];W[pp];B[nq])";

fn browser(name: &str, records: &str) -> Browser {
    Browser::with(&[(name, records)], coloured())
}

#[test]
fn a_position_lists_its_games_and_opens_them_at_its_move() {
    let mut browser = browser("a.pgn", CHESS);
    browser.press("enter right right right right shift-f").shows("position").shows("3 of 4");
    browser
        .press("down enter")
        .shows("Cole, Al")
        .shows("2/3")
        .press("]")
        .shows("Jo Bell")
        .shows("2/3");
    browser.press("esc esc").shows("4 records");
    assert!(browser.selection().contains("Jo Bell"));
}

#[test]
fn the_explorer_steps_through_the_listed_games() {
    let mut browser = browser("a.pgn", CHESS);
    assert_snapshot!("explorer", browser.press("shift-o enter").text());
    browser.press("u").shows("3 records, duplicates folded").shows("2 games");
    browser.press("x h 6 enter").shows("1.e4 h6").shows("None of the listed records");
    browser.press("left down shift-f").shows("2 of 4").press("esc").shows("Explorer").shows("1.e4");
}

#[test]
fn the_explorer_starts_on_the_records_own_next_move() {
    let mut browser = browser("a.pgn", CHESS);
    browser.press("down enter shift-o");
    assert_eq!(browser.selection(), "Nf3 1");
    browser.press("right right right right").shows("1.Nf3 c5 2.e4 d6").shows("3 games");
    assert_eq!(browser.selection(), "c3 1");
    browser.press("q").shows("0/3");
}

#[test]
fn a_corner_is_found_turned_and_with_its_colours_swapped() {
    let mut browser = browser("a.sgf", GO);
    assert_snapshot!(
        "pattern",
        browser.press("enter right shift-r tab enter").shows("3 hits").text()
    );
    browser.press("enter").shows("2 hits").press("shift-f").shows("pattern").shows("2 records");
    browser.press("down enter").shows("3/3");
}

#[test]
fn a_players_page_leads_to_the_games() {
    let mut browser = browser("a.pgn", CHESS);
    assert_snapshot!("leaderboard", browser.press("p").text());
    assert_snapshot!("player", browser.press("enter").text());
    browser.press("right down enter").shows("Ames, Ida against Cole, Al").shows("2 of 4");
    browser
        .press("esc")
        .shows("Opponents")
        .press("esc / c o l e enter")
        .shows("1 player named cole");
    browser.press("esc s shift-s");
    assert!(browser.selection().starts_with("1 Cole, Al"));
    browser.press("+ +").shows("0 players with at least 5 games");
}

#[test]
fn copies_fold_into_one_row_and_stay_reachable() {
    let mut browser = browser("a.pgn", CHESS);
    browser.press("u end").shows("3 of 4");
    assert!(browser.selection().ends_with("+1"));
    browser
        .press("c")
        .shows("copies")
        .shows("2 of 4")
        .shows("Bell, Jo")
        .press("esc")
        .shows("3 of 4");
}
