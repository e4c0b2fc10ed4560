//! One person's browser, from its first screen to its last.
//!
//! [`run`] is given all that it works with, so the real terminal, the tests and a server can each
//! call it, any number of times at once. It needs no thread but its caller's, which sleeps until an
//! event or a deadline comes.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, bounded, never, select};
use ratatui::layout::Rect;

use super::action::Action;
use super::context::Context;
use super::event::{Event, Events};
use super::graphics::Prospects;
use super::jobs::Jobs;
use super::output::Output;
use super::screen::{Input, Transition};
use super::screens::levels::Levels;
use super::screens::library::LibraryScreen;
use super::screens::new_game::Terms;
use super::screens::{club, recovery, viewer};
use super::settings::Settings;
use super::stack::Stack;
use crate::club::Member;
use crate::game::GameKind;
use crate::home::Home;
use crate::library::Library;

/// Events that follow a frame this closely are gathered for the next.
const FRAME_GAP: Duration = Duration::from_millis(16);
const LONGEST_GAP: Duration = Duration::from_millis(500);
/// How long the end waits for writes. One that takes longer goes on in the pool.
const LAST_WRITES: Duration = Duration::from_secs(1);

pub struct Setup {
    /// A member's must be [labelled](crate::library::Collection::labelled).
    pub library: Library,
    pub home: Home,
    /// `None` for whoever started kifu.
    pub member: Option<Member>,
    /// Its look has the terminal's colours and widths.
    pub settings: Settings,
    pub terminal: Terminal,
    pub first: FirstScreen,
    pub query: String,
    pub notice: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Terminal {
    pub size: Rect,
    pub prospects: Prospects,
    /// Stops the process until the shell resumes it, where that can be done.
    pub suspend: Option<fn() -> io::Result<()>>,
}

/// Leaving it ends the session.
#[derive(Clone)]
pub enum FirstScreen {
    Library,
    Game(Terms),
    Ladder(GameKind),
    /// The collection as levels, or only one player's mistakes in it.
    Problems(Option<String>),
    /// A new record, over the library.
    New(GameKind),
    /// A club's screen, over the library.
    Club,
}

/// Runs until the person quits. A panic ends only this session, and its unsaved work is kept.
pub fn run(setup: Setup, out: impl Write, events: Events) -> io::Result<()> {
    let roots = &setup.library.collection().roots;
    if setup.member.is_some() && roots.iter().any(|root| root.label.is_none()) {
        return Err(io::Error::other("a member's library would show where it lies"));
    }
    let (home, (writes, writes_ended)) = (setup.home.clone(), bounded(0));
    let jobs =
        Jobs { pool: setup.library.service().pool.clone(), events: events.sender.clone(), writes };
    let ended = catch_unwind(AssertUnwindSafe(|| {
        let mut session = Session::new(setup, out, jobs, events.receiver.clone());
        let ended = session.run(&events);
        if ended.is_ok() {
            session.await_answers();
        }
        // The terminal may be gone.
        let _ = session.output.wipe_pictures();
        ended
    }));
    let _ = writes_ended.recv_timeout(LAST_WRITES);
    let saved = home.save().map_err(io::Error::other);
    ended.unwrap_or_else(|_| Err(io::Error::other("the session has panicked"))).and(saved)
}

struct Session<W> {
    stack: Stack,
    cx: Context,
    terminal: Terminal,
    output: Output<W>,
    inbox: Receiver<Event>,
    /// Whether the terminal reports the mouse. Whoever sets it up goes by the settings.
    has_mouse: bool,
    /// Whether anything may have changed since the last frame.
    is_stale: bool,
    /// The revision that the recovery copy holds.
    drafted: Option<u64>,
}

impl<W: Write> Session<W> {
    fn new(setup: Setup, out: W, jobs: Jobs, inbox: Receiver<Event>) -> Self {
        let (first, terminal) = (setup.first.clone(), setup.terminal);
        let mut cx = Context::new(setup, jobs);
        let mut stack = Stack::default();
        stack.screens.push(match first.clone() {
            FirstScreen::Library | FirstScreen::Club | FirstScreen::New(_) => {
                Box::new(LibraryScreen::default())
            }
            FirstScreen::Game(terms) => cx.last_game.terms.insert(terms).open(),
            FirstScreen::Ladder(game) => Levels::open(Some(game)),
            FirstScreen::Problems(player) => Levels::of_player(player),
        });
        let over = match first {
            FirstScreen::Club => club::open(&mut cx),
            FirstScreen::New(game) => viewer::open_new(game),
            _ => Transition::Stay,
        };
        stack.apply(over, &mut cx);
        stack.apply(recovery::offer(&mut cx), &mut cx);
        let (output, has_mouse) = (Output::new(out), cx.settings.mouse);
        Self { stack, cx, terminal, output, inbox, has_mouse, is_stale: false, drafted: None }
    }

    /// Sleeps until something happens, then handles all that is queued before drawing once.
    fn run(&mut self, events: &Events) -> io::Result<()> {
        self.handle(Event::Wake)?;
        let (mut next_frame, mut last_cost) = (Instant::now(), Duration::ZERO);
        while !self.stack.is_over() {
            if std::mem::take(&mut self.is_stale) {
                let start = Instant::now();
                self.output.show(self.stack.draw(&self.cx))?;
                // Dear frames in a row, as when a picture's window is dragged, get half of the time.
                let cost = std::mem::replace(&mut last_cost, start.elapsed()).min(last_cost);
                let longest =
                    if self.cx.settings.look.pictures.is_some() { LONGEST_GAP } else { FRAME_GAP };
                next_frame = Instant::now() + cost.clamp(FRAME_GAP, longest);
            }
            let deadlines = [self.screen_due(), self.cx.wake_due, self.cx.save_due];
            let alarm = deadlines.into_iter().flatten().min().map_or_else(never, events.alarm);
            let mut next = select! {
                recv(events.receiver) -> event => event.ok(),
                recv(alarm) -> _ => Some(Event::Due(Instant::now())),
            };
            while let Some(event) = next {
                self.handle(event)?;
                next = (!self.stack.is_over())
                    .then(|| events.receiver.recv_deadline(next_frame).ok())
                    .flatten();
            }
        }
        Ok(())
    }

    fn screen_due(&self) -> Option<Instant> {
        self.stack.screens.last()?.deadline(&self.cx).filter(|_| !self.cx.is_writing())
    }

    fn handle(&mut self, event: Event) -> io::Result<()> {
        let (screen_due, Self { stack, cx, .. }) = (self.screen_due(), &mut *self);
        match event {
            Event::Input(input) => stack.receive(input, cx),
            Event::Resize(screen) => {
                cx.screen = screen;
                cx.graphics.doubt_cell();
                self.output.forget();
            }
            Event::Reply(reply) => cx.graphics.learn(reply),
            Event::Failed(error) => return Err(error),
            Event::Due(now) if screen_due.is_some_and(|due| due <= now) => {
                stack.give(&Input::Due, cx)
            }
            Event::Due(now) => _ = cx.wake_due.take_if(|due| *due <= now),
            Event::Wake => {}
            Event::Later(delay) => {
                cx.wake_in(delay);
                return Ok(());
            }
            Event::Notice(notice) => cx.notice = Some(notice),
            #[cfg(test)]
            Event::Inspect(inspect) => inspect(stack, cx),
        }
        self.is_stale = true;
        loop {
            self.stack.tick(&mut self.cx);
            self.keep_draft();
            self.tell_terminal()?;
            if !self.stack.advance(&mut self.cx) {
                return Ok(());
            }
        }
    }

    /// Keeps a recovery copy of the unsaved work, or removes it if there is none.
    fn keep_draft(&mut self) {
        let unsaved = self.stack.unsaved();
        let revision = unsaved.as_ref().map(|document| document.revision());
        if std::mem::replace(&mut self.drafted, revision) != revision {
            self.cx.home.recovery.note(unsaved.map(|document| document.draft()));
            self.cx.save_soon();
        }
    }

    /// An answer that came after kifu had left would be typed into the shell.
    fn await_answers(&mut self) {
        let mut others = Vec::new();
        while let Some(due) = self.cx.graphics.answer_due()
            && let Ok(event) = self.inbox.recv_deadline(due)
        {
            match event {
                Event::Reply(reply) => self.cx.graphics.learn(reply),
                other => others.push(other),
            }
        }
        others.into_iter().for_each(|event| _ = self.cx.jobs.events.send(event));
    }

    fn tell_terminal(&mut self) -> io::Result<()> {
        for action in std::mem::take(&mut self.cx.for_terminal) {
            if let (Action::Suspend, Some(suspend)) = (action, self.terminal.suspend) {
                let _ = self.cx.home.save();
                self.await_answers();
                self.output.wipe_pictures()?;
                suspend()?;
            }
            self.output.forget();
        }
        let Context { graphics, settings: Settings { pictures, look, .. }, jobs, .. } =
            &mut self.cx;
        if let Some(questions) = graphics.questions(*pictures, look) {
            // A terminal that does not know a question may print it.
            self.output.forget();
            self.output.ask(questions)?;
        }
        self.output.set_protocol(graphics.follow(*pictures, look, jobs));
        if std::mem::replace(&mut self.has_mouse, self.cx.settings.mouse) != self.has_mouse {
            self.output.report_mouse(self.has_mouse)?;
        }
        self.cx.clipboard.take().map_or(Ok(()), |text| self.output.copy(&text))
    }
}
