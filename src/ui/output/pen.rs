//! Writes cells in few bytes. ratatui's backend sends both colours whenever either changes, and
//! styles that a blank cannot show.

use std::io::{self, Write};

use crossterm::cursor::{MoveRight, MoveTo, MoveToColumn};
use crossterm::queue;
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use crate::text;

/// Each with its number in SGR.
const ATTRIBUTES: [(Modifier, &str); 5] = [
    (Modifier::BOLD, "1"),
    (Modifier::DIM, "2"),
    (Modifier::ITALIC, "3"),
    (Modifier::UNDERLINED, "4"),
    (Modifier::REVERSED, "7"),
];
const SHOWN_ON_BLANKS: Modifier = Modifier::UNDERLINED.union(Modifier::REVERSED);

/// What the terminal was last told. It starts with no style.
#[derive(Default)]
pub struct Pen {
    /// The cursor's row, and its column if that is certain.
    at: Option<(u16, Option<u16>)>,
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

impl Pen {
    pub fn write(&mut self, out: &mut impl Write, x: u16, y: u16, cell: &Cell) -> io::Result<()> {
        let symbol = if cell.symbol() == super::OPEN { " " } else { cell.symbol() };
        match self.at.replace((y, sure_width(symbol).map(|width| x + width))) {
            Some((row, Some(column))) if (row, column) == (y, x) => {}
            Some((row, Some(column))) if (row, column + 1) == (y, x) => out.write_all(b"\x1b[C")?,
            Some((row, Some(column))) if row == y && column < x => {
                queue!(out, MoveRight(x - column))?
            }
            Some((row, _)) if row == y => queue!(out, MoveToColumn(x))?,
            _ => queue!(out, MoveTo(x, y))?,
        }
        if symbol != " " || (cell.modifier | self.modifier).intersects(SHOWN_ON_BLANKS) {
            self.set_modifier(out, cell.modifier)?;
            if std::mem::replace(&mut self.fg, cell.fg) != cell.fg {
                set_colour(out, 38, cell.fg)?;
            }
        }
        if std::mem::replace(&mut self.bg, cell.bg) != cell.bg {
            set_colour(out, 48, cell.bg)?;
        }
        out.write_all(symbol.as_bytes())
    }

    fn set_modifier(&mut self, out: &mut impl Write, wanted: Modifier) -> io::Result<()> {
        let is_reset = !wanted.contains(self.modifier);
        if is_reset {
            *self = Self { at: self.at, ..Self::default() };
        }
        let added = wanted - std::mem::replace(&mut self.modifier, wanted);
        let numbers = ATTRIBUTES.into_iter().filter(|it| added.contains(it.0)).map(|it| it.1);
        match Vec::from_iter(is_reset.then_some("0").into_iter().chain(numbers)).join(";") {
            numbers if numbers.is_empty() => Ok(()),
            numbers => write!(out, "\x1b[{numbers}m"),
        }
    }

    pub fn reset(self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(b"\x1b[0m")
    }
}

/// Terminals agree on the width of Chinese and Japanese, but some draw other wide signs narrow.
fn sure_width(symbol: &str) -> Option<u16> {
    let is_agreed = symbol
        .chars()
        .all(|c| matches!(c, '\u{3041}'..='\u{3096}' | '\u{4e00}'..='\u{9fa5}' | '０'..='９'));
    match text::width(symbol) {
        2 if is_agreed => Some(2),
        width => (width == 1).then_some(1),
    }
}

/// `layer` is 38 for the text and 48 for its ground. crossterm would ask this process's `NO_COLOR`,
/// which says nothing of this terminal.
fn set_colour(out: &mut impl Write, layer: u8, colour: Color) -> io::Result<()> {
    use Color::*;
    let dark = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
    let light =
        [DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White];
    match (colour, dark.iter().chain(&light).position(|&named| named == colour)) {
        (Rgb(red, green, blue), _) => write!(out, "\x1b[{layer};2;{red};{green};{blue}m"),
        (Indexed(index), _) => write!(out, "\x1b[{layer};5;{index}m"),
        (_, Some(index)) => write!(out, "\x1b[{layer};5;{index}m"),
        (_, None) => write!(out, "\x1b[{}m", layer + 1),
    }
}
