//! Counting Go, and the ends that players claim.

use insta::assert_snapshot;
use ratatui::layout::Position;

use super::{Browser, plain};
use crate::engine::Program;
use crate::game::GameKind;
use crate::ui::screen::Input;

/// White's stone at B4 is dead.
const FINISHED: &str = "(;SZ[7]KM[0.5]RE[B+R]AB[da:dg]AW[ea:eg];W[bd];B[bb])";

fn at_the_end(record: &str) -> Browser {
    let mut browser = Browser::with(&[("a.sgf", record)], plain());
    browser.inspect(|_, cx| {
        cx.settings.engines.programs.set(GameKind::Go, Program::parse("builtin").unwrap())
    });
    browser.press("end");
    browser
}

fn copied(browser: &mut Browser) -> String {
    browser.press("ctrl-y").clipboard().unwrap().replace('\n', "")
}

#[test]
fn the_viewer_counts_and_the_result_follows_the_dead_stones_and_the_rules() {
    let mut browser = at_the_end(FINISHED);
    browser.press("$").shows("B+6.5").shows("Japanese rules assumed");
    assert_snapshot!("counted", browser.text());
    browser.press("left left enter").shows("W+14.5").press("enter").shows("B+6.5");
    let text = browser.text();
    let (y, row) = (0..).zip(text.lines()).find(|(_, row)| row.contains("[O")).unwrap();
    browser
        .give(Input::Click(Position::new(row.find("[O").unwrap() as u16 + 1, y)))
        .shows("W+14.5");
    browser.press("enter r r").shows("Chinese rules").shows("Stones");
    browser.press("w").shows("the result is B+6.5. It was B+R.");
    let record = copied(&mut browser);
    assert!(
        ["RE[B+6.5]", "RU[Chinese]", "TB[aa]", "[bd][be]", "TW[fa]"]
            .iter()
            .all(|it| record.contains(it)),
        "{record}"
    );
    browser.press("$").shows("as the record marks it").press("esc u").shows("B+R");
}

#[test]
fn the_verdict_is_whole_beside_a_large_board_and_absent_from_an_open_one() {
    let walls = "(;KM[100.5]AB[aa:ks]AW[la:ss];AE[aa][ac][sa][sc])";
    at_the_end(walls).press("$").shows("White wins by 100.5").lacks("…");
    at_the_end("(;SZ[9];B[cc];W[gg])").press("$").shows("so far").lacks("wins");
}

#[test]
fn a_count_before_the_end_leaves_the_result() {
    let mut browser = at_the_end(FINISHED);
    browser.press("left $ w").shows("The result stays");
    assert!(copied(&mut browser).contains("RE[B+R]"));
}

#[test]
fn two_passes_are_counted_and_recorded_at_once() {
    let mut browser = at_the_end(FINISHED);
    browser
        .press("shift-c left enter ctrl-p ctrl-p")
        .shows("Both sides have passed")
        .shows("B+6.5");
    assert!(browser.recovery_copy().unwrap().contains("RE[B+6.5]"));
    browser.press("left left enter esc").shows("White wins by 14.5 points");
    browser.press("ctrl-g").shows("W+14.5").press("ctrl-u").shows("Another pass");
    browser.press("ctrl-p ctrl-o");
    assert!(copied(&mut browser).contains("RE[B+6.5]"));
}

#[test]
fn the_built_in_engine_analyses_reviews_and_answers_a_pass() {
    let mut browser = at_the_end("(;SZ[7]KM[0.5];B[aa];W[dd];B[ga];W[dc])");
    browser.press("shift-a").shows("kifu ").shows("300 playouts").shows("%");
    browser
        .press("shift-a shift-w")
        .shows("Largest losses")
        .shows("B A7")
        .press("u")
        .lacks("Largest");
    at_the_end("(;SZ[5]AB[ba:be][ab][ad]AW[ca:ce][da:de][eb][ed];B[])")
        .press("shift-c right enter")
        .shows("The count is even");
}

#[test]
fn a_score_sheet_goes_on_past_a_draw_that_is_not_claimed() {
    let mut browser = Browser::with(
        &[("a.pgn", "[Event \"a\"]\n\n1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 *")],
        plain(),
    );
    browser.press("end shift-c left enter ctrl-d").shows("no draw to claim");
    browser.play("Ng8").shows("Claim a draw?").play("e4").shows("Black's move");
    browser.press("ctrl-u ctrl-d").shows("Drawn by repetition.");
}
