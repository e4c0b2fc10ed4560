//! Tries moves, and changes records.

use insta::assert_snapshot;
use ratatui::layout::Position;

use super::Browser;
use crate::ui::screen::Input;

impl Browser {
    /// The record as it would be copied, on one line.
    pub(super) fn written(&mut self) -> String {
        Vec::from_iter(self.press("ctrl-y").clipboard().unwrap().split_whitespace()).join(" ")
    }

    #[track_caller]
    pub(super) fn writes(&mut self, wanted: &str) -> &mut Self {
        let written = self.written();
        assert!(written.contains(wanted), "no {wanted:?} in {written}");
        self
    }
}

#[test]
fn a_new_move_starts_a_variation_and_a_known_one_is_followed() {
    let mut browser = Browser::fools_mate();
    browser.press("x").play("f3").lacks("unsaved").play("d5 Nc3").shows("unsaved");
    assert_snapshot!("move_entry", browser.press("shift-n").text());
    browser.press("esc esc").writes("1. f3 e5 (1... d5 2. Nc3) 2. g4");
}

#[test]
fn variations_are_promoted_and_deleted_and_all_is_undone() {
    let mut browser = Browser::fools_mate();
    let original = browser.written();
    browser
        .press("right right right down shift-v")
        .shows("now the main line")
        .writes("2. e4 (2. g4");
    browser.press("down d").shows("Deleted 2 moves.").writes("1. f3 e5 2. e4 0-1");
    assert_eq!(browser.press("u u").lacks("unsaved").written(), original);
    browser.press("u").shows("Nothing to undo.");
    browser.press("shift-u shift-u").shows("unsaved").writes("1. f3 e5 2. e4 0-1");
}

#[test]
fn a_comment_has_several_lines_and_is_undone_whole() {
    let mut browser = Browser::fools_mate();
    browser
        .press("right shift-e q ? enter")
        .give(Input::Paste("1. e4 才是正着".to_owned()))
        .press("up end backspace")
        .shows("才是正着")
        .press("esc")
        .writes("1. f3 {q 1. e4 才是正着}");
    browser.press("u").lacks("才").lacks("unsaved");
}

#[test]
fn tags_are_changed_added_and_removed() {
    let mut browser = Browser::new();
    browser.press("enter shift-i enter enter").lacks("unsaved").ask("down enter ctrl-u", "本因坊");
    browser.ask("end enter", "SZ=9").shows("cannot be set").ask("ctrl-u", "AN=Me");
    assert_snapshot!("tags", browser.text());
    let written = browser
        .ask("up enter ctrl-u", "")
        .press("esc")
        .writes("PW[本因坊]")
        .writes("AN[Me]")
        .written();
    assert!(!written.contains("KM["), "{written}");
}

#[test]
fn a_move_after_an_ending_replaces_it_in_a_variation() {
    let mut browser = Browser::new();
    browser
        .press("down down enter end x")
        .play("B*4e")
        .press("esc")
        .writes("5 投了")
        .writes("変化：5手 5 ４五角打");
}

#[test]
fn a_half_typed_move_outlasts_a_question_that_takes_no_paste() {
    let mut browser = Browser::fools_mate();
    browser.press("x d ctrl-s").paste("(;B[aa])").shows("To my shelf").press("esc").shows("> d");
}

#[test]
fn clicks_on_the_board_make_a_move() {
    let mut browser = Browser::fools_mate();
    for (x, y) in [(25, 17), (25, 12)] {
        browser.give(Input::Click(Position::new(x, y)));
    }
    browser.press("esc").writes("1. f3 (1. e4)");
}
