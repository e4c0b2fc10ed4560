//! A short cut for the chess games that programs write, which are nearly all: the tags are read in
//! the same pass that finds the game's end, and no further than to know where each value is.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::split::{movetext_end, skip_dull_lines, tidy_end};
use crate::format::Window;
use crate::format::pgn_syntax::head::{bears_on_head, is_known, usual_field};
use crate::format::pgn_syntax::tags::Tag;
use crate::game::{Outcome, Side};
use crate::record::Field;
use crate::text::{Date, SixteenBytes};

/// The tags must start within this many bytes, and as many and a line more must be in sight.
const REACH: usize = 1024;
const VARIATION: usize = Field::ALL.len();
const UTC_DATE: usize = VARIATION + 1;

/// Where the header's values are in a game's bytes. They are ASCII, and need no trimming.
#[derive(Clone, Copy, Default)]
pub struct Glance {
    /// The start and the length of each, by [`Field::slot`].
    spans: [[u16; 2]; UTC_DATE + 1],
    /// `None` until a glance has succeeded.
    pub winner: Option<Outcome>,
}

/// Goes through a game's tags, a line at a time.
struct Reader<'a> {
    bytes: &'a [u8; REACH + 64],
    line: usize,
    spans: &'a mut [[u16; 2]; UTC_DATE + 1],
    /// A bit for each slot that has had its tag.
    filled: u32,
    /// Whether a value may be unknown, or need trimming.
    has_odd_value: bool,
}

impl Glance {
    /// Finds the window's first game as [`split`](super::split) does, unless anything in its tags needs thought.
    #[inline]
    pub fn take(&mut self, window: &Window) -> Option<Range<usize>> {
        let start = window.bytes.len() - window.bytes.trim_ascii_start().len();
        let game = &window.bytes[start..];
        let (bytes, spans) = (game.first_chunk()?, &mut self.spans);
        let mut reader = Reader { bytes, line: 0, spans, filled: 0, has_odd_value: false };
        let moves = reader.read_tags(game)?;
        let (tags_end, has_odd_value) = (reader.line, reader.has_odd_value);
        if has_odd_value {
            self.clear_unknown_values(game)?;
        }
        if self.spans[Field::Date.slot()][1] == 0 {
            self.spans[Field::Date.slot()] = self.spans[UTC_DATE];
        }
        opens_chess(moves).then_some(())?;
        let length = tidy_end(moves);
        self.winner = Some(match self.get(Field::Result.slot(), game) {
            b"1-0" => Outcome::Win(Side::First),
            b"0-1" => Outcome::Win(Side::Second),
            b"1/2-1/2" => Outcome::Draw,
            _ => return None,
        });
        let end =
            length.map(|length| window.bytes.len() - moves.len() + length).unwrap_or_else(|| {
                movetext_end(
                    window,
                    start + game[..tags_end].trim_ascii_end().len(),
                    true,
                    skip_dull_lines,
                )
            });
        Some(start..end)
    }

    /// Fails if a value must be trimmed.
    #[inline(never)]
    fn clear_unknown_values(&mut self, game: &[u8]) -> Option<()> {
        for slot in 0..self.spans.len() {
            match self.get(slot, game) {
                [b'A'..=b'Z' | b'0'..=b'9', .., b'!'..=b'~'] | [] => {}
                value if !is_known(str::from_utf8(value).ok()?) => self.spans[slot][1] = 0,
                [0..=b' ', ..] | [.., 0..=b' '] => return None,
                _ => {}
            }
        }
        Some(())
    }
}

impl Reader<'_> {
    /// Gives what follows the blank line after them.
    #[inline(always)]
    fn read_tags<'g>(&mut self, game: &'g [u8]) -> Option<&'g [u8]> {
        self.usual(b"[Event \"", Field::Event)?.then_some(())?;
        loop {
            // In the order that programs write them, so that most games go through this once.
            let line = self.line;
            self.usual(b"[Site \"", Field::Place)?;
            self.usual(b"[Date \"", Field::Date)?;
            self.usual(b"[Round \"", Field::Round)?;
            self.usual(b"[White \"", Field::Player(Side::First))?;
            self.usual(b"[Black \"", Field::Player(Side::Second))?;
            self.usual(b"[Result \"", Field::Result)?;
            self.usual(b"[WhiteElo \"", Field::Rating(Side::First))?;
            self.usual(b"[BlackElo \"", Field::Rating(Side::Second))?;
            self.usual(b"[ECO \"", Field::OpeningCode)?;
            match game.get(self.line..).filter(|_| self.line < REACH)? {
                [b'\n', moves @ ..] | [b'\r', b'\n', moves @ ..] => return Some(moves),
                _ if self.line == line => self.other()?,
                _ => {}
            }
        }
    }

    /// Takes the line if it opens so and has a short value, and says whether it did.
    #[inline(always)]
    fn usual<const N: usize>(&mut self, opening: &[u8; N], field: Field) -> Option<bool> {
        let line = Some(self.line).filter(|&line| line < REACH)?;
        let ahead = self.bytes[line..].first_chunk::<64>()?;
        if ahead.first_chunk() != Some(opening) {
            return Some(false);
        }
        let stops = |at: usize| {
            let some = SixteenBytes::new(ahead[at..].first_chunk()?);
            Some((some.test_among(*b"\"\n\\") | some.test_beyond_ascii()).bits())
        };
        match (stops(N)? | stops(N + 16)? << 16).trailing_zeros() as usize {
            length @ ..32 => self.take(field.slot(), line + N, length)?,
            _ => self.other()?,
        }
        Some(true)
    }

    #[inline(always)]
    fn other(&mut self) -> Option<()> {
        let (slot, value) = other_tag(self.bytes, self.line)?;
        match slot {
            Some(slot) => self.take(slot, value.start, value.len()),
            None => self.end_line(value.end),
        }
    }

    /// Fails for a second value, since which of them counts takes thought.
    #[inline(always)]
    fn take(&mut self, slot: usize, start: usize, length: usize) -> Option<()> {
        (self.filled >> slot & 1 == 0).then_some(())?;
        self.filled |= 1 << slot;
        self.end_line(start + length)?;
        // A quote stands on either side of the value.
        let (first, last) = (self.bytes[start], self.bytes[start + length - 1]);
        let is_blank = length <= usize::from(first == b'?');
        self.has_odd_value |= !is_blank & ((first < b'0') | (first == b'?') | (last <= b' '));
        self.spans[slot] = [start as u16, select_unpredictable(is_blank, 0, length as u16)];
        Some(())
    }

    #[inline(always)]
    fn end_line(&mut self, value_end: usize) -> Option<()> {
        let after = self.bytes.get(value_end..)?.first_chunk::<4>()?;
        self.line = match after.starts_with(b"\"]\n") {
            true => value_end + 3,
            false => (after == b"\"]\r\n").then_some(value_end + 4)?,
        };
        Some(())
    }
}

/// The slot of any tidy tag, if it has one, and its value.
#[inline(never)]
fn other_tag(bytes: &[u8], line: usize) -> Option<(Option<usize>, Range<usize>)> {
    let Tag { name, value, .. } = Tag::tidy(bytes, line).filter(|tag| tag.start == line)?;
    let slot = match &bytes[name] {
        name if let Some(field) = usual_field(name) => field.slot(),
        b"Variation" => VARIATION,
        b"UTCDate" => UTC_DATE,
        name => return (!bears_on_head(name)).then_some((None, value)),
    };
    bytes[value.clone()].is_ascii().then_some((Some(slot), value))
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
        let [start, length] = self.spans[slot];
        (&game[start.into()..], length.into())
    }

    #[inline(always)]
    fn get<'a>(&self, slot: usize, game: &'a [u8]) -> &'a [u8] {
        let (rest, length) = self.place(slot, game);
        &rest[..length]
    }

    #[inline]
    pub fn date(&self, game: &[u8]) -> Option<Date> {
        let written = self.get(Field::Date.slot(), game);
        Date::plain(written).or_else(|| Date::parse(str::from_utf8(written).ok()?))
    }

    #[inline(always)]
    pub fn rating(&self, side: Side, game: &[u8]) -> Option<u16> {
        match self.get(Field::Rating(side).slot(), game) {
            [] => None,
            digits @ [_, _, _, _] if digits.iter().all(u8::is_ascii_digit) => {
                Some(digits.iter().fold(0, |rating, digit| 10 * rating + u16::from(digit - b'0')))
            }
            other => str::from_utf8(other).ok()?.parse().ok(),
        }
    }

    #[inline(always)]
    pub fn has_variation(&self) -> bool {
        self.spans[VARIATION][1] > 0
    }

    /// Its name and its variation.
    pub fn opening<'a>(&self, game: &'a [u8]) -> [&'a [u8]; 2] {
        [Field::Opening.slot(), VARIATION].map(|slot| self.get(slot, game))
    }
}
