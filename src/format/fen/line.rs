//! A line that holds a position, with whatever stands around it. EPD has such lines too.

use std::ops::Range;

use memchr::{memchr, memchr_iter};

use crate::game::GameKind;

/// With fewer it is a date or a path. With these it is a board, though perhaps a damaged one.
const MIN_SLASHES: usize = 4;
/// A number, a name or `position fen` may come before the board.
const LABEL_WORDS: usize = 4;
/// Text about the positions, such as a title or a mail's header, may be this much longer than they.
const SPARE_BYTES: usize = 300;
/// Room for two positions with their remarks.
const NEAR_BYTES: usize = 2048;

pub struct PositionLine<'a> {
    pub label: &'a str,
    pub fen: &'a str,
    pub rest: &'a str,
}

impl<'a> PositionLine<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let board = board_in(line.as_bytes())?;
        let is_after_space = |word: &Range<usize>| {
            let gap = line[..word.start].trim_end();
            gap.len() < word.start && gap.ends_with(|c: char| c.is_ascii() && c != ';')
        };
        let fields = words(line.as_bytes(), board.end).enumerate();
        let fields = fields.take_while(|(index, word)| {
            is_field(*index, &line[word.clone()]) && is_after_space(word)
        });
        let end = fields.last().map_or(board.end, |(_, word)| word.end);
        Some(Self { label: &line[..board.start], fen: &line[board.start..end], rest: &line[end..] })
    }

    /// Told by the number of rows or, in a damaged board, by what chess cannot have.
    pub fn game(&self) -> GameKind {
        let board = self.fen.split_whitespace().next().unwrap_or_default();
        match memchr_iter(b'/', board.trim_end_matches('/').as_bytes()).count() {
            7 => GameKind::Chess,
            9 => GameKind::Xiangqi,
            _ if board.contains(['a', 'A', 'c', 'C', '9']) => GameKind::Xiangqi,
            _ => GameKind::Chess,
        }
    }
}

/// Whether the word can be the nth field after the board.
fn is_field(index: usize, word: &str) -> bool {
    let is_count = word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-'));
    match (index, word.as_bytes()) {
        (0, [letter]) => letter.is_ascii_alphabetic() || *letter == b'-',
        (1, letters @ ([_] | [_, _] | [_, _, _] | [_, _, _, _])) if !is_count => {
            letters.iter().all(|byte| matches!(byte | 0x20, b'k' | b'q' | b'a'..=b'h' | b'-'))
        }
        (2, [b'a'..=b'h', b'3' | b'6']) => true,
        (1..=5, _) => is_count,
        _ => false,
    }
}

/// The runs of ASCII between spaces of any kind, semicolons and other scripts.
fn words(line: &[u8], mut at: usize) -> impl Iterator<Item = Range<usize>> {
    let is_gap = |byte: &u8| matches!(byte, 0..=b' ' | b';' | 0x80..);
    std::iter::from_fn(move || {
        let start = at + line[at..].iter().position(|byte| !is_gap(byte))?;
        at = line[start..].iter().position(is_gap).map_or(line.len(), |length| start + length);
        Some(start..at)
    })
}

pub fn is_board(word: &[u8]) -> bool {
    word.iter()
        .all(|byte| matches!(byte, b'/'..=b'9' | b'A'..=b'[' | b']' | b'a'..=b'z' | b'~' | b'-'))
        && memchr_iter(b'/', word).count() >= MIN_SLASHES
        && !word.starts_with(b"/")
}

fn is_remark(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b'#' | b'%' | b';', ..] | [b'/', b'/', ..])
}

fn board_in(line: &[u8]) -> Option<Range<usize>> {
    let mut first = words(line, 0).take(LABEL_WORDS + 1);
    first.find(|word| is_board(&line[word.clone()])).filter(|_| !is_remark(line))
}

/// The lines with their places, without their line feeds.
pub fn lines(bytes: &[u8]) -> impl Iterator<Item = (Range<usize>, &[u8])> {
    let mut start = 0;
    memchr_iter(b'\n', bytes).chain([bytes.len()]).map(move |end| {
        let place = std::mem::replace(&mut start, end + 1)..end;
        (place.clone(), &bytes[place])
    })
}

/// How much of the line belongs to its first position, if it has one.
pub fn position_length(line: &[u8]) -> Option<usize> {
    let board = board_in(line)?;
    Some(joined_board(line, board.end).unwrap_or(line.len()))
}

/// Where the second position starts, if the bytes open with a long line of them. That line's end is
/// not looked for, as it would be again for each.
pub fn first_of_many(bytes: &[u8]) -> Option<usize> {
    let start = bytes.get(..NEAR_BYTES).filter(|start| memchr(b'\n', start).is_none())?;
    position_length(start)
        .filter(|&length| length < NEAR_BYTES / 2 && !start.trim_ascii_start().starts_with(b"["))
}

/// Files joined with no last line break leave one's first board touching the other's last word.
fn joined_board(line: &[u8], from: usize) -> Option<usize> {
    let slash = from + memchr(b'/', &line[from..])?;
    let tail = &line[words(line, slash + 1).next()?];
    if !is_board(tail) || memchr_iter(b'"', &line[..slash]).count() % 2 == 1 {
        return None;
    }
    let width = |&byte: &u8| if byte.is_ascii_digit() { usize::from(byte - b'0') } else { 1 };
    let mut missing: usize = tail.iter().take_while(|&&byte| byte != b'/').map(width).sum();
    (from..slash).rev().take_while(|&at| line[at].is_ascii_alphanumeric()).find(|&at| {
        missing = missing.saturating_sub(width(&line[at]));
        missing == 0
    })
}

/// The positions of a text that is a list of them, and not a document that quotes some.
pub fn listed_positions(sample: &str) -> Vec<PositionLine<'_>> {
    let (mut positions, mut listed, mut other) = (Vec::new(), 0, 0);
    for line in sample.lines().filter(|line| !is_remark(line.as_bytes())) {
        match PositionLine::parse(line) {
            Some(position) => {
                listed += line.len();
                positions.push(position);
            }
            None => other += line.trim().len(),
        }
        if other > listed + SPARE_BYTES || line.contains("```") {
            return Vec::new();
        }
    }
    positions
}
