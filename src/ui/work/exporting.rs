//! Exports the chosen records.

use std::io;
use std::ops::ControlFlow;

use super::{BulkWrite, Line};
use crate::export::{Console, Export, ExportError, Plan};
use crate::home;
use crate::library::Collection;
use crate::text::sentence;
use crate::ui::event::Event;
use crate::ui::list::Chosen;

pub struct ExportOrder {
    pub chosen: Chosen,
    /// As it was typed.
    pub path: String,
    pub write: BulkWrite,
}

pub fn export(order: ExportOrder, collection: &Collection, line: &Line) {
    let export = Export {
        plan: Plan::creating(home::expanded(&order.path)),
        selection: Some(order.chosen.selection()),
        ..Export::default()
    };
    let mut listener = Listener { messages: Vec::new(), follow: order.write.follower(line.send) };
    let summary = match export.run(collection, &mut listener) {
        Ok(report) => report.summary(),
        Err(stopped @ ExportError::Stopped) => sentence(stopped),
        Err(error) => error.to_string(),
    };
    (line.send)(Event::Exported(summary, listener.messages));
}

struct Listener<F> {
    messages: Vec<String>,
    follow: F,
}

impl<F: Fn(usize) -> ControlFlow<()>> Console for Listener<F> {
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
