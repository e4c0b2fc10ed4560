//! Finds where one KIF or KI2 record ends and the next begins.

use std::borrow::Cow;
use std::ops::Range;

use super::line::{KifLine, is_step};
use crate::format::Window;
use crate::format::shogi::tags::TAGS;
use crate::game::Side;

/// How programs open their files.
const BANNERS: [&str; 5] = ["#KIF", "#KI2", "# --", "#--", "# Generated"];

/// A file's very first line, so any remark or comment above it is the previous record's.
const SIGNATURES: [&str; 2] = ["#KIF version", "#KI2 version"];

/// How far the record has come.
#[derive(Default)]
struct Progress {
    rows: usize,
    has_top_hand: bool,
    /// Whether it has a tag, a diagram or a move. Other lines alone make no record.
    has_content: bool,
    in_moves: bool,
    /// The number of the last move in this line of play.
    number: usize,
    is_summed_up: bool,
}

/// What a line is to the record so far.
enum Place {
    Inside,
    /// The record's if more of it follows, else a title or a footer.
    Between,
    /// The next record's, if that starts before this one goes on.
    PerhapsNext,
    Next,
}

pub fn split(window: &Window) -> Option<Range<usize>> {
    let mut progress = Progress::default();
    let (mut start, mut end, mut next) = (None, 0, None);
    let mut lines = window.lines().peekable();
    while let Some((offset, text)) = lines.next() {
        let line = KifLine::parse(&text);
        let line_end = lines.peek().map_or(window.bytes.len(), |following| following.0);
        let mut place = progress.place(line);
        if matches!(place, Place::Next) && !progress.has_content {
            progress = Progress::default();
            place = progress.place(line);
        }
        progress.has_content = progress.has_content
            || matches!(place, Place::Inside)
                && (matches!(line, KifLine::Tag(..) | KifLine::Row(_)) || line.has_step());
        match place {
            Place::Between => continue,
            Place::Inside => next = None,
            Place::PerhapsNext if SIGNATURES.iter().any(|it| text.starts_with(it)) => {
                next = Some(offset)
            }
            Place::PerhapsNext => next = next.or(Some(offset)),
            Place::Next => return Some(start?..next.unwrap_or(offset)),
        }
        let start = *start.get_or_insert(offset);
        end = line_end;
        // A comment may quote a banner, so the next file's header must follow.
        let mut is_joined = || {
            let following = lines.peek().map(|following| KifLine::parse(&following.1));
            !line.is_aside()
                || matches!(
                    following,
                    Some(
                        KifLine::Remark(_)
                            | KifLine::Tag(..)
                            | KifLine::Hand(..)
                            | KifLine::MovesHeading
                    )
                )
        };
        if let Some(joint) = joint(line, &text).filter(|_| progress.in_moves && is_joined()) {
            let length = match text {
                Cow::Borrowed(_) => joint,
                Cow::Owned(_) => window.encoding.encode(&text[..joint]).0.len(),
            };
            return Some(start..line_end.min(offset + length));
        }
    }
    Some(start?..end)
}

/// Where the next file starts in the last line of one that lacked its final line break.
fn joint(line: KifLine, text: &str) -> Option<usize> {
    let banner = || {
        text.match_indices('#')
            .map(|found| found.0)
            .find(|&at| BANNERS.iter().any(|banner| text[at..].starts_with(banner)))
    };
    let tag = || {
        let before = &text[..text.find('：')?];
        let keys = TAGS.iter().map(|tag| tag.kif).chain(["後手の持駒", "上手の持駒"]);
        keys.filter_map(|key| before.strip_suffix(key)).map(str::len).min()
    };
    match line {
        KifLine::Numbered(..)
        | KifLine::Marked(_)
        | KifLine::Summary(_)
        | KifLine::MovesHeading => banner().or_else(tag),
        KifLine::Comment(_) | KifLine::Engine(_) => banner(),
        _ => None,
    }
}

impl Progress {
    fn place(&mut self, line: KifLine) -> Place {
        match line {
            KifLine::Blank | KifLine::Other(_) => return Place::Between,
            KifLine::Numbered(..) | KifLine::Marked(_) | KifLine::Variation(_)
                if !self.in_moves && !line.has_step() => {}
            KifLine::Numbered(number, text)
                if number != self.number.saturating_add(1) && !is_step(text) =>
            {
                return Place::Between;
            }
            KifLine::Numbered(1, _) if self.number > 1 => return Place::Next,
            KifLine::Marked(_) if self.is_summed_up => return Place::Next,
            KifLine::Numbered(number, _) => (self.in_moves, self.number) = (true, number),
            KifLine::Marked(_) => self.in_moves = true,
            KifLine::Variation(number) => {
                (self.is_summed_up, self.number) = (false, number.saturating_sub(1))
            }
            KifLine::Summary(_) => (self.in_moves, self.is_summed_up) = (true, true),
            KifLine::Comment(_) if self.is_summed_up => return Place::PerhapsNext,
            KifLine::Comment(_) | KifLine::Engine(_) | KifLine::Bookmark(_) => {}
            _ if self.in_moves => return self.place_after_moves(line),
            KifLine::MovesHeading => self.in_moves = true,
            KifLine::Files | KifLine::Row(_) if self.rows >= 9 => return Place::Next,
            KifLine::Hand(..) if self.rows == 0 => self.has_top_hand = true,
            KifLine::Hand(Side::Second, _) if self.has_top_hand => return Place::Next,
            KifLine::Remark(_) if self.rows >= 9 => return Place::PerhapsNext,
            KifLine::Row(_) => self.rows += 1,
            _ => {}
        }
        Place::Inside
    }

    fn place_after_moves(&self, line: KifLine) -> Place {
        match line {
            KifLine::Tag("終了日時" | "備考", _) => Place::PerhapsNext,
            KifLine::Tag(key, _) if TAGS.iter().any(|tag| tag.kif == key) => Place::Next,
            KifLine::MovesHeading if self.number == 0 && !self.is_summed_up => Place::Inside,
            KifLine::Hand(..) | KifLine::Files | KifLine::Row(_) | KifLine::MovesHeading => {
                Place::Next
            }
            _ => Place::PerhapsNext,
        }
    }
}
