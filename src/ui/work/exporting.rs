//! Exports the chosen records.

use std::io;

use crate::export::{Console, Export};
use crate::home;
use crate::library::Collection;
use crate::ui::event::Event;
use crate::ui::list::Chosen;

pub fn export(collection: &Collection, chosen: Chosen, path: &str) -> Event {
    let export = Export {
        out: Some(home::expanded(path)),
        selection: Some(chosen.selection()),
        ..Export::default()
    };
    let mut messages = Messages(Vec::new());
    let summary = export
        .run(collection, &mut messages)
        .map_or_else(|error| error.to_string(), |report| report.summary());
    Event::Exported(summary, messages.0)
}

struct Messages(Vec<String>);

impl Console for Messages {
    fn print(&mut self, _: &[u8], _: bool) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn warn(&mut self, message: &str) {
        self.0.push(message.to_owned());
    }

    fn fail(&mut self, message: &str) {
        self.warn(message);
    }
}
