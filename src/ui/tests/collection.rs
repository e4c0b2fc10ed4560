//! Keeps a collection in order from the library.

use std::fs;

use insta::assert_snapshot;

use super::{Browser, folder_of, plain};
use crate::export::{Console, Conversion, Export, Plan, Target};
use crate::format::Overrides;
use crate::format::testing::ccbridge_library;
use crate::library::{Collection, Passes};

const GAMES: &str = "[White \"Ann\"]\n[Black \"Bo\"]\n\n1. e4 *\n\n[White \"Bo\"]\n[Black \"Ann\"]\n\n1. d4 d5 *\n\n\
    [White \"Ann\"]\n[Black \"Bo\"]\n\n1. e4 *\n";

fn browser() -> Browser {
    Browser::with(&[("a.pgn", GAMES), ("b.sgf", "(;PB[Ann];B[aa])")], plain())
}

#[test]
fn a_change_is_told_and_asked_about_and_undone_after_a_restart() {
    let mut browser = browser();
    assert_snapshot!("edit_menu", browser.press("down * enter right right q e").text());
    browser.press("p").types("an").press("tab enter").types("Anna").press("enter enter");
    assert_snapshot!("edit_question", browser.shows("in 4 records in 2 files").text());
    assert_eq!(browser.press("enter").file("a.pgn"), GAMES);
    browser
        .press("e p ctrl-u")
        .types("Ann")
        .press("enter")
        .types("Anna")
        .press("enter enter y")
        .shows("Done: 4 records");
    browser.shows("Anna").shows("★").press("enter").shows("Resumed where you left it");
    let mut browser = browser.restarted_in("");
    assert_eq!(
        browser.press("shift-u").shows("Rename \"Ann\"").press("y").lacks("Anna").file("a.pgn"),
        GAMES
    );
}

#[test]
fn the_selected_the_marked_or_the_listed_records_are_changed() {
    let mut browser = browser();
    browser
        .ask("e s", "Event=One")
        .press("y down x x")
        .ask("e s", "Round=2")
        .shows("2 records in 1 file")
        .press("y");
    browser.lacks("marked").paste("white:ann").press("esc e right").shows("2 listed").press("d y");
    assert_eq!(
        browser.file("a.pgn"),
        "[Round \"2\"]\n[White \"Bo\"]\n[Black \"Ann\"]\n\n1. d4 d5 *\n\n"
    );
    browser
        .press("esc shift-u y shift-u y shift-u y e c")
        .shows("Delete 1 record in 1 file")
        .press("y")
        .shows("3 records");
}

#[test]
fn files_are_renamed_and_moved_but_never_over_another() {
    let mut browser = browser();
    browser.ask("n ctrl-u", "b.sgf").shows("there is a b.sgf already").press("esc");
    browser.ask("n ctrl-u", "St. Louis").shows("to St. Louis.pgn").press("y");
    browser.press("e right").ask("m", "old/2020").shows("Move 2 files with 4 records").press("y");
    assert_eq!(browser.file("old/2020/St. Louis.pgn"), GAMES);
    assert_eq!(browser.press("shift-u y shift-u y").file("a.pgn"), GAMES);
    assert!(!browser.folder.path().join("old").exists());
}

#[test]
fn records_are_appended_from_the_list_and_from_the_viewer_whose_saves_can_be_undone() {
    let mut browser = browser();
    browser
        .ask("down e a", "a.pgn")
        .shows("Append 1 record to a.pgn")
        .press("y")
        .shows("5 records");
    let (appended, path) = (browser.file("a.pgn"), browser.folder.path().join("a.pgn"));
    browser
        .press("shift-n c esc m")
        .types("h4 ")
        .ask("ctrl-s a ctrl-u", path.to_str().unwrap())
        .lacks("unsaved");
    assert!(browser.types("h5 ").press("ctrl-s o").file("a.pgn").ends_with("\n\n1. h4 h5 *\n"));
    assert!(
        browser
            .press("esc q shift-u")
            .shows("Save over a.pgn")
            .press("y")
            .file("a.pgn")
            .ends_with("1. h4 *\n")
    );
    assert_eq!(browser.press("shift-u y").file("a.pgn"), appended);
}

fn book() -> Vec<u8> {
    ccbridge_library(&[
        (7, 0, "马兵残局　第1局"),
        (7, 1, "马兵残局　第1局"),
        (7, 2, "兵卒残局　a/b"),
        (7, 3, "序"),
    ])
}

#[test]
fn the_tree_of_folders_counts_and_narrows() {
    let folder = folder_of(&[("top.sgf", "(;B[aa])")]);
    fs::create_dir_all(folder.path().join("club/2020")).unwrap();
    for (name, bytes) in [
        ("club/2020/a.pgn", GAMES.into()),
        ("club/2020/b.sgf", "(;B[bb])".into()),
        ("book.cbl", book()),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut browser = Browser::over(folder.path(), plain(), folder.clone());
    assert_snapshot!("folders", browser.press("f").text());
    browser
        .press("down enter")
        .shows("马兵残局")
        .shows("2 of 9")
        .press("esc left left")
        .lacks("兵卒残局");
    browser.clicks("club/2020").clicks("club/2020").shows("4 of 9");
    browser.press("esc esc").paste("game:go").press("esc f").shows("club/2020").lacks("book");
}

#[test]
fn records_out_of_a_library_are_named_by_their_titles() {
    struct Quiet;
    impl Console for Quiet {
        fn print(&mut self, _: &[u8], _: bool) -> std::io::Result<()> {
            Ok(())
        }
        fn warn(&mut self, _: &str) {}
        fn fail(&mut self, message: &str) {
            panic!("{message}");
        }
    }
    let (books, out) = (folder_of(&[]), folder_of(&[]));
    fs::write(books.path().join("book.cbl"), book()).unwrap();
    let conversion = Conversion { to: Target::parse("xqf").ok(), ..Conversion::default() };
    let export =
        Export { conversion, plan: Plan::creating(out.path().into()), ..Export::default() };
    export
        .run(
            &Collection::new(&[books.path().into()], Overrides::default(), Passes::One),
            &mut Quiet,
        )
        .unwrap();
    for name in ["马兵残局 第1局", "马兵残局 第1局 (2)", "兵卒残局 a b", "序"] {
        assert!(out.path().join(format!("book/{name}.xqf")).exists(), "{name}");
    }
}
