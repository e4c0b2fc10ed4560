//! Sends a terminal what has changed since the last frame, and nothing if nothing has.

mod pen;

use std::io::{self, Write};

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use crossterm::{execute, queue};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use crate::text;
use pen::Pen;

/// The alternate screen and bracketed paste, and the way back with the colours and the cursor.
pub const ENTER_SCREEN: &str = "\x1b[?1049h\x1b[?2004h";
pub const LEAVE_SCREEN: &str = "\x1b[?2004l\x1b[0m\x1b[?1049l\x1b[?25h";

/// Buttons only: to hear of every motion of the mouse would fill a slow link.
pub fn mouse_reports(is_on: bool) -> &'static str {
    if is_on { "\x1b[?1000h\x1b[?1006h" } else { "\x1b[?1006l\x1b[?1000l" }
}

pub struct Output<W> {
    out: W,
    /// `None` when there is no telling what the terminal shows.
    shown: Option<Frame>,
}

#[derive(PartialEq)]
pub struct Frame {
    pub buffer: Buffer,
    pub cursor: Option<Position>,
}

impl<W: Write> Output<W> {
    pub fn new(out: W) -> Self {
        Self { out, shown: None }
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

    /// Makes the next frame draw every cell.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    pub fn show(&mut self, frame: Frame) -> io::Result<()> {
        if self.shown.as_ref() == Some(&frame) {
            return Ok(());
        }
        queue!(self.out, BeginSynchronizedUpdate, Hide)?;
        let old = match self.shown.take() {
            Some(old) if old.buffer.area == frame.buffer.area => old.buffer,
            _ => {
                queue!(self.out, Clear(ClearType::All))?;
                Buffer::empty(frame.buffer.area)
            }
        };
        let mut pen = Pen::default();
        for at in changes(&old, &frame.buffer) {
            pen.write(&mut self.out, at.x, at.y, &frame.buffer[at])?;
        }
        pen.reset(&mut self.out)?;
        if let Some(Position { x, y }) = frame.cursor {
            queue!(self.out, MoveTo(x, y), Show)?;
        }
        queue!(self.out, EndSynchronizedUpdate)?;
        self.shown = Some(frame);
        self.out.flush()
    }
}

/// The cells to write. Unlike ratatui's `diff`, they always include the uncovered half of a wide
/// character, which a terminal may fill with the ground of whatever replaced the other half.
fn changes(old: &Buffer, new: &Buffer) -> impl Iterator<Item = Position> {
    let is_covered = |buffer: &Buffer, at: Position| {
        at.x > 0 && text::width(buffer[(at.x - 1, at.y)].symbol()) > 1
    };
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
