//! Sharing the selected file of a member's shelf.

use super::{closing, told};
use crate::club::{self, Member, Place};
use crate::library::Entry;
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row};

fn place_of(entry: &Entry) -> club::Result<Place> {
    Place::parse(&entry.source.name())
}

/// Asks about the selected file, if it is the member's own.
fn ask(cx: &Context, question: fn(Member, Place, &str) -> club::Result<Dialog>) -> Transition {
    let Some((member, entry)) = cx.member().zip(cx.list.entry()) else { return Transition::Stay };
    let Ok(place @ Place::Mine(_)) = place_of(&entry) else {
        let key = cx.key(Mode::Library, Action::AddToShelf);
        return Transition::Say(format!(
            "Only records on your shelf can be shared. {key} puts a copy there."
        ));
    };
    question(member, place, &entry.source.file_name())
        .map_or_else(|why| told(Err(why)), Transition::open)
}

pub fn ask_to_share(cx: &Context) -> Transition {
    ask(cx, |member, place, name| {
        let readers = member.readers(&place)?.into_iter();
        let readers =
            Vec::from_iter(readers.map(|name| name.unwrap_or_else(|| "everyone".to_owned())))
                .join(", ");
        let row = |label, detail: &str, act: fn(&Member, &Place, &str) -> club::Result<String>| {
            let (member, place) = (member.clone(), place.clone());
            Row::new(label, detail, move |line, _| closing(act(&member, &place, line)))
        };
        let one = row("With one member…", "it goes to their inbox", |member, place, name| {
            let reader = member.other(name)?;
            member.share(place, Some(&reader)).map(|()| format!("Shared with {}.", reader.name))
        });
        let all = row("With everyone", "the room is told", |member, place, _| {
            member.share(place, None).map(|()| "Shared with everyone.".to_owned())
        });
        let stop = match readers.as_str() {
            "" => Row::impossible("Stop sharing", "it is private"),
            _ => row("Stop sharing", &format!("with {readers}"), |member, place, _| {
                member.unshare(place).map(|()| "It is private again.".to_owned())
            }),
        };
        Ok(Dialog::new(
            &format!("Share {name}"),
            vec![one.asking("").key('m'), all.key('e'), stop.key('s')],
        ))
    })
}
