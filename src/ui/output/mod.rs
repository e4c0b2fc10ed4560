//! Sends a terminal what has changed since the last frame, and nothing if nothing has.

mod kitty;
mod palette;
mod patch;
mod pen;
mod sixel;

use std::io::{self, Write};

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use crossterm::{execute, queue};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use crate::board::Picture;
use crate::text;
use kitty::Kitty;
pub use kitty::WIPE as WIPE_PICTURES;
use pen::Pen;
use sixel::Sixel;

/// The alternate screen and bracketed paste, and the way back with the colours and the cursor.
pub const ENTER_SCREEN: &str = "\x1b[?1049h\x1b[?2004h";
pub const LEAVE_SCREEN: &str = "\x1b[?2004l\x1b[0m\x1b[?1049l\x1b[?25h";

/// Buttons only: to hear of every motion of the mouse would fill a slow link.
pub fn mouse_reports(is_on: bool) -> &'static str {
    if is_on { "\x1b[?1000h\x1b[?1006h" } else { "\x1b[?1006l\x1b[?1000l" }
}

/// What a cell holds where a picture shows through. To write anything there covers the picture.
pub const OPEN: &str = "";

/// How a terminal takes pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Kitty,
    /// With the number of colours that a picture may have.
    Sixel(usize),
}

pub struct Output<W> {
    out: W,
    protocol: Option<Protocol>,
    kitty: Kitty,
    sixel: Sixel,
    /// `None` when there is no telling what the terminal shows.
    shown: Option<Frame>,
}

#[derive(PartialEq)]
pub struct Frame {
    pub buffer: Buffer,
    pub cursor: Option<Position>,
    pub picture: Option<Picture>,
}

impl<W: Write> Output<W> {
    pub fn new(out: W) -> Self {
        Self { out, protocol: None, kitty: Kitty::default(), sixel: Sixel::default(), shown: None }
    }

    #[cfg(test)]
    pub fn out(&mut self) -> &mut W {
        &mut self.out
    }

    /// Asks the terminal to fill its clipboard. No answer comes.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(self.out, CopyToClipboard::to_clipboard_from(text))
    }

    pub fn report_mouse(&mut self, is_on: bool) -> io::Result<()> {
        self.out.write_all(mouse_reports(is_on).as_bytes()).and_then(|()| self.out.flush())
    }

    /// The answers come among the keys.
    pub fn ask(&mut self, questions: &str) -> io::Result<()> {
        self.out.write_all(questions.as_bytes()).and_then(|()| self.out.flush())
    }

    pub fn set_protocol(&mut self, protocol: Option<Protocol>) {
        if std::mem::replace(&mut self.protocol, protocol) != protocol {
            self.forget();
        }
    }

    /// Leaves no picture on the screen, for whatever has it next.
    pub fn wipe_pictures(&mut self) -> io::Result<()> {
        self.kitty.wipe(&mut self.out)?;
        if self.shown.take().is_some_and(|frame| frame.picture.is_some()) {
            queue!(self.out, Clear(ClearType::All))?;
        }
        self.out.flush()
    }

    /// Makes the next frame draw every cell.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    pub fn show(&mut self, frame: Frame) -> io::Result<()> {
        if self.shown.as_ref() == Some(&frame) {
            return Ok(());
        }
        queue!(self.out, BeginSynchronizedUpdate, Hide)?;
        let cell = |frame: &Frame| frame.picture.as_ref().map(|picture| picture.pixels.cell);
        // A picture for cells of another size may have run off the screen, and scrolled it.
        let is_sound =
            |old: &Frame| cell(old).zip(cell(&frame)).is_none_or(|(old, new)| old == new);
        let old = match self.shown.take() {
            Some(old) if old.buffer.area == frame.buffer.area && is_sound(&old) => old,
            _ => {
                // Clearing makes some terminals drop the sprites, and others not.
                self.kitty.wipe(&mut self.out)?;
                queue!(self.out, Clear(ClearType::All))?;
                Frame { buffer: Buffer::empty(frame.buffer.area), cursor: None, picture: None }
            }
        };
        let (mut pen, mut text) = (Pen::default(), Vec::new());
        for at in changes(&old.buffer, &frame.buffer) {
            pen.write(&mut text, at.x, at.y, &frame.buffer[at])?;
        }
        pen.reset(&mut text)?;
        self.out.write_all(&text)?;
        self.show_picture(&old, &frame, text.len())?;
        if let Some(Position { x, y }) = frame.cursor {
            queue!(self.out, MoveTo(x, y), Show)?;
        }
        queue!(self.out, EndSynchronizedUpdate)?;
        self.shown = Some(frame);
        self.out.flush()
    }

    fn show_picture(&mut self, old: &Frame, new: &Frame, spent: usize) -> io::Result<()> {
        let is_open = |at| new.buffer.cell(at).is_some_and(|cell| cell.symbol() == OPEN);
        match (self.protocol, &new.picture) {
            (Some(Protocol::Kitty), picture) => {
                let open =
                    patch::rectangles(picture.as_ref().map_or(Rect::ZERO, |it| it.area), is_open);
                self.kitty.show(&mut self.out, picture.as_ref(), &open)
            }
            (Some(Protocol::Sixel(registers)), Some(picture)) => {
                // A cell that has just been written has lost its pixels.
                let is_blank = |at| old.buffer[at] != new.buffer[at] || is_covered(&old.buffer, at);
                let pictures = (old.picture.as_ref(), picture);
                self.sixel.show(&mut self.out, pictures, registers, spent, [&is_open, &is_blank])
            }
            _ => Ok(()),
        }
    }
}

/// Whether the cell is the second of a wide character.
fn is_covered(buffer: &Buffer, at: Position) -> bool {
    at.x > 0 && text::width(buffer[(at.x - 1, at.y)].symbol()) > 1
}

/// The cells to write. Unlike ratatui's `diff`, they always include the uncovered half of a wide
/// character, which a terminal may fill with the ground of whatever replaced the other half.
fn changes(old: &Buffer, new: &Buffer) -> impl Iterator<Item = Position> {
    let mut follows_wide = false;
    let width = usize::from(new.area.width).max(1);
    let rows = new.area.rows().zip(old.content.chunks(width).zip(new.content.chunks(width)));
    let changed = rows.filter(|(_, (old, new))| old != new).flat_map(|(row, _)| row.positions());
    changed.filter(move |&at| {
        let is_hidden = std::mem::take(&mut follows_wide) && at.x > 0;
        follows_wide = !is_hidden && text::width(new[at].symbol()) > 1;
        !is_hidden && (old[at] != new[at] || is_covered(old, at))
    })
}
