//! The user's own records: adding to the shelf, and deleting from it.

use super::bulk::{BulkWrite, Follow};
use crate::export::Added;
use crate::format::Snippet;
use crate::home::{Access, Shelf};
use crate::record::{AnyRecord, FileError};
use crate::text::count;
use crate::ui::prelude::*;
use crate::ui::screens::club::records::place_of;
use crate::ui::screens::dialog::{Dialog, Row};
use crate::ui::screens::viewer::{PASTED, unreadable_paste};

pub fn ask_to_add(cx: &Context) -> Transition {
    let from = match cx.access.path("") {
        Ok(_) => Row::new("A file or a URL…", "or a folder, or an archive", add_from).asking(""),
        Err(_) => Row::impossible("A file", "copy it to mine/ with scp or sftp"),
    };
    let label = "The selected record";
    let selected = match cx.list.preview.viewer().filter(|_| cx.list.entry().is_some()) {
        Some(viewer) => {
            let draft = viewer.draft();
            Row::new(label, draft.name.clone(), move |_, cx| {
                add_records(vec![draft.record.clone()], draft.name.clone(), cx)
            })
        }
        None => Row::impossible(label, "there is none"),
    };
    let rows =
        vec![from.key('f'), selected.key('s'), Row::impossible("Pasted records", "paste them now")];
    let mut dialog = Dialog::new("Add to my shelf", rows);
    dialog.on_paste = Some(add_pasted);
    dialog.selected = cx.club.is_some().into();
    Transition::open(dialog)
}

fn add_from(typed: &str, cx: &mut Context) -> Transition {
    if matches!(typed, "" | "-") {
        return Transition::Warn("Name a file, a folder or a URL.".to_owned());
    }
    let typed = typed.to_owned();
    add(cx, move |shelf, access, follow| Ok(Added::from_path(shelf, &access.path(&typed)?, follow)))
}

fn add_pasted(text: &str, cx: &mut Context) -> Option<Transition> {
    let read =
        |snippet: Snippet| (0..snippet.record_count()).map(|it| Ok(snippet.read(it)?.0)).collect();
    match Snippet::new(text.to_owned()).and_then(read) {
        Ok(records) if Vec::is_empty(&records) => None,
        Ok(records) => Some(add_records(records, PASTED.to_owned(), cx)),
        Err(fault) => Some(unreadable_paste(&fault)),
    }
}

fn add_records(records: Vec<AnyRecord>, name: String, cx: &mut Context) -> Transition {
    add(cx, move |shelf, _, follow| Ok(Added::records(shelf, &records, &name, follow)))
}

fn add(
    cx: &mut Context,
    work: impl FnOnce(Shelf, Access, Follow) -> Result<Added, FileError> + Send + 'static,
) -> Transition {
    Transition::Close.then(BulkWrite::start(None, cx, |home, access, follow| {
        let added = work(home.shelf()?, access, follow)?;
        Ok((added.summary(), added.faults.into_iter().map(|it| access.explain(it)).collect()))
    }))
}

pub fn ask_to_delete(cx: &Context) -> Transition {
    let Some(entry) = cx.list.entry() else { return Transition::Stay };
    let (path, index) = (entry.source.origin.path.clone(), &cx.list.now.index);
    if !cx.home.shelf().is_ok_and(|shelf| shelf.holds(&path)) {
        return Transition::say("Only records on your shelf can be deleted.");
    }
    let is_its = |&row: &u32| index.row(row).source().origin.path == path;
    let records = (0..index.len() as u32).filter(is_its).count();
    let name = path.file_name().unwrap_or_default().display().to_string();
    let (yes, done) = match cx.access {
        Access::Owner => ("Yes, to the trash", "Moved to the trash."),
        Access::Member => ("Yes, for good", "Deleted."),
    };
    let delete = move |_: &str, cx: &mut Context| {
        let (entry, member) = (entry.clone(), cx.member());
        cx.write(
            move |home, _| match member {
                Some(member) => Ok(member.delete(&place_of(&entry)?)?),
                None => home.shelf()?.trash(&entry.source.origin.path),
            },
            move |(), cx| {
                cx.list.rescan_after_change(cx.access);
                Transition::Close.then(Transition::say(done))
            },
        )
    };
    let no = Row::new("No, keep it", "", |_, _| Transition::Close).key('n');
    let mut dialog =
        Dialog::new("Delete this file?", vec![no, Row::new(yes, name, delete).key('y')]);
    dialog.warning = (records > 1)
        .then(|| format!("It holds {}, and all of them go.", count(records, "record")));
    Transition::open(dialog)
}
