//! The steps of a change to the collection: it is worked out, told, asked about and made. And its undo.

use std::cell::Cell;
use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;

use super::bulk::{BulkWrite, Sequel, report, report_change};
use crate::edit::Follow;
use crate::export::{Changes, Journal, Storage};
use crate::record::FileError;
use crate::text::{count, sentence};
use crate::ui::prelude::*;
use crate::ui::screens::dialog::{Dialog, Row};
use crate::ui::screens::page::{Page, Section};

/// The page of details lists no more files of each kind.
const MOST_LISTED: usize = 2000;

/// `Break` if it was stopped.
pub type Planned = Result<ControlFlow<(), Changes>, FileError>;

/// Works a change out, and asks whether to make it. `is_of_marks` drops the marks once it is made.
pub fn propose(
    is_of_marks: bool,
    cx: &mut Context,
    plan: impl FnOnce(&dyn Storage, Follow) -> Planned + Send + 'static,
) -> Transition {
    held(("reading", None), cx, move |storage, follow| {
        let changes = match plan(storage, follow)? {
            Continue(changes) => changes,
            Break(()) => {
                return Ok(report("", "Stopped. Nothing has changed.".to_owned(), Vec::new()));
            }
        };
        let explain = |why: &FileError| storage.access().explain(why.clone());
        let left_alone = Vec::from_iter(changes.left_alone.iter().map(explain));
        if changes.files.is_empty() {
            return Ok(report("Edit", "There is nothing to change.".to_owned(), left_alone));
        }
        let why_final = changes.why_final(storage);
        Ok(Box::new(move |cx| {
            cx.notice = None;
            Transition::open(question(changes, left_alone, why_final, is_of_marks))
        }))
    })
}

fn held(
    task: (&'static str, Option<usize>),
    cx: &mut Context,
    work: impl FnOnce(&dyn Storage, Follow) -> Result<Sequel, FileError> + Send + 'static,
) -> Transition {
    let started = BulkWrite::start(task, cx, work);
    cx.list.bulk_write.iter_mut().for_each(|write| write.holds_input = true);
    started
}

fn question(
    changes: Changes,
    left_alone: Vec<String>,
    why_final: Option<String>,
    is_of_marks: bool,
) -> Dialog {
    let (summary, files) = (sentence(changes.summary()), changes.files.iter().take(MOST_LISTED));
    let files = Vec::from_iter(
        files.map(|file| (String::new(), format!("{}: {}", file.name, file.describe()))),
    );
    let first = match &changes.files[..] {
        // Its folders would push the name out of the row.
        [only] => {
            let name = String::from_iter(only.name.rsplit(std::path::is_separator).take(1));
            format!("{name}: {}", only.describe())
        }
        all => count(all.len(), "file"),
    };
    let warnings = [
        Some(summary.clone()),
        left_alone.first().map(|first| match left_alone.len() - 1 {
            0 => format!("{first}."),
            more => format!("{first}, and {more} more."),
        }),
        why_final.as_ref().map(|why| format!("It cannot be undone: {why}.")),
    ];
    let total = changes.files.iter().map(|file| file.records).sum();
    let changes = Rc::new(Cell::new(Some(changes)));
    let make = move |_: &str, cx: &mut Context| {
        let Some(changes) = changes.take() else { return Transition::Close };
        if is_of_marks {
            cx.list.marks = Default::default();
        }
        let key = cx.key(Mode::Library, Action::Undo);
        Transition::Close.then(held(("changing", Some(total)), cx, move |storage, follow| {
            let is_final = changes.why_final(storage).is_some();
            let made = changes.make(storage, follow)?;
            let undo = if is_final || made.files == 0 {
                String::new()
            } else {
                format!(" {key} undoes it.")
            };
            let summary = made.summary() + &undo;
            let failures = made.failures.into_iter().map(|why| storage.access().explain(why));
            Ok(report_change("Edit", summary, failures.collect()))
        }))
    };
    let details = move |_: &str, _: &mut Context| {
        let left_alone =
            left_alone.iter().take(MOST_LISTED).map(|why| (String::new(), why.clone()));
        let sections =
            [(summary.clone(), files.clone()), ("Not changed".to_owned(), left_alone.collect())];
        let section = |(heading, entries)| Section { heading, entries, column_width: None };
        Transition::open(Page::new("The change", sections.map(section).into()))
    };
    let rows = vec![
        Row::new("No, change nothing", "", |_, _| Transition::Close).key('n'),
        Row::new("Yes", if why_final.is_some() { "for good" } else { "it can be undone" }, make)
            .key('y'),
        Row::new("See the files", first, details).key('f'),
    ];
    let mut dialog = Dialog::new("Make this change?", rows);
    dialog.warning = Some(Vec::from_iter(warnings.into_iter().flatten()).join("\n"));
    dialog
}

pub fn ask_to_undo(cx: &mut Context) -> Transition {
    held(("checking", None), cx, |storage, _| {
        let last = Journal::of(&storage.home()).last()?;
        Ok(Box::new(move |cx| {
            let (about, files) = (sentence(&last.about.summary), count(last.file_count(), "file"));
            let (detail, last) =
                (format!("it was made at {}", last.about.when()), Rc::new(Cell::new(Some(last))));
            let undo = move |_: &str, cx: &mut Context| {
                let (Some(last), done) = (last.take(), format!("Undone in {files}.")) else {
                    return Transition::Close;
                };
                Transition::Close.then(held(("undoing", None), cx, move |storage, _| {
                    let failure =
                        last.run(storage).err().map(|why| sentence(storage.access().explain(why)));
                    Ok(report_change("Undo", failure.unwrap_or(done), Vec::new()))
                }))
            };
            let no = Row::new("No, keep it", "", |_, _| Transition::Close).key('n');
            let mut dialog = Dialog::new(
                "Undo the last change?",
                vec![no, Row::new("Yes", detail, undo).key('y')],
            );
            (dialog.warning, cx.notice) = (Some(about), None);
            Transition::open(dialog)
        }))
    })
}
