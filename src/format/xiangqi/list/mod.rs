//! Move lists in plain text, and WXF files, which are lists with keywords for tags and
//! `START{` and `}END` around the moves.

mod head;
mod layout;
mod line;
mod seam;
#[cfg(test)]
mod tests;
mod write;

use std::ops::Range;

use head::Preamble;
use layout::layout;
use line::{ListLine, WXF_START, cut_extra};

use super::pgn::{self as moves, LEXICON};
use crate::format::limits::PREAMBLE_LINES;
use crate::format::pgn;
use crate::format::pgn_syntax::{Head, Movetext};
use crate::format::{Format, Reader, Text, TextReader, Window, Writer, tag_syntax};
use crate::game::xiangqi::{Style, WrittenMove, Xiangqi};
use crate::game::{GameKind, PieceGame};
use crate::record::{AnyRecord, Fault, Header, NodeId, Tags};
use crate::text::lines;

pub static TEXT: Format = Format {
    id: "text",
    name: "Xiangqi move list",
    games: &[GameKind::Xiangqi],
    extensions: &[],
    reader: reader(|sample| kind_of(sample) == Some(Kind::Text)),
    writer: Some(Writer {
        extension: "txt",
        separator: Some("\n"),
        tags: Some(&tag_syntax::LINES),
        write: write::write,
    }),
};

pub static WXF: Format = Format {
    id: "wxf",
    name: "WXF",
    games: &[GameKind::Xiangqi],
    extensions: &["wxf"],
    reader: reader(|sample| kind_of(sample) == Some(Kind::Wxf)),
    writer: None,
};

/// Enough for the tags and the first moves. Every unknown text file is looked at this far.
const GLIMPSE_BYTES: usize = 8 << 10;
/// How many moves must play in a list that has no tags to vouch for it.
const TRIAL_PLIES: usize = 4;
/// What stands above the moves of another format, or of a document that quotes some.
const FOREIGN: [&str; 6] = ["```", "\"\"\"", "</", "[DhtmlXQ", "\"]", "#include"];

const fn reader(detect: fn(&str) -> bool) -> Reader {
    Reader::Text(TextReader { detect, split, header: Some(header), read })
}

#[derive(PartialEq)]
enum Kind {
    Text,
    Wxf,
}

fn kind_of(whole_sample: &str) -> Option<Kind> {
    let sample = &whole_sample[..whole_sample.floor_char_boundary(GLIMPSE_BYTES)];
    let found = layout(lines(sample), sample.len())?;
    let (above, list) = (&sample[..found.start], List::read(&sample[found.start..]).ok()?);
    let has_tags = lines(list.text).next().is_some_and(|(_, first)| {
        matches!(ListLine::of(first), ListLine::Tag { is_known: true, .. })
    });
    let untagged = if has_tags { above } else { &sample[..found.moves.start] };
    let is_pgn_tag = |line: &str| line.starts_with('[') && line.trim_end().ends_with("\"]");
    if above.lines().count() > PREAMBLE_LINES
        || sample[..found.moves.start].lines().any(is_pgn_tag)
        || FOREIGN.iter().any(|sign| untagged.contains(sign))
    {
        return None;
    }
    if list.text[list.head.end..].trim_start().starts_with(WXF_START) {
        return Some(Kind::Wxf);
    }
    let movetext = list.movetext();
    let line: Vec<_> = movetext.tokens(&LEXICON).line().take(TRIAL_PLIES).collect();
    let style = line.first().and_then(|first| first.parse().ok()).map(WrittenMove::style);
    let start = list.head.fen.as_ref().and_then(|(_, fen)| Xiangqi::from_fen(fen).ok());
    if start.is_some() {
        // FENs alone are a format of their own.
        let others = list.preamble.tags.iter().filter(|tag| !tag.1.eq_ignore_ascii_case("FEN"));
        return (style.is_some() || others.count() > 1).then_some(Kind::Text);
    }
    let plays = line.len() > 1 && moves::legal_plies(&line) == line.len();
    match style? {
        Style::Chinese => (plays || has_tags).then_some(Kind::Text),
        Style::Wxf => plays.then_some(if has_tags { Kind::Text } else { Kind::Wxf }),
        _ => (plays && (has_tags || !pgn::detect(whole_sample))).then_some(Kind::Text),
    }
}

fn split(window: &Window) -> Option<Range<usize>> {
    layout(window.lines(), window.bytes.len()).map(|found| found.start..found.end)
}

struct List<'a> {
    /// Without its footer.
    text: &'a str,
    preamble: Preamble<'a>,
    head: Head<'a>,
}

impl<'a> List<'a> {
    fn read(text: &'a str) -> Result<Self, Fault> {
        let found = layout(lines(text), text.len());
        let moves = found.ok_or_else(|| Fault::unreadable("there are no moves"))?.moves;
        let (text, preamble) = (&text[..moves.end], Preamble::read(&text[..moves.start]));
        let mut head = Head { end: moves.start, ..preamble.head() };
        head.settle_result(
            crate::format::pgn_syntax::Tokens::new(text, moves.start, &LEXICON)
                .with(Some(cut_extra)),
        );
        Ok(Self { text, preamble, head })
    }

    fn movetext(&self) -> Movetext<'_> {
        Movetext {
            extra: Some(cut_extra),
            ..Movetext::new(self.text, self.head.end, &self.head.header)
        }
    }
}

fn header<'a>(text: &'a Text) -> Result<Header<'a>, Fault> {
    Ok(List::read(&text.body)?.head.header)
}

fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let list = List::read(&text.body)?;
    let mut record = moves::read(&list.movetext(), &list.head.fen)?;
    record.tags = Tags::default();
    list.preamble.tags.iter().for_each(|&(_, name, value)| record.tags.push(name, value));
    if !list.preamble.prose.is_empty() {
        let later = record.tree.comment(NodeId::ROOT);
        let comment = Vec::from_iter(list.preamble.prose.iter().copied().chain(later)).join("\n");
        record.tree.notes_mut(NodeId::ROOT).comment = comment;
    }
    Ok(record.into())
}
