//! Calls, as the screens make, take and show them. The sound goes through the member's headset.

use super::{closing, told};
use crate::club::{CallState, Member};
use crate::ui::membership::Membership;
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row};

/// For a title row.
pub fn describe(club: &Membership) -> Option<String> {
    Some(match club.call.as_ref()? {
        CallState::Calling(name) => format!("calling {name}"),
        CallState::Ringing(name) => format!("{name} is calling"),
        CallState::Talking { with, is_muted: true } => format!("call with {with}, muted"),
        CallState::Talking { with, .. } if club.member.has_headset() => format!("call with {with}"),
        CallState::Talking { with, .. } => format!("call with {with}, no headset"),
    })
}

pub fn call(member: &Member, other: &Member) -> Transition {
    let advice = if member.has_headset() {
        ""
    } else {
        " Run `kifu voice` on your own machine to be heard."
    };
    told(member.call(other).map(|()| format!("Calling {}.{advice}", other.name)))
}

pub fn toggle_mute(member: &Member) -> Transition {
    let is_open = member.call_state().is_some_and(|state| state.is_microphone_open());
    let news = if is_open { "Your microphone is closed." } else { "Your microphone is open." };
    told(member.mute(is_open).map(|()| news.to_owned()))
}

/// Asks what to do with the call that the member has.
pub fn manage(member: &Member, state: &CallState) -> Transition {
    let [first, second] = [member.clone(), member.clone()];
    let end = |label| {
        Row::new(label, "", move |_, _| {
            closing(first.hang_up().map(|()| "You have hung up.".to_owned()))
        })
    };
    let (title, rows) = match state {
        CallState::Calling(name) => (format!("Calling {name}"), vec![end("Hang up").key('n')]),
        CallState::Ringing(name) => {
            let answer = move |_: &str, _: &mut Context| {
                closing(second.answer().map(|()| "Answered.".to_owned()))
            };
            let answer = Row::new("Answer", "it opens your microphone", answer);
            (format!("{name} is calling"), vec![answer.key('y'), end("Decline").key('n')])
        }
        CallState::Talking { with, is_muted } => {
            let label = if *is_muted { "Unmute" } else { "Mute" };
            let mute =
                Row::new(label, "", move |_, _| Transition::Close.then(toggle_mute(&second)));
            (format!("In a call with {with}"), vec![end("Hang up").key('n'), mute.key('u')])
        }
    };
    Transition::open(Dialog::new(&title, rows))
}
