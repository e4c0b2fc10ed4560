//! What stands above a list's moves: its tags, its title and its opening comment.

use super::line::ListLine;
use crate::format::Tagged;
use crate::format::pgn_syntax::{Head, is_known};
use crate::game::GameKind;
use crate::game::xiangqi::Xiangqi;
use crate::record::Header;
use crate::text::lines;

/// One line of prose that is no longer than this, with no tags above it, is the title.
const MAX_TITLE_CHARS: usize = 80;

#[derive(Default)]
pub struct Preamble<'a> {
    /// Each with the offset of its line.
    pub tags: Vec<(usize, &'a str, &'a str)>,
    pub prose: Vec<&'a str>,
}

impl<'a> Preamble<'a> {
    pub fn read(text: &'a str) -> Self {
        let mut preamble = Self::default();
        for (at, line) in lines(text) {
            let follows_tag = !preamble.tags.is_empty() && preamble.prose.is_empty();
            match ListLine::of(line) {
                ListLine::Blank | ListLine::Rule => {}
                ListLine::Tag { name, value, is_known } if is_known || follows_tag => {
                    preamble.tags.extend(parts(name, value).into_iter().map(|(n, v)| (at, n, v)));
                }
                _ => {
                    let line = line.trim().trim_start_matches("/*").trim_end_matches("*/").trim();
                    preamble.prose.extend(Some(line).filter(|line| !line.is_empty()));
                }
            }
        }
        if let ([], &[title]) = (&preamble.tags[..], &preamble.prose[..])
            && title.chars().count() <= MAX_TITLE_CHARS
        {
            return Self { tags: vec![(0, "Title", title)], prose: Vec::new() };
        }
        preamble
    }

    pub fn head(&self) -> Head<'a> {
        let mut head = Head::new(Header::new(GameKind::Xiangqi));
        for &(at, name, value) in self.tags.iter().filter(|tag| is_known(tag.2)) {
            if let Some(field) = Xiangqi::field_of(name) {
                head.header.fill(field, value);
            } else if name.eq_ignore_ascii_case("FEN") {
                head.fen.get_or_insert((at, value.into()));
            }
        }
        head
    }
}

/// The tags in a line, since WXF and CCBridge put several things in one.
fn parts<'a>(name: &'a str, value: &'a str) -> Vec<(&'a str, &'a str)> {
    let player = |names: [&'a str; 3]| {
        let values = value.splitn(3, ';').map(|part| part.trim_matches([' ', '\t', ';']));
        names.into_iter().zip(values).filter(|tag| !tag.1.is_empty()).collect()
    };
    match (name, value.split_once(' ')) {
        ("RED", _) => player([name, "RedElo", "RedInfo"]),
        ("BLACK", _) => player([name, "BlackElo", "BlackInfo"]),
        ("GAME", _) => vec![("Title", value)],
        ("ECCO", Some((code, opening))) => vec![(name, code), ("Opening", opening)],
        _ => vec![(name, value.trim_end_matches("(Email:)"))],
    }
}
