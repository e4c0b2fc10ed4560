//! The named colours, and the TOML files that set them.

use std::collections::BTreeMap;
use std::ops::Index;

use ratatui::style::Color;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::Depth;
use crate::game::GameKind;
use crate::home::{Mistakes, Setting};
use crate::text::Unknown;

/// A use of colour. `themes/default.toml` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Ink {
    Accent,
    Warning,
    Go,
    Xiangqi,
    Shogi,
    Chess,
    Label,
    Mark,
    Check,
    Black,
    White,
    MovedLight,
    MovedDark,
    Cursor,
    Chosen,
    Target,
    TargetDark,
    GoWood,
    GoLine,
    GoLast,
    Wood,
    WoodShade,
    Line,
    LightTile,
    DarkTile,
    RedOnLight,
    RedOnDark,
    MovedTile,
    LightSquare,
    DarkSquare,
    SmallLightSquare,
    SmallDarkSquare,
    GreenMark,
    RedMark,
    YellowMark,
    BlueMark,
}

impl Ink {
    pub fn by_name() -> impl Iterator<Item = (&'static str, Self)> {
        Self::iter().map(|ink| (ink.into(), ink))
    }

    /// The ink of the game's tag in a list.
    pub fn of(game: GameKind) -> Self {
        match game {
            GameKind::Go => Self::Go,
            GameKind::Xiangqi => Self::Xiangqi,
            GameKind::Shogi => Self::Shogi,
            GameKind::Chess => Self::Chess,
        }
    }
}

/// In a user's file, names the built-in theme that gives the inks left out.
pub(super) const BASE: &str = "base";

/// The colour of each [`Ink`]. Indexing gives the one for the terminal's depth.
#[derive(Clone, Debug)]
pub struct Theme {
    name: String,
    depth: Depth,
    paints: BTreeMap<Ink, Paint>,
    /// Whether lesser text is faint.
    pub dim_text: bool,
}

impl Theme {
    pub(super) fn blank(name: &str, depth: Depth) -> Self {
        Self { name: name.to_owned(), depth, paints: BTreeMap::new(), dim_text: true }
    }

    /// One that spares a printer's ink, and reads as well in grey. What it does not name is black.
    pub(super) fn for_print() -> Self {
        use Ink::*;
        let inks: [(u32, &[Ink]); 10] = [
            (0xffffff, &[White, Wood, LightTile, SmallLightSquare, RedOnDark]),
            (0xc9c9c9, &[SmallDarkSquare]),
            (0xf3ecb8, &[MovedLight]),
            (0xd6cc85, &[MovedDark]),
            (0xa9a9a9, &[MovedTile]),
            (0xb3161b, &[RedOnLight]),
            (0xe88f89, &[Check, RedMark]),
            (0x4f9d5d, &[GreenMark]),
            (0xdba521, &[YellowMark]),
            (0x5588c7, &[BlueMark]),
        ];
        let paints = inks.into_iter().flat_map(|(rgb, inks)| {
            inks.iter().map(move |&ink| (ink, Paint::Named(Color::from_u32(rgb))))
        });
        Self { paints: paints.collect(), ..Self::blank("print", Depth::Rgb) }
    }

    pub(super) fn renamed(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    pub(super) fn at_depth(&self, depth: Depth) -> Self {
        Self { depth, ..self.clone() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Takes one line of a theme file. Its base must have been taken already.
    pub(super) fn set(&mut self, entry: Setting) -> Result<(), Mistakes> {
        let inks = Ink::by_name().map(|(name, ink)| (name, Some(ink)));
        match entry.name_among("ink", inks.chain([("dim_text", None), (BASE, None)]))? {
            Some(ink) => {
                let paint = Paint::read(entry)?;
                self.paints.insert(ink, paint);
            }
            None if entry.name == BASE => {}
            None => self.dim_text = entry.flag()?,
        }
        Ok(())
    }
}

impl Index<Ink> for Theme {
    type Output = Color;

    fn index(&self, ink: Ink) -> &Color {
        self.paints.get(&ink).map_or(&Color::Reset, |paint| paint.at(self.depth))
    }
}

/// A colour as a theme file gives it.
#[derive(Clone, Copy, Debug)]
enum Paint {
    Named(Color),
    Exact { rgb: Color, indexed: Color },
}

const COLOUR_NAMES: &str = "reset black red green yellow blue magenta cyan gray dark-gray \
    light-red light-green light-yellow light-blue light-magenta light-cyan white";

impl Paint {
    fn read(setting: Setting) -> Result<Self, Mistakes> {
        let text = setting.text()?;
        let words = Vec::from_iter(text.split_whitespace().map(|word| word.parse().ok()));
        match words[..] {
            [Some(rgb @ Color::Rgb(..)), Some(indexed @ Color::Indexed(_))] => {
                Ok(Self::Exact { rgb, indexed })
            }
            [Some(name)] if !matches!(name, Color::Rgb(..) | Color::Indexed(_)) => {
                Ok(Self::Named(name))
            }
            _ if text.starts_with(char::is_alphabetic) => {
                let names = Vec::from_iter(COLOUR_NAMES.split(' '));
                Err(setting.mistake(Unknown::new("colour", text, &names)))
            }
            _ => {
                let cause = r##"is not hex and an index to 255, as "#c4964e 137" is"##;
                Err(setting.mistake(format!("{text:?} {cause}")))
            }
        }
    }

    fn at(&self, depth: Depth) -> &Color {
        match (self, depth) {
            (_, Depth::None) | (Self::Exact { .. }, Depth::Ansi) => &Color::Reset,
            (Self::Named(colour), _) => colour,
            (Self::Exact { indexed, .. }, Depth::Indexed) => indexed,
            (Self::Exact { rgb, .. }, Depth::Rgb) => rgb,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Themes;
    use crate::home::TomlFile;

    #[test]
    fn every_built_in_theme_sets_every_ink() {
        for (name, theme) in Themes::built_in(Depth::Rgb).unwrap().by_name() {
            let missing = Vec::from_iter(Ink::iter().filter(|ink| !theme.paints.contains_key(ink)));
            assert_eq!(missing, [], "themes/{name}.toml");
        }
    }

    #[test]
    fn each_depth_gets_colours_that_it_can_show() {
        let colours = [Depth::None, Depth::Ansi, Depth::Indexed, Depth::Rgb]
            .map(|depth| Theme::built_in("default", depth).unwrap())
            .map(|theme| (theme[Ink::Accent], theme[Ink::GoWood]));
        let expected = [
            (Color::Reset, Color::Reset),
            (Color::Cyan, Color::Reset),
            (Color::Cyan, Color::Indexed(137)),
            (Color::Cyan, Color::Rgb(0xc4, 0x96, 0x4e)),
        ];
        assert_eq!(colours, expected);
    }

    #[test]
    fn a_mistake_is_reported_with_its_line() {
        assert!(COLOUR_NAMES.split(' ').all(|name| name.parse::<Color>().is_ok()));
        for (line, cause) in [
            ("acent = 'red'", r#"unknown ink "acent"; did you mean "accent"?"#),
            ("wood = 'yelow'", r#"unknown colour "yelow"; did you mean "yellow"?"#),
            ("wood = '#c4964e'", "is not hex and an index"),
            ("wood = '#c4964e 256'", "is not hex and an index"),
            ("wood = '#aéé1 3'", "is not hex and an index"),
        ] {
            let mut theme = Theme::blank("mine", Depth::Rgb);
            let file = TomlFile::new("mine.toml", &format!("go = 'light-red'\n{line}"));
            let error = file.read(|file| file.each(|ink| theme.set(ink))).unwrap_err().to_string();
            assert!(error.starts_with("mine.toml:2: ") && error.contains(cause), "{error}");
        }
    }
}
