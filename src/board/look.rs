//! How the terminal and the user want things drawn.

use std::env;

use ratatui::style::Style;

use super::{Ink, Pixels, Theme, Themes};
use crate::home::Mistakes;
use crate::text;

/// How many colours the terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    None,
    Ansi,
    Indexed,
    Rgb,
}

impl Depth {
    pub fn detect() -> Self {
        let read = |name| env::var_os(name).unwrap_or_default().to_string_lossy().into_owned();
        Self::from_variables(&read("NO_COLOR"), &read("COLORTERM"), &read("TERM"))
    }

    /// SSH seldom passes `COLORTERM` on, so an unknown terminal is taken to have 256 colours.
    pub fn from_variables(no_color: &str, colorterm: &str, term: &str) -> Self {
        if !no_color.is_empty() || term == "dumb" {
            Self::None
        } else if term == "linux" || term.starts_with("vt") && !term.starts_with("vte") {
            Self::Ansi
        } else if matches!(colorterm, "truecolor" | "24bit") {
            Self::Rgb
        } else {
            Self::Indexed
        }
    }
}

#[derive(Clone, Debug)]
pub struct Look {
    pub theme: Theme,
    /// Draw with ASCII alone.
    pub ascii: bool,
    /// Name the pieces by letters.
    pub letters: bool,
    /// The terminal gives two cells to characters such as `●` and `─`.
    pub wide_ambiguous: bool,
    pub depth: Depth,
    /// Boards are pictures.
    pub pictures: Option<Pixels>,
}

impl Look {
    /// The look with no settings.
    pub fn new(depth: Depth, ascii: bool) -> Result<Self, Mistakes> {
        Ok(Self { ascii, ..Self::of(Theme::built_in("default", depth)?, depth) })
    }

    /// That of a handout.
    pub fn for_print() -> Self {
        Self::of(Theme::for_print(), Depth::Rgb)
    }

    fn of(theme: Theme, depth: Depth) -> Self {
        Self { theme, ascii: false, letters: false, wide_ambiguous: false, depth, pictures: None }
    }

    /// Returns what to tell the user.
    pub fn next_theme(&mut self, themes: &Themes) -> String {
        self.theme = themes.after(&self.theme).clone();
        let caveat = if self.is_plain() { " (the boards here have no colour)" } else { "" };
        format!("Theme: {}{caveat}", self.theme.name())
    }

    /// Returns what to tell the user.
    pub fn toggle_letters(&mut self) -> &'static str {
        self.letters ^= true;
        match (self.ascii, self.letters) {
            (true, _) => "In ASCII, pieces are always letters.",
            (false, true) => "Letters for pieces: on",
            (false, false) => "Letters for pieces: off",
        }
    }

    /// Whether lines, arrows and other signs give way to ASCII.
    pub fn avoids_signs(&self) -> bool {
        self.ascii || self.wide_ambiguous
    }

    /// Whether boards have no colour, and tell the sides apart by their text.
    pub fn is_plain(&self) -> bool {
        self.avoids_signs() || matches!(self.depth, Depth::None | Depth::Ansi)
    }

    /// The same choices, without the terminal's limits.
    pub(super) fn on_paper(&self) -> Self {
        Self {
            letters: self.uses_letters(),
            ..Self::of(self.theme.at_depth(Depth::Rgb), Depth::Rgb)
        }
    }

    /// A record's label, spelled in ASCII if a picture has no font for it.
    pub(super) fn legible(&self, label: &str) -> String {
        self.spelled(text::fit(label, 16, ""))
    }

    /// The same for text of any length.
    pub(super) fn spelled(&self, text: String) -> String {
        match &self.pictures {
            Some(pixels) if !pixels.painter.can_write(&text) => deunicode::deunicode(&text),
            _ => text,
        }
    }

    pub(super) fn uses_letters(&self) -> bool {
        self.letters || self.ascii
    }

    /// Writes on a board in `ink`, over whatever ground is there.
    pub(super) fn pen(&self, ink: Ink) -> Style {
        if self.is_plain() { Style::new() } else { Style::new().fg(self.theme[ink]) }
    }

    /// Writes on a board in `ink`, and paints the ground.
    pub fn pen_on(&self, ink: Ink, ground: Ink) -> Style {
        if self.is_plain() { Style::new() } else { self.pen(ink).bg(self.theme[ground]) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_environment_gives_the_depth() {
        for (no_color, colorterm, term, depth) in [
            ("1", "truecolor", "xterm-256color", Depth::None),
            ("", "", "dumb", Depth::None),
            ("", "truecolor", "linux", Depth::Ansi),
            ("", "", "vt220", Depth::Ansi),
            ("", "", "vte-256color", Depth::Indexed),
            ("", "yes", "xterm-kitty", Depth::Indexed),
            ("", "", "", Depth::Indexed),
            ("", "24bit", "screen", Depth::Rgb),
        ] {
            assert_eq!(Depth::from_variables(no_color, colorterm, term), depth, "{term}");
        }
    }
}
