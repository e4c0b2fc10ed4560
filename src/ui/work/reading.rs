//! Reads the records that the screen shows.

use super::{Line, Pace};
use crate::format::Overrides;
use crate::library::Entry;
use crate::record::Identity;
use crate::ui::event::{Event, Opened, Reading};
use crate::ui::viewer;

pub fn read(reading: Reading, overrides: Overrides, line: &Line) {
    let pace = Pace::new();
    let open = |entry: &Entry, overrides| {
        let watch = |share| {
            pace.report(|| (line.send)(Event::Unpacking(entry.clone(), share)));
            line.flow()
        };
        entry.read(overrides, &watch).map(viewer::open)
    };
    let event = match reading {
        Reading::Nothing => return,
        Reading::Record(entry) => Event::Read(Opened { replay: open(&entry, overrides), entry }),
        Reading::Decoded { entry, ply } => {
            let encoding = entry.location.encoding;
            match open(&entry, Overrides { encoding: Some(encoding), ..overrides }) {
                Err(_) => Event::Notice(format!("It cannot be read as {}.", encoding.name())),
                Ok(mut replay) => {
                    replay.go_to_ply(ply);
                    replay.notify(&format!("Read as {}.", encoding.name()));
                    Event::Read(Opened { entry, replay: Ok(replay) })
                }
            }
        }
    };
    // A read that was stopped has failed, but there is nothing wrong with its record.
    if !(line.is_superseded)() || matches!(event, Event::Read(Opened { replay: Ok(_), .. })) {
        (line.send)(event);
    }
}

pub fn identify(entries: Vec<Entry>, overrides: Overrides, line: &Line) {
    for entry in entries {
        let record = entry.read(overrides, &|_| line.flow());
        if record.is_err() && (line.is_superseded)() {
            return;
        }
        (line.send)(Event::Identified(entry, record.ok().as_ref().map(Identity::of)));
    }
}
