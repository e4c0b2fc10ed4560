//! Drives the viewer with keys, and looks at the screen.

use insta::assert_snapshot;
use ratatui::style::Modifier;

use crate::ui::tests::{Browser, coloured, plain};

const KO: &str = "(;SZ[9];B[ba];W[ca];B[ab];W[db];B[bc];W[cc];B[cb];W[bb];B[ii];W[];B[cb])";
const PROBLEM: &str = "(;AB[pa][pb][qc][rc][sc]AW[qa][qb][rb](;B[sa]C[Right.];W[sb])(;B[sb]))";
const FORKS: &str = "(;SZ[9];B[aa](;W[bb]C[A Tesuji.](;B[cc];W[dd])(;B[ee]C[Not the
tésuji.]))(;W[ff];B[gg])(;W[hh]C[Slow.]))";
const REVIEWED: &str = "[White \"A\"]\n\n1. e4 {[%eval 0.2]} d5 {[%eval 0.5]} 2. exd5 {[%eval 0.5]}
    Bg4 {[%eval 6.0]} (2... Qxd5 {Better.}) 3. Bb5+ {[%eval -0.4]} *\n";
const XIANGQI: &str = "[Red \"甲\"]\n\n1. 炮二平五 炮８平５ 2. 炮五进四 (2. 马二进三) *\n";
const SHOGI: &str =
    "V2.2\nN+A\nN-B\nPI\n+\n+7776FU\nT65\n'** 30\n-3334FU\nT3\n'** -900\n+2726FU\nT10\n%TORYO\n";

fn viewing(name: &str, record: &str) -> Browser {
    Browser::with(&[(name, record)], plain())
}

#[test]
fn stones_are_numbered_with_notes_for_those_that_are_gone() {
    let mut browser = viewing("a.sgf", KO);
    browser.press("end # left right").shows("10 pass, 8 at B8, 7 at 11").shows(" 8 X . 11O ");
    browser.press("# left right").lacks("7 at 11").press("#").shows(" 8 3  .  11 4 ");
    browser.press("#").shows(" 8 X .(X)O ");
}

#[test]
fn three_digits_show_where_they_fit() {
    let record = [("a.sgf", "(;SZ[9];B[ee]MN[205])")];
    let mut browser = Browser::with(&record, coloured());
    browser.press("end #").shows("▐205▌").press("z").shows("┼─05┼");
}

#[test]
fn the_count_starts_again_where_the_record_or_the_user_says() {
    let mut browser = viewing("a.sgf", "(;SZ[9];B[aa];W[bb];MN[50];B[cc];W[dd];B[ee]MN[1];W[ff])");
    browser.ask(":", "51").selects("51 W D6").ask(":", "2").selects("2 W B8");
    browser.press("end").ask(":", "1").selects("1 B E5");
    browser.press("left c").selects("1 W D6").press("c").selects("51 W D6");
}

#[test]
fn a_variation_can_count_from_one() {
    viewing("a.sgf", FORKS).press("# # right right down right").selects("2 B G3");
}

#[test]
fn a_point_leads_to_each_move_played_there() {
    let mut browser = viewing("a.sgf", KO);
    browser.ask(":", "c8").selects("7 B C8").ask(":", "C8").selects("11 B C8");
    browser.ask(":", "E5").shows("No move of this line").ask(":", "what").shows("neither");
}

#[test]
fn a_problem_is_cropped_and_keeps_its_answer() {
    let mut browser = viewing("a.sgf", PROBLEM);
    browser.shows("  P Q R S T").lacks("A B C").shows("Black to play.").lacks("T19").lacks("Right");
    browser.shows("19 . X O . . ").press("w").shows("A B C");
    browser.press("right left").shows("B T19 a").shows("X O . a");
    browser.press("esc").shows("  P Q R S T").shows("19 . X O . .\n");
}

#[test]
fn a_view_property_crops_the_board_or_bares_the_rest() {
    viewing("a.sgf", "(;SZ[9]VW[aa:cb];B[aa])").shows("A B C  ").lacks(" 7 .");
    let mut browser = viewing("a.sgf", "(;SZ[9];B[aa]VW[aa:cb];W[bb];B[cc]VW[])");
    browser.press("right right").shows(" 9 X . .   ").press("right").shows(" 9 X . . .");
}

#[test]
fn points_keep_their_names_on_a_turned_board() {
    let mut browser = viewing("a.sgf", "(;SZ[4:3];B[aa];W[ba];B[dc])");
    browser.press("end r").shows("1 2 3").shows("A . . X").shows("B . . O").shows("D(X). .");
    browser.press("shift-m").shows("3 2 1").shows("A X . .");
    browser
        .press("shift-m r r r")
        .shows("3 X O . .")
        .press("r r")
        .shows("D C B A")
        .shows("3 . . O X");
}

#[test]
fn the_tree_is_drawn_and_walked() {
    let mut browser = viewing("a.sgf", FORKS);
    assert_snapshot!(browser.press("v right right right down").text());
    browser.press("down").selects("3 B G3").press("down").shows("No line below.");
    browser.press("left down").selects("W H2").press("v").shows("Variation");
}

#[test]
fn a_search_goes_round_the_comments_of_the_whole_tree() {
    let mut browser = viewing("a.sgf", FORKS);
    assert_eq!(
        browser.ask("/", "TESUJI").shows("Match 1 of 2.").styled(Modifier::UNDERLINED),
        "Tesuji"
    );
    assert_eq!(browser.press("n").selects("B E5").styled(Modifier::UNDERLINED), "tésuji");
    browser.press("n").shows("Match 1 of 2.").press("p").shows("Match 2 of 2.");
    browser.press("esc").lacks("Match").shows("Variation");
    browser
        .ask("/", "the tesuji")
        .shows("Match 1 of 1.")
        .ask("/", "ko")
        .shows("No comment has \"ko\".");
}

#[test]
fn a_long_comment_is_enlarged_and_scrolls_to_a_match() {
    let comment = Vec::from_iter((1..=40).map(|n| format!("line {n}."))).join("\n");
    let mut browser = viewing("a.sgf", &format!("(;C[{comment}];B[aa])"));
    browser.lacks("line 18.").press("enter").shows("line 18.").shows("A B C");
    browser.press("down down down").shows("line 22.").resize(40, 20).shows("line 16.");
    browser.resize(80, 24).press("esc").ask("/", "line 33").shows("line 33.");
}

#[test]
fn evaluations_are_graphed_and_their_swings_found() {
    let mut browser = viewing("a.pgn", REVIEWED);
    assert_snapshot!(browser.press("s").selects("Bg4").shows("+0.50 → +6.00").text());
    browser.press("s").shows("Check.").press("s").shows("No big swing after");
    browser.press("shift-s").selects("Bg4");
    viewing("a.pgn", "[White \"A\"]\n\n{[%evp 0,2,10,20,-300]} 1. e4 e5 *")
        .press("s")
        .shows("+0.20 → -3.00");
    viewing("a.pgn", "[White \"A\"]\n\n1. e4 {+0.30/9} e5 {-0.25/9} *").press("end").shows("+0.25");
    viewing("a.sgf", KO).lacks("Evaluation").press("s").shows("no evaluations");
}

#[test]
fn what_has_been_won_stands_beside_the_names() {
    viewing("a.pgn", REVIEWED).press("right right").lacks("+1").press("right").shows("P +1");
    let text = viewing("a.pgn", XIANGQI).press("end").text();
    assert!(text.lines().any(|line| line.contains('甲') && line.ends_with('卒')), "{text}");
}

#[test]
fn shogi_shows_its_times_and_its_ending() {
    let mut browser = viewing("a.csa", SHOGI);
    browser
        .press("right")
        .selects("1:05")
        .press("end")
        .shows("0:01:15")
        .shows("Resignation: Black wins.");
    viewing("a.csa", "V2.2\nPI\n+\n+7776FU\nT0\n").press("right").selects("７").lacks("0:00");
}

#[test]
fn forks_are_lettered_on_the_board_and_in_the_list() {
    viewing("a.pgn", REVIEWED)
        .press("n")
        .shows("Bg4 a")
        .shows("Qxd5 b")
        .shows("(Pb")
        .shows(". a .");
    viewing("a.pgn", XIANGQI).press("n").shows("马二进三 b").shows("卒a").shows("炮a").shows("傌b");
    viewing("a.pgn", "[Red \"甲\"]\n\n1. 相三进五 (1. 相七进五) *")
        .shows("ab")
        .shows("相a")
        .shows("相b");
    let kif = "手数----指手--\n1 ７六歩(77)\n\n変化：1手\n1 ２六歩(27)\n";
    viewing("a.kif", kif).shows("２六歩 b").shows("・ a  ・").shows("・ b  ・");
}

#[test]
fn choices_carry_over_to_the_next_record() {
    let files = [("a.pgn", XIANGQI), ("b.pgn", REVIEWED), ("c.pgn", XIANGQI)];
    let mut browser = Browser::with(&files, coloured());
    browser.press("enter").shows("╲").press("z o o").shows("WXF notation.").shows("C2=5");
    browser.press("]").shows("exd5").press("]").shows("C2=5").lacks("╲");
    browser.press("z o o").shows("炮二平五").shows("╲");
}

#[test]
fn every_state_is_drawn_at_any_size() {
    let files = [("a.sgf", PROBLEM), ("b.pgn", REVIEWED), ("c.csa", SHOGI)];
    let mut browser = Browser::with(&files, coloured());
    for keys in ["enter", "right r # v", "enter", "] s", "v ] end z"] {
        browser.resize(80, 24).press(keys);
        for (width, height) in [0, 1, 3, 30, 45, 81]
            .into_iter()
            .flat_map(|width| [0, 1, 2, 4, 8, 9, 15, 23].map(|height| (width, height)))
        {
            assert_eq!(browser.resize(width, height).press("shift-j").buffer().area.width, width);
        }
    }
}
