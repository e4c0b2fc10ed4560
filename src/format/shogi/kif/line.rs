//! The kinds of line in KIF and KI2, told apart without regard to their neighbours.

use crate::format::shogi::ending::{Marker, SIDE_NAMES};
use crate::format::shogi::is_analysis;
use crate::game::Side;
use crate::game::shogi::{JapaneseMove, side_mark};
use crate::text::narrow;

/// These remarks have no `#`.
pub const BOARD_TURNED: [&str; 2] = ["盤面回転", "盤面反転"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KifLine<'a> {
    Blank,
    /// A `#` line, or another that says nothing of the game.
    Remark(&'a str),
    Comment(&'a str),
    Engine(&'a str),
    Bookmark(&'a str),
    Tag(&'a str, &'a str),
    Hand(Side, &'a str),
    /// The numbers of the files, above a diagram.
    Files,
    /// A row of a diagram, after its left edge.
    Row(&'a str),
    Turn(Side),
    /// What follows `手数＝`: how many moves led to the diagram, and the last of them.
    Played(&'a str),
    MovesHeading,
    /// A move or end marker of KIF, with its time.
    Numbered(usize, &'a str),
    /// Moves of KI2.
    Marked(&'a str),
    Variation(usize),
    /// What follows `までN手で`.
    Summary(&'a str),
    Other(&'a str),
}

impl<'a> KifLine<'a> {
    pub fn parse(line: &'a str) -> Self {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c.is_control());
        let mut chars = line.chars();
        let Some(first) = chars.next() else { return Self::Blank };
        let rest = chars.as_str();
        let found = match first {
            '#' => Some(Self::Remark(line)),
            '*' | '＊' => Some(
                rest.strip_prefix('*')
                    .filter(|rest| is_analysis(rest))
                    .map_or(Self::Comment(rest), Self::Engine),
            ),
            '&' => Some(Self::Bookmark(rest)),
            '|' | '｜' if is_row(rest) => Some(Self::Row(rest)),
            '+' if rest.starts_with("---") => Some(Self::Blank),
            '9' | '９' if is_file_numbers(line) => Some(Self::Files),
            '0'..='9' => number(line).map(|(number, rest)| {
                Self::Numbered(number, rest.trim_start_matches(['.', ' ', '\t', '　']))
            }),
            _ if side_mark(first).is_some() => Some(Self::Marked(line)),
            _ => Self::worded(line),
        };
        found.unwrap_or(Self::Other(line))
    }

    /// Whether the line can stand anywhere, in the header or among the moves.
    pub fn is_aside(self) -> bool {
        matches!(self, Self::Blank | Self::Comment(_) | Self::Engine(_) | Self::Bookmark(_))
    }

    /// Whether it surely holds a move or an end marker.
    pub fn has_step(self) -> bool {
        match self {
            Self::Numbered(_, text) => is_step(text),
            Self::Marked(text) => marked_moves(text).any(is_step),
            _ => false,
        }
    }

    fn worded(line: &'a str) -> Option<Self> {
        if let Some(rest) = line.strip_prefix("まで") {
            let rest = number(rest)
                .and_then(|(_, rest)| rest.trim_start().strip_prefix('手'))
                .unwrap_or(rest);
            return Some(Self::Summary(rest.trim_start_matches(['で', '、']).trim_start()));
        }
        if let Some(rest) = line.strip_prefix("手数") {
            if rest.trim_start().starts_with(['-', '－', '―']) {
                return Some(Self::MovesHeading);
            }
            if let Some(played) = rest.strip_prefix(['＝', '=']) {
                return Some(Self::Played(played));
            }
        }
        match (line, after_side(line)) {
            _ if BOARD_TURNED.contains(&line) => Some(Self::Remark(line)),
            (_, Some((side, "番"))) => Some(Self::Turn(side)),
            _ => Self::keyed(line),
        }
    }

    fn keyed(line: &'a str) -> Option<Self> {
        let (key, value) = line
            .split_once('：')
            .or_else(|| line.split_once(':').filter(|(key, _)| !key.is_ascii()))?;
        let (key, value) = match key.split_once(':') {
            Some((short, _)) => (short.trim(), line[short.len() + 1..].trim()),
            None => (key.trim(), value.trim()),
        };
        Some(match (key, after_side(key)) {
            ("変化", _) => {
                number(value).map_or(Self::Variation(0), |(number, _)| Self::Variation(number))
            }
            (_, Some((side, "の持駒" | "の持ち駒"))) => Self::Hand(side, value),
            _ => Self::Tag(key, value),
        })
    }
}

/// What a remark says. The declaration that opens a file is none, since a writer makes its own.
pub fn remark(line: &str) -> Option<&str> {
    let is_declaration = ["#KIF version", "#KI2 version"].iter().any(|it| line.starts_with(it));
    (!is_declaration).then(|| line.strip_prefix('#').unwrap_or(line))
}

/// A row lies between two bars. A table in a document has more.
fn is_row(after_bar: &str) -> bool {
    after_bar.matches(['|', '｜']).count() == 1 && !after_bar.is_ascii()
}

fn is_file_numbers(line: &str) -> bool {
    narrow(line).chars().filter(|c| *c != ' ').eq("987654321".chars())
}

/// The side that `text` starts by naming, and the rest.
fn after_side(text: &str) -> Option<(Side, &str)> {
    SIDE_NAMES.iter().find_map(|&(name, side)| Some((side, text.strip_prefix(name)?)))
}

/// The number that `text` starts with, in digits of one width, and the rest.
pub fn number(text: &str) -> Option<(usize, &str)> {
    let text = text.trim_start();
    let digits = if text.starts_with(|c: char| c.is_ascii()) { '0'..='9' } else { '０'..='９' };
    let rest = text.trim_start_matches(|c| digits.contains(&c));
    Some((narrow(&text[..text.len() - rest.len()]).parse().ok()?, rest))
}

/// Cuts a numbered line's text before its time.
pub fn split_time(text: &str) -> (&str, &str) {
    let colon = text.find([':', '：']);
    let (step, time) =
        text.split_at(colon.and_then(|at| text[..at].rfind(['(', '（'])).unwrap_or(text.len()));
    (step.trim_end_matches(['+', '＋']).trim_end(), time)
}

/// Whether a numbered line's text is surely a move or an end marker.
pub fn is_step(text: &str) -> bool {
    JapaneseMove::parse_prefix(text).is_some() || Marker::from_kif(split_time(text).0).is_some()
}

/// The moves on a line of KI2, each from its side mark to the next.
pub fn marked_moves(line: &str) -> impl Iterator<Item = &str> {
    let marks = line.match_indices(|c| side_mark(c).is_some()).map(|found| found.0);
    let mut start = 0;
    marks.skip(1).chain([line.len()]).map(move |end| {
        let text = &line[std::mem::replace(&mut start, end)..end];
        text.trim_end_matches(|c: char| c.is_whitespace() || "、。,".contains(c))
    })
}
