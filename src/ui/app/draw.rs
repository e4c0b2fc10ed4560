//! Puts a frame together from the screen that is open and what covers it.

use ratatui::buffer::Buffer;

use super::paste::Pasted;
use super::{App, View};
use crate::ui::action::Action;
use crate::ui::canvas::Canvas;
use crate::ui::event::Opened;
use crate::ui::keymap::Mode;
use crate::ui::list::Preview;
use crate::ui::terminal::screen::Frame;
use crate::ui::viewer::Surroundings;

impl App {
    pub fn frame(&self) -> Frame {
        let mut buffer = Buffer::empty(self.screen);
        let mut canvas =
            Canvas { buffer: &mut buffer, look: &self.look, keymap: &self.keymap, cursor: None };
        self.draw_screen(&mut canvas);
        if let Some(dialog) = self.dialog.as_ref().filter(|_| self.page.is_none()) {
            dialog.draw(&mut canvas, self.screen);
        }
        if let Some(palette) = &self.palette {
            palette.draw(&mut canvas, self.screen);
        } else if let Some(badge) = self.badge() {
            canvas.badge(self.screen, &badge);
        }
        let cursor = canvas.finish();
        Frame { buffer, cursor }
    }

    fn draw_screen(&self, canvas: &mut Canvas) {
        let prompt = self.prompt.as_ref().map(|(question, input)| (*question, input));
        let shows_viewer = self.view == View::Viewer
            || (self.view == View::Opening { from_viewer: true } && self.unpacked.is_none());
        match (&self.page, &self.opened) {
            (Some(page), _) => page.draw(canvas, self.screen),
            _ if let Some(cover) = self.covers.open.last() => self.draw_cover(canvas, &**cover),
            (None, Some(Opened { entry, replay: Ok(replay) })) if shows_viewer => {
                let surroundings = Surroundings {
                    place: self.pasted.as_ref().map_or_else(|| self.list.place(), Pasted::place),
                    file_name: &entry.source.file_name(),
                    is_starred: self.is_starred(),
                    prompt,
                    choices: &self.choices,
                };
                replay.draw(canvas, self.screen, surroundings);
            }
            (None, _) => {
                self.list.draw(canvas, self.screen, self.preview(), prompt.map(|(_, path)| path))
            }
        }
    }

    /// While a quick read is under way the last record stays, so that nothing flickers.
    fn preview(&self) -> Preview<'_> {
        match (self.unpacked, self.opened.as_ref().map(|opened| &opened.replay)) {
            (Some(share), _) => Preview::Unpacking(share),
            (None, Some(Ok(replay))) => Preview::Record(replay.as_ref()),
            (None, Some(Err(fault))) if !self.is_reading() => Preview::Unreadable(fault),
            _ => Preview::Blank,
        }
    }

    fn badge(&self) -> Option<String> {
        let playing = (self.autoplay.is_playing() && self.mode() == Mode::Viewer).then(|| {
            let keys = self.keymap.label(Mode::Viewer, &[Action::Faster, Action::Slower]);
            format!("▸ {}  {keys}", self.autoplay.speed())
        });
        self.count.map(|count| count.to_string()).or(playing)
    }
}
