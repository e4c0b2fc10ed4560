//! The explorer, patterns, players and duplicates.

use insta::assert_snapshot;

use super::club::{Evening, evening};
use super::{Browser, coloured};
use crate::ui::keymap::Mode;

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
    assert_eq!(browser.selection(), "Nf3 1 50%");
    browser.press("right right right right").shows("1.Nf3 c5 2.e4 d6").shows("3 games");
    assert_eq!(browser.selection(), "c3 1 50%");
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
fn picked_pieces_are_found_whatever_else_is_on_the_board() {
    let mut browser = browser("a.pgn", CHESS);
    // The cursor starts on the last move, 1...c5.
    browser.press("enter right right shift-r").shows("Pick the pieces").lacks("Latest games");
    assert_snapshot!("picks", browser.press("space down right right space enter").text());
    browser.press("shift-f").shows("pattern").shows("3 of 4").press("down enter").shows("2/3");
    browser.press("esc esc down enter").shows("played on other boards");
    browser.press("up enter").shows("1.e4 c5 2.Nf3").shows("Next move");
}

#[test]
fn one_key_finds_the_pawn_structure_and_one_the_material() {
    let games = "[White \"Ames\"]\n\n1. e4 d5 2. exd5 *\n\n\
        [White \"Bell\"]\n\n1. Nf3 Nc6 2. e4 d5 3. exd5 Qxd5 *\n\n\
        [White \"Cole\"]\n\n1. d4 e5 2. c3 exd4 *\n\n[White \"Dunn\"]\n\n1. e4 *\n";
    let mut browser = browser("a.pgn", games);
    browser.press("enter end ^").shows("pawn structure").shows("2 of 4");
    browser.press("down enter").shows("Bell").selects("exd5");
    browser.press("shift-o %").shows("material").shows("3 of 4");
    browser.press("end enter").shows("Cole").selects("exd4");
    self::browser("a.sgf", GO).press("enter ^").shows("Go has no search by pawn structure.");
}

#[test]
fn variations_are_explored_and_open_at_their_move() {
    let games = "[White \"Ames\"]\n\n1. e4 e5 (1... c5 2. c3) *\n\n[White \"Bell\"]\n\n1. d4 *\n";
    let mut browser = browser("a.pgn", games);
    browser.press("shift-o x e 4 enter").lacks("c5").press("shift-v").shows("c5");
    browser.press("x c 5 enter").shows("B20 Sicilian").selects("c3");
    browser.press("shift-f").shows("variations").shows("1 of 2").press("enter").selects("c5");
}

#[test]
fn the_explorer_has_the_top_games_and_the_latest() {
    let mut browser = tournament();
    browser.press("shift-o").shows("Top games").press("s").shows("Latest games");
    browser.press("s").shows("Top games");
    self::browser("a.pgn", CHESS).press("shift-o s").shows("None of these games has a rating.");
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
    browser.press("+ +").shows("0 players with at least 5 finished games");
}

/// Ames draws much and never loses, Bell wins more and scores less, and Dunn finishes no game.
fn tournament() -> Browser {
    let game = |(day, (white, black, moves)): (usize, (&str, &str, &str))| {
        let result = moves.rsplit(' ').next().unwrap();
        format!(
            "[White \"{white}\"]\n[Black \"{black}\"]\n[Date \"2020.01.1{day}\"]\n\
             [WhiteElo \"2000\"]\n[BlackElo \"2200\"]\n[Result \"{result}\"]\n\n{moves}\n\n"
        )
    };
    let games = [
        ("Bell", "Ames", "1. e4 c5 0-1"),
        ("Cole", "Ames", "1. e4 e6 1/2-1/2"),
        ("Ames", "Cole", "1. d4 d5 1/2-1/2"),
        ("Bell", "Cole", "1. c4 e5 1-0"),
        ("Dunn", "Ames", "1. e4 c5 *"),
    ];
    browser("a.pgn", &String::from_iter(games.into_iter().enumerate().map(game)))
}

#[test]
fn chess_players_are_ranked_by_score_and_need_a_finished_game() {
    let mut browser = tournament();
    browser.press("p").shows("↓Score").lacks("Dunn");
    assert_eq!(browser.selection(), "1 Ames ch 4 1 2 0 33% 2.0 67% 2067 2192");
    browser.press("s").shows("↓Opp").selects("Bell").press("hyphen").shows("Dunn");
    browser.resize(40, 12).shows("↓Opp").shows("Score").lacks("Drawn");
    self::browser("a.sgf", GO).press("p").shows("↓Rate").lacks("Perf");
}

#[test]
fn a_players_page_explores_a_colour_and_lists_the_latest_first() {
    let mut browser = tournament();
    browser.press("p enter down down shift-o").shows("Explorer").shows("Ames as Black");
    assert_snapshot!("explorer_for_black", browser.shows("3 games").text());
    browser.press("enter shift-f").shows("3 of 5").selects("Dunn");
    browser.press("esc esc").selects("As Black").shows("5 records");
    browser.press("enter").shows("3 of 5").selects("Dunn");
    browser.press("esc esc esc").shows("5 records").lacks("as Black");
}

#[test]
fn an_opening_and_a_row_of_the_leaderboard_are_explored() {
    let mut browser = tournament();
    browser.press("p shift-o").shows("Explorer  Ames").shows("4 games").press("q").shows("↓Score");
    browser.press("enter down down down down").selects("Sicilian");
    browser.press("shift-o").shows("Explorer").shows("2 games").press("enter").lacks("e6");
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

#[test]
fn a_member_explores_a_players_games() {
    let Evening { mut screen, members: _members, _kept } = evening();
    screen.press("shift-l p enter down shift-o").shows("Explorer").shows("1 game");
    screen.press("esc").shows("Results").press("esc esc");
    assert_eq!(screen.mode(), Mode::Library);
}
