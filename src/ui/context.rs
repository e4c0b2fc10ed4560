//! What the screens of one session share: its settings, its home, its list of records and its jobs.

use std::sync::Arc;
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use ratatui::layout::Rect;

use super::action::Action;
use super::canvas::{Canvas, Hints};
use super::choices::Choices;
use super::event::Event;
use super::graphics::Graphics;
use super::jobs::{Job, Jobs, Task};
use super::keymap::Mode;
use super::membership::Membership;
use super::screen::Transition;
use super::screens::library::List;
use super::screens::new_game::LastGame;
use super::session::Setup;
use super::settings::Settings;
use super::viewport::{Viewport, frame};
use crate::engine::{EngineError, EnginePool, Startup};
use crate::export::{OwnStorage, Storage};
use crate::home::{Access, Home, Progress, Star, Stars};
use crate::library::Lane;
use crate::record::{FileError, GameId, Place};

/// Stepping through a record writes its place, and editing its recovery copy, at most this often.
const SAVE_GAP: Duration = Duration::from_secs(1);

/// Gives what follows a write, once that is done.
type Write = Box<dyn FnMut(&mut Context) -> Option<Transition>>;

pub struct Context {
    pub settings: Settings,
    pub choices: Choices,
    pub screen: Rect,
    pub graphics: Graphics,
    pub access: Access,
    pub jobs: Jobs,
    /// The collection that is in use, the library while another covers it, and the shelf while closed.
    pub list: List,
    pub covered_list: Option<List>,
    pub shelf_list: Option<List>,
    pub club: Option<Membership>,
    pub home: Home,
    pub stars: Stars,
    pub progress: Progress,
    pub places: IndexMap<GameId, Place>,
    pub searches: Vec<String>,
    pub last_game: LastGame,
    /// The file that records were last added to, as it was typed.
    pub last_appended: String,
    /// The same for the last repertoire.
    pub last_repertoire: String,
    /// Shown until the next key.
    pub notice: Option<String>,
    /// When the last input came.
    pub idle_since: Instant,
    /// For the session to pass on.
    pub clipboard: Option<String>,
    pub for_terminal: Vec<Action>,
    /// When what has been noted in the home is to be saved, and when it last was.
    pub save_due: Option<Instant>,
    saved_at: Option<Instant>,
    /// When the screens are to tick and be drawn, even if nothing else happens.
    pub wake_due: Option<Instant>,
    write: Option<Write>,
}

impl Context {
    /// What cannot be read of the home becomes the first notice.
    pub fn new(setup: Setup, jobs: Jobs) -> Self {
        let Setup { library, home, member, settings, terminal, query, notice, .. } = setup;
        let access = if member.is_some() { Access::Member } else { Access::Owner };
        let (mut stars, mut progress, mut list) =
            (home.stars(), home.progress(), List::new(library, &home, &jobs));
        let unread = progress.load().and(stars.load()).err();
        list.input = query.into();
        Self {
            choices: Choices { notations: settings.notations.clone(), ..Choices::default() },
            screen: terminal.size,
            graphics: Graphics::new(terminal.prospects),
            places: home.places.load(),
            searches: home.searches.load(),
            notice: unread.map(|error| access.explain(error)).or(notice),
            idle_since: Instant::now(),
            covered_list: None,
            shelf_list: None,
            club: member.map(|member| Membership::new(member, &jobs)),
            last_game: LastGame::default(),
            last_appended: String::new(),
            last_repertoire: String::new(),
            clipboard: None,
            for_terminal: Vec::new(),
            save_due: None,
            saved_at: None,
            wake_due: None,
            write: None,
            settings,
            access,
            jobs,
            list,
            home,
            stars,
            progress,
        }
    }

    pub fn viewport(&self) -> Viewport<'_> {
        Viewport { choices: &self.choices, look: &self.settings.look, screen: self.screen }
    }

    /// The first key of an action: `Esc`.
    pub fn key(&self, mode: Mode, action: Action) -> String {
        self.settings.keymap.label(mode, &[action])
    }

    /// The last row of most screens: the notice, or else the keys.
    pub fn draw_footer(&self, canvas: &mut Canvas, mode: Mode, hints: Hints) {
        match (&self.notice, frame(self.screen)) {
            (Some(notice), [.., keys]) => _ = canvas.line(keys, notice.as_str()),
            (None, [.., keys]) => canvas.key_bar(keys, mode, hints),
        }
    }

    /// Takes in the work that belongs to no screen.
    pub(super) fn tick(&mut self) -> Transition {
        self.follow_club();
        self.save_if_due(Instant::now());
        let Some(mut write) = self.write.take() else { return self.list.catch_up(&self.stars) };
        // Until the write is done, no report may open over the dialog that it will close.
        let Some(next) = write(self) else {
            self.write = Some(write);
            return Transition::Stay;
        };
        Transition::run(|_, _| next)
    }

    /// Changes a file. Input waits until that is done, and `then` follows unless it has failed.
    pub fn write<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Home, Access) -> Result<T, FileError> + Send + 'static,
        then: impl FnOnce(T, &mut Self) -> Transition + 'static,
    ) -> Transition {
        let (home, access, mut then) = (self.home.clone(), self.access, Some(then));
        let job: Job<_> = self.jobs.write(Lane::Own, move |_| work(&home, access));
        self.write = Some(Box::new(move |cx| match job.result()? {
            Ok(done) => Some(then.take()?(done, cx)),
            Err(error) => Some(Transition::Warn(access.explain(error))),
        }));
        Transition::Stay
    }

    /// Where this person's changes to files go.
    pub fn storage(&self) -> Box<dyn Storage> {
        match self.member() {
            Some(member) => Box::new(member),
            None => Box::new(OwnStorage(self.home.clone())),
        }
    }

    /// Follows a change to files, which may have taken stars, progress and places along.
    pub fn follow_change(&mut self) {
        _ = (self.stars.load(), self.progress.load());
        self.places.extend(self.home.places.load());
        self.list.rescan_after_change(self.access);
    }

    pub fn is_writing(&self) -> bool {
        self.write.is_some()
    }

    pub fn toggle_star(&mut self, star: Star) -> Transition {
        let mut stars = self.stars.clone();
        let is_starred = !stars.contains(star.identity);
        self.write(
            move |_, _| stars.set(&star, is_starred).map(|()| stars),
            |stars, cx| {
                cx.stars = stars;
                Transition::Stay
            },
        )
    }

    pub fn wake_in(&mut self, delay: Duration) {
        let due = Instant::now() + delay;
        self.wake_due = Some(self.wake_due.map_or(due, |earlier| earlier.min(due)));
    }

    /// Follows a note in the home.
    pub fn save_soon(&mut self) {
        self.save_due = Some(self.saved_at.map_or_else(Instant::now, |last| last + SAVE_GAP));
    }

    fn save_if_due(&mut self, now: Instant) {
        if self.save_due.take_if(|due| *due <= now).is_some() {
            let (home, events) = (self.home.clone(), self.jobs.events.clone());
            let warn = move |error| _ = events.send(Event::Notice(format!("Save soon: {error}")));
            let _: Job<_> = self.jobs.write(Lane::Quick, move |_| home.save().map_err(warn));
            self.saved_at = Some(now);
        }
    }

    /// Starts a job that asks the engines.
    pub fn think<T: Send + 'static, P: Send + 'static>(
        &self,
        work: impl FnOnce(&EnginePool, &Task<P>) -> Result<T, EngineError> + Send + 'static,
    ) -> Job<Result<T, EngineError>, P> {
        let (mut engines, access) = (self.settings.engines.clone(), self.access);
        let (events, key) = (self.jobs.events.clone(), self.key(Mode::Library, Action::Cancel));
        let tell = move |startup| {
            let _ = events.send(Event::Notice(match startup {
                Startup::Slow => format!("Waiting for the engine to start. {key} gives up."),
                Startup::Ready => "The engine has started.".to_owned(),
            }));
        };
        engines.on_startup = Some(Arc::new(tell));
        let allowed = self.check_help().map_err(|why| EngineError::Unable(why.to_string()));
        self.jobs.start(Lane::Own, move |task| {
            allowed.and_then(|()| work(&engines, task)).map_err(|it| it.shown_to(access))
        })
    }
}
