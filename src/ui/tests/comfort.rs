//! Autoplay, counts, the palette, the mouse, copy and paste, and resuming.

use ratatui::layout::Position;

use super::{Browser, FILES, plain};
use crate::text;
use crate::ui::action::Action;
use crate::ui::event::Event;
use crate::ui::screen::Input;

impl Browser {
    fn wait(&mut self, deadlines: usize) -> &mut Self {
        for _ in 0..deadlines {
            self.send(Event::Due(self.deadline().unwrap()));
            self.press("");
        }
        self
    }

    /// Points at the first place where the screen shows this text.
    pub(super) fn point(&mut self, mouse: fn(Position) -> Input, wanted: &str) -> &mut Self {
        let screen = self.shows(wanted).text();
        let (y, x) = (0..)
            .zip(screen.lines())
            .find_map(|(y, line)| Some((y, text::width(line.split_once(wanted)?.0))))
            .unwrap();
        self.give(mouse(Position::new(x as u16, y))).press("")
    }

    fn copied(&mut self, keys: &str) -> String {
        self.press(keys).clipboard().unwrap()
    }
}

#[test]
fn autoplay_goes_on_to_the_next_record_and_stops_after_the_last() {
    let mut browser = Browser::new();
    assert!(browser.press("end enter right [").deadline().is_none());
    browser.press("a").shows("1/2").shows("1 s a move").wait(3).shows("2/2");
    browser.wait(1).shows("5 of 5");
    assert!(!browser.text().contains("Resumed"));
    assert!(browser.wait(3).shows("This is the last record").deadline().is_none());
}

#[test]
fn autoplay_changes_speed_and_waits_under_a_page() {
    let mut browser = Browser::new();
    browser.press("enter hyphen").shows("Autoplay will take 2 s a move");
    browser.press("a + + +").shows("0.25 s a move").press("9 9 +").shows("0.05 s a move");
    assert!(browser.press("?").deadline().is_none());
    browser.press("esc").wait(1).shows("2/6");
    assert!(browser.press("esc").shows("2/6").deadline().is_none());
    for stop in ["a a", "a left", "end a q enter"] {
        assert!(browser.press(stop).deadline().is_none(), "{stop}");
    }
}

#[test]
fn a_count_repeats_a_key_or_names_a_place() {
    let mut browser = Browser::new();
    assert!(browser.press("2 5").text().trim_end().ends_with(" 25"));
    assert_eq!(browser.press("j").selection(), "go 5-problem.sgf");
    browser.press("2 shift-g enter").shows("2 of 5").press("2 shift-g").shows("2/3");
    browser.press("2 ]").shows("4 of 5").press("9 [").shows("1 of 5");
    browser.press("4 l").shows("4/6").press("3 h").shows("1/6").press("2 esc l").shows("2/6");
    browser.press(&"9 ".repeat(30)).press("l").shows("6/6").press("0 g").shows("0/6");
    browser.press("q 3 x").shows("3 marked").press("9 9 x").shows("5 marked");
}

#[test]
fn the_palette_finds_and_runs_the_actions_of_the_screen() {
    let mut browser = Browser::new();
    browser.press("ctrl-p").shows("Commands").shows("next record");
    assert!(browser.paste("order rev").selection().ends_with("reverse the order S"));
    browser.press("ctrl-u f l i p z").shows("No command matches").press("esc enter ctrl-k");
    assert!(browser.paste("end of").selection().ends_with("end of the line End G"));
    browser.press("enter").shows("6/6").press("ctrl-p down down up up enter").shows("5/6");
    browser.press("i ctrl-p c l o s e enter").shows("5/6");
    assert!(browser.press("ctrl-p").paste("quit from anywhere").press("enter").has_quit());
}

#[test]
fn the_mouse_picks_rows_moves_and_commands() {
    let mut browser = Browser::new();
    assert!(
        browser
            .point(|at| Input::Wheel(Action::Down, at), "Teacher")
            .selection()
            .contains("Novice")
    );
    assert!(browser.point(Input::Click, "Teacher").selection().contains("Teacher"));
    browser.point(Input::Click, "Teacher").shows("0/6");
    assert_eq!(browser.point(Input::Click, "W D16").selection(), "4 W D16");
    browser
        .point(|at| Input::Wheel(Action::Up, at), "Nirensei")
        .shows("3/6")
        .point(Input::Click, "R6")
        .shows("Variation");
    browser.press("ctrl-p").point(Input::Click, "start").shows("0/6");
    browser.press("v").point(Input::Click, "└").shows("4/6");
}

#[test]
fn the_wheel_scrolls_the_comment_that_it_is_over() {
    let comment = String::from_iter((1..=30).map(|n| format!("line {n}.\n")));
    let record = format!("(;C[{comment}];B[aa])");
    let mut browser = Browser::with(&[("a.sgf", &record)], plain());
    assert!(
        !browser
            .point(|at| Input::Wheel(Action::Down, at), "line 4.")
            .shows("0/1")
            .text()
            .contains("line 4.")
    );
}

#[test]
fn each_game_copies_its_position_diagram_and_record() {
    let mut browser = Browser::new();
    assert!(browser.copied("y").ends_with("1-go.sgf"));
    browser.shows("Copied the path");
    for (position, record) in [
        ("(;GM[1]FF[4]SZ[19]KM[6.5]PL[W]AB[pd])", "PB[Teacher]"),
        ("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b", "[Red \"红方\"]"),
        ("lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2", "先手：先手番"),
        ("rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1", "(2. e4)"),
    ] {
        let copied = browser.copied("enter right y");
        assert!(copied.starts_with(position), "{copied}");
        let diagram = browser.copied("shift-y");
        assert!(diagram.lines().count() > 8 && diagram.ends_with(" to move\n"), "{diagram}");
        let whole = browser.copied("ctrl-y");
        assert!(whole.contains(record), "{whole}");
        browser.shows("Copied the record as");

        assert_eq!(browser.paste(&copied).shows("pasted").copied("y"), copied);
        assert_eq!(browser.paste(&whole.replace('\n', "\r")).copied("ctrl-y"), whole);
        browser.press("q q down");
    }
}

#[test]
fn pasted_records_stand_in_for_the_library_until_they_are_left() {
    let mut browser = Browser::new();
    browser.press("enter right ?").paste("(;GN[One];B[aa])\n(;GN[Two];B[bb])").shows("One");
    browser.press("]").shows("Two").shows("pasted 2 of 2").press("i").shows("Pasted text");
    browser.press("esc e").shows("Two").paste("qq").shows("neither a record");
    browser.press("q").shows("1/6").shows("1 of 5").press("q /").paste("1. e4 e5 2. Nf3");
    browser.shows("0/2").press("esc").shows("5 records");
    let mut empty = Browser::with(&[], plain());
    empty.paste(FILES[3].1).shows("Fool's mate").press("q").shows("No game records");
}

#[test]
fn a_pasted_search_is_not_taken_for_a_record() {
    for query in ["player:Tal event:Riga", "羽生善治", "e4", "path:a/b/c/d/e", "2019", "先手：羽生"]
    {
        Browser::new().paste(query).shows(&format!("/ {query}"));
    }
}

#[test]
fn a_record_reopens_where_it_was_left() {
    let mut browser = Browser::new();
    let left_at = browser.press("enter n right down right").selection();
    browser.press("] [").shows("Resumed where you left it. Home goes to the start.");
    assert_eq!(browser.selection(), left_at);
    browser.press("home ] [").shows("0/6");
    browser.home.save().unwrap();
    assert!(browser.home.places.load().is_empty() && !browser.text().contains("Resumed"));
}

#[test]
fn a_place_outlasts_the_run_and_a_conversion() {
    for (keys, name) in [("down enter 4 l down", "a.xqf"), ("3 g enter 3 l", "a.csa")] {
        let mut first = Browser::new();
        let position = first.press(keys).copied("y");
        let folder = first.folder.path().join("converted");
        first.press("q x w").paste(&folder.join(name).to_string_lossy()).press("enter");
        first.home.save().unwrap();
        let mut second = Browser::over(&folder, plain(), first.folder.clone());
        assert_eq!(second.shows("Resumed").copied("y"), position);
    }
}

/// The hashes are in users' files, so they must never change.
#[test]
fn the_file_of_places_is_stable() {
    let mut browser = Browser::new();
    browser.press("enter right").home.save().unwrap();
    let file = browser.folder.path().join(".state/places.txt");
    assert_eq!(
        std::fs::read_to_string(file).unwrap(),
        "kifu places 1\nfc346f5e05b43bc9 d4232d022b88367d 0\n"
    );
}
