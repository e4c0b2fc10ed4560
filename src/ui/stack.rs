//! The open screens, the top one last. The stack alone decides which of them tick and are drawn,
//! which gets [input](super::input), and whether unsaved work stands in the way of closing one.

use std::any::Any;
use std::collections::VecDeque;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::action::Action;
use super::canvas::Canvas;
use super::context::Context;
use super::keymap::Mode;
use super::output::Frame;
use super::screen::{Document, Input, Kind, Screen, Transition};
use super::screens::dialog::Dialog;
use super::screens::saving;

#[derive(Default)]
pub struct Stack {
    pub screens: Vec<Box<dyn Screen>>,
    pub waiting: VecDeque<Input>,
    /// The number typed so far before a key.
    pub count: Option<usize>,
    /// Whether the open question is one that quitting has raised.
    is_quitting: bool,
    has_quit: bool,
}

impl Stack {
    pub fn is_over(&self) -> bool {
        self.has_quit || self.screens.is_empty()
    }

    pub fn mode(&self) -> Mode {
        self.screens.last().map_or(Mode::Everywhere, |top| top.mode())
    }

    /// The highest screen of a type.
    pub fn find<S: Screen>(&mut self) -> Option<&mut S> {
        self.screens.iter_mut().rev().find_map(|it| (it.as_mut() as &mut dyn Any).downcast_mut())
    }

    pub fn top<S: Screen>(&mut self) -> Option<&mut S> {
        (self.screens.last_mut()?.as_mut() as &mut dyn Any).downcast_mut()
    }

    pub fn document(&mut self) -> Option<&mut dyn Document> {
        self.screens.iter_mut().rev().find_map(|screen| screen.document())
    }

    /// There is never more than one, since a document opens only over saved ones.
    pub fn unsaved(&mut self) -> Option<&mut dyn Document> {
        self.screens.iter_mut().filter_map(|screen| screen.document()).find(|it| !it.is_saved())
    }

    /// Closes screens without asking, wherever they are.
    pub fn close_all(&mut self, cx: &mut Context, is_closed: impl Fn(Kind) -> bool) {
        self.screens.extract_if(.., |it| is_closed(it.kind())).for_each(|it| it.close(cx));
    }

    /// The screen that fills the terminal. Only popups are above it.
    fn base(&self) -> usize {
        self.screens.iter().rposition(|screen| !screen.kind().is_popup()).unwrap_or(0)
    }

    /// Does what the top screen asks.
    pub fn apply(&mut self, transition: Transition, cx: &mut Context) {
        self.apply_at(self.screens.len().saturating_sub(1), transition, cx);
    }

    fn apply_at(&mut self, at: usize, transition: Transition, cx: &mut Context) {
        let document = self.screens.get_mut(at).and_then(|screen| screen.document());
        let is_unsaved = document.is_some_and(|document| !document.is_saved());
        match transition {
            Transition::Stay | Transition::FallThrough => {}
            Transition::Warn(why) if let Some(dialog) = self.top::<Dialog>() => {
                dialog.warning = Some(why)
            }
            Transition::Say(notice) | Transition::Warn(notice) => cx.notice = Some(notice),
            Transition::Open(screen) if screen.kind().is_popup() => self.screens.push(screen),
            Transition::Open(screen) => {
                self.screens.get_mut(at).into_iter().for_each(|below| below.hide(cx));
                self.screens.insert(self.screens.len().min(at + 1), screen);
            }
            Transition::Replace(_) | Transition::Close if is_unsaved => {
                self.apply(saving::first(transition), cx)
            }
            Transition::Replace(screen) => {
                std::mem::replace(&mut self.screens[at], screen).close(cx)
            }
            Transition::Close => self.screens.remove(at).close(cx),
            // Asked twice, or during a write that may be stuck, it quits and leaves the recovery copy.
            Transition::Quit if self.is_quitting || cx.is_writing() || self.unsaved().is_none() => {
                self.has_quit = true
            }
            Transition::Quit => {
                self.apply(saving::first(Transition::Quit), cx);
                self.is_quitting = true;
            }

            Transition::Act(action) => self.waiting.push_front(Input::Action(action)),
            Transition::Run(callback) => {
                let next = callback(self, cx);
                self.apply(next, cx);
            }
        }
    }

    /// Lets the screen in sight catch up, until it has nothing more to ask.
    pub fn tick(&mut self, cx: &mut Context) {
        while !self.is_over() {
            let is_asking =
                self.screens[self.base()..].iter().any(|screen| screen.kind() == Kind::Question);
            self.is_quitting &= is_asking;
            let (at, transition) = match cx.tick() {
                Transition::Stay if is_asking || cx.is_writing() => (0, Transition::Stay),
                Transition::Stay => {
                    let base = self.base();
                    (base, self.screens[base].tick(cx))
                }
                news => (self.screens.len() - 1, news),
            };
            if matches!(transition, Transition::Stay) {
                cx.list.is_playing = cx.check_help().is_err();
                return cx.list.ask(&cx.jobs, cx.screen);
            }
            self.apply_at(at, transition, cx);
        }
    }

    /// The key that a click stands for, where the top screen shows one.
    pub fn button_at(&self, at: Position, cx: &Context) -> Option<Action> {
        let mut buffer = Buffer::empty(cx.screen);
        let mut canvas = Canvas::new(&mut buffer, &cx.settings);
        canvas.draws_boards = false;
        self.screens.last()?.draw(&mut canvas, cx);
        canvas.button_at(at)
    }

    pub fn draw(&self, cx: &Context) -> Frame {
        let mut buffer = Buffer::empty(cx.screen);
        let mut canvas = Canvas::new(&mut buffer, &cx.settings);
        for screen in self.screens.iter().skip(self.base()) {
            canvas.badge = None;
            screen.draw(&mut canvas, cx);
        }
        canvas.badge = self.count.map(|count| count.to_string()).or(canvas.badge);
        let (cursor, picture) = canvas.finish();
        Frame { buffer, cursor, picture }
    }
}
