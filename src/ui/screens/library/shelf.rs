//! Adds records to the user's shelf.

use super::bulk::{BulkWrite, report_change};
use crate::edit::Follow;
use crate::export::Added;
use crate::format::Snippet;
use crate::home::{Access, Shelf};
use crate::record::{AnyRecord, FileError};
use crate::ui::prelude::*;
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
    Transition::Close.then(BulkWrite::start(("adding", None), cx, |storage, follow| {
        let access = storage.access();
        let added = work(storage.home().shelf()?, access, follow)?;
        let summary = added.summary();
        Ok(report_change(
            "Shelf",
            summary,
            added.faults.into_iter().map(|it| access.explain(it)).collect(),
        ))
    }))
}
