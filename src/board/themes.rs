//! The themes to choose from: those built in, and the user's own files.

use std::fs;
use std::path::Path;

use super::theme::BASE;
use super::{Depth, Theme};
use crate::home::{Mistakes, Setting, TomlFile};

macro_rules! built_in {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../themes/", $name, ".toml")))),*] };
}

const BUILT_IN: [(&str, &str); 7] = built_in![
    "default",
    "light",
    "high-contrast",
    "colour-blind-safe",
    "monochrome",
    "vscode",
    "jade"
];

impl Theme {
    /// A name that is not built in gives the default colours.
    pub fn built_in(name: &str, depth: Depth) -> Result<Self, Mistakes> {
        let (_, text) = BUILT_IN.into_iter().find(|&(id, _)| id == name).unwrap_or(BUILT_IN[0]);
        let mut theme = Self::blank(name, depth);
        TomlFile::new(name, text).read(|file| file.each(|ink| theme.set(ink)))?;
        Ok(theme)
    }

    /// Takes a user's file.
    fn edit(&mut self, file: Setting, depth: Depth) -> Result<(), Mistakes> {
        let mut mistakes = Mistakes::default();
        if let Some(base) = file.entries()?.into_iter().find(|entry| entry.name == BASE) {
            let name = base.value_among("theme", BUILT_IN.map(|(name, _)| (name, name)));
            let base = name.and_then(|name| Self::built_in(name, depth));
            mistakes.note(base.map(|base| *self = base.renamed(self.name())));
        }
        mistakes.note(file.each(|ink| self.set(ink)));
        mistakes.into_result()
    }
}

pub struct Themes {
    depth: Depth,
    themes: Vec<Theme>,
}

impl Themes {
    pub fn built_in(depth: Depth) -> Result<Self, Mistakes> {
        let themes = BUILT_IN.iter().map(|(name, _)| Theme::built_in(name, depth));
        Ok(Self { depth, themes: themes.collect::<Result<_, _>>()? })
    }

    /// Adds each `NAME.toml` of a folder, which need not exist.
    pub fn load(&mut self, folder: &Path) -> Result<(), Mistakes> {
        let files = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut names =
            Vec::from_iter(files.filter_map(|file| file.file_name().into_string().ok()));
        names.sort();
        let mut mistakes = Mistakes::default();
        // Editors and file managers leave hidden files of their own beside the real ones.
        for file_name in names.iter().filter(|name| !name.starts_with('.')) {
            if let Some(name) = file_name.strip_suffix(".toml") {
                mistakes.note(self.add(name, &folder.join(file_name)));
            }
        }
        mistakes.into_result()
    }

    /// A theme with mistakes is added too, so that choosing it is not reported as another.
    fn add(&mut self, name: &str, path: &Path) -> Result<(), Mistakes> {
        let mut theme = Theme::built_in(name, self.depth)?;
        let result =
            TomlFile::open(path).and_then(|file| file.read(|file| theme.edit(file, self.depth)));
        match self.themes.iter_mut().find(|known| known.name() == name) {
            Some(known) => *known = theme,
            None => self.themes.push(theme),
        }
        result
    }

    pub fn by_name(&self) -> impl Iterator<Item = (&str, &Theme)> {
        self.themes.iter().map(|theme| (theme.name(), theme))
    }

    /// The first comes after the last.
    pub fn after<'a>(&'a self, current: &'a Theme) -> &'a Theme {
        let mut rest = self.themes.iter().skip_while(|theme| theme.name() != current.name());
        rest.nth(1).or(self.themes.first()).unwrap_or(current)
    }
}

#[cfg(test)]
mod tests {
    use ratatui::style::Color;

    use super::*;
    use crate::board::Ink::{self, *};

    /// WCAG's contrast ratio, which depends on lightness and not on hue.
    fn contrast(theme: &Theme, inks: [Ink; 2]) -> f64 {
        let linear = |part: u8| match f64::from(part) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        };
        let [a, b] = inks.map(|ink| {
            let Color::Rgb(red, green, blue) = theme[ink] else { panic!("{ink:?} is not exact") };
            0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05
        });
        a.max(b) / a.min(b)
    }

    #[test]
    fn lightness_alone_tells_the_sides_apart_and_from_the_board() {
        let sides = [[Black, White], [LightTile, DarkTile]];
        let names = [[RedOnLight, LightTile], [RedOnDark, DarkTile]];
        let grounds = [GoWood, LightSquare, DarkSquare, MovedLight, MovedDark];
        let pieces = grounds.map(|ground| [[Black, ground], [White, ground]]).concat();
        for (name, theme) in Themes::built_in(Depth::Rgb).unwrap().by_name() {
            for (pairs, least) in [(&sides[..], 10.0), (&names, 4.5), (&pieces, 2.0)] {
                for &inks in pairs {
                    assert!(contrast(theme, inks) >= least, "{inks:?} in {name}");
                }
            }
        }
    }

    #[test]
    fn vscode_has_no_cause_to_recolour_a_stone() {
        let theme = Theme::built_in("vscode", Depth::Rgb).unwrap();
        for inks in [[Black, GoWood], [White, GoWood], [White, DarkSquare], [Label, Wood]] {
            assert!(contrast(&theme, inks) >= 4.5, "{inks:?}");
        }
    }

    #[test]
    fn a_users_file_changes_only_the_inks_that_it_names() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("mine.toml", "go = 'red'\nbase = 'monochrome'"),
            ("light.toml", "go = 'green'"),
            (".#mine.toml", "not TOML"),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let mut themes = Themes::built_in(Depth::Rgb).unwrap();
        let light = themes.themes[1].clone();
        themes.load(folder.path()).unwrap();
        let (edited, mine) = (&themes.themes[1], &themes.themes[BUILT_IN.len()]);
        assert_eq!((edited[Go], edited[Wood]), (Color::Green, light[Wood]));
        assert_eq!((mine.name(), mine[Go], mine[Accent]), ("mine", Color::Red, Color::Reset));
        assert_eq!(themes.after(mine).name(), "default");
    }
}
