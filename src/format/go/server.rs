//! What the formats of the game servers share: GIB, NGF and UGF.

use std::ops::Range;

use super::handicap;
use crate::format::program::is_quoted;
use crate::game::go::{Conditions, Go, Move, Placement, Point, Rules, Size};
use crate::game::{Game, GameKind, Side};
use crate::record::{Builder, Fault, FaultKind, Header, Step, Tags};
use crate::text::{excerpt, is_number};

/// Room for a title or a mail's header above the smallest of records.
const SHORT_PREAMBLE_BYTES: usize = 1024;

/// Whether the file is about this record, and does not merely quote it.
pub fn is_subject(sample: &str, record: Range<usize>) -> bool {
    let before = &sample[..record.start];
    let indent = before.rsplit('\n').next().unwrap_or_default();
    indent.trim().is_empty()
        && !is_quoted(before)
        && before.len() < record.len().max(SHORT_PREAMBLE_BYTES)
}

/// A header with the board's size and the handicap, from their text.
pub fn header<'a>(size: Option<&str>, stones: Option<&str>) -> Result<Header<'a>, Fault> {
    let size = match size.map(str::trim).filter(|size| !matches!(*size, "" | "0")) {
        None => Size::default(),
        Some(text) => board_size(text)?
            .ok_or_else(|| Fault::syntax(format!("\"{text}\" is not the size of a board")))?,
    };
    let mut header = Header::new(GameKind::Go);
    header.size = Some((size.columns(), size.rows()));
    header.handicap = stones.map_or(0, handicap::parse);
    Ok(header)
}

/// Reads `19`, `19:9` or `19x19`. `None` if the text is no size.
pub fn board_size(text: &str) -> Result<Option<Size>, Fault> {
    let (columns, rows) = text.split_once([':', 'x', 'X', '*', '×']).unwrap_or((text, text));
    let lines = |text: &str| is_number(text.trim()).then(|| text.trim().parse().unwrap_or(u8::MAX));
    let Some((columns, rows)) = lines(columns).zip(lines(rows)) else { return Ok(None) };
    if columns.max(rows) > Size::MAX {
        let message = format!("the board is over the limit of {0} x {0}", Size::MAX);
        return Err(Fault::new(FaultKind::Limit, message));
    }
    Ok(Size::new(columns, rows))
}

pub fn size_of(header: &Header) -> Size {
    header.size.and_then(|(columns, rows)| Size::new(columns, rows)).unwrap_or_default()
}

pub fn conditions(header: &Header, named_rules: Option<Rules>) -> Conditions {
    let komi = header.komi.filter(|komi| komi.is_finite()).unwrap_or(0.0);
    Conditions { named_rules, komi, handicap: header.handicap }
}

/// A builder whose start has the handicap stones that the header implies.
pub fn builder(header: &Header, rules: Option<Rules>, placement: Placement) -> Builder<Go> {
    let (size, stones) = (size_of(header), header.handicap);
    let setup = handicap::implied(size, stones, placement);
    let mut start = Go::new(size).under(conditions(header, rules));
    setup.iter().for_each(|setup| start.set_up(setup));
    let mut builder = Builder::new(start);
    if stones > 0 && setup.is_none() {
        let message = format!("{stones} handicap stones have no usual points on this board");
        builder.warn(FaultKind::Unsupported, message);
    }
    builder
}

/// The move at this column and row, from 0 at the top left. Off the board it is a pass.
pub fn move_at(size: Size, side: Side, x: i32, y: i32) -> Move {
    let point = u8::try_from(x).ok().zip(u8::try_from(y).ok()).map(|(x, y)| Point { x, y });
    Move { side, point: point.filter(|&point| size.contains(point)) }
}

/// The side that a file calls `B` or `1`, or `W` or `2`.
pub fn side(code: &str) -> Option<Side> {
    match code.bytes().next()? {
        b'B' | b'b' | b'1' => Some(Side::First),
        b'W' | b'w' | b'2' => Some(Side::Second),
        _ => None,
    }
}

/// Keeps a line that should have been a move, in the form that SGF can give back.
pub fn add_unread(builder: &mut Builder<Go>, line: &str) -> Result<(), Fault> {
    let colour = ['B', 'W'][builder.position().turn()];
    builder.add(Step::Unread(format!("{colour}[{line}]").into()))?;
    let message = format!("cannot play {}: it names no point", excerpt(line));
    builder.warn(FaultKind::Syntax, message);
    Ok(())
}

pub fn skip_stray(builder: &mut Builder<Go>, line: &str) {
    builder.warn(FaultKind::Syntax, format!("skipped stray text: {}", excerpt(line)));
}

/// The lines that are not blank, trimmed, each with its offset.
pub fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_padding = |c: char| c.is_whitespace() || c.is_control();
    let trimmed =
        crate::text::lines(text).map(move |(at, line)| (at, line.trim_matches(is_padding)));
    trimmed.filter(|(_, line)| !line.is_empty())
}

/// The value in a list such as `GRLT:4,ZIPSU:0`.
pub fn item<'a>(list: &'a str, key: &str) -> Option<&'a str> {
    let value = |item: &'a str| item.trim().strip_prefix(key)?.strip_prefix(':');
    list.split(',').find_map(value).filter(|value| !value.is_empty())
}

/// A header's names and values, in the order of the file.
#[derive(Default)]
pub struct Entries<'a>(pub Vec<(&'a str, &'a str)>);

impl<'a> Entries<'a> {
    /// The first value of this name that is not empty.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.0.iter().find(|entry| entry.0 == name && !entry.1.is_empty()).map(|entry| entry.1)
    }

    pub fn tags(&self) -> Tags {
        let mut tags = Tags::default();
        self.0.iter().for_each(|(name, value)| tags.push(name, value.replace('\r', "")));
        tags
    }
}
