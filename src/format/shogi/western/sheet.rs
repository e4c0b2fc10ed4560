//! Parts a record into its tags and its movetext, however it is laid out.

use std::borrow::Cow;

use super::html::visible_text;
use super::words::{LEXICON, ListStyle, ending, opening};
use crate::format::pgn_syntax::{TagSection, Token, Tokens};
use crate::format::shogi::site::tag_name;
use crate::record::{Fault, Tags};
use crate::text;

/// A page's list of moves ends where this many tokens in a row are not moves.
const LONGEST_GAP: usize = 6;
const MAX_LABEL_BYTES: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// `[Name "value"]` tags, then moves.
    Tagged,
    /// Moves, perhaps under `Name: value` lines.
    List,
    /// A list somewhere in a web page.
    Page,
}

pub struct Sheet<'a> {
    pub layout: Layout,
    pub tags: Tags,
    /// Those among the tags.
    pub comments: Vec<&'a str>,
    pub faults: Vec<Fault>,
    /// It ends with the movetext, and has the offsets of the record.
    pub text: Cow<'a, str>,
    /// Where the movetext starts.
    pub start: usize,
}

impl<'a> Sheet<'a> {
    pub fn read(text: &'a str) -> Self {
        let mut sheet = Self {
            layout: Layout::Tagged,
            tags: Tags::default(),
            comments: Vec::new(),
            faults: Vec::new(),
            text: text.into(),
            start: 0,
        };
        if text.trim_start().starts_with('<') {
            (sheet.layout, sheet.text) = (Layout::Page, visible_text(text).into());
            sheet.find_list();
            sheet.cut_after_list();
        } else if TagSection::new(text.as_bytes(), 0).next().is_some() {
            sheet.read_tags(text);
        } else {
            sheet.layout = Layout::List;
            sheet.find_list();
        }
        sheet
    }

    pub fn tokens(&self) -> Tokens<'_> {
        Tokens::new(&self.text, self.start, &LEXICON)
    }

    /// The first moves of the main line.
    pub fn line(&self) -> impl Iterator<Item = &str> {
        self.tokens().line()
    }

    /// The value of a tag named so in any case, unless it is blank.
    pub fn tag(&self, wanted: &str) -> Option<&str> {
        let (_, values) = self.tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        Some(values.first()?.trim()).filter(|value| !matches!(*value, "" | "?" | "-"))
    }

    fn read_tags(&mut self, text: &'a str) {
        for tag in TagSection::new(text.as_bytes(), 0) {
            for (_, token) in Tokens::new(&text[..tag.start], self.start, &LEXICON) {
                if let Token::Comment(comment) | Token::OpenComment(comment) = token {
                    self.comments.push(comment.trim());
                }
            }
            if tag.is_broken {
                let message = format!("the {} tag lacks a quote or a bracket", tag.name(text));
                Fault::syntax(message).at(tag.start).add_to(&mut self.faults);
            }
            self.tags.push(tag_name(tag.name(text)), tag.value(text));
            self.start = tag.end;
        }
    }

    fn find_list(&mut self) {
        let text = &*self.text;
        let find = |wanted| {
            let mut lines = text::lines(text).filter(|(_, line)| line.contains(char::is_numeric));
            lines.find(|&(offset, _)| opening(&text[offset..]) == Some(wanted))
        };
        let first = find(ListStyle::Numbered).or_else(|| find(ListStyle::Unnumbered));
        self.start = first.map_or(text.len(), |(at, _)| text.len() - text[at..].trim_start().len());
        read_labels(&text[..self.start], &mut self.tags);
    }

    fn cut_after_list(&mut self) {
        let (mut tokens, mut end, mut gap) = (self.tokens(), self.start, 0);
        while gap < LONGEST_GAP
            && let Some((offset, token)) = tokens.next()
        {
            let is_next = gap <= 1;
            (end, gap) = match token {
                Token::Move(text) if is_next || text.starts_with(char::is_uppercase) => {
                    (tokens.offset(), 0)
                }
                Token::End(_) if is_next => (tokens.offset(), LONGEST_GAP),
                Token::Stray(word) if is_next && ending(word).is_some() => (tokens.offset(), 0),
                Token::Number(1) if offset > self.start => break,
                _ => (end, gap + 1),
            };
        }
        read_labels(&self.text[end..], &mut self.tags);
        self.text.to_mut().truncate(end);
    }
}

/// Reads `Name: value`, whose value may be empty.
pub fn label(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once(':')?;
    let name = name.trim();
    let is_name = (1..=MAX_LABEL_BYTES).contains(&name.len())
        && name.chars().all(|c| c.is_alphabetic() || c == ' ');
    (is_name && !value.starts_with("//")).then(|| (name, value.trim()))
}

/// In a page, a value is often in the cell after its name.
fn read_labels(text: &str, tags: &mut Tags) {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    while let Some(line) = lines.next() {
        let Some((name, value)) = label(line) else { continue };
        let next = lines.next_if(|next| value.is_empty() && label(next).is_none());
        tags.push(tag_name(name), next.unwrap_or(value));
    }
}
