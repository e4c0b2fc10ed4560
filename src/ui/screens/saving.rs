//! Saving a record, and the question that stands between unsaved work and its loss.

use std::cell::Cell;
use std::rc::Rc;

use super::dialog::{Answer, Dialog, Row};
use crate::export::{SaveTo, Saved, Target};
use crate::home::{Draft, Home, Shelf};
use crate::ui::prelude::*;
use crate::ui::stack::Stack;

/// What the user was about to do, which follows the saving or the discarding.
type Then = Option<Rc<Cell<Transition>>>;

/// Offers to save the record on the screen.
pub fn offer() -> Transition {
    Transition::run(|stack, cx| ask(stack, cx, None))
}

/// Goes on at once if no work is unsaved, and else after asking what to do with it.
pub fn first(then: Transition) -> Transition {
    Transition::run(|stack, cx| match stack.unsaved() {
        Some(_) => ask(stack, cx, Some(Rc::new(then.into()))),
        None => then,
    })
}

fn ask(stack: &mut Stack, cx: &mut Context, then: Then) -> Transition {
    stack.close_all(cx, Kind::is_popup);
    let is_game = stack.mode() == Mode::Playing;
    let Some(document) = stack.document() else { return Transition::Stay };
    let draft = Rc::new(document.draft());
    let (header, shelf) = (draft.record.header(), cx.home.shelf());
    let extension = Target::standard(header.game).extension();
    let file = format!("{}.{extension}", Shelf::name_for(header, &draft.name));
    let row = |label, detail: &str, to: Box<dyn Fn(&str) -> SaveTo>| {
        let (draft, then) = (draft.clone(), then.clone());
        Row::new(label, detail, move |line, cx| {
            save(Draft::clone(&draft), to(line), then.clone(), cx)
        })
    };
    let to_shelf = match &shelf {
        Ok(_) => row("To my shelf", &file, Box::new(|_| SaveTo::Shelf)),
        Err(_) => Row::impossible("To my shelf", "there is no home folder"),
    };
    let over = match draft.original.clone() {
        None => Row::impossible("Over its file", document.why_no_file()),
        Some(it) if let Err(why) = cx.access.allow_replacing(&it.path, &cx.home) => {
            Row::impossible("Over its file", why.to_string())
        }
        Some(it) => row(
            "Over its file",
            &cx.access.show(&it.path),
            Box::new(move |_| SaveTo::Over(it.clone())),
        ),
    };
    let as_typed = Box::new(|line: &str| SaveTo::NewFile(line.to_owned()));
    let new = match cx.access.path("") {
        Ok(_) => row("As a new file…", "its extension chooses the format", as_typed).asking(file),
        Err(why) => Row::impossible("As a new file…", why.to_string()),
    };
    let onto = Box::new(|line: &str| SaveTo::Onto(line.to_owned()));
    let onto = row("Append to a file…", "after the records that it has", onto)
        .asking(cx.last_appended.clone());
    let mut rows = vec![to_shelf.key('s'), over.key('o'), new.key('n'), onto.key('a')];
    let (question, discard) = match is_game {
        true => ("Save the game?", "Discard it…"),
        false => ("Save your changes?", "Discard the changes…"),
    };
    let title = if then.is_some() { question } else { "Save" };
    rows.extend(then.map(|then| discarding(discard, then)));
    let mut dialog = Dialog::new(title, rows);
    // Enter alone never changes a file that is not the user's own.
    let is_own =
        shelf.ok().zip(draft.original.as_ref()).is_some_and(|(shelf, it)| shelf.holds(&it.path));
    (dialog.selected, dialog.kind) = (is_own.into(), Kind::Question);
    Transition::open(dialog)
}

fn discarding(label: &str, then: Rc<Cell<Transition>>) -> Row {
    let again = then.clone();
    let back = move |_: &str, _: &mut Context| {
        let then = Some(again.clone());
        Transition::run(|stack, cx| ask(stack, cx, then))
    };
    discard_row(label, Rc::new(back), move |_, _| {
        let then = then.take();
        Transition::Close.then(Transition::run(|stack, _| {
            stack.unsaved().into_iter().for_each(|document| document.discard());
            then
        }))
    })
}

/// Asks once more. Someone who has not seen the question may still be typing moves, so a stray key
/// goes back.
pub fn discard_row(
    label: &str,
    back: Answer,
    discard: impl Fn(&str, &mut Context) -> Transition + Clone + 'static,
) -> Row {
    let confirm = move |_: &str, _: &mut Context| {
        let no = back.clone();
        let rows = vec![
            Row::new("No, go back", "", move |line, cx| no(line, cx)).key('n'),
            Row::new("Yes, discard it", "this cannot be undone", discard.clone()).key('y'),
        ];
        let mut dialog = Dialog::new("Discard the unsaved work?", rows);
        (dialog.otherwise, dialog.kind) = (Some(back.clone()), Kind::Question);
        Transition::Replace(Box::new(dialog))
    };
    Row::new(label, "", confirm).key('d')
}

fn save(draft: Draft, to: SaveTo, then: Then, cx: &mut Context) -> Transition {
    if matches!(&to, SaveTo::NewFile(typed) | SaveTo::Onto(typed) if typed.is_empty()) {
        return Transition::Warn("Name a file.".to_owned());
    }
    if let SaveTo::Onto(typed) = &to {
        cx.last_appended.clone_from(typed);
    }
    let storage = cx.storage();
    let write = move |home: &Home, _| {
        // The place in the record must be on the disk to follow it.
        _ = home.save();
        to.save(&draft.record, &draft.name, &*storage)
    };
    cx.write(write, |Saved { original, is_whole, caution }, cx| {
        cx.follow_change();
        let place = match cx.home.shelf().is_ok_and(|shelf| shelf.holds(&original.path)) {
            true => format!(
                "to your shelf as {}",
                original.path.file_name().unwrap_or_default().display()
            ),
            false => format!("as {}", cx.access.show(&original.path)),
        };
        let losses = original.losses.join(", ");
        let lost = if losses.is_empty() { losses } else { format!(", without {losses}") };
        let caution = caution.map(|caution| format!(" {caution}.")).unwrap_or_default();
        let notice = format!("Saved {place}{lost}.{caution}");
        if !is_whole {
            return Transition::Warn(notice);
        }
        cx.notice = Some(notice);
        Transition::Close.then(Transition::run(|stack, cx| {
            if let Some(document) = stack.document() {
                document.mark_saved(original, cx);
            }
            then.map(|then| then.take()).unwrap_or_default()
        }))
    })
}
