//! Searches, sorts and exports in the library, and steps through a record.

use insta::assert_snapshot;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use unicode_width::UnicodeWidthStr;

use super::{Browser, FILES, coloured, plain};
use crate::board::{Depth, Look};
use crate::ui::event::Event;
use crate::ui::screen::Input;

#[test]
fn the_library() {
    assert_snapshot!("library", Browser::new().text());
    assert_snapshot!("wide_library", Browser::new().resize(120, 30).press("down down").text());
}

#[test]
fn the_viewer_of_each_game() {
    let mut browser = Browser::new();
    assert_snapshot!("go", browser.press("enter right right right").text());
    assert_snapshot!("xiangqi", browser.press("] n n").text());
    assert_snapshot!("shogi", browser.press("] n").text());
    assert_snapshot!("chess", browser.press("] n n").text());
    assert_snapshot!("narrow", browser.resize(44, 34).press("f").text());
}

#[test]
fn the_pages() {
    let mut browser = Browser::new();
    assert_snapshot!("help", browser.press("?").text());
    let folder = format!("{}{}", browser.folder.path().display(), std::path::MAIN_SEPARATOR);
    assert_snapshot!("unreadable", browser.press("esc !").text().replace(&folder, ""));
    assert_snapshot!("details", browser.press("esc enter i").text().replace(&folder, ""));
}

#[test]
fn ascii_mode_draws_nothing_else() {
    let mut browser = Browser::with(&FILES[4..], Look::new(Depth::Rgb, true).unwrap());
    for keys in ["", "enter right", "?"] {
        assert!(browser.press(keys).text().is_ascii(), "{}", browser.text());
    }
}

#[test]
fn the_theme_and_the_letters_change_on_the_spot() {
    let mut browser = Browser::new();
    let before = browser.press("down enter").buffer()[(4, 4)].bg;
    assert_ne!(browser.press("t").shows("Theme: light").buffer()[(4, 4)].bg, before);
    assert!(!browser.shows("帥").press("shift-p").text().contains('帥'));
    browser.press("shift-p").shows("帥").press("q t").shows("Theme: high-contrast");
    assert_eq!(browser.styled(Modifier::DIM).trim(), "");
}

#[test]
fn a_terminal_that_draws_ambiguous_characters_wide_is_sent_none() {
    let look = Look { wide_ambiguous: true, ..coloured() };
    let mut browser = Browser::with(&FILES, look);
    for keys in ["", "enter end", "] end", "] end", "] end", "?"] {
        let text = browser.press(keys).text();
        assert_eq!(text.width(), text.width_cjk(), "{text}");
    }
    browser.press("esc [").shows("v香");
}

#[test]
fn a_half_width_sound_mark_is_drawn_in_one_cell() {
    let files = [("a.sgf", "(;PB[ｽｽﾞｷ]PW[Sato];B[pd])")];
    let buffer = Browser::with(&files, coloured()).buffer();
    let column = |symbol| {
        let cell = buffer.content.iter().position(|cell| cell.symbol() == symbol).unwrap();
        buffer.pos_of(cell).0
    };
    assert_eq!(column("ｷ"), column("ｽ") + 3);
}

#[test]
fn typing_ahead_opens_what_the_search_finds() {
    Browser::new()
        .press("/ e q u i p e enter end")
        .shows("Black has won on the board")
        .shows("1 of 1");
}

#[test]
fn a_search_underlines_its_matches_and_says_when_it_is_fuzzy() {
    let mut browser = Browser::new();
    assert_eq!(browser.press("/ e q u").styled(Modifier::UNDERLINED), "Équ");
    assert_eq!(browser.press("ctrl-u t c h r").shows("fuzzy").styled(Modifier::UNDERLINED), "Tchr");
    browser.press("ctrl-u 1 9 6 0").shows("1 of 5").shows("红方");
    browser.press("z z").shows("No record matches");
    browser.press("esc").shows("Press Esc to clear").press("esc").shows("5 records");
}

#[test]
fn the_list_is_filtered_and_sorted() {
    let mut browser = Browser::new();
    browser.press("tab").shows("go  ·  2 of 5").press("backtab backtab").shows("chess  ·  1 of 5");
    assert!(browser.press("esc s").shows("date ↑").selection().ends_with("1858"));
    assert!(browser.press("shift-s").selection().ends_with("2019"));
    assert_eq!(browser.press("end").selection(), "go 5-problem.sgf");
}

#[test]
fn a_variation_is_entered_with_down_and_right() {
    let mut browser = Browser::new();
    assert_eq!(browser.press("enter n right down").selection(), "└ W R6 O4 Q10");
    assert_eq!(browser.press("down").selection(), "5 B F3");
    assert_eq!(browser.press("up right").selection(), "│ 5 B O4");
    assert_snapshot!("variations", browser.press("down down right").text());
    browser.press("right").shows("The variation ends here.");
    assert_eq!(browser.press("m").selection(), "4 W D16");
}

#[test]
fn a_move_is_found_by_its_number_on_the_score_sheet() {
    let mut browser = Browser::new();
    assert_eq!(browser.press("enter : 5 enter").selection(), "5 B F3");
    assert_eq!(browser.press(": 0 enter").selection(), "Start");
    assert!(browser.press("] ] ] : 2 enter").selection().starts_with("2. g4??"));
    browser.press(": 9 9 enter").shows("2/2");
}

#[test]
fn an_illegal_move_is_shown_and_flagged() {
    let mut browser = Browser::new();
    browser.press("end enter").shows("This record has 1 warning");
    assert_eq!(
        browser.press("end").shows("A8 is illegal: the point is occupied").selection(),
        "2 B A8 ✗"
    );
}

#[test]
fn xiangqi_is_mirrored_where_it_stands() {
    let mut browser = Browser::new();
    browser.press("enter ] ] shift-m").shows("Only Go and xiangqi").press("[ right shift-m");
    assert_eq!(browser.selection().replace(' ', ""), "1.炮八平五");
}

#[test]
fn one_key_cycles_through_the_encodings() {
    let mut browser = Browser::new();
    browser.press("enter right e").shows("Read as GBK.").shows("瀛︾敓").shows("1/6");
    browser.press("e e e e e e e e").shows("Read as UTF-8.").shows("学生");
}

#[test]
fn tab_completes_fields_and_players() {
    let mut browser = Browser::new();
    browser.press("/ p l tab").shows("/ player: ").shows("place:").press("tab").shows("/ place: ");
    browser.press("tab e q tab").shows("/ player:\"Équipe noire\"").shows("1 of 5");
}

#[test]
fn a_wrong_term_is_explained_and_leaves_the_list_alone() {
    let mut browser = Browser::new();
    browser
        .give(Input::Paste("game:go evnt:x".into()))
        .press("")
        .shows("2 of 5")
        .shows("event")
        .press("f1")
        .shows("date:");
}

#[test]
fn earlier_searches_are_recalled() {
    let mut browser = Browser::new();
    browser.press("/ n o v esc esc / t e a esc esc / ctrl-r").shows("/ tea ");
    browser.press("ctrl-r").shows("/ nov ").shows("1 of 5");
}

#[test]
fn marked_rows_are_exported_or_else_the_listed_ones() {
    let mut browser = Browser::new();
    let export = |browser: &mut Browser, name| {
        let path = browser.folder.path().join(name);
        browser.press("w").give(Input::Paste(path.display().to_string())).press("enter");
        std::fs::read_to_string(path).unwrap().lines().count()
    };
    assert_eq!(export(browser.press("tab"), "go.jsonl"), 2);
    browser.shows("Wrote 2 records").press("esc down x x x up x tab").shows("2 marked");
    assert_eq!(export(&mut browser, "marked.jsonl"), 2);
    assert_eq!(export(browser.press("shift-x esc"), "marked.jsonl"), 2, "the file is not replaced");
}

#[test]
fn a_long_export_is_counted_and_can_be_stopped() {
    let mut browser = Browser::new();
    let path = browser.folder.path().join("all.jsonl");
    browser.press("w").give(Input::Paste(path.display().to_string())).type_ahead("enter");
    browser.inspect(|_, cx| cx.list.bulk_write.as_mut().unwrap().done = 3);
    browser.shows("exporting 3 of 5").shows("Esc stops it");
    browser.send(Event::Resize(Rect::new(0, 0, 34, 24)));
    browser.shows("exporting 3 of 5").lacks("·");
    browser.press("esc").shows("The export was stopped.").lacks("exporting");
    assert!(!path.exists());
}

#[test]
fn a_crowded_status_gives_up_details_and_keeps_the_count() {
    let mut browser = Browser::new();
    browser.press("s tab").shows("go  ·  date ↑  ·  2 of 5  ·  2 unreadable");
    browser.resize(42, 24).shows("go  ·  date ↑  ·  2 of 5").lacks("unr");
    browser.resize(32, 24).shows("go  ·  2 records").resize(24, 24).shows("2 records");
}

#[test]
fn a_path_of_a_million_bytes_shows_its_end() {
    let name = "é".repeat(500_000) + "end.sgf";
    let mut archive = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_size(FILES[0].1.len() as u64);
    archive.append_data(&mut header, name, FILES[0].1.as_bytes()).unwrap();
    let mut browser = Browser::new();
    std::fs::write(browser.folder.path().join("z.tar"), archive.into_inner().unwrap()).unwrap();
    browser.press("r").press("end").shows("ééend.sgf");
}

#[test]
fn a_file_that_changed_is_indexed_again_before_it_is_shown() {
    let mut browser = Browser::new();
    let path = browser.folder.path().join("4-chess.pgn");
    std::fs::write(&path, format!("[White \"Newcomer\"]\n\n1. d4 *\n\n{}", FILES[3].1)).unwrap();
    browser.press("down down down enter").shows("6 records").shows("Newcomer –");
    std::fs::remove_file(path).unwrap();
    browser.press("r").shows("4 records");
}

#[test]
fn a_slow_jump_shows_its_progress_and_can_be_stopped() {
    let mut browser = Browser::new();
    browser.type_ahead("down");
    browser.inspect(|_, cx| cx.list.preview.unpacked = cx.list.entry().zip(Some(0.4)));

    browser
        .type_ahead("enter right")
        .shows("Unpacking… 40%")
        .type_ahead("esc")
        .shows("unpacking was stopped");
    browser.press("enter").shows("0/3");
}

#[test]
fn a_long_comment_scrolls() {
    let comment = Vec::from_iter((1..=30).map(|n| format!("line {n}."))).join("\n");
    let mut browser = Browser::with(&[("a.sgf", &format!("(;C[{comment}];B[aa])"))], plain());
    browser.shows("line 6.").shows("24 more: J").press(&"shift-j ".repeat(5)).shows("line 30.");
}

#[test]
fn escape_never_quits_and_q_goes_back_first() {
    let mut browser = Browser::new();
    assert!(!browser.press("enter esc esc esc enter q").shows("5 records").has_quit());
    assert!(browser.press("q").has_quit());
}

#[test]
fn pasted_text_is_searched_for_and_not_obeyed() {
    let mut browser = Browser::new();
    browser.give(Input::Paste("quipe\n".into()));
    assert!(!browser.press("").shows("1 of 5").has_quit());
}

#[test]
fn an_empty_library_says_why() {
    let look = || coloured();
    Browser::with(&[], look()).press("enter i down").shows("No game records here");
    Browser::with(&FILES[5..], look()).shows("Press ! to see why");
}

#[test]
fn every_screen_is_drawn_at_any_size() {
    let mut browser = Browser::new();
    for keys in ["/ e", "esc esc ?", "esc enter n", ": 1", "esc i", "esc ] n", "] n", "] n"] {
        browser.resize(80, 24).press(keys);
        for width in [0, 1, 2, 3, 9, 30, 41, 66, 130] {
            for height in [0, 1, 2, 3, 8, 13, 20, 50] {
                assert_eq!(
                    browser.resize(width, height).buffer().area,
                    Rect::new(0, 0, width, height)
                );
            }
        }
    }
}
