//! Work on many records, which may take long enough to be followed and stopped.

use std::io;
use std::ops::ControlFlow;

use super::List;
use crate::edit::Follow;
use crate::export::{Console, Conversion, Export, ExportError, Plan, Storage};
use crate::library::Lane;
use crate::record::FileError;
use crate::text::{grouped, sentence};
use crate::ui::jobs::Job;
use crate::ui::prelude::*;
use crate::ui::screens::pages;

/// What follows the work, back on the screen.
pub type Sequel = Box<dyn FnOnce(&mut Context) -> Transition + Send>;

pub struct BulkWrite {
    pub job: Job<Sequel, usize>,
    pub done: usize,
    /// `exporting`
    doing: &'static str,
    total: Option<usize>,
    /// Whether the library's keys wait for it, since it may end in a question.
    pub holds_input: bool,
}

impl BulkWrite {
    pub fn start(
        (doing, total): (&'static str, Option<usize>),
        cx: &mut Context,
        work: impl FnOnce(&dyn Storage, Follow) -> Result<Sequel, FileError> + Send + 'static,
    ) -> Transition {
        let storage = cx.storage();
        let job = cx.jobs.write(Lane::Slow, move |task| {
            let follow = |done| {
                task.report(done);
                task.flow()
            };
            let refusal = |why| report("", sentence(storage.access().explain(why)), Vec::new());
            work(&*storage, &follow).unwrap_or_else(refusal)
        });
        cx.list.bulk_write = Some(Self { job, done: 0, doing, total, holds_input: false });
        let doing = sentence(doing).replace('.', "…");
        Transition::Say(format!("{doing} {} stops it.", cx.key(Mode::Library, Action::Cancel)))
    }

    pub fn describe(&self) -> String {
        let total = self.total.map(|total| format!(" of {}", grouped(total))).unwrap_or_default();
        format!("{} {}{total}", self.doing, grouped(self.done))
    }
}

/// The summary as a notice, or with any messages as a page.
pub fn report(title: &'static str, summary: String, messages: Vec<String>) -> Sequel {
    Box::new(move |cx| {
        cx.notice = messages.is_empty().then(|| summary.clone());
        let page = pages::report(title, summary, messages);
        if cx.notice.is_some() { Transition::Stay } else { Transition::open(page) }
    })
}

/// The same, after files have changed.
pub fn report_change(title: &'static str, summary: String, messages: Vec<String>) -> Sequel {
    Box::new(move |cx| {
        cx.follow_change();
        report(title, summary, messages)(cx)
    })
}

impl List {
    pub(super) fn follow_bulk_write(&mut self) -> Transition {
        let Some(write) = &mut self.bulk_write else { return Transition::Stay };
        write.done = write.job.progress().unwrap_or(write.done);
        let Some(sequel) = write.job.result() else { return Transition::Stay };
        self.bulk_write = None;
        Transition::run(move |_, cx| sequel(cx))
    }

    /// The marked rows, whatever the search now shows, or else all that it shows.
    pub fn export_count(&self) -> usize {
        if self.marks.len() > 0 { self.marks.len() } else { self.listing.len() }
    }
}

pub fn export(typed: &str, conversion: Conversion, cx: &mut Context) -> Transition {
    let (typed, collection) = (typed.to_owned(), cx.list.library.collection().clone());
    let (listing, marks) = (cx.list.listing.clone(), cx.list.marks.clone());
    BulkWrite::start(("exporting", Some(cx.list.export_count())), cx, move |storage, follow| {
        let (plan, selection) =
            (Plan::creating(storage.access().path(&typed)?), marks.selection(&listing));
        let export = Export { conversion, plan, selection: Some(selection), ..Export::default() };
        let mut listener = Listener { messages: Vec::new(), follow };
        let summary = match export.run(&collection, &mut listener) {
            Ok(done) => done.summary(),
            Err(stopped @ ExportError::Stopped) => sentence(stopped),
            Err(error) => error.to_string(),
        };
        Ok(report("Export", summary, listener.messages))
    })
}

pub struct Listener<'a> {
    pub messages: Vec<String>,
    pub follow: Follow<'a>,
}

impl Console for Listener<'_> {
    fn print(&mut self, _: &[u8], _: bool) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn warn(&mut self, message: &str) {
        self.messages.push(message.to_owned());
    }

    fn fail(&mut self, message: &str) {
        self.warn(message);
    }

    fn follow(&mut self, records: usize) -> ControlFlow<()> {
        (self.follow)(records)
    }
}
