//! Analyses, plays, solves and guesses.

use insta::assert_snapshot;

use super::{Browser, coloured};

const MATES: &str = "[Event \"Back rank\"]\n[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w\"]\n
{Play Ra8 here.} 1. Ra8# {Shut in.} 1-0\n
[Event \"Smothered\"]\n[FEN \"5r1k/6pp/7N/3Q4/8/8/8/6K1 w\"]\n
{Give something up.} 1. Qg8+ {Then the knight.} Rxg8 2. Nf7# 1-0\n
[Event \"Bare\"]\n[FEN \"k7/8/2K5/8/8/8/8/7R w\"]\n\n*\n";

fn with(name: &str, text: &str) -> Browser {
    Browser::with(&[(name, text)], coloured())
}

#[test]
fn analysis_follows_the_position_and_lights_its_move() {
    let mut browser = Browser::fools_mate();
    let plain = browser.press("right right right").buffer();
    browser.press("shift-a").shows("kifu ─").shows("-#1  2… Qh4#");
    let board = |buffer: &ratatui::buffer::Buffer| {
        Vec::from_iter(
            (1..22).flat_map(|y| (0..42).map(move |x| (x, y))).map(|at| buffer[at].clone()),
        )
    };
    assert_ne!(board(&plain), board(&browser.buffer()));
    browser.press("x").play("Qh4").shows("The game is over.").press("esc shift-a").lacks("kifu ─");
}

#[test]
fn a_missing_engine_costs_nothing_else() {
    let mut browser = Browser::new();
    browser.press("enter shift-a").shows("The engine").press("right").shows("1/6");
    browser.press("shift-a shift-w").shows("The engine").lacks("unsaved");
    browser.press("shift-c enter").shows("Play on from here").shows("not found");
}

#[test]
fn a_review_fills_the_graph_and_can_be_undone() {
    let mut browser = with("a.pgn", "[Event \"a\"]\n\n1. f3 e5 2. g4 Qh4# 0-1");
    browser
        .press("shift-w")
        .shows("Evaluation")
        .shows("g4??")
        .shows("blunders 1–0")
        .shows("unsaved");
    browser.press("u").lacks("Evaluation").lacks("g4??").lacks("unsaved");
    browser
        .type_ahead("shift-w")
        .shows("Reviewing")
        .shows("0/2")
        .press("esc")
        .shows("was stopped")
        .lacks("unsaved");
}

#[test]
fn go_lists_its_judged_moves() {
    with("a.sgf", "(;SZ[9];B[aa]BM[2];W[bb]DO[];B[ee]TE[1])")
        .shows("A9??")
        .shows("B8?!")
        .shows("E5!");
}

#[test]
fn a_game_is_played_taken_back_resigned_and_saved() {
    let mut browser = Browser::new();
    assert_snapshot!("new_game", browser.press("shift-c left down down down right").text());
    browser.press("enter").shows("Your move").shows("club").play("e4").shows("Black played");
    assert!(browser.recovery_copy().unwrap().contains("My game"));
    browser.press("ctrl-t").shows("Try ").press("ctrl-u").lacks("Black played").play("d4");
    browser.press("ctrl-r").shows("You lose").shows("Black wins by resignation.");
    browser.press("esc").shows("Save the game?").press("esc ctrl-s s").shows("Saved to your shelf");
    assert!(browser.recovery_copy().is_none());
    assert_eq!(std::fs::read_dir(browser.folder.path().join(".home/shelf")).unwrap().count(), 1);
    browser
        .press("enter")
        .shows("played")
        .shows("1/1")
        .lacks("unsaved")
        .press("q")
        .shows("records");
}

#[test]
fn a_game_whose_moves_are_all_taken_back_is_not_worth_saving() {
    let mut browser = Browser::new();
    browser.press("shift-c left enter").play("e4").shows("Black played").press("ctrl-u");
    assert!(browser.recovery_copy().is_none());
    browser.press("esc").shows("5 records").lacks("Save the game?");
}

#[test]
fn a_stone_typed_outside_a_problem_brings_the_whole_board() {
    let mut browser =
        with("a.sgf", "(;AB[ba]AW[aa]PL[B];B[ab]C[Correct])(;AB[ca]AW[aa];B[ab]C[Correct])");
    browser.press("shift-t").press("enter").shows("Your move").lacks("R S T");
    browser.play("Q4").shows("R S T");
}

#[test]
fn two_people_play_on_from_tried_moves() {
    let mut browser = Browser::fools_mate();
    browser
        .press("right right x")
        .play("g3")
        .press("esc shift-c left enter")
        .shows("Save your changes?");
    browser.press("d y").shows("Black's move").play("a6 g4 Qh4");
    assert_snapshot!("game_over", browser.text());
    browser.press("ctrl-c").shows("Save the game?").press("esc enter").shows("unsaved");
    assert!(!browser.has_quit() && browser.recovery_copy().is_some());
}

#[test]
fn a_move_typed_ahead_waits_for_its_turn() {
    Browser::new()
        .press("shift-c left enter")
        .press("a 3 enter h 3 enter ctrl-t")
        .shows("2. h3")
        .shows("Try ");
}

#[test]
fn a_random_endgame_is_one_of_the_listed() {
    let mut browser = with("mates.pgn", MATES);
    browser.press("/ b a r e esc shift-c down right enter").shows("from Bare").shows("Your move");
    Browser::new().press("shift-c left down right enter").shows("no Chess endgame");
}

#[test]
fn levels_unlock_and_keep_their_answers() {
    let mut browser = with("mates.pgn", MATES);
    browser.press("shift-t down enter").shows("the level before it first").press("up enter");
    browser
        .shows("White to play and mate in 1")
        .shows("Ra8")
        .lacks("#")
        .lacks("Play Ra8")
        .lacks("Shut in");
    browser.press("ctrl-o").shows("give the answer away").play("Ra2").shows("Missed");
    browser.press("enter").play("Ra8").shows("Solved").shows("Shut in.").shows("come back");
    browser.press("ctrl-o").shows("Back rank").press("q").shows("Solved").press("enter");
    browser.shows("Level 2").shows("Give something up.").play("Qg8").shows("Right so far");
    assert_snapshot!("problem", browser.lacks("Then the knight").text());
    browser.press("ctrl-t").shows("This piece").press("ctrl-t").shows("Try Nf7#");
    browser.press("ctrl-g").shows("The answer").shows("Then the knight.").press("esc");
    assert_snapshot!("levels", browser.text());
    browser.press("enter ctrl-n").shows("Level 3").shows("and win").play("Kb6").shows("Kb8");
    browser.play("Rh8").shows("Solved").press("enter").shows("Level 2");
}

#[test]
fn a_long_course_is_read_only_as_far_as_it_is_needed() {
    let problem =
        |n| format!("[White \"{n}\"]\n[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w\"]\n\nRa8# 1-0\n\n");
    let mut browser = with("many.pgn", &String::from_iter((0..250).map(problem)));
    browser.press("shift-t").shows("0 of 100+ solved").press("end").shows("0 of 200+ solved");
    browser.press("end").shows("0 of 250 solved");
}

#[test]
fn the_engine_shows_how_a_bare_position_is_won() {
    let mut browser =
        with("a.epd", "k7/8/2K5/8/8/8/8/7R w - - dm 2;\nk7/8/1K6/8/8/8/8/7R w - - dm 1;\n");
    browser.inspect(|_, cx| cx.settings.engines.nodes = Some(50_000));
    browser.press("shift-t enter ctrl-g").shows("The answer").shows("#").press("esc");
    browser.shows("missed").shows("0 of 2 solved");
}

#[test]
fn guessing_keeps_a_score() {
    let mut browser = Browser::fools_mate();
    browser.press("shift-t").shows("Équipe noire").press("down enter").shows("What did Black play");
    browser.lacks("Qh4").play("e6").shows("Near +1").shows("The game had e5, not e6.");
    browser
        .play("Qh4")
        .shows("Right +3")
        .shows("4 points")
        .shows("66%")
        .press("enter")
        .shows("0/2");
}
