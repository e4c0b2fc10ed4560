//! Notation, tables and figures, in windows small and large.

use super::{Browser, coloured, plain};
use crate::board::{Depth, Look};
use crate::ui::screen::Input;

const LESSON: &str = "[White \"Pupil\"]\n[Black \"Coach\"]\n[Result \"0-1\"]\n
{A trap.} 1. e4 e5 2. Nf3! {Good, it develops\nwith a threat.} Nc6 3. Bc4 $16 Nd4 $146 $5
({The quiet way is} 3... Bc5 4. c3 $13 {and White prepares d4, with a long game ahead of both players.}
(4. b4 $44 Bxb4) 4... Nf6) (3... Nf6 4. Ng5 $40) 4. Nxe5 Qg5 5. Nxf7 $201 Qxg2 0-1";

fn lesson(look: Look) -> Browser {
    Browser::with(&[("a.pgn", LESSON)], look)
}

fn game(tags: &str) -> String {
    let tags = tags.split(',').filter_map(|tag| tag.split_once('='));
    String::from_iter(tags.map(|(name, value)| format!("[{name} \"{value}\"]\n")))
        + "\n1. e4 e5 *\n\n"
}

#[test]
fn an_annotated_game_opens_as_a_book_where_there_is_room() {
    let mut browser = lesson(plain());
    browser.shows("Comment").resize(70, 30).press("3 l").lacks("Comment").selects("2. Nf3!");
    insta::assert_snapshot!(browser.text());
    browser.press("; ").shows("Comment").press(";").lacks("Comment");
    browser.resize(80, 24).shows("1. e4 e5 2. Nf3!");
    Browser::with(&[("a.pgn", &game("White=A"))], plain())
        .resize(120, 40)
        .shows("1. e4          e5");
}

#[test]
fn the_book_has_the_keys_and_clicks_of_the_list() {
    let mut browser = lesson(plain());
    browser
        .resize(120, 40)
        .press("6 l down")
        .selects("3… Bc5")
        .press("right down")
        .selects("4. b4");
    browser.press("m").selects("Nd4!? N").point(Input::Click, "Qg5").selects("Qg5");
    browser.ask("/", "long game").selects("4. c3 ∞").selects("long game");
}

#[test]
fn the_book_keeps_the_move_and_all_its_comment_within_reach() {
    let moves =
        String::from_iter((0..400).map(|it| format!(";{}[]C[Note {it}.]", ["B", "W"][it % 2])));
    let sgf = format!("(;SZ[9]{moves};B[aa]C[{} The end.])", "word ".repeat(600));
    let mut browser = Browser::with(&[("a.sgf", &sgf)], plain());
    browser.resize(100, 30);
    for step in 0..60 {
        browser
            .press("right")
            .shows(&format!("Note {step}."))
            .selects(&format!("{}. pass", step + 1));
    }
    for step in (0..59).rev() {
        browser.press("left").shows(&format!("Note {step}."));
    }
    browser
        .press("end")
        .selects("A9")
        .lacks("The end.")
        .shows("more: J")
        .press("shift-j")
        .shows("The end.");
}

#[test]
fn the_plain_list_pairs_moves_and_puts_a_comment_before_its_move() {
    let mut browser = lesson(coloured());
    browser
        .press("right down")
        .selects("2. Nf3!")
        .shows("2/5")
        .shows("Good, it develops with a threat.");
    browser
        .press("up right down down down")
        .selects("3. Bc4 ±")
        .shows("Nd4!? N")
        .lacks("$")
        .lacks("Comment");
    let text = browser.press("down").selects("3… Bc5").text();
    let places = ["The quiet way is", "Bc5"].map(|words| [text.find(words), text.rfind(words)]);
    assert!(places[0][0] < places[1][0] && places[0][1] < places[1][1], "{text}");
    browser.point(Input::Click, "Qxg2").selects("Qxg2").press("up").selects("Qg5");
    lesson(Look::new(Depth::Rgb, true).unwrap()).shows("Bc4 +/-");
}

#[test]
fn the_tree_names_the_moves_at_a_fork() {
    let mut browser = lesson(plain());
    browser.press("v 5 l").shows("a Nd4!? N  b Bc5  c Nf6").press("right").shows("or Bc5  Nf6");
}

#[test]
fn a_table_of_one_game_speaks_its_language() {
    let go = |result| format!("(;PB[Kuro]PW[Shiro]RE[{result}];B[aa])");
    let sgf = ["B+Resign", "W+Time", "B+3.50", "黒中押し勝ち", "W+"].map(go).concat();
    let files =
        [("a.sgf", &*sgf), ("b.kif", "先手：甲\n後手：乙\n手数----指手--\n1 ７六歩(77)\n2 投了\n")];
    let mut browser = Browser::with(&files, plain());
    browser.shows("First").press("tab").lacks("First").lacks("1-0");
    insta::assert_snapshot!(browser.text());
    browser.press("tab tab").shows("☗ Sente").shows("☖ Gote").shows("甲 ✓");
}

#[test]
fn an_empty_column_takes_no_room_and_one_year_shows_its_dates() {
    let long = "White=Vachier-Lagrave de la Rue,Black=Nepomniachtchi the Younger";
    let pgn = game(&format!("{long},Date=2024.03.08")) + &game("White=A,Black=B,Date=2024.11.30");
    let mut browser = Browser::with(&[("a.pgn", &pgn)], plain());
    browser
        .resize(120, 40)
        .shows("Vachier-Lagrave de la Rue   ")
        .shows("Nepomniachtchi the Younger   ");
    browser.lacks("Event").lacks("Result").lacks("Year").shows("2024\n").shows("11-30");
}

#[test]
fn a_value_that_few_records_have_gets_its_column_when_it_is_in_view() {
    let pgn = game("White=A,Black=B").repeat(2001) + &game("White=A,Black=B,Event=Rare");
    Browser::with(&[("a.pgn", &pgn)], plain())
        .resize(120, 40)
        .lacks("Event")
        .press("end")
        .shows("Event");
}

#[test]
fn problems_are_told_apart_by_their_files_and_numbers() {
    let problem = |title| format!("(;{title}AB[aa];W[bb])");
    let (bare, titled) = (problem("").repeat(2), problem("GN[To live]"));
    let files = [("a.sgf", &*bare), ("b.sgf", &titled.repeat(2)), ("c.sgf", &titled)];
    let text = Browser::with(&files, plain()).press("v").shows("Title").text();
    let rows = text
        .lines()
        .skip(2)
        .take(5)
        .map(|row| Vec::from_iter(row.split_whitespace().skip(1).take(3)).join(" "));
    assert_eq!(
        Vec::from_iter(rows),
        ["a.sgf #1", "a.sgf #2", "To live #1", "To live #2", "To live c.sgf"]
    );
}

#[test]
fn the_explorer_and_a_players_page_fill_up_with_games_that_open() {
    let pgn = String::from_iter(
        (10..90).map(|it| game(&format!("White=Ana,Black=Foe{it},Date=19{it}.01.01"))),
    );
    let mut browser = Browser::with(&[("a.pgn", &pgn)], plain());
    browser.resize(160, 48).press("shift-o").shows("Latest games").shows("Foe89").lacks("Foe10");
    browser
        .press("down down")
        .selects("Foe88")
        .press("pagedown pagedown pagedown")
        .selects("Foe10");
    browser.press("up enter").shows("2 of 80").shows("Foe11");
    let mut browser = Browser::with(&[("a.pgn", &pgn)], plain());
    browser
        .resize(160, 48)
        .press("p enter")
        .shows("Foe50")
        .lacks("Foe89")
        .press("right right end")
        .selects("Foe89");
    browser.resize(80, 24).shows("Years").press("right 9 j").selects("71 more…");
    browser.press("enter").selects("Foe19").lacks("more…");
    let mut browser = Browser::with(&[("a.pgn", &game("White=Ana,Black=Bo").repeat(12))], plain());
    browser.press("p enter").shows("Latest games").press("end down down enter").shows("2 of 12");
}

#[test]
fn a_game_without_notes_runs_on_in_columns() {
    let sgf = format!("(;SZ[9]{})", ";B[];W[]".repeat(150));
    let mut browser = Browser::with(&[("a.sgf", &sgf)], plain());
    browser.resize(120, 30).shows(" 1 B pass").shows("100 W pass").point(Input::Click, "90 W pass");
    assert_eq!(browser.selection(), "90 W pass");
    for step in 91..=300 {
        browser.press("right").selects(&format!("{step} "));
    }
}
