//! An event's table.

use insta::assert_snapshot;

use super::{Browser, coloured};

fn game(round: usize, white: &str, black: &str, result: &str) -> String {
    format!(
        "[Event \"Club cup\"]\n[Date \"2020.03.{round:02}\"]\n[Round \"{round}\"]\n[White \"{white}\"]\n\
         [Black \"{black}\"]\n[Result \"{result}\"]\n\n1. e4 {result}\n\n"
    )
}

fn double_round_robin() -> Browser {
    let games = [
        game(1, "Bell, Jo", "Ames, Ida", "0-1"),
        game(2, "Ames, Ida", "王小明", "1/2-1/2"),
        game(3, "王小明", "Bell, Jo", "1-0"),
        game(4, "Ames,I", "Bell, Jo", "1-0"),
        game(5, "王小明", "Ames, Ida", "0-1"),
        game(6, "Bell, Jo", "王小明", "*"),
    ];
    Browser::with(&[("a.pgn", &games.concat())], coloured())
}

#[test]
fn the_table_has_the_whole_event_and_starts_on_the_records_player() {
    let mut browser = double_round_robin();
    browser.press("/ w h i t e : b e l l esc shift-e").selects("3 Bell, Jo");
    assert_snapshot!("crosstable", browser.text());
    browser.press("home enter").shows("Ames, Ida in Club cup").shows("4 of 6");
    browser.press("esc").selects("1 Ames, Ida").press("q").shows("2 of 6");
}

#[test]
fn a_result_opens_its_game() {
    let mut browser = double_round_robin();
    browser.press("shift-e home right").shows("Round 2").selects("½");
    browser.press("right").shows("Round 5").press("enter").shows("2020-03-05").shows("0/1");
    browser.press("esc esc").shows("Round 5").press("esc").selects("Ames, Ida");
}

#[test]
fn long_standings_scroll_both_ways_at_any_size() {
    let guest = |n: usize| format!("Guest {0}{0}", char::from(b'a' + n as u8));
    let games = String::from_iter((1..=25).map(|n| game(n, &guest(n), "Ames, Ida", "0-1")));
    let mut browser = Browser::with(&[("a.pgn", &games)], coloured());
    browser.press("end shift-e").selects("Guest zz").shows("Buchholz").lacks("R25");
    browser.press("right").shows("R25").selects("-1w").shows("more ←");
    browser.press("home").selects("+26b").lacks("2 Guest zz");
    for (width, height) in [(1, 1), (12, 5), (30, 8), (200, 60)] {
        browser.resize(width, height).press("left").text();
    }
    browser.shows("R1 ").shows("R25").lacks("more");
}

#[test]
fn a_record_without_an_event_has_no_table() {
    Browser::new().press("shift-e").shows("This record names no event.");
}
