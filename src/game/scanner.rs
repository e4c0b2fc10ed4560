//! Takes the parts of a written move from the front of a text.

use unicode_normalization::UnicodeNormalization;

/// A method that finds nothing consumes nothing. Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Scanner<'a, const NORMALISES: bool = false> {
    rest: &'a str,
}

/// It sees each character in its NFKC form: `Ｃ` as `C`.
pub type NormalScanner<'a> = Scanner<'a, true>;

impl<'a, const NORMALISES: bool> Scanner<'a, NORMALISES> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// What `read` finds at the start of `text`, and its length in bytes.
    pub fn prefix<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<(T, usize)> {
        let mut scanner = Self::new(text);
        let found = read(&mut scanner)?;
        Some((found, text.len() - scanner.rest.len()))
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Runs `read`, and goes back if it fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    /// Takes what `split` finds at the front. It returns that with the text after it.
    pub fn split<T>(&mut self, split: impl FnOnce(&'a str) -> Option<(T, &'a str)>) -> Option<T> {
        let (found, rest) = split(self.rest)?;
        self.rest = rest;
        Some(found)
    }

    /// Takes the next character if `meaning` gives it one.
    pub fn take<T>(&mut self, meaning: impl FnOnce(char) -> Option<T>) -> Option<T> {
        self.split(|rest| {
            let mut chars = rest.chars();
            let next = chars.next().map(|c| if NORMALISES { normal_form(c) } else { c })?;
            Some((meaning(next)?, chars.as_str()))
        })
    }

    pub fn skip_if(&mut self, is_wanted: impl FnOnce(char) -> bool) -> bool {
        self.take(|c| is_wanted(c).then_some(())).is_some()
    }

    /// Takes the next character if it is one of `choices`.
    pub fn skip(&mut self, choices: &str) -> bool {
        self.skip_if(|c| choices.contains(c))
    }

    /// Skips spaces, but not the end of a line.
    pub fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\u{3000}']);
    }

    /// The meaning of the first of `words` that comes next.
    pub fn word<T: Copy>(&mut self, words: &[(&str, T)]) -> Option<T> {
        words.iter().find_map(|&(word, meaning)| {
            self.split(|rest| Some((meaning, rest.strip_prefix(word)?)))
        })
    }

    /// Whether a Latin letter or a digit comes next.
    pub fn in_word(mut self) -> bool {
        self.skip_if(|c| c.is_ascii_alphanumeric())
    }
}

/// The place of `c` in `series`, from 1.
pub fn number_in(series: impl IntoIterator<Item = char>, c: char) -> Option<u8> {
    series.into_iter().zip(1..).find_map(|(member, number)| (member == c).then_some(number))
}

/// Reads 1 to 9.
pub fn digit(c: char) -> Option<u8> {
    number_in('1'..='9', c)
}

/// Reads `a` to `i` as 1 to 9.
pub fn letter(c: char) -> Option<u8> {
    number_in('a'..='i', c)
}

/// The character's NFKC form, if that is one character.
fn normal_form(c: char) -> char {
    if c.is_ascii() || ('\u{4e00}'..='\u{9fff}').contains(&c) {
        return c;
    }
    let mut normal = std::iter::once(c).nfkc();
    normal.next().filter(|_| normal.next().is_none()).unwrap_or(c)
}
