//! Starts a thread for each kind of work.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Sender, unbounded};

use super::errand::{Errand, Workshop};
use super::{ExportOrder, Indexer, Indexing, Stores, export, identify, newest_only, read};
use crate::engine::Programs;
use crate::library::{Collection, Entry, Index, Listing, Request};
use crate::ui::event::{Event, Reading};
use crate::ui::survey::{Counter, Inquiry};

/// Stepping through a record writes its place, and editing its recovery copy,
/// at most this often.
const SAVE_GAP: Duration = Duration::from_secs(1);
/// An engine's running thoughts are drawn at most this often.
const THOUGHT_GAP: Duration = Duration::from_millis(250);

pub struct Workers {
    pub scan: Sender<Indexing>,
    pub count: Sender<Box<Inquiry>>,
    pub search: Sender<(Arc<Index>, Request)>,
    pub read: Sender<Reading>,
    pub export: Sender<Box<ExportOrder>>,
    pub identify: Sender<Vec<Entry>>,
    pub save: Sender<()>,
    pub errands: Sender<Errand>,
    pub events: Sender<Event>,
}

impl Workers {
    /// The first scan begins at once.
    pub fn start(
        collection: Collection,
        engines: Programs,
        stores: Arc<Stores>,
        events: &Sender<Event>,
    ) -> Self {
        let overrides = collection.overrides;
        let mut indexer = Indexer::new(collection.clone(), collection.cache(false));
        let mut counter = Counter::default();
        let workers = Self {
            scan: newest_only(events, move |indexing, line| indexer.run(indexing, line)),
            count: newest_only(events, move |inquiry: Box<Inquiry>, line| {
                (line.send)(counter.answer(*inquiry))
            }),
            search: newest_only(events, |(index, request), line| {
                (line.send)(Event::Searched(Listing::search(index, request)))
            }),
            read: newest_only(events, move |reading, line| read(reading, overrides, line)),
            export: newest_only(events, move |order: Box<ExportOrder>, line| {
                export(*order, &collection, line)
            }),
            identify: newest_only(events, move |entries, line| identify(entries, overrides, line)),
            errands: run_errands(Workshop::new(engines, overrides), events),
            events: events.clone(),
            save: newest_only(events, move |(), line| {
                if let Err(error) = stores.save() {
                    (line.send)(Event::Notice(format!("Save soon: {error}")));
                }
                thread::sleep(SAVE_GAP);
            }),
        };
        let _ = workers.scan.send(Indexing::Headers);
        workers
    }
}

fn run_errands(mut workshop: Workshop, events: &Sender<Event>) -> Sender<Errand> {
    let stir = newest_only(events, |(), line| {
        (line.send)(Event::Stirred);
        thread::sleep(THOUGHT_GAP);
    });
    let news = events.clone();
    workshop.herald = Some(Arc::new(move |startup| _ = news.send(Event::EngineStarting(startup))));
    let ((ask, errands), events) = (unbounded::<Errand>(), events.clone());
    thread::spawn(move || {
        for errand in errands {
            if errand.run(&mut workshop, &|| _ = stir.send(())) {
                let _ = events.send(Event::Stirred);
            }
        }
    });
    ask
}
