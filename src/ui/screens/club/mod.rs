//! A club's screens, which open over whatever the member was doing.

mod account;
mod inbox;
mod lobby;
mod people;
pub mod records;
mod talk;

pub use lobby::Lobby;

use super::levels::Levels;
use super::{library, saving};
use crate::club::{self, Member};
use crate::game::GameKind;
use crate::text::sentence;
use crate::ui::prelude::*;
use crate::ui::stack::Stack;

pub fn open(cx: &mut Context) -> Transition {
    let Some(club) = &mut cx.club else { return Transition::Stay };
    Transition::Open(club.lobby.take().unwrap_or_else(|| Lobby::new(club.member.clone()).into()))
}

/// Goes to the club, or from there back to where the member was.
pub fn toggle() -> Transition {
    Transition::run(|stack, cx| if leave(stack, cx) { Transition::Stay } else { open(cx) })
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

fn befriend(member: &Member, other: &Member) -> club::Result<String> {
    Ok(match member.add_friend(other)? {
        true => format!("You and {} are friends.", other.name),
        false => format!("You have asked {} to be your friend.", other.name),
    })
}
