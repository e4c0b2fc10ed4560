//! What a server needs of sessions: that they share a library, and that a member stays in bounds.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use strum::IntoEnumIterator;
use walkdir::WalkDir;

use super::{Browser, FILES, GO_ENGINE, coloured, folder_of, library_at};
use crate::club::Terms;
use crate::club::testing::join;
use crate::export::SaveTo;
use crate::game::GameKind;
use crate::home::Access;
use crate::library::{Lane, Service, Watcher};
use crate::ui::action::Action;
use crate::ui::jobs::Job;
use crate::ui::keymap::{Keymap, Mode};
use crate::ui::screen::Transition;

/// The keys that lead to each mode, and to each dialog that could touch a file.
const WAYS: [&str; 51] = [
    "",
    "/",
    "a",
    "x w",
    "!",
    "m",
    "a s m",
    "a s m d",
    "a s m enter x tab enter ctrl-s",
    "enter",
    "enter i",
    "enter x",
    "enter x tab enter ctrl-s",
    "enter shift-e",
    "enter shift-a",
    "enter shift-c",
    "/ p r o b l e m enter $",
    "shift-o",
    "shift-o shift-r",
    "shift-o tab shift-r",
    "p",
    "down down down shift-e",
    "down shift-c enter tab enter",
    "shift-t",
    "enter shift-t enter",
    "a s m h",
    "a s m n",
    "a s m e",
    "a s m e m",
    "e a",
    "a s m d y shift-u",
    "f",
    "enter shift-d",
    "enter ctrl-b s",
    "shift-n g",
    "enter x tab enter ctrl-s a",
    "shift-m",
    "shift-r f",
    "enter right @ f",
    "enter ctrl-t",
    "enter right @ b q shift-r b",
    "enter right @ b q m shift-t enter",
    "ctrl-x",
    "ctrl-x enter",
    "ctrl-x a y",
    "ctrl-x shift-s",
    "f7",
    "ctrl-x shift-r",
    "ctrl-x shift-f",
    "ctrl-x tab enter",
    "ctrl-x tab enter y",
];

fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect()
}

/// With a challenge to the member, or else with a game to watch.
fn fill_tables(screen: &Browser, challenges: bool) {
    let ana = screen.inspect(|_, cx| cx.member()).flatten().unwrap();
    let other = if challenges { ana.clone() } else { join(&ana.club, "cy") };
    let (bo, _visit) = (join(&ana.club, "bo"), other.visit());
    let challenge = bo.challenge(&other, Terms::new(GameKind::Go), None).unwrap();
    assert!(challenges || other.accept(&challenge).is_ok());
}

#[test]
fn no_action_of_a_members_touches_or_shows_the_host() {
    let (records, outside) =
        (folder_of(&FILES), folder_of(&[("secret.sgf", "(;GN[Secret];B[aa])")]));
    let problem = "[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w\"]\n\n1. Ra8# 1-0\n";
    fs::write(records.path().join("6-mate.pgn"), problem).unwrap();
    let before = [&records, &outside].map(|folder| files_in(folder.path()));
    let (library, keymap) = (library_at(records.path(), Access::Member), Keymap::of_member());
    let mut untried = Vec::from_iter(Mode::iter());
    for way in WAYS.into_iter().chain(["/ m a t e . p g n esc shift-t enter"]) {
        let start = || {
            // Neither the engine nor the progress file can be used, and each has a path to complain of.
            let folder = folder_of(&[(GO_ENGINE, "")]);
            fs::create_dir_all(folder.path().join(".club/homes/1/progress.txt")).unwrap();
            let mut member = Browser::start(library.clone(), Access::Member, coloured(), folder);
            if way.contains("ctrl-x tab") {
                fill_tables(&member, way.ends_with('y'));
            }
            member.resize(140, 24).press(way);
            member
        };
        let bindings = keymap.in_force(start().mode());
        // A member has no key for an export, but the action must refuse too.
        for (mode, action) in bindings
            .map(|it| (it.mode, it.action))
            .chain([Action::Export, Action::Handout].map(|it| (Mode::Library, it)))
        {
            untried.retain(|&other| other != mode);
            let mut member = start();
            member.inspect(move |stack, cx| stack.apply(Transition::Act(action), cx));
            // Whatever has opened is offered a file that exists, and one that does not.
            for typed in ["", "secret.sgf", "new.sgf"] {
                if member.press("").has_quit() {
                    break;
                }
                let shown = member.text() + &member.clipboard().unwrap_or_default();
                let names = [&records, &member.folder]
                    .map(|it| it.path().file_name().unwrap().to_str().unwrap());
                assert!(
                    !names.iter().chain(&["Secret"]).any(|it| shown.contains(it)),
                    "{action:?} after {way}:\n{shown}"
                );
                member.ask("", &outside.path().join(typed).display().to_string());
            }
        }
    }
    assert_eq!(untried, []);
    assert!(before == [&records, &outside].map(|folder| files_in(folder.path())));
}

#[test]
fn a_members_job_refuses_what_no_menu_offers() {
    let records = folder_of(&FILES[..1]);
    let mut member = Browser::start(
        library_at(records.path(), Access::Member),
        Access::Member,
        coloured(),
        folder_of(&[]),
    );
    let draft =
        member.press("enter").inspect(|stack, _| stack.document().unwrap().draft()).unwrap();
    let new = SaveTo::NewFile(records.path().join("new.sgf").display().to_string());
    for (to, refusal) in
        [(SaveTo::Over(draft.original.unwrap()), "read only"), (new, "only the host")]
    {
        let saved = to.save(&draft.record, "", &*member.inspect(|_, cx| cx.storage()).unwrap());
        assert!(saved.err().unwrap().to_string().contains(refusal));
    }
    // Nor does a search tell where the library lies.
    member
        .press("esc")
        .paste("path:library/1-go")
        .shows("1 record")
        .paste(" path:tmp")
        .shows("No record matches");
    let mut unlabelled = Browser::start(
        library_at(records.path(), Access::Owner),
        Access::Member,
        coloured(),
        folder_of(&[]),
    );
    assert!(unlabelled.end().unwrap_err().to_string().contains("where it lies"));
}

#[test]
fn two_sessions_share_an_index_and_not_a_home_or_a_panic() {
    let records = folder_of(&FILES);
    let library = library_at(records.path(), Access::Member);
    let [mut ana, mut bo, mut cy] = [(); 3]
        .map(|()| Browser::start(library.clone(), Access::Member, coloured(), folder_of(&[])));
    ana.press("u *").shows("folded").shows("★");
    bo.press("").lacks("★").lacks("folded");
    let [first, second] =
        [&ana, &bo].map(|it| it.inspect(|_, cx| cx.list.listing.index.clone()).unwrap());
    assert!(first == second && second.moves().is_some());

    ana.press("enter x").play("A1").inspect(|_, _| panic!("on purpose"));
    assert_eq!(ana.end().unwrap_err().to_string(), "the session has panicked");
    assert!(ana.recovery_copy().unwrap().contains("B[as]"));
    let _job: Option<Job<()>> =
        cy.inspect(|_, cx| cx.jobs.start(Lane::Quick, |_| panic!("on purpose")));
    assert_eq!(cy.end().unwrap_err().to_string(), "a job has panicked");

    fs::write(records.path().join("6.sgf"), "(;PB[Newcomer];B[aa])").unwrap();
    bo.press("r").shows("6 records").press("end enter").shows("Newcomer");
    assert!(bo.recovery_copy().is_none());
}

#[test]
fn the_shelf_opens_over_the_library_and_each_keeps_its_place() {
    let mut browser = Browser::new();
    browser
        .press("tab down m")
        .shows("Your shelf is empty")
        .shows("m library")
        .press("m")
        .selects("5-problem");
    browser.press("a s").shows("Added 1 record").press("m").shows("my shelf  ·  1 record");
    browser.press("enter shift-f").shows("position").press("q").shows("go  ·  2 of 5");
    assert!(!browser.press("m").lacks("position").press("esc").selects("5-problem").has_quit());
}

#[test]
fn files_that_are_added_or_changed_appear_by_themselves() {
    let records = folder_of(&FILES[..2]);
    let (unwatched, queue) = library_at(records.path(), Access::Owner);
    let service = Service { watcher: Some(Watcher::start()), ..unwatched.service().clone() };
    let library = (service.open(unwatched.collection().clone()), queue);
    let mut browser = Browser::start(library, Access::Owner, coloured(), folder_of(&[]));
    let mut appears = |name: &str, player: &str| {
        let (path, deadline) =
            (records.path().join(name), Instant::now() + Duration::from_secs(60));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("(;PB[{player}];B[aa])")).unwrap();
        while !browser.press("").text().contains(player) {
            browser.queue.recv_deadline(deadline).unwrap()();
        }
    };
    for (name, player) in [
        ("a.sgf", "Added"),
        ("b/c/d.sgf", "Nested"),
        ("b/c/d.sgf", "Changed"),
        ("b/c/d.sgf", "Again"),
    ] {
        appears(name, player);
    }
    fs::remove_dir_all(records.path().join("b")).unwrap();
    ["Remade", "Watched", "Still"].into_iter().for_each(|player| appears("b/c/d.sgf", player));
    #[cfg(unix)]
    {
        fs::create_dir(records.path().join(".far")).unwrap();
        std::os::unix::fs::symlink(".far/e.sgf", records.path().join("link.sgf")).unwrap();
        ["Linked", "Behind", "Followed"]
            .into_iter()
            .for_each(|player| appears(".far/e.sgf", player));
    }
}
