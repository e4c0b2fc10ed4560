//! Games, rankings, lessons and calls on a club's screens.

use std::sync::Arc;

use super::club::{Evening, evening, last_said};
use super::{Browser, coloured, folder_of, library_at};
use crate::club::{Act, Game, Member, Talk, Terms};
use crate::game::{GameKind, Side};
use crate::home::Access;
use crate::ui::FirstScreen;
use crate::ui::keymap::Mode;

const CHESS: GameKind = GameKind::Chess;

/// `second` must be online.
fn begin(first: &Member, second: &Member, terms: Terms) -> Arc<Game> {
    second.accept(&first.challenge(second, terms, Some(Side::First)).unwrap()).unwrap()
}

fn moves(member: &Member, typed: &str) {
    member.act(&Act::Move(typed.to_owned()), None).unwrap();
}

fn screen_of(member: &Member) -> Browser {
    let folder = folder_of(&[]);
    let library = library_at(folder.path(), Access::Member);
    Browser::of(Some(member.clone()), FirstScreen::Club, library, coloured(), folder)
}

#[test]
fn a_game_from_the_queue_to_the_viewer() {
    let Evening { mut screen, members: [ana, bo, chen], _kept } = evening();
    screen.press("s left enter").shows("You are in the queue for chess 10+5").shows("Seeking");
    screen.press("s").lacks("Seeking").press("s enter");
    bo.join_seek(&bo.club.seeks()[0]).unwrap();
    assert_eq!(screen.press("").mode(), Mode::Live);
    screen.press("ctrl-r y").shows("You lose").shows("Your rating is 1258 (-242).");
    screen.press("ctrl-n").press("x").shows("You have offered a rematch.");
    bo.rematch().and_then(|_| bo.act(&Act::Resign, None)).unwrap();
    begin(&ana, &bo, Terms::new(CHESS));
    screen.press("").play("f3").shows("bo's move");
    moves(&bo, "e5");
    bo.say(&Talk::At(3), "Take your time, there is no hurry at all.").unwrap();
    insta::assert_snapshot!(screen.press("").text());
    screen.press("ctrl-t o k enter").play("g4");
    assert_eq!(last_said(&bo, Talk::At(3)), "ok");
    chen.say(&Talk::At(3), "Oh dear").unwrap();
    screen.press("").lacks("Oh dear");
    moves(&bo, "Qh4");
    screen.press("").shows("Oh dear");
    screen
        .press("")
        .shows("Black wins by checkmate.")
        .press("enter")
        .shows("club game")
        .shows("Qh4#");
    screen.press("q shift-f").shows("3 records").shows("club games");
}

#[test]
fn news_of_a_game_takes_no_key_and_what_is_typed_stays_a_message() {
    let Evening { mut screen, members: [ana, bo, _], _kept } = evening();
    screen.press("shift-l / g o");
    bo.challenge(&ana, Terms::new(CHESS), None).unwrap();
    screen.press("").shows("bo challenges you: chess 10+5   F8 answer").press("s").shows("gos");
    screen.press("f8 n ctrl-x enter h i");
    assert!(bo.challenges().is_empty());
    begin(&ana, &bo, Terms::new(CHESS));
    screen.press("").shows("Your game with bo has begun.").press("! enter");
    assert_eq!(last_said(&bo, Talk::Room), "hi!");
    screen.press("esc").play("e4").press("ctrl-x");
    moves(&bo, "c5");
    screen.press("").shows("It is your turn against bo.").press("ctrl-x").shows("bo played c5.");
    screen.press("esc").shows("Your game").press("tab enter").shows("Your move");
}

#[test]
fn there_is_no_engine_or_explorer_during_a_game() {
    let Evening { mut screen, members: [ana, bo, _], _kept } = evening();
    screen.press("shift-l down down down shift-o");
    begin(&ana, &bo, Terms::new(CHESS));
    assert_eq!(screen.press("").mode(), Mode::Library);
    screen.press("/").paste("material:KR/K").shows("no search for positions");
    screen.press("esc esc down down down");
    for keys in ["shift-o", "enter shift-o", "shift-f", "^", "%", "shift-a"] {
        screen.press(keys).shows("There is no engine");
    }
    ana.act(&Act::Resign, None).unwrap();
    screen.press("right").lacks("There is no engine").shows("depth");
}

#[test]
fn offers_and_the_count_are_answered_at_the_board() {
    let Evening { mut screen, members: [ana, bo, _], _kept } = evening();
    begin(&ana, &bo, Terms { size: Some(5), is_casual: true, ..Terms::new(GameKind::Go) });
    screen.press("").play("C3");
    moves(&bo, "A1");
    bo.act(&Act::TakeBack, None).unwrap();
    screen.press("").shows("bo asks to take a move back").press("ctrl-u").shows("bo's move");
    moves(&bo, "pass");
    bo.act(&Act::Draw, None).unwrap();
    screen.press("").shows("bo offers a draw").press("ctrl-p").shows("Count: B+17.5");
    screen.press("enter").shows("Count: W+").press("left enter").shows("No stone is on B3");
    screen.press("right enter ctrl-g").shows("You agree.");
    for (width, height) in [(1, 1), (20, 5), (40, 12), (60, 30), (400, 150), (80, 24)] {
        screen.resize(width, height).press("ctrl-t a").text();
        screen.press("esc").text();
    }
    bo.act(&Act::Agree, None).unwrap();
    screen.press("").shows("You win");
}

#[test]
fn a_game_is_watched_and_its_players_are_ranked() {
    let Evening { mut screen, members: [ana, bo, chen], _kept } = evening();
    begin(&chen, &bo, Terms::new(GameKind::Xiangqi));
    let _seeking = ana.seek(Terms::new(GameKind::Go));
    moves(&chen, "h2e2");
    insta::assert_snapshot!("tables", screen.press("tab end").text());
    screen.press("enter").shows("bo's move").press("m h m enter esc").shows("ana: hm");
    assert_eq!(last_said(&bo, Talk::At(1)), "");
    bo.act(&Act::Resign, None).unwrap();
    screen
        .press("")
        .shows("Red wins by resignation")
        .press("q shift-r")
        .shows("Nobody has 5 rated games");
    insta::assert_snapshot!("ranking", screen.press("tab hyphen hyphen").text());
    insta::assert_snapshot!("page", screen.press("enter").text());
    screen.press("enter").shows("炮二平五").press("q");
    for (width, height) in [(1, 1), (20, 5), (40, 12)] {
        screen.resize(width, height).press("esc").text();
    }
}

#[test]
fn a_follower_sees_the_presenters_moves_variations_and_marks() {
    let Evening { mut screen, members: [ana, bo, _], _kept } = evening();
    let mut pupil = screen_of(&bo);
    screen.press("shift-l down down down enter right shift-b y").shows("presenting");
    pupil.press("").shows("is presenting").press("tab enter").shows("following ana").selects("f3");
    screen.press("x").play("d5");
    let unmarked = pupil.press("").selects("d5").buffer();
    screen.press("left ctrl-e");
    assert_ne!(pupil.press("").buffer(), unmarked);
    screen.press("ctrl-e");
    assert_eq!(pupil.press("").buffer(), unmarked);
    pupil.press("x").play("a3").press("esc");
    screen.play("h4");
    pupil.press("").shows("undo to follow").shows("a3").press("u").selects("h4").lacks("a3");
    ana.block(&bo).unwrap();
    pupil.press("").shows("Nothing of yours reaches ana").lacks("following");
    screen.press("esc u u ]");
    assert!(ana.club.lessons().is_empty());
}

#[test]
fn a_call_is_answered_muted_and_ended() {
    let Evening { mut screen, members: [ana, bo, _], _kept } = evening();
    bo.call(&ana).unwrap();
    screen.press("").shows("bo is calling you   F8 answer").press("y y").shows("run `kifu voice`");
    let _headset = ana.put_on_headset();
    screen.press("u").shows("call with bo, muted").press("v n").shows("The call is over");
    screen.press("down v").shows("calling bo");
    bo.hang_up().unwrap();
    screen.press("").shows("The call to bo was not taken");
}
