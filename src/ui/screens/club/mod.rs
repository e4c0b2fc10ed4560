//! A club's screens, which open over whatever the member was doing.

mod account;
mod calling;
mod inbox;
mod live;
mod lobby;
mod pairing;
mod people;
mod profile;
mod ranking;
pub mod records;
mod table;
mod tables;
mod talk;

pub use lobby::Lobby;

use super::dialog::{Dialog, Row};
use super::levels::Levels;
use super::{library, saving, viewer};
use crate::club::{self, CallState, ClubError, GameId, Member};
use crate::game::GameKind;
use crate::home::Draft;
use crate::record::{NodeHashes, with_record};
use crate::text::sentence;
use crate::ui::prelude::*;
use crate::ui::stack::Stack;

/// A member who is in a game goes on to its board.
pub fn open(cx: &mut Context) -> Transition {
    let Some(club) = &mut cx.club else { return Transition::Stay };
    club.seat.iter_mut().for_each(|seat| seat.is_wanted = true);
    Transition::Open(club.lobby.take().unwrap_or_else(|| Lobby::new(club.member.clone()).into()))
}

/// Goes to the club, or from there back to where the member was. Their game comes before that,
/// unless it is what they are leaving.
pub fn toggle() -> Transition {
    Transition::run(|stack, cx| {
        let seat = cx.club.as_ref().and_then(|club| club.seat.as_ref());
        match seat.is_some_and(|seat| !seat.is_in_sight) {
            true => to_game(),
            false if leave(stack, cx) => Transition::Stay,
            false => open(cx),
        }
    })
}

fn to_game() -> Transition {
    Transition::run(|stack, cx| {
        leave(stack, cx);
        open(cx)
    })
}

/// Asks about the call that rings, or else the newest challenge, or else the call that is under way.
pub fn answer(cx: &Context) -> Transition {
    let Some(club) = &cx.club else { return Transition::Stay };
    match (&club.call, club.challenges.iter().rfind(|it| it.to.id == club.member.id)) {
        (Some(call @ CallState::Ringing(_)), _) | (Some(call), None) => {
            calling::manage(&club.member, call)
        }
        (_, Some(challenge)) => pairing::answer(&club.member, challenge),
        (None, None) => Transition::say("Nobody is challenging or calling you."),
    }
}

/// Opens a finished game in the viewer, at its end. `replaces` closes the screen that asks.
fn view_game(member: &Member, id: GameId, replaces: bool) -> Transition {
    let cancelled = || ClubError::refused("the game was cancelled, and has no record");
    let record =
        member.club.game(id).and_then(|it| member.club.record_of(&it).ok_or_else(cancelled));
    let record = match record {
        Ok(record) => record,
        Err(why) => return told(Err(why)),
    };
    let place =
        Some(with_record!(&record, it => NodeHashes::of(it).place(it.node_after(usize::MAX))));
    let viewing = viewer::open_draft(
        Draft { record, name: format!("Game {id}"), original: None, place },
        "club game",
        true,
    );
    saving::first(if replaces { Transition::Close.then(viewing) } else { viewing })
}

pub fn open_inbox() -> Transition {
    Transition::run(|stack, cx| {
        leave(stack, cx);
        let inbox = cx.member().map(|member| Transition::open(inbox::Inbox::new(member)));
        open(cx).then(inbox.unwrap_or_default())
    })
}

fn to_library(cx: &Context) -> Transition {
    let leave_club = Transition::run(|stack, cx| {
        leave(stack, cx);
        Transition::Stay
    });
    match cx.covered_list {
        Some(_) => saving::first(
            Transition::run(|_, cx| library::uncover(cx).unwrap_or_default()).then(leave_club),
        ),
        None => leave_club,
    }
}

/// The ladders that `kifu train` has, in place of whatever was open over the library.
fn train() -> Transition {
    saving::first(Transition::run(|stack, cx| {
        stack.close_all(cx, |kind| !matches!(kind, Kind::Library | Kind::Stats));
        open(cx).then(Transition::Open(Levels::open(Some(GameKind::Go))))
    }))
}

/// Closes the club's screens if they are in sight, and says whether they were.
fn leave(stack: &mut Stack, cx: &mut Context) -> bool {
    let kinds = Vec::from_iter(stack.screens.iter().map(|screen| screen.kind()));
    let below = kinds.iter().rposition(|&kind| !kind.is_popup() && kind != Kind::Club).unwrap_or(0);
    let first = kinds.iter().skip(below).position(|&kind| kind == Kind::Club);
    let closed = first.map(|first| stack.screens.split_off(below + first));
    closed.map(|screens| screens.into_iter().for_each(|screen| screen.close(cx))).is_some()
}

/// Says what was done, or why not.
fn told(done: club::Result<String>) -> Transition {
    done.map_or_else(|why| Transition::Warn(sentence(why)), Transition::Say)
}

/// The same, for a dialog, which stays open after a refusal.
fn closing(done: club::Result<String>) -> Transition {
    if done.is_ok() { Transition::Close.then(told(done)) } else { told(done) }
}

fn confirm(
    question: &str,
    detail: &str,
    act: impl Fn() -> club::Result<String> + 'static,
) -> Transition {
    let no = Row::new("No", "", |_, _| Transition::Close).key('n');
    Transition::open(Dialog::new(
        question,
        vec![no, Row::new("Yes", detail, move |_, _| closing(act())).key('y')],
    ))
}

fn befriend(member: &Member, other: &Member) -> club::Result<String> {
    Ok(match member.add_friend(other)? {
        true => format!("You and {} are friends.", other.name),
        false => format!("You have asked {} to be your friend.", other.name),
    })
}
