//! A club's screens, with the other members acting behind them.

use std::rc::Rc;

use tempfile::TempDir;

use super::{Browser, FILES, coloured, folder_of, library_at};
use crate::club::testing::{GAME, at, club_in, join, upload};
use crate::club::{Member, Talk, Visit};
use crate::home::Access;
use crate::ui::FirstScreen;
use crate::ui::keymap::Mode;

const KEY: &str =
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIDtqJ7zOtqQtYqOo0CpvDXNlMhV3HeJDpjrASKGLWdop ana@laptop";

/// ana's screen, and all three members. bo is online.
pub struct Evening {
    pub screen: Browser,
    pub members: [Member; 3],
    pub _kept: (Rc<TempDir>, [Visit; 2]),
}

pub fn evening() -> Evening {
    let (records, folder) = (folder_of(&FILES), folder_of(&[]));
    let club = club_in(folder.path());
    let members = ["ana", "bo", "陈思远"].map(|name| join(&club, name));
    let visits = [0, 1].map(|it| members[it].visit().unwrap());
    let library = library_at(records.path(), Access::Member);
    let screen =
        Browser::of(Some(members[0].clone()), FirstScreen::Club, library, coloured(), folder);
    Evening { screen, members, _kept: (records, visits) }
}

pub fn last_said(member: &Member, talk: Talk) -> String {
    member.messages_until(&talk, i64::MAX, 1).unwrap().pop().map(|it| it.text).unwrap_or_default()
}

#[test]
fn the_club_and_the_inbox_at_80x24() {
    let Evening { mut screen, members: [ana, bo, chen], _kept } = evening();
    upload(&bo, "mine/Ladders.sgf", GAME)
        .and_then(|()| bo.share(&at("mine/Ladders.sgf"), None))
        .unwrap();
    chen.say(&Talk::Room, "@ana 今晚一起复盘吗？我把昨天那盘中炮对屏风马传上去了。").unwrap();
    chen.say(&Talk::With(ana.clone()), "Thursday?").and_then(|_| bo.add_friend(&ana)).unwrap();
    insta::assert_snapshot!("club", screen.press("").text());
    insta::assert_snapshot!("inbox", screen.press("i").text());
    screen
        .press("enter")
        .shows("You and bo are friends")
        .press("down enter")
        .shows("With 陈思远")
        .shows("bo ★")
        .lacks("✉");
    for (width, height) in [(1, 1), (20, 5), (40, 12), (400, 150)] {
        screen.resize(width, height).press("pageup f7 esc a esc enter").text();
    }
}

#[test]
fn a_message_goes_to_the_talk_that_it_was_written_in() {
    let Evening { mut screen, members: [ana, bo, _], _kept } = evening();
    screen
        .press("down m")
        .shows("With bo")
        .paste("(;B[aa]) is private")
        .press("esc esc enter h i space b tab enter");
    assert_eq!(
        [Talk::Room, Talk::With(ana.clone())].map(|talk| last_said(&bo, talk)),
        ["hi @bo", ""]
    );
    screen.paste(&"x".repeat(1001)).shows("at most 1,000").press("esc down enter enter");
    assert_eq!(last_said(&bo, Talk::With(ana)), "(;B[aa]) is private");
}

#[test]
fn a_private_message_is_a_line_that_steals_no_key_and_one_key_leads_there_and_back() {
    let Evening { mut screen, members: [ana, bo, _], _kept } = evening();
    screen.press("shift-l enter x").play("A1").press("esc");
    bo.say(&Talk::With(ana.clone()), "Are you there?").unwrap();
    screen.press("").shows("✉ bo: Are you there?").press("left").shows("0/").lacks("✉");
    screen.press("ctrl-x").shows("✉ 1").press("down enter").shows("Are you there?").lacks("✉");
    bo.say(&Talk::With(ana.clone()), "Good.").unwrap();
    screen.press("").shows("Good.").lacks("✉").press("o k ctrl-x").shows("A corner lesson");
    assert!(screen.recovery_copy().unwrap().contains("B[as]"));
    screen.press("ctrl-x").shows("> ok").press("esc shift-m").shows("Save your changes?");
    assert!(!screen.press("esc q").shows("Save your changes?").has_quit());
}

#[test]
fn earlier_messages_stay_put_while_new_ones_come() {
    let Evening { mut screen, members: [_, bo, chen], _kept } = evening();
    (10..40).for_each(|number| _ = bo.say(&Talk::Room, &format!("line {number}")).unwrap());
    screen
        .press("")
        .shows("line 39")
        .lacks("line 10")
        .press("pageup pageup pageup")
        .shows("line 10")
        .shows("more ↓");
    chen.say(&Talk::Room, "the newest").unwrap();
    screen.press("").shows("line 10").lacks("the newest").press("pagedown").shows("the newest");
}

#[test]
fn members_are_found_befriended_and_blocked() {
    let Evening { mut screen, members: [ana, bo, chen], _kept } = evening();
    screen.ask("/", "chen").selects("陈").lacks("● bo").press("f").shows("You have asked 陈思远");
    chen.add_friend(&ana).and_then(|_| bo.say(&Talk::Room, "spam")).unwrap();
    screen.press("").shows("陈思远 ★").press("f y").lacks("★").press("esc down").shows("spam");
    screen.press("b y").shows("blocked").lacks("spam").press("b").shows("spam");
}

#[test]
fn a_record_is_pasted_renamed_shared_and_deleted() {
    let Evening { mut screen, members: [_, bo, _], _kept } = evening();
    let shared =
        || bo.items_in(&at("shared/ana")).map(|items| items[0].name.clone()).unwrap_or_default();
    screen
        .press("shift-l h")
        .shows("Only records on your shelf")
        .press("m a")
        .paste(GAME)
        .shows("Added 1 record");
    screen
        .press("h")
        .ask("m", "nobody")
        .shows("No member is called nobody")
        .press("ctrl-u")
        .ask("", "BO")
        .shows("Shared with bo");
    screen
        .press("n ctrl-u")
        .ask("", "../x")
        .shows("has no /")
        .press("ctrl-u")
        .ask("", "Lesson")
        .press("y")
        .shows("Lesson.sgf");
    assert_eq!(shared(), "Lesson.sgf");
    screen.press("h").shows("with bo").press("s");
    assert_eq!(shared(), "");
    screen.press("h e d").shows("it can be undone");
    assert_eq!(shared(), "Lesson.sgf");
    screen.press("y").shows("Your shelf is empty");
    assert_eq!(shared(), "");
    screen.press("shift-u y").shows("Lesson.sgf");
    assert_eq!(shared(), "");
}

#[test]
fn a_shared_record_opens_from_the_inbox_and_goes_when_it_is_unshared() {
    let Evening { mut screen, members: [ana, bo, _], _kept } = evening();
    upload(&bo, "mine/a.sgf", GAME).and_then(|()| bo.share(&at("mine/a.sgf"), Some(&ana))).unwrap();
    screen.press("").shows("bo shared a.sgf").press("shift-m f7 enter").shows("学生");
    assert_eq!(screen.mode(), Mode::Viewer);
    screen
        .press("x")
        .play("A1")
        .press("ctrl-s")
        .shows("read only")
        .press("s")
        .shows("Saved to your shelf");
    screen.press("esc q").shows("bo/a.sgf").press("d").shows("Only records on your shelf");
    bo.unshare(&at("mine/a.sgf")).unwrap();
    screen
        .press("")
        .shows("Nothing here is shared with you")
        .press("ctrl-x shift-l")
        .shows("5 records")
        .lacks("unreadable");
    assert_eq!(screen.inspect(|stack, _| stack.screens.len()), Some(1));
    screen.press("!").lacks("base.cbh").press("esc m").shows("1 record");
}

#[test]
fn keys_typed_at_login_wait_for_the_rows_of_a_library_that_is_indexed() {
    let (records, folder) = (folder_of(&FILES), folder_of(&[]));
    let (library, queue) = library_at(records.path(), Access::Member);
    queue.try_iter().for_each(|work| work());
    let member = Some(join(&club_in(folder.path()), "ana"));
    let idle = (library, crossbeam_channel::never());
    let mut screen = Browser::of(member, FirstScreen::Club, idle, coloured(), folder);
    screen.press("shift-l enter").queue = queue;
    assert_eq!(screen.press("").mode(), Mode::Viewer);
}

#[test]
fn the_built_in_problems_are_a_key_away() {
    let Evening { mut screen, _kept, .. } = evening();
    screen.press("shift-t").shows("Levels").press("ctrl-x shift-t tab enter").shows("Level 1");
    assert_eq!(screen.press("esc q").mode(), Mode::Club);
    assert_eq!(screen.inspect(|stack, _| stack.screens.len()), Some(2));
}

#[test]
fn the_password_and_keys_are_changed_on_the_screen() {
    let Evening { mut screen, members: [ana, ..], _kept } = evening();
    ana.club.reset_password("ana", Some("the old one")).unwrap();
    let change = |screen: &mut Browser, [old, new, again]: [&str; 3]| {
        screen
            .ask("a p", old)
            .ask("", new)
            .paste(again)
            .lacks(again)
            .shows("********")
            .press("enter")
            .text()
    };
    assert!(
        change(&mut screen, ["wrong", "the new one", "the new one"]).contains("not your password")
    );
    assert!(change(&mut screen, ["the old one", "the new one", "the new two"]).contains("differ"));
    assert!(
        change(&mut screen, ["the old one", "the new one", "the new one"]).contains("is changed")
    );
    assert!(ana.club.by_password("ana", "the new one").unwrap().is_some());
    screen
        .press("a y")
        .paste("-----BEGIN OPENSSH PRIVATE KEY-----")
        .shows("private key")
        .paste(KEY)
        .shows("Added 1 key");
    screen.press("a y").shows("ana@laptop").press("down enter y").shows("removed");
    assert!(ana.keys().unwrap().is_empty());
}
