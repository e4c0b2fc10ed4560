//! Saves, stars, and keeps a shelf.

use std::fs;

use insta::assert_snapshot;

use super::{Browser, FILES, plain};
use crate::ui::screen::Input;

const GAMES: &str = "[White \"A\"]\n\n1. e4 *\n\n[White \"A\"]\n\n1. d4 d5 *\n";

fn with(files: &[(&str, &str)]) -> Browser {
    Browser::with(files, plain())
}

/// The first game, with a variation added.
fn edited() -> Browser {
    let mut browser = with(&[("games.pgn", GAMES)]);
    browser.press("enter x").play("c4").press("esc");
    browser
}

impl Browser {
    pub(super) fn file(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    fn shelved(&self) -> usize {
        fs::read_dir(self.folder.path().join(".home/shelf")).map_or(0, Iterator::count)
    }

    pub(super) fn restarted_in(mut self, records: &str) -> Self {
        _ = self.end();
        let records = self.folder.path().join(records);
        Self::over(&records, plain(), self.folder.clone())
    }
}

#[test]
fn every_way_out_of_unsaved_work_asks() {
    let mut browser = edited();
    for key in ["q", "esc", "]", "2 ]", "e", "ctrl-c"] {
        browser.press(key).shows("Save your changes?").press("esc").shows("c4").shows("unsaved");
    }
    browser.paste(FILES[0].1).shows("Save your changes?").press("d y").shows("A corner lesson");
    assert!(!browser.press("q").shows("e4").lacks("c4").has_quit());
    assert!(edited().press("ctrl-c ctrl-c").has_quit());
}

#[test]
fn no_stray_key_discards_work() {
    for keys in ["ctrl-d", "alt-d", "d 4 y", "d enter", "d d", "end enter enter"] {
        edited().press("q").press(keys).shows("unsaved").shows("c4");
    }
}

#[test]
fn saving_over_the_file_goes_on_to_its_next_record() {
    let mut browser = edited();
    browser.press("] o").shows("d5").lacks("unsaved").press("[").shows("c4");
    assert!(
        browser.file("games.pgn").ends_with("1. e4 (1. c4) *\n\n[White \"A\"]\n\n1. d4 d5 *\n")
    );
}

#[cfg(unix)]
#[test]
fn a_refusal_after_chmod_names_the_permissions() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let mut browser = edited();
    let (path, before) = (browser.folder.path().join("games.pgn"), browser.file("games.pgn"));
    let changed = || path.metadata().map(|found| (found.ctime(), found.ctime_nsec())).unwrap();
    // A file system's clock may tick only every few milliseconds.
    let at_first = changed();
    while changed() == at_first {
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    }
    browser.press("ctrl-s o").resize(200, 24).shows("its permissions").shows("unsaved");
    assert_eq!(browser.file("games.pgn"), before);
}

#[test]
fn a_file_that_changed_meanwhile_is_refused_and_the_shelf_still_serves() {
    let mut browser = edited();
    fs::write(browser.folder.path().join("games.pgn"), "theirs").unwrap();
    browser
        .press("ctrl-s o")
        .resize(200, 24)
        .shows("has changed since it was read")
        .shows("unsaved");
    browser.press("s").shows("Saved to your shelf as A - Black.pgn").lacks("unsaved");
    browser.press("x").play("e5").press("ctrl-s enter").lacks("unsaved");
    assert_eq!((browser.file("games.pgn").as_str(), browser.shelved()), ("theirs", 1));
    assert!(browser.file(".home/shelf/A - Black.pgn").contains("(1. c4 e5)"));
}

#[test]
fn the_library_shows_the_file_and_not_a_copy_that_was_saved() {
    edited().press("q s enter").shows("e4").lacks("c4");
}

#[test]
fn a_mirrored_game_is_saved_as_it_was_played() {
    let mut browser = with(&FILES[1..2]);
    browser.press("shift-m x").play("兵三进一").press("ctrl-s s");
    let shelf = fs::read_dir(browser.folder.path().join(".home/shelf")).unwrap();
    let saved =
        String::from_iter(shelf.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()));
    assert!(saved.contains("炮二平五") && saved.contains("兵七进一"), "{saved}");
}

#[test]
fn a_star_is_on_one_game_of_the_same_players_and_follows_its_changes() {
    let mut browser = with(&[("games.pgn", GAMES)]);
    browser.press("down *").selects("★").press("enter").shows("★");
    browser.press("end x").play("c4").press("ctrl-s o");
    let mut browser = browser.restarted_in("");
    assert_eq!(
        (browser.text().matches('★').count(), browser.selection().contains('★')),
        (1, false)
    );
    browser.press("down enter *").lacks("★").press("q").lacks("★");
}

#[test]
fn the_search_for_stars_follows_them() {
    let mut browser = with(&[("games.pgn", GAMES)]);
    browser.press("* down *").paste("is:starred").press("esc").shows("2 records");
    browser.press("*").shows("1 of 2").press("*").shows("No record matches.");
}

#[test]
fn records_are_added_from_the_list_a_file_and_a_paste() {
    let mut browser = with(&[("games.pgn", GAMES)]);
    browser.press("a s").shows("Added 1 record");
    let path = browser.folder.path().join("games.pgn").display().to_string();
    let mut browser = browser.restarted_in(".home/shelf");
    browser.ask("a", &path).shows("Added 1 record to your shelf, which had 1 record already.");
    browser.press("a").paste(FILES[0].1).shows("3 records");
    browser.ask("a", &format!("{path}x")).shows("No record was added.").press("esc");
    assert_snapshot!("shelf", browser.press("* d").text());
}

#[test]
fn adding_to_the_shelf_can_be_stopped() {
    for (keys, added) in [("enter esc", 0), ("enter", 2)] {
        let mut browser = with(&[("games.pgn", GAMES)]);
        let path = browser.folder.path().join("games.pgn");
        browser.press("a f").give(Input::Paste(path.display().to_string()));
        assert_eq!(browser.press(keys).shelved(), added);
    }
}
