//! A short cut for the chess games that programs write, which are nearly all: the tags are read in
//! the same pass that finds the game's end, and no further than to know where each value is.

use std::borrow::Cow;
use std::hint::select_unpredictable;
use std::ops::Range;

use super::split::{movetext_end, skip_dull_lines, tidy_end};
use crate::format::Window;
use crate::format::pgn_syntax::head::{bears_on_head, is_known, usual_field};
use crate::format::pgn_syntax::tags::Tag;
use crate::game::{Outcome, Side};
use crate::record::{Field, Opening};
use crate::text::{Date, SixteenBytes};

/// Where the header's values are in a game's bytes. They are ASCII, and need no trimming.
#[derive(Clone, Copy, Default)]
pub struct Glance {
    fields: [Span; Field::ALL.len()],
    variation: Span,
    pub winner: Option<Outcome>,
}

/// A start and a length.
type Span = [u16; 2];

/// The window's first game, as [`split`](super::split) finds it, unless anything in its tags needs thought.
#[inline]
pub fn glance(window: &Window) -> Option<(Range<usize>, Glance)> {
    let start = window.bytes.len() - window.bytes.trim_ascii_start().len();
    let bytes = &window.bytes[start..];
    bytes.starts_with(b"[Event \"").then_some(())?;
    let (mut glance, mut utc_date, mut end) = (Glance::default(), Span::default(), 0);
    let moves = loop {
        let (span, value) = match usual_tag(bytes, end) {
            Some((field, value)) => (&mut glance.fields[field.slot()], value),
            None => {
                let rest = &bytes[end..];
                if let Some(moves) = rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n"))
                {
                    break moves;
                }
                let Tag { start, name, value, .. } = Tag::tidy(bytes, end)?;
                (start == end).then_some(())?;
                let span = match &bytes[name] {
                    name if let Some(field) = usual_field(name) => &mut glance.fields[field.slot()],
                    b"Variation" => &mut glance.variation,
                    b"UTCDate" if utc_date[1] == 0 => &mut utc_date,
                    name if bears_on_head(name) => return None,
                    _ => {
                        end = next_line(bytes, value.end)?;
                        continue;
                    }
                };
                (span, Some(value).filter(|it| bytes[it.clone()].is_ascii())?)
            }
        };
        end = next_line(bytes, value.end)?;
        let length = known_length(bytes, value.clone())?;
        if span[1] == 0 {
            *span = [value.start as u16, length as u16];
        }
    };
    (end <= u16::MAX.into() && opens_chess(moves)).then_some(())?;
    if glance.fields[Field::Date.slot()][1] == 0 {
        glance.fields[Field::Date.slot()] = utc_date;
    }
    glance.winner = Some(match glance.get(Field::Result, bytes) {
        b"1-0" => Outcome::Win(Side::First),
        b"0-1" => Outcome::Win(Side::Second),
        b"1/2-1/2" => Outcome::Draw,
        _ => return None,
    });
    let end = match tidy_end(moves) {
        Some(length) => window.bytes.len() - moves.len() + length,
        None => {
            let tags_end = start + bytes[..end].trim_ascii_end().len();
            movetext_end(window, tags_end, true, skip_dull_lines)
        }
    };
    Some((start..end, glance))
}

/// The field and the value of a tag that nearly every game has, if it is short and in ASCII. A
/// processor soon learns their order, and so looks for the value's end before it has the name.
#[inline(always)]
fn usual_tag(bytes: &[u8], line: usize) -> Option<(Field, Range<usize>)> {
    let ahead = bytes.get(line..)?.first_chunk::<48>()?;
    let (field, start) = match ahead {
        _ if ahead.starts_with(b"[Event \"") => (Field::Event, 8),
        _ if ahead.starts_with(b"[Site \"") => (Field::Place, 7),
        _ if ahead.starts_with(b"[Date \"") => (Field::Date, 7),
        _ if ahead.starts_with(b"[Round \"") => (Field::Round, 8),
        _ if ahead.starts_with(b"[White \"") => (Field::Player(Side::First), 8),
        _ if ahead.starts_with(b"[Black \"") => (Field::Player(Side::Second), 8),
        _ if ahead.starts_with(b"[Result \"") => (Field::Result, 9),
        _ if ahead.starts_with(b"[WhiteElo \"") => (Field::Rating(Side::First), 11),
        _ if ahead.starts_with(b"[BlackElo \"") => (Field::Rating(Side::Second), 11),
        _ if ahead.starts_with(b"[ECO \"") => (Field::OpeningCode, 6),
        _ => return None,
    };
    let stops = |at: usize| {
        let some = SixteenBytes::new(ahead[at..].first_chunk()?);
        Some((some.test_among(*b"\"\n\\") | some.test_above(0x7f)).bits())
    };
    let length = (stops(start)? | stops(start + 16)? << 16).trailing_zeros() as usize;
    (length < 32).then_some((field, line + start..line + start + length))
}

/// What follows a tag whose value ends here, if that ends its line as it should.
#[inline(always)]
fn next_line(bytes: &[u8], value_end: usize) -> Option<usize> {
    let after = bytes[value_end..].first_chunk::<4>()?;
    if after.starts_with(b"\"]\n") {
        Some(value_end + 3)
    } else {
        (after == b"\"]\r\n").then_some(value_end + 4)
    }
}

/// 0 for a value that says nothing, and `None` for one that must be trimmed.
#[inline(always)]
fn known_length(bytes: &[u8], value: Range<usize>) -> Option<usize> {
    // A quote stands on either side.
    let (first, last, length) = (bytes[value.start], bytes[value.end - 1], value.len());
    let is_blank = (length == 0) | (length == 1) & (first == b'?');
    if is_blank | (b'0'..=b'~').contains(&first) & (first != b'?') & last.is_ascii_graphic() {
        return Some(select_unpredictable(is_blank, 0, length));
    }
    match is_known(str::from_utf8(&bytes[value]).ok()?) {
        true => (first.is_ascii_graphic() && last.is_ascii_graphic()).then_some(length),
        false => Some(0),
    }
}

/// No game of xiangqi starts so.
#[inline(always)]
fn opens_chess(moves: &[u8]) -> bool {
    let first = moves.strip_prefix(b"1.").map(|rest| rest.strip_prefix(b" ").unwrap_or(rest));
    matches!(
        first,
        Some([b'a'..=b'h', b'3' | b'4', b' ', ..] | [b'N', b'a'..=b'h', b'3', b' ', ..])
    )
}

/// Each takes the bytes of the game that was glanced at.
impl Glance {
    /// The bytes from the start of the value in a [`Field::slot`] on, and its length.
    #[inline(always)]
    pub fn place<'a>(&self, slot: usize, game: &'a [u8]) -> (&'a [u8], usize) {
        let [start, length] = self.fields[slot];
        (&game[start.into()..], length.into())
    }

    #[inline(always)]
    fn get<'a>(&self, field: Field, game: &'a [u8]) -> &'a [u8] {
        let (rest, length) = self.place(field.slot(), game);
        &rest[..length]
    }

    #[inline]
    pub fn date(&self, game: &[u8]) -> Option<Date> {
        let written = self.get(Field::Date, game);
        Date::plain(written).or_else(|| Date::parse(str::from_utf8(written).ok()?))
    }

    #[inline]
    pub fn rating(&self, side: Side, game: &[u8]) -> Option<u16> {
        match self.get(Field::Rating(side), game) {
            [] => None,
            digits @ [_, _, _, _] if digits.iter().all(u8::is_ascii_digit) => {
                Some(digits.iter().fold(0, |rating, digit| 10 * rating + u16::from(digit - b'0')))
            }
            other => str::from_utf8(other).ok()?.parse().ok(),
        }
    }

    /// As [`Header::opening_name`](crate::record::Header::opening_name), if there is a variation.
    #[inline]
    pub fn opening_with_variation<'a>(&self, game: &'a [u8]) -> Option<Cow<'a, str>> {
        let [start, length] = Some(self.variation.map(usize::from)).filter(|span| span[1] > 0)?;
        let text = |bytes| str::from_utf8(bytes).unwrap_or_default();
        Some(Opening::full_name(
            text(self.get(Field::Opening, game)),
            text(&game[start..][..length]),
        ))
    }
}
