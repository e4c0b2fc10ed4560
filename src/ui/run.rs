//! The browser's loop, which joins its state to the terminal and to the workers.

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, thread};

use crossbeam_channel::{Receiver, unbounded};

use super::Settings;
use super::app::App;
use super::event::{Effect, Event};
use super::list::List;
use super::practice::Terms;
use super::terminal::{self, Terminal};
use super::work::{Indexing, Stores, Workers};
use crate::game::GameKind;
use crate::home;
use crate::library::Collection;

/// Events that follow a frame this closely are gathered for the next.
const FRAME_GAP: Duration = Duration::from_millis(16);

/// The first screen.
pub enum Opening {
    Library,
    Game(Terms),
    Ladder(GameKind),
    /// The collection, as levels.
    Problems,
}

/// Runs the browser until the user quits.
pub fn browse(
    collection: Collection,
    query: &str,
    settings: Settings,
    opening: Opening,
) -> io::Result<()> {
    let stores = Arc::new(Stores::open());
    let at_signal = stores.clone();
    let terminal = Terminal::take(settings.mouse, move || _ = at_signal.save())?;
    let list = List::new(&collection, query, home::load_history());
    let (send, events) = unbounded();
    let workers = Workers::start(collection, settings.engines.clone(), stores.clone(), &send);
    let mut app = App::new(settings, terminal.area()?, list, stores.belongings());
    app.open_with(opening);
    let _ = send.send(Event::Stirred);
    #[cfg(unix)]
    terminal::signals::on_continue({
        let send = send.clone();
        move || _ = send.send(Event::Continued)
    })?;
    terminal::forward_input(send);
    let ended = Browser { app, terminal, workers, stores: &stores, has_quit: false }.run(&events);
    let saved = stores.save();
    ended.and(saved)
}

struct Browser<'a> {
    app: App,
    terminal: Terminal,
    workers: Workers,
    stores: &'a Stores,
    has_quit: bool,
}

impl Browser<'_> {
    /// Sleeps until something happens, then handles all that is queued before drawing once.
    fn run(mut self, events: &Receiver<Event>) -> io::Result<()> {
        while !self.has_quit {
            self.terminal.screen.show(self.app.frame())?;
            let next_frame = Instant::now() + FRAME_GAP;
            let mut next = match self.app.deadline() {
                Some(deadline) => Some(events.recv_deadline(deadline).unwrap_or(Event::Due)),
                None => Some(events.recv().map_err(io::Error::other)?),
            };
            while let Some(event) = next.filter(|_| !self.has_quit) {
                self.handle(event)?;
                next = events.recv_deadline(next_frame).ok();
            }
        }
        Ok(())
    }

    fn handle(&mut self, event: Event) -> io::Result<()> {
        self.app.update(event).into_iter().try_for_each(|effect| self.carry_out(effect))
    }

    fn carry_out(&mut self, effect: Effect) -> io::Result<()> {
        let workers = &self.workers;
        match effect {
            Effect::Search(index, request) => _ = workers.search.send((index, request)),
            Effect::Read(reading) => _ = workers.read.send(reading),
            Effect::Rescan => _ = workers.scan.send(Indexing::Headers),
            Effect::ReadMoves => _ = workers.scan.send(Indexing::Moves),
            Effect::Count(inquiry) => _ = workers.count.send(inquiry),
            Effect::Export(order) => _ = workers.export.send(order),
            Effect::Remember(queries) => {
                self.stores.note_searches(queries);
                let _ = workers.save.send(());
            }
            Effect::KeepPlace(record, place) => {
                self.stores.places.note(record, place);
                let _ = workers.save.send(());
            }
            Effect::KeepDraft(draft) => {
                self.stores.recovery.note(draft.map(|draft| *draft));
                let _ = workers.save.send(());
            }
            Effect::Adopt(claim) => self.stores.recovery.adopt(claim),
            Effect::Identify(entries) => _ = workers.identify.send(entries),
            Effect::Chore(chore) => {
                let events = workers.events.clone();
                let send = move |event| _ = events.send(event);
                thread::spawn(move || send(Event::Done(chore.run(&send))));
            }
            Effect::Errand(errand) => _ = workers.errands.send(errand),
            Effect::Copy(text) => self.terminal.copy(&text)?,
            Effect::Redraw => self.terminal.screen.forget(),
            Effect::Suspend => {
                let _ = self.stores.save();
                self.terminal.suspend()?;
                self.terminal.screen.forget();
            }
            Effect::TakeTerminal => {
                self.terminal.take_again()?;
                // A stopped job is not told when the window changes.
                self.handle(Event::Resize(self.terminal.area()?))?;
            }
            Effect::Quit => self.has_quit = true,
            Effect::Fail(error) => return Err(error),
        }
        Ok(())
    }
}
