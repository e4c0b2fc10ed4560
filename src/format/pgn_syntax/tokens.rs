//! Cuts movetext into tokens. It knows no rules, and only as much of a game as [`Lexicon`] tells.

use super::comment::{comment_end, line_end, skip_asides};
use super::forfeit;
use super::glyph::{self, plain};
use super::marker::marker_at;
use super::word::{without_signs, word_length};
use crate::text::first_blank;

/// Looking ahead stops here, so that doing it at every move stays linear.
const LOOKAHEAD_TOKENS: usize = 1000;

/// What the moves of a game look like.
pub struct Lexicon {
    /// The length of the move that opens the text, where spaces cannot be relied on to end it.
    pub move_length: fn(&str) -> Option<usize>,
    /// Whether a word was meant as a move, even a misspelt one.
    pub resembles_move: fn(&str) -> bool,
    /// Whether a short word of a letter, then letters and digits up to a last digit, is always a move.
    pub has_plain_moves: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Number(u32),
    Move(&'a str),
    /// A glyph that belongs to the move before it.
    Glyph(u8),
    /// A glyph that belongs to the move after it.
    Prefix(u8),
    Comment(&'a str),
    /// What follows the `%` that starts a line.
    Remark(&'a str),
    /// A comment that lacks its `}`.
    OpenComment(&'a str),
    Open,
    Close,
    /// An end marker, as written.
    End(&'a str),
    /// A word that is none of these.
    Stray(&'a str),
}

/// Yields each token with its offset. Clone it to look ahead.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
    lexicon: &'static Lexicon,
    extra: Option<ExtraSyntax>,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, Token<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let start = self.at;
            if matches!(self.text.as_bytes().get(start)?, 0..=b' ' | b'.' | b',') {
                self.at += 1;
                continue;
            }
            let rest = &self.text[start..];
            let (token, length) = self.cut_plain(rest).or_else(|| self.cut(rest))?;
            self.at += length;
            if let Some(token) = token {
                return Some((start, token));
            }
        }
    }
}

/// A token, or nothing for punctuation, and its length.
pub type Cut<'a> = (Option<Token<'a>>, usize);

/// Cuts what another format has beyond PGN, given the text and whether that opens a line.
pub type ExtraSyntax = fn(&str, bool) -> Option<Cut<'_>>;

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, at: usize, lexicon: &'static Lexicon) -> Self {
        Self { text, at, lexicon, extra: None }
    }

    pub fn with(self, extra: Option<ExtraSyntax>) -> Self {
        Self { extra, ..self }
    }

    /// The end of the last token given.
    pub fn offset(&self) -> usize {
        self.at
    }

    /// The next moves of the present line, without its variations.
    pub fn line(self) -> impl Iterator<Item = &'a str> {
        let moves = self.take(LOOKAHEAD_TOKENS).scan(0_usize, |depth, (_, token)| {
            match token {
                Token::Open => *depth += 1,
                Token::Close => *depth = depth.checked_sub(1)?,
                Token::End(_) if *depth == 0 => return None,
                Token::Move(text) if *depth == 0 => return Some(Some(text)),
                _ => {}
            }
            Some(None)
        });
        moves.flatten()
    }

    /// The marker that ends the main line, or that ends the text inside an unclosed variation.
    pub fn end_marker(self) -> Option<&'a str> {
        let first = skip_asides(self.text.as_bytes(), self.at);
        if let Some(length) = forfeit::marker_length(self.text, first, None, false) {
            return Some(&self.text[first..first + length]);
        }
        let (mut depth, mut last) = (0_usize, None);
        for (_, token) in self {
            match token {
                Token::End(marker) if depth == 0 => return Some(marker),
                Token::End(marker) => last = Some(marker),
                Token::Open => depth += 1,
                Token::Close => (depth, last) = (depth.saturating_sub(1), None),
                _ => {}
            }
        }
        last
    }

    /// Passes over move numbers, and over short words for as long as `take` accepts them. It must
    /// accept only what would be cut as one move.
    #[inline]
    pub fn take_words_while(&mut self, mut take: impl FnMut(&[u8]) -> bool) {
        let mut rest = &self.text.as_bytes()[self.at..];
        while self.extra.is_none()
            && let Some(bytes) = rest.first_chunk::<8>()
        {
            let length = match bytes {
                [0..=b' ' | b'.', ..] => 1,
                [b'1'..=b'9', b'.', ..] => 2,
                [b'1'..=b'9', b'0'..=b'9', b'.', ..] => 3,
                _ => match first_blank(*bytes) {
                    Some(length) if take(&bytes[..length]) => length + 1,
                    _ => break,
                },
            };
            rest = &rest[length..];
        }
        self.at = self.text.len() - rest.len();
    }

    /// `12.` or `Nxe5+`, which are nearly all of a game of chess, without the search for oddities.
    #[inline(always)]
    fn cut_plain(&self, rest: &'a str) -> Option<Cut<'a>> {
        let bytes = rest
            .as_bytes()
            .first_chunk::<8>()
            .filter(|_| self.lexicon.has_plain_moves && self.extra.is_none())?;
        let digit = |byte: u8| u32::from(byte - b'0');
        match *bytes {
            [a @ b'1'..=b'9', b'.', ..] => Some((Some(Token::Number(digit(a))), 2)),
            [a @ b'1'..=b'9', b @ b'0'..=b'9', b'.', ..] => {
                Some((Some(Token::Number(10 * digit(a) + digit(b))), 3))
            }
            [b'a'..=b'h' | b'A'..=b'Z', ..] => {
                let length = first_blank(*bytes)?;
                let (word, last) = match &bytes[..length] {
                    [word @ .., last, b'+'] | [word @ .., last] => (word, last),
                    [] => return None,
                };
                let is_plain =
                    matches!(last, b'1'..=b'8') && word.iter().all(u8::is_ascii_alphanumeric);
                is_plain.then(|| (Some(Token::Move(&rest[..length])), length))
            }
            _ => None,
        }
    }

    fn cut(&self, rest: &'a str) -> Option<Cut<'a>> {
        if let Some(cut) = self.extra.and_then(|extra| extra(rest, self.opens_line())) {
            return Some(cut);
        }
        let first = rest.chars().next()?;
        let single = |token| (token, first.len_utf8());
        Some(match plain(first) {
            'A'..='Z' | 'a'..='z' => self.known_move(rest).unwrap_or_else(|| self.word(rest)),
            '{' => braced(rest),
            ';' if first == ';' => {
                let end = line_end(rest.as_bytes(), 0);
                (Some(Token::Comment(&rest[1..end])), end)
            }
            '-' if self.opens_signature(rest) => (None, 2),
            '%' if self.opens_line() => {
                let end = line_end(rest.as_bytes(), 0);
                (Some(Token::Remark(rest[1..end].trim_end())), end)
            }
            '(' if rest.starts_with("(e.p.)") => (None, "(e.p.)".len()),
            '(' => single(Some(Token::Open)),
            ')' => single(Some(Token::Close)),
            '.' | ',' | ';' | '…' | '、' | '。' => single(None),
            blank if blank.is_whitespace() => single(None),
            _ => (self.known_move(rest))
                .or_else(|| number(rest))
                .or_else(|| symbol(rest))
                .unwrap_or_else(|| self.word(rest)),
        })
    }

    /// A mail's signature starts with what would be a null move.
    fn opens_signature(&self, rest: &str) -> bool {
        let before = &self.text[..self.at];
        (before.ends_with("\n\n") || before.ends_with("\n\r\n"))
            && rest.lines().next().is_some_and(|line| line.trim_end() == "--")
    }

    fn opens_line(&self) -> bool {
        let before = self.text[..self.at].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    }

    fn known_move(&self, rest: &'a str) -> Option<Cut<'a>> {
        let length = (self.lexicon.move_length)(rest)?;
        Some((Some(Token::Move(rest.get(..length)?)), length))
    }

    fn word(&self, rest: &'a str) -> Cut<'a> {
        let word = &rest[..word_length(rest)];
        let bare = without_signs(word);
        if matches!(word, "e.p." | "e.p" | "ep" | "+" | "++" | "#") {
            (None, word.len())
        } else if let Some(glyph) = glyph::named(word) {
            (Some(typed(glyph)), word.len())
        } else if (self.lexicon.resembles_move)(bare) {
            (Some(Token::Move(bare)), bare.len())
        } else {
            (Some(Token::Stray(word)), word.len())
        }
    }
}

fn typed(glyph: u8) -> Token<'static> {
    if glyph::is_prefix(glyph) { Token::Prefix(glyph) } else { Token::Glyph(glyph) }
}

fn braced(rest: &str) -> Cut<'_> {
    if let Some(inside) = rest.strip_prefix('｛') {
        return match inside.split_once(['｝', '}']) {
            Some((text, after)) => (Some(Token::Comment(text)), rest.len() - after.len()),
            None => (Some(Token::OpenComment(inside)), rest.len()),
        };
    }
    match comment_end(rest.as_bytes(), 0) {
        Ok(end) => (Some(Token::Comment(&rest[1..end - 1])), end),
        Err(end) => (Some(Token::OpenComment(&rest[1..end])), end),
    }
}

/// A move number. Castling, null moves and end markers start with digits too.
fn number(rest: &str) -> Option<Cut<'_>> {
    let (mut value, mut length) = (0_u32, 0);
    for c in rest.chars() {
        let Some(digit) = plain(c).to_digit(10) else { break };
        value = value.saturating_mul(10).saturating_add(digit);
        length += c.len_utf8();
    }
    let next = rest[length..].chars().next().map_or(' ', plain);
    let is_number = match value {
        0 => length == 1 && next == '.' && marker_at(rest).is_none(),
        _ => !matches!(next, '-' | '/' | ':'),
    };
    is_number.then_some((Some(Token::Number(value)), length))
}

/// An end marker, a glyph, or a rule drawn across the page.
fn symbol(rest: &str) -> Option<Cut<'_>> {
    if let Some(digits) = rest.strip_prefix('$') {
        let length = digits.bytes().take_while(u8::is_ascii_digit).count();
        return Some((Some(Token::Glyph(digits[..length].parse().ok()?)), length + 1));
    }
    let first = rest.bytes().next().filter(|first| b"-=_*~#".contains(first));
    let run = rest.bytes().take_while(|&byte| Some(byte) == first).count();
    if run > 2 {
        return Some((None, run));
    }
    let marker = marker_at(rest).map(|(length, _)| (Some(Token::End(&rest[..length])), length));
    marker.or_else(|| glyph::sign_at(rest).map(|(glyph, length)| (Some(typed(glyph)), length)))
}
