//! An export, or an addition to the shelf, which may take long enough to be followed and stopped.

use std::io;
use std::ops::ControlFlow;

use super::List;
use crate::export::{Console, Export, ExportError, Plan};
use crate::home::{Access, Home};
use crate::library::Lane;
use crate::record::FileError;
use crate::text::{grouped, sentence};
use crate::ui::jobs::Job;
use crate::ui::prelude::*;
use crate::ui::screens::pages;

/// A summary, and what went wrong or was lost.
type Report = (String, Vec<String>);
/// Hears how many records are done, and can stop the work.
pub type Follow<'a> = &'a dyn Fn(usize) -> ControlFlow<()>;

pub struct BulkWrite {
    pub job: Job<Report, usize>,
    pub done: usize,
    /// Known for an export alone.
    total: Option<usize>,
}

impl BulkWrite {
    pub fn start(
        total: Option<usize>,
        cx: &mut Context,
        work: impl FnOnce(&Home, Access, Follow) -> Result<Report, FileError> + Send + 'static,
    ) -> Transition {
        let (home, access) = (cx.home.clone(), cx.access);
        let job = cx.jobs.write(Lane::Slow, move |task| {
            let follow = |done| {
                task.report(done);
                task.flow()
            };
            work(&home, access, &follow)
                .unwrap_or_else(|why| (sentence(access.explain(why)), Vec::new()))
        });
        cx.list.bulk_write = Some(Self { job, done: 0, total });
        let doing = if total.is_some() { "Exporting" } else { "Adding" };
        Transition::Say(format!("{doing}… {} stops it.", cx.key(Mode::Library, Action::Cancel)))
    }

    pub fn describe(&self) -> String {
        match self.total {
            Some(total) => format!("exporting {} of {}", grouped(self.done), grouped(total)),
            None => format!("adding {}", grouped(self.done)),
        }
    }
}

impl List {
    pub(super) fn follow_bulk_write(&mut self) -> Transition {
        let Some(write) = &mut self.bulk_write else { return Transition::Stay };
        write.done = write.job.progress().unwrap_or(write.done);
        let Some((summary, messages)) = write.job.result() else { return Transition::Stay };
        let is_export = self.bulk_write.take().is_some_and(|write| write.total.is_some());
        Transition::run(move |_, cx| {
            if !is_export {
                cx.list.rescan_after_change(cx.access);
            }
            cx.notice = messages.is_empty().then(|| summary.clone());
            let page = pages::report(if is_export { "Export" } else { "Shelf" }, summary, messages);
            if cx.notice.is_some() { Transition::Stay } else { Transition::open(page) }
        })
    }

    /// The marked rows, whatever the search now shows, or else all that it shows.
    pub(super) fn export_count(&self) -> usize {
        if self.marks.len() > 0 { self.marks.len() } else { self.listing.len() }
    }
}

pub fn export(typed: &str, cx: &mut Context) -> Transition {
    let (typed, collection) = (typed.to_owned(), cx.list.library.collection().clone());
    let (listing, marks) = (cx.list.listing.clone(), cx.list.marks.clone());
    BulkWrite::start(Some(cx.list.export_count()), cx, move |_, access, follow| {
        let (plan, selection) = (Plan::creating(access.path(&typed)?), marks.selection(&listing));
        let export = Export { plan, selection: Some(selection), ..Export::default() };
        let mut listener = Listener { messages: Vec::new(), follow };
        let summary = match export.run(&collection, &mut listener) {
            Ok(report) => report.summary(),
            Err(stopped @ ExportError::Stopped) => sentence(stopped),
            Err(error) => error.to_string(),
        };
        Ok((summary, listener.messages))
    })
}

struct Listener<'a> {
    messages: Vec<String>,
    follow: Follow<'a>,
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
