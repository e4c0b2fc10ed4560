//! Writes cells in few bytes. ratatui's backend sends both colours whenever either changes, and
//! styles that a blank cannot show.

use std::io::{self, Write};

use crossterm::cursor::{MoveTo, MoveToColumn};
use crossterm::queue;
use crossterm::style::{Attribute, SetAttribute};
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

const ATTRIBUTES: [(Modifier, Attribute); 5] = [
    (Modifier::BOLD, Attribute::Bold),
    (Modifier::DIM, Attribute::Dim),
    (Modifier::ITALIC, Attribute::Italic),
    (Modifier::UNDERLINED, Attribute::Underlined),
    (Modifier::REVERSED, Attribute::Reverse),
];
const SHOWN_ON_BLANKS: Modifier = Modifier::UNDERLINED.union(Modifier::REVERSED);

/// What the terminal was last told. It starts with no style.
#[derive(Default)]
pub struct Pen {
    /// The cell last written.
    at: Option<(u16, u16)>,
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

impl Pen {
    pub fn write(&mut self, out: &mut impl Write, x: u16, y: u16, cell: &Cell) -> io::Result<()> {
        // After a wide character the column is named, in case the terminal drew it narrow.
        match self.at.replace((x, y)) {
            Some((left, row)) if row == y && left + 1 == x => {}
            Some((_, row)) if row == y => queue!(out, MoveToColumn(x))?,
            _ => queue!(out, MoveTo(x, y))?,
        }
        let symbol = if cell.symbol() == super::OPEN { " " } else { cell.symbol() };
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
        if !wanted.contains(self.modifier) {
            self.reset(out)?;
        }
        let added = wanted - std::mem::replace(&mut self.modifier, wanted);
        let mut attributes = ATTRIBUTES.into_iter().filter(|known| added.contains(known.0));
        attributes.try_for_each(|(_, attribute)| queue!(out, SetAttribute(attribute)))
    }

    pub fn reset(&mut self, out: &mut impl Write) -> io::Result<()> {
        *self = Self { at: self.at, ..Self::default() };
        queue!(out, SetAttribute(Attribute::Reset))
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
