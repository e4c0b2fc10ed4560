//! Repertoires, a player's mistakes, and what the viewer and the library export.

use std::fs;

use super::{Browser, coloured, folder_of, library_at};
use crate::home::Access;

const CARO: &str = "[Event \"Caro\"]\n[Orientation \"black\"]\n\n1. e4 (1. d4 d5) 1... c6 2. d4 d5 {The point.} *\n";
const GAMES: &str = "[White \"Ann\"]\n[Black \"Bo\"]\n[Result \"1-0\"]\n\n1. e4 c6 2. d4 e6 1-0\n\n\
    [White \"Cy\"]\n[Black \"Bo\"]\n[Result \"0-1\"]\n\n1. e4 c6 2. f3 d5 0-1\n";

fn path(browser: &Browser, name: &str) -> String {
    browser.folder.path().join(name).display().to_string()
}

#[test]
fn a_repertoire_is_drilled_from_its_side_and_remembers_each_position() {
    let mut browser = Browser::with(&[("caro.pgn", CARO)], coloured());
    browser
        .press("shift-t d")
        .shows("3 new")
        .press("enter")
        .shows("3 positions left")
        .play("c6 e5");
    browser
        .shows("Missed")
        .shows("The repertoire has d5")
        .play("d5")
        .shows("The line is done")
        .shows("The point.");
    browser
        .press("enter")
        .shows("d4")
        .play("d5")
        .press("enter")
        .play("c6 d5")
        .shows("All done")
        .shows("3 right  ·  1 missed");
    browser.press("enter").shows("learnt").shows("The next is due in 10").shows("1 of 1 solved");
}

#[test]
fn the_side_is_asked_if_the_record_does_not_say() {
    let mut browser =
        Browser::with(&[("go.sgf", "(;SZ[9];B[ee](;W[cc];B[cd])(;W[ec]))")], coloured());
    browser
        .press("esc shift-t enter")
        .shows("Which side is yours?")
        .shows("2 positions")
        .press("w");
    browser.shows("1 position left").play("E7").shows("All done");
}

#[test]
fn games_are_merged_and_held_against_a_repertoire() {
    let mut browser = Browser::with(&[("games.pgn", GAMES), (".caro.pgn", CARO)], coloured());
    let caro = path(&browser, ".caro.pgn");
    browser
        .press("shift-r b")
        .shows("no such repertoire yet")
        .ask("f", &caro)
        .shows("White left 1  ·  Black left 1");
    browser
        .selects("Black 2… e6")
        .shows("Bo (Black) left it")
        .shows("has d5.")
        .press("down")
        .selects("White 2. f3 Cy");
    browser
        .press("enter")
        .selects("f3")
        .press("q q shift-m")
        .shows("Merge 2 records")
        .press("enter");
    browser
        .shows("Merged 2 games into 6 moves.")
        .shows("unsaved")
        .press("right")
        .shows("2 games: White won 1");
}

#[test]
fn a_line_goes_to_the_shelfs_repertoire_from_the_viewer_and_the_explorer() {
    for access in [Access::Owner, Access::Member] {
        let records = folder_of(&[("games.pgn", GAMES)]);
        let mut browser =
            Browser::start(library_at(records.path(), access), access, coloured(), folder_of(&[]));
        browser
            .press("enter right right @")
            .shows("1. e4 c6")
            .press("b")
            .shows("Added 2 moves to Chess repertoire for Black.pgn");
        browser
            .press("@ b")
            .shows("has that line already")
            .press("shift-o @ b")
            .shows("Added 1 move");
        let file = browser.home.shelf().unwrap().folder.join("Chess repertoire for Black.pgn");
        let text = fs::read_to_string(file).unwrap();
        assert!(
            text.contains("[Orientation \"black\"]") && text.contains("1. e4 c6 2. d4 *"),
            "{text}"
        );
        browser.press("q q m shift-t").shows("A repertoire for Black").shows("1 new");
    }
}

#[test]
fn the_viewer_tells_of_a_transposition_and_goes_there() {
    let mut browser =
        Browser::with(&[("a.pgn", "1. d4 (1. c4 e6 2. d4 Nf6) e6 2. c4 d5 *")], coloured());
    browser.press("right right").lacks("also arises").press("~").shows("arises nowhere else");
    browser.press("right").shows("also arises after 2. d4 in a variation").press("~").selects("d4");
    browser
        .shows("after 2. c4 in the main line")
        .press("right")
        .selects("Nf6")
        .lacks("also arises");
}

#[test]
fn one_players_mistakes_are_levels_and_any_sound_move_solves_them() {
    let game = "[White \"Novice, Ann\"]\n[Black \"Bo\"]\n[Result \"0-1\"]\n\n1. f3 {[%eval -0.3]} e5 {[%eval -0.3]} \
        2. g4?? {[%eval #-1]} (2. e4) d6?? {[%eval -1]} (2... Qh4#) 3. e3 0-1\n";
    let mut browser = Browser::with(&[("game.pgn", game)], coloured());
    browser
        .press("shift-t")
        .shows("Solve its mistakes")
        .press("esc esc shift-t")
        .shows("Move 2: Bo")
        .press("p")
        .shows("1 mistake")
        .press("enter");
    browser
        .shows("the mistakes of Novice, Ann")
        .lacks("Bo")
        .press("enter")
        .shows("The game had 2. g4");
    browser
        .play("g4")
        .shows("Missed")
        .press("enter")
        .play("b4")
        .shows("Missed")
        .press("enter")
        .play("Nc3")
        .shows("Solved");
}

#[test]
fn a_review_takes_its_time_from_a_question() {
    let mut browser = Browser::fools_mate();
    browser.ask("ctrl-t o", "soon").shows("Give the seconds").press("esc 1").shows("Reviewed.");
    assert_eq!(browser.inspect(|_, cx| cx.choices.review_time), Some(Some(100)));
}

#[test]
fn the_board_is_saved_and_copied_as_it_is_shown() {
    let sgf = "(;SZ[5];B[aa](;W[ee])(;W[ba];B[cc];W[ab];B[dd];W[aa]TR[cc]LB[bb:Z]))";
    let mut browser = Browser::with(&[("a.sgf", sgf)], coloured());
    browser.press("right down down end # # f shift-y");
    let copied = browser.clipboard().unwrap();
    assert!(
        copied.contains(" 3 ")
            && copied.contains('Z')
            && copied.contains("Black has the even numbers."),
        "{copied}"
    );
    let [svg, png, html] = ["a.svg", "a.png", "a.html"].map(|name| path(&browser, name));
    browser.ask("ctrl-w s", &svg).shows("Saved as").ask("ctrl-w p", &png).ask("ctrl-w r", &html);
    browser.ask("ctrl-w s", &svg).shows("the file exists");
    let drawn = fs::read_to_string(svg).unwrap();
    // Flipped, the stone in the top left corner is at the bottom right.
    let corner =
        drawn.split("translate(176.0 176.0)").last().unwrap().split("</g>").next().unwrap();
    assert!(
        corner.contains(">5</text>") && drawn.contains(">Z</text>") && drawn.contains("M0-14"),
        "{drawn}"
    );
    assert!(
        fs::read(png).unwrap().starts_with(b"\x89PNG")
            && fs::read_to_string(html).unwrap().contains("Diagram 1")
    );
}

#[test]
fn the_library_writes_a_handout_by_either_key() {
    let mut browser = Browser::new();
    let [plain, chosen] = ["plain.html", "chosen"].map(|name| path(&browser, name));
    browser
        .ask("w", &plain)
        .press("esc shift-h home right end")
        .shows("6 to a page")
        .ask("enter", &chosen);
    let [plain, chosen] = [plain, chosen + ".html"].map(|path| fs::read_to_string(path).unwrap());
    assert!(plain.contains("\"sheet of-12\"") && chosen.contains("\"sheet of-6\""));
    assert!(plain.matches("<article").count() == 4 && plain.ends_with("</html>\n"));
}

#[test]
fn a_move_on_which_the_engine_and_the_review_disagree_is_neither_solved_nor_missed() {
    // By the first value every move would be a blunder, and by the second giving up a pawn would be sound.
    for (value, tried) in [("6", "Nc3"), ("-9", "b4")] {
        let game = format!(
            "[Result \"0-1\"]\n\n1. f3 {{[%eval 0]}} e5 {{[%eval {value}]}} 2. g4?? (2. e4) Qh4# 0-1\n"
        );
        let mut browser = Browser::with(&[("game.pgn", &game)], coloured());
        browser
            .press("shift-t d enter")
            .play(tried)
            .shows("Try another")
            .play("e4")
            .shows("Well played.");
    }
}
