//! Finds where a game without tags starts, below one without an end marker.

use super::{chess, xiangqi};
use crate::format::Window;
use crate::format::pgn_syntax::comment::{line_end, skip_blanks};
use crate::format::pgn_syntax::{Token, Tokens};
use crate::game::Side;
use crate::game::chess::looks_like_move;
use crate::game::xiangqi::{Style, WrittenMove};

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

/// How movetext that starts a line stands to what is above it.
pub enum LineStart {
    Game,
    /// Its first move has a number above 1.
    Continuation,
}

/// `None` unless the text starts with a move, and that not as the first word of a sentence.
pub fn opening(text: &str) -> Option<LineStart> {
    let mut tokens = Tokens::new(text.lines().next()?, 0, &xiangqi::LEXICON).map(|found| found.1);
    match (tokens.next()?, tokens.next()) {
        (Token::Number(number), Some(Token::Move(word))) if is_move(word) => {
            Some(if number > 1 { LineStart::Continuation } else { LineStart::Game })
        }
        (Token::Move(_), Some(Token::Stray(_))) => None,
        (Token::Move(word), _) if is_move(word) && word.contains(char::is_numeric) => {
            Some(LineStart::Game)
        }
        _ => None,
    }
}

/// Whether a line that starts with `1.` goes on with a first move of either game.
fn opens_game(line: &str) -> bool {
    let Some(first) = Tokens::new(line, 0, &xiangqi::LEXICON).line().next() else { return false };
    let after_number = line.strip_prefix("1.").unwrap_or(line).trim_start();
    // Black's first moves can look like Red's: `e5`, and those that count from the mover's side.
    let is_reds = first.parse().is_ok_and(|mv: WrittenMove| {
        mv.suggested_side() != Some(Side::Second) && first.len() > "e5".len()
    });
    !after_number.starts_with(['.', '…'])
        && (chess::legal_plies(&[first]) > 0 || is_reds && xiangqi::legal_plies(&[first]) > 0)
}

pub fn is_move(word: &str) -> bool {
    looks_like_move(word) || style(word).is_some()
}

pub fn style(word: &str) -> Option<Style> {
    word.parse().ok().map(WrittenMove::style)
}
