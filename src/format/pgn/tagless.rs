//! Finds where a game without tags starts, below one without an end marker.

use super::comment::{line_end, skip_blanks};
use super::detect::opens_game;
use super::tokens::{Token, Tokens};
use super::xiangqi;
use crate::format::Window;

/// How much of a line tells whether it is movetext.
pub const GLIMPSE_BYTES: usize = 64;

/// What is known of a game's movetext, which is looked through only where another may start.
pub struct Seams {
    /// Whether only a blank line can part it from the next, as is so if it has tags.
    needs_gap: bool,
    /// How far line breaks have been looked at, and how far tokens.
    checked: usize,
    scanned: usize,
    open_variations: usize,
    has_moves: bool,
}

impl Seams {
    pub fn new(movetext: usize, has_tags: bool) -> Self {
        Self {
            needs_gap: has_tags,
            checked: 0,
            scanned: movetext,
            open_variations: 0,
            has_moves: false,
        }
    }

    /// Whether a line after the break at `at` starts again from move 1.
    #[inline]
    pub fn is_at(&mut self, window: &Window, at: usize) -> bool {
        if at < self.checked || at == self.scanned {
            return false;
        }
        self.checked = skip_blanks(window.bytes, at);
        let has_gap = || window.bytes[at + 1..self.checked].contains(&b'\n');
        window.bytes[self.checked..].starts_with(b"1.")
            && (!self.needs_gap || has_gap())
            && self.restarts(window)
    }

    #[cold]
    fn restarts(&mut self, window: &Window) -> bool {
        let line = self.checked;
        let above = window.text(std::mem::replace(&mut self.scanned, line)..line);
        for (_, token) in Tokens::new(&above, 0, &xiangqi::LEXICON) {
            match token {
                Token::Open => self.open_variations += 1,
                Token::Close => self.open_variations = self.open_variations.saturating_sub(1),
                Token::Move(_) => self.has_moves = true,
                _ => {}
            }
        }
        let end = line_end(window.bytes, line).min(line + GLIMPSE_BYTES);
        self.has_moves && self.open_variations == 0 && opens_game(&window.text(line..end))
    }
}
