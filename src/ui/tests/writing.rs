//! Writes new records, sets positions up, annotates and corrects.

use crossterm::event::KeyCode;
use insta::assert_snapshot;
use ratatui::layout::Position;

use super::{Browser, coloured, plain};
use crate::text;
use crate::ui::screen::Input;

impl Browser {
    /// A key for each character.
    pub(super) fn types(&mut self, text: &str) -> &mut Self {
        text.chars().for_each(|c| _ = self.give(Input::Key(KeyCode::Char(c).into())));
        self.press("")
    }

    /// Clicks where the words are, the lowest if they are there twice.
    #[track_caller]
    pub(super) fn clicks(&mut self, words: &str) -> &mut Self {
        let screen = self.shows(words).text();
        let found = screen
            .lines()
            .zip(0..)
            .filter_map(|(line, y)| Some((text::width(&line[..line.find(words)?]), y)));
        let (x, y) = found.last().unwrap();
        self.give(Input::Click(Position::new(x as u16, y))).press("")
    }

    fn new_record(game: &str) -> Self {
        let mut browser = Self::with(&[], plain());
        browser.press("shift-n").press(game).press("esc");
        browser
    }

    /// Saves the record to the shelf, and starts it as a problem.
    fn trained(mut self) -> Self {
        self.press("ctrl-s s");
        let mut browser = self.restarted_in(".home/shelf");
        browser.press("esc shift-t enter");
        browser
    }
}

#[test]
fn leaving_the_form_keeps_the_line_that_was_being_typed() {
    let mut browser = Browser::with(&[], plain());
    browser.press("shift-n c").types("Ann").press("enter").types("Bo").press("esc esc");
    browser.lacks("A new record").shows("Ann").shows("Bo");
}

#[test]
fn a_game_is_typed_from_its_score_sheet_with_names_from_the_collection() {
    let mut browser = Browser::new();
    browser
        .press("shift-n c")
        .types("nov")
        .shows("Novice")
        .press("tab enter")
        .types("equ")
        .clicks("Équipe noire");
    assert_snapshot!("new_record", browser.press("enter").types("1500").press("enter").text());
    browser.clicks("Result").types("1-0").clicks("Enter the moves");
    browser
        .types("1. d4!? d5 2.nf3 Nf6? 3. Nd2 ")
        .shows("Which move?")
        .shows("Nbd2  Nfd2")
        .press("right enter");
    browser.paste("3... e6 4. e3 Ke3 5. a3").shows("> Ke3").press("esc esc");
    browser.writes(r#"[White "Novice"] [Black "Équipe noire"] [Result "1-0"] [WhiteElo "1500"]"#);
    browser.writes("1. d4 $5 d5 2. Nf3 Nf6 $2 3. Nfd2 e6 4. e3 1-0");
    assert!(browser.recovery_copy().unwrap().contains("Nfd2"));
}

#[test]
fn each_game_offers_the_readings_of_an_ambiguous_move() {
    let mut shogi = Browser::new_record("s");
    shogi
        .press("m")
        .types("５八金 ")
        .shows("５八金右")
        .shows("５八金左")
        .press("esc")
        .types("G-5h ")
        .shows("Which move?");
    let mut xiangqi = Browser::new_record("x");
    xiangqi
        .press("m")
        .types("C2+2 H2+3 C8.2 H8+7 C2.5 ")
        .shows("Which move?")
        .shows("前炮平五")
        .shows("后炮平五");
}

#[test]
fn the_form_sets_a_board_and_a_handicap_and_refuses_a_tag_that_is_none() {
    let mut go = Browser::new_record("g");
    go.clicks("Board")
        .press("ctrl-u")
        .types("9")
        .press("enter")
        .types("30")
        .press("enter")
        .shows("no such handicap");
    go.press("ctrl-u")
        .types("2")
        .press("enter")
        .types("0.5")
        .press("enter enter")
        .types("e5 ")
        .press("esc");
    go.writes("SZ[9]").writes("KM[0.5]HA[2]AB[cg][gc]PL[W] ;W[ee]");
    go.press("shift-i").ask("end enter", "AB=aa").shows("would not keep AB=aa");
    Browser::new_record("s")
        .clicks("Handicap")
        .types("角落ち")
        .press("enter enter")
        .types("3c3d ")
        .press("esc")
        .writes("手合割：角落ち");
}

#[test]
fn a_go_problem_is_set_up_marked_and_trained() {
    let mut browser = Browser::new_record("g");
    browser.press("p").ask("ctrl-b", "9").ask("ctrl-g", "a8 b8 c9").ask("tab ctrl-g", "a9 b9");
    assert_snapshot!("setting_up", browser.shows("has no liberty").text());
    browser
        .press("esc")
        .shows("No game can reach")
        .press("m")
        .ask("backtab ctrl-g", "c9")
        .press("esc");
    browser
        .types("d9 ")
        .press("esc ! w left x")
        .types("c9! ")
        .press("esc ! r")
        .shows("Marked as right");
    browser.writes("AB[ab][bb]AW[aa][ba]PL[B]").writes("TE[1]C[Correct]");
    browser.trained().play("d9").lacks("Solved").press("ctrl-r").play("c9").shows("Solved");
}

#[test]
fn a_line_that_is_marked_right_becomes_the_answer_of_a_kingless_problem() {
    let mut browser = Browser::new_record("s");
    browser
        .press("p ctrl-e up up up up")
        .types("k")
        .press("down down")
        .types("P+")
        .types("G")
        .press("ctrl-u ctrl-a ctrl-w");
    browser
        .lacks("Impossible")
        .press("esc")
        .types("G*4b ")
        .press("backspace")
        .types("G*5b ")
        .press("esc ! r");
    browser.press("home y").shows("4k4/9/4+P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1");
    browser.trained().shows("mate in 1").play("G*5b").shows("Solved");
}

#[test]
fn a_position_is_set_up_from_the_board_that_is_shown_or_under_a_records_moves() {
    let mut browser = Browser::fools_mate();
    browser
        .press("right right ctrl-b b")
        .shows("Castling: KQkq")
        .clicks("Castling")
        .press("enter esc")
        .clicks("to move");
    browser.press("esc esc").writes("rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR b Qkq - 0 1");
    browser
        .press("q d y ctrl-b s")
        .ask("ctrl-g", "d8")
        .press("esc")
        .shows("Mend it")
        .press("y")
        .shows("cannot play Qh4#");
    browser.press("u").lacks("unsaved").writes("Qh4# 0-1");
}

#[test]
fn marks_are_put_on_and_taken_off_by_key_by_click_and_in_a_comment() {
    let mut go = Browser::new();
    go.press("enter right shift-d t left l left l n left x x")
        .clicks("circle")
        .ask("ctrl-g", "a1")
        .press("esc");
    go.writes("B[pd]TR[pd]LB[od:A][nd:1]CR[as]").press("shift-d ctrl-e esc").writes("B[pd];W");
    let mut chess = Browser::fools_mate();
    chess.press("right shift-d r up r y y");
    [(5, 19), (5, 14)]
        .into_iter()
        .for_each(|(x, y)| _ = chess.give(Input::Click(Position::new(x, y))));
    chess.press("esc shift-e").paste("See [%cal Ge2e4] this").press("esc ! 6 ! a");
    chess
        .writes("1. f3 $6 $14 {[%csl Yf4] [%cal Rf3f4,Ya1a3] [%cal Ge2e4] See this}")
        .press("u u u u u u")
        .lacks("unsaved");
    let mut shogi = Browser::with(&super::FILES[2..3], coloured());
    shogi.press("shift-d").ask("ctrl-g", "28 24").press("esc").shows("↑").writes("*[%cal G2h2d]");
}

#[test]
fn a_slip_is_corrected_and_the_first_move_that_no_longer_fits_is_shown() {
    let mut browser = Browser::fools_mate();
    browser
        .press("right right shift-x r")
        .shows("In place of 1… e5")
        .play("d5")
        .shows("no longer fits: cannot play Qh4#");
    browser.selects("Qh4#").press("left left shift-x r").play("e6").shows("every later move fits");
    browser.press("shift-x i").play("a6").shows("it is White's turn").press("shift-x i").play("a3");
    browser.writes("1. f3 a6 2. a3 e6 3. g4 $4 {Opens the diagonal.} (3. e4) 3... Qh4# 0-1");
}

#[test]
fn one_key_adds_the_engines_line_or_the_explorers_move() {
    let games = "[Result \"1-0\"]\n\n1. e4 e5 1-0\n\n[Result \"0-1\"]\n\n1. e4 c5 2. c3 0-1\n";
    let mut browser = Browser::with(&[("a.pgn", games)], plain());
    browser.press("enter right shift-o &").shows("has that line already");
    browser.press("up").press("right &").shows("Added 2 moves").press("esc");
    browser
        .writes("1. e4 e5 (1... c5 2. c3) 1-0")
        .press("end &")
        .shows("Analysing")
        .press("&")
        .shows("Added");
    browser.writes("(1... c5 2. c3) (1... e5 2.");
}

#[test]
fn the_key_bar_and_the_menu_lead_a_mouse_to_every_edit() {
    let mut browser = Browser::fools_mate();
    browser
        .clicks("→")
        .selects("f3")
        .clicks("edit")
        .clicks("Glyph")
        .clicks("brilliant")
        .shows("f3!!");
    browser.clicks("save").clicks("To my shelf").shows("Saved to your shelf");
}
