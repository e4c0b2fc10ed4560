//! Finds which characters of a text a search matched.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::needle::{Fit, Form, Needle};
use super::{Listing, fuzzy};
use crate::library::index::schema::pack_date;
use crate::library::query::Condition;
use crate::text::sound::{self, Reading, Speller};
use crate::text::{Date, fold_onto, name};

/// A text in another spelling.
struct Respelt {
    text: String,
    /// How long it was after each character of the original, which may give several or none.
    ends: Vec<usize>,
}

impl Listing {
    /// For each character of `text`, whether a term that is not negated matches it.
    pub fn highlights(&self, text: &str) -> Vec<bool> {
        let mut marks = vec![false; text.chars().count()];
        if self.asks_for_date(text) {
            marks.fill(true);
        }
        if self.needles.is_empty() {
            return marks;
        }
        let forms = || self.needles.iter().flat_map(|it| it.forms.iter().map(move |f| (it, f)));
        let folded = Respelt::new(text, |folded, c| fold_onto(folded, c.encode_utf8(&mut [0; 4])));
        let parts = forms().flat_map(|(needle, form)| written_parts(needle, form, &folded.text));
        folded.mark(parts, &mut marks);
        for reading in Reading::BOTH.into_iter().filter(|_| sound::is_foreign(text)) {
            let mut speller = Speller::new(reading);
            let sound = Respelt::new(text, |sound, c| speller.push(sound, c));
            let parts = forms().flat_map(|(needle, form)| spoken_parts(needle, form, &sound.text));
            sound.mark(parts, &mut marks);
        }
        by_grapheme(text, &marks)
    }

    /// Whether `text` is a date, in a range that `date:` asks for.
    fn asks_for_date(&self, text: &str) -> bool {
        let date = || Date::parse(text).filter(|date| date.to_string() == text).map(pack_date);
        let wanted = self.request.query.terms.iter().filter(|term| !term.is_negated);
        wanted.flat_map(|term| &term.alternatives).any(|condition| {
            matches!(condition, Condition::Date(dates) if date().is_some_and(|it| dates.contains(&it.into())))
        })
    }
}

/// An accent or a voicing mark is marked with its letter.
fn by_grapheme(text: &str, marks: &[bool]) -> Vec<bool> {
    let mut marks = marks.iter();
    let lengths = text.graphemes(true).map(|grapheme| grapheme.chars().count());
    let spread = |length| {
        let is_marked = marks.by_ref().take(length).fold(false, |any, &mark| any | mark);
        std::iter::repeat_n(is_marked, length)
    };
    lengths.flat_map(spread).collect()
}

fn written_parts(needle: &Needle, form: &Form, folded: &str) -> Vec<Range<usize>> {
    match form {
        Form::Text(text) if needle.fills(text, folded) => {
            folded.match_indices(text).map(|(at, _)| at..at + text.len()).collect()
        }
        Form::Alias(alias) if needle.fills(alias, folded) => name::phrases(folded, alias).collect(),
        Form::Name(words, likeness) => name::find(folded, words, *likeness).unwrap_or_default(),
        Form::Fuzzy(word) => {
            let chars = Vec::from_iter(folded.char_indices().map(|(at, c)| at..at + c.len_utf8()));
            fuzzy::places(folded, word).into_iter().filter_map(|n| chars.get(n).cloned()).collect()
        }
        _ => Vec::new(),
    }
}

fn spoken_parts(needle: &Needle, form: &Form, sound: &str) -> Vec<Range<usize>> {
    match form {
        Form::Sound(typed) if needle.fit == Fit::Words || needle.fills(typed, sound) => {
            sound::find(sound, typed).map(|at| at..at + typed.len()).collect()
        }
        _ => Vec::new(),
    }
}

impl Respelt {
    fn new(original: &str, mut push: impl FnMut(&mut String, char)) -> Self {
        let mut text = String::new();
        let end_after = |c| {
            push(&mut text, c);
            text.len()
        };
        let ends = original.chars().map(end_after).collect();
        Self { text, ends }
    }

    /// Marks the characters of the original that the parts overlap, or silently run across.
    fn mark(&self, parts: impl Iterator<Item = Range<usize>>, marks: &mut [bool]) {
        for part in parts {
            let first = self.ends.partition_point(|&end| end <= part.start);
            let last = self.ends.partition_point(|&end| end < part.end);
            marks.iter_mut().take(last + 1).skip(first).for_each(|mark| *mark = true);
        }
    }
}
